"""What stands in the way of any AD&D maneuver, whichever it is."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from maneuvers.adnd.options import (
    OFF_HAND,
    RANGE,
    THROWN,
    all_rules_of,
    chosen_weapon,
    is_missile,
    rules_of,
    second_weapon_refusal,
    uses_weapon,
)
from maneuvers.adnd.parts import AdndScene, Guard, Hand, Place, Use

if TYPE_CHECKING:
    from maneuvers.adnd.maneuver import AdndManeuver


def weapon_refusals(rules: "AdndManeuver", scene: AdndScene) -> Iterator[str]:
    name, weapon = scene.actor.name, chosen_weapon(scene)
    if not uses_weapon(scene.order):
        return
    if rules.arms.reach == "melee" and rules_of(scene.order).arms.reach == "missile":
        return  # No weapon would do, and `stance_refusals` says so.
    if not rules.arms.fits(weapon):
        owns_one = any(map(rules.arms.fits, scene.actor.sheet.armory))
        yield (
            f"It needs {rules.arms.text}, not the {weapon}."
            if owns_one
            else f"{name} needs {rules.arms.text}."
        )
    elif scene.options[THROWN] and rules.arms.reach == "melee":
        yield f"{rules.name} is for melee, not for a thrown weapon."
    elif scene.options[THROWN] and not weapon.profile.shots:
        yield f"The {weapon} is not made for throwing."
    if rules.short_range and scene.options[RANGE] != "short":
        yield f"{rules.name} works only at short range."
    if weapon.profile.kind == "crossbow" and scene.actor.has("unloaded"):
        yield f"{name}'s crossbow is empty."


def off_hand_refusals(scene: AdndScene) -> Iterator[str]:
    rules, weapon = rules_of(scene.order), chosen_weapon(scene)
    if not scene.options[OFF_HAND] or Hand.OFF in rules.hands:
        return
    if reason := second_weapon_refusal(scene):
        yield reason
    elif not rules.leaves_off_hand or weapon.profile.two_handed or is_missile(scene.order, weapon):
        yield f"{rules.name} with the {weapon} leaves no off hand free to strike."


def state_refusals(scene: AdndScene) -> Iterator[str]:
    actor, weapon = scene.actor, chosen_weapon(scene)
    if hindrance := actor.condition("pinned", "stunned", "prone"):
        yield f"{actor.name} is {hindrance.name}."
    elif actor.has("disarmed") and uses_weapon(scene.order) and not weapon.natural:
        yield f"{actor.name} is disarmed."
    hold = rules_of(scene.order).hold
    if is_missile(scene.order, weapon) and not (hold and hold.kind == "cover"):
        for target in scene.targets:
            if any(theirs.hides for theirs in all_rules_of(target.declared)):
                yield f"{target.name} ducks out of sight: it takes Cover on that spot to shoot back."


def stance_refusals(rules: "AdndManeuver", stance: "AdndManeuver", scene: AdndScene) -> Iterator[str]:
    """A stance may not pull AC the other way, need an initiative given up, or bring melee to a shot."""
    use = Use(scene.actor, scene.options, scene.rulings, chosen_weapon(scene))
    own, joined = _leaning(rules.guard_for(use)), _leaning(stance.guard_for(use))
    timed = (
        rules.place_for(use) is not Place.INITIATIVE or rules.hold or (rules.check and rules.check.initiative)
    )
    about_initiative = stance.place_for(use) is not Place.INITIATIVE or stance.wants_initiative
    out_of_reach = stance.arms.reach == "melee" and rules.arms.reach == "missile"
    if rules.is_stance or own * joined < 0 or (timed and about_initiative) or out_of_reach:
        yield f"{stance.name} contradicts {rules.name}."


def _leaning(guard: Guard) -> int:
    return -1 if guard.no_shield or guard.no_dexterity else guard.melee
