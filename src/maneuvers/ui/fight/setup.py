"""Before a fight: who is on each side."""

from dataclasses import replace

from htpy import Node, div, form, h2, option, p, section, span

from maneuvers.catalog import GAMES
from maneuvers.core.sheet import Sheet
from maneuvers.dice.expression import Dice
from maneuvers.dice.sources import roll_dice, throw
from maneuvers.errors import InputError
from maneuvers.fight.commands import Join, Recruit
from maneuvers.fight.journal import Journal
from maneuvers.fight.state import FOES, MAX_MEMBERS, PARTY, split_number
from maneuvers.text import number
from maneuvers.ui.actions import Tap, action
from maneuvers.ui.app import App
from maneuvers.ui.fight.session import Foe, Session
from maneuvers.ui.fight.shorthand import read_foes
from maneuvers.ui.table import FIRST_PARTY, Entry
from maneuvers.ui.views.controls import (
    chip,
    chips,
    dock,
    game_switch,
    options_list,
    page_header,
    picker,
    primary,
    stepper,
    text_field,
)
from maneuvers.ui.views.roster_options import roster_options

_SAMPLE_COUNTS = {"adnd": 6, "d20": 2}


def hit_dice_of(sheet: Sheet) -> tuple[Dice, ...]:
    dice = getattr(sheet, "hit_dice", None)
    return (dice,) if isinstance(dice, Dice) else dice or ()


def with_rolled_hp(sheet: Sheet) -> Sheet:
    rolled = sum(sum(throw(dice.count, dice.sides)) + dice.bonus for dice in hit_dice_of(sheet))
    return replace(sheet, hp=max(1, rolled)) if hit_dice_of(sheet) else sheet


def _party_name(app: App) -> str:
    parties, chosen = app.table.value.parties(app.system), app.part(Session).desk.value.party
    return chosen if chosen in parties else next(iter(parties), FIRST_PARTY)


def _party(app: App) -> list[Entry]:
    return [entry for entry in app.table.value.of_game(app.system) if entry.party == _party_name(app)]


def _chosen_foes(app: App) -> list[Foe]:
    return [foe for foe in app.part(Session).desk.value.foes if foe.sheet.system == app.system]


def _foes(app: App) -> list[Foe]:
    """Until some are chosen, the first monster stands in."""
    table = app.table.value
    monsters = table.shelves(app.system).get("Monsters", [])
    foes = _chosen_foes(app) or [
        Foe(each.sheet, _SAMPLE_COUNTS[app.system], each.id) for each in monsters[:1]
    ]

    def latest(foe: Foe) -> Foe:
        entry = table.find(foe.entry)
        same = entry and (entry.sheet.system, entry.sheet.name) == (foe.sheet.system, foe.sheet.name)
        return replace(foe, sheet=entry.sheet) if entry and same else foe

    return list(map(latest, foes))


def _set_foes(app: App, foes: list[Foe]) -> None:
    desk = app.part(Session).desk
    other_game = [foe for foe in desk.value.foes if foe.sheet.system != app.system]
    desk.set(replace(desk.value, foes=(*other_game, *foes)))


def adder(app: App, system: str, name: str, caption: str, example: str, do: str, arg: str) -> Node:
    """A box to type into, and the roster to pick from. Both run `do`."""
    anyone: Node = [option(value="", selected=True)["Choose…"], roster_options(app.table.value, system, None)]
    return [
        div(class_="typed", data_enter=do, data_arg=arg)[
            text_field(app, name, caption, example), chip("Add", do, arg, name=f"Add: {caption.lower()}")
        ],
        chips([picker(f"{name}-roster", "From the roster", anyone, do, arg, small=True)]),
    ]


def added(app: App, system: str, name: str, tap: Tap) -> list[Foe]:
    """What an `adder` holds."""
    if tap.value and (entry := app.table.value.find(int(tap.value))):
        return [Foe(entry.sheet, 1, entry.id)]
    return read_foes(app.table.value.of_game(system), system, app.typed.get(name, ""))


def _party_card(app: App) -> Node:
    party, parties = _party(app), app.table.value.parties(app.system)
    absent = app.part(Session).desk.value.absent

    def member(entry: Entry) -> Node:
        hurt = entry.wounds and entry.hp is not None and f" {number(entry.hp)}/{entry.sheet.hp}"
        return chip(
            f"{entry.sheet.name}{hurt or ''}", "fight.attend", entry.id, pressed=entry.id not in absent
        )

    choices = options_list({name: name for name in parties}, _party_name(app))
    return section(class_="card stack")[
        h2[PARTY],
        len(parties) > 1
        and chips([picker("party", "Which party", choices, "fight.choose_party", small=True)]),
        chips(
            [
                *map(member, party),
                any(each.wounds for each in party) and chip("Heal the party", "fight.heal_party"),
            ]
        ),
        adder(
            app,
            app.system,
            "add-friend",
            "Another in the party",
            "A name, or a whole line",
            "fight.enlist",
            PARTY,
        ),
    ]


