"""The chart that goes with a changed rule, the Balance screen, and advice with a rulebook at its limits."""

import json
from statistics import median

from playwright.sync_api import Page

from bench.harness import machine, print_table, running_app, verdict
from maneuvers.rules.house.rulebook import MOST_MANEUVERS, MOST_STEPS_IN_ALL
from tests.support.phone import reload
from tests.support.thumb import Thumb

CHART_MS, BALANCE_MS = 100, 500
CHARTS = {
    "adnd.polearm.smashing_blow": "To hit: less",
    "adnd.general.fight_aggressively": "To hit at 4: less",
    "adnd.shield.cover": "Damage: more",
    "d20.head_shot": "To hit: more",
}
BALANCES = {"Brann": "AD&D", "Wick": "AD&D", "Mara": "d20"}

TIME_TAP = """async (button) => {
    const start = performance.now();
    button.click();
    await new Promise(requestAnimationFrame);
    await new Promise((painted) => setTimeout(painted));
    return performance.now() - start;
}"""


def timed(page: Page, name: str) -> float:
    page.wait_for_timeout(500)
    return float(page.get_by_role("button", name=name, exact=True).evaluate(TIME_TAP))


def charts(page: Page) -> None:
    rows = []
    for maneuver, control in CHARTS.items():
        page.evaluate(f"location.hash = '#{maneuver}'")
        page.locator(f"[id='{maneuver}'] [data-do='reference.change']").tap()
        times = [timed(page, control) for _ in range(7)]
        Thumb(page).sees("As written", inside="#comparison").tap("Cancel")
        rows.append(
            (maneuver, f"{median(times):.0f} ms", f"{max(times):.0f} ms", verdict(median(times), CHART_MS))
        )
    print_table(("A step, until the chart is drawn", "Median", "Slowest", f"Target: {CHART_MS} ms"), rows)


def first_tap(page: Page, name: str) -> float:
    """After a start, so that nothing is worked out yet."""
    times = []
    for _ in range(5):
        times.append(timed(reload(page), name))
        Thumb(page).sees("a round").tap("Back")
    return median(times)


def balances(page: Page) -> None:
    rows = []
    for name, game in BALANCES.items():
        Thumb(page).go("Resolve").game(game).select("Attacker", text=name).go("Rules")
        took = first_tap(page, "Balance")
        rows.append((f"{name}, {game}", f"{took:.0f} ms", verdict(took, BALANCE_MS)))
    print_table(("Balance", "Until drawn", f"Target: {BALANCE_MS} ms"), rows)


def largest_rulebook(system: str) -> dict[str, object]:
    """Anyone can use all of it, and no two maneuvers are alike."""
    book: dict[str, object] = {}
    for at in range(MOST_MANEUVERS):
        trade = (
            {"steps": 6, "damage": [*range(at, at + 6)]} if at < MOST_STEPS_IN_ALL // 6 else {"damage": at}
        )
        hit = (
            {"effect": "prone", "resist": "check DEX" if system == "adnd" else "save ref"}
            if at % 4 == 3
            else {}
        )
        book[f"{system}.table.own_{at}"] = {"from": f"{system}.attack", "to_hit": -(at % 7), **trade, **hit}
    return book


def at_the_limits(page: Page) -> None:
    rows = []
    for system, game, name in ("adnd", "AD&D", "Brann"), ("d20", "d20", "Mara"):
        thumb = Thumb(page).go("Resolve").game(game).select("Attacker", text=name)
        usual = first_tap(page, "What should I do?")
        file = {
            "name": "rules.json",
            "mimeType": "text/plain",
            "buffer": json.dumps(largest_rulebook(system)).encode(),
        }
        thumb.go("Roster").page.locator("#screen input[type=file]").set_input_files(file)
        thumb.tap("Use the rulings").go("Resolve")
        largest = first_tap(page, "What should I do?")
        rows.append((f"{name}, {game}", f"{usual:.0f} ms", f"{largest:.0f} ms", f"× {largest / usual:.1f}"))
    print_table(("Advice", "As written", "Largest rulebook", "Ratio"), rows)


if __name__ == "__main__":
    print(machine(), end="\n\n")
    with running_app() as app:
        charts(app)
        balances(app)
        at_the_limits(app)
