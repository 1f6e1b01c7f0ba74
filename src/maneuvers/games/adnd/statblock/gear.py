"""Reading and writing AD&D weapons and armor: "long sword +1, shield", and damage such as "1-3/1-3/1-6"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from maneuvers.dice.expression import Dice
from maneuvers.engine.sheet import MAX_NAME
from maneuvers.errors import InputError, require_between
from maneuvers.games.adnd.sheet import BY_WEAPON, MAX_BLOWS, Shield, Weapon
from maneuvers.games.adnd.tables import ARMOR, WEAPONS, find_weapon
from maneuvers.statblocks import scanning
from maneuvers.statblocks.draft import Draft, QuotingError
from maneuvers.statblocks.names import singular
from maneuvers.statblocks.notation import UNKNOWN, write_dice
from maneuvers.statblocks.scanning import MAX_ITEM, pieces, quoted, require_at_most, single_spaced
from maneuvers.statblocks.terms import is_natural
from maneuvers.text import plain_signs, squashed

UNNAMED = "weapon"
NATURAL_ATTACKS = "natural attacks"
AMOUNT = r"\d{0,9}d\d{1,9}(?: ?[+-] ?\d{1,9}(?![\dd]))?|\d{1,9}(?: ?- ?\d{1,9}(?: ?\+ ?\d{1,9}(?![\dd]))?)?"

_SHIELDS = {"buckler": "buckler", "shield": "medium", "largeshield": "body", "towershield": "body"} | {
    f"{kind}shield": kind for kind in ("buckler", "small", "medium", "body")
}
# Armor that the table lacks stands in for the kind with the same AC.
_ARMOR = (
    {re.sub(r"mail|armor| ", "", kind): kind for kind in ARMOR}
    | {"padded": "leather", "studded": "studded leather", "ring": "studded leather", "hide": "scale mail"}
    | {"brigandine": "scale mail", "elvenchain": "chain mail", "splint": "banded mail"}
)
# What a bracket can say of a weapon, and the word that begins that row's name.
_VARIANTS = {
    **dict.fromkeys(("sheaf", "sheafarrow", "sheafarrows"), "sheaf"),
    **dict.fromkeys(("twohands", "twohanded", "2hands", "2handed", "2h"), "two-handed"),
    **dict.fromkeys(("stone", "stones"), "stone"),
    **dict.fromkeys(("flight", "flightarrow", "flightarrows", "bullet", "bullets"), ""),
    **dict.fromkeys(("onehand", "onehanded", "1hand", "1handed", "1h"), ""),
}
_PLUS = re.compile(r"^([+-]\d{1,9}) |(?:\+| -) ?\d{1,9}$")
_OFF_HAND = re.compile(r"\(?\b(?:in (?:the )?)?off[ -]?hand\b\)?")

_SPECIALISED = re.compile(r"\(?\b(?:weapon )?speciali(?:[sz]ed|st|[sz]ation)\b(?: (?:in|with)(?: the)?)?\)?")
_BONUS = r"([+-] ?\d{1,3})"
_OWN_NUMBERS = {
    "to_hit": re.compile(rf"{_BONUS} (?:to )?hit|(?:to )?hit:? ?{_BONUS}"),
    "to_damage": re.compile(rf"{_BONUS} (?:to )?(?:damage|dmg|dam)|(?:damage|dmg|dam):? ?{_BONUS}"),
    "rate": re.compile(r"(?:# ?att?|rate|rof):? ?(\d\d?(?:/[12])?)|(\d\d?(?:/[12])?) attacks?(?: a round)?"),
}

_BY_WEAPON = re.compile(r"(?:\d )?\(?(?:by |as |per )?weapons?(?: type)?\)?(.*)")
_NAMED_BLOW = re.compile(rf"(?:(\d{{1,9}}) )?([a-z][a-z' -]*?) ?(?:\(({AMOUNT})([^()]*)\)| ({AMOUNT}))(.*)")
_BARE_BLOW = re.compile(rf"({AMOUNT})(?![\d.d-])(.*)")
_TIMES = re.compile(r"\(?(?<![a-z])x ?(\d{1,9})\)?")
_NAME = re.compile(r"[a-z][a-z' /-]*")


@dataclass
class Gear:
    weapons: list[Weapon] = field(default_factory=list)
    shield: Shield | None = None
    armor: str = ""
    armor_plus: int = 0


def read_amount(text: str, draft: Draft) -> Dice:
    """Dice, a fixed amount, or a range as old adventures print it."""
    span = re.fullmatch(r"(\d{1,9}) ?- ?(\d{1,9})(?: ?\+ ?(\d{1,9}))?", text)
    if not span:
        return Dice.parse(text)
    dice = Dice.spanning(int(span[1]), int(span[2]))
    dice = replace(dice, bonus=dice.bonus + int(span[3] or 0))
    if dice.count > 1 or dice.bonus:
        draft.assumed.append(f"{text} is {dice}")
    return dice


def routine(names: Sequence[str], damage: Sequence[Dice]) -> Weapon:
    """Natural attacks that come together, with a name such as claw/claw/bite if there is one."""
    name = "/".join(names)
    named = names and all(names) and len(name) <= MAX_NAME and is_natural(name)
    return Weapon(name if named else NATURAL_ATTACKS, damage=tuple(damage), natural=True)


def is_gear(item: str) -> bool:
    """Whether the tables know this by name."""
    bare = _SPECIALISED.sub("", _OFF_HAND.sub("", item))
    name = _PLUS.sub("", single_spaced(bare).partition("(")[0].strip())
    return bool(find_weapon(name) or squashed(name) in _SHIELDS or _armor_kind(name))


def read_gear(text: str, draft: Draft) -> Gear:
    gear = Gear()
    follows_natural = False
    for link, item in scanning.items(text):
        weapon = _add_item(item, gear, draft)
        if weapon and weapon.natural and weapon.damage and follows_natural and link != "or":
            last = gear.weapons.pop()
            weapon = routine((last.name, weapon.name), last.damage + weapon.damage)
        if weapon and not _restates(weapon, gear):
            gear.weapons.append(weapon)
        follows_natural = bool(weapon and weapon.natural and weapon.damage)
    return gear


def _restates(weapon: Weapon, gear: Gear) -> bool:
    """A specialisation may be listed apart from its weapon, before or after it."""
    bare = Weapon(weapon.name, specialised=True)
    for place, other in enumerate(gear.weapons):
        if other.name == weapon.name and bare in (weapon, other) and not (weapon.off_hand or other.off_hand):
            gear.weapons[place] = replace(other if weapon == bare else weapon, specialised=True)
            return True
    return False


def _own_numbers(brackets: list[str]) -> tuple[dict[str, Any], list[str]]:
    """What "(+1 to hit, +2 damage, #AT 3/2)" or "(+1/+2)" says of a weapon, and whatever else was there."""
    numbers, rest = dict[str, Any](), []
    for bracket in brackets:
        for term in pieces(re.sub(rf"^{_BONUS} ?/ ?{_BONUS}$", r"\1 hit, \2 dmg", bracket), "[,;]"):
            found = [
                (key, it[1] or it[2]) for key, form in _OWN_NUMBERS.items() if (it := form.fullmatch(term))
            ]
            for key, text in found:
                count, _, rounds = text.replace(" ", "").partition("/")
                numbers[key] = 2 * int(count) // int(rounds or 1) if key == "rate" else int(count)
            rest += [] if found else [term]
    return numbers, rest


def _add_item(item: str, gear: Gear, draft: Draft) -> Weapon | None:
    """Put on a shield or armor; a weapon is returned."""
    require_at_most("One item", len(item), MAX_ITEM)
    item = re.sub(r"(?<=[a-z]) (\d*d\d+(?:[+-]\d+)?|\d+-\d+)$", r" (\1)", item)  # "bite 1d4+1"
    rest, off_hand = _OFF_HAND.subn(" ", item)
    rest, specialised = _SPECIALISED.subn(_unless_in_a_list, rest)
    brackets = [bracket.strip() for bracket in re.findall(r"\(([^()]*)\)", rest)]
    name = single_spaced(re.sub(r"\([^()]*\)", " ", rest))
    plus = 0
    if match := _PLUS.search(name):
        plus, name = int(match[0].replace(" ", "")), name[: match.start()] + name[match.end() :]
    name = name.strip()
    if squashed(name) in _SHIELDS and not brackets:
        if gear.shield:
            raise InputError("Only one shield can be carried.")
        gear.shield = Shield(_SHIELDS[squashed(name)], plus)
    elif (armor := _armor_kind(name)) and not brackets:
        if gear.armor:
            raise InputError("Only one suit of armor can be worn.")
        gear.armor, gear.armor_plus = armor, plus
        if name[:4] != armor[:4]:
            draft.assumed.append(f"{name} counts as {armor}")
    else:
        numbers, brackets = _own_numbers(brackets)
        weapon = _read_weapon(name, brackets, draft)
        return replace(weapon, plus=plus, off_hand=bool(off_hand), specialised=bool(specialised), **numbers)
    return None


def _unless_in_a_list(found: re.Match[str]) -> str:
    """A bracket goes with the word, unless it holds something else too."""
    brackets = re.sub(r"[^()]", "", found[0])
    return " " if brackets == "()" else f" {brackets}"


def _armor_kind(name: str) -> str:
    return "no armor" if name == "unarmored" else _ARMOR.get(re.sub(r"mail|armou?r", "", squashed(name)), "")


def _read_weapon(name: str, brackets: list[str], draft: Draft) -> Weapon:
    count = 1
    if match := re.match(r"(\d{1,9}) (?!handed)", name):
        count, name = int(match[1]), singular(name[match.end() :])
        require_between("The number of attacks", count, 1, MAX_BLOWS)
    name = re.sub(r"^2[ -]?h(?:anded)?\b", "two-handed", name)
    damage: tuple[Dice, ...] | None = None
    for bracket in brackets:
        if squashed(bracket) in _VARIANTS:
            name = _variant(name, bracket)
        elif damage is None and re.fullmatch(rf"\?|(?:{AMOUNT})(?: ?/ ?(?:{AMOUNT}))*", bracket):
            damage = tuple(read_amount(each.strip(), draft) for each in bracket.split("/") if each != "?")
        elif find_weapon(f"{bracket} {name}"):  # "mace (horseman's)"
            name = f"{bracket} {name}"
        else:
            raise QuotingError("{} after {} is not damage, like (1d8+2).", quoted(bracket), quoted(name))
    if profile := find_weapon(name):
        if count > 1:
            draft.ignored.append(f"the number of {profile.name}s")
        if damage and len(damage) > 1:
            draft.assumed.append(f"{profile.name} has one damage figure, {damage[0]}")
        is_as_in_table = damage == (profile.damage, profile.large_damage)
        return Weapon(profile.name, damage=() if is_as_in_table or not damage else damage[:1])
    if name in ("by weapon", "by weapon type") and not damage:
        return BY_WEAPON
    if damage is None or not re.fullmatch(r"[^\W\d_][^\d()\[\]+?:]*", name) or re.search(scanning.LINK, name):
        raise QuotingError(
            f"{{}} is not in the tables.{scanning.suggestion(name, [*WEAPONS, *ARMOR, 'shield'])} "
            "Any other weapon needs its damage, like whip (1d2).",
            quoted(name),
        )
    if count > 1 and len(damage) == 1:
        return routine([name] * count, damage * count)
    return Weapon(name, damage=damage, natural=is_natural(name) or len(damage) > 1)


def _variant(name: str, bracket: str) -> str:
    usual = find_weapon(name)
    variant = find_weapon(f"{_VARIANTS[squashed(bracket)]} {usual.name}") if usual else None
    if not variant:
        raise QuotingError("The weapon table has no row for {} with {}.", quoted(name), quoted(bracket))
    return variant.name


def write_unnamed_damage(weapons: tuple[Weapon, ...]) -> str:
    """A monster's only attack goes under Dmg if it has no name of its own."""
    damage = weapons[0].damage if weapons else ()
    unnamed = Weapon(NATURAL_ATTACKS if damage[1:] else UNNAMED, damage=damage, natural=bool(damage[1:]))
    return "/".join(map(write_dice, damage)) if weapons == (unnamed,) else ""


