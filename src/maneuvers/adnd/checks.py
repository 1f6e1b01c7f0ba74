"""Ability checks and contests. A roll passes if it does not exceed the score, whatever its face."""

from dataclasses import dataclass
from typing import Literal

from maneuvers.adnd.combatant import ASSUMED_SCORE
from maneuvers.adnd.parts import Check, Fighter
from maneuvers.core.conditions import Condition, Gained
from maneuvers.core.steps import Forecast, Outcome
from maneuvers.dice.questions import Asker, Roll
from maneuvers.text import number, signed

FAILED = -1


@dataclass(frozen=True)
class Score:
    who: Fighter
    ability: Literal["STR", "DEX"]
    penalty: int = 0

    @property
    def _on_sheet(self) -> int | None:
        return self.who.sheet.strength if self.ability == "STR" else self.who.sheet.dexterity

    @property
    def limit(self) -> int:
        """The highest face that passes."""
        return (self._on_sheet or ASSUMED_SCORE) - self.penalty

    @property
    def assumed_for(self) -> str:
        return "" if self._on_sheet else self.who.id

    def __str__(self) -> str:
        score = (
            f"{self.ability} {self._on_sheet}"
            if self._on_sheet
            else f"{self.ability} {ASSUMED_SCORE} (assumed)"
        )
        return f"{score} at {signed(-self.penalty)}" if self.penalty else score

    def tell(self, face: int) -> str:
        return f"{self.who.name} {'passes' if face <= self.limit else 'fails'} {self}"

    def tell_margin(self, face: int) -> str:
        return f"{self.tell(face)}, by {abs(self.limit - face)}"


def resists(ask: Asker, score: Score, otherwise: str) -> bool:
    """A target's check. `otherwise` completes "11 or more …"."""
    limit = score.limit
    hint = f"{max(1, limit + 1)} or more {otherwise}" if limit < 20 else "No roll fails"
    purpose = f"{score.ability} check"
    return ask.roll(
        Roll(score.who.name, purpose, 20, limit.__ge__, score.tell, hint, limit.__lt__, score.assumed_for)
    )


def _margin(ask: Asker, score: Score, purpose: str, step: int | None) -> int:
    """The margin in whole steps, 0 for any pass if `step` is None, or FAILED."""
    limit = score.limit

    def read(face: int) -> int:
        return FAILED if face > limit else (limit - face) // step if step else 0

    tell = score.tell_margin if step else score.tell
    hint = f"{number(limit)} or less passes{', the lower the better' if step else ''}"
    return ask.roll(Roll(score.who.name, purpose, 20, read, tell, hint, limit.__ge__, score.assumed_for))


def wins_contest(ask: Asker, initiator: Score, opponent: Score) -> bool:
    """The initiator must pass, and by more than the opponent. Both always roll."""
    margin = _margin(ask, initiator, f"{initiator.ability} contest", 1)
    holds_up_to = 20 if margin == FAILED else opponent.limit - margin

    def tell(face: int) -> str:
        tie = margin != FAILED and face == holds_up_to
        return opponent.tell_margin(face) + (". Our ruling: a tie changes nothing" if tie else "")

    hint = f"{max(1, holds_up_to + 1)} or more loses" if holds_up_to < 20 else "No roll loses"
    purpose, loses = f"opposing {opponent.ability}", holds_up_to.__lt__
    return ask.roll(Roll(opponent.who.name, purpose, 20, loses, tell, hint, loses, opponent.assumed_for))


def checked(who: Fighter, grade: int) -> Gained:
    return Gained(who.id, Condition("check", grade, rounds=1))


@dataclass(frozen=True)
class OpeningCheck:
    """The check that a maneuver asks for before its attack."""

    check: Check
    score: Score
    opponent: Score | None = None

    def forecast(self) -> Forecast:
        against = (f"against {self.opponent.who.name}'s {self.opponent}",) if self.opponent else ()
        success = "Win" if self.opponent else "Pass"
        return Forecast(
            title=f"{self.score.who.name}'s DEX {'contest' if self.opponent else 'check'}",
            label="At most",
            figure=number(self.score.limit),
            terms=(str(self.score), *against),
            then=f"{success}: {self.check.passed}. Otherwise: {self.check.failed}.",
            is_attack=False,
        )

    def resolve(self, ask: Asker) -> Outcome:
        who = self.score.who
        if self.opponent:
            grade = 0 if wins_contest(ask, self.score, self.opponent) else FAILED
        else:
            grade = _margin(ask, self.score, "DEX check", 3 if self.check.graded else None)
        meaning = self.check.failed if grade == FAILED else self.check.passed
        if self.check.graded and grade != FAILED:
            meaning = f"gains {signed(grade)} to hit"
        return Outcome(f"{who.name} {meaning}", (checked(who, grade),))
