"""A group's attacks in one throw, of which only the hits are entered."""

from dataclasses import dataclass

from maneuvers.core.landing import ATTACK_ROLL
from maneuvers.core.steps import Action, Forecast, Outcome
from maneuvers.dice.questions import Asker, Choice, Damage, Roll, T, UnknownDamage


@dataclass(frozen=True)
class _Told:
    """Answers the attack die from "hit" or "miss", unless the face itself matters, as for a critical."""

    ask: Asker
    hit: bool

    def roll(self, question: Roll[T]) -> T:
        if question.purpose == ATTACK_ROLL and question.succeeds:
            faces = [face for face in range(1, question.sides + 1) if question.succeeds(face) == self.hit]
            if len(meanings := set(map(question.read, faces))) == 1:
                self.ask.note(f"{question.who} {'hits' if self.hit else 'misses'}, in the group's throw")
                return meanings.pop()
        return self.ask.roll(question)

    def choose(self, question: Choice[T]) -> T:
        return self.ask.choose(question)

    def deal(self, question: Damage | UnknownDamage) -> bool:
        return self.ask.deal(question)

    def note(self, text: str) -> None:
        self.ask.note(text)


@dataclass(frozen=True)
class Called:
    action: Action
    hit: bool

    def forecast(self) -> Forecast | None:
        return self.action.forecast()

    def resolve(self, ask: Asker) -> Outcome:
        return self.action.resolve(_Told(ask, self.hit))
