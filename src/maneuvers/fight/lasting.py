"""Effects over time: putting one on a member, what it does each round, and what its end leaves behind."""

from dataclasses import replace

from maneuvers.dice.expression import Dice
from maneuvers.engine.conditions import MAX_DURATION, Condition, Gained
from maneuvers.engine.effects import gaining, rolled
from maneuvers.fight.rounds import rounds_of
from maneuvers.fight.state import Fight, Member, status
from maneuvers.fight.transaction import Transaction
from maneuvers.rules.maneuver import Effect
from maneuvers.rules.rule import Facts
from maneuvers.text import counted, some_of


def facts_of(fight: Fight, member: Member) -> Facts:
    who = rounds_of(fight).participant(member, fight.ruleset)
    return fight.ruleset.game.facts(fight.ruleset, who, None, None)


def usual_rounds(fight: Fight, member: Member, effect: Effect, level: int) -> int | None:
    """How long it lasts on this member, from a caster of this level."""
    if effect.lasts is None:
        return None
    facts = facts_of(fight, member.gaining(Condition(effect.id, level)))
    return min(MAX_DURATION, max(1, facts.value(effect.lasts, max(1, level))))


def _temporary_hp(tx: Transaction, member: Member, effect: Effect, level: int) -> int:
    def tell(face: int) -> str:
        return f"{face} temporary hit points for {member.name}"

    amount, facts = 0, facts_of(tx.fight, member)
    for value in (each.value for each in effect.by_stat.get("temporary_hp", ())):
        if isinstance(value, Dice):
            amount += rolled(tx.script, member.name, "temporary hit points", value, tell)
        else:
            amount += (more := facts.value(value, level))
            tx.script.note(tell(more))
    return amount


def bestow(tx: Transaction, member_id: str, condition: Condition) -> int | None:
    """With no time given, it lasts as its effect usually does. Returns the time that then stands."""
    member, ruleset = tx[member_id], tx.ruleset
    effect = ruleset.effects.get(condition.name)
    if effect and (opposite := member.condition(effect.cancels)):
        tx.say(f"{effect.name} undoes {member.name}'s {ruleset.effects[opposite.name].name}")
    elif effect and effect.kind:
        tx.script.begin_step(member_id, "", 2)
        rounds = condition.rounds or usual_rounds(tx.fight, member, effect, condition.value)
        condition = replace(
            condition, rounds=rounds, temporary_hp=_temporary_hp(tx, member, effect, condition.value)
        )
    tx.apply(gaining(ruleset, rounds_of(tx.fight).participant(member, ruleset), condition))
    kept = tx[member_id].condition(condition.name) if effect and not effect.stacks else None
    return (kept or condition).rounds


def lasting_words(times: set[int | None]) -> str:
    [rounds] = times if len(times) == 1 else [None]
    return f", for {counted(rounds, 'round')}" if rounds else ""


def renewed(tx: Transaction, member: Member) -> Member:
    """After a round of its regeneration, poison or the like. The caller puts it."""
    change = member.sheet.regeneration + (
        facts_of(tx.fight, member).total("each_round") if member.conditions else 0
    )
    change = min(change, member.wounds)
    if not change or member.gone or status(member) in {"out", "dead", "destroyed"}:
        return member
    tx.say(f"{member.name} {'heals' if change > 0 else 'takes'} {abs(change)}")
    return tx.hurt(member, -change)


def follow_endings(tx: Transaction, before: Fight, *, is_told: bool) -> None:
    """`is_told` if the command has itself said what ended."""
    ended: dict[str, list[str]] = {}
    changed = [
        pair
        for pair in zip(before.members, tx.fight.members, strict=False)
        if pair[0].conditions != pair[1].conditions
    ]
    for was, member in (pair for pair in changed if not pair[1].gone):
        gone = (tx.ruleset.effects.get(each.name) for each in was.conditions if not member.has(each.name))
        for effect in (each for each in gone if each and each.kind):
            ended.setdefault(effect.name, []).append(member.name)
            steps = (each for each in effect.afterwards if facts_of(tx.fight, member).holds(each.when))
            tx.apply(Gained(member.id, Condition(each.effect)) for each in steps)
    if not is_told:
        tx.said += [f"{name} ends for {some_of(bearers)}" for name, bearers in ended.items()]
    for was, member in changed:
        if was.extra_hp != member.extra_hp:
            tx.tell_status(was, member)
