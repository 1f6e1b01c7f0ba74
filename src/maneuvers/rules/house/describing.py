"""Words for a maneuver that has been changed past what its written text can say."""

from collections.abc import Iterator, Mapping

from maneuvers.dice.expression import Dice
from maneuvers.rules.house.choices import FAILED, PASSED, Palette
from maneuvers.rules.house.numbers import Amount, Dial, dials
from maneuvers.rules.maneuver import Apply, Effect, Maneuver, Resist
from maneuvers.rules.rule import Scale, Table, When
from maneuvers.rules.wording import better_or_worse
from maneuvers.text import counted, listed, number, signed

_PHRASES = {
    "to_hit": "{} to hit", "damage": "{} damage", "ac": "AC {}", "initiative": "initiative {}",
    "save": "{} on saves", "opposed": "{} on the opposed roll", "critical_from": "a critical from {}",
    "strikes": "{} attacks at once", "shield_dice": "{} with the shield",
}  # fmt: skip
_FLAGS = {
    "double_dice": "double dice", "no_damage": "no damage", "no_dexterity": "no DEX to AC",
    "no_shield": "no shield to AC", "acts_last": "go last", "yields_initiative": "give up the initiative",
}  # fmt: skip
_COUNTS = {
    "target": "target", "grade": "full margin", "margin": "point to spare", "bab": "point of BAB",
    "allies": "ally", "rounds": "round", "count": "weapon",
}  # fmt: skip


def count_words(scale: Scale | Table) -> str:
    return _COUNTS.get(scale.by, "point")


def amount_words(kind: str, amount: Amount) -> str:
    def one(value: int) -> str:
        if kind in {"ac", "initiative"} and value:
            return better_or_worse(value)
        return signed(value) if kind in {"to_hit", "damage", "save", "opposed", "ac"} else number(value)

    if isinstance(amount, Dice):
        return f"+{amount}" if kind == "damage" else str(amount)
    if isinstance(amount, Table):
        return listed(map(one, amount.values[: 1 if len(set(amount.values)) == 1 else None]), "or")
    if isinstance(amount, Scale):
        each = f"{one(amount.each)} for each {count_words(amount)}" + f" after {amount.after}" * bool(
            amount.after
        )
        return listed([one(amount.base)] * bool(amount.base or not amount.each) + [each] * bool(amount.each))
    return one(amount)


def when_words(when: When, palette: Palette) -> str:
    return " ".join(palette.words[each] for each in when if isinstance(each, str) and each in palette.words)


def _phrase(dial: Dial, palette: Palette) -> str:
    told = _PHRASES[dial.kind].format(amount_words(dial.kind, dial.value))
    if isinstance(dial.value, Scale) and dial.kind in {"to_hit", "damage"}:
        told = f"{_PHRASES[dial.kind].format('').strip()} {amount_words(dial.kind, dial.value)}"
    return f"{told} {when_words(tuple(each for each in dial.when if (each,) != PASSED), palette)}".strip()


def _is_felt(dial: Dial, maneuver: Maneuver) -> bool:
    is_harmless = dial.kind == "damage" and "no_damage" in maneuver.by_stat
    return not is_harmless and (any(dial.value.values) if isinstance(dial.value, Table) else bool(dial.value))


def _suffering(step: Apply, effects: Mapping[str, Effect]) -> str:
    lasts = step.rounds if step.is_timed else None
    time = (
        f" for {lasts} rounds"
        if isinstance(lasts, Dice)
        else f" for {counted(lasts, 'round')}"
        if lasts
        else ""
    )
    return effects[step.effect].name.partition(" {")[0].lower() + time


def hit_words(step: Resist | Apply, palette: Palette, effects: Mapping[str, Effect]) -> str:
    """Such as "DEX check or prone"."""
    if isinstance(step, Apply):
        return _suffering(step, effects)
    harder = amount_words("difficulty", step.difficulty)
    against = f" (DC {harder})" if palette.difficulty else f" (harder by {harder})" * bool(step.difficulty)
    outcomes = listed((_suffering(each, effects) for each in step.on_fail if not each.partial), "or")
    return f"{palette.rolls[f'{step.by} {step.using}']}{against} or {outcomes}"


def phrases(maneuver: Maneuver, palette: Palette, effects: Mapping[str, Effect]) -> Iterator[str]:
    """All that its rules do, each in a few words."""
    if check := maneuver.opening:
        margin = f", with a full margin at every {check.grade} points" * bool(check.grade)
        yield f"first a {check.ability} {'contest' if check.contested else 'check'}{margin}"
    if not maneuver.needs_target:
        yield "no attack"
    yield from (
        _phrase(it, palette)
        for it in dials(maneuver)
        if it.kind in _PHRASES and _is_felt(it, maneuver) and it.when != FAILED
    )
    yield from (_FLAGS[it.stat] for it in maneuver.rules if it.stat in _FLAGS and it.when != FAILED)
    for step in maneuver.on_hit:
        use = when_words(tuple(each for each in step.when if (each,) != PASSED), palette)
        yield f"on a hit{f' {use}' * bool(use)}, {hit_words(step, palette, effects)}"
    if check:
        yield f"whoever fails the check {check.failed}"
