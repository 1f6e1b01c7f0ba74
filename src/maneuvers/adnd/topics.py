"""Reference cards for the AD&D conditions and base rules that the maneuvers lean on."""

from maneuvers.core.maneuver import Topic

TOPICS = (
    Topic(
        "adnd.condition.prone",
        "Prone",
        "On the ground, and easy to hit.",
        rulings=("Melee attacks on a prone target have +4.", "Standing up takes the next action."),
    ),
    Topic(
        "adnd.condition.disarmed",
        "Disarmed",
        "The weapon is on the floor.",
        rulings=("Picking it up takes the next action.",),
    ),
    Topic(
        "adnd.condition.pinned",
        "Pinned",
        "Held against a hard surface by a pole arm.",
        ("Both sides check STR every round.",),
        (
            "The pinned can do nothing but contest the pin, and go free by winning.",
            "It also ends if the pinner lets go, falls or is disarmed, or if either one drops.",
        ),
    ),
    Topic("adnd.condition.shoved", "Shoved", "Driven back 1d6 feet.", rulings=("It spoils an aim.",)),
    Topic(
        "adnd.base.attack",
        "Attacks",
        "The die needed is THAC0 − AC − modifiers.",
        (
            "A natural 20 hits and a natural 1 misses. A hit deals at least 1.",
            "STR counts in melee and with thrown weapons. A magic plus adds to hit and to damage.",
            "From behind is +2, and the target loses its shield and DEX bonus. A stunned target gives +4.",
            "Weapons have other dice against targets of size L and up.",
        ),
    ),
    Topic(
        "adnd.base.armor_class",
        "Armor class",
        "Lower is better, so Dodge turns AC 5 into 2 and Charge turns it into 7.",
        ("A sheet's AC is the total. A shield is worth 1 of it, plus its magic.",),
        (
            "A maneuver's change lasts from its declaration to the end of the round.",
            "AC may go past 10 and −10. Melee and missile AC are kept apart.",
        ),
    ),
    Topic(
        "adnd.base.checks",
        "Checks and contests",
        "Roll the score or less on a d20.",
        (
            "A 1 or a 20 is nothing special, and 18/xx counts as 18.",
            "The margin is the score, less the die and any penalty.",
        ),
        (
            "In a contest, whoever started it must pass, and by the larger margin. A tie changes nothing.",
            "A STR or DEX that the sheet lacks is taken as 10.",
        ),
    ),
    Topic(
        "adnd.base.doubling",
        "Doubled dice",
        "Double the weapon's dice, then add the bonuses.",
        rulings=("The +1 of a mace's 1d6+1 is part of its dice.", "Two doublings never stack."),
    ),
    Topic(
        "adnd.base.two_weapons",
        "Two weapons",
        "One extra attack a round, at −2 for the main hand and −4 for the other.",
        (
            "DEX's reaction figure offsets each penalty, but never turns it into a bonus.",
            "A ranger in light armor has no penalty.",
        ),
        (
            "The penalties apply whenever both hands strike in melee, Bash included.",
            "A ranger whose line names no armor is taken to wear light.",
        ),
    ),
    Topic(
        "adnd.base.missiles",
        "Missiles",
        "Medium range is −2 and long range −5.",
        (
            "DEX's missile figure helps every missile but a ballista's.",
            "A bow takes a STR penalty but no bonus; a crossbow or sling takes neither.",
            "Shots in a round: darts 3; bows, daggers and knives 2; most others 1.",
            "A heavy crossbow takes a full round to reload, and a ballista three.",
        ),
        ("You are pressed, and cannot reload, until a round has gone by with no melee attack on you.",),
    ),
    Topic(
        "adnd.base.aiming",
        "Keeping an aim",
        "An aim builds over rounds, on one target, with one weapon.",
        rulings=(
            "It ends with the shot, another action or a new target, or on being knocked down, shoved or disarmed.",
            "Holding past the limit adds nothing.",
        ),
    ),
    Topic(
        "adnd.base.round",
        "The round",
        "Declare maneuvers, roll initiative, then act.",
        (
            "Warriors attack three times in two rounds from level 7 (one, then two), and twice a round from 13.",
            "Second attacks follow everyone's first, but a monster's claw/claw/bite comes together.",
        ),
        (
            "The order is: aimed shots that are due, initiative's winners, its losers, those who gave it up, "
            "and those who go last.",
            "Equal places are simultaneous, so both sides strike before either falls.",
        ),
    ),
    Topic(
        "adnd.base.saves",
        "Saving throws",
        "Roll the save's number or more on a d20.",
        ("The app knows the save against breath from class and level. For any other, give it the number.",),
    ),
    Topic(
        "adnd.base.dying",
        "At 0 hit points",
        "A monster is out. A character is unconscious.",
        ("An unconscious character loses 1 hit point a round until tended, and dies at −10.",),
    ),
)
