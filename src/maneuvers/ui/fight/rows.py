"""One member's line on the board."""

from dataclasses import dataclass
from functools import lru_cache

from htpy import Node, button, div, progress, span, strong
from markupsafe import Markup

from maneuvers.catalog import MANEUVERS
from maneuvers.core.conditions import BONUSES, Condition
from maneuvers.core.modifiers import Armor, total
from maneuvers.core.settings import Number, Pick
from maneuvers.fight.adnd.scenes import rules_for
from maneuvers.fight.adnd.upkeep import holds_aim
from maneuvers.fight.d20.acting import STANCES
from maneuvers.fight.games import condition_label
from maneuvers.fight.health import is_up, status
from maneuvers.fight.outlook import Outlook, outlook
from maneuvers.fight.state import Member, Moment, Order
from maneuvers.text import capitalised, counted, number, signed, uncapitalised
from maneuvers.ui.views.controls import tag, tap

# Everyone knows when these end, and saying so would crowd the line.
_UNTIL_OWN_TURN = frozenset({*STANCES, "flat_footed", "reacted"})


@dataclass(frozen=True)
class Look:
    """How a line is drawn, apart from its member."""

    picked: bool | None = None
    """None outside declaring, when a tap acts instead of picking."""
    now: bool = False
    aimable: bool = False
    """Its side button makes it the target of those picked."""


def timed_label(system: str, condition: Condition) -> str:
    label = condition_label(system, condition)
    timed = label and condition.name not in _UNTIL_OWN_TURN
    return f"{label} · {counted(condition.rounds, 'round')}" if timed and condition.rounds else label


def _order_label(order: Order, member: Member) -> str:
    if not order.maneuver:
        return order.other
    maneuver, parts = MANEUVERS[order.maneuver], []
    for option in maneuver.options:
        if isinstance(option, Pick):
            parts.append(option.choices.get(order.options[option], ""))
        elif isinstance(option, Number) and not option.tracked:
            parts.append(f"{uncapitalised(option.label)} {order.options[option]}")
    stance = MANEUVERS.get(str(order.options.as_dict().get("stance")))
    held = [f"held {counted(member.held, 'round')}"] if member.held and not member.spent else []
    return ", ".join((maneuver.title, *parts, *([stance.name] if stance else []), *held))


def _armor(armor: Armor) -> str:
    if armor.sheet is None:
        return f"? {signed(total(armor.changes))}" if total(armor.changes) else "?"
    return number(armor.sheet) + (
        f" → {number(armor.sheet + total(armor.changes))}" if total(armor.changes) else ""
    )


Tag = tuple[str, str]
"""Its words, and its tone."""


def _next_tags(member: Member, target: Member | None, seen: Outlook) -> list[Tag]:
    due = seen.due
    if due and due.chore:
        return [(due.chore, "good")]
    if not due and target and is_up(member) and member.sheet.system == "adnd" and holds_aim(member):
        return [(f"Aiming at {target.name}", "good")]
    if not (due and target and seen.attacks):
        return [("Done", "")] if is_up(member) and (member.done or member.spent) else []
    if seen.refusal:
        return [(f"{target.name}: not now", "bad")]
    figures = "/".join(each.figure for each in seen.attacks[:3])
    count = f" · {due.number} of {due.of}" if due.of > 1 else ""
    return [(f"{target.name}: {seen.attacks[0].label.lower()} {figures}{count}", "good")]


def _state_tags(member: Member) -> list[Tag]:
    tags = [(capitalised(status(member)), "bad")]
    if is_up(member):
        shown = (
            each for each in member.conditions if each.name != "parry"
        )  # Those are buttons of their own.
        tags.append((_order_label(member.order, member) if member.order else "", ""))
        tags += [
            (timed_label(member.sheet.system, each), "" if each.name in BONUSES else "bad") for each in shown
        ]
        made = member.condition("check")
        if made and made.value < 0 and (check := rules_for(member.order).check):
            tags.append((capitalised(check.failed), "bad"))
    return [each for each in tags if each[0]]


@dataclass(frozen=True)
class _Shown:
    """All that a line shows. It changes far less often than its member does, and drawing is the slow part."""

    id: str
    name: str
    is_up: bool
    melee: str
    missile: str
    wounds: int
    most_hp: int | None
    tags: tuple[Tag, ...]
    look: Look


def _hit_points(wounds: int, most: int | None) -> Node:
    if not most:
        return span(class_="hp")[f"{wounds} taken" if wounds else "hp ?"]
    left = most - wounds
    gauge = progress(
        class_="gauge low" if 2 * left <= most else "gauge", max=most, value=max(0, left), aria_hidden="true"
    )
    return span(class_="hp")[f"{number(left)}/{most} hp", gauge]


@lru_cache(maxsize=2048)
def _drawn(shown: _Shown) -> Markup:
    look, differs = shown.look, shown.melee != shown.missile
    line = button(
        class_="line",
        type="button",
        data_do="fight.open" if look.picked is None else "fight.pick",
        data_arg=shown.id,
        aria_pressed=None if look.picked is None else str(look.picked).lower(),
    )[
        span(class_="who")[strong[shown.name], look.now and [" ", span(class_="caption now-mark")["Now"]]],
        span(class_="ac")[
            span(class_="caption")["Melee AC " if differs else "AC "],
            strong[shown.melee],
            differs and span(class_="missile")[f" missile {shown.missile}"],
        ],
        _hit_points(shown.wounds, shown.most_hp),
        span(class_="tags")[[tag(*each) for each in shown.tags]],
    ]
    if look.aimable:
        aside = tap("aside aim", "◎", "fight.aim", shown.id, aria_label=f"Target {shown.name}")
    else:
        aside = tap("aside", "⋯", "fight.member_menu", shown.id, aria_label=f"More for {shown.name}")
    states = {"member": True, "now": look.now, "picked": look.picked, "down": not shown.is_up}
    return Markup(div(class_=" ".join(filter(states.get, states)), id=f"member-{shown.id}")[line, aside])


def row(member: Member, target: Member | None, moment: Moment, look: Look) -> Markup:
    seen = outlook(member, target, moment)
    melee, missile = _armor(seen.armor.against_melee), _armor(seen.armor.against_missiles)
    tags = (*_state_tags(member), *_next_tags(member, target, seen))
    return _drawn(
        _Shown(
            member.id, member.name, is_up(member), melee, missile, member.wounds, member.sheet.hp, tags, look
        )
    )
