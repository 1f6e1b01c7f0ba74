"""The ways to split one d20 routine among attacks and maneuvers."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import product
from operator import contains

from maneuvers.chances.advice.prospect import Prospect, Refused, Reply
from maneuvers.chances.course import Course
from maneuvers.core.conditions import Event
from maneuvers.core.scene import Declared, Scene
from maneuvers.core.steps import Step
from maneuvers.d20.attack import best_armed
from maneuvers.d20.combatant import Combatant, Swing
from maneuvers.d20.maneuver import SingleAttack
from maneuvers.d20.maneuvers import ATTACK as PLAIN
from maneuvers.d20.maneuvers import FULL_ATTACK, PUSH_BACK, SLOT_FILLERS, SLOTS
from maneuvers.d20.options import (
    WEAPON,
    D20Scene,
)
from maneuvers.errors import InputError
from maneuvers.exchange.staging import refusals
from maneuvers.text import listed, signed

MAX_SPLITS = 250
"""For one routine. Five attacks split three ways make 243."""

Split = tuple[SingleAttack, ...]


def _splits(choices: Sequence[Sequence[SingleAttack]]) -> tuple[list[Split], bool]:
    """The splits to try, and whether that is all of them. A push is mixed only with plain attacks."""
    mixed = [[filler for filler in slot if filler is not PUSH_BACK] for slot in choices]
    pushing = [[filler for filler in slot if filler in (PLAIN, PUSH_BACK)] for slot in choices]
    if len(max(mixed, key=len)) ** len(choices) <= MAX_SPLITS:
        # The first slot varies fastest, so that strong parries are weighed first and rule out the weak.
        every = (split[::-1] for slots in (mixed, pushing) for split in product(*reversed(slots)))
        return list(dict.fromkeys(every)), True
    places = range(len(choices))
    runs = ((), places[:1], places[-1:], places)
    simple = (
        tuple(filler if place in run and filler in choices[place] else PLAIN for place in places)
        for filler in SLOT_FILLERS
        for run in runs
    )
    return [split for split in dict.fromkeys(simple) if all(map(contains, choices, split))], False


def _after_banking(reply: Reply, banked: tuple[Event, ...], scene: D20Scene) -> Fraction:
    return reply(Scene(scene.actor.after(banked), scene.targets, scene.order, scene.rulings))


class Turn:
    """The splits of one routine. They share their steps, so each is worked out once for each scene."""

    def __init__(self, scene: D20Scene, swings: Sequence[Swing], reply: Reply, *, in_fight: bool) -> None:
        self._scene, self._swings, self._reply, self._in_fight = scene, swings, reply, in_fight
        self._courses: dict[Split, Course] = {(): Course.starting(scene)}
        self._steps: dict[tuple[SingleAttack, int], tuple[Step[Combatant], ...]] = {}
        self._banked: dict[tuple[SingleAttack, int], tuple[Event, ...]] = {}
        self.refused: dict[SingleAttack, Refused] = {}
        hindrances, places = refusals(scene), range(len(swings))
        # Anyone with a melee weapon would push with that, so there is no need to try it bow in hand.
        unwise = [PUSH_BACK] if swings[0].attack.ranged and best_armed(scene.actor) else []
        for filler, place in product((each for each in SLOT_FILLERS if each not in unwise), places):
            if reasons := hindrances or [*filler.weapon_refusals(swings[place])]:
                self.refused[filler] = Refused(filler.name, reasons[0])
            else:
                self._try(filler, place)
        choices = [[filler for filler in SLOT_FILLERS if (filler, place) in self._steps] for place in places]
        self.splits, self.is_complete = _splits(choices)

    def _try(self, filler: SingleAttack, place: int) -> None:
        steps = filler.slot(self._swings[place])
        try:
            alone = self._courses[()].then(steps)
        except InputError as error:
            self.refused[filler] = Refused(filler.name, str(error), available=True)
            return
        if filler.slot_stages:  # Banked for the foe's turn, so it need not split the scenes of this one.
            self._banked[filler, place] = tuple(each for upshot in alone.upshots for each in upshot.events)
        self._steps[filler, place] = () if filler.slot_stages else steps

    def _course(self, split: Split) -> Course:
        if split not in self._courses:
            self._courses[split] = self._course(split[:-1]).then(self._steps[split[-1], len(split) - 1])
        return self._courses[split]

    def prospect(self, split: Split) -> Prospect:
        scene = self._scene
        banked = tuple(
            each for place, filler in enumerate(split) for each in self._banked.get((filler, place), ())
        )
        used = [filler.name for filler in SLOT_FILLERS if filler in split and filler is not PLAIN]
        weapon = [scene.options[WEAPON]] if len(scene.actor.sheet.armory) > 1 else []
        plain = FULL_ATTACK if len(split) > 1 else PLAIN
        return Prospect(
            scene=scene,
            courses=(self._course(split),),
            reply=partial(_after_banking, self._reply, banked) if banked else self._reply,
            title=listed(used) if used else " · ".join((plain.name, *weapon)),
            setting=(*self._described(split), *weapon) if used else (),
            choice=self._choice(split),
        )

    def _described(self, split: Split) -> list[str]:
        if len(split) == 1:
            return []
        if len(set(split)) == 1:
            return [f"all {len(split)} attacks"]
        slots = Counter(zip(split, (swing.bonus or 0 for swing in self._swings), strict=True))
        return [
            ", ".join(
                f"{f'{count} × ' * (count > 1)}{filler.name}\N{NO-BREAK SPACE}{signed(bonus)}"
                for (filler, bonus), count in slots.items()
            )
        ]

    def _choice(self, split: Split) -> Declared[Combatant]:
        """A fight fills its slots one at a time, so there it is the next one."""
        options = self._scene.options
        if self._in_fight or len(split) == 1:
            return Declared(split[0], options)
        plain = set(split) == {PLAIN}
        return Declared(
            FULL_ATTACK, options.with_value(SLOTS, () if plain else tuple(each.id for each in split))
        )
