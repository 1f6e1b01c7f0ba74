"""A maneuver is one declaration. The form, refusals, reference and advice are all drawn from it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic

from maneuvers.core.conditions import ConditionKind
from maneuvers.core.modifiers import ArmorClass
from maneuvers.core.scene import Participant, Scene
from maneuvers.core.settings import Flag, Number, Pick, Setting, Settings, Switch
from maneuvers.core.sheet import S
from maneuvers.core.steps import Step

MAX_TARGETS = 24

MODIFIER = Number("modifier", "Modifier", 0, low=-99, high=99)
TARGET_PRONE = Flag("target_prone", "Foe prone", tracked=True)
OVERRIDE = Flag("override", "Do it anyway")


@dataclass(frozen=True)
class Requirement(Generic[S]):
    text: str
    unmet: Callable[[Scene[S]], str | None]
    """Why it does not hold, as a sentence; None if it does."""


@dataclass(frozen=True)
class Situation:
    """Something that no sheet shows. Choosing the maneuver asserts it."""

    text: str
    supposing: str
    """As advice lists it: "if closing"."""
    lasts: bool = True
    """Whether it may still hold in the next round."""
    when: Callable[[Settings], bool] = lambda _options: True
    """Which options call for it."""


@dataclass(frozen=True)
class Example:
    """Combatants in the one-line form, and dice. The reference shows what the rules make of them."""

    actor: str
    targets: tuple[str, ...] = ()
    dice: tuple[int, ...] = ()
    options: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True, eq=False, kw_only=True)
class Maneuver(Generic[S]):
    system: ClassVar[str]

    id: str
    name: str
    group: str
    summary: str
    rule: tuple[str, ...]
    """The house rule's numbers, or the base game's for a plain attack."""
    example: Example
    rulings: tuple[str, ...] = ()
    switches: tuple[Setting[Any], ...] = ()
    see: tuple[str, ...] = ()
    """The ids of the topics that it leans on."""
    requires: tuple[Requirement[S], ...] = ()
    situation: Situation | None = None
    options: tuple[Setting[Any], ...] = ()
    """Its own, beyond those that its game gives every maneuver."""
    house_rule: bool = True
    many_targets: bool = False
    melee_only: bool = False

    @property
    def title(self) -> str:
        """Names repeat between groups, so a name is never shown alone."""
        return f"{self.name} · {self.group}" if self.house_rule else self.name

    @property
    def needs_target(self) -> bool:
        return True

    @property
    def all_options(self) -> tuple[Setting[Any], ...]:
        return (*self.options, MODIFIER, TARGET_PRONE, OVERRIDE)

    @property
    def needs(self) -> list[str]:
        situation = [self.situation.text] if self.situation else []
        return [*(requirement.text for requirement in self.requires), *situation]

    @property
    def timing(self) -> tuple[str, ...]:
        """Our ruling on how it sits among a round's attacks, for its card."""
        return ()

    def refusals(self, scene: Scene[S]) -> Iterator[str]:
        """Why the scene's actor may not do this. The user can always override."""
        for requirement in self.requires:
            if reason := requirement.unmet(scene):
                yield reason

    def plan(self, scene: Scene[S]) -> tuple[Step[S], ...]:
        raise NotImplementedError

    def remarks(self, scene: Scene[S]) -> list[str]:
        """What it does besides its dice and AC."""
        return []

    def __repr__(self) -> str:
        return f"<{self.id}>"


@dataclass(frozen=True)
class Topic:
    """A reference card for a condition or a base rule."""

    id: str
    title: str
    summary: str
    facts: tuple[str, ...] = ()
    rulings: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False, kw_only=True)
class Game(Generic[S]):
    id: str
    name: str
    sheet: type[S]
    attack: Maneuver[S]
    maneuvers: tuple[Maneuver[S], ...]
    """Plain attacks included, in the order shown."""
    switches: tuple[Setting[Any], ...]
    conditions: tuple[ConditionKind, ...]
    topics: tuple[Topic, ...]
    weapon: Setting[str]
    armor_class: Callable[[Participant[S], Settings], ArmorClass]
    describe: Callable[[S], str]
    """A few words on a sheet, for a list: "Fighter 7 · halberd"."""
    stance: Pick | None = None
    """The option that joins a second maneuver to the first, if the game has one."""
    stance_switch: Switch | None = None
    target_maneuver: Pick | None = None
    """The option that says what the target declared, if the game has one."""
