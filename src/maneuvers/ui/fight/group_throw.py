"""A group's attacks in one throw: each one's number needed, and a tap for each that hit."""

from dataclasses import replace

from htpy import Node, div, p, section, span, strong

from maneuvers.errors import InputError
from maneuvers.fight.commands import Volley
from maneuvers.fight.outlook import group_throws, outlook
from maneuvers.text import counted
from maneuvers.ui.actions import Tap, action
from maneuvers.ui.app import App
from maneuvers.ui.dice_entry import DiceEntry
from maneuvers.ui.fight.attack_form import target_choices
from maneuvers.ui.fight.running import run
from maneuvers.ui.fight.session import Session
from maneuvers.ui.views.controls import chip, dock, page_header, primary, secondary


def view(app: App, volley: Volley) -> Node:
    fight, hits = app.part(Session).fight, volley.hits or ()

    def card(member_id: str, target_id: str) -> Node:
        member = fight.member(member_id)
        seen = outlook(member, fight.member(target_id), fight.moment)
        need = seen.refusal or " ".join(f"{each.label.lower()} {each.figure}" for each in seen.attacks)
        targets, _ = target_choices(fight, member, (target_id,), "fight.throw_at", f"{member_id}-")
        return section(class_="card stack", aria_label=member.name)[
            div(class_="lineup")[
                p[strong[member.name], span(class_="throw-need")[f" {need}"]],
                chip("×", "fight.leave_out", member_id, name=f"Leave out {member.name}"),
                chip(
                    "Hit", "fight.mark_hit", member_id, pressed=member_id in hits, name=f"{member.name} hit"
                ),
            ],
            div(class_="chips")[targets],
        ]

    return [
        page_header("One throw", chip("Cancel", "fight.cancel")),
        p(class_="hint")["Throw a d20 for each, and mark only those that hit."],
        div(class_="cards")[map(card, volley.who, volley.targets)],
        dock(
            secondary("Roll for them", "fight.roll_throw"),
            primary(f"Done: {counted(len(hits), 'hit')}", "fight.finish_throw"),
        ),
    ]


def _drafted(app: App) -> Volley:
    if not isinstance(volley := app.part(Session).drafted, Volley):
        raise InputError("That throw is no longer open.")
    return volley


@action
def throw_together(app: App, tap: Tap) -> None:
    session = app.part(Session)
    for group in group_throws(session.fight):
        if group[0].id == tap.arg:
            session.draft(Volley(tuple(each.id for each in group), tuple(each.target for each in group)))
            app.reveal = "screen"


@action
def throw_at(app: App, tap: Tap) -> None:
    volley, (member_id, target_id) = _drafted(app), f"{tap.arg}{tap.value}".split("-")
    pairs = zip(volley.who, volley.targets, strict=True)
    app.part(Session).draft(
        replace(volley, targets=tuple(target_id or old if who == member_id else old for who, old in pairs))
    )


@action
def mark_hit(app: App, tap: Tap) -> None:
    volley = _drafted(app)
    app.part(Session).draft(replace(volley, hits=tuple(sorted(set(volley.hits or ()) ^ {tap.arg}))))


@action
def leave_out(app: App, tap: Tap) -> None:
    volley = _drafted(app)
    kept = {who: target for who, target in zip(volley.who, volley.targets, strict=True) if who != tap.arg}
    app.part(Session).draft(replace(volley, who=tuple(kept), targets=tuple(kept.values())) if kept else None)


@action
def finish_throw(app: App, _tap: Tap) -> None:
    run(app, _drafted(app))


@action
def roll_throw(app: App, _tap: Tap) -> None:
    run(app, replace(_drafted(app), hits=None), DiceEntry(rolling=True))
