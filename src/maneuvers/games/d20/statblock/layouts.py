"""The layouts in which d20 creatures are printed: the 3.5 SRD's, adventures' and Pathfinder's."""

import re
from collections.abc import Iterator
from functools import partial

from maneuvers.errors import InputError
from maneuvers.games.d20.sheet import CREATURE_TYPES, SIZES, ability_modifier
from maneuvers.games.d20.statblock.sheet import CLASSES, FEAT_SPELLINGS, LABELS, SYSTEM
from maneuvers.statblocks import blocks
from maneuvers.statblocks.blocks import Layouts, Mark, Run, Span, Table, block_draft, line_before, value_end
from maneuvers.statblocks.draft import Draft
from maneuvers.statblocks.names import read_name
from maneuvers.statblocks.scanning import MAX_COMBATANTS, MAX_VALUE, pieces, plain, quoted, require_at_most
from maneuvers.text import squashed

# The phrases that these layouts word alike.
_SIZE_AND_TYPE = re.compile(
    rf"({'|'.join(SIZES)})(?:-size)?\s+({'|'.join(CREATURE_TYPES)})".replace(" ", r"\s+")
    + r"((?:\s*\([^()]{0,200}\)){1,3})?",
    re.IGNORECASE,
)
_SCORE = r":? ?([+-]? ?\d+|-)"
_BYPASS = r"(?:cold iron|[a-z]+)"
_REDUCTION = re.compile(
    rf"(?:damage reduction|(?<![a-z])dr):? (\d+ ?/ ?(?:-|\+\d|{_BYPASS}(?: (?:and|or) {_BYPASS}){{0,3}}))"
)
_ESSENTIAL = ("hp", "ac", "bab", "fort", "str", "dex")


def _put_size_and_type(draft: Draft, text: str) -> None:
    if match := _SIZE_AND_TYPE.search(plain(text)):
        draft.put("size", match[1])
        draft.put("type", f"{match[2]} {match[3] or ''}")
    else:
        draft.assumed.append("Medium, since no size and type were found")


def _put_armor_class(draft: Draft, text: str) -> None:
    """From "16 (+2 Dex, +1 dodge, +3 natural), touch 13, flat-footed 13"."""
    text = plain(text).lower()
    total = re.match(r"-?\d+(?![\d.]\d)", text)
    if not total:
        raise InputError(f"AC {quoted(text)} does not begin with a number.")
    draft.put("ac", total[0])
    _put_first(draft, "touch", r"touch(?: ac)?:? ?(-?\d+)", text)
    _put_first(draft, "flat_footed", r"flat[ -]{0,3}footed(?: ac)?:? ?(-?\d+)", text)
    _put_first(draft, "dodge", r"(\+\d+) dodge(?! vs| against| bonus)", text)
    if re.search(r"\bor \d|^\d+ ?/ ?\d", text):
        draft.assumed.append(f"AC {total[0]}, the first of those in {quoted(text)}")


def _put_saves(draft: Draft, text: str) -> None:
    text = plain(text).lower()
    for key, word in ("fort", "fort(?:itude)?"), ("ref", "ref(?:lex)?"), ("will", "will"):
        _put_first(draft, key, word + _SCORE, text)


def _put_abilities(draft: Draft, text: str) -> None:
    text = plain(text).lower()
    for key in "str", "dex", "con":
        _put_first(draft, key, key + _SCORE, text)


def _put_reduction(draft: Draft, text: str) -> None:
    text = plain(text).lower()
    if found := _REDUCTION.findall(text):
        draft.put("dr", found[0])
        draft.ignored += (f"a further DR {each}" for each in found[1:])
    elif unclear := re.search(r"damage reduction[^,;]*|\bdr \d[^,;]*", text):
        draft.ignored.append(quoted(unclear[0]))


def _put_qualities(draft: Draft, text: str) -> None:
    if qualities := plain(text).strip("-"):
        _put_reduction(draft, qualities)
        _put_abilities_named(draft, qualities)
        draft.add("notes", qualities[:MAX_VALUE])


