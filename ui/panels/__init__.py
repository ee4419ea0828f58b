"""Widgets that each draw one scene."""
