"""All that the game master can do to one member."""

from dataclasses import dataclass, replace

from htpy import Node, details, div, h2, p, section, summary

from maneuvers.catalog import GAMES
from maneuvers.core.conditions import BONUSES, Condition
from maneuvers.core.settings import Name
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
from maneuvers.fight.games import CONDITIONS, ROUNDS
from maneuvers.fight.outlook import outlook_of
from maneuvers.fight.saves import SAVES
from maneuvers.fight.state import Fight, Member, Order
from maneuvers.text import capitalised
from maneuvers.ui.actions import Tap, action
from maneuvers.ui.app import App
from maneuvers.ui.dice_entry import whole_number
from maneuvers.ui.fight.declaring import OTHER_ACTIONS
from maneuvers.ui.fight.rows import timed_label
from maneuvers.ui.fight.running import run, with_the_same_dice
from maneuvers.ui.fight.session import Session
from maneuvers.ui.fight.setup import hit_dice_of, with_rolled_hp
from maneuvers.ui.fight.turn import stance_chips
from maneuvers.ui.views.controls import (
    chip,
    chips,
    dock,
    options_list,
    page_header,
    picker,
    primary,
    text_field,
)


@dataclass(frozen=True)
class MemberMenu:
    member_id: str
    also: frozenset[str] = frozenset()
    """Others who share in the damage, the condition or the leaving."""

    def view(self, app: App) -> Node:
        fight = app.part(Session).fight
        member = fight.by_id.get(self.member_id)
        if member is None:
            return [page_header("Nobody"), dock(primary("Done", "app.back"))]
        armor = outlook_of(fight, member).armor
        hp = (
            f"{member.wounds} damage taken"
            if member.hp is None
            else f"{member.hp} of {member.sheet.hp} hit points"
        )
        return [
            page_header(member.name),
            p[f"{hp}. {armor}", f" ({', '.join(armor.reasons)})." if armor.reasons else "."],
            _also(fight, member, self.also),
            div(class_="cards")[
                _card("Hit points", _hit_points(app)),
                _card("Act", _acts(app, fight, member)),
                _card("Conditions", _conditions(app, fight, member)),
                _card("Saving throw", _saves(app, fight)),
                _card("Sheet", _sheet(fight, member)),
            ],
            dock(primary("Done", "app.back")),
        ]


def _card(title: str, body: Node) -> Node:
    return section(class_="card stack")[h2[title], body]


def _also(fight: Fight, member: Member, chosen: frozenset[str]) -> Node:
    others = [each for each in fight.present if each is not member]
    others.sort(key=lambda each: each.side != member.side)
    count = f" ({len(chosen)})" if chosen else ""
    return details(id=f"also-{member.id}")[
        summary[f"Others too, for damage, conditions or leaving{count}"],
        chips(chip(each.name, "fight.include", each.id, pressed=each.id in chosen) for each in others),
    ]


def _hit_points(app: App) -> Node:
    return div(class_="typed", data_enter="fight.hurt", data_arg="1")[
        text_field(app, "amount", "Amount", numeric=True),
        chip("Damage", "fight.hurt", 1),
        chip("Heal", "fight.hurt", -1),
    ]


def _weapons(fight: Fight, member: Member) -> Node:
    rounds, weapon = ROUNDS[fight.system], GAMES[fight.system].weapon
    scene = rounds.scene(member, [member], Order(GAMES[fight.system].attack.id), fight.moment)
    if not isinstance(weapon, Name) or len(names := list(weapon.choices(scene))) < 2:
        return None
    choices = options_list({name: name for name in names}, weapon.chosen(scene))
    return picker("in-hand", "In hand", choices, "fight.wield", small=True)


def _acts(app: App, fight: Fight, member: Member) -> Node:
    is_d20 = fight.system == "d20"
    return [
        chips(
            [
                chip("Attack now", "fight.attack_now", member.id),
                is_d20 and chip("Attack of opportunity", "fight.opportunity", member.id),
                chip("Advice", "fight.advise", member.id),
                not is_d20 and chip("Amend the declaration", "fight.redeclare"),
                _weapons(fight, member),
            ]
        ),
        is_d20 and stance_chips(member),
        div(class_="typed", data_enter="fight.act_otherwise")[
            text_field(app, "other-action", "Another action", "Drinks a potion"),
            chip("Declare", "fight.act_otherwise"),
        ],
        chips(
            chip(name, "fight.act_otherwise", name)
            for name in OTHER_ACTIONS
            if not (is_d20 and name == "Move")
        ),
    ]


def _conditions(app: App, fight: Fight, member: Member) -> Node:
    labels = [(place, timed_label(fight.system, each)) for place, each in enumerate(member.conditions)]
    kinds = [kind for kind in CONDITIONS[fight.system].values() if kind.manual]
    return [
        chips(
            chip(f"{label} ×", "fight.lift", place, name=f"Remove {label}")
            for place, label in labels
            if label
        ),
        text_field(app, "duration", "For how many rounds", "Until removed", numeric=True),
        chips(chip(f"+ {kind.label}", "fight.impose", kind.name, name=f"Add {kind.label}") for kind in kinds),
        details[
            summary["A modifier of your own"],
            div(class_="stack")[
                div(class_="fields")[
                    text_field(app, "bonus-name", "Its name", "Bless"),
                    text_field(app, "bonus-value", "Bonus (minus is worse)", "1", signed=True),
                ],
                chips(
                    chip(
                        f"+ {capitalised(what)}",
                        "fight.bless",
                        name,
                        name=f"Add it to {what.removeprefix('to ')}",
                    )
                    for name, what in BONUSES.items()
                ),
            ],
        ],
    ]


def _saves(app: App, fight: Fight) -> Node:
    return [
        text_field(
            app, "save-number", "DC" if fight.system == "d20" else "Number on the sheet", numeric=True
        ),
        chips(chip(label, "fight.save", kind) for kind, label in SAVES[fight.system].items()),
    ]


def _sheet(fight: Fight, member: Member) -> Node:
    return chips(
        [
            chip("Edit", "fight.edit_sheet"),
            bool(hit_dice_of(member.sheet)) and chip("Roll hit points", "fight.roll_hit_points"),
            [
                chip(f"Go over to the {side}", "fight.change_side", side)
                for side in fight.sides
                if side != member.side
            ],
            chip("Leave the fight", "fight.leave"),
        ]
    )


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
    session.picked, session.picked_by_hand = (_member(app).id,), False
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