def _put_abilities_named(draft: Draft, text: str) -> None:
    """The feats and features that count, wherever the text names them."""
    named = squashed(text)
    draft.add("feats", ", ".join(each for spelling, each in FEAT_SPELLINGS.items() if spelling in named))


def _put_classes(draft: Draft, text: str) -> None:
    """From "Ghost, 4th-Level Elf Bard" or "Human fighter 2/monk 3". Hit Dice give the level."""
    pairs = re.findall(r"level ([a-z-]+)(?: ([a-z]+))?|\b([a-z]+) \d", plain(text).lower())
    names = dict.fromkeys(name for pair in pairs for name in pair if name in CLASSES)
    draft.put("class", "/".join(names))


def _note_what_is_missing(draft: Draft) -> None:
    draft.assumed += (f"no {LABELS[key]} in the block" for key in _ESSENTIAL if key not in draft.values)
    if not any(map(draft.has, ("attacks", "melee", "ranged"))):
        draft.assumed.append("no attack in the block")


def _put_first(draft: Draft, key: str, pattern: str, text: str) -> None:
    if match := re.search(pattern, text):
        draft.put(key, match[1])


def _value_runs_on(label: str, so_far: str, line: str) -> bool:
    ends_in_label = re.search(r"(?i)\b(?:fort|ref|will|touch)$", so_far[-12:])
    if ends_in_label or re.match(r"(?:melee|ranged|touch|flat)\b", line):
        return True
    # An attack is whole once it has its damage, or at least its bonus.
    is_whole = r"(?:\)\W*|[+−–-]\d+(?: melee| ranged| touch)*)$"
    return label in ("Attack", "Full Attack") and not re.search(is_whole, so_far[-40:].lower())


# The long form of the 3.5 System Reference Document.
_SRD_LAYOUT = "3.5 SRD"

_NEEDED = (
    *("Size/Type", "Hit Dice", "Initiative", "Armor Class", "Base Attack/Grapple", "Attack", "Attacks"),
    *("Full Attack", "Special Attacks", "Special Qualities", "Saves", "Abilities", "Feats"),
)
_HEADING_PER_COLUMN = 120


def _read_srd_table(text: str, table: Table, floor: int) -> Span:
    if "Damage" in table.rows:
        raise InputError(
            "A block with its damage in a row of its own is from before 3.5, and is not read. "
            "Put each attack's damage after it under Full Attack, like “bite +5 melee (1d6+2)”."
        )
    creatures = blocks.columns(table, _NEEDED)
    heading_end = table.start
    if "Size/Type" not in table.rows:
        kinds = _size_and_type_row(text, table.start, floor, len(creatures))
        for creature, kind in zip(creatures, kinds, strict=False):
            creature["Size/Type"] = kind[0]
        heading_end = kinds[0].start() if kinds else heading_end
    start, heading = line_before(text, heading_end, floor)
    unused = [label for label in table.rows if label not in _NEEDED]
    named = zip(blocks.names(heading, len(creatures)), creatures, strict=True)
    return Span(start, table.end, [_srd_draft(name, creature, unused) for name, creature in named])


def _size_and_type_row(text: str, end: int, floor: int, width: int) -> list[re.Match[str]]:
    """The row has no label, and stands just above the Hit Dice."""
    end = floor + len(text[floor:end].rstrip())
    found = list(_SIZE_AND_TYPE.finditer(text, max(floor, end - _HEADING_PER_COLUMN * width), end))
    is_whole_row = len(found) >= width and "\n" not in text[found[-1].end() : end]
    return found[-width:] if is_whole_row else []


