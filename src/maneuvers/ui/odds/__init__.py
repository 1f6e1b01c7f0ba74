"""Odds and advice on the page."""
