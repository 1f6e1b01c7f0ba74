"""Any combination of maneuver, combatants, options and switches, legal or not."""

import re
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from maneuvers.catalog import GAMES, MANEUVERS
from maneuvers.core.settings import Flag, Number, Pick, Row
from maneuvers.dice.prompts import ChoicePrompt, DicePrompt
from maneuvers.dice.sources import recorded
from maneuvers.errors import InputError
from maneuvers.exchange.resolving import try_exchange
from maneuvers.exchange.staging import options_of
from tests.support.rules import scene_of

LINES = {
    "d20": (
        "Kesh: level 8, AC 19, DEX 14, BAB +8, Fort +6, scimitar +10/+5 (1d6+3/18-20), sling +9/+4 (1d4)",
        "Tam: level 8, AC 12, BAB +6, Fort +2",
        "Wyrm: HD 9, AC 21, BAB +9, Fort +9, DR 5/magic, bite +12 (2d6-1 plus 1d6 fire) and 2 claws +7 (1d8)",
        "Archer: HD 2, AC 13, undead, longbow +3 (1d8/x3)",
        "Stranger",
    ),
    "adnd": (
        "Tam: fighter 4/thief 5, AC 3, STR 18/80, DEX 17, dagger +1, off-hand dagger, long bow, buckler",
        "Gerd: ranger 9, AC -2, STR 5, DEX 4, halberd, heavy crossbow, dart",
        "Ghoul: AC 6, HD 2, size L, #AT 3, Dmg 1/1-3/2-8",
        "Orc: AC 6, HD 1",
        "Stranger",
    ),
}
many = settings(max_examples=max(250, settings().max_examples))


def any_value(setting, random):
    if isinstance(setting, Flag):
        return random.random() < 0.5
    if isinstance(setting, Number):
        return random.randint(max(setting.low, -6), min(setting.high, 6))
    if isinstance(setting, Pick):
        return random.choice(list(setting.choices))
    if isinstance(setting, Row):
        return random.choices(list(setting.each.choices), k=random.randint(2, 3))
    return random.choice(["dagger", "bow", "claw", "halberd"])


def some_of(declared, random):
    return {each.name: any_value(each, random) for each in declared if random.random() < 0.2}


def any_exchange(seed):
    """The scene and how it came out, or the error that it raised."""
    random = Random(seed)
    maneuver = random.choice(list(MANEUVERS.values()))
    actor, *targets = random.choices(LINES[maneuver.system], k=4 if maneuver.many_targets else 2)
    options = some_of(options_of(maneuver, {}), random) | {"override": random.random() < 0.8}

    def table(prompt):
        if isinstance(prompt, DicePrompt):
            return tuple(random.randint(1, prompt.sides) for _ in range(prompt.count))
        return (random.randrange(len(prompt.labels) if isinstance(prompt, ChoicePrompt) else 9),)

    try:
        scene = scene_of(
            maneuver.id, actor, targets, some_of(GAMES[maneuver.system].switches, random), **options
        )
        return scene, try_exchange(scene, table)[0]
    except InputError as error:
        return None, error


@many
@given(st.integers())
def test_it_gives_a_result_that_replays_or_a_clear_error(seed):
    scene, tried = any_exchange(seed)
    if scene is None:
        assert re.search(
            r"is not available|has no weapon|no attack \d|makes \d|“slots”|not known", str(tried)
        )
        return
    assert try_exchange(scene, recorded(tried.answers))[0] == tried
    assert not re.search(r"None|\.\.|  ", str(tried.outcome))
    assert all(strike.hit or not (strike.damage or strike.effects) for strike in tried.outcome.strikes)


def shown_need(heading, *, descending):
    """Add up a heading such as "need 9 (THAC0 14, AC 6, STR +1, Hook −2)", as its reader would."""
    terms = heading.replace("−", "-").split(": need ")[1]
    terms = re.sub(r", [^,]* \(not counted\)(?=, [^,]*[+-]\d|\)$)", "", terms)
    ac = int(re.search(r"\bAC (?:-?\d+ → )?(-?\d+)", terms)[1])
    bonuses = sum(map(int, re.findall(r" ([+-]\d+)", re.sub(r"(AC|→|THAC0) -\d+", "", terms))))
    return int(re.search(r"THAC0 (-?\d+)", terms)[1]) - ac - bonuses if descending else ac - bonuses


@many
@given(st.integers())
def test_the_sum_shown_is_the_sum_used(seed):
    scene, tried = any_exchange(seed)
    if scene is None or any("saves the block" in line.text for line in tried.lines):
        return
    descending = scene.order.maneuver.system == "adnd"
    only_numbers = scene.rulings.as_dict().get("natural_rolls") is False
    for heading, roll in zip(tried.lines, tried.lines[1:], strict=False):
        if heading.is_heading and ": need " in heading.text and roll.faces:
            [face], need = roll.faces, shown_need(heading.text, descending=descending)
            hits = face >= need if only_numbers or 1 < face < 20 else face == 20
            assert (" hits" in roll.text) == hits, heading.text
            clamped = max(1, need) if only_numbers else min(20, max(2, need))
            assert f": need {clamped} (" in heading.text
