"""The dice entered so far. The rules are run again on them, so this is all that a pause has to keep."""

import re
from dataclasses import dataclass

from maneuvers.dice.prompts import Answer, Prompt
from maneuvers.dice.sources import Source, recorded, roll_chores, roll_dice
from maneuvers.errors import InputError
from maneuvers.text import plain_signs


def whole_number(text: str, what: str) -> int:
    cleaned = plain_signs(text).strip()
    if not re.fullmatch(r"[+-]?\d{1,9}", cleaned):
        raise InputError(f"{what} must be a whole number" + (f", not “{cleaned[:20]}”." if cleaned else "."))
    return int(cleaned)


@dataclass(frozen=True)
class DiceEntry:
    answers: tuple[Answer, ...] = ()
    rolling: bool = False
    """The app rolls every die, and stops only for a verdict or a decision."""

    @property
    def replay(self) -> Source:
        return recorded(self.answers)

    @property
    def source(self) -> Source:
        return recorded(self.answers, roll_dice if self.rolling else roll_chores)

    def including(self, answers: tuple[Answer, ...]) -> "DiceEntry":
        """Answers that a changed ruling has made spare are kept, in case it is changed back."""
        keys = {answer.key for answer in answers}
        return DiceEntry((*answers, *(each for each in self.answers if each.key not in keys)), self.rolling)

    def answering(self, prompt: Prompt, values: tuple[int, ...] | None) -> "DiceEntry":
        if values is None:
            return self
        prompt.check(values)
        return self.including((Answer(prompt.key, values),))

    def taking_back(self, used: tuple[Answer, ...]) -> "DiceEntry | None":
        """Without the last of the answers in use; None if there were none."""
        return DiceEntry(used[:-1]) if used else None
