"""The odds that the form shows before the roll."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any

from htpy import Node, div, li, p, strong, table, td, th, tr, ul
from markupsafe import Markup

from maneuvers.chances.curve import across_armor, first_attack_chance
from maneuvers.chances.odds import Odds, mean_of, odds_of
from maneuvers.chances.parrying import ParryChances, compare_parries
from maneuvers.core.scene import Scene
from maneuvers.core.steps import forecasts
from maneuvers.errors import InputError
from maneuvers.text import signed
from maneuvers.ui.odds.charts import armor_chart, damage_chart
from maneuvers.ui.odds.figures import percent, points
from maneuvers.ui.views.controls import tag


def _attack_count(scene: Scene[Any]) -> int:
    return sum(forecast.is_attack for forecast in forecasts(scene))


def _headline(scene: Scene[Any], odds: Odds) -> str:
    parts = []
    # A push's only hit is the push itself.
    if odds.hit and (odds.mean or [odds.hit] != [*odds.effects.values()] or first_attack_chance(scene)):
        parts.append(f"{percent(odds.hit)} to hit{' at least once' if _attack_count(scene) > 1 else ''}")
    parts += [f"{percent(chance)} {effect}" for effect, chance in odds.effects.items()]
    if odds.mean:
        parts.append(f"{points(odds.mean)} mean damage")
    return " · ".join(parts) or ("" if odds.struck else "It cannot succeed")


def _drops(scene: Scene[Any], drops: tuple[Fraction | None, ...]) -> str:
    known = [chance for chance in drops if chance is not None]
    if not any(known):
        return ""
    if len(drops) == 1:
        return f"{percent(known[0])} to drop {scene.target.name}."
    whose = "" if len(known) == len(drops) else " whose hit points are known"
    return f"On average it drops {points(sum(known, Fraction(0)))} of the {len(known)}{whose}."


def _known(scene: Scene[Any], hp_left: Mapping[str, int | None]) -> Node:
    odds = odds_of(scene, hp_left)
    headline, taken = _headline(scene, odds), mean_of(odds.damage_taken)
    notes = [_drops(scene, odds.drops)]
    if odds.struck:
        notes.append(f"{scene.actor.name} takes {points(taken)} damage on average.")
    hp = hp_left.get(scene.target.id) if len(scene.targets) == 1 else None
    return [
        headline and p(class_="headline")[headline],
        any(notes) and p(class_="hint")[" ".join(filter(None, notes))],
        damage_chart(odds.damage, hp),
    ]


def _partly_known(scene: Scene[Any], reason: InputError) -> Node:
    several = _attack_count(scene) > 1
    if scene.target.sheet.ac is None and (curve := across_armor(scene)):
        whole = all(point.mean is not None for point in curve)
        which = "" if not several else " at least once" if whole else " with the first attack"
        title = f"Chance to hit {scene.target.name}{which}, by AC"
        return [p(class_="headline")[title], armor_chart(curve, title)]
    hit = first_attack_chance(scene)
    return [
        hit is not None
        and p(class_="headline")[f"{percent(hit)} to hit{' with the first attack' * several}"],
        p(class_="hint")[f"No {'odds' if hit is None else 'other odds'}: {reason}"],
    ]


@lru_cache(maxsize=32)
def _panel(scene: Scene[Any], hp_left: tuple[tuple[str, int | None], ...]) -> Markup | None:
    try:
        if not _attack_count(scene):
            return None
    except InputError:  # The form itself says why it cannot be rolled.
        return None
    try:
        body = _known(scene, dict(hp_left))
    except InputError as reason:
        body = _partly_known(scene, reason)
    return Markup(div(class_="chances", role="group", aria_label="Chances")[body])


def chances_panel(scene: Scene[Any], hp_left: Mapping[str, int | None]) -> Node:
    """`hp_left` is by participant id."""
    standing = ((target.id, hp_left.get(target.id)) for target in scene.targets)
    return _panel(scene, tuple((target, hp) for target, hp in standing if hp and hp > 0))


def _beside(chance: Fraction, without: Fraction, places: int) -> Node:
    word, tone = (
        ("better", "good") if chance < without else ("worse", "bad") if chance > without else ("same", "")
    )
    return [strong[percent(chance, places)], " ", tag(word, tone)]


def _parry_list(chances: ParryChances) -> Node:
    return ul[
        li["No parry: ", strong[percent(chances.without, 2)]],
        [li[f"Parry {bonus}: ", _beside(chance, chances.without, 2)] for bonus, chance in chances.with_parry],
    ]


def _parry_table(cases: list[ParryChances]) -> Node:
    """A column for each bonus that the attacker might have."""
    supposed = [th(scope="col")[signed(case.supposed or 0)] for case in cases]
    rows = [
        tr[
            th(scope="row")[f"Parry {bonus}"],
            [td[_beside(case.with_parry[place][1], case.without, 0)] for case in cases],
        ]
        for place, (bonus, _) in enumerate(cases[0].with_parry)
    ]
    return table[
        tr[th(scope="col")["If it has"], supposed],
        tr[th(scope="row")["No parry"], [td[strong[percent(case.without, 0)]] for case in cases]],
        rows,
    ]


@lru_cache(maxsize=32)
def _parries(scene: Scene[Any]) -> Markup | None:
    try:
        cases = compare_parries(scene)
    except InputError as reason:
        return Markup(p(class_="hint")[f"No odds for a parry: {reason}"])
    if not cases:
        return None
    return Markup(
        div(class_="chances parries")[
            p(class_="headline")[f"Chance that {cases[0].defender} is hit"],
            _parry_list(cases[0]) if cases[0].supposed is None else _parry_table(cases),
        ]
    )


def parry_chances(scene: Scene[Any]) -> Node:
    """The chance of being hit with each parry on offer and with none. Nothing if there is no parry."""
    return _parries(scene) if scene.order.maneuver.system == "d20" else None
