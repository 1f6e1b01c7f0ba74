"""Making an effect of the table's own, from nothing or as a variant of a ready-made one."""

from collections.abc import Callable
from dataclasses import replace

from htpy import Node, div, form, option

from maneuvers.dice.expression import Dice
from maneuvers.errors import InputError, TooLargeError
from maneuvers.library.drafts import Draft
from maneuvers.rules.own_effects import CHANGES, MOST_EFFECTS, STATES, OwnEffect, own_effects, without_effect
from maneuvers.text import signed
from maneuvers.ui.screens.changes import Changes
from maneuvers.ui.screens.drafted import Drafted
from maneuvers.ui.shell import Tap
from maneuvers.ui.views import chip, chips, dock, hint, page_header, secondary, submit
from maneuvers.ui.views.effects import effect_groups
from maneuvers.ui.views.fields import grouped_options, picker, text_field

_KEYS = ("name", "from", "rounds", *CHANGES, *STATES)


class EffectForm(Drafted):
    prefix = "effect-"

    def __init__(
        self,
        changes: Changes,
        system: str,
        opener: tuple[str, str],
        then: Callable[[str], None],
        under: Drafted | None = None,
    ) -> None:
        """`opener` is the action that opens it again, and `then` is given the id of what was saved."""
        super().__init__(changes.shell, Draft(f"effect {system}", "Your own effect", *opener, {}), under)
        self.changes, self.system, self._then = changes, system, then

    @property
    def _own(self) -> dict[str, OwnEffect]:
        return {each.id: each for each in own_effects(self.changes.roster.value.rulings, self.system)}

    def _text(self, key: str) -> str:
        return self.typed.text(self.prefix + key)

    @property
    def _namesake(self) -> OwnEffect | None:
        return self._own.get(OwnEffect(self.system, " ".join(self._text("name").split())).id)

    def view(self) -> Node:
        ruleset = self.changes.roster.value.ruleset(self.system)
        base, stats = ruleset.givable.get(self._text("from")), ruleset.game.vocabulary.stats

        def box(stat: str) -> Node:
            change, rules = CHANGES[stat], base.by_stat.get(stat, []) if base else []
            kept = [it.value for it in rules if isinstance(it.value, int | Dice) and not it.when]
            example = "as before" if rules else "2 or 1d6" if change.takes_dice else ""
            example = (
                f"{signed(kept[0]) if isinstance(kept[0], int) else kept[0]}"
                if len(kept) == len(rules) == 1
                else example
            )
            return text_field(
                self.typed, self.prefix + stat, change.label, example, signed=not change.takes_dice
            )

        bases: Node = [
            option(value="")["Nothing"],
            grouped_options(effect_groups(ruleset), self._text("from")),
        ]
        states = (
            chip(text, "layer.toggle_state", stat, pressed=self._has_state(stat))
            for stat, text in STATES.items()
        )
        return [
            page_header(self.title, bool(self._namesake) and chip("Delete", "layer.delete_effect")),
            form(class_="fill", data_submit="layer.save_effect", novalidate=True)[
                div(class_="card stack")[
                    div(class_="fields")[
                        text_field(self.typed, "effect-name", "Name", "Holy aura", live="layer.redraw"),
                        text_field(
                            self.typed,
                            "effect-rounds",
                            "Rounds",
                            "As before" if base and base.lasts else "No end",
                            numeric=True,
                        ),
                    ],
                    chips(picker("effect-from", "Start from", bases, "layer.start_from")),
                    hint(
                        base.summary
                        if base and base.summary
                        else "A name is enough. A plus is better, for AC and initiative too."
                    ),
                    div(class_="fields narrow")[[box(each) for each in CHANGES if each in stats]],
                    chips(states),
                ],
                dock(secondary("Cancel", "layer.discard"), submit("Save")),
            ],
        ]

    def _has_state(self, stat: str) -> bool:
        base = self.changes.roster.value.ruleset(self.system).givable.get(self._text("from"))
        return self._text(stat) == "1" if self._text(stat) else bool(base and stat in base.by_stat)

    def on_toggle_state(self, tap: Tap) -> None:
        self.typed[self.prefix + tap.arg] = (
            "" if self._text(tap.arg) else "0" if self._has_state(tap.arg) else "1"
        )

    def on_start_from(self, tap: Tap) -> None:
        """One of the table's own is loaded whole, so that saving under its name changes it."""
        if own := self._own.get(tap.value):
            self.typed.put({self.prefix + key: own.texts.get(key, "") for key in _KEYS})
        else:
            self.typed["effect-from"] = tap.value

    def on_save_effect(self, _tap: Tap) -> None:
        roster = self.changes.roster.value
        own = OwnEffect.read(self.system, {key: self._text(key) for key in _KEYS})
        taken = (each for each in roster.ruleset(self.system).givable.values() if each.id != own.id)
        if any(each.name.casefold() == own.name.casefold() for each in taken):
            raise InputError(
                f"There is a ready-made {own.name}. Give this one another name, such as “Our {own.name}”."
            )
        if not self._namesake and len(self._own) >= MOST_EFFECTS:
            raise TooLargeError(f"A table keeps {MOST_EFFECTS} effects of its own at most. Delete one first.")
        told = f"{'Changed' if self._namesake else 'Added'} the effect {own.name}."
        self.changes.set_roster(replace(roster, rulings=roster.rulings.updated(own.stored)), told)
        self.finish()
        self._then(own.id)

    def on_delete_effect(self, _tap: Tap) -> None:
        if own := self._namesake:
            roster = self.changes.roster.value
            self.changes.set_roster(
                replace(roster, rulings=without_effect(roster.rulings, own.id)),
                f"Deleted the effect {own.name}.",
            )
            self.finish()
