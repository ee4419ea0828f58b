"""The panel for the data, the matrix and the merges."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame

from app.scenes.model import Grid
from app.scenes.tables import holds_value
from ui.common.events import Interceptor
from ui.common.window_style import (
    Follower,
    Transition,
    as_tooltip,
    painting,
    room,
    style_of,
)
from ui.drawing.table import can_slide, draw_sliding, draw_table
from ui.drawing.table_layout import TableLayout
from ui.panels.grid_view import GridView


def _place(grid: Grid) -> tuple[object, ...]:
    return grid.title, grid.focus, len(grid.rows), grid.new_row


class TablePanel(GridView):
    pointed = Signal(object)
    """The key of the row, or matrix column, whose name is under the pointer; or None."""

    def __init__(self, largest: int = 36) -> None:
        super().__init__()
        self._largest = largest
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.viewport().setMouseTracking(True)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        # The bars keep their room, or showing them would change what fits.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self._before: TableLayout | None = None
        self._transition = Transition(self.viewport())
        Follower(self, self._fit)
        Interceptor(self.viewport(), self._pointer_left, QEvent.Type.Leave)

    def _laid_out(self, grid: Grid) -> TableLayout:
        return TableLayout(grid, room(self.viewport()), self._largest, style_of(self).zoom)

    def show_grid(self, grid: Grid) -> None:
        old, table = self.table, self._laid_out(grid)
        if old and old.grid.title == grid.title:
            table.scroll_to(old.scroll)
        if not old or _place(old.grid) != _place(grid):
            table.scroll_to_focus()
            self._before = old
            self._transition.restart(old is not None and can_slide(old, table))
        self._use(table)

    def _fit(self) -> None:
        if self.table:
            table = self._laid_out(self.table.grid)
            table.scroll_to(self.table.scroll)
            table.scroll_to_focus()
            self._transition.stop()
            self._use(table)

    def _use(self, table: TableLayout) -> None:
        self.table = None
        for axis, bar in enumerate((self.verticalScrollBar(), self.horizontalScrollBar())):
            bar.setRange(0, max(0, len(table.scrolled[axis]) - table.page[axis]))
            bar.setPageStep(table.page[axis])
            bar.setValue(table.scroll[axis])
            bar.setEnabled(bar.maximum() > 0)
        self.table = table
        self.follow_table()
        self.viewport().update()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        if self.table:
            self.table.scroll_to(
                (self.verticalScrollBar().value(), self.horizontalScrollBar().value())
            )
            self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self.viewport(), style_of(self).theme.card) as canvas:
            if self.table and self._before and self._transition.done < 1:
                draw_sliding(canvas, self._before, self.table, self._transition.done)
            elif self.table:
                draw_table(canvas, self.table)
                self.draw_selection(canvas)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self.table:
            return
        super().mouseMoveEvent(event)
        (row, column), grid = self.key_at(event.position()), self.table.grid
        live = row is not None and column is not None and holds_value(grid, row, column)
        self.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if live else Qt.CursorShape.ArrowCursor
        )
        if not grid.is_matrix:
            key = row
        else:
            key = row if column is None else column if row is None else None
        self.viewport().setToolTip(
            "" if key is None else as_tooltip((grid.describe or grid.row_name)(key))
        )
        self.pointed.emit(key)

    def _pointer_left(self, _event: QEvent) -> None:
        self.pointed.emit(None)
