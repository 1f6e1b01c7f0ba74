"""Every AD&D maneuver that the actor could declare, with each weapon and each setting."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import cast

from maneuvers.adnd.armor import armor_class, guards
from maneuvers.adnd.game import ADND
from maneuvers.adnd.maneuver import AdndManeuver
from maneuvers.adnd.options import (
    OFF_HAND,
    REAR,
    THROWN,
    WEAPON,
    all_rules_of,
    chosen_weapon,
)
from maneuvers.adnd.parts import AdndScene, Fighter, Place
from maneuvers.adnd.strike import BLOCK_SPENT
from maneuvers.chances.advice.adnd_choices import armed, declarations, free_options, settings
from maneuvers.chances.advice.adnd_rounds import Round
from maneuvers.chances.advice.prospect import Prospect, Refused, Survey, average, grouped
from maneuvers.chances.advice.replies import Replies
from maneuvers.chances.enumerator import Upshot
from maneuvers.chances.odds import chance_to_hit
from maneuvers.core.scene import Declared, Scene
from maneuvers.core.settings import Number, Pick, Settings
from maneuvers.errors import InputError, TooLargeError
from maneuvers.exchange.staging import refusals

MAX_STRIKES = 1500
"""The attack rolls, over all the choices, that one piece of advice may weigh."""

_PLACES: dict[object, str] = {Place.YIELDED: "gives up initiative", Place.LAST: "goes last"}
_PLAIN = Declared(ADND.attack)


def _while_worth_it(prospects: Iterable[Prospect]) -> Iterator[Prospect]:
    """For a rising penalty that makes an effect harder to resist.

    Stops once so few attacks hit that they would do no better even if every one took effect.
    """
    best = Fraction(0)
    for prospect in prospects:
        yield prospect
        course, scene = prospect.courses[-1], prospect.scene
        best = max(best, course.chance(partial(_marks, scene.target.id)))
        if chance_to_hit(course, scene.actor.id) <= best:
            return


def _marks(target: str, upshot: Upshot) -> bool:
    """Unlike an effect, this counts the first of the two failures that a two-handed weapon takes."""
    return upshot.hit and any(each.who == target and each.condition != BLOCK_SPENT for each in upshot.events)


def _arms(scene: AdndScene) -> list[str]:
    """The weapon and how it is used, where there is a choice."""
    weapon, thrown = scene.options[WEAPON], scene.options[THROWN]
    named = (
        [f"thrown {weapon}"] if thrown else [weapon] if weapon and len(scene.actor.sheet.armory) > 1 else []
    )
    return [*named, "off hand too"] if scene.options[OFF_HAND] else named


class _Surveyor:
    def __init__(self, scene: AdndScene, round_number: int | None) -> None:
        self._scene = scene
        self._round = round_number
        self._replies = Replies(scene, self._defense, self._best_routine)
        self._strikes = 0

    def survey(self) -> Survey:
        prospects: list[Prospect] = []
        refused = []
        for rules in cast("tuple[AdndManeuver, ...]", ADND.maneuvers):
            found, refusal = self._weigh(rules)
            prospects += found
            refused += [refusal] if refusal and not found else []
        assumptions = []
        if any(len(prospect.courses) > 1 for prospect in prospects):
            assumptions.append("Odd and even rounds are averaged.")
        if any(prospect.idle for prospect in prospects):
            assumptions.append("Aiming and reloading take rounds.")
        return Survey(grouped(prospects), tuple(refused), tuple(assumptions))

    def _weigh(self, rules: AdndManeuver) -> tuple[list[Prospect], Refused | None]:
        found: list[Prospect] = []
        refusal = None
        for scene in declarations(self._scene, rules):
            if reason := next(iter(refusals(scene)), None):
                refusal = refusal or Refused(rules.title, reason)
                continue
            try:
                prospects = self._prospects(scene, rules)
                trades = rules.controls and [type(each) for each in free_options(rules)] == [Number]
                found += _while_worth_it(prospects) if trades else prospects
            except InputError as error:
                if self._strikes > MAX_STRIKES:
                    raise
                refusal = Refused(rules.title, str(error), available=True)
        return found, refusal

    def _prospects(self, declared: AdndScene, rules: AdndManeuver) -> Iterator[Prospect]:
        aimed, stance = self._already_aimed(declared, rules), declared.order.stance
        arms = _arms(declared)
        # The plain attack has a line for each weapon, to measure the maneuvers against.
        title = rules.title if rules.house_rule or not arms else f"{rules.title} · {arms.pop(0)}"
        for scene, labels in settings(declared):
            if aimed and rules.hold and scene.options[rules.hold.rounds] <= aimed:
                continue
            round_ = Round(scene, self._round)
            self._strikes += round_.attacks[-1] * len(scene.targets)
            if self._strikes > MAX_STRIKES:
                raise TooLargeError("There are too many weapons and attacks here to compare quickly.")
            yield Prospect(
                scene=scene,
                courses=round_.courses(),
                reply=self._replies,
                title=title,
                setting=(*labels, *arms, *([f"with {stance.name}"] if stance else [])),
                kind=tuple(scene.options[each] for each in rules.options if isinstance(each, Pick)),
                supposing=self._supposing(scene.options, rules),
                remarks=(_PLACES[rules.place],) if rules.place in _PLACES and not rules.check else (),
                idle=tuple(round_.idle(aimed)),
            )

    def _already_aimed(self, scene: AdndScene, rules: AdndManeuver) -> int:
        """In a fight, the rounds before this one. They are spent whatever is chosen now."""
        declared = self._scene.actor.declared
        if self._round is None or not rules.hold or rules.hold.kind != "aim":
            return 0
        if declared is None or declared.maneuver is not rules:
            return 0
        same_weapon = chosen_weapon(scene) is chosen_weapon(replace(scene, order=declared))
        return declared.options[rules.hold.rounds] - 1 if same_weapon else 0

    def _supposing(self, options: Settings, rules: AdndManeuver) -> str:
        """The situation that it needs, unless that is known to hold."""
        scene, situation = self._scene, rules.situation
        if rules.wants_initiative and not scene.options[rules.wants_initiative]:
            return "if initiative is won"
        if situation is None or not situation.when(options):
            return ""
        asserted = scene.order.maneuver.situation is situation and situation.when(scene.options)
        seen = (rules.from_behind and scene.options[REAR]) or (rules.pressed and scene.actor.has("pressed"))
        return "" if asserted or seen else situation.supposing

    def _defense(self, who: Fighter) -> Hashable:
        rulings = self._scene.rulings
        armor = armor_class(who, rulings)
        hides = any(rules.hides for rules in all_rules_of(who.declared))
        once = any(guard.once for _, guard in guards(who, rulings))
        return armor.melee, armor.missile, hides, once, who.has("prone"), who.has("stunned")

    def _best_routine(self, foe: Fighter, victim: Fighter) -> Fraction:
        best = Fraction(0)
        for scene in armed(Scene(foe, (victim,), _PLAIN, self._scene.rulings), _PLAIN):
            if not refusals(scene):
                round_ = Round(scene, self._round)
                dealt = average([course.mean_damage([victim.id]) for course in round_.courses()])
                best = max(best, dealt / (1 + len([*round_.idle()])))
        return best


def survey(scene: AdndScene, round_number: int | None) -> Survey:
    return _Surveyor(scene, round_number).survey()
