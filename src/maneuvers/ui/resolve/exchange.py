"""From the saved form to the scene that it describes."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

from maneuvers.catalog import GAMES, MANEUVERS
from maneuvers.core.maneuver import MAX_TARGETS
from maneuvers.core.scene import Scene
from maneuvers.core.sheet import MAX_NAME, Sheet
from maneuvers.exchange.staging import ACTOR_ID, TARGET_OPTIONS, redeclare, stage
from maneuvers.exchange.tidying import tidied
from maneuvers.ui.forms import Form
from maneuvers.ui.table import Entry, Table


@dataclass(frozen=True)
class Exchange:
    form: Form
    """As saved, less whatever no longer fits."""
    actor: Entry
    targets: tuple[Entry, ...]
    scene: Scene[Any]

    @property
    def entries(self) -> dict[str, Entry]:
        """By the id of the participant that stands for each."""
        return {ACTOR_ID: self.actor} | {
            each.id: entry for each, entry in zip(self.scene.targets, self.targets, strict=True)
        }

    @property
    def hp_left(self) -> dict[str, int | None]:
        return {key: entry.hp for key, entry in self.entries.items()}


def _numbered(entries: tuple[Entry, ...]) -> list[Sheet]:
    """The same orc three times over is Orc 1, Orc 2 and Orc 3."""
    totals, seen, sheets = Counter(entry.id for entry in entries), Counter[int](), []
    for entry in entries:
        seen[entry.id] += 1
        name = f"{entry.sheet.name[: MAX_NAME - 3]} {seen[entry.id]}"
        sheets.append(replace(entry.sheet, name=name) if totals[entry.id] > 1 else entry.sheet)
    return sheets


def exchange_of(table: Table, system: str, form: Form) -> Exchange:
    game = GAMES[system]
    known = {entry.id: entry for entry in table.of_game(system)} or {0: Entry(0, game.sheet(name="Nobody"))}
    actor = known.get(form.actor) or next(iter(known.values()))
    others = [entry for entry in known.values() if entry is not actor] or [actor]
    foe = next((entry for entry in others if not entry.party and not entry.sheet.has_class), others[0])
    maneuver = MANEUVERS[form.maneuver] if MANEUVERS.get(form.maneuver) in game.maneuvers else game.attack
    targets = tuple(known[each] for each in form.targets if each in known) or (foe,)
    targets = targets[: MAX_TARGETS if maneuver.many_targets else 1]

    options = redeclare(maneuver, form.options).options
    theirs = MANEUVERS.get(options[game.target_maneuver]) if game.target_maneuver else None
    target_options = form.target_options.fitted(theirs.options if theirs else ())
    given = {**options.as_dict(), **({TARGET_OPTIONS: target_options.as_dict()} if theirs else {})}
    scene = tidied(stage(maneuver.id, actor.sheet, _numbered(targets), given, table.rulings.as_dict()))
    fitted = Form(
        actor.id, tuple(each.id for each in targets), maneuver.id, scene.options, target_options, form.dice
    )
    return Exchange(fitted, actor, targets, scene)
