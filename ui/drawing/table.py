"""A grid, with its merging rows banded and the cells of a formula marked."""

from collections.abc import Iterator
from copy import copy

import numpy as np
from PySide6.QtCore import QRectF

from app.lesson.beat_state import Cell
from app.lesson.display_text import isolated
from app.lesson.shortening import Name
from app.scenes.tables import DIAGONAL
from ui.drawing.canvas import CENTRE, LEFT, Canvas
from ui.drawing.fonts import LEGIBLE, Font, elided, width
from ui.drawing.table_layout import DIVIDER, Places, TableLayout
from ui.drawing.theme import DASHES

_FILLED = ("new", "cursor")


def can_slide(before: TableLayout, after: TableLayout) -> bool:
    """Whether one is the other with a merge done or undone, and both are wholly in view."""
    matrices = before.grid.is_matrix and after.grid.is_matrix
    return (
        matrices
        and not any(before.overflows + after.overflows)
        and abs(len(after.xs) - len(before.xs)) == 1
    )


def draw_table(canvas: Canvas, table: TableLayout) -> None:
    if not table.ys:
        return
    _draw_bands(canvas, table)
    _draw_names(canvas, table)
    for cell, x, y, text in _cells(table):
        _draw_cell(canvas, table, cell, x, y, text)


def draw_sliding(canvas: Canvas, before: TableLayout, after: TableLayout, done: float) -> None:
    """Rows and columns slide to their places, and the merged ones fade into the new one."""

    def between(start: float, end: float) -> float:
        return start + (end - start) * done

    def slid(old: Places, new: Places) -> Places:
        return [(key, between(dict(old).get(key, at), at)) for key, at in new]

    new_y, new_x, union = dict(after.ys), dict(after.xs), before.grid.new_row
    if union is not None and union in new_x:
        with canvas.within(opacity=(1 - done) ** 2):
            for (row, column), x, y, text in _cells(before):
                if row not in new_y or column not in new_x:
                    role = before.grid.roles.get(column if row in new_y else row, "")
                    x = between(x, new_x.get(column, new_x[union]))
                    y = between(y, new_y.get(row, new_y[union]))
                    canvas.text(x, y, text, Font(before.size), canvas.theme.colour(role), CENTRE)
    moving = copy(after)
    moving.ys, moving.xs = slid(before.ys, after.ys), slid(before.xs, after.xs)
    moving.left, moving.right = between(before.left, after.left), between(before.right, after.right)
    moving.top = between(before.top, after.top)
    draw_table(canvas, moving)


def _cells(table: TableLayout) -> Iterator[tuple[Cell, float, float, str]]:
    """Each one in view, with its middle and its text."""
    rows, columns = (np.array([key for key, _at in places]) for places in (table.ys, table.xs))
    for (row, y), texts in zip(table.ys, table.grid.texts(rows, columns), strict=True):
        for (column, x), text in zip(table.xs, texts, strict=True):
            yield (row, column), x, y, text


def _draw_bands(canvas: Canvas, table: TableLayout) -> None:
    grid, theme = table.grid, canvas.theme
    shrunk = grid.new_row is None and set(grid.roles.values()) == {"new"}
    bottom = max(y for _, y in table.ys) + table.row_height / 2
    for column, x in table.xs:
        if shrunk and column in grid.roles:
            band = table.cell(x, 0)
            canvas.box(
                QRectF(band.left(), table.top + 2, band.width(), bottom - table.top - 4),
                theme.tint("new"),
            )
    for index, (row, y) in enumerate(table.ys):
        band, role = table.cell(0, y), grid.roles.get(row, "")
        band.setLeft(table.left + 2)
        band.setRight(table.right - 2)
        if row in grid.pointed:
            canvas.box(band.adjusted(-table.margin, 0, 0, 0), theme.pointed)
        elif role == "new" or (role in ("a", "b") and grid.new_row is not None):
            canvas.box(band, theme.tint(role))
        elif not grid.is_matrix and (index + table.scroll[0]) % 2 == 0:
            canvas.box(band.adjusted(-table.margin, 0, 0, 0), theme.tint("quiet", 0.07))
    if rows := table.pinned[0]:
        y = table.ys[-len(rows)][1] - (table.row_height + DIVIDER) / 2
        canvas.lines(
            [(table.left - table.margin, y, table.right, y)],
            theme.quiet if table.overflows[0] else theme.rule,
            1.2,
        )
    if table.pinned[1]:
        x = table.xs[-1][1] - (table.cell_width + DIVIDER) / 2
        canvas.lines([(x, table.top - table.header, x, bottom)], theme.quiet, 1.2)


