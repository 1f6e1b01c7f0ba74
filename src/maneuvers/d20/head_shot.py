"""The Fortitude save that follows a Head Shot, and what failing it brings."""

from dataclasses import dataclass

from maneuvers.core.conditions import Condition, Gained
from maneuvers.core.modifiers import total
from maneuvers.core.verdicts import lacking
from maneuvers.d20.conditions import save_modifiers
from maneuvers.d20.options import Fighter
from maneuvers.d20.strike import Bonus, lowest_hit, told_total
from maneuvers.dice.questions import Alternative, Asker, Choice, Roll
from maneuvers.text import counted

_BY_LEVEL = {"shaken": "higher level", "dazed": "the same level", "stunned": "lower level"}
_IMMUNITY = {"shaken": "fear", "stunned": "stun"}


def _difficulty(attacker: Fighter) -> int | None:
    return None if attacker.sheet.bab is None else 10 + attacker.sheet.bab


def _save_label(attacker: Fighter) -> str:
    difficulty = _difficulty(attacker)
    return f"Fortitude DC {'10 + BAB' if difficulty is None else difficulty}"


def _effect(attacker: Fighter, target: Fighter) -> str | None:
    mine, theirs = attacker.sheet.level, target.sheet.level
    if mine is None or theirs is None:
        return None
    return "shaken" if mine < theirs else "dazed" if mine == theirs else "stunned"


def _failures(attacker: Fighter, target: Fighter) -> tuple[Alternative[str], ...]:
    if effect := _effect(attacker, target):
        return (Alternative("Fails", effect, "Called at the table: the save fails"),)
    level = "" if attacker.sheet.level is None else f" ({attacker.name} is {attacker.sheet.level})"
    return tuple(
        Alternative(
            f"Fails, {rank}: {effect}", effect, f"Called at the table: {target.name} is of {rank}{level}"
        )
        for effect, rank in _BY_LEVEL.items()
    )


@dataclass(frozen=True)
class FortitudeSave:
    def describe(self, attacker: Fighter, target: Fighter) -> str:
        if target.sheet.immune_to("Fortitude effects"):
            return f"The {target.sheet.creature_type} type ignores the save."
        if (effect := _effect(attacker, target)) and target.sheet.immune_to(_IMMUNITY.get(effect, "")):
            return f"Then {_save_label(attacker)}, but {target.name} is immune to being {effect}."
        by_level = "shaken (if of higher level), dazed (the same) or stunned (lower)"
        return f"Then {_save_label(attacker)}, or {target.name} is {effect or by_level}."

    def resolve(self, attacker: Fighter, target: Fighter, ask: Asker) -> tuple[str, tuple[Gained, ...]]:
        if target.sheet.immune_to("Fortitude effects"):
            ask.note(f"Our ruling: the {target.sheet.creature_type} type ignores the save")
            return "", ()
        effect = self._save(attacker, target, ask)
        if not effect:
            return f"{target.name} makes the save", ()
        if target.sheet.immune_to(_IMMUNITY.get(effect, "")):
            return f"{target.name} is immune to being {effect}", ()
        return self._suffer(target, effect, ask)

    def _save(self, attacker: Fighter, target: Fighter, ask: Asker) -> str:
        """The effect suffered, or nothing if the save is made."""
        bonus, difficulty = Bonus("Fort", target.sheet.fort, save_modifiers(target)), _difficulty(attacker)
        failures, label = _failures(attacker, target), _save_label(attacker)
        if bonus.sheet is None or difficulty is None:
            missing = (
                lacking(target.name, "Fortitude save", "Fort +5")
                if difficulty is not None
                else lacking(attacker.name, "BAB", "BAB +6")
            )
            saves = Alternative("Saves", "", "Called at the table: the save is made")
            question = f"{label}: does {target.name} save?"
            ask.note(label)
            return ask.choose(Choice(target.name, "save", question, (saves, *failures), missing))
        added = bonus.sheet + total(bonus.modifiers)
        need = lowest_hit(added, difficulty)

        def tell(face: int) -> str:
            verb = "makes" if face >= need else "fails"
            return f"{target.name} {verb} {label} with {told_total(face, added)}: {bonus}"

        if ask.roll(
            Roll(target.name, "Fortitude save", 20, need.__le__, tell, f"{need} or more saves", need.__le__)
        ):
            return ""
        if len(failures) == 1:
            return failures[0].value
        unknown = target if target.sheet.level is None else attacker
        question = f"What level is {target.name}, beside {attacker.name}?"
        return ask.choose(
            Choice(target.name, "level", question, failures, lacking(unknown.name, "level", "level 5"))
        )

    def _suffer(self, target: Fighter, effect: str, ask: Asker) -> tuple[str, tuple[Gained, ...]]:
        rounds = 1
        if effect == "shaken":
            rounds = ask.roll(
                Roll(target.name, "duration", 4, int, lambda face: f"for {counted(face, 'round')}")
            )
            effect = "frightened" if target.has("shaken", "frightened") else effect
        earlier = target.condition(effect)
        outlasted = earlier is not None and (earlier.rounds is None or earlier.rounds > rounds)
        gained = [Gained(target.id, earlier if earlier and outlasted else Condition(effect, rounds=rounds))]
        if effect == "stunned" and target.sheet.holds_weapon:
            gained.append(Gained(target.id, Condition("dropped")))
        return f"{target.name} is {effect} for {counted(rounds, 'round')}", tuple(gained)