def _srd_draft(name: str, rows: dict[str, str], unused: list[str]) -> Draft:
    draft = block_draft(name, _SRD_LAYOUT, SYSTEM, LABELS)
    _put_size_and_type(draft, rows.get("Size/Type", ""))
    _put_classes(draft, name)
    dice, _, total = plain(rows.get("Hit Dice", "")).partition("(")
    draft.put("hd", dice)
    if hp := re.match(r" ?(\d[\d,]*) ?(?:hp)? ?\)(.*)", total, re.IGNORECASE):
        draft.put("hp", hp[1].replace(",", ""))
        draft.set_aside("hd", hp[2])
    elif total:
        draft.set_aside("hd", f"({total}")
    if "Armor Class" in rows:
        _put_armor_class(draft, rows["Armor Class"])
    if "Base Attack/Grapple" in rows:
        draft.put("bab", rows["Base Attack/Grapple"].partition("/")[0])
        draft.ignored.append("Grapple")
    draft.put("init", rows.get("Initiative", ""))
    draft.put("feats", rows.get("Feats", ""))
    draft.put("special", rows.get("Special Attacks", "")[:MAX_VALUE])
    routines = (plain(rows.get(label, "")) for label in ("Full Attack", "Attack", "Attacks"))
    draft.put("attacks", next((each for each in routines if re.search(r"\d", each)), ""))
    _put_saves(draft, rows.get("Saves", ""))
    _put_abilities(draft, rows.get("Abilities", ""))
    _put_qualities(draft, rows.get("Special Qualities", ""))
    _note_what_is_missing(draft)
    draft.ignored += unused
    return draft


# The SRD's true dragons, which have a row for each age and leave their attacks to be worked out.
_DRAGON_LAYOUT = "3.5 SRD dragon table"

_DRAGON_HEADING = re.compile(r"^age\s{1,9}size\s{1,9}hit dice", re.IGNORECASE | re.MULTILINE)
_DRAGON_ROW = re.compile(
    r"^((?:very |mature |great )?(?:wyrmling|young adult|young|juvenile|adult|old|ancient|wyrm)) ?\t(.*)",
    re.IGNORECASE | re.MULTILINE,
)
_DRAGON_COLUMNS = ("size", "hd", "str", "dex", "con", "", "", "", "bab", "attack", "fort", "ref", "will")
_DRAGON_SIZES = "TSMLHGC"
_SECONDARY_PENALTY = 5
# Each weapon, the halves of STR that it adds, and its dice at each size.
_DRAGON_WEAPONS = (
    ("bite", 2, ("1d4", "1d6", "1d8", "2d6", "2d8", "4d6", "4d8")),
    ("2 claws", 1, ("1d3", "1d4", "1d6", "1d8", "2d6", "2d8", "4d6")),
    ("2 wings", 1, ("", "", "1d4", "1d6", "1d8", "2d6", "2d8")),
    ("tail slap", 3, ("", "", "", "1d8", "2d6", "2d8", "4d6")),
)


def _dragon_spans(text: str) -> Iterator[Span]:
    headings = [match.start() for match in _DRAGON_HEADING.finditer(text)]
    floor = 0
    for heading, ceiling in zip(headings, [*headings[1:], len(text)], strict=False):
        start, title = line_before(text, heading, floor)
        kind = re.search(r"\b([a-z]+) dragon", title[-200:], re.IGNORECASE)
        rows = list(_DRAGON_ROW.finditer(text, heading, ceiling))
        if not rows:
            raise InputError("The columns of this dragon table have run together. Copy it from a web page.")
        require_at_most("A dragon table", len(rows), MAX_COMBATANTS, "rows")
        floor = rows[-1].end()
        yield Span(start if kind else heading, floor, _dragon_drafts(rows, kind[1].lower() if kind else ""))


def _dragon_drafts(rows: list[re.Match[str]], kind: str) -> list[Draft]:
    """An age's first row is from the table of statistics, and its second from the table of abilities."""
    dragons: dict[str, Draft] = {}
    reduction = ""
    for row in rows:
        age, cells = row[1].capitalize(), [plain(cell) for cell in row[2].split("\t")]
        if len(cells) >= len(_DRAGON_COLUMNS) and age not in dragons:
            by_column = dict(zip(_DRAGON_COLUMNS, cells, strict=False))
            dragons[age] = _dragon_draft(f"{age} {kind} dragon", by_column)
        elif len(cells) >= 3 and age in dragons:
            _, initiative, armor_class, *abilities = cells
            dragons[age].put("init", initiative)
            _put_armor_class(dragons[age], armor_class)
            # An ability is listed only at the age that gains it.
            reduction = next((cell for cell in abilities if re.search(r"(?i)\bdr \d", cell)), reduction)
            _put_reduction(dragons[age], reduction)
        else:
            raise InputError(f"The row {quoted(row[0])} does not have the columns of a dragon table.")
    for dragon in dragons.values():
        if not dragon.has("ac"):
            dragon.assumed.append("no AC or DR, which are in the table of abilities by age")
    return list(dragons.values())


