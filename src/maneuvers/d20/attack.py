"""Prepares d20 attacks by gathering their modifiers."""

from dataclasses import replace

from maneuvers.core.maneuver import MODIFIER
from maneuvers.core.modifiers import Armor, Modifier, Origin, nonzero
from maneuvers.core.settings import Settings
from maneuvers.d20.combatant import Attack, ExtraDice, Swing
from maneuvers.d20.conditions import armor_class, attack_modifiers
from maneuvers.d20.options import ALLIES, FLANKING, D20Scene, Fighter
from maneuvers.d20.strike import Bonus, Followup, Strike
from maneuvers.d20.switches import SURROUND_COUNTS_ATTACKER


def melee_swings(who: Fighter) -> list[Swing]:
    """The first attack roll of each melee weapon."""
    return [who.sheet.routine(attack)[0] for attack in who.sheet.armory if not attack.ranged]


def best_melee(who: Fighter) -> Swing | None:
    """The melee attack with the highest bonus, counting an unarmed one at −4."""
    swings = melee_swings(who)
    return max(swings, key=lambda swing: (swing.bonus or 0) - 4 * (not is_armed(who, swing)), default=None)


def best_armed(who: Fighter) -> Swing | None:
    """What an attack of opportunity is made with."""
    armed = (swing for swing in melee_swings(who) if is_armed(who, swing))
    return max(armed, key=lambda swing: swing.bonus or 0, default=None)


def is_armed(who: Fighter, swing: Swing) -> bool:
    attack = swing.attack
    if attack.unarmed:
        return who.sheet.fights_unarmed
    return attack.natural or not (attack.ranged or who.has("dropped"))


def position_modifiers(scene: D20Scene) -> tuple[Modifier, ...]:
    """Flanking or Surround, whichever is better; the other is kept to be shown struck out."""
    allies = scene.options[ALLIES] + scene.rulings[SURROUND_COUNTS_ATTACKER]
    surround = Modifier(max(0, allies - 2), "Surround", Origin.HOUSE)
    flanking = Modifier(2 * scene.options[FLANKING], "Flanking", Origin.BASE)
    if scene.target.sheet.immune_to("flanking") or surround.value > flanking.value:
        return nonzero(surround, flanking.struck_out())
    return nonzero(flanking, surround.struck_out())


def own_modifier(options: Settings) -> tuple[Modifier, ...]:
    return nonzero(Modifier(options[MODIFIER], "Modifier", Origin.USER))


def attack_bonus(who: Fighter, swing: Swing, *modifiers: Modifier, ranged: bool = False) -> Bonus:
    return Bonus(swing.attack.name, swing.bonus, (*modifiers, *attack_modifiers(who, ranged=ranged)))


def _armor_against(attack: Attack, who: Fighter, rulings: Settings, *, ranged: bool) -> Armor:
    """A touch attack needs only touch AC, where the sheet gives that."""
    armor, touch = armor_class(who, rulings).against(ranged=ranged), who.sheet.touch
    if not attack.touch or touch is None:
        return armor
    if armor.sheet is None:
        return replace(armor, sheet=touch)
    bypassed = nonzero(Modifier(touch - armor.sheet, "Touch attack", Origin.BASE))
    return replace(armor, changes=bypassed + armor.changes)


def prepare_strike(
    scene: D20Scene,
    swing: Swing,
    *modifiers: Modifier,
    extras: tuple[ExtraDice, ...] = (),
    followup: Followup | None = None,
) -> Strike:
    """The actor's attack on the target."""
    ranged = swing.attack.ranged
    position = () if ranged else position_modifiers(scene)
    bonus = attack_bonus(
        scene.actor, swing, *modifiers, *position, *own_modifier(scene.options), ranged=ranged
    )
    armor = _armor_against(swing.attack, scene.target, scene.rulings, ranged=ranged)
    return Strike(
        scene.actor, scene.target, swing.attack, bonus, armor, (*extras, *swing.attack.extras), followup
    )


def prepare_counterstrike(scene: D20Scene, swing: Swing, occasion: str = "") -> Strike:
    """The target's melee attack on the actor."""
    armor = _armor_against(swing.attack, scene.actor, scene.rulings, ranged=False)
    bonus = attack_bonus(scene.target, swing)
    return Strike(
        scene.target, scene.actor, swing.attack, bonus, armor, swing.attack.extras, occasion=occasion
    )
