"""How many attacks there are in a round."""

from maneuvers.adnd.combatant import Combatant
from maneuvers.adnd.options import is_missile, rules_of, weapon_for
from maneuvers.adnd.parts import Span
from maneuvers.core.scene import Declared


def attacks_in_round(sheet: Combatant, declared: Declared[Combatant], round_number: int) -> int:
    """Each blow of a claw/claw/bite counts. Three in two is one in odd rounds and two in even ones."""
    weapon = weapon_for(sheet, declared)
    if rules_of(declared).span in {Span.ROUTINE, Span.NONE}:
        return 1
    if is_missile(declared, weapon):
        return max(1, weapon.profile.shots) * weapon.blows
    every_round, in_even_rounds = divmod(sheet.rate, 2)
    is_even = round_number > 0 and round_number % 2 == 0
    return (every_round + in_even_rounds * is_even) * weapon.blows
