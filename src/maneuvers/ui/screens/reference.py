"""The Rules screen. Its cards are built with the site; this chooses among them, or lists one combatant's."""

import re
from functools import lru_cache

from htpy import Node, div

from maneuvers.engine.scene import Ruleset
from maneuvers.games import GAMES, ruleset_of
from maneuvers.library.resolve_form import Resolver
from maneuvers.library.roster import RosterEntry
from maneuvers.library.search import Query
from maneuvers.text import counted
from maneuvers.ui.screens import Screen
from maneuvers.ui.shell import Frame, Shell, Tap
from maneuvers.ui.views import chip, chips, hint, icon_button, notice_place, page_header
from maneuvers.ui.views.fields import game_switch, picker, search_field
from maneuvers.ui.views.own_rules import own_sheet, usable_by
from maneuvers.ui.views.roster import roster_options
from maneuvers.ui.views.rules import list_heading, sections

_QUERY = "rules-query"
_ALL, _OWN = "all", "own"
_TOPICS = {"conditions": "Conditions", "base rules": "Basics"}
"""The sections that are not maneuvers, each with the name of its chip."""


def _with_synonyms(text: str) -> str:
    return f"{text} trip, knock down" if re.search(r"(?i)\bprone\b|\ba fall\b|\bfloor it\b", text) else text


@lru_cache(maxsize=4)
def _texts(ruleset: Ruleset) -> dict[str, tuple[str, ...]]:
    """For each card: its name, that with its group, all that it says, and that with its synonyms."""
    texts = {it.id: (it.title, it.title, it.summary, *it.facts, *it.rulings) for it in ruleset.topics}
    for it in ruleset.maneuvers.values():
        switches = (ruleset.switches[name].label for name in it.switches)
        texts[it.id] = (it.name, it.title, it.brief, it.summary, *it.text, *it.rulings, *it.needs, *switches)
    order = (card for _, cards in sections(ruleset).values() for card in cards)
    whole = {it: " ".join((ruleset.game.name, *texts[it])) for it in order}
    return {it: (*texts[it][:2], text, _with_synonyms(text)) for it, text in whole.items()}


@lru_cache(maxsize=8)
def matching(text: str, system: str) -> tuple[str, ...]:
    """The cards of both games: by name, by group, and then by text, each time this game's first."""
    query, games = Query(text), sorted(GAMES, key=system.__ne__)
    cards = [card for game in games for card in _texts(ruleset_of(game)).items()]
    return tuple(
        dict.fromkeys(card for depth in range(4) for card, texts in cards if query.matches(texts[depth]))
    )


class ReferenceScreen(Screen):
    region = "reference-tools"

    def __init__(self, shell: Shell, resolver: Resolver) -> None:
        super().__init__(shell)
        self.resolver, self.showing = resolver, _ALL

    @property
    def _reader(self) -> RosterEntry:
        """Whoever was asked for, or the user's own character, or the attacker on the form."""
        roster = self.resolver.roster.value
        asked = (each for each in roster.of_game(self.resolver.system) if each.id == self.shell.reader)
        return (
            next(asked, None) or self.resolver.forms.value.character(roster) or self.resolver.exchange.actor
        )

    @property
    def _found(self) -> tuple[str, ...] | None:
        query = self.typed.text(_QUERY)
        return matching(query, self.resolver.system) if query else None

    def view(self) -> Node:
        system, reader, found = self.resolver.system, self._reader, self._found
        roster = self.resolver.roster.value
        ruleset = roster.ruleset(system)
        own = sum(each.house_rule for each in usable_by(reader.sheet, ruleset))
        lists = {
            _ALL: f"All {sum(each.house_rule for each in ruleset.maneuvers.values())}",
            _OWN: f"{reader.sheet.name}'s {own}",
            **_TOPICS,
        }
        showing = self.showing if found is None or self.showing == _OWN else ""
        below: Node = None
        if showing == _OWN:
            readers = roster_options(roster, system, reader.id)
            whose = picker("rules-reader", "Rules for", readers, "reference.choose_reader")
            below = [chips(whose), own_sheet(reader.sheet, ruleset, found)]
        elif found:
            below = list_heading(counted(len(found), "rule"), columns=True)
        elif found is not None:
            below = hint(f"No rule has “{self.typed.text(_QUERY)}”.")
        return [
            page_header("Rules", game_switch(system, "rules-game")),
            div(class_="rule-tools stack")[
                notice_place(),
                div(class_="typed")[
                    search_field(self.typed, _QUERY, "Search: prone, crossbow…", "reference.search"),
                    icon_button("printer", "Print", "app.print_page", css="soft"),
                ],
                chips(
                    chip(text, "reference.show", name, pressed=name == showing)
                    for name, text in lists.items()
                ),
            ],
            below,
        ]

    def arrive(self, address: str) -> None:
        """A link to a card must not land on one that is hidden."""
        card = address.removeprefix("#")
        for system in GAMES:
            for anchor, (name, cards) in sections(ruleset_of(system)).items():
                if card == anchor or card in cards:
                    self.resolver.forms.change(system=system)
                    self.on_show(Tap(name if name in _TOPICS else _ALL))
                    self.shell.reveal = card

    def finish(self, frame: Frame) -> None:
        listed = sections(ruleset_of(self.resolver.system)).items()
        shown = (
            (anchor, *cards)
            for anchor, (name, cards) in listed
            if self.showing == (name if name in _TOPICS else _ALL)
        )
        is_searched = self._found is not None and self.showing != _OWN
        frame.cards = self._found if is_searched else tuple(each for section in shown for each in section)

    def on_search(self, _tap: Tap) -> None:
        if (found := self._found) is not None:
            self.shell.announcement = counted(len(found), "rule")

    def on_show(self, tap: Tap) -> None:
        self.showing, self.shell.reader = tap.arg, self._reader.id if tap.arg == _OWN else 0
        self.typed.put({_QUERY: ""})

    def on_choose_reader(self, tap: Tap) -> None:
        self.shell.reader = int(tap.value)
