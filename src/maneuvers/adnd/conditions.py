"""The conditions of an AD&D fight."""

from maneuvers.core.conditions import ConditionKind

CONDITIONS = (
    ConditionKind("prone", "Prone", manual=True),
    ConditionKind("disarmed", "Disarmed", manual=True),
    ConditionKind("stunned", "Stunned", manual=True),
    ConditionKind("pressed", "Pressed in melee", manual=True),
    ConditionKind("stable", "Tended", manual=True),
    ConditionKind("pinned", "Pinned"),
    ConditionKind("shoved", "Shoved {value} ft"),
    ConditionKind("loose_grip", "Grip loosened"),
    ConditionKind("unloaded", "Crossbow empty"),
    ConditionKind("block_spent", "Block used"),
    # The result of the check that a maneuver asks for first: below 0 for a failure.
    ConditionKind("check", ""),
    # The off hand has had its one attack of the round.
    ConditionKind("both_hands", ""),
    # The fight's first attack has been made.
    ConditionKind("engaged", ""),
)
