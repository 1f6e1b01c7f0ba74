"""A table's own rulebook: its changes, bans, new maneuvers and effects (docs/house-rules.md)."""
