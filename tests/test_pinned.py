"""Results, odds, advice and fights are as the first release gave them, over a small seeded sample.

Only numbers are pinned, so that wording may change. Where a wrong result is corrected, mend its line in
the fixture by hand.
"""

import json
from pathlib import Path

import pytest

from maneuvers.engine.exchange import try_exchange
from maneuvers.errors import InputError
from maneuvers.probability.advice import advise
from maneuvers.probability.odds import odds_of
from tests.support import cases

FIXTURE = Path(__file__).parent / "fixtures/pinned.jsonl"


def result(random):
    outcome = try_exchange(cases.any_scene(random), cases.answers_from(random))[0].outcome
    strikes = [[each.need, each.hit, each.damage, *sorted(each.effects)] for each in outcome.strikes]
    return [outcome.actor_ac.melee, outcome.actor_ac.missile, *strikes]


def odds(random):
    found = odds_of(cases.any_scene(random), {})
    return [str(found.hit), str(found.mean), *(f"{chance} {name}" for name, chance in found.effects.items())]


def advice(random):
    ranked = advise(cases.any_scene(random), random.choice(["damage", "safest", "control"])).ranked
    return [
        f"{(each.choice or each.scene.order).maneuver.id} {each.dealt} {each.taken}" for each in ranked[:3]
    ]


def fight(random):
    journal = cases.any_fight(random)
    for _ in range(60):
        try:
            journal.do(cases.any_command(random, journal.fight), cases.answers_from(random))
        except InputError:
            continue
    members = [[each.wounds, *sorted(had.name for had in each.conditions)] for each in journal.fight.members]
    return [journal.cursor, journal.fight.round, *members]


@pytest.mark.parametrize("kind", [result, odds, advice, fight])
def test_it_is_as_pinned(kind):
    lines = map(json.loads, FIXTURE.read_text("utf-8").splitlines())
    pinned = {seed: numbers for name, seed, numbers in lines if name == kind.__name__}
    assert len(pinned) >= 12
    assert {seed: kind(cases.FirstRelease(seed)) for seed in pinned} == pinned
