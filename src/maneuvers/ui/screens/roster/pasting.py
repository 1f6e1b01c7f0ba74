"""The paste box, and its preview of what was read, assumed and ignored. The preview follows the text."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from htpy import Node, details, div, form, h2, h3, li, p, section, summary, ul
from markupsafe import Markup

from maneuvers.engine.sheet import MAX_NAME, Sheet, require_name
from maneuvers.errors import InputError
from maneuvers.games.reading import Reading, read, read_combatants, typed_parts, with_edit, write_line
from maneuvers.library.drafts import Draft
from maneuvers.library.roster import Arrival, Newcomer, arrivals, merged
from maneuvers.saves.sharing import MARK, read_link
from maneuvers.text import counted, fingerprint
from maneuvers.ui.screens.drafted import Drafted
from maneuvers.ui.screens.editor import Edited, Editor, blank_for
from maneuvers.ui.screens.roster.context import RosterContext
from maneuvers.ui.screens.roster.offers import Offer, arrival_note, arrivals_told, clash_choice
from maneuvers.ui.shell import Tap
from maneuvers.ui.views import chip, chips, dock, hint, page_header, secondary, submit
from maneuvers.ui.views.fields import text_field
from maneuvers.ui.views.roster import facts, file_button, party_field

_TEXT, _PARTY, _REPLACING = "paste-text", "paste-party", "paste-replacing"
_SYSTEM = "paste-system"
_CORRECTED, _LEFT_OUT = "paste-corrected-", "paste-left-out-"
"""With a `Found`'s key, the names of the boxes that hold what the user made of it."""
_EXAMPLES = {
    "d20": "Bandit: level 2, AC 14, hp 13, Fort +3, longsword +4 (1d8+2/19-20)",
    "adnd": "Ghouls (3): AC 6; HD 2; hp 12, 9, 7; #AT 3; Dmg 1-3/1-3/1-6",
}
_IGNORED_IN_SIGHT = 3
_WHAT_IT_READS = (
    "It reads the 3.5 SRD, Pathfinder, AD&D adventures and manuals, OSRIC and typed lines, "
    "many creatures at once. You see what was read before anything is added."
)
_NOTHING_YET = "There is nothing to add yet. Paste a stat block, or type a line."


@dataclass(frozen=True)
class Found:
    """A combatant in the text. It keeps its correction while the text around it changes."""

    reading: Reading
    key: str
    """From its name, and from how many of that name come before it."""


@lru_cache(maxsize=1)
def _read(text: str, system: str, *, ascending: bool) -> tuple[tuple[Found, ...], str]:
    """What the text holds, or why it cannot be read."""
    if not text.strip():
        return (), ""
    seen, found = Counter[str](), []
    try:
        for reading in read(text, fallback=system, ascending=ascending):
            name = fingerprint(reading.combatant.name)
            found.append(Found(reading, f"{name}-{seen[name]}"))
            seen[name] += 1
    except InputError as error:
        return (), str(error)
    return tuple(found), ""


def _remarks(reading: Reading) -> Node:
    """A manual's block has dozens of rows of no use here, which would bury what was assumed."""
    assumed, ignored = ([li[each] for each in remarks] for remarks in (reading.assumed, reading.ignored))
    is_short = len(ignored) <= _IGNORED_IN_SIGHT
    return [
        bool(assumed)
        and div(class_="assumed")[h3(class_="caption")["Assumed"], ul(class_="points")[assumed]],
        bool(ignored)
        and details(open=is_short)[summary[f"Ignored ({len(ignored)})"], ul(class_="points hint")[ignored]],
    ]


@lru_cache(maxsize=256)
def _card(found: Found, sheet: Sheet, arrival: Arrival | None, *, ascending: bool) -> Markup:
    """With no arrival, it is left out."""
    reading, key, name = found.reading, found.key, (arrival.entry.sheet if arrival else sheet).name
    source = f"{sheet.game_name} · {reading.layout}"
    return Markup(
        section(class_="card stack", id=f"found-{key}")[
            div[h2[name], hint(source, sheet != reading.combatant and " · corrected by you")],
            [facts(sheet, ascending=ascending), _remarks(reading), arrival_note(arrival)]
            if arrival
            else None,
            chips(
                bool(arrival) and chip("Correct", "roster.correct", key, name=f"Correct {name}"),
                chip(
                    "Leave out",
                    "layer.toggle",
                    _LEFT_OUT + key,
                    pressed=not arrival,
                    name=f"Leave out {name}",
                ),
            ),
        ]
    )


@lru_cache(maxsize=64)
def _corrected(sheet: Sheet, lines: str) -> Sheet:
    """`lines` are the combatant before and after its correction. The text may have changed since."""
    try:
        return with_edit(sheet, *(read_combatants(line, sheet.system)[0] for line in lines.split("\n")))
    except InputError:  # The correction does not fit what the text now says.
        return sheet


