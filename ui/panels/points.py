"""The points' panel: pointing, rotating three dimensions, and moving points while editing."""

import numpy as np
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent

from algorithm.arrays import Floats
from app.scenes.model import Scatter
from ui.common.window_style import as_tooltip, room
from ui.drawing.axes import Axis, Window
from ui.drawing.points import PointsPicture
from ui.panels.plot import PlotPanel

# A hand that drags straight down strays by so many pixels.
_STRAY = 5


def _rounded(value: float, axis: Axis) -> float:
    """To about what a pixel can tell, so that edited values stay friendly."""
    return round(value, -int(np.floor(np.log10(5 / abs(axis.unit)))))


class PointsPanel(PlotPanel[PointsPicture]):
    added = Signal(object)
    dragged = Signal(int, object, bool)
    """The item, its coordinates, and whether this begins the drag."""
    removed = Signal(int)
    turned = Signal(object)

    def __init__(self) -> None:
        super().__init__(beyond=2)
        self.scatter: Scatter | None = None
        self._editable = self._begun = False
        self._held: int | None = None
        self._held_from: tuple[list[float], QPointF] = [], QPointF()
        """The held point's coordinates, and where it was pressed."""
        self._extent: Floats | None = None
        self._turning_from: QPointF | None = None

    def show_scatter(self, scene: Scatter, editable: bool = False) -> None:
        old, self.scatter, self._editable = self.scatter, scene, editable
        # The picture must hold still under a point that is being dragged.
        same = old is not None and old.coordinates is scene.coordinates
        held = self._held is not None and old is not None and old.axes == scene.axes
        self._extent = self._extent if same or held else None
        self.redraw()

    def compose(self) -> PointsPicture | None:
        if self.scatter is None:
            return None
        (x0, x1), (y0, y1) = self.shown
        window: Window = (x0, x1), ((y0 + y1 - x1 + x0) / 2, (y0 + y1 + x1 - x0) / 2)
        picture = PointsPicture(self.scatter, room(self), window, self._extent)
        self._extent = picture.extent
        return picture

    def _drag(self, picture: PointsPicture, item: int, point: QPointF) -> None:
        """By as much as the pointer has moved, so a value along which it has not stays exact."""
        start, pressed = self._held_from
        moved = []
        for value, axis, pixels in zip(
            start, (picture.x, picture.y), (point - pressed).toTuple(), strict=False
        ):
            by = _rounded(pixels / axis.unit, axis) if abs(pixels) >= _STRAY else 0
            moved.append(float(f"{value + by:.14g}") if by else value)
        if self._begun or moved != start:
            begins, self._begun = not self._begun, True
            self.dragged.emit(item, moved, begins)

    def nudge(self, right: int, up: int) -> None:
        if self.picture and self.picture.solid:
            self._rotate(10 * right, -10 * up)
        else:
            super().nudge(right, up)

    def _rotate(self, around: float, over: float) -> None:
        if self.scatter:
            turn = self.scatter.turn
            self.turned.emit(
                ((turn[0] + around + 180) % 360 - 180, min(max(turn[1] + over, 0), 90))
            )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        picture, left = self.picture, event.button() == Qt.MouseButton.LeftButton
        item = picture.item_at(self.at(event)) if picture and self._editable else None
        if picture and item is not None and left:
            self._held, self._begun = item, False
            self._held_from = picture.scene.coordinates[item].tolist(), self.at(event)
        elif item is not None and event.button() == Qt.MouseButton.RightButton:
            self.removed.emit(item)
        elif picture and picture.solid and left and not event.modifiers():
            self._turning_from = event.position()
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        picture = self.picture
        if picture and self._held is not None:
            self._drag(picture, self._held, self.at(event))
        elif self._turning_from is not None:
            moved, self._turning_from = event.position() - self._turning_from, event.position()
            self._rotate(moved.x() / 2, moved.y() / 2)
        else:
            super().mouseMoveEvent(event)
            if picture and not event.buttons():
                item, scene = picture.item_at(self.at(event)), picture.scene
                self.setToolTip("" if item is None else as_tooltip(scene.full_labels[item]))
                grab = item is not None and self._editable
                self.setCursor(
                    Qt.CursorShape.OpenHandCursor if grab else Qt.CursorShape.ArrowCursor
                )
                self.pointed.emit(None if item is None else int(scene.clusters[item]))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._held is None and self._turning_from is None:
            super().mouseReleaseEvent(event)
        elif self._held is not None:
            self._extent = None
            self.redraw()
        self._held = self._turning_from = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        picture, point = self.picture, self.at(event)
        if (
            picture
            and self._editable
            and picture.area.contains(point)
            and picture.item_at(point) is None
        ):
            places = (picture.x, point.x()), (picture.y, point.y())
            self.added.emit([_rounded(axis.value(place), axis) for axis, place in places])
        else:
            self.mousePressEvent(event)
