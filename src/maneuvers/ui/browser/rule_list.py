"""The reference's list, which is built with the site: choosing among its cards, and putting in a table's."""

from collections.abc import Mapping
from typing import Any

import js


class RuleList:
    def __init__(self) -> None:
        self._shown: tuple[str, ...] | None = None
        self._own: Mapping[str, str] = {}
        self._built: dict[str, Any] = {}
        """The cards that a table's own have taken the place of."""

    def show(self, ids: tuple[str, ...], own: Mapping[str, str], revealed: str) -> None:
        listing = js.document.getElementById("rule-list")
        stale = {key for key, _ in set(own.items()) ^ set(self._own.items())}
        for card_id in stale:
            self._redraw(listing, card_id, own.get(card_id))
        if stale or ids != self._shown:
            for card in listing.children:
                card.hidden = card.id not in ids
            listing.append(*map(js.document.getElementById, ids))
        if revealed in ids and (fold := js.document.getElementById(revealed).querySelector("details")):
            fold.open = True
        self._shown, self._own = ids, own

    def _redraw(self, listing: Any, card_id: str, html: str | None) -> None:
        if old := js.document.getElementById(card_id):
            old.remove()
            if card_id not in self._own:
                self._built[card_id] = old
        if html:
            listing.insertAdjacentHTML("beforeend", html)
        elif card_id in self._built:
            listing.append(self._built.pop(card_id))
