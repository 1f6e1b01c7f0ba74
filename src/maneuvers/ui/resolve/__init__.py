"""The Resolve screen: one exchange, which changes nobody."""

from maneuvers.ui.app import Screen
from maneuvers.ui.resolve.actions import arrive
from maneuvers.ui.resolve.view import view

SCREEN = Screen(view, arrive=arrive)