def _dragon_draft(name: str, cells: dict[str, str]) -> Draft:
    draft = block_draft(name, _DRAGON_LAYOUT, SYSTEM, LABELS)
    hit_dice = re.fullmatch(r"([^()]+)\((\d+)\)", cells["hd"])
    size = cells["size"].upper()
    numbers = re.fullmatch(r"(\d\d?) \+(\d{1,3})", f"{cells['str']} {cells['attack']}")
    if not hit_dice or not numbers or size not in tuple(_DRAGON_SIZES):
        raise InputError(f"The row for {quoted(name)} does not have the columns of a dragon table.")
    for key in "size", "str", "dex", "con", "fort", "ref", "will":
        draft.put(key, cells[key])
    draft.put("hd", hit_dice[1])
    draft.put("hp", hit_dice[2])
    draft.put("type", "dragon")
    draft.put("bab", cells["bab"].partition("/")[0])
    strength, bite_bonus = ability_modifier(int(numbers[1])), int(numbers[2])
    draft.put("attacks", " and ".join(_dragon_attacks(size, strength, bite_bonus)))
    draft.assumed.append("the usual attacks for a dragon of its size, without Multiattack")
    draft.ignored += ("Grapple", "Breath Weapon", "Frightful Presence", "Special Abilities, except DR")
    return draft


def _dragon_attacks(size: str, strength: int, bite_bonus: int) -> Iterator[str]:
    for name, halves, dice_by_size in _DRAGON_WEAPONS:
        if dice := dice_by_size[_DRAGON_SIZES.index(size)]:
            bonus = bite_bonus if name == "bite" else bite_bonus - _SECONDARY_PENALTY
            yield f"{name} {bonus:+} ({dice}{min(strength, 0) or strength * halves // 2:+})"


# The paragraph that third-edition adventures print: "Orc: CR 1; …; Atk +4 melee (1d8+2, longsword); …".
_PARAGRAPH_LAYOUT = "3.5 adventure paragraph"

_PARAGRAPH_NAME = re.compile(r"^([^\n:;]{1,90}):", re.MULTILINE)
_PARAGRAPH_SIGNS = (r"; (?:full )?atk\b", r"; hd\b", r"\bcr \d|; sv ")
"""All of these, since a typed line may have any one."""
_PARAGRAPH_END = re.compile(r"\bcha\s{1,4}\d+\.?|\n[ \t]{0,9}\n", re.IGNORECASE)
_LABELLED = re.compile(
    r"(hd|hp|init|ac|base at(?:k|tack)|bab|(?:atk/|atk or )?full atk|atk|sv|sq|str):? (.*)"
)
_NAME_LAST_ATTACK = re.compile(
    r"(?<![\d/])([+-]\d[\d/+-]{0,40} (?:melee|ranged)[a-z ]{0,20}?) \(((?:[^()]|\([^()]*\))*)\)"
)
_SHORT_CLASSES = {"bbn": "barbarian", "brd": "bard", "clr": "cleric", "drd": "druid", "ftr": "fighter"}
_SHORT_CLASSES |= {"mnk": "monk", "pal": "paladin", "rgr": "ranger", "rog": "rogue", "sor": "sorcerer"}
_SHORT_CLASSES |= {"wiz": "wizard", "adp": "adept", "ari": "aristocrat", "com": "commoner", "exp": "expert"}
_SHORT_CLASSES |= {"war": "warrior"}


