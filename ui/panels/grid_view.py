"""The cells of a painted table: for selecting, for the keyboard and for screen readers.

PySide lacks QAccessibleTableInterface, so only a real QTableView can offer rows, columns and
headers. This one keeps Qt's model and selection, and takes its geometry from our own layout.
"""

import numpy as np
from PySide6.QtCore import QItemSelection, QModelIndex, QPoint, QPointF, QRect, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QHideEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QRegion,
    QShowEvent,
    QTransform,
)
from PySide6.QtWidgets import QAbstractButton, QAbstractScrollArea, QTableView

from app.scenes.model import Grid
from app.scenes.tables import holds_value
from ui.common.events import BRIEF_ABSENCES, claim_keys
from ui.common.table_model import Index
from ui.common.window_style import in_design_units, style_of
from ui.drawing.canvas import Canvas
from ui.drawing.table_layout import TableLayout
from ui.panels.grid_model import GridModel

Position = tuple[int, int]

# Qt lists every selected cell for a screen reader, and a matrix may have a hundred million.
_MOST_COLUMNS, _MOST_CELLS = 100, 10_000

_KEY, _MODIFIER = Qt.Key, Qt.KeyboardModifier
_FAR = 10**6
_MOVES: dict[int, Position] = {
    _KEY.Key_Up: (-1, 0),
    _KEY.Key_Down: (1, 0),
    _KEY.Key_Left: (0, -1),
    _KEY.Key_Right: (0, 1),
    _KEY.Key_Home: (0, -_FAR),
    _KEY.Key_End: (0, _FAR),
}


def _toward(start: int, end: int, most: int) -> int:
    return min(max(end, start - most + 1), start + most - 1)


