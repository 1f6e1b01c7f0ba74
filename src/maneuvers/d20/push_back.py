"""Push Back: opposed attack rolls, and the attack of opportunity that an unarmed pusher provokes."""

from dataclasses import dataclass, replace

from maneuvers.core.conditions import Condition, Event, Gained, Lost
from maneuvers.core.modifiers import Modifier, Origin
from maneuvers.core.steps import Action, Blow, Certain, Forecast, Outcome
from maneuvers.core.verdicts import call
from maneuvers.d20.attack import (
    attack_bonus,
    best_armed,
    best_melee,
    is_armed,
    own_modifier,
    position_modifiers,
    prepare_counterstrike,
)
from maneuvers.d20.combatant import Attack, Swing, ability_modifier
from maneuvers.d20.conditions import helpless_reason
from maneuvers.d20.options import D20Scene, Fighter
from maneuvers.d20.parry import offering_parries
from maneuvers.d20.strike import Bonus, unknown_bonus
from maneuvers.dice.questions import Asker, Roll
from maneuvers.text import number, signed

_REPELLED = Condition("repelled")
_UNARMED = Modifier(-4, "Unarmed", Origin.HOUSE)


def no_opportunity_reason(who: Fighter) -> str | None:
    """Why `who` cannot make an attack of opportunity now."""
    if best_armed(who) is None:
        return f"{who.name} is unarmed."
    if who.has("flat_footed"):
        return f"{who.name} is flat-footed."
    if who.has("total_defense"):
        return f"{who.name} is in total defense."
    if who.has("reacted"):
        return f"{who.name} has made an attack of opportunity this round."
    return helpless_reason(who)


def reacted(who: Fighter) -> Gained:
    return Gained(who.id, Condition("reacted", rounds=1, clock=who.id))


@dataclass(frozen=True)
class Provoked:
    """The defender's attack of opportunity. A hit ends the push."""

    attack: Action
    defender: Fighter
    pusher: Fighter

    def forecast(self) -> Forecast | None:
        return self.attack.forecast()

    def resolve(self, ask: Asker) -> Outcome:
        outcome = self.attack.resolve(ask)
        events: tuple[Event, ...] = (*outcome.events, reacted(self.defender))
        if outcome.blow and outcome.blow.hit:
            return replace(
                outcome, verdict="The push is stopped", events=(*events, Gained(self.pusher.id, _REPELLED))
            )
        return replace(outcome, events=events)


@dataclass(frozen=True)
class Push:
    pusher: Fighter
    defender: Fighter
    push: Bonus
    resistance: Bonus

    def forecast(self) -> Forecast:
        return Forecast(
            title=f"{self.pusher.name} against {self.defender.name}",
            label="Push",
            figure=self.push.figure,
            terms=(self.push.term, f"against {self.resistance}"),
            modifiers=self.push.modifiers,
            then="The higher total wins; a tie holds.",
        )

    def resolve(self, ask: Asker) -> Outcome:
        pusher, defender = self.pusher, self.defender
        if not self._wins(ask):
            return Outcome(
                f"{defender.name} does not budge",
                blow=Blow(pusher.id, defender.id, None, hit=False, opposed=True),
            )
        blow = Blow(pusher.id, defender.id, None, hit=True, effects=frozenset({"pushed"}), opposed=True)
        pushed = Gained(defender.id, Condition("pushed", rounds=1))
        return Outcome(f"{pusher.name} pushes {defender.name} back one square", (pushed,), blow)

    def _wins(self, ask: Asker) -> bool:
        pusher, defender, resistance = self.pusher, self.defender, self.resistance.value
        push = _total(ask, pusher, "push", self.push)
        if push is not None and resistance is not None:

            def holds(face: int) -> bool:
                return face + resistance >= push

            def tell(face: int) -> str:
                fate = "holds" if holds(face) else "beaten"
                return f"{defender.name} resists with {number(face + resistance)}: {fate}"

            hint = f"{max(1, push - resistance)} or more holds" if holds(20) else "Nothing can hold"
            return not ask.roll(Roll(defender.name, "resistance", 20, holds, tell, hint, holds))
        held = _total(ask, defender, "resistance", self.resistance)
        if push is not None:
            question = f"{number(push)} pushes, unless {defender.name} has {number(push)} or more"
        else:
            question = f"Does {pusher.name} beat {defender.name if held is None else number(held)}?"
        missing = unknown_bonus(pusher if push is None else defender)
        return call(ask, defender.name, question, ("Pushed", "Holds"), missing)


def _total(ask: Asker, who: Fighter, purpose: str, bonus: Bonus) -> int | None:
    added = bonus.value
    if added is None:
        return None

    def tell(face: int) -> str:
        return f"{who.name} rolls {number(face + added)}"

    return ask.roll(Roll(who.name, purpose, 20, added.__add__, tell, f"Adds {signed(added)}"))


def prepare_provoked(scene: D20Scene, swing: Swing) -> Action | None:
    theirs = best_armed(scene.target)
    if is_armed(scene.actor, swing) or theirs is None or no_opportunity_reason(scene.target):
        return None
    strike = prepare_counterstrike(scene, theirs, "Attack of opportunity, ")
    return Provoked(offering_parries(strike, scene.rulings), scene.target, scene.actor)


def prepare_push(scene: D20Scene, swing: Swing) -> Action:
    pusher, defender = scene.actor, scene.target
    if pusher.has(_REPELLED.name):
        return Certain(Outcome(events=(Lost(pusher.id, _REPELLED),)))
    theirs = best_melee(defender) or _bare_hands(defender)
    push = attack_bonus(
        pusher, swing, *_unarmed(pusher, swing), *position_modifiers(scene), *own_modifier(scene.options)
    )
    return Push(pusher, defender, push, attack_bonus(defender, theirs, *_unarmed(defender, theirs)))


def _unarmed(who: Fighter, swing: Swing) -> tuple[Modifier, ...]:
    return () if is_armed(who, swing) else (_UNARMED,)


def _bare_hands(who: Fighter) -> Swing:
    """An archer's melee bonus: BAB and STR, or failing those the bow's own."""
    sheet = who.sheet
    bow = sheet.routine(sheet.armory[0])[0].bonus
    bonus = bow if sheet.bab is None else sheet.bab + ability_modifier(sheet.strength)
    return Swing(Attack(name="unarmed strike"), bonus)
