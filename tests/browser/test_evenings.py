"""Two whole evenings at the table, with the taps counted."""

from playwright.sync_api import expect

from tests.support.thumb import Thumb

PLAYER = "Nessa: level 11, AC 22, hp 80, BAB +11, longsword +16/+11/+6 (1d8+6/19-20)"


def test_a_d20_player_who_knows_nothing_of_the_giant(lasting_phone):
    thumb = Thumb(lasting_phone.open("#fight")).game("d20").tap("Mara", "Tobin")
    thumb.type("Another in the party", PLAYER).type("More foes", "Giant").tap("Start fight", "Party first")
    expect(thumb.page.locator(".member")).to_have_count(2)

    # She moves and attacks: one attack, and the game master says whether it hits.
    thumb.tap("Move").line("Nessa").tap(12).sees("28 to hit: does it hit?").tap("Hit", 4)
    thumb.sees("Nessa hits Giant for 10 damage.").sees_on("Nessa", "Done").sees_on("Giant", "10 taken")

    # She attacks with +16 and banks the other two.
    thumb.tap("Next round").offers("Attack").tap(3, "Miss").offers("Parry", "Parry").sees(
        "+11 Parry", "+6 Parry"
    )

    thumb.tap("Next turn").count()
    thumb.tap("Parry +11", 14).sees("25 stops 25 or less, unless a natural 20")
    assert thumb.count() == 2
    thumb.tap("25 or less").sees("Nessa parries Giant.")

    # The giant's 20 beats her 11 but not her AC: a hit as written, and one tap to the other reading.
    thumb.tap("Parry +6", 5, "12 to 21").sees("a beaten parry is a hit as written").count()
    thumb.tap("Change to: To hit, an attack has to get past both the parry and AC.")
    thumb.sees("Giant misses Nessa.").sees_on("Nessa", "80/80 hp")
    assert thumb.count() == 1

    # Flanking beats three allies' Surround, which is struck out.
    thumb.tap("Next turn").offers("Head Shot").tap("Flanking", *["Other allies on it: more"] * 3)
    expect(thumb.page.locator("#forecast del")).to_have_text("Surround +1")
    thumb.tap(13).sees("23 to hit: does it hit?").tap("Hit", 5)

    # The tab is evicted between two damage dice.
    lasting_phone.restart()
    thumb = Thumb(lasting_phone.open("#fight")).sees("Head Shot damage on Giant").tap(2)
    thumb.sees("Fortitude DC 21", "higher level: shaken", "the same level: dazed", "lower level: stunned")
    thumb.tap("Fails, higher level: shaken", 3).sees("Round 3").sees_on(
        "Giant", "23 taken", "Shaken · 3 rounds"
    )
    thumb.tap("Undo").sees_on("Giant", "10 taken")


def test_an_adnd_game_master_with_six_orcs(new_phone):
    page = new_phone(viewport={"width": 360, "height": 740}).open("#fight")
    thumb = Thumb(page).type("More foes", "orc × 6").tap("Start fight")
    thumb.sees_on("Orc × 6", "30/30 hp").count()

    # Round 1. The tray starts on Brann, moves on by itself, and takes the orcs together.
    thumb.offers("Sweep", "Fight Defensively", "Dodge", "Cover")
    thumb.line("Orc 5", "Orc 6").offers("Turkey Shot", "Charge").tap("Foes won")
    thumb.sees_on("Orc 4", "6 → 8").sees_on("Odile", "2 → 0").sees_on("Wick", "5 → 2")
    thumb.sees_on("Orc × 6", "4 in one throw").line("Orc × 6").select("Orc 4's target", text="Brann")
    expect(page.locator(".throw-need")).to_have_text(["need 14", "need 18", "need 16", "need 14"])
    thumb.tap("Orc 1 hit", "Orc 3 hit", "Done: 2 hits", 5, 2)
    thumb.sees_on("Brann", "41/48 hp").sees_on("Wick", "18/22 hp")
    thumb.line("Orc 5").tap(4, 9, 15, 6).sees("Orc 5 is out. Orc 5 does not get to act.")
    thumb.line("Orc 6").tap("Ilse", 3).sees("Orc 6 misses Ilse.")
    thumb.line("Brann").tap("Orc 2", "Orc 3").sees("7 or more hits").tap(7, 3, 8, 11, 4)
    thumb.sees("2 damage to Orc 1, 3 damage to Orc 3")
    thumb.line("Odile").tap(4).sees("Odile misses Orc 2.")
    first_round = thumb.count()
    assert first_round <= 36, first_round

    # Round 2.
    thumb.tap("Next round", "As last round")
    assert thumb.count() <= 2
    thumb.sees_on("Odile", "Fight Defensively", "2 → 0").tap("Each of Orc × 5")
    expect(thumb.row("Orc 1")).not_to_contain_text("Charge")
    thumb.line("Brann").offers("Smashing Blow").line("Wick").tap("Target Orc 1").offers("Back Strike")
    thumb.line("Ilse").tap("Target Orc 4").offers("Aimed Shot").tap("Initiative", "Party won")
    thumb.sees_on("Brann", "4 → 8", "Orc 1: need 5 · 1 of 2")
    thumb.line("Brann").tap(13, 5).sees("Orc 1 is out.").sees_on("Wick", "Orc 3: need 9")
    thumb.tap("Undo").sees_on("Orc 1", "3/5 hp").line("Brann").tap(3).sees("Brann misses Orc 1.")
    thumb.line("Wick").tap("Orc 3", 9, 1).sees("Wick hits Orc 3 for 2 damage. Orc 3 is out.").count()
    thumb.line("Brann").tap(7, 1).sees("Brann hits Orc 1 for 2 damage.")
    assert thumb.count() == 3

    # Round 3.
    thumb.tap("Next round", "Target Orc 2").offers("Hook").tap("Initiative", "Foes won")
    expect(page.locator(".member.now .who > strong")).to_have_text(["Ilse"])
    thumb.line("Ilse").sees("8 or more hits").tap(8, 6).sees("Orc 4 is out.")
    thumb.line("Brann").tap(9, 11).sees_on("Orc 2", "Prone").sees_on("Odile", "Orc 2: need 7")
    thumb.line("Odile").tap(7, 1).sees_on("Orc 2", "2/5 hp")

    # Round 4.
    thumb.tap("Next round", "Target Orc 1").offers("Check").select("Kind", text="Pin")
    thumb.line("Orc 2", "Orc 6").offers("Flee").tap("Initiative", "Party won").line("Brann").tap(10, 5, 9)
    thumb.sees("Brann pins Orc 1.").tap("Next round").sees_on("Orc 1", "Pinned", "Contest the pin")
    thumb.tap("Fight menu", "End the fight").sees("Brann 41/48", "Wick 18/22")
    print(f"The first round took {first_round} taps.")  # noqa: T201 - shown by `pytest -s`
