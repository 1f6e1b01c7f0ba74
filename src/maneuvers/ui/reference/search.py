"""Finds the cards that hold every word of a query."""

from functools import cache

from maneuvers.catalog import GAMES
from maneuvers.text import plain_signs


def _plain(text: str) -> str:
    return plain_signs(text).casefold()


@cache
def _texts() -> dict[str, str]:
    texts: dict[str, tuple[str, ...]] = {}
    for game in GAMES.values():
        for each in game.maneuvers:
            switches = (switch.label for switch in each.switches)
            texts[each.id] = (
                game.name,
                each.title,
                each.summary,
                *each.rule,
                *each.rulings,
                *each.needs,
                *switches,
            )
        for topic in game.topics:
            texts[topic.id] = (game.name, topic.title, topic.summary, *topic.facts, *topic.rulings)
    return {card: _plain(" ".join((card, *parts))) for card, parts in texts.items()}


def matching(query: str) -> frozenset[str]:
    words = _plain(query).split()
    return frozenset(card for card, text in _texts().items() if all(word in text for word in words))