def _foes_card(app: App) -> Node:
    def row(place: int, foe: Foe) -> Node:
        about = GAMES[app.system].describe(foe.sheet) or "Numbers unknown"
        return div(class_="lineup")[
            p[foe.sheet.name, span(class_="hint")[f" {about}"]],
            stepper(
                f"{split_number(foe.sheet.name)[0][:12]} ×",
                foe.count,
                "fight.recount",
                str(place),
                low=0,
                high=MAX_MEMBERS,
            ),
        ]

    rolls = app.part(Session).desk.value.roll_hit_points
    return section(class_="card stack")[
        h2[FOES],
        [row(place, foe) for place, foe in enumerate(_foes(app))],
        not _chosen_foes(app)
        and p(class_="hint")["A sample, which gives way to the first foes that you add."],
        adder(app, app.system, "add-foe", "More foes", "orc × 6, or a line", "fight.enlist", FOES),
        chips([chip("Roll their hit points", "fight.toggle_rolled_hp", pressed=rolls)]),
    ]


def view(app: App) -> Node:
    ended = app.part(Session).store.journal is not None
    last = chips([chip("Reopen the last fight", "fight.undo"), chip("Its log", "fight.show_log")])
    return [
        page_header("New fight", game_switch(app.system)),
        ended and last,
        form(class_="fill", data_submit="fight.start")[
            div(class_="cards")[_party_card(app), _foes_card(app)],
            dock(primary("Start fight", "fight.start")),
        ],
    ]


@action
def enlist(app: App, tap: Tap) -> None:
    field = "add-foe" if tap.arg == FOES else "add-friend"
    foes = added(app, app.system, field, tap)
    if tap.arg == FOES:
        _set_foes(app, _chosen_foes(app) + foes)
    else:
        table, party = app.table.value, _party_name(app)
        for foe in foes:
            entry = table.find(foe.entry)
            if entry and entry.sheet.has_class and foe.count == 1:
                table = table.changing(replace(entry, party=party))
            else:  # Hirelings and beasts are copies, so the roster keeps its monster.
                for _ in range(foe.count):
                    table = table.adding(foe.sheet, party)
        app.table.set(table)
    app.retype(**{field: ""})


@action
def recount(app: App, tap: Tap) -> None:
    place, count = map(int, tap.arg.split("="))
    foes = _foes(app)
    foes[place : place + 1] = [replace(foes[place], count=count)] if count else []
    _set_foes(app, foes)


@action
def attend(app: App, tap: Tap) -> None:
    desk = app.part(Session).desk
    desk.set(replace(desk.value, absent=tuple(sorted(set(desk.value.absent) ^ {int(tap.arg)}))))


@action
def choose_party(app: App, tap: Tap) -> None:
    desk = app.part(Session).desk
    desk.set(replace(desk.value, party=tap.value))


@action
def toggle_rolled_hp(app: App, _tap: Tap) -> None:
    desk = app.part(Session).desk
    desk.set(replace(desk.value, roll_hit_points=not desk.value.roll_hit_points))


@action
def heal_party(app: App, _tap: Tap) -> None:
    app.table.set(app.table.value.changing(*(replace(entry, wounds=0) for entry in _party(app))))
    app.say("The party is at full hit points.")


def recruits_of(app: App, foes: list[Foe], side: str) -> list[Recruit]:
    rolls = app.part(Session).desk.value.roll_hit_points
    return [
        Recruit(with_rolled_hp(foe.sheet) if rolls else foe.sheet, side)
        for foe in foes
        for _ in range(foe.count)
    ]


@action
def start(app: App, _tap: Tap) -> None:
    session = app.part(Session)
    if session.is_running:
        return
    for side, field in (PARTY, "add-friend"), (FOES, "add-foe"):
        if app.typed.get(field, "").strip():  # Typed, but not yet added.
            enlist(app, Tap(side))
    present = [entry for entry in _party(app) if entry.id not in session.desk.value.absent]
    recruits = [Recruit(each.sheet, PARTY, each.id, each.wounds) for each in present] + recruits_of(
        app, _foes(app), FOES
    )
    if not recruits:
        raise InputError("Nobody is in this fight. Add someone first.")
    journal = Journal(app.system)
    journal.do(Join(tuple(recruits), app.table.value.rulings), roll_dice)
    session.take_up(journal)
    app.device.ask_to_persist()
    app.reveal = "screen"
