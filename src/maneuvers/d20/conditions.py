"""What d20 conditions and stances do to AC, attack rolls and saves."""

from maneuvers.core.conditions import ConditionKind
from maneuvers.core.modifiers import Armor, ArmorClass, Modifier, Origin, nonzero
from maneuvers.core.settings import Flag, Settings
from maneuvers.d20.options import CHARGING, DEFENSIVELY, Fighter

CONDITIONS = (
    ConditionKind("shaken", "Shaken", manual=True),
    ConditionKind("frightened", "Frightened", manual=True),
    ConditionKind("dazed", "Dazed", manual=True),
    ConditionKind("stunned", "Stunned", manual=True),
    ConditionKind("prone", "Prone", manual=True),
    ConditionKind("flat_footed", "Flat-footed", manual=True),
    ConditionKind("dropped", "Weapon on the ground", manual=True),
    ConditionKind("stable", "Stable", manual=True),
    ConditionKind("pushed", "Pushed back"),
    ConditionKind("charging", "Charging"),
    ConditionKind("defensively", "Fighting defensively"),
    ConditionKind("total_defense", "Total defense"),
    ConditionKind("parry", "Parry {signed}"),
    ConditionKind("reacted", "Attack of opportunity used"),
    ConditionKind("repelled", ""),
)


def _base(value: int, label: str) -> Modifier:
    return Modifier(value, label, Origin.BASE)


def _in_stance(who: Fighter, stance: Flag) -> bool:
    """A lone exchange gives a stance as an option; a fight keeps it as a condition."""
    return who.has(stance.name) or (who.declared is not None and who.declared.options[stance])


def helpless_reason(who: Fighter) -> str | None:
    condition = who.condition("stunned", "dazed")
    return f"{who.name} is {condition.name}." if condition else None


def fear(who: Fighter) -> tuple[Modifier, ...]:
    condition = who.condition("frightened", "shaken")
    return (_base(-2, condition.name.capitalize()),) if condition else ()


def attack_modifiers(who: Fighter, *, ranged: bool) -> tuple[Modifier, ...]:
    """What applies to every attack roll that `who` makes, parries and pushes included."""
    return nonzero(
        _base(2 * _in_stance(who, CHARGING), "Charging"),
        _base(-4 * _in_stance(who, DEFENSIVELY), "Defensively"),
        _base(-4 * (who.has("prone") and not ranged), "Prone"),
        *fear(who),
        *who.bonuses("to_hit"),
    )


def save_modifiers(who: Fighter) -> tuple[Modifier, ...]:
    return (*fear(who), *who.bonuses("saves"))


def armor_class(who: Fighter, _rulings: Settings) -> ArmorClass:
    rooted = who.condition("stunned", "flat_footed")
    dodges = nonzero(
        _base(2 * _in_stance(who, DEFENSIVELY), "Defensively"),
        _base(4 * who.has("total_defense"), "Total defense"),
    )
    changes = nonzero(
        _base(-2 * _in_stance(who, CHARGING), "Charging"),
        _base(-2 * who.has("stunned"), "Stunned"),
        _base(-who.sheet.agility if rooted else 0, "No DEX or dodge"),
        *(dodge.struck_out() if rooted else dodge for dodge in dodges),
        *who.bonuses("armor"),
    )
    prone = 4 * who.has("prone")
    return ArmorClass(
        Armor(who.sheet.ac, changes + nonzero(_base(-prone, "Prone"))),
        Armor(who.sheet.ac, changes + nonzero(_base(prone, "Prone"))),
    )
