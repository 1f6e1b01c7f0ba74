"""What must hold of every declaration."""

from collections import Counter

import pytest

from maneuvers.adnd import cast as adnd_cast
from maneuvers.catalog import GAMES, MANEUVERS, SWITCHES
from maneuvers.d20 import cast as d20_cast
from maneuvers.exchange.staging import refusals
from tests.support.rules import play, scene_of

CASTS = {
    "d20": (d20_cast.MARA, d20_cast.OGRE),
    "adnd": (adnd_cast.BRANN, adnd_cast.ODILE, adnd_cast.WICK, adnd_cast.ILSE, adnd_cast.ORC),
}
TOPICS = [topic.id for game in GAMES.values() for topic in game.topics]
every_maneuver = pytest.mark.parametrize("maneuver", MANEUVERS.values(), ids=MANEUVERS)


def worked(maneuver):
    example = maneuver.example
    return play(maneuver.id, example.actor, example.targets, example.dice, **example.options)


def test_the_house_rules_and_the_plain_attacks_are_all_there():
    groups = Counter(each.id.rpartition(".")[0] for each in MANEUVERS.values() if each.house_rule)
    sizes = {"general": 5, "thief": 2, "fighter": 3, "shield": 3, "polearm": 4, "two_weapon": 4}
    sizes |= {"hurled": 3, "crossbow": 4, "bow": 5}
    assert groups == {"d20": 4, **{f"adnd.{group}": size for group, size in sizes.items()}}
    plain = {each.id for each in MANEUVERS.values() if not each.house_rule}
    assert plain == {"d20.attack", "d20.full_attack", "adnd.attack"}


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_titles_and_ids_are_unique(game):
    assert len({each.title for each in game.maneuvers}) == len(game.maneuvers)
    ids = [each.id for each in (*game.maneuvers, *game.topics)]
    assert len(set(ids)) == len(ids)


def test_every_switch_is_on_some_card():
    assert {switch.name for each in MANEUVERS.values() for switch in each.switches} == set(SWITCHES)


@every_maneuver
def test_a_card_is_complete_and_its_links_lead_somewhere(maneuver):
    assert maneuver.rule
    assert all(text.endswith(".") for text in (maneuver.summary, *maneuver.rule, *maneuver.rulings))
    assert set(maneuver.see) <= {*TOPICS, *MANEUVERS}


@pytest.mark.parametrize(
    ("maneuver", "timing"),
    [
        ("polearm.hook", "every attack"),
        ("polearm.smashing_blow", "takes one attack"),
        ("polearm.sweep", "all the round's attacks"),
        ("shield.bash", "adds one attack"),
    ],
)
def test_a_card_says_how_much_of_the_round_it_takes(maneuver, timing):
    assert timing in " ".join(MANEUVERS[f"adnd.{maneuver}"].timing)


@every_maneuver
def test_the_worked_example_shows_the_maneuver_succeeding(maneuver):
    result = worked(maneuver)
    assert any(strike.hit for strike in result.strikes) == (
        maneuver.needs_target and maneuver.id != "d20.parry"
    )


@every_maneuver
def test_someone_in_the_cast_can_try_it(maneuver):
    cast = CASTS[maneuver.system]
    assert any(not refusals(scene_of(maneuver.id, actor, cast[-1])) for actor in cast)


def test_a_dodge_gives_its_ac_once():
    assert str(worked(MANEUVERS["adnd.general.dodge"])).count("AC 5 → 2") == 1
