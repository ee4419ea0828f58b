"""Scenes in words, for screen readers."""

from app.explain.notation import as_text
from app.explain.sentence import plain
from app.explain.working import Working
from app.language import _
from app.scenes.model import Grid
from app.scenes.tables import DIAGONAL, UNKNOWN


def spoken_cell(grid: Grid, row: int, column: int) -> str:
    """A screen reader would pass over the signs as punctuation."""
    text = grid.text(row, column)
    return {DIAGONAL: "0", UNKNOWN: _("not yet known")}.get(text, text)


def spoken_working(working: Working) -> str:
    return "\n".join(filter(None, [*map(as_text, working.lines), plain(working.caption)]))
