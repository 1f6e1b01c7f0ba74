"""Questions for the table, where a sheet lacks the number that would settle the matter."""

from maneuvers.dice.questions import Alternative, Asker, Choice


def lacking(name: str, what: str, example: str) -> str:
    return f"{name}'s {what} is not known. Add it to the line, as in “{example}”."


def call(ask: Asker, who: str, question: str, answers: tuple[str, str], missing: str, hint: str = "") -> bool:
    """True for the first of two answers."""
    yes, no = answers
    alternatives = (
        Alternative(yes, value=True, told=f"Called at the table: {yes.lower()}"),
        Alternative(no, value=False, told=f"Called at the table: {no.lower()}"),
    )
    return ask.choose(Choice(who, f"verdict {yes}", question, alternatives, missing, hint))
