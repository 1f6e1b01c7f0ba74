"""The ways out: a sheet as the values of a form, or as a line that reads back the same."""

import re
from collections.abc import Iterator

from maneuvers.adnd import combatant as adnd
from maneuvers.adnd.weapons import WEAPONS
from maneuvers.core.sheet import SYSTEMS, Sheet
from maneuvers.d20 import combatant as d20
from maneuvers.dice.expression import Dice
from maneuvers.statblocks.adnd_gear import NATURAL_ATTACKS, UNNAMED
from maneuvers.statblocks.anatomy import is_natural
from maneuvers.statblocks.d20_attacks import is_ranged, is_touch
from maneuvers.statblocks.fields import FIELDS
from maneuvers.statblocks.games import proofs
from maneuvers.statblocks.names import in_quotes, singular
from maneuvers.statblocks.parts import ARMS, Part, classify, is_label, read_parts_of
from maneuvers.statblocks.reader import Combatant
from maneuvers.statblocks.scanning import cut, tidy
from maneuvers.text import plain_signs

_UNKNOWN = "?"
"""Written where a blank would be filled in from the rest of the sheet."""


def write_parts(combatant: Sheet) -> dict[str, str]:
    """A value for every key of the game's `FIELDS`, blank where there is nothing to say."""
    assert isinstance(combatant, Combatant)
    values = _d20_values(combatant) if isinstance(combatant, d20.Combatant) else _adnd_values(combatant)
    shared = {
        "name": combatant.name,
        "ac": _number(combatant.ac),
        "hp": _number(combatant.hp) or (_UNKNOWN if combatant.hit_dice else ""),
        "str": _number(combatant.strength),
        "dex": _number(combatant.dexterity),
    }
    merged = shared | values
    return {field.key: merged[field.key] for field in FIELDS[combatant.system]}


def write_line(combatant: Sheet) -> str:
    values = write_parts(combatant)
    parts = [
        f"{field.prefix} {values[field.key]}" if field.prefix else _self_evident(field.key, values[field.key])
        for field in FIELDS[combatant.system]
        if field.key != "name" and values[field.key]
    ]
    if not proofs(list(read_parts_of(", ".join(parts)))):
        parts.insert(0, SYSTEMS[combatant.system])
    return f"{_name(combatant.name)}: {', '.join(parts)}"


def _name(name: str) -> str:
    """Quoted if any of it could be taken for a count, a label or a separator."""
    words = name.split(" ")
    is_plain = (
        name.isprintable()
        and tidy(name) == name
        and all(words)
        and not re.search(r'[:\N{FULLWIDTH COLON};"×]|\d\)$|x ?\d+$|^\d', name, re.IGNORECASE)
        and not is_label(name)
        and not is_label(re.split("[, ]", name)[-1])
    )
    return name if is_plain else in_quotes(name)


def _self_evident(key: str, value: str) -> str:
    """A value with no label, unless it would then be taken for something else."""
    if key not in ("attacks", "gear"):
        return value if classify(value)[0].key == key else f"{key} {value}"
    return ", ".join(
        item if classify(item) == [Part(ARMS, item, item)] else f"{key} {item}" for _, item in cut(value, ",")
    )


def _number(value: int | None) -> str:
    return "" if value is None else str(value)


def _bonus(value: int | None) -> str:
    return "" if value is None else f"{value:+}"


def _dice(dice: Dice) -> str:
    return plain_signs(str(dice))


def _d20_values(sheet: d20.Combatant) -> dict[str, str]:
    dice_count = sum(dice.count for dice in sheet.hit_dice)
    is_single_class = sheet.character_class.isalpha() and sheet.level is not None and not dice_count
    return {
        "class": f"{sheet.character_class} {sheet.level}" if is_single_class else sheet.character_class,
        "level": "" if is_single_class or dice_count == sheet.level != 0 else _number(sheet.level),
        "hd": " plus ".join(map(_dice, sheet.hit_dice)),
        "touch": _number(sheet.touch),
        "flat_footed": _number(sheet.flat_footed),
        "dodge": _bonus(sheet.dodge or None),
        "bab": _bonus(sheet.bab),
        "fort": _bonus(sheet.fort),
        "ref": _bonus(sheet.ref),
        "will": _bonus(sheet.will),
        "init": _bonus(sheet.initiative),
        "con": _number(sheet.constitution),
        "dr": f"{sheet.reduction.amount}/{sheet.reduction.bypass}" if sheet.reduction else "",
        "size": "" if sheet.size == "Medium" else sheet.size,
        "type": _creature_type(sheet),
        "feats": "Improved Unarmed Strike" if sheet.improved_unarmed else "",
        "attacks": "".join(_attacks(sheet.attacks)),
    }


