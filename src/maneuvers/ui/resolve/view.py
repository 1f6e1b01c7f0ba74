"""The Resolve form."""

from htpy import Node, a, div, form, option, section

from maneuvers.catalog import GAMES
from maneuvers.core.maneuver import OVERRIDE
from maneuvers.core.steps import forecasts
from maneuvers.errors import InputError
from maneuvers.exchange.attempt import Attempt
from maneuvers.exchange.resolving import own_armor, try_exchange
from maneuvers.exchange.result import Citation, Result
from maneuvers.exchange.staging import ACTOR_ID, refusals
from maneuvers.exchange.tidying import offered
from maneuvers.text import number
from maneuvers.ui.app import App
from maneuvers.ui.odds.summary import chances_panel, parry_chances
from maneuvers.ui.resolve.actions import NEW, current
from maneuvers.ui.resolve.exchange import Exchange
from maneuvers.ui.table import Entry
from maneuvers.ui.views.controls import (
    chip,
    chips,
    dock,
    game_switch,
    page_header,
    picker,
    secondary,
    submit,
    tap,
)
from maneuvers.ui.views.forecast import forecast_card
from maneuvers.ui.views.maneuver_picker import maneuver_picker, refusal_card
from maneuvers.ui.views.options import option_control
from maneuvers.ui.views.pad import pad
from maneuvers.ui.views.result import result_body
from maneuvers.ui.views.roster_options import roster_options


def _defenses(entry: Entry) -> str:
    ac = "AC unknown" if entry.sheet.ac is None else f"AC {number(entry.sheet.ac)}"
    return ac if entry.hp is None else f"{ac} · {number(entry.hp)} hp"


def _combatants(app: App, exchange: Exchange) -> Node:
    def seat(role: str, caption: str, entry: Entry, note: str) -> Node:
        gone = not entry.id and option(value="0", selected=True)[entry.sheet.name]
        choices: Node = [
            gone,
            roster_options(app.table.value, app.system, entry.id),
            option(value=NEW)["Add someone…"],
        ]
        return picker(role, caption, choices, "resolve.seat", role, note=note)

    actor, target = exchange.actor, exchange.targets[0]
    return div(class_="pair")[
        seat("actor", "Attacker", actor, GAMES[app.system].describe(actor.sheet) or "Numbers unknown"),
        tap("swap", "⇄", "resolve.swap", aria_label="Swap sides"),
        seat("target", "Target", target, _defenses(target)),
    ]


def _more_targets(app: App, exchange: Exchange) -> Node:
    last = exchange.targets[-1]
    anyone: Node = [
        option(value="", selected=True)["Choose…"],
        roster_options(app.table.value, app.system, None),
    ]
    listed = [
        chip(f"{place + 1}. {target.name} ×", "resolve.drop_target", place, name=f"Take out {target.name}")
        for place, target in enumerate(exchange.scene.targets)
    ]
    return chips(
        [
            listed[1:] and listed,
            chip(
                f"+ {last.sheet.name}", "resolve.add_target", last.id, name=f"Add another {last.sheet.name}"
            ),
            picker("more-targets", "Also in reach", anyone, "resolve.add_target", small=True),
        ]
    )


def _options(exchange: Exchange) -> Node:
    scene = exchange.scene
    shown = [each for each in offered(scene) if each is not OVERRIDE]
    controls = [option_control(each, scene, scene.options, "resolve.option") for each in shown]
    if shown and (theirs := scene.target.declared):
        controls += [
            option_control(each, scene, theirs.options, "resolve.target_option", "Foe's")
            for each in theirs.maneuver.options
            if not each.tracked
        ]
    return chips(controls)


def _tools(exchange: Exchange) -> Node:
    scene = exchange.scene
    return chips(
        [
            chip("What should I do?", "resolve.advise"),
            a(class_="chip", href=f"#{scene.order.maneuver.id}")["Read the rule"],
            chip(f"Edit {exchange.actor.sheet.name}", "resolve.edit", ACTOR_ID),
            chip(f"Edit {exchange.targets[0].sheet.name}", "resolve.edit", scene.target.id),
            chip("New attacker", "resolve.seat", "actor"),
            chip("New foe", "resolve.seat", "target"),
            chip("Table rulings", "rulings.show"),
        ]
    )


def _outcome(tried: Attempt[Result] | None, citations: tuple[Citation, ...]) -> Node:
    """The live region stays in the page while it is empty, or screen readers would miss what fills it."""
    if tried is None:
        return section(id="result", aria_live="polite")
    verdict = tried.outcome.verdict if tried.outcome else ""
    return section(id="result", class_="result" if verdict else None, aria_live="polite")[
        result_body(verdict, tried.lines, citations, "resolve"),
        bool(verdict and tried.answers) and chips([chip("Take back the last die", "resolve.take_back")]),
    ]


def view(app: App) -> Node:
    exchange = current(app)
    scene, dice = exchange.scene, exchange.form.dice
    try:
        reasons, expected = refusals(scene), forecasts(scene)
    except InputError as error:  # A parry cannot be banked for a bonus that is not known.
        reasons, expected, dice = [str(error)], [], None
    rolled = dice and (scene.options[OVERRIDE] or not reasons)
    tried, citations = try_exchange(scene, dice.replay) if dice and rolled else (None, ())
    prompt = tried.prompt if tried else None
    odds = [chances_panel(scene, exchange.hp_left), parry_chances(scene)] if expected and not prompt else None
    buttons = secondary("Enter dice", "resolve.enter_dice"), submit("Roll")
    return [
        page_header("Maneuvers", game_switch(app.system)),
        form(class_="fill columns", data_submit="resolve.roll")[
            div(class_="stack")[
                _combatants(app, exchange),
                maneuver_picker(scene, "resolve.choose_maneuver"),
                not prompt and scene.order.maneuver.many_targets and _more_targets(app, exchange),
                not prompt and _options(exchange),
                refusal_card(reasons, scene.options, "resolve.option"),
            ],
            div(class_="stack fill")[
                forecast_card(expected, scene.actor.name, own_armor(scene), odds, brief=prompt is not None),
                _outcome(tried, citations),
                not prompt and _tools(exchange),
                pad(app, prompt, "resolve") if prompt else dock(*buttons),
            ],
        ],
    ]
