"""The round board: everyone's line, the last result, and the buttons that move the round along."""

from dataclasses import replace

from htpy import Node, details, div, h2, p, section, summary

from maneuvers.adnd.switches import INITIATIVE
from maneuvers.catalog import SWITCHES
from maneuvers.core.settings import Switch
from maneuvers.dice.prompts import Prompt
from maneuvers.dice.script import Line
from maneuvers.exchange.result import Citation
from maneuvers.fight.commands import NameWinner, NextRound, NextTurn, RollInitiative, Surprise
from maneuvers.fight.d20.turns import turn_order
from maneuvers.fight.games import ROUNDS
from maneuvers.fight.health import is_up
from maneuvers.fight.outlook import group_throws, target_of
from maneuvers.fight.state import Fight, Member
from maneuvers.ui.actions import Tap, action
from maneuvers.ui.app import App
from maneuvers.ui.dice_entry import DiceEntry
from maneuvers.ui.fight import declaring, turn
from maneuvers.ui.fight.rows import Look, row
from maneuvers.ui.fight.running import run
from maneuvers.ui.fight.session import Session
from maneuvers.ui.views.controls import chip, chips, dock, page_header, primary, secondary, segments, tap
from maneuvers.ui.views.pad import pad
from maneuvers.ui.views.result import citation_rows, lines_list

_TABS = {"declare": "Declare", "initiative": "Initiative", "act": "Act"}


def spotlight(session: Session) -> list[Member]:
    """Those whom the next tap is most likely for."""
    fight = session.fight
    if session.tab == "declare":
        return declaring.picked(session)
    return ROUNDS[fight.system].acting_now(fight) if session.tab == "act" else []


def _side_heading(fight: Fight, side: str) -> str:
    ranks = {each.side: each.initiative for each in fight.present}
    if fight.surprise:
        return side if side == fight.surprise else f"{side} · surprised"
    if not fight.ordered or fight.rulings[INITIATIVE] == "d10_individual":
        return side
    best = [each for each, rank in ranks.items() if rank == max(ranks.values())]
    return f"{side} · {'lost' if side not in best else 'tied' if len(best) > 1 else 'won'} initiative"


def _lines(session: Session) -> Node:
    fight, moment, lit = session.fight, session.fight.moment, spotlight(session)
    lit_ids, is_declaring = {each.id for each in lit}, session.tab == "declare"

    def line(member: Member) -> Node:
        if is_declaring:
            look = Look(
                member.id in lit_ids, aimable=bool(lit) and lit[0].side != member.side and is_up(member)
            )
        else:
            look = Look(now=member.id in lit_ids)
        return row(member, target_of(fight, member), moment, look)

    if fight.system == "d20":
        return div(class_="members")[
            [[line(each), turn.extras(fight, each)] for each in turn_order(fight) if not each.gone]
        ]
    return [
        section(class_="stack")[
            div(class_="side")[
                h2(class_="caption")[_side_heading(fight, side)],
                is_declaring and chip("All", "fight.pick_side", side, name=f"Pick all {side}"),
            ],
            div(class_="members")[[line(each) for each in fight.present if each.side == side]],
        ]
        for side in fight.sides
    ]


def _latest(session: Session, *, brief: bool) -> Node:
    entry, fight = session.journal.latest, session.fight
    account = entry.account if entry and session.journal.can_undo else None
    if account is None or (brief and not account.answers):
        return section(id="result", class_="sr-only", aria_live="polite")[
            account.verdict if account else None
        ]
    switches = (SWITCHES.get(name) for name in account.cited)
    cited = [Citation(each, fight.rulings[each]) for each in switches if isinstance(each, Switch)]
    body: Node = p(class_="verdict")[account.verdict]
    if account.lines:
        body = details(data_version=session.journal.cursor)[
            summary(class_="verdict")[account.verdict], lines_list(account.lines, "fight.edit")
        ]
    return section(id="result", class_="latest", aria_live="polite")[body, citation_rows(cited, "fight.turn")]


def _initiative(session: Session) -> Node:
    fight = session.fight
    is_d20 = fight.system == "d20"
    winners = [
        tap("key", f"{side} {'first' if is_d20 else 'won'}", "fight.name_winner", side)
        for side in fight.sides
    ]
    style = "d20 plus each one's modifier" if is_d20 else INITIATIVE.choices[fight.rulings[INITIATIVE]]
    return section(class_="pad spaced", aria_label="Initiative")[
        h2["Initiative"],
        p(class_="hint")[f"Tap the winner, or roll: {style}."],
        div(class_="answers")[winners],
        chips(
            [
                not is_d20 and chip("Tie", "fight.name_winner"),
                chip("Enter dice", "fight.roll_initiative"),
                chip("Roll", "fight.roll_initiative", "app"),
                [
                    chip(f"Surprise by {side}", "fight.surprise", side)
                    for side in fight.sides
                    if fight.round == 1
                ],
            ]
        ),
    ]


def _throws(session: Session) -> Node:
    return chips(
        chip(f"{group[0].kin[1]} × {len(group)} in one throw", "fight.throw_together", group[0].id)
        for group in group_throws(session.fight)
    )


def _onward(fight: Fight, tab: str) -> Node:
    if tab == "act":
        return primary("Next turn", "fight.next_turn") if fight.system == "d20" else None
    if fight.ordered:
        return primary("Act", "fight.show")
    return primary("Initiative", "fight.show", "initiative") if tab == "declare" else None


def _dock(session: Session) -> Node:
    fight, journal, tab = session.fight, session.journal, session.tab
    panel = {"declare": declaring.tray, "initiative": _initiative}.get(tab, _throws)(session)
    onward = _onward(fight, tab)
    return dock(
        secondary("Undo", "fight.undo", disabled=not (journal.can_undo or session.can_unstart)),
        journal.can_redo and secondary("Redo", "fight.redo"),
        (primary if tab == "act" and not onward else secondary)("Next round", "fight.next_round"),
        onward,
        above=[_latest(session, brief=tab != "act"), panel],
    )


def view(app: App, prompt: Prompt | None = None, lines: tuple[Line, ...] = ()) -> Node:
    """With a prompt, only the dice pad can be tapped, so that a slip cannot throw its dice away."""
    session = app.part(Session)
    fight, waiting = session.fight, prompt is not None
    tabs = fight.system == "adnd" and segments(_TABS, session.tab, "fight.show")
    menu = tap("aside", "☰", "fight.menu", aria_label="Fight menu")
    told = section(id="result", aria_live="polite")[
        lines_list([each for each in lines if not each.is_heading][-2:])
    ]
    return [
        page_header(fight.title, div(class_="steps", inert=waiting)[tabs, menu]),
        div(class_="fill board")[
            div(class_="stack", inert=waiting)[_lines(session)],
            div(class_="fill")[pad(app, prompt, "fight", told) if prompt else _dock(session)],
        ],
    ]


@action
def show(app: App, tap: Tap) -> None:
    session = app.part(Session)
    session.desk.set(replace(session.desk.value, tab=tap.arg, draft=None))
    app.layer, app.reveal = None, "now"


@action
def name_winner(app: App, tap: Tap) -> None:
    run(app, NameWinner(tap.arg))


@action
def roll_initiative(app: App, tap: Tap) -> None:
    run(app, RollInitiative(), DiceEntry(rolling=bool(tap.arg)))


@action
def surprise(app: App, tap: Tap) -> None:
    app.layer = None
    run(app, Surprise(tap.arg))


@action
def next_turn(app: App, _tap: Tap) -> None:
    run(app, NextTurn())


@action
def next_round(app: App, _tap: Tap) -> None:
    run(app, NextRound())
