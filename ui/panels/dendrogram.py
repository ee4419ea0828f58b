"""The dendrogram's panel: pointing, clicking a branch and dragging the cut."""

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QWheelEvent

from app.scenes.model import Dendrogram
from ui.common.window_style import Transition, room
from ui.drawing.canvas import Canvas
from ui.drawing.dendrogram import DendrogramPicture
from ui.panels.plot import PlotPanel


class DendrogramPanel(PlotPanel[DendrogramPicture]):
    merge_clicked = Signal(int)
    cut_dragged = Signal(float)

    def __init__(self) -> None:
        super().__init__()
        self.dendrogram: Dendrogram | None = None
        self._cuttable = self._cutting = False
        self._growth = Transition(self)

    def show_dendrogram(self, scene: Dendrogram, cuttable: bool = False) -> None:
        old, self.dendrogram, self._cuttable = self.dendrogram, scene, cuttable
        if old is None or old.joined != scene.joined:
            self._growth.restart(
                old is not None and scene.joined == old.joined + 1 and scene.tree.items <= 300
            )
        if old and old.sideways != scene.sideways:
            self.fit()
        self.redraw()

    def compose(self) -> DendrogramPicture | None:
        scene = self.dendrogram
        return DendrogramPicture(scene, room(self), self.shown) if scene else None

    def draw(self, canvas: Canvas, picture: DendrogramPicture) -> None:
        picture.draw(canvas, self._growth.done, self._cuttable)

    def _on_cut(self, point: QPointF) -> bool:
        picture = self.picture
        if not picture or not self._cuttable:
            return False
        cut = picture.scene.cut
        height = picture.resting_cut if cut is None else min(cut, picture.resting_cut)
        reach = 20 if cut is None else 10
        return abs((picture.height_at(point) - height) * picture.heights.unit) <= reach

    def clicked(self, point: QPointF) -> None:
        if self.picture and (cluster := self.picture.cluster_at(point)) is not None:
            merge = cluster - self.picture.scene.tree.items
            if merge >= 0:
                self.merge_clicked.emit(merge)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._cutting = event.button() == Qt.MouseButton.LeftButton and self._on_cut(self.at(event))
        if not self._cutting:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        picture, point = self.picture, self.at(event)
        if picture and self._cutting:
            self.cut_dragged.emit(min(max(picture.height_at(point), 0), picture.resting_cut))
            return
        super().mouseMoveEvent(event)
        if picture and not event.buttons():
            shapes, on_cut = Qt.CursorShape, self._on_cut(point)
            cluster = None if on_cut else picture.cluster_at(point)
            dragging = shapes.SizeHorCursor if picture.scene.sideways else shapes.SizeVerCursor
            branch = cluster is not None and cluster >= picture.scene.tree.items
            self.setCursor(
                dragging if on_cut else shapes.PointingHandCursor if branch else shapes.ArrowCursor
            )
            self.pointed.emit(cluster)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self._cutting:
            super().mouseReleaseEvent(event)
        self._cutting = False

    def wheel_factors(self, factor: float, event: QWheelEvent) -> tuple[float, float]:
        """The wheel spreads the leaves; with Ctrl it stretches the heights."""
        heights = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
        sideways = bool(self.dendrogram and self.dendrogram.sideways)
        return (factor, 1) if heights == sideways else (1, factor)
