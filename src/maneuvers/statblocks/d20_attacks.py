"""Reading d20 attacks: "2 claws +6 melee (1d4+2) and bite +4 (1d6+1/19-20 plus 1d6 fire)"."""

import re
from dataclasses import dataclass, replace

from maneuvers.d20.combatant import Attack, Combatant, ExtraDice, ability_modifier, iterative_bonuses
from maneuvers.d20.weapons import WEAPONS, WeaponProfile
from maneuvers.dice.expression import Dice
from maneuvers.errors import InputError
from maneuvers.statblocks.anatomy import is_natural
from maneuvers.statblocks.draft import Draft
from maneuvers.statblocks.limits import MAX_ITEM, require_at_most
from maneuvers.statblocks.names import singular
from maneuvers.statblocks.scanning import items, pieces, quoted, suggestion
from maneuvers.text import signed, squashed

_BY_SPELLING = {squashed(name): weapon for name, weapon in WEAPONS.items()}
_RANGED = re.compile(r"bow\b|\b(?:sling|javelin|dart|rock|ray|shuriken|bolas|web|spit|thrown)s?\b")
_ARMOR = re.compile(r"[^()]*\b(?:shield|buckler|armou?r|leather|\w*mail|\w*plate|chain shirt)(?: \+\d)?")

_BONUS = r"[+-] ?\d{1,9}"
_HEAD = re.compile(
    r"(?:(?P<count>\d{1,9})(?P<times> ?x)? )?(?P<name>.+?)"
    rf"(?: ?(?<![\d/])(?P<plus>\+\d)(?= {_BONUS}))?"
    rf"(?: ?(?P<bonuses>{_BONUS}(?: ?/ ?[+-]? ?\d{{1,9}})*|\+\?))?"
    r"(?P<modes>(?: (?:melee|ranged|natural))*)(?P<touch>(?: incorporeal)? touch)??"
)
_DICE = r"\d{0,9}d\d{1,9}(?: ?(?:\+-?|-) ?\d{1,9}(?![\dd]))*"
_DAMAGE = re.compile(rf"({_DICE}|\d{{1,9}}-\d{{1,9}}(?![\dd])|-?\d{{1,9}})(.*)")
_THREAT = re.compile(r"[/,;] ?(?:crit\w* )?(\d\d?)(?: ?- ?20|(?<=20))(?!\d)| (\d\d?)-20\b")
_MULTIPLIER = re.compile(r"(?<![a-z])[/,;]? ?x ?(\d{1,9})")
_NOT_HIT_POINTS = re.compile(
    r"(?:points? of )?(?:temporary |permanent )?(?:str|dex|con|int|wis|cha|strength|dexterity|constitution"
    r"|intelligence|wisdom|charisma|ability|negative levels?|levels?|bleed|rounds?)\b"
)


@dataclass(frozen=True)
class _Damage:
    dice: Dice | None = None
    threat: int = 20
    multiplier: int = 2
    extras: tuple[ExtraDice, ...] = ()


def table_weapon(name: str) -> WeaponProfile | None:
    """The row for a name, whatever its spacing, magic plus or quality."""
    bare = re.sub(r"\+\d+|\b(?:mwk|masterwork|composite|silver|adamantine|cold iron)\b", "", name)
    return _BY_SPELLING.get(squashed(bare))


def is_ranged(name: str) -> bool:
    return bool(_RANGED.search(name))


def read_attacks(text: str, owner: Combatant, draft: Draft) -> tuple[Attack, ...]:
    """`owner` is the rest of the sheet, which supplies the numbers that an attack leaves out."""
    attacks: list[Attack] = []
    for link, item in items(text):
        require_at_most("One attack", len(item), MAX_ITEM)
        if _ARMOR.fullmatch(item):
            draft.ignored.append(f"{quoted(item)}, since AC is the total")
            continue
        attack = _read_attack(item, owner, draft)
        both_natural = bool(attacks) and attacks[-1].natural and attack.natural
        joined = bool(attacks) and (link == "and" or (link == "," and both_natural))
        attacks.append(replace(attack, joined=joined))
    return tuple(attacks)


def _read_attack(item: str, owner: Combatant, draft: Draft) -> Attack:
    head, bracket = _head_and_bracket(item, draft)
    match = _HEAD.fullmatch(head)
    name = match["name"].strip() if match else ""
    if not match or not re.fullmatch(r"(?:\+\d )?[^\W\d_][^\d()\[\]+?:]*", name):
        raise InputError(f"{quoted(item)} is not an attack. Write one like longsword +7/+2 (1d8+3/19-20).")
    count = int(match["count"] or 1)
    if count > 1 and not match["times"]:
        name = singular(name)
    if match["touch"] and (match["bonuses"] or match["modes"]):
        draft.assumed.append(f"{name} is a touch attack, but is rolled against full AC")
    elif match["touch"]:
        name += match["touch"]
    if match["plus"]:
        name = f"{match['plus']} {name}"
    profile = table_weapon(name)
    if not (profile or bracket or match["bonuses"] or draft.pasted):
        raise InputError(
            f"{quoted(item)} is not in the weapon table.{suggestion(name, WEAPONS)} "
            "Any other attack needs its numbers, like whip +5 (1d3+2)."
        )
    modes = match["modes"].split()
    attack = Attack(
        name=name,
        count=count,
        ranged="ranged" in modes or ("melee" not in modes and is_ranged(name)),
        natural="natural" in modes or is_natural(name),
    )
    if bracket:
        damage = _read_damage(bracket, name, draft)
    else:
        damage = _table_damage(attack, profile, owner, draft)
    return replace(
        attack,
        bonuses=_bonuses(match["bonuses"], attack, owner, draft),
        damage=damage.dice,
        threat=damage.threat,
        multiplier=damage.multiplier,
        extras=damage.extras,
    )


