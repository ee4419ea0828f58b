"""The panel for the data, the matrix and the merges."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from app.lesson.grids import DIAGONAL
from app.lesson.scenes import Grid
from ui.drawing.table import TablePicture
from ui.panels.look import (
    Follower,
    Transition,
    as_tooltip,
    in_design_units,
    look_of,
    painting,
    room,
)


class TablePanel(QAbstractScrollArea):
    pointed = Signal(object)
    """The key of the row, or matrix column, whose name is under the pointer; or None."""
    chosen = Signal(int, int)

    def __init__(self, largest: int = 44) -> None:
        super().__init__()
        self._largest = largest
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.viewport().setMouseTracking(True)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        # The bars keep their room, or showing them would change what fits.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.picture: TablePicture | None = None
        self._before: TablePicture | None = None
        self._transition = Transition(self.viewport())
        Follower(self, self._fit)

    def show_grid(self, grid: Grid) -> None:
        old = self.picture
        same_kind = old is not None and old.grid.title == grid.title
        picture = TablePicture(
            grid, room(self.viewport()), old.scroll if old and same_kind else (0, 0), self._largest
        )
        if (
            not old
            or (old.grid.focus, len(old.grid.rows)) != (grid.focus, len(grid.rows))
            or not same_kind
        ):
            picture.scroll_to(picture.scroll_for_focus())
            self._before = old
            self._transition.restart(
                old is not None and len(old.grid.rows) != len(grid.rows) and picture.follows(old)
            )
        self._use(picture)

    def _fit(self) -> None:
        if self.picture:
            picture = TablePicture(
                self.picture.grid, room(self.viewport()), self.picture.scroll, self._largest
            )
            picture.scroll_to(picture.scroll_for_focus())
            self._transition.stop()
            self._use(picture)

    def _use(self, picture: TablePicture) -> None:
        self.picture = None
        bars = self.verticalScrollBar(), self.horizontalScrollBar()
        for axis, keys in enumerate((picture.grid.rows, picture.grid.columns)):
            bars[axis].setRange(0, max(0, len(keys) - picture.page[axis]))
            bars[axis].setPageStep(picture.page[axis])
            bars[axis].setValue(picture.scroll[axis])
            bars[axis].setEnabled(bars[axis].maximum() > 0)
        self.picture = picture
        self.viewport().update()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        if self.picture:
            self.picture.scroll_to(
                (self.verticalScrollBar().value(), self.horizontalScrollBar().value())
            )
            self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self.viewport(), look_of(self).theme.card) as canvas:
            if self.picture:
                self.picture.draw(canvas, self._before, self._transition.done)

    def _at(self, event: QMouseEvent) -> tuple[int | None, int | None]:
        return (
            self.picture.at(in_design_units(self, event.position()))
            if self.picture
            else (None, None)
        )

    def _is_live(self, row: int | None, column: int | None) -> bool:
        if self.picture is None or row is None or column is None:
            return False
        return self.picture.text(row, column) not in ("", DIAGONAL)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self.picture:
            return
        (row, column), grid = self._at(event), self.picture.grid
        live = self._is_live(row, column)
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

    def mousePressEvent(self, event: QMouseEvent) -> None:
        row, column = self._at(event)
        if event.button() == Qt.MouseButton.LeftButton and self._is_live(row, column):
            self.chosen.emit(row, column)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self.pointed.emit(None)
        return super().viewportEvent(event)