def _paragraph_spans(text: str) -> Iterator[Span]:
    heads = list(_PARAGRAPH_NAME.finditer(text))
    for head, next_head in zip(heads, [*(each.start() for each in heads[1:]), len(text)], strict=False):
        ceiling = min(next_head, head.end() + MAX_VALUE)
        end = last.end() if (last := _PARAGRAPH_END.search(text, head.end(), ceiling)) else ceiling
        body = plain(text[head.end() : end]).lower()
        if all(re.search(sign, body) for sign in _PARAGRAPH_SIGNS):
            yield Span(head.start(), end, [_paragraph_draft(head[1], body)])


def _paragraph_draft(heading: str, body: str) -> Draft:
    name, count = read_name(heading)
    draft = block_draft(name, _PARAGRAPH_LAYOUT, SYSTEM, LABELS)
    draft.count = count
    rows: dict[str, str] = {}
    # A semicolon also stands between one routine and the next.
    for part in pieces(body, r";(?! or | [+-]\d)"):
        if (match := _LABELLED.fullmatch(part)) and match[1] not in rows:
            rows[match[1]] = match[2]
        elif not _SIZE_AND_TYPE.fullmatch(part):
            draft.ignored.append(quoted(part))
    identity = body.partition("; hd ")[0]
    _put_size_and_type(draft, identity)
    _put_classes(
        draft, re.sub(r"\b([a-z]{3}) ?(?=\d)", lambda short: f"{_SHORT_CLASSES.get(short[1], '')} ", identity)
    )
    for label, value in rows.items():
        if label in ("hd", "hp", "init"):
            draft.put(label, value)
        elif label.startswith("ba"):
            draft.put("bab", value)
    if "ac" in rows:
        _put_armor_class(draft, rows["ac"])
    routines = [value for label, value in rows.items() if "full" in label and re.search(r"\d", value)]
    draft.put("attacks", _NAME_LAST_ATTACK.sub(_name_first, routines[0] if routines else rows.get("atk", "")))
    _put_saves(draft, rows.get("sv", ""))
    _put_abilities(draft, f"str {rows.get('str', '')}")
    _put_qualities(draft, rows.get("sq", ""))
    _note_what_is_missing(draft)
    return draft


def _name_first(attack: re.Match[str]) -> str:
    """ "+4 melee (1d8+2, longsword)" becomes "longsword +4 melee (1d8+2)"."""
    before = attack.string[max(0, attack.start() - 5) : attack.start()]
    if re.search(r"(?<!\bor)(?<!\band)(?<![,;]) $", before):
        return attack[0]  # It has its name already.
    bracket = re.sub(r"^([a-z ]+) (\d+d\d[^,]*)$", r"\2, \1", attack[2])
    *damage, name = pieces(bracket, ",") or [""]
    name = name.replace("[", "(").replace("]", ")")  # "longbow [+2 Str bonus]"
    if not damage or not re.search(r"[a-z]{3}", name):
        return f"attack {attack[0]}"
    return f"{name} {attack[1]} ({', '.join(damage)})"


# Pathfinder's first-edition block, which is found by its phrases since its line breaks are often lost.
_PATHFINDER_LAYOUT = "Pathfinder"