def _head_and_bracket(item: str, draft: Draft) -> tuple[str, str]:
    """Part an attack from its damage, which is the last bracket unless a bonus follows that."""
    head, bracket = item, ""
    for aside in re.finditer(r" ?\(((?:[^()]|\([^()]*\))*)\)", item):
        before, after = item[: aside.start()], item[aside.end() :]
        if re.match(r"[a-z ]*[+-]\d+(?![\dd])", after):  # "longbow (+4 Str bonus) +9 ranged (1d8+4)"
            draft.ignored.append(f"{quoted(aside[0])} after {before}")
            return _head_and_bracket(before + after, draft)
        head, bracket = before, aside[1].strip()
        if after.strip().startswith("plus "):
            bracket += after
        elif after.strip(" ."):
            if not draft.pasted or re.search(r"\dd\d", after):
                raise InputError(f"{quoted(after)} is not understood. Put “and” or “or” between attacks.")
            draft.ignored.append(f"{quoted(after)} after {before}")
        break
    return head, bracket


def _bonuses(printed: str | None, attack: Attack, owner: Combatant, draft: Draft) -> tuple[int, ...]:
    if printed == "+?":
        return ()
    if printed:
        return tuple(int(bonus.replace(" ", "")) for bonus in printed.split("/"))
    if owner.bab is None or draft.pasted:
        draft.assumed.append(f"{attack.name} has no attack bonus, so it is left unknown")
        return ()
    ability = ability_modifier(owner.dexterity if attack.ranged else owner.strength)
    quality = _magic_plus(attack.name) or bool(re.search(r"\b(?:mwk|masterwork)\b", attack.name))
    bonuses = iterative_bonuses(owner.bab, ability + quality)[: 1 if attack.natural else None]
    source = "DEX" if attack.ranged else "STR"
    draft.assumed.append(f"{attack.name} {'/'.join(map(signed, bonuses))}, from BAB and {source} alone")
    return bonuses


def _magic_plus(name: str) -> int:
    return int(name[1]) if name.startswith("+") else 0


def _table_damage(attack: Attack, profile: WeaponProfile | None, owner: Combatant, draft: Draft) -> _Damage:
    if not profile:
        draft.assumed.append(f"{attack.name} has no damage given, so it is left unknown")
        return _Damage()
    strength = ability_modifier(owner.strength)
    if "crossbow" in profile.name:
        strength = 0
    elif profile.name.endswith("bow") and "composite" not in attack.name:
        strength = min(0, strength)
    elif profile.grip == "two-handed" and strength > 0 and not attack.ranged:
        strength += strength // 2
    dice = replace(profile.damage, bonus=strength + _magic_plus(attack.name))
    draft.assumed.append(f"{attack.name} deals {dice}, from the table for Medium weapons and STR")
    return _Damage(dice, profile.threat, profile.multiplier)


def _read_damage(text: str, name: str, draft: Draft) -> _Damage:
    if text == "?":
        return _Damage()
    threat, multiplier = 20, 2
    if match := _THREAT.search(text):
        threat, text = int(match[1] or match[2]), text[: match.start()] + text[match.end() :]
    if match := _MULTIPLIER.search(text):
        multiplier, text = int(match[1]), text[: match.start()] + text[match.end() :]
    first, *riders = pieces(text, r" plus | and |[,;]|\+ ?(?=\d*d\d)| \+ (?=[a-z])") or [""]
    dice, kind = _hit_point_damage(first)
    if dice is None:
        if not draft.pasted and re.search(r"\d", first) and not _DAMAGE.fullmatch(first):
            raise InputError(f"{quoted(first)} is not damage. Write it like 1d8+3/19-20/x3.")
        dice = Dice.fixed(0)
        draft.assumed.append(f"{name} deals no hit point damage: {quoted(first)}")
    elif kind:
        draft.ignored.append(f"{quoted(kind)} in the damage of {name}")
    extras = []
    for rider in riders:
        extra, kind = _hit_point_damage(rider)
        # More than a word makes it conditional: "2d6 vs. evil", "1d10 fire on a critical".
        if extra is not None and re.fullmatch(r"(?:[a-z]+(?: energy)?)?", kind):
            extras.append(ExtraDice(extra, kind))
        else:
            draft.ignored.append(f"{quoted(rider)} in the damage of {name}")
    return _Damage(dice, threat, multiplier, tuple(extras))


def _hit_point_damage(term: str) -> tuple[Dice | None, str]:
    """The dice of "1d6 fire" and their kind. Those of "1d4 Wisdom drain" take no hit points."""
    match = _DAMAGE.fullmatch(term)
    if not match:
        return None, ""
    amount, rest = match.groups()
    if rest and not re.match(r" [a-z(\[]|/[a-z]", rest):
        raise InputError(f"{quoted(term)} is not damage. Write it like 1d8+3/19-20/x3.")
    if _NOT_HIT_POINTS.match(rest.strip()):
        return None, ""
    span = re.fullmatch(r"(\d+)-(\d+)", amount)
    dice = Dice.spanning(int(span[1]), int(span[2])) if span else Dice.parse(amount)
    return dice, re.sub(r"\b(?:points? of|damage)\b", "", rest).strip()
