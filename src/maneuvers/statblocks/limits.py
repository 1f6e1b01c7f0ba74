"""How much is read. Patterns only backtrack within one value, so time is linear in the whole text."""

from maneuvers.errors import TooLargeError

MAX_TEXT = 200_000
MAX_VALUE = 4_000
"""Characters in one field, such as a list of attacks."""
MAX_ITEM = 300
"""Characters in one attack or piece of gear."""
MAX_COMBATANTS = 200


def require_at_most(what: str, size: int, limit: int, unit: str = "characters") -> None:
    if size > limit:
        raise TooLargeError(f"{what} has {size:,} {unit}, and the limit is {limit:,}.")
