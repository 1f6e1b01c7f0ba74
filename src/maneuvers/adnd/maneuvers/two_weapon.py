"""Maneuvers with a weapon in each hand."""

from maneuvers.adnd.cast import ORC, WICK
from maneuvers.adnd.maneuver import AdndManeuver
from maneuvers.adnd.parts import Guard, Hand, Span
from maneuvers.adnd.requirements import OFF_HAND_WEAPON, ONE_HANDED
from maneuvers.adnd.switches import DOUBLE_BLOCK_ONE_ATTACK, TWO_WEAPON_PENALTIES
from maneuvers.core.maneuver import Example

GROUP = "Two weapons"

MANEUVERS = (
    AdndManeuver(
        id="adnd.two_weapon.parry_strike",
        name="Parry/Strike",
        group=GROUP,
        summary="Both hands strike, the off hand at −1, for an AC 1 better.",
        rule=("The off hand strikes at −1.", "AC is 1 better."),
        rulings=("The better AC holds against missiles too.",),
        switches=(TWO_WEAPON_PENALTIES,),
        see=("adnd.base.two_weapons",),
        example=Example(WICK, (ORC,), (13, 4, 14)),
        requires=(OFF_HAND_WEAPON,),
        arms=ONE_HANDED,
        hands=(Hand.MAIN, Hand.OFF),
        to_hit=lambda use: -1 if use.hand is Hand.OFF else 0,
        guard=Guard(1, 1),
    ),
    AdndManeuver(
        id="adnd.two_weapon.block",
        name="Block",
        group=GROUP,
        summary="The off hand blocks instead of striking: AC 2 better in melee.",
        rule=("Only the main hand attacks.", "AC is 2 better, in melee only."),
        rulings=("With one hand striking, there is no two-weapon penalty.",),
        see=("adnd.base.two_weapons",),
        example=Example(WICK, (ORC,), (12, 3)),
        requires=(OFF_HAND_WEAPON,),
        arms=ONE_HANDED,
        ties_off_hand=True,
        guard=Guard(melee=2),
    ),
    AdndManeuver(
        id="adnd.two_weapon.double_block",
        name="Double Block",
        group=GROUP,
        summary="Both weapons defend and neither strikes: AC 4 better in melee.",
        rule=("AC is 4 better, in melee only.",),
        rulings=("The house rule speaks both of one attack and of the round. It lasts the round.",),
        switches=(DOUBLE_BLOCK_ONE_ATTACK,),
        see=("adnd.base.armor_class",),
        example=Example(WICK),
        requires=(OFF_HAND_WEAPON,),
        arms=ONE_HANDED,
        span=Span.NONE,
        guard=lambda use: Guard(melee=4, once=use.rulings[DOUBLE_BLOCK_ONE_ATTACK]),
    ),
    AdndManeuver(
        id="adnd.two_weapon.double_strike",
        name="Double Strike",
        group=GROUP,
        summary="Both weapons at one foe, each +1 to hit and +2 damage, with an AC 2 worse.",
        rule=("Each weapon has +1 to hit and +2 damage, against the same target.", "AC is 2 worse."),
        switches=(TWO_WEAPON_PENALTIES,),
        see=("adnd.base.two_weapons",),
        example=Example(WICK, (ORC,), (11, 2, 13, 1)),
        requires=(OFF_HAND_WEAPON,),
        arms=ONE_HANDED,
        span=Span.FIRST,
        hands=(Hand.MAIN, Hand.OFF),
        to_hit=1,
        damage=2,
        guard=Guard(-2, -2),
    ),
)
