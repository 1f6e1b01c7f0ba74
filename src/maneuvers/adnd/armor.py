"""AC as it stands this round. It descends, so a better AC is a lower number."""

from maneuvers.adnd.options import all_rules_of, wielded
from maneuvers.adnd.parts import Fighter, Guard, Use
from maneuvers.core.modifiers import Armor, ArmorClass, Modifier, Origin, nonzero
from maneuvers.core.settings import Settings


def guards(who: Fighter, rulings: Settings) -> list[tuple[str, Guard]]:
    """What each declared maneuver does to AC, by its name."""
    if who.declared is None:
        return []
    use = Use(who, who.declared.options, rulings, wielded(who))
    found = [(rules.name, rules.guard_for(use)) for rules in all_rules_of(who.declared)]
    return [(name, guard) for name, guard in found if not (guard.once and who.has("block_spent"))]


def armor_class(who: Fighter, rulings: Settings, *, from_behind: bool = False) -> ArmorClass:
    sheet, declared = who.sheet, guards(who, rulings)
    # A shield or a DEX bonus is lost only once, however many things take it away.
    origin = Origin.BASE if from_behind else Origin.HOUSE
    no_shield = from_behind or any(guard.no_shield for _, guard in declared)
    no_dexterity = from_behind or any(guard.no_dexterity for _, guard in declared)
    shared = nonzero(
        Modifier(sheet.shield.protection if no_shield and sheet.shield else 0, "No shield", origin),
        Modifier(sheet.dexterity_protection * no_dexterity, "No DEX", origin),
        *who.bonuses("armor", sign=-1),
    )
    melee = nonzero(*(Modifier(-guard.melee, name, Origin.HOUSE) for name, guard in declared))
    missile = nonzero(*(Modifier(-guard.missile, name, Origin.HOUSE) for name, guard in declared))
    return ArmorClass(
        Armor(sheet.ac, melee + shared, descending=True), Armor(sheet.ac, missile + shared, descending=True)
    )
