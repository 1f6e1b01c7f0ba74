"""The combatants of the worked examples, in the one-line form."""

MARA = (
    "Mara: fighter 11, AC 22, hp 94, BAB +11, Fort +9, Ref +5, Will +4, Init +2, STR 18, DEX 14, "
    "longsword +16/+11/+6 (1d8+6/19-20), longbow +13/+8/+3 (1d8/x3)"
)
OGRE = (
    "Ogre: HD 4, AC 16, hp 29, BAB +3, Fort +6, Ref +0, Will +1, Init -1, size L, giant, greatclub +8 (2d8+7)"
)
