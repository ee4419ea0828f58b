"""Where a grid's rows and columns go: as large as fills the room, or else a scrolled part."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF

from algorithm.arrays import Ints
from app.scenes.model import Grid
from ui.drawing.fonts import LEGIBLE, ems

Places = list[tuple[int, float]]
"""Keys, each with the middle of its row or column."""

DIVIDER = 8

_LINE, _TWO_LINES = 1.4, 37


def _spread(keys: list[int], pinned: list[int], start: float, step: float) -> Places:
    return [
        (key, start + (index + 0.5) * step + DIVIDER * (index >= len(keys)))
        for index, key in enumerate(keys + pinned)
    ]


def room_for_table(grid: Grid) -> QSizeF:
    """Enough to show a table of up to 30 rows and columns whole, with its names in full."""
    rows, columns = grid.rows[:30], grid.columns[:30].tolist()
    names = ems(map(grid.row_name, grid.with_new_row(rows).tolist())) + 0.6
    cell = max(ems([grid.widest, *map(grid.column_name, columns)]), 1.2) + 0.8
    wide = max(names + cell * max(len(columns), min(grid.room, 30)), names / 0.32)
    return QSizeF(wide * LEGIBLE + 10, (len(rows) + 1) * LEGIBLE * _LINE + _TWO_LINES + 2 * DIVIDER)


class TableLayout:
    """While it scrolls, the merging rows stay above the new one, and the merged cell in view."""

    def __init__(self, grid: Grid, rect: QRectF, largest: int, zoom: float = 1) -> None:
        """A table that fills its room answers `zoom` by giving up, or adding, white space."""
        line, self._padding = max(_LINE / zoom, 1.1), max(0.7 / zoom**2, 0.4)
        self.grid, self.rect = grid, rect
        # A matrix keeps room for its new row, so that it does not jump when that appears.
        rows, columns = (
            (grid.room + 1, grid.room) if grid.is_matrix else (len(grid.rows), len(grid.columns))
        )
        self.row_name = grid.row_name
        self._measure_text(max(zoom, 1))
        if grid.rows is grid.columns and self.row_names * LEGIBLE > rect.width() * 0.22:
            # The columns' short names leave more room for the cells.
            self.row_name = grid.column_name
            self._measure_text(max(zoom, 1))
        divider = DIVIDER * grid.is_matrix
        tallest = max(int(rect.height() / (rows * line + 0.1)), LEGIBLE)
        for size in range(min(largest, tallest), LEGIBLE - 1, -1):
            self.margin = min(
                (self.row_names + 0.6) * size, rect.width() * min(0.56, max(0.32, 1.1 / columns))
            )
            # At least two columns are shown, and names give way before their numbers do.
            numbers = min(columns, 2) * (self._least_cells * size + 8) + DIVIDER
            self.margin = min(self.margin, max(rect.width() - numbers, 2.5 * size))
            room_x = rect.width() - self.margin
            wraps = (
                self._column_names * max(size * 0.72, LEGIBLE)
                > max(room_x / columns, self._narrowest(size)) - 6
            )
            self.header = max(size * (line - 0.1), _TWO_LINES * wraps)
            room_y = rect.height() - self.header - divider
            self.overflows = rows * size * line > room_y, columns * self._narrowest(size) > room_x
            if not any(self.overflows):
                break
        self.size = size
        if self.overflows[0]:
            rows = max(4, int(room_y / (size * 1.4)))
        if self.overflows[1]:
            room_x -= DIVIDER
            named = min(self._column_names * size + 8, size * 5.6)
            columns = max(min(2, columns), int(room_x / max(self._narrowest(size), named)))
        self.row_height = min(room_y / max(rows, 1), size * 2.1)
        self.cell_width = min(
            room_x / columns, size * max(5.2, self._column_names + 1, self._cells + 3)
        )

        self.pinned = self._pinned()
        self.scrolled: tuple[Ints, ...] = tuple(
            keys[np.not_equal.outer(pinned, keys).all(axis=0)] if pinned else keys
            for keys, pinned in zip((grid.rows, grid.columns), self.pinned, strict=True)
        )
        self.page = tuple(
            count - len(pinned) if overflows else len(keys)
            for count, pinned, overflows, keys in zip(
                (rows, columns), self.pinned, self.overflows, self.scrolled, strict=True
            )
        )
        self.scroll_to((0, 0))

    def _measure_text(self, zoom: float) -> None:
        """In ems. For many rows a sample serves, which also keeps the columns steady."""
        grid = self.grid
        many = len(grid.rows) > 30
        rows = grid.rows[:: len(grid.rows) // 8 if many else 1]
        self.row_names = ems(map(self.row_name, grid.with_new_row(rows).tolist()))
        self._column_names = ems(map(grid.column_name, grid.columns[:30].tolist()))
        if grid.is_matrix:
            longest = ems([grid.longest_name])
            self._column_names = longest if many else self._column_names
            self.row_names = max(self.row_names, longest if many else 2.9 / zoom**2)
        self._cells = ems([grid.widest])
        # A name in a cell may be shortened, but never a number.
        has_names = any(c.isalpha() for c in grid.widest.replace("e", ""))
        self._least_cells = min(self._cells, 5.2) if has_names else self._cells

    def _narrowest(self, size: int) -> float:
        """A column holds its numbers and, in a smaller size or on two lines, most of its name."""
        return size * max(
            self._least_cells + self._padding, 1.8, min(self._column_names * 0.62, 4.2)
        )

    def _pinned(self) -> tuple[list[int], list[int]]:
        grid = self.grid
        if grid.new_row is None:
            return [], []
        pair = [
            key
            for role in "ab"
            for key, each in grid.roles.items()
            if each == role and key in grid.rows
        ]
        merged = [column for (_, column), role in grid.marks.items() if role == "d_ab"]
        return [*pair * self.overflows[0], grid.new_row], merged[:1] * self.overflows[1]

    def scroll_to(self, scroll: tuple[int, int]) -> None:
        top, left = (
            max(0, min(wanted, len(keys) - page))
            for wanted, keys, page in zip(scroll, self.scrolled, self.page, strict=True)
        )
        self.scroll, rect = (top, left), self.rect
        rows = self.scrolled[0][top : top + self.page[0]].tolist()
        columns = self.scrolled[1][left : left + self.page[1]].tolist()
        wide = len(columns) * self.cell_width + len(self.pinned[1]) * (self.cell_width + DIVIDER)
        tall = (
            self.header
            + len(rows) * self.row_height
            + (self.row_height + DIVIDER) * self.grid.is_matrix
        )
        self.left = rect.x() + (rect.width() + self.margin - wide) / 2
        self.right = self.left + wide
        centred = not self.overflows[0] and len(self.grid.columns) > 1
        self.top = rect.y() + self.header + max(0, rect.height() - tall) / 2 * centred
        self.ys = _spread(rows, self.pinned[0], self.top, self.row_height)
        self.xs = _spread(columns, self.pinned[1], self.left, self.cell_width)

    def scroll_to_focus(self) -> None:
        """Only if the focused cell is out of view."""
        if self.grid.focus is None:
            return
        (row, column), result = self.grid.focus, list(self.scroll)
        for axis, key in enumerate((column if row in self.pinned[0] else row, column)):
            for index in np.flatnonzero(self.scrolled[axis] == key).tolist():
                if not result[axis] <= index < result[axis] + self.page[axis]:
                    result[axis] = index - self.page[axis] // 2
        self.scroll_to((result[0], result[1]))

    def at(self, point: QPointF) -> tuple[int | None, int | None]:
        """The row and the column under a point. In a header, one of them is None."""
        x, y = point.x(), point.y()
        if not self.left - self.margin <= x <= self.right or y < self.top - self.header:
            return None, None
        row = next((key for key, at in self.ys if abs(y - at) <= self.row_height / 2), None)
        column = next((key for key, at in self.xs if abs(x - at) <= self.cell_width / 2), None)
        return (None, None) if row is None and y > self.top else (row, column)

    def cell(self, x: float, y: float) -> QRectF:
        wide, tall = self.cell_width - 4, self.row_height - min(5, self.row_height * 0.1)
        return QRectF(x - wide / 2, y - tall / 2, wide, tall)
