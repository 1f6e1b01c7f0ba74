"""Telling a natural weapon from a held one, by its name."""

import re

_NATURAL_WORDS = """
    antenna antler arm beak bite butt claw constriction coil fang foreclaw foot gore head headbutt hoof horn
    jaw kick leg mandible nip peck pincer pseudopod quill rake ram ray shock slam slap snake spine spit
    spittle stamp sting stinger stomp strand swarm tail talon tendril tentacle tongue tooth touch trample
    trunk tusk vine web wing hooves teeth feet antennae natural
"""
_NATURAL = frozenset(_NATURAL_WORDS.split())
_HELD = frozenset({"blade", "sword", "axe", "hammer", "mace", "spear", "dagger", "whip", "staff", "club"})


def is_natural(name: str) -> bool:
    words = {form for word in re.findall(r"[a-z]+", name) for form in (word, word.removesuffix("s"))}
    return bool(words & _NATURAL) and not words & _HELD
