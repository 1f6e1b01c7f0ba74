"""The Fight screen: the line-up before a fight, and the round board during one."""

from htpy import Node

from maneuvers.errors import InputError
from maneuvers.fight.commands import Volley
from maneuvers.ui.app import App, Frame, Screen
from maneuvers.ui.fight import attack_form, attacking, board, fight_menu, group_throw, setup
from maneuvers.ui.fight.running import so_far
from maneuvers.ui.fight.session import Session


def _view(app: App) -> Node:
    session = app.part(Session)
    if not session.is_running:
        return setup.view(app)
    command = session.drafted
    try:
        if isinstance(command, attack_form.AnyAttack):
            return attack_form.view(app, command)
        if isinstance(command, Volley) and session.dice is None:
            return group_throw.view(app, command)
        if (state := so_far(app)) and state[2].prompt:
            return board.view(app, state[2].prompt, state[2].lines)
    except InputError:  # The fight has moved on from what the draft was about.
        session.draft(None)
    return board.view(app)


def _finish(app: App, frame: Frame) -> None:
    session = app.part(Session)
    app.in_fight = session.is_running
    frame.covered |= session.drafted is not None
    if frame.reveal == "now" and session.is_running:
        frame.reveal = next((f"member-{each.id}" for each in board.spotlight(session)), "")


SCREEN = Screen(_view, finish=_finish, back=lambda app: app.part(Session).draft(None))

# Importing these is what registers their actions.
__all__ = ["SCREEN", "attacking", "fight_menu"]