def _draw_names(canvas: Canvas, table: TableLayout) -> None:
    grid, theme, room = table.grid, canvas.theme, table.margin - 8
    font = Font(_fitting(table.size, table.row_names * table.size, room), True)
    x, align = table.left - table.margin / 2, CENTRE
    if table.row_names > 4:
        x, align = table.left - room - 2, LEFT
    names = tuple(table.row_name(row) for row, _y in table.ys)
    for (row, y), text in zip(table.ys, names, strict=True):
        name = text if isinstance(text, Name) else Name(text, names)
        _draw_fitted(canvas, name, x, y, font, room, theme.colour(grid.roles.get(row, "")), align)
    room, size = table.cell_width - 4, table.size if grid.is_matrix else min(table.size, 22)
    headers = [
        _header_lines(grid.column_name(column), room, table.header, size) for column, _x in table.xs
    ]
    if any(len(lines) > 1 for lines in headers):
        size = min(size, int(table.header / 2.2))
    every_line = tuple(text for lines in headers for text in lines)
    widest = max(width(text, Font(size, True)) for text in every_line)
    font, y = Font(_fitting(size, widest, room), True), table.top - table.header / 2
    for (column, x), lines in zip(table.xs, headers, strict=True):
        if grid.is_matrix and column in grid.pointed:
            canvas.box(
                QRectF(x - room / 2, table.top - table.header, room, table.header), theme.pointed
            )
        colour = theme.colour(grid.roles.get(column, "") if grid.is_matrix else "quiet")
        for line, text in enumerate(lines):
            offset = (line - (len(lines) - 1) / 2) * font.size * 1.14
            shown = elided(Name(text, every_line) if len(lines) > 1 else text, font, room)
            canvas.text(x, y + offset, shown, font, colour, CENTRE)


def _fitting(size: int, wide: float, room: float) -> int:
    return max(min(size, int(size * room / max(wide, 1))), LEGIBLE)


def _draw_fitted(
    canvas: Canvas,
    text: str,
    x: float,
    y: float,
    font: Font,
    room: float,
    colour: str,
    align: float = CENTRE,
) -> None:
    """Smaller, and only then shortened."""
    font = font._replace(size=_fitting(font.size, width(text, font), room))
    canvas.text(x, y, elided(text, font, room), font, colour, align)


def _header_lines(text: str, wide: float, tall: float, size: int) -> list[str]:
    """On two lines, if that lets it be larger."""
    single, double = size * wide / max(width(text, Font(size, True)), 1), min(size, tall / 2.2)
    breaks = [i + 1 for i, c in enumerate(text[:-1]) if c in " +-_・,"]
    if single >= double or double < LEGIBLE or (single >= LEGIBLE and not breaks):
        return [text]
    at = min(breaks or [(len(text) + 1) // 2], key=lambda index: abs(index - len(text) / 2))
    hyphen = "-" * text[at - 1 : at + 1].islower() * (not breaks)
    return [isolated(part.strip()) for part in (text[:at] + hyphen, text[at:])]


def _draw_cell(
    canvas: Canvas, table: TableLayout, cell: Cell, x: float, y: float, text: str
) -> None:
    grid, theme = table.grid, canvas.theme
    mark, role = grid.marks.get(cell), grid.roles.get(cell[0])
    if mark in _FILLED:
        canvas.box(table.cell(x, y), theme.new)
        colour = theme.card
    elif mark:
        colour = theme.colour(mark)
        canvas.box(table.cell(x, y), theme.tint(mark), colour, 2.4, DASHES.get(mark, ()))
    elif role == "new" or (grid.is_matrix and grid.roles.get(cell[1]) == "new"):
        colour = theme.new
    else:
        aside = grid.new_row is not None and role not in ("a", "b")
        colour = theme.quiet if aside or text == DIAGONAL else theme.ink
    font = Font(table.size, bool(mark))
    if len(text) > len(grid.widest) or not grid.is_matrix:
        _draw_fitted(canvas, text, x, y, font, table.cell_width - 8, colour)
    elif text:
        canvas.text(x, y, text, font, colour, CENTRE)
