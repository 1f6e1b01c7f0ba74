"""What the d20 game offers for advice: each way to split each routine among attacks and maneuvers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import product
from operator import contains

from maneuvers.dice.expression import Dice
from maneuvers.engine.conditions import Event
from maneuvers.engine.scene import Declared, Scene, Step
from maneuvers.engine.staging import refusals
from maneuvers.errors import InputError, TooLargeError
from maneuvers.games.d20.context import context_of
from maneuvers.games.d20.options import (
    ALLIES,
    ATTACK,
    CHARGING,
    CIRCUMSTANCES,
    SLOTS,
    TRADES,
    D20Scene,
    attacks_by_name,
    chosen_attack,
    routine,
)
from maneuvers.games.d20.plan import as_slot, slot_fillers, slot_refusals, slot_steps
from maneuvers.games.d20.replies import best_routine, defense
from maneuvers.games.d20.sheet import Attack, Combatant, Swing
from maneuvers.probability.advice import Candidate, Refused, Replies, Reply, Survey, grouped, no_reply
from maneuvers.probability.graph import OutcomeGraph
from maneuvers.rules.house.choices import stepper_of
from maneuvers.rules.maneuver import Maneuver, Span
from maneuvers.rules.settings import WEAPON
from maneuvers.text import listed, signed

USUAL_AC = 16
TRIAL_ACS: tuple[int, ...] = (12, 16, 20, 24)
_CROWD = 4
"""The allies that Surround is tried with."""
MAX_SPLITS = 250
"""For one routine. Five attacks split three ways make 243."""

Split = tuple[Maneuver, ...]


def _splits(fillers: Sequence[Maneuver], choices: Sequence[Sequence[Maneuver]]) -> tuple[list[Split], bool]:
    """The splits to try, and whether that is all of them. A push is mixed only with plain attacks."""
    plain = fillers[0]
    mixed = [[filler for filler in slot if filler.hook != "push"] for slot in choices]
    pushing = [[filler for filler in slot if filler is plain or filler.hook == "push"] for slot in choices]
    if len(max(mixed, key=len)) ** len(choices) <= MAX_SPLITS:
        # The first slot varies fastest, so that strong parries are weighed first and rule out the weak.
        every = (split[::-1] for slots in (mixed, pushing) for split in product(*reversed(slots)))
        return list(dict.fromkeys(every)), True
    places = range(len(choices))
    runs = ((), places[:1], places[-1:], places)
    simple = (
        tuple(filler if place in run and filler in choices[place] else plain for place in places)
        for filler in fillers
        for run in runs
    )
    return [split for split in dict.fromkeys(simple) if all(map(contains, choices, split))], False


def _after_banking(reply: Reply, banked: tuple[Event, ...], scene: D20Scene) -> Fraction:
    return reply(Scene(scene.actor.after(banked), scene.targets, scene.order, scene.ruleset))


class Turn:
    """The splits of one routine. They share their steps, so each is worked out once for each scene."""

    def __init__(
        self,
        scene: D20Scene,
        swings: Sequence[Swing],
        reply: Reply,
        *,
        in_fight: bool,
        among: Sequence[Maneuver] = (),
    ) -> None:
        self._scene, self._swings, self._reply, self._in_fight = scene, swings, reply, in_fight
        self._full_attack = scene.ruleset.maneuver("d20.full_attack")
        self._graphs: dict[Split, OutcomeGraph] = {(): OutcomeGraph.starting(scene)}
        self._steps: dict[tuple[Maneuver, int], tuple[Step[Combatant], ...]] = {}
        self._banked: dict[tuple[Maneuver, int], tuple[Event, ...]] = {}
        self.refused: dict[Maneuver, Refused] = {}
        hindrances, places = refusals(scene), range(len(swings))
        # Anyone with a melee weapon would push with that, so there is no need to try it bow in hand.
        would_push = not (swings[0].attack.ranged and context_of(scene.ruleset, scene.actor).best_armed())
        self._fillers = fillers = among or slot_fillers(scene.ruleset.allowed)
        for filler, place in product((each for each in fillers if would_push or each.hook != "push"), places):
            if reasons := hindrances or [*slot_refusals(scene, filler, swings[place])]:
                self.refused[filler] = Refused(filler.name, reasons[0])
            else:
                self._try(filler, place)
        choices = [[filler for filler in fillers if (filler, place) in self._steps] for place in places]
        self.splits, self.is_complete = _splits(fillers, choices)

    def _try(self, filler: Maneuver, place: int) -> None:
        steps, is_banked = slot_steps(filler, self._swings[place]), filler.hook == "bank_parry"
        try:
            alone = self._graphs[()].then(steps)
        except InputError as error:
            self.refused[filler] = Refused(filler.name, str(error), available=True)
            return
        if is_banked:  # Banked for the foe's turn, so it need not split the scenes of this one.
            self._banked[filler, place] = tuple(each for result in alone.results for each in result.events)
        self._steps[filler, place] = () if is_banked else steps

    def _graph(self, split: Split) -> OutcomeGraph:
        if split not in self._graphs:
            self._graphs[split] = self._graph(split[:-1]).then(self._steps[split[-1], len(split) - 1])
        return self._graphs[split]

    def candidate(self, split: Split) -> Candidate:
        scene = self._scene
        banked = tuple(each for place, it in enumerate(split) for each in self._banked.get((it, place), ()))
        used = tuple(filler for filler in self._fillers[1:] if filler in split)
        weapon = [scene.options[WEAPON]] if len(scene.actor.sheet.armory) > 1 else []
        plain = self._full_attack if len(split) > 1 else self._fillers[0]
        return Candidate(
            scene=scene,
            graphs=(self._graph(split),),
            swing=self._graph(split[:1] if self._in_fight else split),
            reply=partial(_after_banking, self._reply, banked) if banked else self._reply,
            title=listed(each.name for each in used) or " · ".join((plain.name, *weapon)),
            kind=used or (plain, *weapon),
            setting=(*self._described(split), *weapon) if used else (),
            choice=self._choice(split),
        )

    def _described(self, split: Split) -> list[str]:
        if len(split) == 1:
            return []
        if len(set(split)) == 1:
            return [f"all {len(split)} attacks"]
        slots = Counter(zip(split, (swing.bonus or 0 for swing in self._swings), strict=True))
        named = {f"{filler.name}\N{NO-BREAK SPACE}{signed(bonus)}": n for (filler, bonus), n in slots.items()}
        return [", ".join(f"{count} × {name}" if count > 1 else name for name, count in named.items())]

    def _choice(self, split: Split) -> Declared:
        """A fight fills its slots one at a time, so there it is the next one."""
        options = self._scene.options
        if self._in_fight or len(split) == 1:
            return Declared(self._scene.ruleset.maneuver(split[0].id), options)
        slots = () if set(split) == {self._fillers[0]} else tuple(each.id for each in split)
        return Declared(self._full_attack, options.with_value(SLOTS, slots))


MAX_SLOTS = 5000
"""Over all the splits of all the weapons."""


def _routines(scene: D20Scene, attacks_left: int | None) -> Iterator[tuple[D20Scene, tuple[Swing, ...]]]:
    """Each weapon's attacks that are still to come. Once a turn has begun, only the weapon in hand's."""
    made = 0 if attacks_left is None else scene.options[ATTACK] - 1
    charging = scene.options[CHARGING] or scene.actor.has(CHARGING.name)
    circumstances = scene.options.fitted(CIRCUMSTANCES).with_value(ATTACK, made + 1)
    in_hand, seen = chosen_attack(scene), []
    for name, attack in attacks_by_name(scene.actor.sheet).items():
        armed = scene.declaring(Declared(scene.ruleset.attack, circumstances.with_value(WEAPON, name)))
        swings = routine(armed)
        if attack is in_hand if made else Counter(swings) not in seen:
            seen.append(Counter(swings))
            whole = attacks_left is None or (attack is not in_hand and attacks_left == len(routine(scene)))
            yield armed, swings[made:][: 1 if charging else None if whole else attacks_left]


def _trading(
    scene: D20Scene, swings: Sequence[Swing], reply: Reply, *, in_fight: bool
) -> Iterator[Candidate]:
    """Plain attacks with each amount of Power Attack, and of Combat Expertise."""
    sheet, facts = scene.actor.sheet, scene.facts
    for trade in (each for each in TRADES if facts.holds(each.when) and not swings[0].attack.ranged):
        for points in range(1, min(trade.high, sheet.bab or 0) + 1):
            traded = scene.declaring(scene.order.with_option(trade, points))
            turn = Turn(traded, swings, reply, in_fight=in_fight, among=[scene.ruleset.attack])
            for each in map(turn.candidate, turn.splits):
                weapon = (scene.options[WEAPON],) * (len(sheet.armory) > 1)
                yield replace(each, title=f"{trade.label} {points}", kind=trade, setting=weapon)


def _stepping(
    scene: D20Scene, swings: Sequence[Swing], reply: Reply, *, in_fight: bool
) -> Iterator[Candidate]:
    """A maneuver that has a stepper, on every attack, at each step beyond its first."""
    for filler in slot_fillers(scene.ruleset.allowed):
        if (stepper := stepper_of(filler)) and not any(
            any(slot_refusals(scene, filler, it)) for it in swings
        ):
            for step in range(2, stepper.high + 1):
                stepped = scene.declaring(scene.order.with_option(stepper, step))
                turn = Turn(stepped, swings, reply, in_fight=in_fight, among=[scene.ruleset.attack, filler])
                if filler not in turn.refused:
                    each = turn.candidate((filler,) * len(swings))
                    yield replace(each, setting=(f"points: {step}", *each.setting))


def survey(scene: D20Scene, round_number: int | None, attacks_left: int | None) -> Survey:
    """Outside a fight the whole turn is chosen at once. In one, it is the attacks that are left."""
    if round_number is not None and attacks_left is None:
        attacks_left = len(routine(scene)) - scene.options[ATTACK] + 1
    reply = Replies(scene, defense, best_routine(scene.ruleset))
    turns = [
        Turn(armed, swings, reply, in_fight=attacks_left is not None)
        for armed, swings in _routines(scene, attacks_left)
    ]
    if sum(len(split) for turn in turns for split in turn.splits) > MAX_SLOTS:
        raise TooLargeError("There are too many weapons and attacks here to compare quickly.")
    used = {filler for turn in turns for split in turn.splits for filler in split}
    refused = [
        max(reasons, key=lambda reason: reason.available)
        for filler in slot_fillers(scene.ruleset.allowed)
        if filler not in used
        and (reasons := [turn.refused[filler] for turn in turns if filler in turn.refused])
    ]
    assumptions = []
    if any(filler.hook == "bank_parry" for filler in used):
        assumptions.append("Parries are spent where they help most.")
    if not all(turn.is_complete for turn in turns):
        assumptions.append(
            "So many attacks split too many ways to try them all: "
            "each maneuver is tried on the first, the last and every one."
        )
    candidates = [turn.candidate(split) for turn in turns for split in turn.splits]
    for armed, swings in _routines(scene, attacks_left):
        for more in _trading, _stepping:
            candidates += more(armed, swings, reply, in_fight=attacks_left is not None)
    return Survey(grouped(candidates), tuple(refused), tuple(assumptions))


def in_a_round(scene: D20Scene) -> tuple[Fraction, str] | None:
    """None for one attack out of several, as the others are still to be chosen."""
    is_whole = scene.order.maneuver.span is Span.ROUTINE or len(routine(scene)) == 1
    return (OutcomeGraph.of(scene).mean_damage([scene.target.id]), "") if is_whole else None


def sparring_partner(sheet: Combatant, ac: int) -> Combatant:
    level = sheet.level or 1
    sword, save = Attack(name="longsword", bonuses=(level + 2,), damage=Dice(1, 8)), level // 2 + 1
    return Combatant(name="the foe", ac=ac, level=level, fort=save, ref=save, will=save, attacks=(sword,))


def trial(scene: D20Scene) -> Candidate:
    """The maneuver takes every attack of the routine."""
    maneuver, setting = as_slot(scene.order.maneuver), tuple[str, ...]()
    if maneuver.hook == "surround":
        scene, setting = scene.declaring(scene.order.with_option(ALLIES, _CROWD)), (f"with {_CROWD} allies",)
    graph = OutcomeGraph.starting(scene).then(
        [it for swing in routine(scene) for it in slot_steps(maneuver, swing)]
    )
    return Candidate(
        scene=scene,
        graphs=(graph,),
        swing=graph,
        reply=no_reply,
        title=maneuver.title,
        kind=maneuver,
        setting=setting,
        remarks=setting,
    )
