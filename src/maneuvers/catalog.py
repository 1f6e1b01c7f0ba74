"""Every game and every maneuver, by id."""

from typing import Any

from maneuvers.adnd.game import ADND
from maneuvers.core.maneuver import Game, Maneuver
from maneuvers.core.settings import Setting
from maneuvers.d20.game import D20
from maneuvers.errors import InputError

GAMES: dict[str, Game[Any]] = {game.id: game for game in (D20, ADND)}
MANEUVERS: dict[str, Maneuver[Any]] = {each.id: each for game in GAMES.values() for each in game.maneuvers}
SWITCHES: dict[str, Setting[Any]] = {each.name: each for game in GAMES.values() for each in game.switches}


def find_maneuver(maneuver_id: str) -> Maneuver[Any]:
    if isinstance(maneuver_id, str) and maneuver_id in MANEUVERS:
        return MANEUVERS[maneuver_id]
    from difflib import get_close_matches

    near = get_close_matches(str(maneuver_id)[:80], MANEUVERS, n=1)
    hint = f"Did you mean “{near[0]}”?" if near else "Ids look like “adnd.polearm.hook”."
    raise InputError(f"There is no maneuver {maneuver_id!r}. {hint}")
