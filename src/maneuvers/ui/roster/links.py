"""A parcel in an address's fragment, which browsers never send to a server.

It is compressed with zlib, whose end mark and checksum show a link that was cut or changed. It is spelled
in base 32: chat apps leave letters and digits alone, and a QR code packs capitals tighter than base 64.
"""

import re
import zlib
from base64 import b32decode, b32encode

from maneuvers.core.records import DamagedError
from maneuvers.errors import InputError, TooLargeError
from maneuvers.ui.roster.parcel import Parcel

MARK = "#share="
MAX_LINK = 60_000
"""Characters after the mark. Browsers start to refuse addresses not far above this."""
MAX_UNPACKED = 2_000_000

_CUT_SHORT = "It is cut short. Ask for it again, or for a file."
_CHANGED = "Part of it was changed or lost on the way. Ask for it again, or for a file."
_ASK_FOR_A_FILE = "Ask for a file instead."
_SPARE_LETTERS = {1, 3, 6}
"""No whole number of bytes leaves this many letters in base 32's last group of eight."""


def write_link(site: str, parcel: Parcel) -> str | None:
    """None if it is too large for a link."""
    text = parcel.text().encode()
    if len(text) > MAX_UNPACKED:
        return None
    letters = b32encode(zlib.compress(text, 9)).decode().rstrip("=")
    return site + MARK + letters if len(letters) <= MAX_LINK else None


def read_link(link: str) -> Parcel:
    """Whatever stands before the mark, or after the letters, is the message that the link came in."""
    try:
        return Parcel.from_text(_unpacked(_bytes_of(link.partition(MARK)[2])))
    except InputError as error:
        raise type(error)(f"This link cannot be opened. {error}") from error


def _bytes_of(text: str) -> bytes:
    unwrapped = "".join(text.split())  # Mail breaks long lines.
    letters = re.split(r"[^A-Za-z2-7]", unwrapped, maxsplit=1)[0]
    if len(letters) > MAX_LINK:
        raise TooLargeError(f"It is longer than {MAX_LINK:,} characters. {_ASK_FOR_A_FILE}")
    if len(letters) % 8 in _SPARE_LETTERS:
        letters = letters[:-1]
    return b32decode(letters + "=" * (-len(letters) % 8), casefold=True)


def _unpacked(packed: bytes) -> str:
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(packed, MAX_UNPACKED + 1)
    except zlib.error as error:
        raise DamagedError(_CHANGED) from error
    if len(data) > MAX_UNPACKED:
        raise TooLargeError(f"It unpacks to more than {MAX_UNPACKED // 10**6} MB. {_ASK_FOR_A_FILE}")
    if not unpacker.eof:
        raise DamagedError(_CUT_SHORT)
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        raise DamagedError("It is not a Maneuvers share.") from error
