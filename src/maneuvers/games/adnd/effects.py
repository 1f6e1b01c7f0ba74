"""What each condition of an AD&D fight means."""

from maneuvers.rules.maneuver import Effect, Recovery
from maneuvers.rules.modifiers import Origin
from maneuvers.rules.rule import Rule

_DOWN = Rule("to_be_hit", 4, ("attack:melee", "!has:stunned"), label="Prone target", origin=Origin.RULING)
_REELING = Rule("to_be_hit", 4, label="Stunned target")
_STAND_UP = Recovery("Stand up", "{actor} stands up")
_PICK_UP = Recovery("Pick up the weapon", "{actor} picks up the weapon")

# Someone with several recovers from them in this order.
EFFECTS = (
    Effect(
        "pinned",
        "Pinned",
        (Rule("cannot_attack"),),
        held=True,
        recovery=Recovery("Contest the pin"),
        icon="pin",
    ),
    Effect(
        "prone", "Prone", (Rule("cannot_attack"), _DOWN), by_hand=True, recovery=_STAND_UP, icon="falling"
    ),
    Effect("disarmed", "Disarmed", (Rule("no_weapon"),), by_hand=True, recovery=_PICK_UP, icon="drop-weapon"),
    Effect("stunned", "Stunned", (Rule("cannot_act"), _REELING), by_hand=True, icon="knocked-out-stars"),
    Effect("pressed", "Pressed in melee", by_hand=True, icon="oppression"),
    Effect("stable", "Tended", by_hand=True, icon="bandage-roll"),
    Effect("shoved", "Shoved {value} ft", (Rule("spoils_aim"),), icon="push"),
    Effect("loose_grip", "Grip loosened", icon="grab"),
    Effect("unloaded", "Crossbow empty", icon="crossbow"),
    Effect("block_spent", "Block used", icon="crossed-axes"),
    Effect("pinning", "Holding a pin", icon="pin"),
    Effect("on_ground", "On the ground: {label}", icon="drop-weapon"),
    Effect("aim_lost", "Aim lost", icon="archery-target"),
    Effect("check", ""),  # The grade of the check that a maneuver asks for first: below 0 for a failure.
    Effect("both_hands", ""),  # The off hand has had its one attack of the round.
    Effect("engaged", ""),  # The fight's first attack has been made.
)
