"""Which maneuvers someone could choose, in the order that they are likeliest to want them."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple

from maneuvers.engine.scene import Declared, Ruleset, Scene
from maneuvers.engine.sheet import Sheet
from maneuvers.engine.staging import refusals, stage
from maneuvers.rules.maneuver import Maneuver
from maneuvers.rules.settings import WEAPON, Flag

_GENERAL = "General"
_SPECIALITIES_FIRST = 3
"""More would crowd the general maneuvers out of a short list."""


class Repertoire(NamedTuple):
    usable: tuple[Scene[Any], ...]
    refused: tuple[tuple[Maneuver, str], ...]
    """Each with its first reason. The banned are in neither."""


def repertoire(scenes: Iterable[Scene[Any]]) -> Repertoire:
    """`scenes` has one for each maneuver, the plain attack first.

    After it come a character's specialities with the weapon in hand, the general maneuvers, and the rest.
    """
    weighed = [(scene, refusals(scene)) for scene in scenes]
    in_hand = weighed[0][0].game.weapon(weighed[0][0])
    plain, special, general, other = (list[Scene[Any]]() for _ in range(4))
    for scene in (scene for scene, reasons in weighed if not reasons):
        maneuver = scene.order.maneuver
        if not maneuver.house_rule or maneuver.id.count(".") == 1:
            plain.append(scene)
        elif maneuver.group == _GENERAL:
            general.append(scene)
        elif scene.game.weapon(scene) == in_hand:
            special.insert(0, scene)  # The catalog goes from what anyone can do to what few can.
        else:
            other.append(scene)
    first = _SPECIALITIES_FIRST if weighed[0][0].actor.sheet.has_class else 0
    usable = *plain, *special[:first], *general, *special[first:], *other
    return Repertoire(
        usable,
        tuple(
            (scene.order.maneuver, why[0])
            for scene, why in weighed
            if why and not scene.order.maneuver.banned
        ),
    )


def ways(maneuver: Maneuver, sheet: Sheet, foe: Sheet, ruleset: Ruleset) -> Iterator[Scene[Any]]:
    """The maneuver with each weapon that allows it, the usual one first, given any initiative it needs."""
    game, seen = ruleset.game, set()
    granted = {each.name: True for each in maneuver.options if isinstance(each, Flag) and not each.when}
    usual = stage(ruleset, maneuver.id, sheet, [foe], granted)
    options = (usual.options.with_value(WEAPON, name) for name in game.choices(usual, WEAPON))
    for scene in chain([usual], (usual.declaring(Declared(maneuver, each)) for each in options)):
        if not refusals(scene) and (weapon := game.weapon(scene)) not in seen:
            seen.add(weapon)
            yield scene
