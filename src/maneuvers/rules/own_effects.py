"""The effects that a table makes for itself.

They are kept among its rulings, each under its own id, so they are stored, shared, taken back and held by a
fight exactly as a switch is. The value is a list such as ("name=Holy aura", "from=bless", "damage=1d6").
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from maneuvers.dice.expression import Dice
from maneuvers.errors import InputError, require_between
from maneuvers.rules.maneuver import Effect
from maneuvers.rules.modifiers import Origin
from maneuvers.rules.rule import Rule
from maneuvers.rules.settings import Settings
from maneuvers.rules.wording import better_or_worse
from maneuvers.text import counted, fingerprint, plain_signs, signed

PREFIX = "effect."
MOST_EFFECTS = 60
LONGEST_NAME = 30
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


def _amount(stat: str, text: str) -> int | Dice:
    change = CHANGES.get(stat, Change(STATES.get(stat, ""), 1))
    try:
        dice = Dice.parse(plain_signs(text).strip().removeprefix("+"))
    except InputError:
        wanted = "a whole number or dice, such as 1d6" if change.takes_dice else "a whole number"
        raise InputError(f"{change.label} must be {wanted}, not “{text[:20]}”.") from None
    if dice.count and not change.takes_dice:
        raise InputError(f"{change.label} must be a whole number, not dice.")
    require_between(f"{change.label}: the number of dice", dice.count, 0, _MOST_DICE)
    require_between(f"{change.label}: the sides of a die", dice.sides, 1, 100)
    require_between(change.label, dice.bonus, 0 if stat == "temporary_hp" else -change.most, change.most)
    return dice if dice.count else dice.bonus


@dataclass(frozen=True)
class OwnEffect:
    system: str
    name: str
    base: str = ""
    """The id of the ready-made effect that it is a variant of, and keeps whatever it does not replace of."""
    rounds: int | None = None
    changes: tuple[tuple[str, int | Dice], ...] = ()
    """By stat. A 0 takes the base's rule away."""

    @classmethod
    def read(cls, system: str, texts: Mapping[str, str]) -> "OwnEffect":
        """From the boxes of the form, or from what is stored."""
        name, rounds = " ".join(texts.get("name", "").split()), texts.get("rounds", "").strip()
        if not name or set(name) & set("{}"):
            raise InputError("An effect needs a name, without braces.")
        require_between("The length of its name", len(name), 1, LONGEST_NAME)
        if rounds and not (rounds.isascii() and rounds.isdecimal() and len(rounds) < 9):
            raise InputError(f"Rounds must be a whole number, not “{rounds[:20]}”.")
        require_between("Rounds", int(rounds) if rounds else None, 1, _LONGEST_DURATION)
        given = ((stat, texts.get(stat, "").strip()) for stat in (*CHANGES, *STATES))
        changes = tuple((stat, _amount(stat, text)) for stat, text in given if text)
        return cls(system, name, texts.get("from", ""), int(rounds) if rounds else None, changes)

    @property
    def id(self) -> str:
        return f"{PREFIX}{self.system}.{fingerprint(self.name.casefold())}"

    @property
    def texts(self) -> dict[str, str]:
        texts = {"name": self.name, "from": self.base, "rounds": str(self.rounds or "")}
        return {key: text for key, text in texts.items() if text} | {
            it: plain_signs(str(n)) for it, n in self.changes
        }

    @property
    def stored(self) -> Settings:
        return Settings(((self.id, tuple(f"{key}={text}" for key, text in self.texts.items())),))

    def effect(self, ready_made: Mapping[str, Effect]) -> Effect:
        base = ready_made.get(self.base) or Effect("", "", by_hand=True)
        rules = [each for each in base.rules if each.stat not in dict(self.changes)]
        for stat, value in self.changes:
            stacking = next((each.stacking for each in base.by_stat.get(stat, ())), "")
            rules += [Rule(stat, value, stacking=stacking, origin=Origin.USER)] if value else []
        if dict(self.changes).get("helpless"):
            rules.append(Rule("cannot_act"))
        hinders = (
            each.stat in STATES
            or (isinstance(each.value, int) and each.value < 0) != (each.stat == "to_be_hit")
            for each in rules
        )
        kind: Literal["", "boon", "bane"] = base.kind or (
            "bane" if base.name or (rules and all(hinders)) else "boon"
        )
        told = [f"As {base.name}"] * bool(base.name) + [_worded(*each) for each in self.changes]
        told += [counted(self.rounds, "round")] if self.rounds else []
        lasts, summary = self.rounds or base.lasts, "; ".join(told) or "Only a name"
        return replace(
            base,
            id=self.id,
            name=self.name,
            rules=tuple(rules),
            kind=kind,
            lasts=lasts,
            summary=f"{summary}.",
            usual_for=(),
        )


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


def _each_stored(rulings: Settings, system: str) -> Iterator[OwnEffect]:
    for key, value in rulings.pairs:
        if key.startswith(f"{PREFIX}{system}.") and isinstance(value, tuple):
            with suppress(InputError):  # It may have come in anyone's link, and is then without effect.
                own = OwnEffect.read(
                    system, {name: text for name, _, text in (it.partition("=") for it in value)}
                )
                yield from [own] if own.id == key else []


def own_effects(rulings: Settings, system: str) -> tuple[OwnEffect, ...]:
    return tuple(sorted(_each_stored(rulings, system), key=lambda each: each.name.casefold()))[:MOST_EFFECTS]


def stored_effects(rulings: Settings, system: str) -> Settings:
    """Just the effects among the rulings."""
    return Settings(
        tuple(sorted(pair for each in own_effects(rulings, system) for pair in each.stored.pairs))
    )


def without_effect(rulings: Settings, effect_id: str) -> Settings:
    return Settings(tuple(pair for pair in rulings.pairs if pair[0] != effect_id))
