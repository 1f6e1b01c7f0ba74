"""The four d20 house maneuvers, and the plain attacks."""

from dataclasses import replace

from maneuvers.core.maneuver import Example, Requirement
from maneuvers.core.modifiers import Modifier, Origin
from maneuvers.core.settings import Pick, Row
from maneuvers.core.steps import Action
from maneuvers.d20.attack import best_melee, prepare_strike
from maneuvers.d20.cast import MARA, OGRE
from maneuvers.d20.combatant import ExtraDice, Swing
from maneuvers.d20.head_shot import FortitudeSave
from maneuvers.d20.maneuver import FullAttack, SingleAttack
from maneuvers.d20.options import ALLIES, FLANKING, D20Scene, routine, swing_label
from maneuvers.d20.parry import bank_parry, offering_parries, prepare_parry
from maneuvers.d20.push_back import prepare_provoked, prepare_push
from maneuvers.d20.switches import PARRY_BEST_BONUS, PARRY_NEEDS_AC, SURROUND_COUNTS_ATTACKER
from maneuvers.dice.expression import Dice

_PLAIN, _HOUSE = "Plain", "d20"


def _attack(scene: D20Scene, swing: Swing) -> Action:
    return offering_parries(prepare_strike(scene, swing), scene.rulings)


def _head_shot(scene: D20Scene, swing: Swing) -> Action:
    penalty, extra = Modifier(-8, "Head Shot", Origin.HOUSE), ExtraDice(Dice(1, 4), "Head Shot")
    strike = prepare_strike(scene, swing, penalty, extras=(extra,), followup=FortitudeSave())
    return offering_parries(strike, scene.rulings)


ATTACK = SingleAttack(
    id="d20.attack",
    name="Attack",
    group=_PLAIN,
    house_rule=False,
    summary="One attack roll against AC.",
    rule=("Roll d20 and add the attack bonus. A total that reaches AC hits.",),
    see=("d20.base.attack", "d20.base.stances", "d20.base.reduction"),
    example=Example(MARA, (OGRE,), (19, 11, 6, 3)),
    stages=(_attack,),
)

SURROUND = SingleAttack(
    id="d20.surround",
    name="Surround",
    group=_HOUSE,
    summary="Crowd a foe: +1 to hit for each ally on it beyond two.",
    rule=(
        "In melee, 3 allies threatening the target give +1, 4 give +2, 5 give +3, and so on.",
        "Take this or flanking's +2, whichever is higher. They never add up.",
    ),
    rulings=(
        "Count only the others, not the attacker. Fewer than three bring no penalty.",
        "It helps any melee attack and a pusher's roll, but not a parry.",
    ),
    switches=(SURROUND_COUNTS_ATTACKER,),
    see=("d20.base.attack", "d20.base.immunities"),
    example=Example(MARA, (OGRE,), (7, 5), {"attack": 3, "allies": 6, "flanking": True}),
    melee_only=True,
    stages=(_attack,),
)

HEAD_SHOT = SingleAttack(
    id="d20.head_shot",
    name="Head Shot",
    group=_HOUSE,
    summary="−8 to hit for +1d4 damage and a save against being shaken, dazed or stunned.",
    rule=(
        "−8 to hit. A hit deals an extra 1d4.",
        "The target then saves: Fortitude DC 10 + the attacker's BAB.",
        "A target of higher level than the attacker who fails is shaken for 1d4 rounds.",
        "One of the same level is dazed for 1 round, and one of lower level stunned for 1 round.",
    ),
    rulings=(
        "The DC uses the full BAB on every attack of the routine. For monsters, compare Hit Dice.",
        "It works in melee and at range. A save avoids the condition, not the damage.",
        "A threat is confirmed at −8 too, and a critical rolls the d4 only once.",
        "A blow that damage reduction soaks up forces no save. Nor does one on undead or a construct.",
    ),
    see=("d20.condition.shaken", "d20.condition.dazed", "d20.condition.stunned", "d20.base.immunities"),
    example=Example(MARA, (OGRE,), (13, 5, 2, 9)),
    stages=(_head_shot,),
)

