"""One game's roster, as the options of a select."""

from functools import lru_cache

from htpy import fragment
from markupsafe import Markup

from maneuvers.ui.table import Table
from maneuvers.ui.views.controls import grouped_options


@lru_cache(maxsize=16)
def roster_options(table: Table, system: str, chosen: int | None) -> Markup:
    shelves = table.shelves(system)
    groups = {name: {str(each.id): each.sheet.name for each in entries} for name, entries in shelves.items()}
    return Markup(fragment[grouped_options(groups, str(chosen))])
