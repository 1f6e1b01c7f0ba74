"""The effects that a table makes for itself."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Literal, NamedTuple

from maneuvers.dice.expression import Dice
from maneuvers.errors import InputError, require_between
from maneuvers.rules.house.entries import Entry
from maneuvers.rules.house.maneuvers import TEXTS, BadKeyError, read_text
from maneuvers.rules.house.numbers import whole_number
from maneuvers.rules.maneuver import Effect
from maneuvers.rules.modifiers import Origin
from maneuvers.rules.rule import Rule
from maneuvers.rules.wording import Verbatim, better_or_worse
from maneuvers.text import counted, signed

_LONGEST_DURATION = 999
_MOST_DICE = 20


class Change(NamedTuple):
    label: str
    most: int = 20
    takes_dice: bool = False


CHANGES = {
    "to_hit": Change("To hit"),
    "damage": Change("Damage", 99, takes_dice=True),
    "ac": Change("AC"),
    "save": Change("Saves"),
    "to_be_hit": Change("Foes' to hit"),
    "str": Change("STR"),
    "dex": Change("DEX"),
    "con": Change("CON"),
    "attacks": Change("Attacks", 6),
    "initiative": Change("Initiative"),
    "temporary_hp": Change("Temp. hp", 999, takes_dice=True),
    "each_round": Change("Hp a round", 99),
}
"""By stat. A game offers those that it has."""
STATES = {"cannot_act": "Cannot act", "helpless": "Helpless"}


def _amount(stat: str, given: object) -> int | Dice:
    if stat in STATES:
        if not isinstance(given, bool):
            raise InputError(f"It must be true or false, not {given!r:.40}.")
        return int(given)
    change = CHANGES[stat]
    low = 0 if stat == "temporary_hp" else -change.most
    if not (change.takes_dice and isinstance(given, str)):
        return whole_number(given, low, change.most)
    dice = Dice.parse(given)
    require_between("The number of dice", dice.count, 1, _MOST_DICE)
    require_between("The sides of a die", dice.sides, 2, 100)
    require_between("The bonus", dice.bonus, low, change.most)
    return dice


def _worded(stat: str, value: int | Dice) -> str:
    if stat in STATES:
        return STATES[stat] if value else f"not: {STATES[stat].lower()}"
    figure = (
        f"+{value}"
        if isinstance(value, Dice)
        else better_or_worse(value)
        if stat in {"ac", "initiative"}
        else signed(value)
    )
    return f"{CHANGES[stat].label} {figure}"


def _variant(base: Effect, changes: Mapping[str, int | Dice]) -> Effect:
    """A 0 takes the base's rule away."""
    rules = [each for each in base.rules if each.stat not in changes]
    for stat, value in changes.items():
        stacking = next((each.stacking for each in base.by_stat.get(stat, ())), "")
        rules += [Rule(stat, value, stacking=stacking, origin=Origin.USER)] if value else []
    rules += [Rule("cannot_act")] * bool(changes.get("helpless"))
    hinders = (
        each.stat in STATES or (isinstance(each.value, int) and each.value < 0) != (each.stat == "to_be_hit")
        for each in rules
    )
    kind: Literal["", "boon", "bane"] = "bane" if base.name or (rules and all(hinders)) else "boon"
    return replace(base, rules=tuple(rules), kind=base.kind or kind, usual_for=())


def read_effect(
    effect_id: str, entry: Entry, written: Mapping[str, Effect], stats: Collection[str]
) -> Effect:
    """`stats` are those that its game has."""
    keys = ["name", "from", "rounds", *(each for each in (*CHANGES, *STATES) if each in stats)]
    if unknown := entry.keys() - keys:
        raise BadKeyError(
            effect_id, min(unknown), f"There is no such key here. There are: {', '.join(keys)}."
        )
    try:
        name = read_text(entry.get(key := "name"), TEXTS["name"])
        if set(name) & set("{}"):
            raise InputError("It cannot have braces.")
        base = written.get(str(entry[key])) if (key := "from") in entry else Effect("", "", by_hand=True)
        if base is None or not (base.by_hand or base.kind):
            raise InputError(f"There is no effect {entry[key]!r:.40} in this game.")
        rounds = whole_number(entry[key], 1, _LONGEST_DURATION) if (key := "rounds") in entry else None
        changes = {(key := stat): _amount(key, entry[key]) for stat in keys[3:] if stat in entry}
    except InputError as error:
        raise BadKeyError(effect_id, key, error) from None
    told = [f"As {base.name}"] * bool(base.name) + [_worded(*each) for each in changes.items()]
    told += [counted(rounds, "round")] if rounds else []
    summary = Verbatim(f"{'; '.join(told) or 'Only a name'}.")
    return replace(
        _variant(base, changes), id=effect_id, name=name, lasts=rounds or base.lasts, summary=summary
    )
