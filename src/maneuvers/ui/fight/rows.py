"""One member's line on the board."""

from dataclasses import dataclass
from functools import lru_cache

from htpy import Node, button, div, fragment, progress, span, strong
from markupsafe import Markup

from maneuvers.catalog import MANEUVERS
from maneuvers.core.conditions import Condition
from maneuvers.core.modifiers import Armor, total
from maneuvers.core.settings import Number, Pick
from maneuvers.fight.games import condition_label
from maneuvers.fight.health import is_up, status
from maneuvers.fight.outlook import Outlook, outlook
from maneuvers.fight.state import Member, Moment, Order
from maneuvers.text import capitalised, counted, number, signed
from maneuvers.ui.views.controls import tag, tap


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
    return f"{label} · {counted(condition.rounds, 'round')}" if label and condition.rounds else label


def _order_label(order: Order, member: Member) -> str:
    if not order.maneuver:
        return order.other
    maneuver, parts = MANEUVERS[order.maneuver], []
    for option in maneuver.options:
        if isinstance(option, Pick):
            parts.append(option.choices.get(order.options[option], ""))
        elif isinstance(option, Number) and not option.tracked:
            parts.append(f"{option.label.lower()} {order.options[option]}")
    stance = MANEUVERS.get(str(order.options.as_dict().get("stance")))
    held = [f"held {counted(member.held, 'round')}"] if member.held and not member.spent else []
    return ", ".join((maneuver.title, *parts, *([stance.name] if stance else []), *held))


def _armor(armor: Armor) -> str:
    if armor.sheet is None:
        return f"? {signed(total(armor.changes))}" if total(armor.changes) else "?"
    return number(armor.sheet) + (
        f" → {number(armor.sheet + total(armor.changes))}" if total(armor.changes) else ""
    )


def _next_tags(member: Member, target: Member | None, seen: Outlook) -> Node:
    due = seen.due
    if due and due.chore:
        return tag(due.chore, "good")
    if not (due and target and seen.attacks):
        return is_up(member) and bool(member.done or member.spent) and tag("Done")
    if seen.refusal:
        return tag(f"{target.name}: not now", "bad")
    figures = "/".join(each.figure for each in seen.attacks[:3])
    count = f" · {due.number} of {due.of}" if due.of > 1 else ""
    return tag(f"{target.name}: {seen.attacks[0].label.lower()} {figures}{count}", "good")


def _hit_points(member: Member) -> Node:
    hp, most = member.hp, member.sheet.hp
    if hp is None or not most:
        return span(class_="hp")[f"{member.wounds} taken" if member.wounds else "hp ?"]
    gauge = progress(
        class_="gauge low" if 2 * hp <= most else "gauge", max=most, value=max(0, hp), aria_hidden="true"
    )
    return span(class_="hp")[f"{number(hp)}/{most} hp", gauge]


@lru_cache(maxsize=1024)
def row(member: Member, target: Member | None, moment: Moment, look: Look) -> Markup:
    seen, system = outlook(member, target, moment), member.sheet.system
    melee, missile = _armor(seen.armor.against_melee), _armor(seen.armor.against_missiles)
    labels = [timed_label(system, each) for each in member.conditions if each.name not in {"out", "parry"}]
    body = [
        span(class_="who")[strong[member.name], look.now and [" ", span(class_="caption now-mark")["Now"]]],
        span(class_="ac")[
            span(class_="caption")["AC " if melee == missile else "Melee "],
            strong[melee],
            melee != missile and span(class_="missile")[f" missile {missile}"],
        ],
        _hit_points(member),
        span(class_="tags")[
            status(member) and tag(capitalised(status(member)), "bad"),
            tag(_order_label(member.order, member)) if member.order and is_up(member) else None,
            [tag(label, "bad") for label in labels if label] if is_up(member) else None,
            _next_tags(member, target, seen),
        ],
    ]
    line = button(
        class_="line",
        type="button",
        data_do="fight.open" if look.picked is None else "fight.pick",
        data_arg=member.id,
        aria_pressed=None if look.picked is None else str(look.picked).lower(),
    )[body]
    if look.aimable:
        aside = tap("aside aim", "◎", "fight.aim", member.id, aria_label=f"Target {member.name}")
    else:
        aside = tap("aside", "⋯", "fight.member_menu", member.id, aria_label=f"More for {member.name}")
    classes = ["member", {"now": look.now, "picked": bool(look.picked), "down": not is_up(member)}]
    return Markup(fragment[div(class_=classes, id=f"member-{member.id}")[line, aside]])  # type: ignore[arg-type]
