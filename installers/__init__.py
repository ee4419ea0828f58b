"""Builds the packages that run without Python. scripts/package is the way in."""
