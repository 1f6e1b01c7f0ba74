"""The tray of a d20 turn: the slots of the routine, what can fill the next, and the stances."""

from dataclasses import replace

from htpy import Node, div, p, section, span, strong

from maneuvers.fight.commands import Retarget
from maneuvers.fight.state import Fight, Member, is_up
from maneuvers.fight.summary import target_of
from maneuvers.games.d20 import rounds as d20
from maneuvers.games.d20.rounds.actions import STANCES, NextTurn, Stance
from maneuvers.games.d20.rounds.slots import can_act, slots
from maneuvers.text import signed
from maneuvers.ui.screens.fight.attack import next_attack, target_picker
from maneuvers.ui.screens.fight.context import FightContext
from maneuvers.ui.screens.fight.offers import offer, outlook
from maneuvers.ui.shell import Tap
from maneuvers.ui.views import chip, chips, link, tag


def stance_chips(member: Member) -> Node:
    return chips(
        chip(label, "fight.stance", f"{member.id} {name}", pressed=member.has(name))
        for name, label in STANCES.items()
    )


def _slots(fight: Fight, member: Member, *, has_more: bool) -> Node:
    cells = []
    for place, swing in enumerate(slots(member, fight.round_state)):
        bonus = swing.attack.name if swing.bonus is None else signed(swing.bonus)
        filled = fight.ruleset.maneuvers.get(member.spent[place]) if place < len(member.spent) else None
        is_next = has_more and place == len(member.spent)
        text = f"{bonus} {filled.name}" if filled else f"{bonus} next" if is_next else bonus
        cells.append(tag(text, "good" if is_next else ""))
    return span(class_="tags")[cells]


def _fillers(fight: Fight, member: Member) -> Node:
    attack = next_attack(fight, member) if target_of(fight, member) else None
    offers = []
    for each in (it for it in d20.maneuvers(fight.ruleset) if not it.banned):
        trying = attack and replace(attack, order=replace(attack.order, maneuver=each.id))
        words = outlook(trying.scene(fight)) if trying else "", each.brief * each.house_rule
        offers.append(
            offer(each.name, each.icon, each.group, words, "fight.fill_slot", f"{member.id} {each.id}", None)
        )
    return div(class_="offers")[offers]


def turn_tray(fight: Fight) -> Node:
    member = fight.by_id.get(fight.turn)
    if member is None or member.gone or not can_act(member, fight.round_state):
        return None
    due = d20.due(member, fight.round_state)
    can_attack = bool(due and due.order)
    has_choice = can_attack and sum(each.side != member.side and is_up(each) for each in fight.members) > 1
    return section(class_="tray turn", aria_label=f"{member.name}'s choices")[
        div(class_="tray-head")[
            p[strong[member.name]],
            has_choice and target_picker(fight, member, member.target, "fight.face"),
            can_attack and not member.spent and link("Spell", "fight.area", member.id),
            link("Advice", "fight.advise", member.id),
        ],
        _slots(fight, member, has_more=due is not None),
        not member.spent and stance_chips(member),
        can_attack and _fillers(fight, member),
    ]


class Turns(FightContext):
    def on_next_turn(self, _tap: Tap) -> None:
        self.run(NextTurn())

    def on_stance(self, tap: Tap) -> None:
        self.run(Stance(*tap.arg.split(" ")))

    def on_face(self, tap: Tap) -> None:
        """Chooses whom a member attacks on its turn."""
        if tap.value:
            self.run(Retarget((tap.arg,), tap.value))