class GridView(QTableView):
    """Reached by Tab, it takes the arrow keys. After a click they go on stepping the replay."""

    chosen = Signal(int, int)
    name_clicked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.table: TableLayout | None = None
        self.cells = GridModel(self)
        self._anchor: Position = 0, 0
        self._pressed: tuple[int | None, int | None] | None = None
        self._browsing = False
        self.setProperty("kind", "painted")
        self.setTabKeyNavigation(False)
        self.setSelectionMode(self.SelectionMode.ContiguousSelection)
        self.setModel(self.cells)
        claim_keys(self, self._is_ours)
        # The names are painted. Hidden headers would be hidden from screen readers too.
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setFixedSize(0, 0)
        corner: QAbstractButton
        for corner in self.findChildren(QAbstractButton):
            corner.hide()

    def follow_table(self) -> None:
        """The selection lasts while the same cells are shown. Out of sight, there are none."""
        old, keys = self.cells.grid, self.cells.keys
        grid = self.table.grid if self.table and self.isVisible() else None
        if grid is old:
            return
        current, selected = self.currentIndex(), self.selectionModel().hasSelection()
        position = current.row(), current.column()
        self.cells.use(grid)
        if not grid:
            return
        same = old and old.title == grid.title and all(map(np.array_equal, keys, self.cells.keys))
        if old and same and selected:
            cell = self.cells.cell(self.cells.index(*position))
            if self._browsing or grid.focus in (old.focus, cell):
                self._select(position)
        elif self._browsing:
            self._start_browsing()

    def selected_part(self) -> tuple[slice, slice] | None:
        """Positions among the rows and the columns."""
        selection = self.selectionModel().selection()
        if selection.isEmpty():
            return None
        span = selection.at(0)
        return slice(span.top(), span.bottom() + 1), slice(span.left(), span.right() + 1)

    def draw_selection(self, canvas: Canvas) -> None:
        if not (table := self.table) or not (part := self.selected_part()):
            return
        rows, columns = (set(self.cells.keys[axis][part[axis]].tolist()) for axis in (0, 1))
        lone = len(rows) * len(columns) == 1
        current = self.cells.cell(self.currentIndex()) if self._browsing else None
        for row, y in (place for place in table.ys if place[0] in rows):
            for column, x in (place for place in table.xs if place[0] in columns):
                # A click that opens a cell has marked it already.
                if not (lone and (row, column) in table.grid.marks):
                    with canvas.within(opacity=0.14):
                        canvas.box(table.cell(x, y), canvas.theme.ink)
                if (row, column) == current:
                    canvas.box(table.cell(x, y).adjusted(-2, -2, 2, 2), "", canvas.theme.ink, 2)

    def _inside(self, position: Position) -> Position:
        row, column = (min(max(position[axis], 0), self.cells.shape[axis] - 1) for axis in (0, 1))
        return row, column

    def _select(self, end: Position, anchor: Position | None = None) -> None:
        """From the anchor, which stays where it is unless one is given."""
        self._anchor = top, left = self._inside(anchor) if anchor else self._anchor
        row, column = self._inside(end)
        column = _toward(left, column, _MOST_COLUMNS)
        row = _toward(top, row, _MOST_CELLS // (abs(column - left) + 1))
        index, model = self.cells.index, self.selectionModel()
        corners = index(min(top, row), min(left, column)), index(max(top, row), max(left, column))
        model.select(QItemSelection(*corners), model.SelectionFlag.ClearAndSelect)
        model.setCurrentIndex(index(row, column), model.SelectionFlag.NoUpdate)
        self.viewport().update()

    def _go_to(self, position: Position, extending: bool = False) -> None:
        extending = extending and self.selectionModel().hasSelection()
        self._select(position, None if extending else position)

    def _start_browsing(self) -> None:
        if (grid := self.cells.grid) and self.cells.rowCount():
            row, column = grid.focus or (None, None)
            self._go_to((self.cells.position(0, row), self.cells.position(1, column)))

    def _choose(self, grid: Grid, row: int | None, column: int | None) -> None:
        if row is not None and column is not None and holds_value(grid, row, column):
            self.chosen.emit(row, column)

    def selectAll(self) -> None:
        if self.cells.rowCount():
            self._select_unseen((_FAR, _FAR), (0, 0))

    def _select_unseen(self, end: Position, anchor: Position) -> None:
        """Without scrolling to the far end."""
        self.setAutoScroll(False)
        self._select(end, anchor)
        self.setAutoScroll(True)

    # The keyboard

    def _is_ours(self, event: QKeyEvent) -> bool:
        plain = not event.modifiers() & (_MODIFIER.ControlModifier | _MODIFIER.AltModifier)
        keys = (*_MOVES, _KEY.Key_Return, _KEY.Key_Enter, _KEY.Key_Escape)
        return self._browsing and plain and event.key() in keys

    def keyPressEvent(self, event: QKeyEvent) -> None:
        current = self.currentIndex()
        if event.matches(QKeySequence.StandardKey.SelectAll):
            self.selectAll()
        elif not self._is_ours(event):
            QAbstractScrollArea.keyPressEvent(self, event)
        elif event.key() == _KEY.Key_Escape:
            self._browsing = False
            self.clearSelection()
        elif move := _MOVES.get(event.key()):
            extending = bool(event.modifiers() & _MODIFIER.ShiftModifier)
            self._go_to((current.row() + move[0], current.column() + move[1]), extending)
        elif self.cells.grid and current.isValid():
            self._choose(self.cells.grid, *self.cells.cell(current))

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self._browsing = True
            self._start_browsing()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if event.reason() not in BRIEF_ABSENCES:
            self._browsing = False
            self.clearSelection()

    # The mouse

    def key_at(self, point: QPointF) -> tuple[int | None, int | None]:
        return self.table.at(in_design_units(self, point)) if self.table else (None, None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        keys, self._browsing = self.key_at(event.position()), False
        row, column = (self.cells.position(axis, keys[axis]) for axis in (0, 1))
        extending = bool(event.modifiers() & _MODIFIER.ShiftModifier)
        self._pressed = None if extending else keys
        if row < 0 and column < 0:
            self.clearSelection()
        elif row < 0 or column < 0:
            # A name stands for its whole row or column.
            end = _FAR if row < 0 else row, _FAR if column < 0 else column
            self._select_unseen(end, (max(row, 0), max(column, 0)))
        else:
            self._go_to((row, column), extending)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not event.buttons() & Qt.MouseButton.LeftButton:
            return
        index = self.indexAt(event.position().toPoint())
        if index.isValid() and self.cells.cell(index) != self._pressed:
            self._pressed = None
            self._go_to((index.row(), index.column()), extending=True)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        # While the replay plays, another cell may have come under the pointer.
        if self.cells.grid and (keys := self.key_at(event.position())) == pressed:
            self._choose(self.cells.grid, *keys)
            if keys[0] is not None and keys[1] is None:
                self.name_clicked.emit(keys[0])

    # Qt's geometry, answered from the layout

    def indexAt(self, point: QPoint) -> QModelIndex:
        row, column = self.key_at(QPointF(point))
        return self.cells.index(self.cells.position(0, row), self.cells.position(1, column))

    def visualRect(self, index: Index) -> QRect:
        if not self.table or not index.isValid():
            return QRect()
        row, column = self.cells.cell(index)
        x, y = dict(self.table.xs).get(column), dict(self.table.ys).get(row)
        if x is None or y is None:
            return QRect()
        scale = style_of(self).scale
        return QTransform.fromScale(scale, scale).mapRect(self.table.cell(x, y)).toRect()

    def visualRegionForSelection(self, selection: QItemSelection) -> QRegion:
        return QRegion(self.viewport().rect())

    def scrollTo(self, index: Index, hint: object = None) -> None:
        if not (table := self.table) or not index.isValid():
            return
        bars = self.verticalScrollBar(), self.horizontalScrollBar()
        for axis, (bar, key) in enumerate(zip(bars, self.cells.cell(index), strict=True)):
            for at in np.flatnonzero(table.scrolled[axis] == key).tolist():
                bar.setValue(min(max(bar.value(), at - table.page[axis] + 1), at))

    def updateGeometries(self) -> None:
        """Qt would set the scroll bars from its own rows and columns."""

    def doItemsLayout(self) -> None:
        """Qt would paint a second time after each step."""

    def showEvent(self, event: QShowEvent) -> None:
        self.follow_table()

    def hideEvent(self, event: QHideEvent) -> None:
        self.follow_table()
