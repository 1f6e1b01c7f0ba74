"""The numbers before the roll: what is needed, why, and what it does to one's own AC."""

from collections.abc import Sequence

from htpy import Node, del_, div, p, section, span, strong

from maneuvers.core.modifiers import Armor, ArmorClass, Modifier, Origin
from maneuvers.core.steps import Forecast
from maneuvers.text import signed
from maneuvers.ui.views.controls import tag

# The house rule, our ruling and the base game stay apart, in words and not by colour alone.
_ORIGINS = {Origin.HOUSE: "house", Origin.RULING: "ruling", Origin.USER: "yours"}


def _explained(text: str, modifier: Modifier, *, helps: bool) -> Node:
    if not modifier.counts:
        return tag([del_[text], span(class_="sr-only")[" (not counted)"]])
    origin = _ORIGINS.get(modifier.origin)
    return tag([text, origin and span(class_="origin")[f" {origin}"]], "good" if helps else "bad")


def modifier_tag(modifier: Modifier) -> Node:
    return _explained(f"{modifier.label} {signed(modifier.value)}", modifier, helps=modifier.value > 0)


def _armor_tags(armor: Armor) -> Node:
    """A target's AC, from the attacker's side: a worse one helps."""
    changes = [
        _explained(
            armor.describe(Modifier(each.value, each.label, each.origin)),
            each,
            helps=(each.value > 0) == armor.descending,
        )
        for each in armor.changes
    ]
    return [tag(str(armor)), changes]


def _row(forecast: Forecast, *, titled: bool, detailed: bool) -> Node:
    damage = forecast.damage and [
        tag(f"Damage {forecast.damage}"),
        map(modifier_tag, forecast.damage_modifiers),
    ]
    return div(class_="need")[
        p(class_="figure")[span(class_="caption")[forecast.label], " ", strong[forecast.figure]],
        div[
            titled and p(class_="title")[forecast.title],
            p(class_="tags")[
                map(tag, forecast.terms),
                _armor_tags(forecast.armor) if forecast.armor else None,
                map(modifier_tag, forecast.modifiers),
            ],
            detailed and damage and p(class_="tags")[damage],
            detailed and forecast.then and p(class_="hint")[forecast.then],
        ],
    ]


def forecast_card(
    forecasts: Sequence[Forecast], name: str, armor: ArmorClass, *extra: Node, brief: bool = False
) -> Node:
    """`name` and `armor` are the actor's. A row that repeats the one before, as in a Brace, is drawn once."""
    distinct = list(dict.fromkeys(forecasts))
    own: Node = [
        strong[f"{name}: {armor}"],
        f" ({', '.join(armor.reasons)})" if armor.reasons else ", unchanged",
    ]
    return section(class_="card forecast", id="forecast", aria_label="Before the roll")[
        [_row(forecast, titled=len(forecasts) > 1, detailed=not brief) for forecast in distinct],
        p(class_="own-armor")[own] if armor.reasons or not brief else None,
        extra,
    ]
