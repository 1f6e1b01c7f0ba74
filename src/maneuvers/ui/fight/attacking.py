"""Opening an attack from the board, and what the controls of its form do."""

from dataclasses import replace
from typing import Any

from maneuvers.catalog import GAMES
from maneuvers.core.maneuver import OVERRIDE
from maneuvers.core.scene import Scene
from maneuvers.core.settings import Settings
from maneuvers.d20.parry import PARRY_DECISION, usable_parries
from maneuvers.errors import InputError
from maneuvers.fight import d20
from maneuvers.fight.commands import Attack, Declare, DoChore, Opportunity, Retarget
from maneuvers.fight.games import ROUNDS
from maneuvers.fight.health import is_up
from maneuvers.fight.journal import try_command
from maneuvers.fight.outlook import target_of
from maneuvers.fight.state import Fight, Member, Order
from maneuvers.ui.actions import Tap, action
from maneuvers.ui.advice import AdviceLayer, advised
from maneuvers.ui.app import App
from maneuvers.ui.fight.attack_form import AnyAttack, hold_of, hp_left, scene_of, settings_of
from maneuvers.ui.fight.decrees import member_menu
from maneuvers.ui.fight.running import FRESH, run
from maneuvers.ui.fight.session import Session
from maneuvers.ui.views.options import changed


def next_attack(fight: Fight, member: Member, target: Member | None = None) -> Attack:
    rounds, target = ROUNDS[fight.system], target or target_of(fight, member)
    target = target or next((each for each in fight.present if each.side != member.side), None)
    if target is None:
        raise InputError(f"There is nobody for {member.name} to attack.")
    return Attack(member.id, (target.id,), rounds.next_order(member))


@action
def open(app: App, tap: Tap) -> None:  # noqa: A001 - an action's name
    """A tap on a line does whatever that member has to do next."""
    fight = app.part(Session).fight
    member = fight.member(tap.arg)
    due = ROUNDS[fight.system].due(member, fight.moment)
    if due is None or not (due.chore or target_of(fight, member)):
        member_menu(app, tap)
    else:
        run(app, DoChore(member.id) if due.chore else next_attack(fight, member))


@action
def attack_now(app: App, tap: Tap) -> None:
    fight = app.part(Session).fight
    run(app, next_attack(fight, fight.member(tap.arg)))


@action
def opportunity(app: App, tap: Tap) -> None:
    """Against whoever's turn it is, since that is who provokes."""
    fight = app.part(Session).fight
    attack = next_attack(fight, fight.member(tap.arg), _turn_of_foe(fight, fight.member(tap.arg)))
    run(app, Opportunity(attack.who, attack.targets, attack.order))


@action
def fill_slot(app: App, tap: Tap) -> None:
    member_id, maneuver = tap.arg.split(" ")
    fight = app.part(Session).fight
    attack = next_attack(fight, fight.member(member_id))
    run(app, replace(attack, order=replace(attack.order, maneuver=maneuver)))


def _turn_of_foe(fight: Fight, member: Member) -> Member | None:
    acting = fight.by_id.get(fight.turn)
    return acting if acting and acting.side != member.side and is_up(acting) else None


@action
def spend_parry(app: App, tap: Tap) -> None:
    """The foe attacks, and the decision to parry has been made by this very tap."""
    member_id, bonus = tap.arg.split(" ")
    fight = app.part(Session).fight
    defender = fight.member(member_id)
    attacker = _turn_of_foe(fight, defender) or target_of(fight, defender)
    if attacker is None:
        raise InputError(f"Nobody is attacking {defender.name}.")
    attack, dice = next_attack(fight, attacker, defender), FRESH
    prompt = try_command(fight, attack, dice.replay).prompt
    if prompt and prompt.purpose == PARRY_DECISION:
        banked = [each.value for each in usable_parries(d20.participant(defender))]
        dice = dice.answering(prompt, (banked.index(int(bonus)) + 1,))
    elif prompt:
        raise InputError(f"{attacker.name}'s attack is not one that {defender.name} can parry.")
    run(app, attack, dice)


def _amend(app: App, **changes: Any) -> None:
    """The dice entered so far stay: only what they are read against changes."""
    session = app.part(Session)
    if isinstance(command := session.drafted, AnyAttack):
        run(app, replace(command, **changes), session.dice or FRESH)


def _drafted(app: App) -> tuple[AnyAttack, Scene[Any]]:
    session = app.part(Session)
    if not isinstance(command := session.drafted, AnyAttack):
        raise InputError("That attack is no longer open.")
    return command, scene_of(session.fight, command)


@action
def retarget(app: App, tap: Tap) -> None:
    (command, scene), chosen = _drafted(app), tap.arg or tap.value
    if not chosen:
        return
    if not scene.order.maneuver.many_targets:
        _amend(app, targets=(chosen,))
    elif chosen not in command.targets:
        _amend(app, targets=(*command.targets, chosen))
    elif len(command.targets) > 1:
        _amend(app, targets=tuple(each for each in command.targets if each != chosen))


def _change_order(app: App, maneuver: str, options: Settings) -> None:
    command, scene = _drafted(app)
    carried = command.order.options.without(
        OVERRIDE, GAMES[scene.order.maneuver.system].weapon, *scene.order.maneuver.options
    )
    _amend(app, targets=command.targets[:1], order=Order(maneuver, carried.updated(options)))


@action
def amend(app: App, tap: Tap) -> None:
    _change_order(app, tap.value, Order().options)


@action
def option(app: App, tap: Tap) -> None:
    command, scene = _drafted(app)
    _amend(
        app,
        order=replace(command.order, options=changed(command.order.options, settings_of(scene), scene, tap)),
    )


@action
def advise(app: App, tap: Tap) -> None:
    """For the attack that is open, or else for the member named."""
    session = app.part(Session)
    fight = session.fight
    command = next_attack(fight, fight.member(tap.arg)) if tap.arg else _drafted(app)[0]
    scene = scene_of(fight, command)
    due = ROUNDS[fight.system].due(fight.member(command.who), fight.moment)
    slots_left = (due.of - due.number + 1 if due else 1) if fight.system == "d20" else None
    settled = fight.system == "adnd" and bool(fight.member(command.who).spent)
    note = "This round's maneuver is settled, so this is advice for a whole round to come." if settled else ""
    app.open(
        AdviceLayer(scene, hp_left(fight, scene), "fight.follow", fight.round + settled, slots_left, note)
    )


@action
def follow(app: App, tap: Tap) -> None:
    """Before initiative the advice is declared. After it, it opens as the next attack."""
    session, line = app.part(Session), advised(tap.arg)
    if not isinstance(layer := app.layer, AdviceLayer):
        return
    fight, scene, order = session.fight, layer.scene, Order(line.maneuver.id, line.options)
    app.layer = None
    if fight.system == "adnd" and (not fight.ordered or hold_of(line.maneuver)):
        if fight.member(scene.actor.id).target != scene.target.id:
            run(app, Retarget((scene.actor.id,), scene.target.id))
        run(app, Declare((scene.actor.id,), order))
    else:
        targets = tuple(each.id for each in scene.targets[: None if line.maneuver.many_targets else 1])
        run(app, Attack(scene.actor.id, targets, order))
