"""What a hit can do besides damage: trip, shove, pin or disarm."""

from dataclasses import dataclass

from maneuvers.adnd.checks import Score, resists, wins_contest
from maneuvers.adnd.parts import Aftermath, Fighter
from maneuvers.core.conditions import Condition, Gained, Lost
from maneuvers.core.verdicts import call, lacking
from maneuvers.dice.questions import Asker, Roll
from maneuvers.text import counted

LOOSE_GRIP = Condition("loose_grip", rounds=1)


def _inflicted(verdict: str, target: Fighter, condition: Condition) -> Aftermath:
    return Aftermath(verdict, (Gained(target.id, condition),), condition.name)


@dataclass(frozen=True)
class Trip:
    fall: str
    """Completes "The orc …"."""
    uses_margin: bool = False

    def describe(self, _attacker: Fighter, target: Fighter, /) -> str:
        harder = ", harder by each point that the attack has to spare," if self.uses_margin else ""
        return f"Then {target.name} checks {Score(target, 'DEX')}{harder} or falls prone."

    def resolve(self, attacker: Fighter, target: Fighter, margin: int | None, ask: Asker, /) -> Aftermath:
        if self.uses_margin and margin is None:
            question = f"Does {target.name} pass a DEX check, harder by what the attack had to spare?"
            missing = (
                lacking(target.name, "AC", "AC 6")
                if attacker.sheet.thac0 is not None
                else lacking(attacker.name, "THAC0", "THAC0 19")
            )
            stands = call(ask, target.name, question, ("Stands", "Falls"), missing)
        else:
            stands = resists(ask, Score(target, "DEX", margin or 0), "falls")
        if stands:
            return Aftermath(f"{target.name} stays standing")
        return _inflicted(f"{target.name} {self.fall}", target, Condition("prone"))


@dataclass(frozen=True)
class Shove:
    uses_margin = False

    def describe(self, _attacker: Fighter, target: Fighter, /) -> str:
        return f"Then {target.name} checks {Score(target, 'DEX')} or is shoved 1d6 feet."

    def resolve(self, attacker: Fighter, target: Fighter, _margin: int | None, ask: Asker, /) -> Aftermath:
        if resists(ask, Score(target, "DEX"), "is shoved"):
            return Aftermath(f"{target.name} does not budge")
        feet = ask.roll(Roll(attacker.name, "distance", 6, int, lambda face: counted(face, "foot", "feet")))
        verdict = f"{target.name} is shoved back {counted(feet, 'foot', 'feet')}"
        return _inflicted(verdict, target, Condition("shoved", feet, rounds=1))


@dataclass(frozen=True)
class Pin:
    uses_margin = False

    def describe(self, attacker: Fighter, target: Fighter, /) -> str:
        return (
            f"Then a contest, {Score(attacker, 'STR')} against {Score(target, 'STR')}, to pin {target.name}."
        )

    def resolve(self, attacker: Fighter, target: Fighter, _margin: int | None, ask: Asker, /) -> Aftermath:
        if not wins_contest(ask, Score(attacker, "STR"), Score(target, "STR")):
            return Aftermath(f"{target.name} slips the pin")
        return _inflicted(f"{attacker.name} pins {target.name}", target, Condition("pinned", by=attacker.id))


@dataclass(frozen=True)
class Disarm:
    penalty: int
    two_handed: bool
    failed_once: bool
    uses_margin = False

    def describe(self, _attacker: Fighter, target: Fighter, /) -> str:
        fate = "starts to lose the weapon" if self.two_handed and not self.failed_once else "is disarmed"
        return f"Then {target.name} checks {Score(target, 'DEX', self.penalty)} or {fate}."

    def resolve(self, _attacker: Fighter, target: Fighter, _margin: int | None, ask: Asker, /) -> Aftermath:
        if target.has("disarmed"):  # The other hand got there first.
            return Aftermath("There is no weapon left to knock away")
        if resists(ask, Score(target, "DEX", self.penalty), "fails"):
            return Aftermath(f"{target.name} keeps hold of the weapon")
        if self.two_handed and not self.failed_once:
            verdict = f"{target.name}'s grip loosens: one more failure this round and the weapon falls"
            return Aftermath(verdict, (Gained(target.id, LOOSE_GRIP),))
        events = (Gained(target.id, Condition("disarmed")), Lost(target.id, LOOSE_GRIP))
        return Aftermath(f"{target.name} is disarmed", events, "disarmed")
