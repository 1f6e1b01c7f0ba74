"""Saving throws called for by the game master, with the bonuses that the fight knows of."""

from maneuvers.adnd.options import all_rules_of
from maneuvers.core.modifiers import Modifier, Origin, nonzero, total
from maneuvers.d20.conditions import save_modifiers
from maneuvers.d20.strike import lowest_hit
from maneuvers.dice.questions import Roll
from maneuvers.errors import InputError
from maneuvers.fight import adnd, d20
from maneuvers.fight.state import Member
from maneuvers.fight.work import Work

SAVES = {
    "adnd": {"area": "Breath or area", "other": "Anything else"},
    "d20": {"fort": "Fortitude", "ref": "Reflex", "will": "Will"},
}


def _adnd_need(member: Member, kind: str, number: int) -> tuple[int, tuple[Modifier, ...]]:
    who = adnd.participant(member)
    dodging = (
        Modifier(each.area_saves * (kind == "area"), each.name, Origin.HOUSE)
        for each in all_rules_of(who.declared)
    )
    modifiers = nonzero(*dodging, *who.bonuses("saves"))
    return number - total(modifiers), modifiers


def _d20_need(member: Member, kind: str, difficulty: int) -> tuple[int, tuple[Modifier, ...]]:
    bonus, name = getattr(member.sheet, kind), SAVES["d20"][kind]
    if bonus is None:
        raise InputError(f"{member.name}'s {name} save is not known. Edit the sheet to give it.")
    modifiers = (Modifier(bonus, name, Origin.BASE), *save_modifiers(d20.participant(member)))
    return lowest_hit(total(modifiers), difficulty), modifiers


def roll_save(work: Work, member: Member, kind: str, number: int) -> bool:
    system = work.fight.system
    if kind not in SAVES[system]:
        raise InputError(f"There is no save {kind!r} in this game.")
    need, modifiers = (_d20_need if system == "d20" else _adnd_need)(member, kind, number)
    terms = ", ".join((f"{'DC' if system == 'd20' else 'save'} {number}", *map(str, modifiers)))

    def saves(face: int) -> bool:
        return face >= need

    def tell(face: int) -> str:
        return f"{member.name} {'saves' if saves(face) else 'fails'}, needing {need} ({terms})"

    return work.script.roll(
        Roll(member.name, "saving throw", 20, saves, tell, f"{need} or more saves", saves)
    )
