"""Arrangements of the panels."""
