"""What the game master may simply decree."""

from dataclasses import dataclass, replace

from maneuvers.catalog import SWITCHES
from maneuvers.core.conditions import BONUSES, Condition, Gained, Lost
from maneuvers.core.settings import Pick, Settings, Switch
from maneuvers.core.sheet import MAX_NAME
from maneuvers.d20.combatant import Combatant as D20Sheet
from maneuvers.dice.prompts import MAX_AMOUNT
from maneuvers.errors import InputError, require_between
from maneuvers.exchange.staging import read_rulings
from maneuvers.fight.commands.base import Command, names
from maneuvers.fight.games import condition_label
from maneuvers.fight.saves import roll_save
from maneuvers.fight.work import Work
from maneuvers.text import counted


@dataclass(frozen=True)
class Hurt(Command):
    who: tuple[str, ...]
    amount: int
    """Negative heals."""

    def run(self, work: Work) -> None:
        require_between("The amount", abs(self.amount), 1, MAX_AMOUNT)
        work.say(f"{names(work, self.who)}: {abs(self.amount)} {'damage' if self.amount > 0 else 'healed'}")
        work.put(*[work.hurt(work[each], self.amount) for each in self.who])


@dataclass(frozen=True)
class AddCondition(Command):
    who: tuple[str, ...]
    condition: Condition

    def run(self, work: Work) -> None:
        condition, label = self.condition, condition_label(work.fight.system, self.condition)
        require_between("The length of a name", len(condition.label), 0, MAX_NAME)
        lasting = f", for {counted(condition.rounds, 'round')}" if condition.rounds else ""
        work.say(f"{names(work, self.who)}: {label}{lasting}")
        for member in map(work.fight.member, self.who):
            gained = Gained(
                member.id, self._as_it_falls_on(member.has("shaken", "frightened")), condition.name in BONUSES
            )
            work.change(member.id, conditions=gained.applied_to(member.conditions))
            if (
                condition.name == "stunned"
                and isinstance(member.sheet, D20Sheet)
                and member.sheet.holds_weapon
            ):
                work.put(work[member.id].gaining(Condition("dropped")))

    def _as_it_falls_on(self, afraid: bool) -> Condition:
        """Shaken again is frightened."""
        return (
            replace(self.condition, name="frightened")
            if afraid and self.condition.name == "shaken"
            else self.condition
        )


@dataclass(frozen=True)
class RemoveCondition(Command):
    who: str
    condition: Condition

    def run(self, work: Work) -> None:
        member = work[self.who]
        if self.condition not in member.conditions:
            raise InputError(f"{member.name} does not have that condition.")
        work.change(self.who, conditions=Lost(self.who, self.condition).applied_to(member.conditions))
        work.say(f"{member.name}: {condition_label(work.fight.system, self.condition)} ends")


@dataclass(frozen=True)
class Save(Command):
    who: str
    kind: str
    """In AD&D "area" or "other"; in d20 "fort", "ref" or "will"."""
    number: int
    """The number needed in AD&D, or the DC."""

    def run(self, work: Work) -> None:
        require_between("The save's number", self.number, 1, 99)
        saved = roll_save(work, work[self.who], self.kind, self.number)
        work.say(f"{work[self.who].name} {'makes' if saved else 'fails'} the save")


@dataclass(frozen=True)
class SetRulings(Command):
    rulings: Settings

    def run(self, work: Work) -> None:
        rulings = read_rulings(self.rulings.as_dict())
        for switch in SWITCHES.values():
            if rulings[switch] == work.fight.rulings[switch]:
                continue
            if isinstance(switch, Switch):
                work.say(f"Ruling: {switch.meaning(on=rulings[switch]).rstrip('.')}")
            elif isinstance(switch, Pick):
                work.say(f"{switch.label}: {switch.choices[rulings[switch]]}")
        work.put(rulings=rulings)
