"""What a command did, as changes to fields. They apply without rules, so mending one spares old fights.

An event is `[who, field, value]`: `who` is a member's id, or "" for the fight itself; an empty `field` is
a whole new member.
"""

from dataclasses import replace
from typing import Any

from maneuvers.core.records import DamagedError, decode, encode, field_types
from maneuvers.exchange.staging import read_rulings
from maneuvers.fight.state import MAX_MEMBERS, Fight, Member

Event = list[Any]

_FIXED = {"id", "system", "members"}


def _changes(who: str, before: object, after: object) -> list[Event]:
    names = (name for name in field_types(type(after)) if name not in _FIXED)  # type: ignore[arg-type]
    return [
        [who, name, encode(getattr(after, name))]
        for name in names
        if getattr(after, name) != getattr(before, name)
    ]


def events_between(before: Fight, after: Fight) -> list[Event]:
    events = _changes("", before, after)
    for earlier, member in zip(before.members, after.members, strict=False):
        if member is not earlier:
            events += _changes(member.id, earlier, member)
    return events + [[member.id, "", encode(member)] for member in after.members[len(before.members) :]]


def _value(kind: type, name: str, data: object) -> dict[str, Any]:
    if name in _FIXED or name not in field_types(kind):
        raise DamagedError(f"An event changes an unknown field, {name[:40]!r}.")
    return {name: decode(field_types(kind)[name], data)}


def applied(fight: Fight, events: object) -> Fight:
    members, fields = {member.id: member for member in fight.members}, dict[str, Any]()
    for event in events if isinstance(events, list) else [None]:
        match event:
            case ["", str(name), data]:
                fields |= _value(Fight, name, data)
            case [str(who), "", data] if who not in members and len(members) < MAX_MEMBERS:
                members[who] = replace(decode(Member, data), id=who)
            case [str(who), str(name), data] if who in members:
                members[who] = replace(members[who], **_value(Member, name, data))
            case _:
                raise DamagedError("An event cannot be read.")
    if "rulings" in fields:
        read_rulings(fields["rulings"].as_dict())
    after = replace(fight, members=tuple(members.values()), **fields)
    _require_sound(after, {event[0] for event in events})  # type: ignore[attr-defined]
    return after


def _require_sound(fight: Fight, changed: set[str]) -> None:
    ids = {member.id for member in fight.members} | {""}
    for member in fight.members:
        if member.id in changed and (member.sheet.system != fight.system or member.target not in ids):
            raise DamagedError(f"{member.name} does not fit this fight.")
