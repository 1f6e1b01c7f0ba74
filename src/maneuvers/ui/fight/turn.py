"""What a d20 line adds: the slots of the turn in progress, its stances, and banked parries."""

from htpy import Node, div, p

from maneuvers.catalog import MANEUVERS
from maneuvers.d20.parry import usable_parries
from maneuvers.fight import d20
from maneuvers.fight.commands import Retarget, Stance
from maneuvers.fight.d20.acting import STANCES
from maneuvers.fight.d20.slots import can_act, slots
from maneuvers.fight.health import is_up
from maneuvers.fight.state import Fight, Member
from maneuvers.text import signed
from maneuvers.ui.actions import Tap, action
from maneuvers.ui.app import App
from maneuvers.ui.fight.attack_form import target_choices
from maneuvers.ui.fight.running import run
from maneuvers.ui.views.controls import chip, chips, tag, tap


def stance_chips(member: Member) -> Node:
    return chips(
        chip(label, "fight.stance", f"{member.id} {name}", pressed=member.has(name))
        for name, label in STANCES.items()
    )


def _slots(fight: Fight, member: Member) -> Node:
    due = d20.due(member, fight.moment)
    cells = []
    for place, swing in enumerate(slots(member, fight.moment)):
        bonus = swing.attack.name if swing.bonus is None else signed(swing.bonus)
        filled = MANEUVERS.get(member.spent[place]) if place < len(member.spent) else None
        is_next = due is not None and place == len(member.spent)
        cells.append(
            tag(
                f"{bonus} {filled.name}" if filled else f"{bonus} next" if is_next else bonus,
                "good" if is_next else "",
            )
        )
    fillers = (chip(each.name, "fight.fill_slot", f"{member.id} {each.id}") for each in d20.MANEUVERS)
    if not (due and due.order):
        return p(class_="tags")[cells]
    foes = sum(each.side != member.side and is_up(each) for each in fight.members)
    targets, _ = target_choices(fight, member, (member.target,), "fight.face", f"{member.id}-")
    return [
        foes > 1 and chips([targets]),
        p(class_="tags")[cells],
        chips(fillers),
    ]


def extras(fight: Fight, member: Member) -> Node:
    can_parry = bool(usable_parries(d20.participant(member)))
    banked = [each.value for each in member.conditions if each.name == "parry" and can_parry]
    on_turn = member.id == fight.turn and can_act(member, fight.moment)
    if not (banked or on_turn):
        return None
    parries = (
        tap("chip strong", f"Parry {signed(bonus)}", "fight.spend_parry", f"{member.id} {bonus}")
        for bonus in banked
    )
    return div(class_="turn stack", role="group", aria_label=f"{member.name}'s choices")[
        on_turn and [_slots(fight, member), not member.spent and stance_chips(member)],
        chips([*parries, on_turn and chip("Advice", "fight.advise", member.id)]),
    ]


@action
def stance(app: App, tap: Tap) -> None:
    run(app, Stance(*tap.arg.split(" ")))


@action
def face(app: App, tap: Tap) -> None:
    member_id, target_id = f"{tap.arg}{tap.value}".split("-")
    if target_id:
        run(app, Retarget((member_id,), target_id))