def write_weapons(weapons: tuple[Weapon, ...]) -> Iterator[str]:
    for index, weapon in enumerate(weapons):
        # After a comma alone, a natural weapon would join the routine before it.
        words = ["or"] if index and weapon.natural and weapons[index - 1].natural else []
        words += ["off-hand"] if weapon.off_hand else []
        words += ["specialised"] if weapon.specialised else []
        words.append(plain_signs(str(weapon)))
        if weapon.damage or weapon.name not in (*WEAPONS, BY_WEAPON.name):
            words.append(f"({'/'.join(map(write_dice, weapon.damage)) or UNKNOWN})")
        own = [f"{weapon.to_hit:+} to hit"] * bool(weapon.to_hit)
        own += [f"{weapon.to_damage:+} damage"] * bool(weapon.to_damage)
        own += [f"#AT {write_rate(weapon.rate)}"] * bool(weapon.rate)
        yield " ".join([*words, f"({', '.join(own)})"] if own else words)


def write_rate(rate: int | None) -> str:
    return "" if rate is None else f"{rate}/2" if rate % 2 else f"{rate // 2}/1"


def read_damage(text: str, draft: Draft) -> list[Weapon]:
    """One weapon for each alternative."""
    weapons = []
    for choice in pieces(text, r"\bor\b"):
        require_at_most("One attack", len(choice), MAX_ITEM)
        by_weapon = _BY_WEAPON.fullmatch(choice)
        if by_weapon and not _NAMED_BLOW.fullmatch(choice):
            weapons.append(BY_WEAPON)
            _set_aside(by_weapon[1], draft)
        elif weapon := _read_choice(choice, draft):
            weapons.append(weapon)
    return weapons


