"""What the two plots share: pyqtgraph's view box zooms and pans, and a picture draws."""

from functools import cached_property
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QGraphicsScene, QWidget

from ui.common.window_style import Follower, in_design_units, painting, style_of
from ui.drawing.axes import WHOLE, Window
from ui.drawing.canvas import Canvas
from ui.drawing.dendrogram import DendrogramPicture
from ui.drawing.points import PointsPicture

Picture = TypeVar("Picture", DendrogramPicture, PointsPicture)

ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Down: (0, -1),
    Qt.Key.Key_Up: (0, 1),
}


class PlotPanel(QWidget, Generic[Picture]):
    """The view box ranges over shares of the whole picture, so it never needs the data."""

    pointed = Signal(object)
    zoomed = Signal()

    def __init__(self, beyond: float = 0) -> None:
        """The view may go `beyond` the picture by so many times its size."""
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMouseTracking(True)
        self.shown: Window = WHOLE
        self._beyond = beyond
        self._picture: Picture | None = None
        self._pressed_at: QPointF | None = None
        self._panning = False
        Follower(self, self.redraw)

    def compose(self) -> Picture | None:
        """The picture of the present scene, at the present size and zoom."""
        raise NotImplementedError

    def draw(self, canvas: Canvas, picture: Picture) -> None:
        picture.draw(canvas)

    def clicked(self, point: QPointF) -> None:
        """A press and a release in the same place."""

    def wheel_factors(self, factor: float, event: QWheelEvent) -> tuple[float, float]:
        """Across and up."""
        return factor, factor

    @property
    def picture(self) -> Picture | None:
        self._picture = self._picture or self.compose()
        return self._picture

    def redraw(self) -> None:
        self._picture = None
        self.update()

    @cached_property
    def _box(self) -> Any:
        """Made at the first zoom or pan, since pyqtgraph takes long to load."""
        from pyqtgraph import ViewBox

        box = ViewBox(enableMenu=False, defaultPadding=0)
        low, high = -self._beyond, 1 + self._beyond
        # The scene owns the box, so that it ends with the panel and not in a garbage collection.
        QGraphicsScene(self).addItem(box)
        box.setLimits(xMin=low, xMax=high, yMin=low, yMax=high, minXRange=2e-4, minYRange=2e-4)
        box.setRange(xRange=WHOLE[0], yRange=WHOLE[1])
        box.sigRangeChanged.connect(self._moved)
        return box

    def _moved(self) -> None:
        (x0, x1), (y0, y1) = self._box.viewRange()
        self.shown = (x0, x1), (y0, y1)
        self.redraw()
        self.zoomed.emit()

    @property
    def is_zoomed(self) -> bool:
        return any(abs(high - low - 1) > 0.001 or abs(low) > 0.001 for low, high in self.shown)

    def fit(self) -> None:
        if self.shown != WHOLE:
            self._box.setRange(xRange=WHOLE[0], yRange=WHOLE[1])

    def at(self, event: QMouseEvent | QWheelEvent) -> QPointF:
        return in_design_units(self, event.position())

    def _share(self, picture: Picture, point: QPointF) -> QPointF:
        """Where a point lies in the whole picture."""
        area, ((x0, x1), (y0, y1)) = picture.area, self.shown
        return QPointF(
            x0 + (x1 - x0) * (point.x() - area.left()) / area.width(),
            y0 + (y1 - y0) * (area.bottom() - point.y()) / area.height(),
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self, style_of(self).theme.card) as canvas:
            if self.picture:
                self.draw(canvas, self.picture)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.redraw()

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed_at, self._panning = self.at(event), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        picture, start, point = self.picture, self._pressed_at, self.at(event)
        if not picture or start is None or not event.buttons() & Qt.MouseButton.LeftButton:
            return
        if self._panning or (point - start).manhattanLength() >= 5:
            self._pressed_at, self._panning = point, True
            self._box.translateBy(self._share(picture, start) - self._share(picture, point))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self._pressed_at is not None:
            self._pressed_at = None
            if not self._panning:
                self.clicked(self.at(event))

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.picture:
            factors = self.wheel_factors(0.998 ** event.angleDelta().y(), event)
            self._box.scaleBy(factors, center=self._share(self.picture, self.at(event)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() in ("+", "=", "-"):
            self._box.scaleBy([1.4 if event.text() == "-" else 1 / 1.4] * 2)
        elif event.text() == "0":
            self.fit()
        elif event.key() in ARROWS:
            self.nudge(*ARROWS[event.key()])
        else:
            event.ignore()

    def nudge(self, right: int, up: int) -> None:
        (x0, x1), (y0, y1) = self.shown
        self._box.translateBy(x=right * (x1 - x0) / 6, y=up * (y1 - y0) / 6)
