"""The page's entry point, run by PyScript."""

from maneuvers.ui.browser import start

start()
