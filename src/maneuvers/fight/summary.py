"""What the board shows of a fight: each member's AC and next attack, and who could attack together."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from maneuvers.engine.actions import Forecast
from maneuvers.engine.exchange import forecasts
from maneuvers.engine.scene import Scene
from maneuvers.engine.staging import refusals
from maneuvers.fight.rounds import NextAction, rounds_of
from maneuvers.fight.state import Fight, Member, RoundState, is_up
from maneuvers.rules.modifiers import ArmorClass
from maneuvers.rules.settings import OVERRIDE


@dataclass(frozen=True)
class MemberSummary:
    armor: ArmorClass
    due: NextAction | None
    attacks: tuple[Forecast, ...] = ()
    """The rolls of its next attack on its target, or of the one that it would make."""
    refusal: str = ""


@lru_cache(maxsize=1024)
def _prospect(scene: Scene[Any]) -> tuple[tuple[Forecast, ...], str]:
    """A scene outlasts wounds and rounds, which change every member's summary."""
    reasons = [] if scene.options[OVERRIDE] else refusals(scene)
    return tuple(each for each in forecasts(scene) if each.is_attack), "".join(reasons[:1])


@lru_cache(maxsize=1024)
def summarise(member: Member, target: Member | None, round_state: RoundState) -> MemberSummary:
    rounds, ruleset = rounds_of(round_state), round_state.ruleset
    armor = ruleset.game.armor_class(rounds.participant(member, ruleset), ruleset)
    due = rounds.due(member, round_state)
    if target is None or not (is_up(member) or due):
        return MemberSummary(armor, due)
    order = member.order_against(target.id, rounds.next_order(member, ruleset), ruleset)
    return MemberSummary(armor, due, *_prospect(rounds.scene(member, [target], order, round_state)))


def target_of(fight: Fight, member: Member) -> Member | None:
    target = fight.by_id.get(member.target)
    return None if target is None or target.gone else target


def summary_of(fight: Fight, member: Member) -> MemberSummary:
    return summarise(member, target_of(fight, member), fight.round_state)


def group_throws(fight: Fight) -> list[list[Member]]:
    """Creatures of one kind whose turn it is, each with a single roll whose number is known."""
    groups: dict[tuple[str, str], list[Member]] = {}
    for member in rounds_of(fight).throwers(fight):
        seen = summary_of(fight, member)
        is_one_roll = len(seen.attacks) == 1 and seen.attacks[0].need
        if seen.due and seen.due.order and is_one_roll and not seen.refusal:
            groups.setdefault(member.group_key, []).append(member)
    return [group for group in groups.values() if len(group) > 1]
