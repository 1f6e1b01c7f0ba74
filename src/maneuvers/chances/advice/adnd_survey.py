"""Every AD&D maneuver that the actor could declare, with each weapon and each setting."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Any, cast

from maneuvers.adnd.armor import armor_class, guards
from maneuvers.adnd.combatant import Weapon
from maneuvers.adnd.game import ADND, STANCE, TARGET_MANEUVER
from maneuvers.adnd.maneuver import AdndManeuver
from maneuvers.adnd.options import (
    OFF_HAND,
    RANGE,
    REAR,
    THROWN,
    WEAPON,
    all_rules_of,
    chosen_weapon,
    uses_weapon,
)
from maneuvers.adnd.parts import AdndScene, Fighter, Place
from maneuvers.adnd.strike import BLOCK_SPENT
from maneuvers.chances.advice.adnd_rounds import attack_counts, courses, idle_rounds
from maneuvers.chances.advice.prospect import Prospect, Refused, Survey, average, grouped, ordered
from maneuvers.chances.advice.replies import Replies
from maneuvers.chances.enumerator import Upshot
from maneuvers.chances.odds import chance_to_hit
from maneuvers.core.maneuver import MODIFIER, TARGET_PRONE
from maneuvers.core.scene import Declared, Scene
from maneuvers.core.settings import DEFAULTS, Number, Pick, Setting, Settings, Value
from maneuvers.errors import InputError, TooLargeError
from maneuvers.exchange.staging import refusals

MAX_STRIKES = 1500
"""The attack rolls, over all the choices, that one piece of advice may weigh."""

_CIRCUMSTANCES = (MODIFIER, TARGET_PRONE, RANGE, REAR, TARGET_MANEUVER)
_PLACES: dict[object, str] = {Place.YIELDED: "gives up initiative", Place.LAST: "goes last"}
_PLAIN = cast("AdndManeuver", ADND.attack)


def _weapons(scene: AdndScene, rules: AdndManeuver) -> list[Weapon | None]:
    """None leaves the choice to the rules. A weapon named on the form counts, if the sheet leaves it open."""
    sheet = scene.actor.sheet
    owned = sheet.armory if sheet.weapons else (chosen_weapon(scene),)
    fitting = {str(weapon): weapon for weapon in owned if rules.arms.fits(weapon)}
    return [*fitting.values()] if fitting and rules.needs_target and uses_weapon(Declared(rules)) else [None]


def _armed(scene: AdndScene, order: Declared[Any]) -> Iterator[AdndScene]:
    """The order with each weapon that suits it: swung or thrown, with the off hand or without."""
    for weapon in _weapons(scene, cast("AdndManeuver", order.maneuver)):
        options = order.options.with_value(WEAPON, str(weapon)) if weapon else order.options
        held = ordered(scene, Declared(order.maneuver, options, order.stance))
        yield held
        for flag in (THROWN, OFF_HAND) if order.maneuver.needs_target else ():
            if flag.relevant and flag.relevant(held):
                yield _with(held, flag, value=True)


def _with(scene: AdndScene, option: Setting[Any], value: Value) -> AdndScene:
    order = scene.order
    return ordered(scene, Declared(order.maneuver, order.options.with_value(option, value), order.stance))


def _free_options(rules: AdndManeuver) -> list[Setting[Any]]:
    return [option for option in rules.options if not option.tracked]


def _values(option: Setting[Any]) -> list[Value]:
    if isinstance(option, Number):
        return [*range(option.low, option.high + 1)]
    return [*option.choices] if isinstance(option, Pick) else [False, True]


def _label(option: Setting[Any], value: Value) -> str:
    if isinstance(option, Pick):
        return option.choices[str(value)].lower()
    return f"{option.label[:1].lower()}{option.label[1:]}: {value}"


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


class _Surveyor:
    def __init__(self, scene: AdndScene, round_number: int | None) -> None:
        self._scene = scene
        self._round = round_number
        self._circumstances = scene.options.fitted(_CIRCUMSTANCES)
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
            assumptions.append("An uneven attack rate is averaged over two rounds.")
        if any(prospect.idle for prospect in prospects):
            assumptions.append("Rounds spent aiming or reloading count.")
        return Survey(grouped(prospects), tuple(refused), tuple(assumptions))

    def _weigh(self, rules: AdndManeuver) -> tuple[list[Prospect], Refused | None]:
        found: list[Prospect] = []
        refusal = None
        for scene in self._declarations(rules):
            if reason := next(iter(refusals(scene)), None):
                refusal = refusal or Refused(rules.title, reason)
                continue
            try:
                settings = self._settings(scene, rules)
                trades = rules.controls and [type(each) for each in _free_options(rules)] == [Number]
                found += _while_worth_it(settings) if trades else settings
            except InputError as error:
                if self._strikes > MAX_STRIKES:
                    raise
                refusal = Refused(rules.title, str(error), available=True)
        return found, refusal

    def _declarations(self, rules: AdndManeuver) -> Iterator[AdndScene]:
        scene, options = self._scene, self._circumstances
        if rules is scene.order.maneuver:  # What a fight has tracked for it still holds.
            options = options.updated(scene.options.fitted(each for each in rules.options if each.tracked))
        if rules.wants_initiative:
            options = options.with_value(rules.wants_initiative, value=True)
        yield from _armed(scene, Declared(rules, options))
        if (stance := scene.order.stance) and rules.needs_target and not rules.is_stance:
            joined = options.updated(scene.options.fitted((STANCE, *stance.options)))
            yield from _armed(scene, Declared(rules, joined, stance))

    def _settings(self, scene: AdndScene, rules: AdndManeuver) -> Iterator[Prospect]:
        free = _free_options(rules)
        aimed = self._already_aimed(scene, rules)
        for values in product(*map(_values, free)):
            chosen = scene
            for option, value in zip(free, values, strict=True):
                chosen = _with(chosen, option, value)
            if aimed and rules.hold and chosen.options[rules.hold.rounds] <= aimed:
                continue
            yield self._prospect(chosen, rules, tuple(map(_label, free, values)), aimed)

    def _already_aimed(self, scene: AdndScene, rules: AdndManeuver) -> int:
        """In a fight, the rounds before this one. They are spent whatever is chosen now."""
        declared = self._scene.actor.declared
        if self._round is None or not rules.hold or rules.hold.kind != "aim":
            return 0
        if declared is None or declared.maneuver is not rules:
            return 0
        same_weapon = chosen_weapon(scene) is chosen_weapon(replace(scene, order=declared))
        return declared.options[rules.hold.rounds] - 1 if same_weapon else 0

    def _prospect(
        self, scene: AdndScene, rules: AdndManeuver, labels: tuple[str, ...], aimed: int
    ) -> Prospect:
        self._count_strikes(scene)
        arms = self._arms(scene)
        if stance := scene.order.stance:
            labels = (*labels, f"with {stance.name}")
        # The plain attack has a line for each weapon, to measure the maneuvers against.
        plain = not rules.house_rule
        return Prospect(
            scene=scene,
            courses=courses(scene, self._round),
            reply=self._replies,
            title=" · ".join((rules.title, *arms[:1])) if plain else rules.title,
            setting=(*labels, *arms[plain:]),
            supposing=self._supposing(scene.options, rules),
            remarks=(_PLACES[rules.place],) if rules.place in _PLACES and not rules.check else (),
            idle=tuple(idle_rounds(scene, aimed)),
        )

    def _count_strikes(self, scene: AdndScene) -> None:
        self._strikes += (
            attack_counts(scene, self._round)[-1] * chosen_weapon(scene).blows * len(scene.targets)
        )
        if self._strikes > MAX_STRIKES:
            raise TooLargeError("There are too many weapons and attacks here to compare quickly.")

    def _arms(self, scene: AdndScene) -> list[str]:
        weapon, options = str(chosen_weapon(scene)), scene.options
        named = options[WEAPON] and (len(scene.actor.sheet.armory) > 1 or options[THROWN])
        held = [f"thrown {weapon}" if options[THROWN] else weapon] if named else []
        return [*held, *["off hand too"] * options[OFF_HAND]]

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
        plain = Declared(_PLAIN, DEFAULTS)
        best = Fraction(0)
        for scene in _armed(Scene(foe, (victim,), plain, self._scene.rulings), plain):
            if not refusals(scene):
                dealt = average([course.mean_damage([victim.id]) for course in courses(scene, self._round)])
                best = max(best, dealt / (1 + len([*idle_rounds(scene)])))
        return best


def survey(scene: AdndScene, round_number: int | None) -> Survey:
    return _Surveyor(scene, round_number).survey()
