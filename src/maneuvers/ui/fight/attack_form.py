"""The form for one attack in a fight: filled in, with the dice pad already up."""

from typing import Any

from htpy import Node, div, section

from maneuvers.adnd.maneuver import AdndManeuver
from maneuvers.adnd.parts import Hold
from maneuvers.core.maneuver import OVERRIDE, Maneuver
from maneuvers.core.scene import Scene
from maneuvers.core.settings import Setting
from maneuvers.core.steps import forecasts
from maneuvers.d20.parry import PARRY_DECISION
from maneuvers.errors import UnavailableError
from maneuvers.exchange.resolving import own_armor
from maneuvers.exchange.staging import OVERRIDE_HINT, refusals
from maneuvers.exchange.tidying import offered
from maneuvers.fight.commands import Attack, Opportunity
from maneuvers.fight.d20.acting import opportunity_scene
from maneuvers.fight.games import ROUNDS
from maneuvers.fight.health import is_up
from maneuvers.fight.journal import Tried, citations, try_command
from maneuvers.fight.state import Fight, Member
from maneuvers.ui.app import App
from maneuvers.ui.fight.running import FRESH
from maneuvers.ui.fight.session import Session
from maneuvers.ui.odds.summary import chances_panel, parry_chances
from maneuvers.ui.views.controls import chip, chips, dock, options_list, page_header, picker, secondary
from maneuvers.ui.views.forecast import forecast_card
from maneuvers.ui.views.maneuver_picker import maneuver_picker, refusal_card
from maneuvers.ui.views.options import option_control
from maneuvers.ui.views.pad import pad
from maneuvers.ui.views.result import result_body

AnyAttack = Attack | Opportunity

_MOST_CHIPS = 8


def scene_of(fight: Fight, command: AnyAttack) -> Scene[Any]:
    member, targets = fight.member(command.who), [*map(fight.member, command.targets)]
    if isinstance(command, Opportunity):
        return opportunity_scene(member, targets[0], command.order, fight.moment)
    return ROUNDS[fight.system].scene(member, targets, command.order, fight.moment)


def target_choices(
    fight: Fight, member: Member, chosen: tuple[str, ...], do: str, prefix: str = ""
) -> tuple[Node, Node]:
    """A chip for each foe still standing, unless they are too many; and a list of everyone else."""
    foes = [each for each in fight.present if (each.side != member.side and is_up(each)) or each.id in chosen]
    crowded = len(foes) > _MOST_CHIPS
    near = {each.id: each.name for each in foes if each.id in chosen or not crowded}
    rest = {each.id: each.name for each in fight.present if each.id not in near and each is not member}

    def offer(foe_id: str, name: str) -> Node:
        place = f"{chosen.index(foe_id) + 1}. " if len(chosen) > 1 and foe_id in chosen else ""
        return chip(place + name, do, prefix + foe_id, pressed=foe_id in chosen)

    choices = options_list({"": "Choose…", **rest}, "")
    others = (
        picker(f"other-target{prefix}", "Someone else", choices, do, prefix, small=True) if rest else None
    )
    offers = [offer(foe_id, name) for foe_id, name in near.items()]
    return ([offers, others], None) if crowded else (offers, others)


def hold_of(maneuver: Maneuver[Any]) -> Hold | None:
    return maneuver.hold if isinstance(maneuver, AdndManeuver) else None


def settings_of(scene: Scene[Any]) -> list[Setting[Any]]:
    hold = hold_of(scene.order.maneuver)
    return [each for each in offered(scene) if not each.tracked and not (hold and each is hold.rounds)]


def hp_left(fight: Fight, scene: Scene[Any]) -> dict[str, int | None]:
    return {each.id: fight.member(each.id).hp for each in (scene.actor, *scene.targets)}


def view(app: App, command: AnyAttack) -> Node:
    session = app.part(Session)
    fight, scene = session.fight, scene_of(session.fight, command)
    member, reasons = fight.member(command.who), refusals(scene)
    tried: Tried | None = None
    try:
        tried = try_command(fight, command, (session.dice or FRESH).replay)
    except UnavailableError as error:  # The fight has reasons that the maneuver does not know of.
        reasons = reasons or [str(error).removesuffix(OVERRIDE_HINT)]
    if scene.options[OVERRIDE]:
        reasons = reasons or ["The game master allows it."]
    elif reasons:
        tried = None
    prompt = tried.prompt if tried else None
    fresh = not (tried and tried.answers)
    due = ROUNDS[fight.system].due(member, fight.moment)
    count = f" {due.number}/{due.of}" if due and due.of > 1 and isinstance(command, Attack) else ""
    controls = [
        option_control(each, scene, scene.options, "fight.option")
        for each in settings_of(scene)
        if each is not OVERRIDE
    ]
    so_far = result_body("", tried.lines, citations(fight, command, tried), "fight") if tried else None
    odds = parry_chances(scene) if prompt and prompt.purpose == PARRY_DECISION else None
    targets, anyone_else = target_choices(fight, member, command.targets, "fight.retarget")
    return [
        page_header(f"{member.name}: {scene.order.maneuver.name}{count}", chip("Cancel", "fight.cancel")),
        div(class_="fill columns")[
            div(class_="stack")[
                div(class_="chips", role="group", aria_label="Target")[targets],
                refusal_card(reasons, scene.options, "fight.option"),
                forecast_card(forecasts(scene), member.name, own_armor(scene), brief=True),
                chips(controls),
                isinstance(command, Attack)
                and maneuver_picker(scene, "fight.amend", ROUNDS[fight.system].MANEUVERS),
                chips([chip("Advice", "fight.advise"), anyone_else]),
            ],
            div(class_="stack fill")[
                fresh and chances_panel(scene, hp_left(fight, scene)),
                section(id="result", aria_live="polite")[so_far],
                pad(app, prompt, "fight", odds) if prompt else dock(secondary("Back", "fight.cancel")),
            ],
        ],
    ]
