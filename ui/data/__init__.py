"""Bringing data in: the preview of a table, the editor, and simulated groups."""
