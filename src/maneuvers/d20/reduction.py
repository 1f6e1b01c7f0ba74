"""Whether a weapon gets past damage reduction, judged by its name: a "+1 silver mace" is all three things."""

import re

from maneuvers.d20.combatant import Attack

_QUALITIES = {
    "magic": r"magic|\+[1-9]",
    "good": r"good|\bholy",
    "evil": r"\bevil|unholy",
    "bludgeoning": (
        r"mace|club|hammer|flail|staff|morning ?star|sling|rock|slam|bite"
        r"|unarmed|punch|fist|tail|hoo[fv]|tentacle|\bwing"
    ),
    "piercing": (
        r"spear|bow|dagger|rapier|pick|lance|trident|javelin|dart|morning ?star|short ?sword|ranseur"
        r"|halberd|scythe|bite|claw|talon|gore|sting"
    ),
    "slashing": (
        r"(?<!short)(?<!short )sword|axe|scimitar|falchion|glaive|guisarme|halberd|scythe|sickle|kukri"
        r"|dagger|bite|claw|talon"
    ),
}


def bypasses(attack: Attack, bypass: str) -> bool:
    """`bypass` is as a stat block gives it: "magic", "silver or good", "cold iron and good", "-"."""
    name = attack.name.casefold()

    def has(quality: str) -> bool:
        if quality in _QUALITIES:
            return re.search(_QUALITIES[quality], name) is not None
        return any(map(str.isalpha, quality)) and quality in name

    ways = bypass.casefold().split(" or ")
    return any(all(has(quality.strip()) for quality in way.split(" and ")) for way in ways)
