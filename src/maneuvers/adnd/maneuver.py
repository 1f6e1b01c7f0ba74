"""The declaration of an AD&D maneuver. A number may be a constant, or a function of its use."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

from maneuvers.adnd import refusals
from maneuvers.adnd.attack import prepare_strike
from maneuvers.adnd.checks import OpeningCheck, Score
from maneuvers.adnd.combatant import Combatant
from maneuvers.adnd.options import BLOW, OFF_HAND, RANGE, REAR, THROWN, WEAPON, all_rules_of, chosen_weapon
from maneuvers.adnd.parts import (
    AdndScene,
    Arms,
    Check,
    Fighter,
    Followup,
    Guard,
    Hand,
    Hold,
    Place,
    Span,
    Use,
)
from maneuvers.adnd.strike import NEVER
from maneuvers.core.maneuver import Maneuver
from maneuvers.core.settings import Flag, Setting
from maneuvers.core.steps import Action, Step

ANY_WEAPON = Arms("", lambda _: True, "either")

_UNGUARDED = Guard()
_PLACES = {Place.YIELDED: "gives up the initiative", Place.LAST: "goes last"}


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class AdndManeuver(Maneuver[Combatant]):
    system: ClassVar[str] = "adnd"

    arms: Arms = ANY_WEAPON
    span: Span = Span.EVERY
    hands: tuple[Hand, ...] = (Hand.MAIN,)
    repeats: int | Callable[[Use], int] = 1
    """How many times each hand strikes."""
    to_hit: int | Callable[[Use], int] = 0
    damage: int | Callable[[Use], int] = 0
    guard: Guard | Callable[[Use], Guard] = _UNGUARDED
    place: Place | Callable[[Use], Place] = Place.INITIATIVE
    doubles: bool = False
    critical_from: int = NEVER
    controls: bool = False
    """It deals no damage, unless the table says otherwise."""
    followup: Callable[[Use, Fighter], Followup] | None = None
    check: Check | None = None
    hold: Hold | None = None
    from_behind: bool = False
    short_range: bool = False
    magic_helps_hit: bool = True
    ties_off_hand: bool = False
    """The off hand is busy, although it does not strike."""
    hides: bool = False
    """Its user is safe from missiles, except from someone using Cover."""
    pressed: bool = False
    """Its user is in melee, and cannot reload."""
    area_saves: int = 0
    is_stance: bool = False
    wants_initiative: Flag | None = None
    """The option that a fight sets when its user has won initiative."""

    def to_hit_for(self, use: Use) -> int:
        return self.to_hit(use) if callable(self.to_hit) else self.to_hit

    def damage_for(self, use: Use) -> int:
        return self.damage(use) if callable(self.damage) else self.damage

    def guard_for(self, use: Use) -> Guard:
        return self.guard(use) if callable(self.guard) else self.guard

    def place_for(self, use: Use) -> Place:
        return self.place(use) if callable(self.place) else self.place

    @property
    def leaves_off_hand(self) -> bool:
        return self.hands == (Hand.MAIN,) and self.span is not Span.ROUTINE and not self.ties_off_hand

    @property
    def needs_target(self) -> bool:
        return self.span is not Span.NONE

    @property
    def all_options(self) -> tuple[Setting[Any], ...]:
        return (WEAPON, *super().all_options, BLOW, THROWN, RANGE, REAR, OFF_HAND)

    @property
    def needs(self) -> list[str]:
        return [*filter(None, [self.arms.text]), *["short range"] * self.short_range, *super().needs]

    @property
    def timing(self) -> tuple[str, ...]:
        if not self.house_rule or not self.needs_target:
            return ()
        if self.span is Span.EVERY and len(self.hands) > 1:
            return ("It lasts the round, and the off hand adds one attack to the main hand's.",)
        return (self.span.value,)

    def refusals(self, scene: AdndScene) -> Iterator[str]:
        kinds = all_rules_of(scene.order)
        for kind in kinds:
            yield from Maneuver.refusals(kind, scene)
            yield from refusals.weapon_refusals(kind, scene)
        for stance in kinds[1:]:
            if self.needs_target:
                yield from refusals.stance_refusals(self, stance, scene)
            else:
                yield f"{stance.name} can join only an attack, and {self.name} makes none."
        if self.needs_target:
            yield from refusals.off_hand_refusals(scene)
        yield from refusals.state_refusals(scene)

    def plan(self, scene: AdndScene) -> tuple[Step[Combatant], ...]:
        if not self.needs_target:
            return ()
        hands = self.hands
        if scene.options[OFF_HAND] and hands == (Hand.MAIN,):
            hands = (Hand.MAIN, Hand.OFF)
        both_hands = len(hands) > 1 or scene.actor.has("both_hands")
        if scene.actor.has("both_hands") and len(hands) > 1:  # The off hand strikes only once a round.
            hands = (Hand.MAIN,)
        use = Use(scene.actor, scene.options, scene.rulings, chosen_weapon(scene))
        repeats = self.repeats(use) if callable(self.repeats) else self.repeats
        strikes = (
            partial(prepare_strike, hand=hand, position=position, both_hands=both_hands)
            for position in range(len(scene.targets))
            for hand in hands * repeats
        )
        return (self.prepare_check, *strikes)

    def prepare_check(self, scene: AdndScene) -> Action | None:
        """Nothing if a fight has already made it, at declaration."""
        if self.check is None or scene.actor.has("check"):
            return None
        opponent = Score(scene.target, "DEX") if self.check.contested else None
        return OpeningCheck(self.check, Score(scene.actor, "DEX"), opponent)

    def remarks(self, scene: AdndScene) -> list[str]:
        name = scene.actor.name
        use = Use(scene.actor, scene.options, scene.rulings, chosen_weapon(scene))
        # Where the place hangs on a check, the check's own verdict gives it.
        places = [_PLACES.get(kind.place_for(use)) for kind in all_rules_of(scene.order) if not kind.check]
        remarks = [f"{name} {place}" for place in places if place]
        if self.area_saves:
            remarks.append(f"{name} has +{self.area_saves} on saves against breath and other area effects")
        return remarks
