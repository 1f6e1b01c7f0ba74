"""The 33 AD&D house maneuvers, one file for each group."""
