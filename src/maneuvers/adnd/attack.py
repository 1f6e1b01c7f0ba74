"""Prepares an AD&D attack by gathering its modifiers."""

from dataclasses import replace
from typing import TYPE_CHECKING

from maneuvers.adnd.armor import armor_class, guards
from maneuvers.adnd.combatant import BY_WEAPON, Shield, Weapon
from maneuvers.adnd.options import (
    BLOW,
    RANGE,
    RANGE_PENALTIES,
    REAR,
    all_rules_of,
    chosen_weapon,
    is_missile,
    rules_of,
)
from maneuvers.adnd.parts import AdndScene, Fighter, Hand, Span, Use
from maneuvers.adnd.strike import BLOCK_SPENT, NEVER, BlockOffer, Strike, Wound
from maneuvers.adnd.switches import (
    CONTROL_DEALS_DAMAGE,
    CRITICALS,
    DOUBLE_BY_ROLLING,
    NATURAL_ROLLS,
    TWO_WEAPON_PENALTIES,
)
from maneuvers.core.conditions import Condition, Gained
from maneuvers.core.maneuver import MODIFIER
from maneuvers.core.modifiers import Modifier, Origin, nonzero
from maneuvers.core.steps import Action
from maneuvers.dice.expression import Dice
from maneuvers.errors import InputError
from maneuvers.text import counted

if TYPE_CHECKING:
    from maneuvers.adnd.maneuver import AdndManeuver

_SHIELD_DAMAGE = Dice(1, 3)
_BOTH_HANDS = Condition("both_hands", rounds=1)


def _base(value: int, label: str) -> Modifier:
    return Modifier(value, label, Origin.BASE)


def _weapon_in(hand: Hand, scene: AdndScene) -> Weapon:
    """An overridden requirement borrows what is missing: a plain shield, or a twin of the main weapon."""
    sheet = scene.actor.sheet
    if hand is Hand.SHIELD:
        return Weapon("shield", (sheet.shield or Shield()).plus, damage=(_SHIELD_DAMAGE,))
    return (sheet.off_hand if hand is Hand.OFF else None) or chosen_weapon(scene)


def _strength(use: Use) -> tuple[int, int]:
    """To hit, and damage. A bow passes on only a penalty, and a crossbow or sling nothing."""
    to_hit, damage = use.who.sheet.strength_bonuses
    kind = use.weapon.profile.kind
    if kind == "bow":
        return min(0, to_hit), min(0, damage)
    return (0, 0) if kind in {"crossbow", "sling"} else (to_hit, damage)


def _two_weapon_penalty(use: Use) -> int:
    sheet = use.who.sheet
    if sheet.is_light_ranger or not use.rulings[TWO_WEAPON_PENALTIES]:
        return 0
    return min(0, (-2 if use.hand is Hand.MAIN else -4) + sheet.reaction)


def _situation(scene: AdndScene, target: Fighter, *, ranged: bool, from_behind: bool) -> tuple[Modifier, ...]:
    prone, stunned = target.has("prone") and not ranged, target.has("stunned")
    return (
        _base(RANGE_PENALTIES[scene.options[RANGE]] * ranged, f"{scene.options[RANGE].capitalize()} range"),
        _base(2 * from_behind, "From behind"),
        _base(4, "Stunned target") if stunned else Modifier(4 * prone, "Prone target", Origin.RULING),
        *scene.actor.bonuses("to_hit"),
        Modifier(scene.options[MODIFIER], "Modifier", Origin.USER),
    )


def _wound(use: Use, kinds: "list[AdndManeuver]", target: Fighter) -> Wound | None:
    blow = use.options[BLOW] if use.hand is Hand.MAIN else 1
    if blow > use.weapon.blows:
        raise InputError(
            f"{use.who.name}'s {use.weapon} makes {counted(use.weapon.blows, 'attack')}, not {blow}."
        )
    if any(kind.controls for kind in kinds) and not use.rulings[CONTROL_DEALS_DAMAGE]:
        return None
    modifiers = nonzero(
        _base(_strength(use)[1], "STR"),
        _base(use.weapon.plus, "Magic"),
        *(Modifier(kind.damage_for(use), kind.name, Origin.HOUSE) for kind in kinds),
        *use.who.bonuses("damage"),
    )
    dice = use.weapon.dice(blow, large=target.sheet.is_large)
    doubled = any(kind.doubles for kind in kinds)
    return Wound(dice, modifiers, doubled, "roll twice" if use.rulings[DOUBLE_BY_ROLLING] else "multiply")


def _strike(scene: AdndScene, hand: Hand, position: int, *, both_hands: bool) -> Strike:
    actor, target, rules = scene.actor, scene.targets[position], rules_of(scene.order)
    use = Use(actor, scene.options, scene.rulings, _weapon_in(hand, scene), hand, position)
    # A maneuver that takes one attack leaves an off hand that it did not ask for plain.
    kinds = [kind for kind in all_rules_of(scene.order) if hand in kind.hands or kind.span is Span.EVERY]
    ranged = hand is not Hand.SHIELD and is_missile(scene.order, use.weapon)
    from_behind = scene.options[REAR] or rules.from_behind
    aims_by_eye = ranged and use.weapon.name != "ballista"
    modifiers = nonzero(
        _base(_strength(use)[0], "STR"),
        _base(actor.sheet.reaction * aims_by_eye, "DEX"),
        _base(use.weapon.plus * rules.magic_helps_hit, "Magic"),
        _base(_two_weapon_penalty(use) if both_hands and not ranged else 0, "Two weapons"),
        *(Modifier(kind.to_hit_for(use), kind.name, Origin.HOUSE) for kind in kinds),
        *_situation(scene, target, ranged=ranged, from_behind=from_behind),
    )
    wound = _wound(use, kinds, target)
    criticals = [kind.critical_from for kind in kinds] + [20 if scene.rulings[CRITICALS] else NEVER]
    spends_off_hand = both_hands and not ranged and hand is not Hand.MAIN
    return Strike(
        attacker=actor,
        target=target,
        weapon="weapon" if use.weapon == BY_WEAPON else use.weapon.name,
        ranged=ranged,
        armor=armor_class(target, scene.rulings, from_behind=from_behind).against(ranged=ranged),
        modifiers=modifiers,
        natural_rolls=scene.rulings[NATURAL_ROLLS],
        critical_from=min(criticals) if wound else NEVER,
        wound=wound,
        followup=rules.followup(use, target) if rules.followup and rules in kinds else None,
        events=(Gained(actor.id, _BOTH_HANDS),) if spends_off_hand else (),
    )


def prepare_strike(scene: AdndScene, *, hand: Hand, position: int, both_hands: bool) -> Action | None:
    actor, check = scene.actor, rules_of(scene.order).check
    made = actor.condition("check")
    if check and check.gates_attack and made and made.value < 0:
        return None
    strike = _strike(scene, hand, position, both_hands=both_hands)
    if strike.ranged or not any(guard.once for _, guard in guards(strike.target, scene.rulings)):
        return strike
    spent = scene.after((Gained(strike.target.id, BLOCK_SPENT),))
    unblocked = _strike(spent, hand, position, both_hands=both_hands)
    return BlockOffer(strike, replace(unblocked, target=strike.target))
