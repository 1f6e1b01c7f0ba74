import subprocess
import sys

import pytest

import maneuvers
from maneuvers import read_combatants, resolve

[TAM] = read_combatants("Tam: fighter 6, AC 4, hp 40, guisarme")
[FOE] = read_combatants("Foe: AC 5; HD 1; hp 4; #AT 1; Dmg 1-6")
[KESH] = read_combatants("Kesh: level 8, AC 19, BAB +8, Fort +6, scimitar +10/+5 (1d6+3)")


def test_every_export_can_be_called():
    assert {"read_combatants", "resolve"} <= set(maneuvers.__all__)
    assert all(callable(getattr(maneuvers, name)) for name in maneuvers.__all__)


def test_importing_the_package_loads_nothing_else():
    code = "import sys, maneuvers; print([name for name in sys.modules if name.startswith('maneuvers.')])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_a_combatant_has_the_public_fields():
    assert (TAM.name, TAM.hp, TAM.ac, TAM.level, TAM.thac0) == ("Tam", 40, 4, 6, 15)
    assert (KESH.hp, KESH.level, KESH.bab, KESH.fort) == (None, 8, 8, 6)


def test_a_result_has_the_public_fields():
    result = resolve("adnd.polearm.hook", TAM, [FOE], dice=[12, 11])
    [strike] = result.strikes
    assert (strike.target, strike.need, strike.hit, strike.critical) == ("Foe", 12, True, False)
    assert (strike.damage, strike.effects, result.actor_ac.melee, result.actor_ac.missile) == (
        0,
        {"prone"},
        4,
        4,
    )
    assert str(result).startswith("Foe is pulled to the ground.\n")
    assert str(result).endswith("Ruling: Disarm, Check and Hook deal no damage. (control_deals_damage)")


def test_without_dice_it_rolls_its_own():
    damages = {resolve("adnd.attack", TAM, [FOE]).strikes[0].damage for _ in range(60)}
    assert {0} < damages <= {0, *range(2, 9)}


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"dice": [21]}, "A d20 has no 21"),
        ({"dice": [0]}, "A d20 has no 0"),
        ({"dice": [15, 1, 5]}, "A d4 has no 5"),
        ({"dice": []}, "Too few dice: 0 given"),
        ({"dice": [15, 3]}, "Too few dice.*2d4"),
        ({"dice": [2, 7]}, "Too many dice.*7 unused"),
        ({"dice": [2.0]}, "whole number, not 2.0"),
        ({"dice": [True]}, "whole number, not True"),
        ({"dice": "12"}, "list of faces"),
        ({"dice": 12}, "list of faces"),
        ({"maneuver": "adnd.polearm.hok"}, "Did you mean “adnd.polearm.hook”"),
        ({"maneuver": None}, "no maneuver None"),
        ({"maneuver": ["adnd.attack"]}, "no maneuver"),
        ({"maneuver": "d20.attack"}, "Tam is made for AD&D"),
        ({"targets": [KESH]}, "Kesh is made for d20"),
        ({"actor": "Tam"}, "'Tam' is not a combatant"),
        ({"targets": "Foe"}, "'Foe' is not a combatant"),
        ({"targets": None}, "None is not a combatant"),
        ({"targets": []}, "needs a target"),
        ({"targets": [FOE, FOE]}, "one target, not 2"),
        ({"maneuver": "adnd.polearm.sweep", "targets": [FOE] * 25}, "24 targets at most"),
        ({"options": ["rear"]}, "“options” must map names to values"),
        ({"options": {"points": 2}}, "'points' is not an option of Attack"),
        ({"options": {"flanking": True}}, "'flanking' is not an option"),
        ({"options": {"rear": "yes"}}, "“rear” must be True or False"),
        ({"options": {"modifier": "2"}}, "“modifier” must be a whole number"),
        ({"options": {"range": "far"}}, "short, medium, long or point_blank, not 'far'"),
        ({"options": {"weapon": "lute"}}, "no weapon called “lute”, only guisarme"),
        ({"options": {"weapon": 3}}, "“weapon” must be a name"),
        ({"options": {"attack": 2}}, "makes 1 attack, not 2"),
        ({"options": {"stance": "adnd.general.dodge"}}, "“stance” must be"),
        ({"options": {"target_maneuver": "d20.parry"}}, "“target_maneuver” must be"),
        ({"options": {"target_options": {"luck": 1}}}, "'luck' is not an option"),
        ({"maneuver": "adnd.polearm.hook", "options": {"attack": 2}}, "makes 1 attack, not 2"),
        ({"maneuver": "adnd.general.fight_aggressively", "options": {"points": 5}}, "from 1 to 4, not 5"),
        ({"maneuver": "adnd.fighter.disarm", "options": {"penalty": -1}}, "“penalty” must be from 0"),
        ({"rulings": {"crits": True}}, "'crits' is not a table ruling"),
        ({"rulings": {"criticals": 1}}, "“criticals” must be True or False"),
        ({"rulings": {"initiative": "d12"}}, "“initiative” must be d6_high"),
        ({"rulings": "criticals"}, "“rulings” must map names to values"),
    ],
)
def test_bad_input_names_its_cause(wrong, cause):
    with pytest.raises(ValueError, match=cause):
        resolve(**{"maneuver": "adnd.attack", "actor": TAM, "targets": [FOE], "dice": [2]} | wrong)


@pytest.mark.parametrize(
    ("maneuver", "options", "cause"),
    [
        ("d20.attack", {"attack": 3}, "there is no attack 3"),
        ("d20.full_attack", {"slots": ["d20.attack"]}, "has 2 attacks, but “slots” names 1"),
        ("d20.full_attack", {"slots": ["d20.attack", "d20.full_attack"]}, "not 'd20.full_attack'"),
        ("d20.full_attack", {"slots": "d20.attack"}, "must be a list"),
    ],
)
def test_an_attack_that_the_routine_lacks_is_refused(maneuver, options, cause):
    with pytest.raises(ValueError, match=cause):
        resolve(maneuver, KESH, [KESH], options=options)