PUSH_BACK = SingleAttack(
    id="d20.push_back",
    name="Push Back",
    group=_HOUSE,
    summary="Trade an attack for an opposed roll that drives the foe back a square.",
    rule=(
        "It replaces one attack on your own turn.",
        "Both sides make an attack roll, and whoever is unarmed takes −4.",
        "An unarmed pusher first provokes an attack of opportunity. If that hits, the push is over.",
        "If the pusher's total is higher, the foe gives up one square. A tie does nothing.",
    ),
    rulings=(
        "The pusher rolls with the attack replaced, the defender with its best melee bonus.",
        "A 1 or a 20 is just a number, size plays no part, and the push does no harm.",
        "Claws or teeth make a creature armed. Holding only a bow is being unarmed.",
        "The attack of opportunity is the defender's alone, if it is armed and able, and it deals damage.",
    ),
    switches=(SURROUND_COUNTS_ATTACKER,),
    see=("d20.base.opportunity",),
    example=Example(MARA, (OGRE,), (9, 11), {"attack": 2}),
    # A push is melee even with a bow in hand.
    position=tuple(replace(option, relevant=None) for option in (ALLIES, FLANKING)),
    stages=(prepare_provoked, prepare_push),
)

PARRY = SingleAttack(
    id="d20.parry",
    name="Parry",
    group=_HOUSE,
    summary="Give up an attack now to meet a blow with an opposed roll later.",
    rule=(
        "Each attack given up buys one parry. Any left over are gone by your next turn.",
        "Choose to parry before you know whether the attack hits. Both sides then make an attack roll.",
        "A tie or better stops the attack. A higher total, or a natural 20, gets through.",
    ),
    rulings=(
        "As written, AC is no help once the parry has lost, so parrying can make things worse.",
        "Give up a +6 attack and the parry is rolled at +6.",
        "Melee attacks only, one parry for each, and none while dazed or stunned.",
        "Against a natural 1, which misses anyway, the parry is still used up.",
        "To confirm a critical, the attacker rolls against AC as usual.",
    ),
    switches=(PARRY_NEEDS_AC, PARRY_BEST_BONUS),
    see=("d20.base.attack", "d20.condition.dazed", "d20.condition.stunned"),
    requires=(
        Requirement(
            "a melee attack to parry",
            lambda scene: None if best_melee(scene.target) else f"{scene.target.name} has no melee attack.",
        ),
    ),
    example=Example(MARA, (OGRE,), (16, 14), {"attack": 2}),
    melee_only=True,
    # Accepted like any melee attack's, but they do nothing for a parry, so the form leaves them out.
    position=tuple(replace(option, relevant=lambda _: False) for option in (ALLIES, FLANKING)),
    stages=(prepare_parry,),
    slot_stages=(bank_parry,),
)

SLOT_FILLERS = (ATTACK, HEAD_SHOT, PUSH_BACK, PARRY)
"""What one attack of a turn can be spent on. Surround is left out, as it applies to any of them."""

SLOTS = Row(
    "slots",
    "Attacks",
    (),
    each=Pick(
        "slots", "Attack", ATTACK.id, choices={each.id: each.name for each in (*SLOT_FILLERS, SURROUND)}
    ),
    cells=lambda scene: [swing_label(swing) for swing in routine(scene)],
)

FULL_ATTACK = FullAttack(
    id="d20.full_attack",
    name="Full Attack",
    group=_PLAIN,
    house_rule=False,
    summary="Every attack of the routine, each of which may be a maneuver.",
    rule=(
        "It takes the whole round. BAB +6, +11 and +16 each bring another attack, 5 lower than the last.",
        "Claws, bites and the like strike once each, whatever the BAB.",
    ),
    rulings=("What an earlier attack does, such as a stun, counts for the later ones.",),
    see=("d20.base.attack",),
    example=Example(MARA, (OGRE,), (8, 4, 3), {"slots": (ATTACK.id, ATTACK.id, PARRY.id)}),
    slots=SLOTS,
    fillers=(*SLOT_FILLERS, SURROUND),
)

MANEUVERS = (ATTACK, FULL_ATTACK, SURROUND, HEAD_SHOT, PUSH_BACK, PARRY)
