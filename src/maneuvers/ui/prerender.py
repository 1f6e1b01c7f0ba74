"""The HTML that the build puts into index.html: the first form, and a card for every rule."""

from typing import cast

from htpy import Node, a, details, div, p, span, strong, summary
from markupsafe import Markup

from maneuvers.api import resolve
from maneuvers.engine.figures import written_figures
from maneuvers.engine.scene import Ruleset
from maneuvers.games import GAMES, ruleset_of
from maneuvers.games.reading import read_combatants
from maneuvers.rules.maneuver import Maneuver, Topic
from maneuvers.rules.settings import Pick, Switch
from maneuvers.text import uncapitalised
from maneuvers.ui.app import App
from maneuvers.ui.device import Device
from maneuvers.ui.views import chips, hint
from maneuvers.ui.views.exchange import lines_list
from maneuvers.ui.views.rules import as_written, group_of, list_heading, part, rule_line, sections, try_link

_LEGEND = "In the AC column a plus is better, whichever way the game's AC runs."


def _switch(switch: Switch | Pick) -> Node:
    if isinstance(switch, Switch):
        return [strong["A table may rule instead: "], switch.meaning(on=not switch.default)]
    ways = (uncapitalised(each) for each in switch.choices.values())
    return [strong[f"{switch.label}, as the table chooses: "], f"{'; '.join(ways)}."]


def _example(maneuver: Maneuver) -> Node:
    example = maneuver.example
    lines = (example.actor, *example.targets)
    actor, *targets = (read_combatants(line, maneuver.system)[0] for line in lines)
    result = resolve(maneuver.id, actor, targets, options=example.options, dice=example.dice)
    return div(class_="example")[p[strong[result.verdict]], lines_list(result.lines)]


def _maneuver_card(maneuver: Maneuver, ruleset: Ruleset) -> Node:
    titles = {each.id: each.title for each in ruleset.topics}
    titles |= {each.id: each.title for each in ruleset.maneuvers.values()}
    switches = (_switch(ruleset.switches[name]) for name in maneuver.switches)
    rulings = part("rulings", "", [*maneuver.rulings, *ruleset.game.timing(maneuver), *switches])
    body: Node = [
        as_written(maneuver),
        div[
            details[summary["Our rulings"], rulings] if rulings else None,
            details[summary["Example"], _example(maneuver)],
        ],
        chips(try_link(maneuver), [a(class_="chip", href=f"#{each}")[titles[each]] for each in maneuver.see]),
    ]
    words = span(class_="hint brief")[maneuver.brief], span(class_="hint in-full")[maneuver.summary]
    figures = written_figures(maneuver, ruleset)
    return rule_line(maneuver.icon, group_of(maneuver), maneuver.name, words, figures, body, id=maneuver.id)


def _topic_card(topic: Topic) -> Node:
    body = part("numbers", "Base game", [*topic.facts]), part("rulings", "Our rulings", [*topic.rulings])
    words = span(class_="hint")[topic.summary]
    return rule_line(topic.icon, "", topic.title, words, None, body, id=topic.id, data_topic=True)


def _cards(ruleset: Ruleset) -> list[Node]:
    cards = {each.id: _maneuver_card(each, ruleset) for each in ruleset.maneuvers.values()}
    topics = {each.id: _topic_card(each) for each in ruleset.topics}
    listed: list[Node] = []
    for anchor, (name, ids) in sections(ruleset).items():
        is_topic, words = ids[0] in topics, f"{ruleset.game.name}: {name}"
        listed.append(list_heading(words, columns=not is_topic, id=anchor, data_topic=is_topic))
        listed += map((cards | topics).__getitem__, ids)
    return listed


class _FirstVisit:
    """Storage that holds nothing. Drawing needs no more of a device than this."""

    def load(self, _key: str) -> None:
        return None

    def save(self, _key: str, _text: str) -> None:
        return None


def slots() -> dict[str, str]:
    app = App(cast("Device", _FirstVisit()))
    screen = app.frame().regions["screen"]
    app.visit("#rules")
    tools = app.frame().regions.get("reference-tools")
    if app.crash or tools is None:
        raise RuntimeError(app.crash)
    cards = [_cards(ruleset_of(system)) for system in sorted(GAMES)]
    rules = (
        div(id="reference-tools")[Markup(tools)],
        div(id="rule-list", class_="rules")[cards],
        hint(_LEGEND),
    )
    return {"screen": screen, "rules": "".join(map(str, rules))}
