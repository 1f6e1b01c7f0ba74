"""What the board shows of a fight: each member's AC and next attack, and who could attack together."""

from dataclasses import dataclass
from functools import lru_cache

from maneuvers.catalog import GAMES
from maneuvers.core.maneuver import OVERRIDE
from maneuvers.core.modifiers import ArmorClass
from maneuvers.core.steps import Forecast, forecasts
from maneuvers.exchange.staging import refusals
from maneuvers.fight.adnd.covering import coverers, watches
from maneuvers.fight.due import Due
from maneuvers.fight.games import ROUNDS
from maneuvers.fight.health import is_up
from maneuvers.fight.state import Fight, Member, Moment


@dataclass(frozen=True)
class Outlook:
    armor: ArmorClass
    due: Due | None
    attacks: tuple[Forecast, ...] = ()
    """The rolls of its next attack on its target, or of the one that it would make."""
    refusal: str = ""


@lru_cache(maxsize=1024)
def outlook(member: Member, target: Member | None, moment: Moment) -> Outlook:
    system = member.sheet.system
    rounds = ROUNDS[system]
    armor, due = (
        GAMES[system].armor_class(rounds.participant(member), moment.rulings),
        rounds.due(member, moment),
    )
    if target is None or not (is_up(member) or due):
        return Outlook(armor, due)
    scene = rounds.scene(member, [target], rounds.next_order(member), moment)
    reasons = [] if scene.options[OVERRIDE] else refusals(scene)
    return Outlook(
        armor, due, tuple(each for each in forecasts(scene) if each.is_attack), "".join(reasons[:1])
    )


def target_of(fight: Fight, member: Member) -> Member | None:
    target = fight.by_id.get(member.target)
    return None if target is None or target.gone else target


def outlook_of(fight: Fight, member: Member) -> Outlook:
    return outlook(member, target_of(fight, member), fight.moment)


def group_throws(fight: Fight) -> list[list[Member]]:
    """Creatures of one kind whose turn it is, each with a single roll whose number is known."""
    now = ROUNDS[fight.system].acting_now(fight)
    if fight.system == "d20":
        now = [member for member in fight.present if now and member.kin == now[0].kin]
    watching = coverers(fight) if fight.system == "adnd" else []
    groups: dict[tuple[str, str], list[Member]] = {}
    for member in now:
        seen = outlook_of(fight, member)
        simple = (
            seen.due
            and seen.due.order
            and not seen.refusal
            and [bool(each.need) for each in seen.attacks] == [True]
        )
        if simple and not any(watches(fight, each, member) for each in watching):
            groups.setdefault(member.kin, []).append(member)
    return [group for group in groups.values() if len(group) > 1]