def _read_choice(choice: str, draft: Draft) -> Weapon | None:
    blows = [blow for term in pieces(choice, r"[/,;&]|\band\b") for blow in _read_blows(term, draft)]
    if not blows:
        return None
    names, damage = [name for name, _ in blows], tuple(dice for _, dice in blows)
    if len(blows) > 1:
        if any(word == "weapon" or find_weapon(word) for word in (*names, *re.findall(r"[a-z]+", choice))):
            draft.assumed.append(
                f"{quoted(choice)} is one routine of natural attacks, so none can be disarmed"
            )
        # One bracket at the end can name them all: "1-3/1-3/1-6 (claw/claw/bite)".
        return routine(names[-1:] if "/" in names[-1] else names, damage)
    if profile := find_weapon(names[0]):
        return Weapon(profile.name, damage=() if damage == (profile.damage,) else damage)
    return Weapon(names[0] or UNNAMED, damage=damage, natural=is_natural(names[0]))


def _read_blows(term: str, draft: Draft) -> list[tuple[str, Dice]]:
    count, name = 1, ""
    if match := _NAMED_BLOW.fullmatch(term):
        count, amount, rest = int(match[1] or 1), match[3] or match[5], (match[4] or "") + match[6]
        name = singular(match[2]) if count > 1 else match[2]
    elif (match := _BARE_BLOW.fullmatch(term)) and not _is_count(*match.groups()):
        amount, rest = match.groups()
    elif draft.pasted or re.fullmatch(r"special|see below|nil|none|paralysis|poison", term):
        _set_aside(term, draft)
        return []
    else:
        raise QuotingError("{} is not damage. Write it like 1-8, 2d4 or 1-3/1-3/1-6.", quoted(term))
    if times := _TIMES.search(rest):
        count, rest = int(times[1]), rest.replace(times[0], "", 1)
    require_between("The number of attacks", count, 1, MAX_BLOWS)
    if same := re.match(r" ?\((\d*d\d+(?:[+-]\d+)?)\)", rest):  # "3-12 (1d10+2)" says which dice.
        dice = Dice.parse(same[1])
        if amount.replace(" ", "") == f"{dice.lowest}-{dice.highest}":
            amount, rest = same[1], rest[same.end() :]
    label = single_spaced(rest.strip(" ()"))
    is_count = not name and is_natural(label.partition(" ")[0]) and re.search(r"\d[d-]\d", label)
    is_stray = not draft.pasted and re.match(r" ?(?!plus |each)[a-z]", rest) and not _names_a_weapon(label)
    if is_count or is_stray:
        raise QuotingError(f"{{}} after {amount} is not understood.", quoted(rest))
    if not name and _names_a_weapon(label):
        name, rest = label, ""
    if label not in ("weapon", "by weapon", "each"):
        _set_aside(rest, draft)
    return [(name if _is_plain(name) else "", read_amount(amount, draft))] * count


def _is_count(number: str, rest: str) -> bool:
    """ "2 claws" and "6 by weapon" say how many, not how hard."""
    return number.isdecimal() and (is_natural(rest) or bool(re.match(r" (?:by )?weapon", rest)))


def _names_a_weapon(label: str) -> bool:
    is_limbs = all(is_natural(word) for word in re.split(r"[ /]", label))
    return bool(_NAME.fullmatch(label) and (is_limbs or find_weapon(label)))


def _is_plain(name: str) -> bool:
    """A name has to read back from a list of gear."""
    return not re.search(r"\b(?:and|or|off|offhand|weapons?)\b", name)


def _set_aside(remark: str, draft: Draft) -> None:
    if remark.strip():
        draft.ignored.append(f"{quoted(remark)} in Damage")
