"""The Rules screen. Its cards are static HTML, made at build time; Python only narrows them down."""

from maneuvers.ui.app import Screen
from maneuvers.ui.reference.tools import arrive, finish, view

SCREEN = Screen(view, region="reference-tools", arrive=arrive, finish=finish)
