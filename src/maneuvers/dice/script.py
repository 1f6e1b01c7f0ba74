"""Answers a rule's questions in play, and writes down what happened."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TypedDict

from maneuvers.dice.answers import (
    OVERRULED,
    Aim,
    AmountPrompt,
    Answer,
    ChoicePrompt,
    DicePrompt,
    Prompt,
    Recorded,
    Source,
)
from maneuvers.dice.questions import Choice, Damage, Pool, Roll, T, UnknownDamage


@dataclass(frozen=True)
class Line:
    """One line of an explanation, with the faces it rests on."""

    text: str
    faces: tuple[int, ...] = ()
    assumed_for: str = ""
    is_heading: bool = False
    success: bool | None = field(default=None, compare=False)
    """For a die with a number to reach, whether it came out well for whoever rolled it."""

    def __str__(self) -> str:
        return f"[{', '.join(map(str, self.faces))}] {self.text}" if self.faces else self.text


def prompt_behind(
    lines: Iterable[Line], asked: Iterable[tuple[Prompt, Answer]], line_place: int, face_place: int
) -> Prompt | None:
    """The question that one of the faces answers. They come in the order that they were asked."""
    dice = (pair for pair in asked if isinstance(pair[0], DicePrompt))
    for place, line in enumerate(lines):
        covered = 0
        while covered < len(line.faces) and (pair := next(dice, None)):
            covered += len(pair[1].values)
            if place == line_place and covered > face_place:
                return pair[0]
    return None


class Unanswered(Exception):
    """Stops a rule at the first question that the source cannot answer."""

    def __init__(self, prompt: Prompt) -> None:
        super().__init__(prompt.key)
        self.prompt = prompt


class _Keys(TypedDict):
    key: str
    positional_key: str
    overruling: str


class Script:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.answers: list[Answer] = []
        self.lines: list[Line] = []
        self.dealt = 0
        """The damage counted since the current step began."""
        self.aim: Aim | None = None
        self._step, self._steps_taken, self._overruling = ">:0", 0, ""
        self._asked: dict[str, int] = {}

    def begin_step(self, actor: str, target: str = "", place: int = 1) -> None:
        """The questions that follow belong to this one of the actor's steps against the target."""
        self._step = f"{actor}>{target}:{place}"
        self._steps_taken += 1
        self.dealt, self._overruling = 0, ""

    def is_overruled(self) -> bool:
        key = self._overruling = f"{self._step}:{OVERRULED}"
        if not (isinstance(self.source, Recorded) and self.source.find(key, key)):
            return False
        self.answers.append(Answer(key, (1,)))
        self.note("Called at the table: it missed anyway")
        self._overruling = ""
        return True

    def _aim_of(self, roller: str) -> Aim | None:
        return self.aim if self.aim and self.aim.attacker == roller else None

    def roll(self, question: Roll[T]) -> T:
        faces = range(1, question.sides + 1)
        shape = f"d{question.sides}"
        entered = (each for each in (question.purpose, *question.formerly) if self._entered(each, shape))
        prompt = DicePrompt(
            **self._keys(next(entered, question.purpose) if question.formerly else question.purpose, shape),
            who=question.who,
            purpose=question.purpose,
            hint=question.hint,
            count=1,
            sides=question.sides,
            successes=frozenset(filter(question.succeeds, faces) if question.succeeds else ()),
            assumed_for=question.assumed_for,
            automatic=question.automatic,
            aim=self._aim_of(question.who),
        )
        [face] = self._answer(prompt)
        success = question.succeeds(face) != question.marks_failure if question.succeeds else None
        self.lines.append(Line(question.tell(face), (face,), question.assumed_for, success=success))
        return question.read(face)

    def choose(self, question: Choice[T]) -> T:
        prompt = ChoicePrompt(
            **self._keys(question.purpose, f"of{len(question.alternatives)}"),
            who=question.who,
            purpose=question.purpose,
            hint=question.hint,
            question=question.question,
            labels=tuple(alternative.label for alternative in question.alternatives),
            missing=question.missing,
        )
        chosen = question.alternatives[sum(self._answer(prompt))]
        if chosen.told:
            self.note(chosen.told)
        return chosen.value

    def deal(self, question: Damage | UnknownDamage) -> bool:
        amount = self._rolled(question) if isinstance(question, Damage) else self._stated(question)
        self.dealt += amount
        return amount > 0

    def note(self, text: str) -> None:
        self.lines.append(Line(text))

    def heading(self, text: str) -> None:
        self.lines.append(Line(text, is_heading=True))

    def _rolled(self, question: Damage) -> int:
        thrown = [self._throw(question, pool) for pool in question.pools]
        totals = tuple(map(sum, thrown))
        self.lines.append(Line(question.tell(totals), tuple(face for faces in thrown for face in faces)))
        return question.amount(totals)

    def _throw(self, question: Damage, pool: Pool) -> tuple[int, ...]:
        """If the pool has grown or shrunk since its dice were entered, those dice still count."""
        if not pool.count:
            return ()
        entered = self._entered_before(pool)
        if entered.count > pool.count:
            return self._ask_for(question, entered)[: pool.count]
        rest = Pool(f"more {pool.purpose}", pool.count - entered.count, pool.sides)
        return self._ask_for(question, entered) + (self._ask_for(question, rest) if rest.count else ())

    def _entered(self, purpose: str, shape: str) -> tuple[int, ...] | None:
        if not isinstance(self.source, Recorded):
            return None
        keys = self._keys(purpose, shape, asking=False)
        return self.source.find(keys["key"], keys["positional_key"])

    def _entered_before(self, pool: Pool) -> Pool:
        """The form of this pool that has an answer which can be used, or else the pool itself."""
        for purpose in (pool.purpose, *pool.formerly):
            for count in (pool.count, *range(pool.count - 1, 0, -1), 2 * pool.count):
                faces = self._entered(purpose, f"{count}d{pool.sides}")
                if faces and (count <= pool.count or len(faces) == count):  # A total cannot be split.
                    return Pool(purpose, count, pool.sides)
        return pool

    def _ask_for(self, question: Damage, pool: Pool) -> tuple[int, ...]:
        prompt = DicePrompt(
            **self._keys(pool.purpose, f"{pool.count}d{pool.sides}"),
            who=question.who,
            purpose=pool.purpose,
            hint=question.hint,
            count=pool.count,
            sides=pool.sides,
            aim=self._aim_of(question.who),
        )
        return self._answer(prompt)

    def _stated(self, question: UnknownDamage) -> int:
        prompt = AmountPrompt(
            **self._keys("damage", "stated"),
            who=question.who,
            purpose="damage",
            question=f"How much damage does {question.target} take?",
            missing=question.missing,
        )
        amount = sum(self._answer(prompt))
        self.note(f"{amount} damage, as called at the table")
        return amount

    def _keys(self, purpose: str, shape: str, *, asking: bool = True) -> _Keys:
        """A question that comes again within one step is numbered."""

        def unique(key: str) -> str:
            repeats = self._asked.get(key, 0)
            self._asked[key] = repeats + asking
            return f"{key}:{repeats + 1}" if repeats else key

        key, positional = f"{self._step}:{purpose}:{shape}", f"{self._steps_taken}:{purpose}:{shape}"
        return {"key": unique(key), "positional_key": unique(positional), "overruling": self._overruling}

    def _answer(self, prompt: Prompt) -> tuple[int, ...]:
        values = self.source(prompt)
        if values is None:
            raise Unanswered(prompt)
        prompt.check(values)
        self.answers.append(Answer(prompt.key, values))
        return values
