"""What the two plots share: pyqtgraph's view box zooms and pans, and a picture draws."""

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QResizeEvent

from ui.common.window_style import Follower, in_design_units, style_of
from ui.drawing.axes import WHOLE, Window
from ui.drawing.canvas import Canvas

ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Down: (0, -1),
    Qt.Key.Key_Up: (0, 1),
}


class PlotPanel(pg.GraphicsView):  # type: ignore[misc]
    """The view box ranges over shares of the whole picture, so it never needs the data."""

    pointed = Signal(object)
    zoomed = Signal()

    def __init__(self) -> None:
        super().__init__(background=None)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        # `redraw` asks for every repaint. The scene would ask for a second one a moment later.
        self.setViewportUpdateMode(self.ViewportUpdateMode.NoViewportUpdate)
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.box = pg.ViewBox(enableMenu=False, defaultPadding=0)
        self.box.setLimits(xMin=0, xMax=1, yMin=0, yMax=1, minXRange=2e-4, minYRange=2e-4)
        self.box.setRange(xRange=(0, 1), yRange=(0, 1))
        self.addItem(self.box)
        self.box.sigRangeChanged.connect(self._moved)
        self._pressed_at = QPointF()
        Follower(self, self.redraw)

    def compose(self) -> QRectF | None:
        """Make the picture for the present scene and size, and return its plotting area."""
        raise NotImplementedError

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def clicked(self, point: QPointF) -> None:
        """A press and a release in the same place."""

    @property
    def shown(self) -> Window:
        (x0, x1), (y0, y1) = self.box.viewRange()
        return (x0, x1), (y0, y1)

    @property
    def is_zoomed(self) -> bool:
        return any(high - low < 0.999 or abs(low) > 0.001 for low, high in self.shown)

    def redraw(self) -> None:
        if area := self.compose():
            scale = style_of(self).scale
            self.box.setGeometry(QRectF(area.topLeft() * scale, area.size() * scale))
        self.viewport().update()

    def fit(self) -> None:
        self.box.setRange(xRange=WHOLE[0], yRange=WHOLE[1])

    def _moved(self) -> None:
        self.compose()
        self.viewport().update()
        self.zoomed.emit()

    def at(self, event: QMouseEvent) -> QPointF:
        return in_design_units(self, event.position())

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        style = style_of(self)
        painter.fillRect(rect, QColor(style.theme.card))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        canvas = Canvas(painter, style.theme)
        with canvas.within(scale=style.scale):
            self.draw(canvas)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if hasattr(self, "_pressed_at"):
            self.redraw()

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self.pointed.emit(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.position()
        if event.button() == Qt.MouseButton.LeftButton:
            super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            super().mouseReleaseEvent(event)
            if (event.position() - self._pressed_at).manhattanLength() < 5:
                self.clicked(self.at(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() in ("+", "=", "-"):
            factor = 1.4 if event.text() == "-" else 1 / 1.4
            self.box.scaleBy([factor if on else 1 for on in self.box.mouseEnabled()])
        elif event.text() == "0":
            self.fit()
        elif event.key() in ARROWS:
            self.nudge(*ARROWS[event.key()])
        else:
            event.ignore()

    def nudge(self, right: int, up: int) -> None:
        (x0, x1), (y0, y1) = self.shown
        self.box.translateBy(x=right * (x1 - x0) / 6, y=up * (y1 - y0) / 6)
