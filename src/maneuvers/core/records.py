"""Frozen data to JSON and back, led by its type hints. A field that has its default is left out.

So the names and defaults of stored dataclasses are part of the save formats (docs/formats.md). Reading trusts
nothing, since records also arrive in links and files.
"""

import json
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, cast, get_args, get_origin, get_type_hints

from maneuvers.core.settings import Settings
from maneuvers.core.sheet import Sheet
from maneuvers.dice.expression import Dice
from maneuvers.errors import InputError
from maneuvers.text import plain_signs

T = TypeVar("T")

_LARGEST_NUMBER = 10**9


class DamagedError(InputError):
    """Stored data that is not what it should be."""


class NewerVersionError(InputError):
    """Stored data from a later release."""


@cache
def field_types(kind: type) -> dict[str, Any]:
    hints = get_type_hints(kind)
    return {field.name: hints[field.name] for field in fields(kind)}


@cache
def _defaults(kind: type) -> dict[str, object]:
    return {field.name: field.default for field in fields(kind)}


def encode(value: object) -> Any:
    if value is None or isinstance(value, bool | int | str):
        return value
    if isinstance(value, tuple):
        return [encode(each) for each in value]
    if isinstance(value, Dice):
        return plain_signs(str(value))
    if isinstance(value, Settings):
        return {name: encode(each) for name, each in value.pairs}
    record = {"system": value.system} if isinstance(value, Sheet) else {}
    for name, default in _defaults(cast("Any", type(value))).items():
        if (held := getattr(value, name)) != default:
            record[name] = encode(held)
    return record


def decode(kind: type[T], data: object) -> T:
    try:
        return cast("T", _decode(kind, data))
    except DamagedError:
        raise
    except InputError as error:
        raise DamagedError(str(error)) from error


def _expect(data: object, kind: type[T], what: str) -> T:
    if type(data) is not kind or (isinstance(data, int) and abs(data) > _LARGEST_NUMBER):
        raise DamagedError(f"Expected {what}, but found {str(data)[:40]!r}.")
    return data


def _decode(kind: Any, data: object) -> object:
    if kind in (str, int, bool):
        return _expect(data, kind, {str: "text", int: "a whole number", bool: "true or false"}[kind])
    if get_origin(kind) in (UnionType, Union):  # Only ever "something | None".
        return None if data is None else _decode(next(k for k in get_args(kind) if k is not NoneType), data)
    if get_origin(kind) is tuple:
        return tuple(_decode(get_args(kind)[0], each) for each in _expect(data, list, "a list"))
    if kind is Dice:
        return Dice.parse(_expect(data, str, "dice"))
    record = _expect(data, dict, "a record")
    if kind is Settings:
        return Settings(tuple(sorted((name, _setting(value)) for name, value in record.items())))
    if kind is Sheet:
        return _decode_sheet(record)
    if not is_dataclass(kind):
        raise TypeError(f"{kind} cannot be stored.")
    return _decode_fields(cast("type", kind), record)


def _setting(value: object) -> Any:
    if isinstance(value, list):
        return _decode(tuple[str, ...], value)
    return _decode(type(value) if isinstance(value, bool | int) else str, value)


def _decode_sheet(record: dict[str, object]) -> object:
    for sheet in Sheet.__subclasses__():
        if sheet.system == record.get("system"):
            return _decode_fields(sheet, {name: value for name, value in record.items() if name != "system"})
    raise DamagedError("A combatant belongs to neither game.")


def _decode_fields(kind: type, record: dict[str, object]) -> object:
    types = field_types(kind)
    if unknown := record.keys() - types.keys():
        raise DamagedError(f"Found an unknown field, {min(unknown)[:40]!r}.")
    for name, default in _defaults(kind).items():
        if default is MISSING and name not in record:
            raise DamagedError(f"The field {name!r} is missing.")
    return kind(**{name: _decode(types[name], value) for name, value in record.items()})


def dump(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


def parse(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise DamagedError("It is cut short, or is not JSON.") from error


def seal(name: str, version: int, data: object) -> str:
    """Encoded data as text, under the name and version of its format."""
    return dump({"format": f"maneuvers.{name}", "version": version, "data": data})


def unseal(name: str, version: int, text: str) -> Any:
    """The data that `seal` was given. `version` is the newest that the caller can read."""
    envelope = parse(text)
    if not isinstance(envelope, dict) or envelope.get("format") != f"maneuvers.{name}":
        raise DamagedError(f"It is not a Maneuvers {name}.")
    found = _expect(envelope.get("version"), int, "a version number")
    if found > version:
        raise NewerVersionError(
            f"It was made by a newer version of Maneuvers (format {found}). Update the app."
        )
    if found < 1:
        raise DamagedError(f"There is no format {found}.")
    return envelope.get("data")
