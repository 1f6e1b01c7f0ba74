"""Accessibility checks with axe-core."""

from pathlib import Path

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"


def violations(page, within="html"):
    """One line for each element that breaks a rule, on the screen as it stands."""
    page.evaluate(AXE.read_text("utf-8"))  # Not a script tag, which the page's policy would refuse.
    run = "(within) => axe.run(within, { preload: false, resultTypes: ['violations'] })"
    found = page.evaluate(run, within)["violations"]
    return [
        f"{rule['id']}: {node['html']} {node['failureSummary']}" for rule in found for node in rule["nodes"]
    ]
