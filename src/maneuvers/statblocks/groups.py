"""Several alike: "Ghouls (3): hp 12, 9, 7" is three drafts."""

import re
from dataclasses import replace

from maneuvers.core.sheet import MAX_NAME
from maneuvers.errors import InputError
from maneuvers.statblocks.draft import Draft
from maneuvers.statblocks.limits import MAX_COMBATANTS, require_at_most
from maneuvers.statblocks.names import singular
from maneuvers.statblocks.scanning import pieces, quoted


def members(draft: Draft) -> list[tuple[str, int | None]]:
    """The name of each, and its hit points where they were listed one by one.

    The list is taken out of the draft, which is left describing what they share.
    """
    listed = _listed_hit_points(draft)
    if draft.count and listed and len(listed) != draft.count:
        # Some adventures print three of 6 hit points as "3x6".
        turned = re.sub(r"\b(\d{1,3}) ?x ?(\d{1,3})\b", r"\2x\1", draft.values["hp"])
        other = _listed_hit_points(replace(draft, values={"hp": turned}))
        listed = other if len(other) == draft.count else listed
    count = draft.count or len(listed) or 1
    if listed and len(listed) != count:
        raise InputError(
            f"The count is {count}, but hp {quoted(draft.values['hp'])} lists {len(listed)} totals."
        )
    if listed:
        draft.values["hp"] = "?"
    if count == 1:
        return [(draft.name, listed[0] if listed else None)]
    name = draft.name
    if not draft.count:
        name = singular(name)
        draft.assumed.append(f"there are {count}, one for each hit point total")
    stem = name[: MAX_NAME - len(f" {count}")]
    return [(f"{stem} {index + 1}", listed[index] if listed else None) for index in range(count)]


def _listed_hit_points(draft: Draft) -> list[int]:
    if "hp" not in draft.values:
        return []
    text = re.sub(r" ?\(?\b(?:each|ea)\b\.?\)?$", "", draft.values["hp"].lower())
    if not draft.count and re.fullmatch(r"\d\d?, ?\d{3}", text):
        text = re.sub(r"\D", "", text)  # A thousands separator.
    draft.values["hp"] = text
    totals: list[int] = []
    # Without a count, "12/20" is more likely what is left of a total.
    for term in pieces(text, r"[,;/ ](?![x(])(?<!x )(?:and )?" if draft.count else r"[,;]|\band\b"):
        match = re.fullmatch(r"(\d{1,9})(?: ?\(?x ?(\d{1,3})\)?)?", term)
        if not match:
            return []
        totals += [int(match[1])] * int(match[2] or 1)
        require_at_most("The list of hit points", len(totals), MAX_COMBATANTS, "totals")
    return totals if len(totals) > 1 else []
