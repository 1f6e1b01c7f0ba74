"""Invented creatures, one or two in each published layout."""

from dataclasses import replace

SRD = """Reed Stalker
\tLarge Magical Beast (Aquatic)
Hit Dice:\t5d10+15 (42 hp)
Initiative:\t–1
Speed:\t30 ft. (6 squares), swim 40 ft.
Armor Class:\t15 (–1 size, –1 Dex, +1 dodge, +6 natural), touch 9, flat-footed 14
Base Attack/Grapple:\t+5/+13
Attack:\tClaw +8 melee (1d6+4)
Full Attack:\t2 claws +8 melee (1d6+4) and bite +3 melee* (1d8+2/19–20 plus 1d6 acid); or rock +3 ranged (2d4)
Special Attacks:\tSneak up
Special Qualities:\tDamage reduction 5/cold iron or good, scent
Saves:\tFort +7*, Ref +3, Will –2
Abilities:\tStr 19, Dex 8, Con 16, Int 4, Wis 5, Cha 8
Feats:\tDodge, Improved Unarmed StrikeB
Challenge Rating:\t4
Level Adjustment:\t—
"""

SRD_COLUMNS = """Ash Shade
\tCinder Mote\tAsh Shade, 2nd-Level Monk
\tTiny Construct\tMedium Undead (Incorporeal)
Hit Dice:\t½ d10 (2 hp)\t3d12 plus 2d8+3 (31 hp)
Armor Class:\t14 (+2 size, +2 Dex), touch 14, flat- footed 12\t13 (+3 Dex) touch 13, flat-footed 10
Base Attack/Grapple:\t+0/–12\t+2/—
Full Attack:\t—\tIncorporeal touch +5 melee (1d4 Con)
Saves:\tFort +0, Ref +2, Will +0\tFort +4, Ref +7, Will +6
Abilities:\tStr 3, Dex 14, Con —\tStr —, Dex 16, Con —
Environment:\tAny
(Soot: underground)\tAny
"""

DRAGONS = """Slate Dragons by Age
Age\tSize\tHit Dice (hp)\tStr\tDex\tCon\tInt\tWis\tCha\tBase Attack/
Grapple\tAttack\tFort Save\tRef Save\tWill Save\tBreath Weapon (DC)\tFrightful Presence DC
Young\tS\t5d12+5 (37)\t15\t12\t13\t9\t9\t9\t+5/+3\t+8\t+5\t+5\t+3\t2d6 (13)\t—
Old\tL\t15d12+45 (142)\t21\t12\t17\t9\t9\t9\t+15/+24\t+19\t+12\t+10\t+8\t8d6 (20)\t16
Slate Dragon Abilities by Age
Age\tSpeed\tInitiative\tAC\tSpecial Abilities\tCaster Level\tSR
Young\t40 ft.\t+1\t16 (+1 size, +1 Dex, +4 natural), touch 12, flat-footed 15\tDR 5/magic\t—\t—
Old\t40 ft.\t+1\t24 (–1 size, +1 Dex, +14 natural), touch 10, flat-footed 23\tStone sense\t1st\t15
"""

PATHFINDER = """Toll Keeper CR 5
XP 1,600
Human fighter 4/monk 2
LE Medium humanoid (human)
Init +2; Senses Perception +7
DEFENSE
AC 17, touch 13, flat-footed 14 (+4 armor, +2 Dex, +1 dodge)
hp 47 (6 HD; 4d10+2d8+12)
Fort +9, Ref +6, Will +4 (+1 vs. fear)
DR 2/—; Immune sleep
OFFENSE
Speed 30 ft.
Melee mwk glaive +9 (1d10+4/×3), gauntlet +3 (1d3+1) or unarmed strike +8 (1d6+3)
Ranged net +7 touch (entangle)
Special Attacks flurry of blows
TACTICS
Base Statistics Str 12, Dex 10, Con 14
STATISTICS
Str 16, Dex 14, Con 14, Int 10, Wis 10, Cha 8
Base Atk +5; CMB -; CMD -
Feats Dodge, Improved Unarmed Strike
"""

INLINE = """Fen Raiders (2): CR 3; Male lizardfolk Ftr2; Medium humanoid (reptilian); HD 2d8+2 plus 2d10+2;
hp 25, 21; Init +1; Spd 30 ft., swim 20 ft.; AC 17 (+1 Dex, +6 natural), touch 11, flat-footed 16; Base
Atk +3; Grp +5; Atk +6 melee (1d8+2/x3, +1 spear); Full Atk +6 melee (1d8+2/x3, +1 spear) and +1 melee
(1d4+1 plus poison, 2 claws); or +4 ranged touch (1d4 acid, spit); SQ damage reduction 2/silver; AL NE;
SV Fort +5, Ref +4, Will -1; Str 14, Dex 12, Con 13, Int 8, Wis 9, Cha 7.
Skills and Feats: Swim +6; Multiattack.
"""

MANUAL = """Bog Lurker
CLIMATE/TERRAIN:\tSwamp
FREQUENCY:\tRare
NO. APPEARING:\t1-4
ARMOR CLASS:\t-1 (3 from below)
MOVEMENT:\t6, Sw 12
HIT DICE:\t5+2
THAC0:\t15
NO. OF ATTACKS:\t3
DAMAGE/ATTACK:\t1-4/1-4/2-12 or by weapon
SIZE:\tH (14' long)
XP VALUE:\t420
"""

OSRIC = """CAIRN HOUND
FREQUENCY Rare
NO. ENCOUNTERED 2d4
SIZE Small (3ft)
MOVE 150ft
ARMOUR CLASS 7 [13]
HIT DICE 2+1
MELEE ATTACKS 2 claws (1d3) and 1 bite (1d6+1)
MORALE 60
EXPERIENCE 45 +2/hp
"""

LINE = "Ilse: ranger 6, THAC0 15, AC 4, hp 37, DEX 17, long sword +1, off-hand dagger, long bow (sheaf)\n"

BLOCKS = {
    "srd": SRD,
    "columns": SRD_COLUMNS,
    "dragons": DRAGONS,
    "pathfinder": PATHFINDER,
    "inline": INLINE,
    "manual": MANUAL,
    "osric": OSRIC,
}


def without_notes(combatant):
    return replace(combatant, notes=())


def with_row(block, label, value):
    assert f"\n{label}" in block
    return "\n".join(f"{label}\t{value}" if row.startswith(label) else row for row in block.split("\n"))
