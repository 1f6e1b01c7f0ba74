"""What a maneuver does to the attack roll, the damage and its user's AC, in three short figures."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from maneuvers.dice.expression import Dice
from maneuvers.engine.actions import Forecast
from maneuvers.engine.scene import Ruleset, Scene
from maneuvers.rules.house.numbers import MOST_STEPS
from maneuvers.rules.maneuver import Maneuver
from maneuvers.rules.modifiers import Armor, Origin, total
from maneuvers.rules.rule import Rule, Scale, holds
from maneuvers.rules.settings import Number
from maneuvers.text import signed


class Figure(NamedTuple):
    text: str = ""
    """Empty where the maneuver changes nothing."""
    helps: int = 0
    """Above 0 if it is in its user's favour, and below if not."""
    note: str = ""


class Figures(NamedTuple):
    to_hit: Figure
    damage: Figure
    ac: Figure


HARMLESS = Figure("none")

Applying = Callable[..., list[Rule]]
"""The rules that count, for any of some stats."""


def _applying(maneuvers: Sequence[Maneuver], counts: Callable[[Rule], bool]) -> Applying:
    return lambda *stats: [it for each in maneuvers for it in each.rules if it.stat in stats and counts(it)]


def _damage(applying: Applying, added: Figure) -> Figure:
    if applying("no_damage"):
        return HARMLESS
    own = [str(each.value) for each in applying("shield_dice")]
    extra = [f"+{each.value}" for each in applying("damage") if isinstance(each.value, Dice)]
    better = ["×2"] * bool(applying("double_dice")) + extra
    text = " ".join(filter(None, (*own, *better, added.text)))
    return Figure(text, len(better) or added.helps, added.note)


def _range(maneuver: Maneuver, rules: Sequence[Rule]) -> Figure:
    """The first value that the rules can give, and the last if that differs."""
    options = {each.name: each for each in maneuver.options if isinstance(each, Number) and not each.tracked}
    values: list[int] = []
    for value in (each.value for each in rules if not isinstance(each.value, Dice)):
        if isinstance(value, int):
            values.append(value)
        elif (option := options.get(value.by)) is None:
            if isinstance(value, Scale):
                return Figure(signed(value.each), value.each, "each")
            values += value.values
        elif option.high - option.low >= MOST_STEPS:  # It is as good as open-ended.
            slope = value.at(option.high) - value.at(option.low)
            return Figure(signed(value.at(option.low)), slope, "or more" if slope > 0 else "or less")
        else:
            values += value.at(option.low), value.at(option.high)
    if not any(values):
        return Figure()
    return Figure(signed(values[0]), sum(values), f"to {signed(values[-1])}" * (values[-1] != values[0]))


def written_figures(maneuver: Maneuver, ruleset: Ruleset) -> Figures:
    """For anyone, under the table's rulings. A positive AC is better in either game."""

    def may_count(rule: Rule) -> bool:
        settled = tuple(each for each in rule.when if isinstance(each, str) and "ruling:" in each)
        return holds(settled, lambda fact: ruleset.rulings.get(ruleset.switches[fact.partition(":")[2]]))

    applying = _applying([maneuver], may_count)
    armor = _range(maneuver, applying("ac"))
    if applying("no_dexterity"):
        armor = Figure(armor.text, -1, "no DEX") if armor.text else Figure("no", -1, "DEX")
    elif applying("no_shield"):
        armor = Figure(armor.text, -1, "no shield") if armor.text else Figure("no", -1, "shield")
    to_hit = _range(maneuver, applying("to_hit", "position"))
    return Figures(to_hit, _damage(applying, _range(maneuver, applying("damage"))), armor)


def armor_figure(armor: Armor) -> Figure:
    change = total(armor.changes)
    helps = -change if armor.descending else change
    if armor.sheet is None:
        return Figure(f"{abs(change)} {'better' if helps > 0 else 'worse'}" if change else "?", helps)
    return Figure(armor.figure, helps)


def figures_in(scene: Scene[Any], expected: Sequence[Forecast]) -> Figures:
    """For this actor, with these options. `expected` is the scene's forecasts, and the AC is the total."""
    facts, armor = scene.facts, scene.own_armor
    applying = _applying(scene.order.maneuvers, lambda rule: facts.holds(rule.when))
    added = sum(facts.value(each.value) for each in applying("damage") if not isinstance(each.value, Dice))
    attacks = (each.modifiers for each in expected if each.is_attack)
    shifts = list(dict.fromkeys(total(it for it in each if it.origin is Origin.HOUSE) for each in attacks))
    to_hit = Figure()
    if any(shifts):
        to_hit = Figure(signed(shifts[0]), sum(shifts), f"to {signed(shifts[-1])}" * (len(shifts) > 1))
    own = armor_figure(armor.against_melee)._replace(note="in melee" * (armor.melee != armor.missile))
    return Figures(to_hit, _damage(applying, Figure(signed(added), added) if added else Figure()), own)
