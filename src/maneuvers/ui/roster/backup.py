"""Everything that the app keeps, as one file. The format is a lasting promise (docs/roster.md)."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from maneuvers.core.records import DamagedError, decode, encode, seal, unseal
from maneuvers.ui.app import App
from maneuvers.ui.forms import Forms
from maneuvers.ui.roster.parcel import fight_in, parts_of
from maneuvers.ui.table import Table

if TYPE_CHECKING:
    from maneuvers.fight.journal import Journal
    from maneuvers.ui.fight.session import Desk, Session

FORMAT, VERSION = "backup", 1

_REQUIRED = {"roster", "form", "desk"}


def session_of(app: App) -> "Session":
    """The fight's code is large, so it is loaded only when it is needed."""
    from maneuvers.ui.fight.session import Session

    return app.part(Session)


@dataclass(frozen=True)
class Backup:
    table: Table
    forms: Forms
    desk: "Desk"
    fight: "Journal | None"

    @classmethod
    def of(cls, app: App) -> "Backup":
        """From memory, which is right even when storage has failed."""
        session = session_of(app)
        return cls(app.table.value, app.forms.value, session.desk.value, session.store.journal)

    def install(self, app: App) -> None:
        session = session_of(app)
        app.table.set(self.table)
        app.forms.set(self.forms)
        if self.fight is not session.store.journal:
            session.take_up(self.fight)
        session.desk.set(self.desk)

    def text(self) -> str:
        parts = {"roster": encode(self.table), "form": encode(self.forms), "desk": encode(self.desk)}
        return seal(FORMAT, VERSION, parts | ({"fight": self.fight.record()} if self.fight else {}))

    @classmethod
    def from_text(cls, text: str) -> "Backup":
        from maneuvers.ui.fight.session import Desk

        parts = parts_of(unseal(FORMAT, VERSION, text), {*_REQUIRED, "fight"})
        if missing := _REQUIRED - parts.keys():
            raise DamagedError(f"The part {min(missing)!r} is missing.")
        return cls(
            decode(Table, parts["roster"]),
            decode(Forms, parts["form"]),
            decode(Desk, parts["desk"]),
            fight_in(parts),
        )