_FLAGS = re.IGNORECASE | re.MULTILINE
# With no heading above AC, only hit points with their dice tell a block from a typed line that was broken.
_ARMOR_CLASS = re.compile(
    r"(?:defense\s{0,9}|^ {0,9}(?=ac[\s\S]{1,400}?hp:?\s[\d,]+\s\())ac:?\s{1,4}(?=\d+[,;]?\s{1,4}touch)",
    _FLAGS,
)
_CHALLENGE = re.compile(r"(?:(?<![a-z])cr|(?-i:CR))\s{0,4}[\d½¼—–-]", _FLAGS)
_EXPERIENCE = re.compile(r"(?<![a-z])xp\s[\d,]+", _FLAGS)
_HIT_POINTS = re.compile(r"(?<![a-z])hp:? (\d[\d,]*)(?: each)?(?: \((?:\d+ hd[;,] ?)?([^()]*)\))?")
# After a bonus, or before a bracket, these words describe an attack rather than begin a list of them.
_ATTACKS = re.compile(r"(?<!\d )(?<![(,])(melee|ranged):?\s(?!\s{0,4}(?:touch\s{0,4})?\()", _FLAGS)
_AFTER_ATTACKS = re.compile(
    r"space:?\s+\d|reach:?\s+\d|special\s+attacks|spell-like|spells\s+(?:known|prepared)|extracts\s+prepared"
    r"|psychic\s+magic|tactics|(?:before|during)\s+combat",
    _FLAGS,
)
_SPECIAL_ATTACKS = re.compile(
    r"special\s+attacks:?\s+([\s\S]{1,600}?)(?:\Z|statistics|tactics|(?:before|during)\s+combat"
    r"|(?:^\w{1,20} )?(?:spell-like|spells\s+(?:known|prepared)|extracts\s+prepared))",
    _FLAGS,
)
_STATISTICS = re.compile(r"str:?\s+[\d−–—-]+\*?[,;]?\s+dex", _FLAGS)
_UNUSED = re.compile(
    r"(?:^|(?<=[;.)\d] ))(Senses|Aura|Defensive Abilities|Immune|Resist|SR|Weaknesses|Speed|Space|Reach"
    r"|Special Attacks|Spell-Like Abilities|CMB|CMD|Feats|Skills|Languages|SQ|Gear|Environment|Organization"
    r"|Treasure)\b",
    _FLAGS,
)
_LONGEST_HEADING = 1_500
_LONGEST_BLOCK = 12_000


def _pathfinder_spans(text: str) -> Iterator[Span]:
    defenses = list(_ARMOR_CLASS.finditer(text))
    floors = [0, *(match.end() for match in defenses)]
    headings = [_heading(text, floor, match.start()) for floor, match in zip(floors, defenses, strict=False)]
    ceilings = [*(start for start, _ in headings[1:]), len(text)]
    for (start, name), defense, ceiling in zip(headings, defenses, ceilings, strict=False):
        body = text[defense.end() : min(ceiling, defense.end() + _LONGEST_BLOCK)]
        draft = block_draft(name, _PATHFINDER_LAYOUT, SYSTEM, LABELS)
        heading = text[start + len(name) : defense.start()]
        _read_heading(draft, heading)
        length = _read_body(draft, body)
        unused = (match[1] for match in _UNUSED.finditer(f"{heading}\n{body[:length]}"))
        draft.ignored += (each for each in unused if each.lower() != "special attacks")
        _note_what_is_missing(draft)
        yield Span(start, defense.end() + length, [draft])


def _heading(text: str, floor: int, end: int) -> tuple[int, str]:
    """Where the block starts, and its name, which stands before the CR or else above whatever is first."""
    floor = max(floor, end - _LONGEST_HEADING)
    for pattern in _CHALLENGE, _EXPERIENCE, _SIZE_AND_TYPE:
        if found := list(pattern.finditer(text, floor, end)):
            position = found[-1].start()
            if pattern is _SIZE_AND_TYPE:
                position = max(floor, text.rfind("\n", floor, position))
            start, name = line_before(text, position, floor)
            return start, name.rstrip("(")
    return line_before(text, end, floor)


def _read_heading(draft: Draft, heading: str) -> None:
    heading = plain(heading).lower()
    _put_size_and_type(draft, heading)
    _put_classes(draft, heading.partition("init")[0])
    _put_first(draft, "init", r"init:? ([+-]? ?\d+)", heading)
    _put_first(draft, "xp", r"xp:? (\d[\d,]*\d)", heading)