def _creature_type(sheet: d20.Combatant) -> str:
    if not sheet.swarm:
        return sheet.creature_type
    return f"{sheet.creature_type} (swarm)" if sheet.creature_type else "swarm"


def _attacks(attacks: tuple[d20.Attack, ...]) -> Iterator[str]:
    for index, attack in enumerate(attacks):
        if index:
            yield " and " if attack.joined else " or "
        yield _attack(attack)


def _attack(attack: d20.Attack) -> str:
    name = attack.name
    if attack.count > 1:
        has_plain_plural = singular(name + "s") == name and not name.startswith("x ")
        name = f"{attack.count} {name}s" if has_plain_plural else f"{attack.count} x {name}"
    words = [name, "/".join(map(_bonus, attack.bonuses)) or f"+{_UNKNOWN}"]
    if attack.ranged != is_ranged(attack.name):
        words.append("ranged" if attack.ranged else "melee")
    if attack.natural and not is_natural(attack.name):
        words.append("natural")
    if attack.touch and not is_touch(attack.name):
        words.append("touch")
    if attack.damage is None:
        return " ".join([*words, f"({_UNKNOWN})"])
    damage = f"{_dice(attack.damage)} {attack.energy}".rstrip()
    damage += f"/{attack.threat}-20" if attack.threat != 20 else ""
    damage += f"/x{attack.multiplier}" if attack.multiplier != 2 else ""
    damage += "".join(f" plus {_dice(extra.dice)} {extra.kind}".rstrip() for extra in attack.extras)
    return " ".join([*words, f"({damage})"])


def _adnd_values(sheet: adnd.Combatant) -> dict[str, str]:
    damage = _unnamed_damage(sheet.weapons)
    gear = [*([] if damage else _weapons(sheet.weapons)), plain_signs(str(sheet.shield or "")), sheet.armor]
    rate = sheet.stated_rate
    return {
        "class": "/".join(f"{each.name} {each.level}" for each in sheet.classes),
        "hd": _hit_dice(sheet.hit_dice) if sheet.hit_dice else "",
        "thac0": _number(sheet.stated_thac0),
        "ac": _number(sheet.ac) or (_UNKNOWN if sheet.armor else ""),
        "str": _number(sheet.strength) + (f"/{sheet.percentile % 100:02}" if sheet.percentile else ""),
        "size": "" if sheet.size == "M" else sheet.size,
        "breath": _number(sheet.stated_breath_save),
        "rate": "" if rate is None else f"{rate}/2" if rate % 2 else f"{rate // 2}/1",
        "damage": damage,
        "gear": ", ".join(filter(None, gear)),
    }


def _hit_dice(dice: Dice) -> str:
    if not dice.count:
        return f"{dice.bonus} hp"
    # "2-3" would read as a range of Hit Dice.
    if dice.sides != 8 or -dice.bonus > dice.count:
        return _dice(dice)
    return f"{dice.count}{_bonus(dice.bonus or None)}"


def _unnamed_damage(weapons: tuple[adnd.Weapon, ...]) -> str:
    """A monster's only attack goes under Dmg if it has no name of its own."""
    damage = weapons[0].damage if weapons else ()
    unnamed = adnd.Weapon(NATURAL_ATTACKS if damage[1:] else UNNAMED, damage=damage, natural=bool(damage[1:]))
    return "/".join(map(_dice, damage)) if weapons == (unnamed,) else ""


def _weapons(weapons: tuple[adnd.Weapon, ...]) -> Iterator[str]:
    for index, weapon in enumerate(weapons):
        # After a comma alone, a natural weapon would join the routine before it.
        words = ["or"] if index and weapon.natural and weapons[index - 1].natural else []
        words += ["off-hand"] if weapon.off_hand else []
        words.append(plain_signs(str(weapon)))
        if weapon.damage or weapon.name not in (*WEAPONS, adnd.BY_WEAPON.name):
            words.append(f"({'/'.join(map(_dice, weapon.damage)) or _UNKNOWN})")
        yield " ".join(words)
