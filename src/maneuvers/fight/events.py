"""What a command did, as changes to fields. They apply without rules, so mending one spares old fights.

An event is `[who, field, value]`: `who` is a member's id, or "" for the fight itself; an empty `field` is
a whole new member.
"""

from dataclasses import fields, replace
from typing import Any

from maneuvers.catalog import GAMES, MANEUVERS
from maneuvers.core.records import DamagedError, decode, encode, field_types
from maneuvers.exchange.staging import options_of, read_rulings
from maneuvers.fight.state import MAX_MEMBERS, Fight, Member, Order

Event = list[Any]

_FIXED = {"id", "system", "members"}


def _changes(who: str, before: Fight | Member, after: Fight | Member) -> list[Event]:
    names = (field.name for field in fields(after) if field.name not in _FIXED)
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
    members, own, changed = dict(fight.by_id), dict[str, Any](), set[str]()
    for event in events if isinstance(events, list) else [None]:
        match event:
            case ["", str(name), data]:
                own |= _value(Fight, name, data)
                continue
            case [str(who), "", data] if (
                who.isdecimal() and who not in members and len(members) < MAX_MEMBERS
            ):
                members[who] = replace(decode(Member, data), id=who)
            case [str(who), str(name), data] if who in members:
                members[who] = replace(members[who], **_value(Member, name, data))
            case _:
                raise DamagedError("An event cannot be read.")
        changed.add(who)
    if "rulings" in own:
        read_rulings(own["rulings"].as_dict())
    for member in map(members.__getitem__, changed):
        orders_fit = all(_fits(order, fight.system) for order in (member.order, member.last_order))
        if (
            member.sheet.system != fight.system
            or not orders_fit
            or (member.target and member.target not in members)
        ):
            raise DamagedError(f"{member.name} does not fit this fight.")
    return replace(fight, members=tuple(members.values()), **own)


def _fits(order: Order | None, system: str) -> bool:
    """Only the kinds of values are checked. Their limits are rules, which a later release may move."""
    if order is None:
        return True
    maneuver = MANEUVERS.get(order.maneuver) or GAMES[system].attack
    declared = options_of(maneuver, order.options.as_dict())
    return maneuver.system == system and all(
        type(order.options[each]) is type(each.default) for each in declared
    )
