"""One button opens any file: a backup, something shared, or stat blocks as plain text."""

from maneuvers.core.records import DamagedError, parse
from maneuvers.errors import InputError
from maneuvers.ui.actions import Tap, action
from maneuvers.ui.app import App
from maneuvers.ui.roster import backup, parcel
from maneuvers.ui.roster.backing_up import BackupTools, Restoring
from maneuvers.ui.roster.links import MARK, read_link
from maneuvers.ui.roster.pasting import TEXT, Paste, open_paste
from maneuvers.ui.roster.receiving import offer


def _open_record(app: App, text: str) -> None:
    envelope = parse(text)
    kind = envelope.get("format") if isinstance(envelope, dict) else None
    if kind == f"maneuvers.{backup.FORMAT}":
        app.open(Restoring(backup.Backup.from_text(text)))
    elif kind == f"maneuvers.{parcel.FORMAT}":
        offer(app, parcel.Parcel.from_text(text))
    else:
        raise DamagedError("It is not a backup or a share from Maneuvers.")
    app.part(Paste).is_open = False


def _open_text(app: App, text: str) -> None:
    from maneuvers.statblocks.limits import MAX_TEXT, require_at_most

    if "\0" in text:
        raise InputError("It is not plain text. From a PDF or a document, copy the stat block and paste it.")
    require_at_most("It", len(text), MAX_TEXT)
    app.retype(**{TEXT: text})
    open_paste(app)


@action
def open_file(app: App, tap: Tap) -> None:
    text = tap.value.removeprefix("\ufeff").strip()
    is_record = text.startswith("{") or isinstance(app.layer, BackupTools)
    if MARK in text and not is_record:
        offer(app, read_link(text))
        return
    try:
        if not text:
            raise InputError("It is empty.")
        (_open_record if is_record else _open_text)(app, text)
    except InputError as error:
        raise type(error)(f"This file cannot be opened. {error} Nothing was changed.") from error
