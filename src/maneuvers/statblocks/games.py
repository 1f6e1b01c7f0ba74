"""Telling which game a line belongs to."""

import re
from collections.abc import Sequence

from maneuvers.core.sheet import SYSTEMS
from maneuvers.errors import InputError
from maneuvers.statblocks.anatomy import is_natural
from maneuvers.statblocks.classes import ADND_CLASSES, D20_CLASSES, class_names
from maneuvers.statblocks.draft import Draft
from maneuvers.statblocks.parts import ARMS, GAME, UNUSED, Part
from maneuvers.statblocks.scanning import quoted

_D20_KEYS = frozenset({"bab", "fort", "ref", "will", "flat_footed", "touch", "dodge", "dr", "feats"})
_ADND_KEYS = frozenset({"thac0", "rate", "damage", "breath"})
_D20_ATTACK = re.compile(r"[+-]\d+/[+-]\d|\d (?:melee|ranged)\b|/ ?(?:1\d-20|x ?\d)|\+\?| plus \d*d\d")

# An AC outside these is rare enough in one game to point to the other, given a second statistic.
_HIGHEST_LIKELY_ADND_AC = 12
_LOWEST_LIKELY_D20_AC = 8


def proofs(parts: Sequence[Part]) -> dict[str, str]:
    """For each game, the first part that only it has."""
    found: dict[str, str] = {}
    for part in parts:
        if system := _only_game_with(part):
            found.setdefault(system, part.text)
    return found


def _only_game_with(part: Part) -> str | None:
    value = part.value.lower()
    if part.key == GAME:
        return value
    if part.key in _D20_KEYS or (part.key == ARMS and _D20_ATTACK.search(value)):
        return "d20"
    if part.key in _ADND_KEYS or (part.key == "str" and re.match(r"18 ?[/(] ?\d\d", value)):
        return "adnd"
    return None


def _hint(part: Part) -> str | None:
    """The game that a part is at home in, though a sheet for the other could have it too."""
    value = part.value.lower()
    if part.key == "class" and (names := class_names(value)):
        return "adnd" if names - D20_CLASSES else "d20" if names - ADND_CLASSES.keys() else None
    if part.key in ("type", "init"):
        return "d20"
    if part.key == ARMS and is_natural(value):
        return "d20" if re.search(r" [+-]\d+ ?\(", value) else "adnd" if re.search(r"\d/\d", value) else None
    if part.key == UNUSED and re.match(r"mv|ml", part.text.lower()):
        return "adnd"
    return None


def _likely_game(parts: Sequence[Part]) -> tuple[str, str] | None:
    hints = {system: part.text for part in parts if (system := _hint(part))}
    has_more_than_ac = any(part.key in ("class", "hd", "level", ARMS) for part in parts)
    for part in parts:
        if part.key == "ac" and has_more_than_ac and (ac := re.match(r"-?\d{1,9}", part.value)):
            if int(ac[0]) > _HIGHEST_LIKELY_ADND_AC:
                hints.setdefault("d20", part.text)
            elif int(ac[0]) < _LOWEST_LIKELY_D20_AC:
                hints.setdefault("adnd", part.text)
    return hints.popitem() if len(hints) == 1 else None


def choose_game(parts: Sequence[Part], draft: Draft, system: str | None, fallback: str | None) -> str:
    found = proofs(parts)
    if len(found) > 1:
        raise InputError(
            f"This mixes two games: {quoted(found['d20'])} is d20 and {quoted(found['adnd'])} is AD&D."
        )
    if found:
        game, proof = found.popitem()
        require_game(game, system, quoted(proof))
        return game
    if system:
        return system
    if likely := _likely_game(parts):
        draft.assumed.append(f"{SYSTEMS[likely[0]]}, going by {quoted(likely[1])}")
        return likely[0]
    if fallback:
        draft.assumed.append(f"{SYSTEMS[fallback]}, since the text does not say which game")
        return fallback
    raise InputError(
        "The text does not say which game this is for. "
        "Choose the system, or add “d20” or “AD&D” after the name and a colon."
    )


def require_game(game: str, wanted: str | None, proof: str) -> None:
    if wanted and game != wanted:
        raise InputError(f"This is for {SYSTEMS[game]}, not {SYSTEMS[wanted]}, going by {proof}.")
