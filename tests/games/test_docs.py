"""The pages on the rules say what the code does."""

import doctest
import re
from dataclasses import replace
from pathlib import Path
from textwrap import dedent

import pytest

from maneuvers.engine.staging import TARGET_OPTIONS, options_of
from maneuvers.games import GAMES, all_switches, ruleset_of
from maneuvers.games.adnd import maneuvers as declarations
from tests.support import rules
from tests.support.rules import MANEUVERS

DOCS = Path(__file__).parents[2] / "docs"


def page(name):
    return (DOCS / f"{name}.md").read_text(encoding="utf-8")


def table(name, heading):
    """The cells of the rows under a heading that start with code."""
    section = page(name).split(f"# {heading}\n")[1].split("\n#")[0]
    rows = (line for line in section.splitlines() if line.startswith("| `"))
    return [[cell.strip() for cell in row.replace("`", "").split("|")[1:-1]] for row in rows]


@pytest.mark.parametrize("name", ["api", "house-rules"])
def test_the_samples_print_what_they_show(name):
    failed, attempted = doctest.testfile(str(DOCS / f"{name}.md"), module_relative=False, encoding="utf-8")
    assert attempted
    assert not failed


def test_every_id_that_is_promised_exists():
    listed = {prefix + name for prefix, names in table("api", "Maneuver ids") for name in names.split(", ")}
    assert len(listed) >= 40  # The 37 house rules and the plain attacks.
    assert listed <= set(MANEUVERS)


def test_every_option_that_is_promised_exists():
    declared = {
        option.name for each in MANEUVERS.values() for option in options_of(ruleset_of(each.system), each)
    }
    listed = {row[0] for row in table("api", "Options")}
    assert {"weapon", "rounds"} <= listed <= declared | {TARGET_OPTIONS}


def test_every_switch_is_listed_with_its_default():
    listed = {name: default.strip('"') for name, default, _ in table("rulings", "Switches")}
    assert listed == {name: str(switch.default) for name, switch in all_switches().items()}


def test_the_recipe_for_a_new_maneuver_works(monkeypatch):
    declaration, its_test = map(
        dedent, re.findall(r"```python\n(.*?) *```", page("adding-a-maneuver"), re.DOTALL)[:2]
    )
    lunge = eval(declaration, dict(vars(declarations)))
    monkeypatch.setitem(GAMES, "adnd", replace(GAMES["adnd"], maneuvers=(*declarations.MANEUVERS, lunge)))
    exec(its_test, dict(vars(rules)))
    example = lunge.example
    assert rules.play(lunge.id, example.actor, example.targets, example.dice).verdict.endswith("is run down.")


def test_every_effect_that_is_promised_can_be_given():
    rows = dict(
        re.findall(r"^\| (Both|AD&D|d20) \| (.*) \|$", page("effects").replace("`", ""), re.MULTILINE)
    )
    for game in GAMES.values():
        assert set(f"{rows['Both']}, {rows[game.name]}".split(", ")) <= set(ruleset_of(game.id).givable)
