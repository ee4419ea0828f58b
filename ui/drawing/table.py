"""A grid: as large as fills its room, or a scrolled part of it with the action pinned in view."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from app.lesson.grids import DIAGONAL
from app.lesson.scenes import Grid
from ui.drawing.canvas import CENTRE, Canvas
from ui.drawing.fonts import Font, elided, width
from ui.drawing.theme import DASHES

_SMALLEST = 14
_DIVIDER = 8
_FILLED = ("new", "cursor")


class TablePicture:
    def __init__(
        self, grid: Grid, rect: QRectF, scroll: tuple[int, int] = (0, 0), largest: int = 30
    ) -> None:
        self.grid, self.rect = grid, rect
        self._rows = rows = grid.room + 1 if grid.is_matrix else len(grid.rows)
        self._columns = grid.room or len(grid.columns)
        self._choose_size(largest)
        size, divider = self.font.size, _DIVIDER * grid.is_matrix
        room_y = rect.height() - self._header - divider
        room_x = rect.width() - self._margin
        self.overflows = (
            rows * size * 1.4 > room_y + 0.5,
            self._columns * self._narrowest(size) > room_x + 0.5,
        )
        down = int(room_y / (size * 1.55)) if self.overflows[0] else rows
        across = (
            int((room_x - _DIVIDER) / self._narrowest(size, True))
            if self.overflows[1]
            else self._columns
        )
        down, across = max(down, 4), max(across, min(2, self._columns))
        self.row_height = min(room_y / down, size * 2.1)
        roomy = max(
            size * 5.2, self._names_width(grid.column_name, grid.columns[:12].tolist(), size) + size
        )
        self.cell_width = min((room_x - _DIVIDER * self.overflows[1]) / across, roomy)

        self.pinned_rows, self.pinned_columns = self._pinned()
        self.page = (
            down - len(self.pinned_rows) if self.overflows[0] else len(grid.rows),
            across - len(self.pinned_columns) if self.overflows[1] else len(grid.columns),
        )
        self.scroll_to(scroll)

    def _names_width(self, name: Callable[[int], str], keys: list[int], size: int) -> float:
        return max((width(name(key), Font(100, True)) for key in keys), default=0) * size / 100

    def _narrowest(self, size: int, scrolling: bool = False) -> float:
        """A column holds its numbers and, in a smaller size or on two lines, most of its name."""
        number = width(self.grid.widest, Font(100, True)) * size / 100 + 0.7 * size
        name = self._column_names * size * (0.9 if scrolling else 0.5) + 6
        return max(number, 1.8 * size, min(name, size * (5.5 if scrolling else 3.2)))

    def _choose_size(self, largest: int) -> None:
        grid, rect = self.grid, self.rect
        few = len(grid.rows) <= 30
        # Sampling the ends keeps the margin steady while thousands of rows scroll.
        keys = grid.rows.tolist() if few else [*grid.rows[:8].tolist(), *grid.rows[-8:].tolist()]
        names = self._names_width(
            grid.row_name, keys + [grid.new_row] * (grid.new_row is not None), 1
        )
        if grid.is_matrix:
            names = max(names, 2.9 if few else 6.0)
        self._column_names = self._names_width(grid.column_name, grid.columns[:30].tolist(), 1)
        if grid.is_matrix and not few:
            self._column_names = 5.0
        for size in range(largest, _SMALLEST - 1, -1):
            self._margin = min(
                names * size + 0.6 * size, rect.width() * max(0.24, 0.56 / self._columns)
            )
            column = (rect.width() - self._margin) / self._columns
            wraps = self._column_names * size * 0.72 > max(column, self._narrowest(size)) - 6
            self._header = max(size * 1.3, 32 * wraps)
            tall = self._header + self._rows * size * 1.4 + _DIVIDER * grid.is_matrix
            if tall <= rect.height() and self._narrowest(size) <= column:
                break
        else:
            size = _SMALLEST + 2
            self._margin = min(
                names * size + 0.6 * size, rect.width() * max(0.24, 0.56 / self._columns)
            )
            self._header = (
                34
                if self._column_names * size * 0.72 > self._narrowest(size, True) - 6
                else size * 1.6
            )
        self.font = Font(size)

    def _pinned(self) -> tuple[list[int], list[int]]:
        """The merging rows stay above the new one, and the merged cell's column stays in view."""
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
        grid, rect = self.grid, self.rect
        self.scroll = top, left = (
            max(0, min(scroll[0], len(grid.rows) - self.page[0])),
            max(0, min(scroll[1], len(grid.columns) - self.page[1])),
        )
        rows = grid.rows[top : top + self.page[0]].tolist()
        columns = grid.columns[left : left + self.page[1]].tolist()
        wide = (len(columns) + len(self.pinned_columns)) * self.cell_width
        wide += _DIVIDER * bool(self.pinned_columns)
        tall = (
            self._header
            + (len(rows) + grid.is_matrix) * self.row_height
            + _DIVIDER * grid.is_matrix
        )
        self.left = rect.x() + (rect.width() - self._margin - wide) / 2 + self._margin
        self.right = self.left + wide
        self.top = (
            rect.y() + self._header + max(0, rect.height() - tall) / 2 * (not self.overflows[0])
        )
        self.ys = _spread(rows, self.pinned_rows, self.top, self.row_height)
        self.xs = _spread(columns, self.pinned_columns, self.left, self.cell_width)
        self.__dict__.pop("_texts", None)

    def scroll_for_focus(self) -> tuple[int, int]:
        """The present scroll if it shows the focused cell, or else one that centres it."""
        grid, result = self.grid, list(self.scroll)
        if grid.focus:
            row, column = grid.focus
            wanted = column if row == grid.new_row else row, column
            for axis, keys in enumerate((grid.rows, grid.columns)):
                for index in np.flatnonzero(keys == wanted[axis]).tolist():
                    if not result[axis] <= index < result[axis] + self.page[axis]:
                        result[axis] = index - self.page[axis] // 2
        return result[0], result[1]

    def at(self, point: QPointF) -> tuple[int | None, int | None]:
        """The row and the column under a point. In a header, one of them is None."""
        if not (
            self.left - self._margin <= point.x() <= self.right
            and point.y() >= self.top - self._header
        ):
            return None, None
        row = next((key for key, y in self.ys if abs(point.y() - y) <= self.row_height / 2), None)
        column = next(
            (key for key, x in self.xs if abs(point.x() - x) <= self.cell_width / 2), None
        )
        return (None, None) if row is None and point.y() > self.top else (row, column)

    def cell_rect(self, row: int, column: int) -> QRectF:
        return self._rect(dict(self.xs)[column], dict(self.ys)[row])

    def text(self, row: int, column: int) -> str:
        return self.grid.texts(np.array([row]), np.array([column]))[0][0]

    def _rect(self, x: float, y: float) -> QRectF:
        wide, tall = self.cell_width - 4, self.row_height - min(5, self.row_height * 0.1)
        return QRectF(x - wide / 2, y - tall / 2, wide, tall)

    @cached_property
    def _texts(self) -> list[list[str]]:
        keys = (np.array([key for key, _ in places]) for places in (self.ys, self.xs))
        return self.grid.texts(*keys)

    def draw(self, canvas: Canvas, before: "TablePicture | None" = None, done: float = 1) -> None:
        """Part of the way from `before`, rows and columns slide, and the merged ones fade."""
        if not self.ys:
            return
        ys, xs, left, right, top = self.ys, self.xs, self.left, self.right, self.top
        if before and done < 1 and self.follows(before):
            old_y, old_x = dict(before.ys), dict(before.xs)
            ys, xs = _slid(ys, old_y, done), _slid(xs, old_x, done)
            left, right, top = (
                b + (a - b) * done
                for a, b in ((left, before.left), (right, before.right), (top, before.top))
            )
            if before.grid.new_row in self.grid.rows:
                with canvas.within(opacity=(1 - done) ** 2):
                    before._draw_vanishing(canvas, self, done)
        self._draw_bands(canvas, ys, xs, left, right, top)
        self._draw_names(canvas, ys, xs, left, top)
        for (row, y), texts in zip(ys, self._texts, strict=True):
            for (column, x), text in zip(xs, texts, strict=True):
                self._draw_cell(canvas, row, column, x, y, text)

    def follows(self, before: "TablePicture") -> bool:
        small = not any(self.overflows + before.overflows)
        near = abs(len(self.xs) - len(before.xs)) <= 1
        return small and near and self.grid.is_matrix and before.grid.is_matrix

    def _draw_vanishing(self, canvas: Canvas, after: "TablePicture", done: float) -> None:
        new_y, new_x, union = dict(after.ys), dict(after.xs), self.grid.new_row or 0
        for (row, y), texts in zip(self.ys, self._texts, strict=True):
            for (column, x), text in zip(self.xs, texts, strict=True):
                if row not in new_y or column not in new_x:
                    to_x, to_y = new_x.get(column, new_x[union]), new_y.get(row, new_y[union])
                    colour = canvas.theme.colour(
                        self.grid.roles.get(column if row in new_y else row, "")
                    )
                    canvas.text(
                        x + (to_x - x) * done,
                        y + (to_y - y) * done,
                        text,
                        self.font,
                        colour,
                        CENTRE,
                    )

    def _draw_bands(
        self, canvas: Canvas, ys: "Places", xs: "Places", left: float, right: float, top: float
    ) -> None:
        grid, theme = self.grid, canvas.theme
        shrunk = grid.new_row is None and set(grid.roles.values()) == {"new"}
        bottom = max(y for _, y in ys) + self.row_height / 2
        for column, x in xs:
            if shrunk and column in grid.roles:
                canvas.box(
                    QRectF(
                        x - self.cell_width / 2 + 2, top + 2, self.cell_width - 4, bottom - top - 4
                    ),
                    theme.tint("new"),
                )
        for index, (row, y) in enumerate(ys):
            band, role = self._rect(0, y), grid.roles.get(row, "")
            band.setLeft(left + 2)
            band.setRight(right - 2)
            if row in grid.pointed:
                canvas.box(band.adjusted(-self._margin, 0, 0, 0), theme.pointed)
            elif role == "new" or (role in ("a", "b") and grid.new_row is not None):
                canvas.box(band, theme.tint(role))
            elif not grid.is_matrix and index % 2 == 0:
                canvas.box(band.adjusted(-self._margin, 0, 0, 0), theme.tint("quiet", 0.07))
        if self.pinned_rows:
            y = self.ys[-len(self.pinned_rows)][1] - (self.row_height + _DIVIDER) / 2
            canvas.lines(
                [(left - self._margin, y, right, y)],
                theme.quiet if self.overflows[0] else theme.rule,
                1.2,
            )
        if self.pinned_columns:
            x = self.xs[-1][1] - (self.cell_width + _DIVIDER) / 2
            canvas.lines([(x, top - self._header, x, bottom)], theme.quiet, 1.2)

    def _draw_names(
        self, canvas: Canvas, ys: "Places", xs: "Places", left: float, top: float
    ) -> None:
        grid, size = self.grid, self.font.size
        for row, y in ys:
            colour = canvas.theme.colour(grid.roles.get(row, ""))
            _draw_name(
                canvas,
                grid.row_name(row),
                QRectF(
                    left - self._margin + 4,
                    y - self.row_height / 2,
                    self._margin - 8,
                    self.row_height,
                ),
                size,
                colour,
            )
        for column, x in xs:
            room = QRectF(
                x - self.cell_width / 2 + 3, top - self._header, self.cell_width - 6, self._header
            )
            if grid.is_matrix and column in grid.pointed:
                canvas.box(room, canvas.theme.pointed)
            colour = canvas.theme.colour(grid.roles.get(column, "") if grid.is_matrix else "quiet")
            _draw_name(
                canvas,
                grid.column_name(column),
                room,
                size if grid.is_matrix else min(size, 22),
                colour,
            )

    def _draw_cell(
        self, canvas: Canvas, row: int, column: int, x: float, y: float, text: str
    ) -> None:
        grid, theme, font = self.grid, canvas.theme, self.font
        mark, role = grid.marks.get((row, column)), grid.roles.get(row)
        if mark:
            font, colour = Font(font.size, True), theme.colour("new" if mark == "cursor" else mark)
            if mark in _FILLED:
                canvas.box(self._rect(x, y), colour)
                colour = theme.card
            else:
                canvas.box(self._rect(x, y), theme.tint(mark), colour, 2.4, DASHES.get(mark, ()))
        elif role == "new" or (grid.is_matrix and grid.roles.get(column) == "new"):
            colour = theme.new
        else:
            aside = grid.new_row is not None and role not in ("a", "b")
            colour = theme.quiet if aside or text == DIAGONAL else theme.ink
        if len(text) > len(grid.widest) or not grid.is_matrix:
            _draw_name(canvas, text, self._rect(x, y), font.size, colour, font.bold)
        elif text:
            canvas.text(x, y, text, font, colour, CENTRE)


