"""The Fight screen's state: the journal, the command being entered, and what is selected."""

from dataclasses import dataclass, replace

from maneuvers.core.records import dump, parse
from maneuvers.core.sheet import Sheet
from maneuvers.errors import InputError, require_between
from maneuvers.fight.commands import Command, decode_command, encode_command
from maneuvers.fight.journal import Journal
from maneuvers.fight.state import MAX_MEMBERS, Fight, Member
from maneuvers.ui.app import App
from maneuvers.ui.dice_entry import DiceEntry
from maneuvers.ui.fight.store import JournalStore
from maneuvers.ui.storage import Document
from maneuvers.ui.table import Entry, Table


@dataclass(frozen=True)
class Draft:
    """A command that is waiting for dice. With none yet, a group's hits are still being picked."""

    command: str
    dice: DiceEntry | None = None


@dataclass(frozen=True)
class Foe:
    sheet: Sheet
    count: int = 1
    entry: int = 0
    """The roster entry that it came from, whose latest sheet is the one used."""

    def __post_init__(self) -> None:
        require_between("The number of foes", self.count, 1, MAX_MEMBERS)


@dataclass(frozen=True)
class Desk:
    """What is saved beside the journal: the half-entered command, and the line-up for the next fight."""

    draft: Draft | None = None
    tab: str = ""
    foes: tuple[Foe, ...] = ()
    party: str = ""
    absent: tuple[int, ...] = ()
    roll_hit_points: bool = False
    borrowed: bool = False
    """The fight came from another device, so its members' ids are not this roster's."""


class Session:
    def __init__(self, app: App) -> None:
        self.store = JournalStore(app.device)
        self.desk = Document(app.device, "desk", "fight set-up", Desk, Desk)
        self.picked: tuple[str, ...] = ()
        """Who the next declaration is for."""
        self.picked_by_hand = False
        self.previous: Journal | None = None
        """The fight that ended before this one began, in case starting was a slip of the thumb."""
        app.kept += [self.store, self.desk]

    @property
    def journal(self) -> Journal:
        if self.store.journal is None:
            raise InputError("There is no fight yet.")
        return self.store.journal

    @property
    def fight(self) -> Fight:
        return self.journal.fight

    @property
    def is_running(self) -> bool:
        return self.store.journal is not None and not self.fight.over

    @property
    def drafted(self) -> Command | None:
        draft = self.desk.value.draft
        try:
            return decode_command(parse(draft.command)) if draft and self.is_running else None
        except InputError:
            return None

    @property
    def dice(self) -> DiceEntry | None:
        draft = self.desk.value.draft
        return draft.dice if draft else None

    @property
    def tab(self) -> str:
        """The step of the round that is on show."""
        if self.desk.value.tab:
            return self.desk.value.tab
        return "act" if self.fight.ordered else "initiative" if self.fight.system == "d20" else "declare"

    def draft(self, command: Command | None, dice: DiceEntry | None = None) -> None:
        draft = Draft(dump(encode_command(command)), dice) if command else None
        self.desk.set(replace(self.desk.value, draft=draft))

    def pick(self, member_ids: tuple[str, ...] = ()) -> None:
        """The app's own choice, which the next tap on a line replaces instead of adding to."""
        self.picked, self.picked_by_hand = member_ids, False

    def show_tab(self, tab: str) -> None:
        self.desk.set(replace(self.desk.value, tab=tab))

    @property
    def can_unstart(self) -> bool:
        return len(self.journal.entries) == 1 and not self.desk.value.borrowed

    def entry_of(self, member: Member, table: Table) -> Entry | None:
        """The roster entry that a member stands for. In a borrowed fight, the name has to agree too."""
        entry = table.find(member.entry) if member.entry else None
        if entry is None or entry.sheet.system != member.sheet.system:
            return None
        return None if self.desk.value.borrowed and entry.sheet.name != member.name else entry

    def take_up(self, journal: Journal | None, *, borrowed: bool = False) -> None:
        """Puts another fight in the place of this one."""
        self.previous = None if self.is_running else self.store.journal
        self.store.replace(journal)
        self.desk.set(replace(self.desk.value, draft=None, tab="", borrowed=borrowed))
        self.pick()
