"""The 22 end-game cases in words, by the numbers that umpires know them by."""

from engine.words import N_

CASES = {
    1: N_(
        "With the queen covered, pocketing your last man with the striker or improperly loses the board. It "
        "costs the queen's points if the opponent covered her, and otherwise 1."
    ),
    2: N_(
        "With the queen covered, pocketing their last man loses by your men left, and by the queen if they "
        "covered her (laws 52-54)."
    ),
    3: N_("With the queen covered, pocketing their last man and the striker loses as in case 2."),
    4: N_(
        "With the queen covered, pocketing both last men wins by the queen's points if you covered her, and "
        "otherwise by 1. An improper stroke loses as in case 1."
    ),
    5: N_(
        "With the queen covered, pocketing both last men and the striker loses as in case 1 (laws 110, 112)."
    ),
    6: N_(
        "Pocketing the queen with your last man wins by their men left and the queen. An improper stroke "
        "loses by the queen's points (law 97)."
    ),
    7: N_("Pocketing the queen, your last man and the striker loses by the queen's points."),
    8: N_("Pocketing the queen with their last man loses by your men left and the queen (law 103)."),
    9: N_("Pocketing the queen, their last man and the striker loses as in case 8."),
    10: N_(
        "Pocketing the queen with both last men wins by the queen's points. An improper stroke loses by "
        "them (law 104)."
    ),
    11: N_("Pocketing the queen, both last men and the striker loses by the queen's points (law 109)."),
    12: N_("Pocketing your last man with the queen on the board loses by the queen's points (law 107)."),
    13: N_(
        "Pocketing your last man and the striker with the queen on the board loses by the queen's points "
        "(law 108)."
    ),
    14: N_(
        "Pocketing their last man with the queen on the board loses by your men left and the queen (law 106)."
    ),
    15: N_(
        "Pocketing their last man and the striker with the queen on the board loses as in case 14 (law 111)."
    ),
    16: N_("Pocketing both last men with the queen on the board loses by the queen's points (law 105)."),
    17: N_(
        "Pocketing both last men and the striker with the queen on the board loses by the queen's points."
    ),
    18: N_(
        "Your last man and the striker on the covering stroke put two men back, and you play on for the "
        "cover. An improper stroke returns the queen and one more man, and ends the turn (law 101)."
    ),
    19: N_("Pocketing their last man on the covering stroke loses by your men left and the queen (law 103)."),
    20: N_(
        "Pocketing their last man and the striker on the covering stroke loses as in case 19. No man is "
        "placed (law 103)."
    ),
    21: N_(
        "Pocketing both last men on the covering stroke wins by the queen's points. An improper stroke "
        "loses by them (law 102)."
    ),
    22: N_(
        "Pocketing both last men and the striker on the covering stroke loses by the queen's points (law "
        "109)."
    ),
}

OUR_READING = {1, 4, 7, 8, 9, 17, 20, 22}
"""The cases that the Laws do not settle, or that umpires dispute."""
