"""Before a fight: who is on each side."""

from htpy import Node, div, form, p, span

from maneuvers.fight.state import FOES, MAX_MEMBERS, PARTY, split_number
from maneuvers.library.fights import Group
from maneuvers.library.lineup import read_foes
from maneuvers.library.roster import RosterEntry
from maneuvers.text import number, some_of
from maneuvers.ui.screens.fight.context import FightContext
from maneuvers.ui.shell import Tap
from maneuvers.ui.views import card, chip, chips, dock, hint, page_header, primary, secondary, tag
from maneuvers.ui.views.fields import game_switch, options_list, picker, stepper, text_field
from maneuvers.ui.views.roster import roster_picker

_BOXES = {PARTY: "add-friend", FOES: "add-foe"}


class Setup(FightContext):
    def join_box(self, name: str, caption: str, example: str, do: str, arg: str) -> Node:
        """A box to type into, and the roster to pick from. Both run `do`."""
        box = text_field(self.typed, name, caption, example)
        add = chip("Add", do, arg, name=f"Add: {caption.lower()}")
        roster, system = self.roster.value, self.lineup.system
        listed = roster_picker(roster, system, f"{name}-roster", "From the roster", do, arg)
        return [div(class_="typed", data_enter=do, data_arg=arg)[box, add], chips(listed)]

    def joining_from(self, name: str, tap: Tap) -> list[Group]:
        """Who is typed into a `join_box`, or picked from its list."""
        if tap.value and (entry := self.roster.value.find(int(tap.value))):
            return [Group(entry.sheet, 1, entry.id)]
        system = self.lineup.system
        return read_foes(
            self.roster.value.of_game(system),
            system,
            self.typed.text(name),
            ascending=self.roster.value.is_ascending,
        )

    def _party_card(self) -> Node:
        party, parties = self.lineup.party, self.roster.value.parties(self.lineup.system)
        absent, labels = self.encounter.state.value.absent, self.roster.value.labels(self.lineup.system)

        def member(entry: RosterEntry) -> Node:
            if entry.is_dead:
                return tag(f"{labels[entry.id]}: dead", "bad")
            hurt = entry.wounds and entry.hp is not None and f" {number(entry.hp)}/{entry.sheet.hp}"
            text = f"{labels[entry.id]}{hurt or ''}"
            return chip(text, "fight.attend", entry.id, pressed=entry.id not in absent)

        choices = options_list({name: name for name in parties}, self.lineup.party_name)
        which = picker("party", "Which party", choices, "fight.choose_party")
        heal = any(each.wounds and not each.is_dead for each in party) and chip(
            "Heal the party", "fight.heal_party"
        )
        box = self.join_box(
            _BOXES[PARTY], "Another in the party", "A name, or a whole line", "fight.enlist", PARTY
        )
        return card(PARTY, len(parties) > 1 and chips(which), chips(*map(member, party), heal), box)

    def _foes_card(self) -> Node:
        def row(place: int, foe: Group) -> Node:
            about = foe.sheet.description or "Numbers unknown"
            kind = split_number(foe.sheet.name)[0][:12]
            count = stepper(f"{kind} ×", foe.count, "fight.recount", str(place), low=0, high=MAX_MEMBERS)
            return div(class_="lineup")[p[foe.sheet.name, span(class_="hint")[f" {about}"]], count]

        rolls = self.encounter.state.value.roll_hit_points
        return card(
            FOES,
            [row(place, foe) for place, foe in enumerate(self.lineup.foes)],
            bool(self.lineup.foes)
            and not self.lineup.chosen_foes
            and hint("A sample, which gives way to the first foes that you add."),
            not self.lineup.foes and hint("None yet. They can also join once the fight has begun."),
            self.join_box(_BOXES[FOES], "More foes", "orc × 6, or a line", "fight.enlist", FOES),
            chips(chip("Roll their hit points", "fight.toggle_rolled_hp", pressed=rolls)),
        )

    def setup_view(self) -> Node:
        earlier = self.encounter.listed
        return [
            page_header("New fight", game_switch(self.lineup.system)),
            bool(earlier) and chips(chip("Reopen the last fight", "fight.reopen", earlier[0].id)),
            form(class_="fill", data_submit="fight.start")[
                div(class_="cards")[self._party_card(), self._foes_card()],
                # One Undo too many ends here, so what lies where Undo was is harmless.
                dock(
                    secondary("Earlier fights", "fight.show_earlier", disabled=not earlier),
                    primary("Start fight", "fight.start"),
                ),
            ],
        ]

    def on_enlist(self, tap: Tap) -> None:
        joining = self.joining_from(_BOXES[tap.arg], tap)
        if tap.arg == FOES:
            self.lineup.add_foes(joining)
        else:
            names = some_of([each.sheet.name for each in joining])
            with self.changes.making(f"Added {names} to {self.lineup.party_name}."):
                self.lineup.add_to_party(joining)
        self.typed.put({_BOXES[tap.arg]: ""})

    def on_recount(self, tap: Tap) -> None:
        self.lineup.recount(*map(int, tap.arg.split("=")))

    def on_attend(self, tap: Tap) -> None:
        absent = set(self.encounter.state.value.absent) ^ {int(tap.arg)}
        self.encounter.state.change(absent=tuple(sorted(absent)))

    def on_choose_party(self, tap: Tap) -> None:
        self.encounter.state.change(party=tap.value)

    def on_toggle_rolled_hp(self, _tap: Tap) -> None:
        self.encounter.state.change(roll_hit_points=not self.encounter.state.value.roll_hit_points)

    def on_heal_party(self, _tap: Tap) -> None:
        hurt = [each for each in self.lineup.party if each.wounds]
        dead = some_of([each.sheet.name for each in hurt if each.is_dead])
        note = dead and f"It does not raise {dead}: that is done on the Roster."
        self.changes.heal([each for each in hurt if not each.is_dead], note=note)

    def on_start(self, _tap: Tap) -> None:
        if self.encounter.is_running:
            return
        for side, box in _BOXES.items():
            if self.typed.text(box):  # Typed, but not yet added.
                self.on_enlist(Tap(side))
        self.shell.notice = None  # Undo is now the fight's, so "Added…" must not offer its own.
        self.unfolded.clear()
        self.lineup.start()
        self.shell.device.ask_to_persist()
        self.shell.reveal = "screen"
