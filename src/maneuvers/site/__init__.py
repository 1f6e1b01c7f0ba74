"""Builds and serves the static site. This runs on the host and is never shipped to the page."""
