"""Builds and serves the static site. The build leaves this package out of the page."""