class Paste(Drafted):
    prefix = "paste-"

    def __init__(self, ctx: RosterContext) -> None:
        super().__init__(ctx.shell, Draft("paste", "Pasted text", "roster.paste", "", {_SYSTEM: ctx.system}))
        self.ctx = ctx

    @property
    def _is_ascending(self) -> bool:
        return self.ctx.roster.value.is_ascending

    @property
    def _found(self) -> tuple[Found, ...]:
        return _read(self.typed.get(_TEXT, ""), self.typed[_SYSTEM], ascending=self._is_ascending)[0]

    @property
    def _problem(self) -> str:
        return _read(self.typed.get(_TEXT, ""), self.typed[_SYSTEM], ascending=self._is_ascending)[1]

    def _sheet(self, found: Found) -> Sheet:
        lines = self.typed.get(_CORRECTED + found.key)
        return _corrected(found.reading.combatant, lines) if lines else found.reading.combatant

    def _plan(self) -> dict[Found, Arrival]:
        wanted = [each for each in self._found if not self.typed.get(_LEFT_OUT + each.key)]
        newcomers = [Newcomer(self._sheet(each), self.typed.text(_PARTY)[:MAX_NAME]) for each in wanted]
        replacing = bool(self.typed.get(_REPLACING))
        planned = arrivals(self.ctx.roster.value, newcomers, replacing=replacing, with_wounds=False)
        return dict(zip(wanted, planned, strict=True))

    def view(self) -> Node:
        plan, system = self._plan(), self.typed[_SYSTEM]
        new = sum(not each.is_known for each in plan.values())
        cards = [
            _card(each, self._sheet(each), plan.get(each), ascending=self._is_ascending)
            for each in self._found
        ]
        caption = "Stat blocks, lines or a link"
        box = text_field(self.typed, _TEXT, caption, _EXAMPLES[system], rows=5, live="layer.preview")
        return [
            page_header("Paste", chips(file_button("Open file"), chip("Clear", "layer.start_again"))),
            form(class_="fill columns", data_submit="layer.add_pasted", novalidate=True)[
                div(class_="stack paste-box")[
                    box,
                    bool(cards) and party_field(self.typed, self.ctx.roster.value, _PARTY, system),
                    clash_choice([*plan.values()], _REPLACING, replacing=bool(self.typed.get(_REPLACING))),
                ],
                div(class_="stack fill", id="preview")[
                    self._problem and p(class_="alert", id="paste-problem")[self._problem],
                    cards or hint(_WHAT_IT_READS),
                    dock(secondary("Close", "app.back"), submit(f"Add {new}" if new > 1 else "Add")),
                ],
            ],
        ]

    def append(self, text: str) -> None:
        """After what is there, unless it is there already."""
        if text not in (typed := self.typed.text(_TEXT)):
            self.typed.put({_TEXT: f"{typed}\n\n{text}".strip()})

    def on_preview(self, _tap: Tap) -> None:
        """A link is taken here too: on an iPhone, tapping one opens Safari and never the installed app."""
        text = self.typed.get(_TEXT, "")
        if MARK in text:
            offer = Offer(self.ctx, read_link(text))
            self.typed.put({_TEXT: "\n".join(line for line in text.splitlines() if MARK not in line).strip()})
            self.store()
            offer.open()
        else:
            self.shell.announcement = self._problem or f"Read {counted(len(self._found), 'combatant')}."

    def correct(self, key: str) -> None:
        found = next((each for each in self._found if each.key == key), None)
        if found is None:
            raise InputError("That combatant is no longer in the pasted text.")

        def keep(edited: Edited) -> None:
            pair = found.reading.combatant, edited.after
            self.typed[_CORRECTED + key] = "\n".join(write_line(each, typed_parts(each)) for each in pair)
            self.shell.reveal = f"found-{key}"

        sheet = self._sheet(found)
        blank = blank_for(
            f"found {key}", ("roster.correct", key), sheet.system, sheet, ascending=self._is_ascending
        )
        Editor(self.shell, blank, keep, under=self).open()

    def on_add_pasted(self, _tap: Tap) -> None:
        if not self._found:
            raise InputError(self._problem or _NOTHING_YET)
        if party := self.typed.text(_PARTY):
            require_name("A party", party)
        planned = [each for each in self._plan().values() if not each.is_known]
        if not planned:
            raise InputError("There is nobody new to add: each is left out, or is already in your roster.")
        self.ctx.changes.set_roster(merged(self.ctx.roster.value, planned), arrivals_told(planned))
        self.finish()
        self.ctx.show(planned[0].entry, unfolded=len(planned) == 1)
