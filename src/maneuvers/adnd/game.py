"""AD&D, as the rest of the package sees it."""

from maneuvers.adnd.armor import armor_class
from maneuvers.adnd.combatant import Combatant
from maneuvers.adnd.conditions import CONDITIONS
from maneuvers.adnd.maneuvers import (
    bow,
    crossbow,
    fighter,
    general,
    hurled,
    polearm,
    shield,
    thief,
    two_weapon,
)
from maneuvers.adnd.options import WEAPON, rules_of
from maneuvers.adnd.switches import COMBINE_STANCE, SWITCHES
from maneuvers.adnd.topics import TOPICS
from maneuvers.core.maneuver import Game
from maneuvers.core.settings import Pick
from maneuvers.text import capitalised, signed

_GROUPS = (general, thief, fighter, shield, polearm, two_weapon, hurled, crossbow, bow)
MANEUVERS = tuple(maneuver for group in _GROUPS for maneuver in group.MANEUVERS)

STANCE = Pick(
    "stance",
    "Stance",
    "",
    lambda scene: scene.rulings[COMBINE_STANCE] and not rules_of(scene.order).is_stance,
    choices={"": "None", **{each.id: each.name for each in MANEUVERS if each.is_stance}},
)
TARGET_MANEUVER = Pick(
    "target_maneuver",
    "Foe declared",
    "",
    tracked=True,
    choices={"": "None", **{each.id: each.title for each in MANEUVERS}},
)


def hit_dice_label(sheet: Combatant) -> str:
    dice = sheet.hit_dice
    if dice is None:
        return ""
    return f"HD {dice.count}{signed(dice.bonus) if dice.bonus else ''}" if dice.sides == 8 else f"HD {dice}"


def _describe(sheet: Combatant) -> str:
    rank = "/".join(f"{each.name} {each.level}" for each in sheet.classes) or hit_dice_label(sheet)
    return capitalised(" · ".join(filter(None, (rank, *map(str, sheet.weapons[:1])))))


ADND = Game(
    id="adnd",
    name="AD&D",
    sheet=Combatant,
    attack=general.ATTACK,
    maneuvers=MANEUVERS,
    switches=SWITCHES,
    conditions=CONDITIONS,
    topics=TOPICS,
    weapon=WEAPON,
    armor_class=armor_class,
    describe=_describe,
    stance=STANCE,
    stance_switch=COMBINE_STANCE,
    target_maneuver=TARGET_MANEUVER,
)
