"""One member's menu: all that the game master can do to it."""

from dataclasses import dataclass

from htpy import Node, details, div, h2, p, section, summary

from maneuvers.catalog import GAMES
from maneuvers.core.conditions import BONUSES
from maneuvers.core.settings import Name
from maneuvers.fight.games import CONDITIONS, ROUNDS
from maneuvers.fight.outlook import outlook_of
from maneuvers.fight.saves import SAVES
from maneuvers.fight.state import Fight, Member, Order
from maneuvers.text import capitalised
from maneuvers.ui.app import App
from maneuvers.ui.fight.declaring import OTHER_ACTIONS
from maneuvers.ui.fight.rows import timed_label
from maneuvers.ui.fight.session import Session
from maneuvers.ui.fight.setup import hit_dice_of
from maneuvers.ui.fight.turn import stance_chips
from maneuvers.ui.views.controls import (
    chip,
    chips,
    dock,
    options_list,
    page_header,
    picker,
    primary,
    text_field,
)


@dataclass(frozen=True)
class MemberMenu:
    member_id: str
    also: frozenset[str] = frozenset()
    """Others who share in the damage, the condition or the leaving."""

    def view(self, app: App) -> Node:
        fight = app.part(Session).fight
        member = fight.by_id.get(self.member_id)
        if member is None:
            return [page_header("Nobody"), dock(primary("Done", "app.back"))]
        armor = outlook_of(fight, member).armor
        hp = (
            f"{member.wounds} damage taken"
            if member.hp is None
            else f"{member.hp} of {member.sheet.hp} hit points"
        )
        return [
            page_header(member.name),
            p[f"{hp}. {armor}", f" ({', '.join(armor.reasons)})." if armor.reasons else "."],
            _also(fight, member, self.also),
            div(class_="cards")[
                _card("Hit points", _hit_points(app)),
                _card("Act", _acts(app, fight, member)),
                _card("Conditions", _conditions(app, fight, member)),
                _card("Saving throw", _saves(app, fight)),
                _card("Sheet", _sheet(fight, member)),
            ],
            dock(primary("Done", "app.back")),
        ]


def _card(title: str, body: Node) -> Node:
    return section(class_="card stack")[h2[title], body]


def _also(fight: Fight, member: Member, chosen: frozenset[str]) -> Node:
    others = [each for each in fight.present if each is not member]
    others.sort(key=lambda each: each.side != member.side)
    count = f" ({len(chosen)})" if chosen else ""
    return details(id=f"also-{member.id}")[
        summary[f"Others too, for damage, conditions or leaving{count}"],
        chips(chip(each.name, "fight.include", each.id, pressed=each.id in chosen) for each in others),
    ]


def _hit_points(app: App) -> Node:
    return div(class_="typed", data_enter="fight.hurt", data_arg="1")[
        text_field(app, "amount", "Amount", numeric=True),
        chip("Damage", "fight.hurt", 1),
        chip("Heal", "fight.hurt", -1),
    ]


def _weapons(fight: Fight, member: Member) -> Node:
    rounds, weapon = ROUNDS[fight.system], GAMES[fight.system].weapon
    scene = rounds.scene(member, [member], Order(GAMES[fight.system].attack.id), fight.moment)
    if not isinstance(weapon, Name) or len(names := list(weapon.choices(scene))) < 2:
        return None
    choices = options_list({name: name for name in names}, weapon.chosen(scene))
    return picker("in-hand", "In hand", choices, "fight.wield", small=True)


def _acts(app: App, fight: Fight, member: Member) -> Node:
    is_d20 = fight.system == "d20"
    return [
        chips(
            [
                chip("Attack now", "fight.attack_now", member.id),
                is_d20 and chip("Attack of opportunity", "fight.opportunity", member.id),
                chip("Advice", "fight.advise", member.id),
                not is_d20 and chip("Amend the declaration", "fight.redeclare"),
                _weapons(fight, member),
            ]
        ),
        is_d20 and stance_chips(member),
        div(class_="typed", data_enter="fight.act_otherwise")[
            text_field(app, "other-action", "Another action", "Drinks a potion"),
            chip("Declare", "fight.act_otherwise"),
        ],
        chips(
            chip(name, "fight.act_otherwise", name)
            for name in OTHER_ACTIONS
            if not (is_d20 and name == "Move")
        ),
    ]


def _conditions(app: App, fight: Fight, member: Member) -> Node:
    labels = [(place, timed_label(fight.system, each)) for place, each in enumerate(member.conditions)]
    kinds = [kind for kind in CONDITIONS[fight.system].values() if kind.manual]
    return [
        chips(
            chip(f"{label} ×", "fight.lift", place, name=f"Remove {label}")
            for place, label in labels
            if label
        ),
        text_field(app, "duration", "For how many rounds", "Until removed", numeric=True),
        chips(chip(f"+ {kind.label}", "fight.impose", kind.name, name=f"Add {kind.label}") for kind in kinds),
        details[
            summary["A modifier of your own"],
            div(class_="stack")[
                div(class_="fields")[
                    text_field(app, "bonus-name", "Its name", "Bless"),
                    text_field(app, "bonus-value", "Bonus (minus is worse)", "1", signed=True),
                ],
                chips(
                    chip(
                        f"+ {capitalised(what)}",
                        "fight.bless",
                        name,
                        name=f"Add it to {what.removeprefix('to ')}",
                    )
                    for name, what in BONUSES.items()
                ),
            ],
        ],
    ]


def _saves(app: App, fight: Fight) -> Node:
    return [
        text_field(
            app, "save-number", "DC" if fight.system == "d20" else "Number on the sheet", numeric=True
        ),
        chips(chip(label, "fight.save", kind) for kind, label in SAVES[fight.system].items()),
    ]


def _sheet(fight: Fight, member: Member) -> Node:
    return chips(
        [
            chip("Edit", "fight.edit_sheet"),
            bool(hit_dice_of(member.sheet)) and chip("Roll hit points", "fight.roll_hit_points"),
            [
                chip(f"Go over to the {side}", "fight.change_side", side)
                for side in fight.sides
                if side != member.side
            ],
            chip("Leave the fight", "fight.leave"),
        ]
    )
