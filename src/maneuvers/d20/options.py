"""The options that d20 maneuvers share, and the attack that they pick out of a sheet."""

from collections.abc import Mapping

from maneuvers.core.scene import Participant, Scene
from maneuvers.core.settings import Flag, Name, Number
from maneuvers.d20.combatant import MAX_ATTACKS, Attack, Combatant, Swing
from maneuvers.errors import InputError
from maneuvers.text import counted, listed, signed, squashed

Fighter = Participant[Combatant]
D20Scene = Scene[Combatant]


def attacks_by_name(sheet: Combatant) -> dict[str, Attack]:
    """A name that comes twice, as claws do in two routines, is numbered the second time."""
    named: dict[str, Attack] = {}
    for attack in sheet.armory:
        name, repeat = attack.name, 1
        while name in named:
            repeat += 1
            name = f"{attack.name} {repeat}"
        named[name] = attack
    return named


def find_attack(sheet: Combatant, name: str) -> Attack:
    if not name:
        return sheet.armory[0]
    named = attacks_by_name(sheet)
    if name in named:
        return named[name]
    wanted = squashed(name).removesuffix("s")
    exact = [attack for known, attack in named.items() if squashed(known).removesuffix("s") == wanted]
    partial = [attack for known, attack in named.items() if wanted and wanted in squashed(known)]
    if matches := exact or partial:
        return matches[0]
    raise InputError(f"{sheet.name} has no weapon called “{name}”, only {listed(named)}.")


def chosen_attack(scene: D20Scene) -> Attack:
    sheet = scene.actor.sheet
    if not scene.options[WEAPON] and scene.order.maneuver.melee_only:
        return next((attack for attack in sheet.armory if not attack.ranged), sheet.armory[0])
    return find_attack(sheet, scene.options[WEAPON])


def routine(scene: D20Scene) -> tuple[Swing, ...]:
    return scene.actor.sheet.routine(chosen_attack(scene))


def chosen_swing(scene: D20Scene) -> Swing:
    swings, wanted = routine(scene), scene.options[ATTACK]
    if wanted > len(swings):
        raise InputError(
            f"{scene.actor.name} has {counted(len(swings), 'attack')} with the {swings[0].attack.name}, "
            f"so there is no attack {wanted}."
        )
    return swings[wanted - 1]


def swing_label(swing: Swing) -> str:
    return swing.attack.name if swing.bonus is None else f"{swing.attack.name} {signed(swing.bonus)}"


def _swing_labels(scene: D20Scene) -> Mapping[int, str]:
    return {place: f"{place}: {swing_label(swing)}" for place, swing in enumerate(routine(scene), 1)}


def _chosen_name(scene: D20Scene) -> str:
    chosen = chosen_attack(scene)
    return next(name for name, attack in attacks_by_name(scene.actor.sheet).items() if attack is chosen)


def _in_melee(scene: D20Scene) -> bool:
    return not chosen_attack(scene).ranged


WEAPON = Name(
    "weapon",
    "Weapon",
    "",
    lambda scene: len(scene.actor.sheet.armory) > 1,
    choices=lambda scene: attacks_by_name(scene.actor.sheet),
    chosen=_chosen_name,
)
ATTACK = Number(
    "attack",
    "Attack",
    1,
    lambda scene: len(routine(scene)) > 1,
    tracked=True,
    low=1,
    high=MAX_ATTACKS,
    choices=_swing_labels,
)
ALLIES = Number("allies", "Other allies on it", 0, _in_melee, low=0, high=99)
FLANKING = Flag("flanking", "Flanking", relevant=_in_melee)
CHARGING = Flag("charging", "Charging", tracked=True)
DEFENSIVELY = Flag("defensively", "Defensively", tracked=True)
