"""The d20 game, as the rest of the package sees it."""

from maneuvers.core.maneuver import Game
from maneuvers.d20.combatant import Combatant
from maneuvers.d20.conditions import CONDITIONS, armor_class
from maneuvers.d20.maneuvers import ATTACK, MANEUVERS
from maneuvers.d20.options import WEAPON
from maneuvers.d20.switches import SWITCHES
from maneuvers.d20.topics import TOPICS
from maneuvers.text import capitalised


def _describe(sheet: Combatant) -> str:
    rank = "" if sheet.level is None else f"{sheet.character_class or 'level'} {sheet.level}"
    return capitalised(" · ".join(filter(None, (rank, *(attack.name for attack in sheet.attacks[:1])))))


D20 = Game(
    id="d20",
    name="d20",
    sheet=Combatant,
    attack=ATTACK,
    maneuvers=MANEUVERS,
    switches=SWITCHES,
    conditions=CONDITIONS,
    topics=TOPICS,
    weapon=WEAPON,
    armor_class=armor_class,
    describe=_describe,
)
