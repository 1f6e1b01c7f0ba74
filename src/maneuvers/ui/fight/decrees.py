"""What the controls of a member's menu do."""

from dataclasses import replace

from maneuvers.core.conditions import Condition
from maneuvers.core.sheet import MAX_NAME, Sheet
from maneuvers.errors import InputError, require_between
from maneuvers.fight.commands import (
    AddCondition,
    ChangeSide,
    Declare,
    Edit,
    Hurt,
    Leave,
    RemoveCondition,
    Save,
    Wield,
)
from maneuvers.fight.state import Member, Order
from maneuvers.ui.actions import Tap, action
from maneuvers.ui.app import App
from maneuvers.ui.dice_entry import whole_number
from maneuvers.ui.fight.member_menu import MemberMenu
from maneuvers.ui.fight.running import run, with_the_same_dice
from maneuvers.ui.fight.session import Session
from maneuvers.ui.fight.setup import with_rolled_hp


def _member(app: App) -> Member:
    return app.part(Session).fight.member(app.layer.member_id if isinstance(app.layer, MemberMenu) else "")


def _everyone(app: App) -> tuple[str, ...]:
    also = app.layer.also if isinstance(app.layer, MemberMenu) else frozenset()
    return (_member(app).id, *(each.id for each in app.part(Session).fight.present if each.id in also))


def _duration(app: App) -> int | None:
    text = app.typed.get("duration", "").strip()
    return whole_number(text, "A duration") if text else None


@action
def member_menu(app: App, tap: Tap) -> None:
    member = app.part(Session).fight.member(tap.arg)
    breath = getattr(member.sheet, "breath_save", None)
    app.retype(**{"amount": "", "duration": "", "save-number": str(breath or "")})
    app.open(MemberMenu(member.id))


@action
def include(app: App, tap: Tap) -> None:
    if isinstance(app.layer, MemberMenu):
        app.layer = replace(app.layer, also=app.layer.also ^ {tap.arg})


@action
def hurt(app: App, tap: Tap) -> None:
    amount = whole_number(app.typed.get("amount", ""), "The amount")
    require_between("The amount", amount, 1, 9999)
    run(app, Hurt(_everyone(app), int(tap.arg) * amount))
    app.layer = None


@action
def impose(app: App, tap: Tap) -> None:
    run(app, AddCondition(_everyone(app), Condition(tap.arg, rounds=_duration(app))))


@action
def bless(app: App, tap: Tap) -> None:
    value = whole_number(app.typed.get("bonus-value", ""), "The bonus")
    label = app.typed.get("bonus-name", "").strip() or "Modifier"
    run(app, AddCondition(_everyone(app), Condition(tap.arg, value, _duration(app), label=label)))


@action
def lift(app: App, tap: Tap) -> None:
    member = _member(app)
    run(app, RemoveCondition(member.id, member.conditions[int(tap.arg)]))


@action
def save(app: App, tap: Tap) -> None:
    run(
        app,
        Save(_member(app).id, tap.arg, whole_number(app.typed.get("save-number", ""), "The save's number")),
    )


@action
def act_otherwise(app: App, tap: Tap) -> None:
    if not (text := tap.arg or app.typed.get("other-action", "").strip()):
        raise InputError("Type what the action is.")
    require_between("The length of an action's name", len(text), 1, MAX_NAME)
    run(app, Declare((_member(app).id,), Order(other=text)))
    app.retype(**{"other-action": ""})
    app.layer = None


@action
def redeclare(app: App, _tap: Tap) -> None:
    session = app.part(Session)
    session.pick((_member(app).id,))
    session.show_tab("declare")
    app.layer, app.reveal = None, "now"


@action
def wield(app: App, tap: Tap) -> None:
    run(app, Wield(_member(app).id, tap.value))


def _open_sheet(app: App, member: Member, *, keep_dice: bool) -> None:
    from maneuvers.ui.editor import open_editor

    def keep(app: App, sheet: Sheet, _party: str) -> None:
        (with_the_same_dice if keep_dice else run)(app, Edit(member.id, sheet))
        table = app.table.value
        if (entry := app.part(Session).entry_of(member, table)) and entry.sheet == member.sheet:
            app.table.set(table.changing(replace(entry, sheet=sheet)))

    open_editor(app, member.sheet.system, member.sheet, keep)


@action
def edit(app: App, tap: Tap) -> None:
    """From a score that a result assumed."""
    _open_sheet(app, app.part(Session).fight.member(tap.arg), keep_dice=True)


@action
def edit_sheet(app: App, _tap: Tap) -> None:
    _open_sheet(app, _member(app), keep_dice=False)


@action
def roll_hit_points(app: App, _tap: Tap) -> None:
    run(app, Edit(_member(app).id, with_rolled_hp(_member(app).sheet)))


@action
def change_side(app: App, tap: Tap) -> None:
    run(app, ChangeSide(_member(app).id, tap.arg))


@action
def leave(app: App, _tap: Tap) -> None:
    run(app, Leave(_everyone(app)))
    app.layer = None
