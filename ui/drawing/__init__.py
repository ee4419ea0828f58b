"""Scenes drawn with a QPainter, the same for the window and for every export. No widgets."""