Places = list[tuple[int, float]]


def _spread(keys: list[int], pinned: list[int], start: float, step: float) -> Places:
    return [
        (key, start + (index + 0.5) * step + _DIVIDER * (index >= len(keys)))
        for index, key in enumerate(keys + pinned)
    ]


def _slid(places: Places, before: dict[int, float], done: float) -> Places:
    return [(key, at + (before.get(key, at) - at) * (1 - done)) for key, at in places]


def _draw_name(
    canvas: Canvas, text: str, room: QRectF, size: int, colour: str, bold: bool = True
) -> None:
    """Smaller, then on two lines, and only then shortened."""
    x, y = room.center().x(), room.center().y()
    fitting = min(size, int(size * room.width() / max(width(text, Font(size, bold)), 1)))
    double = min(size, int(room.height() / 2.2))
    if fitting >= min(size * 0.7, 16) or double < 11 or fitting >= double:
        font = Font(max(fitting, min(size, 12)), bold)
        canvas.text(x, y, elided(text, font, room.width()), font, colour, CENTRE)
        return
    breaks = [i + 1 for i, c in enumerate(text[:-1]) if c in " +-_…・"] or [(len(text) + 1) // 2]
    at = min(breaks, key=lambda index: abs(index - len(text) / 2))
    halves = text[:at].strip(), text[at:].strip()
    longest = max(width(half, Font(double, bold)) for half in halves)
    font = Font(max(11, min(double, int(double * room.width() / longest))), bold)
    for half, side in zip(halves, (-1, 1), strict=True):
        canvas.text(
            x, y + side * font.size * 0.57, elided(half, font, room.width()), font, colour, CENTRE
        )