def _read_body(draft: Draft, body: str) -> int:
    """Read from AC on, and give the length of what was the block."""
    # Under Tactics, a character with spells cast on it lists its Base Statistics too.
    scores = (each.start() for each in _STATISTICS.finditer(body))
    split = next((at for at in scores if not _is_under_tactics(body[max(0, at - 400) : at])), len(body))
    offense = re.search(r"offense|speed:?\s+\d|^melee|^ranged", body[:split], _FLAGS)
    defense_end = offense.start() if offense else split
    _read_defense(draft, plain(body[:defense_end]).lower())
    end = _read_offense(draft, body, defense_end, split)
    if special := _SPECIAL_ATTACKS.search(body[defense_end:split]):
        draft.put("special", " ".join(special[1].split()))
    if split == len(body):
        return end
    rest = body[split:]
    _put_abilities(draft, rest[:100])
    last = 0
    if bab := re.search(r"base\s+(?:atk|attack):?\s+([+−–-]?\d+)", rest, _FLAGS):
        draft.put("bab", bab[1])
        last = bab.end()
    _put_abilities_named(draft, rest)
    last = max([last, *(match.end() for match in _UNUSED.finditer(rest))])
    return split + value_end(rest, max(0, last - 1), len(rest), partial(_value_runs_on, ""))


def _is_under_tactics(before: str) -> bool:
    headings = re.findall(r"(base\s+)?statistics", before, _FLAGS)
    return bool(headings and headings[-1])


def _read_defense(draft: Draft, defense: str) -> None:
    hp = _HIT_POINTS.search(defense)
    _put_armor_class(draft, defense[: hp.start() if hp else MAX_VALUE])
    if hp:
        draft.put("hp", hp[1].replace(",", ""))
        draft.put("hd", hp[2] or "")
    _put_saves(draft, defense)
    _put_reduction(draft, defense)
    _put_abilities_named(draft, defense)
    draft.add("notes", "; ".join(re.findall(r"(?:regeneration|fast healing) \d+", defense)))


def _read_offense(draft: Draft, body: str, start: int, end: int) -> int:
    after = _AFTER_ATTACKS.search(body, start, end)
    ceiling = after.start() if after else end
    labels = list(_ATTACKS.finditer(body, start, ceiling))
    lists: dict[str, list[str]] = {}
    last = start
    for label, stop in zip(labels, [*(each.start() for each in labels[1:]), ceiling], strict=False):
        last = value_end(body, label.end(), stop, partial(_value_runs_on, "Attack"))
        # On one long line, the first word of the next heading is left behind: "Wizard", of its spells.
        attacks = re.sub(r"(?i)(?<=\)) ?[a-z ]{1,40}$| ?statistics$", "", plain(body[label.end() : last]))
        lists.setdefault(label[1].lower(), []).append(attacks)
    for key, alternatives in lists.items():
        draft.put(key, " or ".join(alternatives))
    return last


_HIT_DICE_ROW = re.compile(r"\s{0,9}[\d/½¼ ]{1,9}d\d[^()\n]{0,60}\s{0,4}\([\d,]+\s{0,4}hp", re.IGNORECASE)


def _opens_block(mark: Mark, run: Run, text: str) -> bool:
    if mark.label != "Hit Dice":
        return mark.label == "Size/Type"
    # Another game's block has its Hit Dice further down, and may write them as dice too.
    is_mid_block = SYSTEM not in run.games and run.labels[-1] in ("Armor Class", "Movement")
    return bool(_HIT_DICE_ROW.match(text, mark.end)) and run.labels != ["Size/Type"] and not is_mid_block


LAYOUTS = Layouts(
    system=SYSTEM,
    labels="Size/Type, Initiative, Speed, Base Attack/Grapple, Attack, Full Attack, Space/Reach, "
    "Face/Reach, Special Qualities, Saves, Abilities, Skills, Feats, Environment, Challenge Rating, "
    "Advancement, Level Adjustment",
    aliases={"Base Atk/Grapple": "Base Attack/Grapple", "Base Attack": "Base Attack/Grapple"},
    last_label="Level Adjustment",
    runs_on=_value_runs_on,
    opens_block=_opens_block,
    claims=lambda run, rows: run.games == {SYSTEM} or bool(_HIT_DICE_ROW.match(rows.get("Hit Dice", ""))),
    read_table=_read_srd_table,
    before_lines=(_paragraph_spans,),
    before_tables=(_dragon_spans,),
    after_tables=(_pathfinder_spans,),
)
