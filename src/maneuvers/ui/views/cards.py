"""The reference's cards and headings. The build draws them all, and the page those that a table changes."""

from collections.abc import Callable
from functools import lru_cache

from htpy import Node, a, details, div, fragment, span, strong, summary

from maneuvers.engine.figures import written_figures
from maneuvers.engine.scene import Ruleset
from maneuvers.games import ruleset_of
from maneuvers.rules.maneuver import Maneuver, Topic
from maneuvers.rules.settings import Pick, Switch
from maneuvers.text import uncapitalised
from maneuvers.ui.views import chip, chips, tag
from maneuvers.ui.views.rules import as_written, group_of, list_heading, part, rule_line, try_link

CONDITIONS, BASICS, BANNED = "conditions", "base rules", "banned"
ASIDE = CONDITIONS, BASICS, BANNED
"""The sections that are no part of the crib sheet."""


def sections(ruleset: Ruleset) -> dict[str, tuple[str, list[str]]]:
    """By the id of each heading: its words, and the ids of the cards under it."""
    groups: dict[str, list[str]] = {}
    for each in ruleset.allowed:
        has_group = each.id.count(".") > 1 or each.group != ruleset_of(each.system).maneuvers[each.id].group
        name = each.group.lower() if has_group else "maneuvers" if each.house_rule else "plain attacks"
        groups.setdefault(f"our {name}" if name in ASIDE else name, []).append(each.id)
    for topic in ruleset.topics:
        groups.setdefault(CONDITIONS if topic.is_condition else BASICS, []).append(topic.id)
    groups[BANNED] = [each.id for each in ruleset.maneuvers.values() if each not in ruleset.allowed]
    anchors = {name: f"{ruleset.game.id}.group.{name.replace(' ', '_')}" for name in groups}
    return {anchors[name]: (name, ids) for name, ids in groups.items() if ids}


def _switch(switch: Switch | Pick) -> Node:
    if isinstance(switch, Switch):
        return [strong["A table may rule instead: "], switch.meaning(on=not switch.default)]
    ways = (uncapitalised(each) for each in switch.choices.values())
    return [strong[f"{switch.label}, as the table chooses: "], f"{'; '.join(ways)}."]


def _tools(maneuver: Maneuver, *, is_new: bool) -> Node:
    def tool(text: str, do: str) -> Node:
        return chip(text, f"reference.{do}", maneuver.id, name=f"{text}: {maneuver.title}")

    has_numbers = bool(ruleset_of(maneuver.system).game.palette.keys(maneuver))
    return div(class_="chips try")[
        has_numbers and [tool("Change", "change"), tool("Copy as new", "copy")],
        maneuver.house_rule and tool("Allow" if maneuver.banned else "Ban", "ban"),
        tool("Delete", "revert") if is_new else bool(maneuver.changes) and tool("As written", "revert"),
    ]


def _maneuver_card(maneuver: Maneuver, ruleset: Ruleset, example: Callable[[Maneuver], Node]) -> Node:
    titles = {each.id: each.title for each in ruleset.topics}
    titles |= {each.id: each.title for each in ruleset.maneuvers.values()}
    written = ruleset_of(maneuver.system).maneuvers.get(maneuver.id)
    mark = "banned" if maneuver.banned else "ours" if not written else "changed" if maneuver.changes else ""
    switches = (_switch(ruleset.switches[name]) for name in maneuver.switches)
    rulings = part("rulings", "", [*maneuver.rulings, *ruleset.game.timing(maneuver), *switches])
    worked = None if mark else example(maneuver)
    body: Node = [
        as_written(maneuver),
        div(class_="example")[
            part("changes", "Our table's changes", [*maneuver.changes]),
            part("written", "As written", [written.summary, *written.text]),
        ]
        if written and maneuver.changes
        else None,
        div[
            details[summary["Our rulings"], rulings] if rulings else None,
            details[summary["Example"], worked] if worked else None,
        ],
        chips(
            not maneuver.banned and try_link(maneuver),
            [a(class_="chip", href=f"#{each}")[titles[each]] for each in maneuver.see],
        ),
        _tools(maneuver, is_new=not written),
    ]
    words = span(class_="hint brief")[maneuver.brief], span(class_="hint in-full")[maneuver.summary]
    name: Node = [maneuver.name, mark and [" ", tag(mark, "bad" * maneuver.banned)]]
    figures = written_figures(maneuver, ruleset)
    return rule_line(
        maneuver.icon,
        group_of(maneuver),
        name,
        words,
        figures,
        body,
        id=maneuver.id,
        data_topic=maneuver.banned,
    )


def _topic_card(topic: Topic) -> Node:
    body = part("numbers", "Base game", [*topic.facts]), part("rulings", "Our rulings", [*topic.rulings])
    words = span(class_="hint")[topic.summary]
    return rule_line(topic.icon, "", topic.title, words, None, body, id=topic.id, data_topic=True)


def cards(
    ruleset: Ruleset, example: Callable[[Maneuver], Node], is_wanted: Callable[[str], bool] = bool
) -> dict[str, Node]:
    """By id, in order, with the headings among them."""
    topics, drawn = {each.id: each for each in ruleset.topics}, dict[str, Node]()
    for anchor, (name, ids) in sections(ruleset).items():
        if is_wanted(anchor):
            words = f"{ruleset.game.name}: {name}"
            drawn[anchor] = list_heading(
                words, columns=ids[0] not in topics, id=anchor, data_topic=name in ASIDE
            )
        for each in filter(is_wanted, ids):
            is_topic = each in topics
            drawn[each] = (
                _topic_card(topics[each])
                if is_topic
                else _maneuver_card(ruleset.maneuvers[each], ruleset, example)
            )
    return drawn


def _sources(ruleset: Ruleset) -> dict[str, object]:
    """For each card and heading, what it is drawn from."""
    return {
        **{anchor: name for anchor, (name, _) in sections(ruleset).items()},
        **{each.id: each for each in ruleset.topics},
        **{each.id: (each, written_figures(each, ruleset)) for each in ruleset.maneuvers.values()},
    }


@lru_cache(maxsize=4)
def own_cards(ruleset: Ruleset, published: Ruleset) -> dict[str, str]:
    """The HTML of those that differ from the ones that the site was built with."""
    if ruleset == published:
        return {}
    own, built = _sources(ruleset), _sources(published)
    drawn = cards(ruleset, lambda _maneuver: None, lambda each: own[each] != built.get(each))
    return {key: str(fragment[each]) for key, each in drawn.items()}
