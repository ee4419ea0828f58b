"""Handouts and figures that need Qt to draw."""
