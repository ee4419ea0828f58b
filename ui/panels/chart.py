"""The panel for a chart, and one that shows whichever kind of scene it is given."""

from functools import cached_property

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from app.explain.working import Working
from app.scenes.meaning.charts import RowChart
from app.scenes.model import Chart, Dendrogram, Grid
from ui.common.window_style import (
    Follower,
    added,
    as_tooltip,
    in_design_units,
    painting,
    room,
    style_of,
)
from ui.drawing.charts.parts import Picture
from ui.drawing.charts.pictures import picture_of
from ui.panels.dendrogram import DendrogramPanel
from ui.panels.table import TablePanel
from ui.panels.text import FormulaPanel

_LEAST_ROW, _MARGINS = 9, 64


class ChartPanel(QWidget):
    chosen = Signal(int, int)
    cut_dragged = Signal(float)

    def __init__(self) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMouseTracking(True)
        self.chart: Chart | None = None
        self._picture: Picture | None = None
        self._cutting = False
        Follower(self, self._outdate)

    def _outdate(self) -> None:
        self._picture, self.magnification = None, 1.0
        if isinstance(self.chart, RowChart):
            # Larger text must not cost the rows their names.
            naming = self.height() / (_LEAST_ROW * self.chart.rows + _MARGINS)
            self.magnification = min(1, naming / style_of(self).scale) if naming > 0.9 else 1
        self.update()

    def show_chart(self, chart: Chart) -> None:
        self.chart = chart
        self._outdate()

    @property
    def picture(self) -> Picture:
        assert self.chart
        self._picture = self._picture or picture_of(self.chart, room(self, 140))
        return self._picture

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._outdate()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self, style_of(self).theme.card) as canvas:
            self.picture.draw(canvas)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point, left = in_design_units(self, event.position()), Qt.MouseButton.LeftButton
        cell, height = self.picture.at(point), self.picture.cut_at(point)
        self._cutting = event.button() == left and height is not None
        if self._cutting:
            self.cut_dragged.emit(height)
        elif event.button() == left and cell:
            self.chosen.emit(*cell)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point, shapes = in_design_units(self, event.position()), Qt.CursorShape
        cell, height = self.picture.at(point), self.picture.cut_at(point)
        if not event.buttons():
            other = shapes.ArrowCursor if height is None else shapes.SizeHorCursor
            self.setCursor(shapes.PointingHandCursor if cell else other)
            self.setToolTip(as_tooltip(self.picture.name_at(cell) if cell else ""))
        elif self._cutting and height is not None:
            self.cut_dragged.emit(height)


class ScenePanel(QStackedWidget):
    """Each kind's own panel is made when it is first needed."""

    chosen = Signal(int, int)
    cut_dragged = Signal(float)
    pointed = Signal(object)

    @cached_property
    def chart(self) -> ChartPanel:
        panel = added(self, ChartPanel())
        panel.chosen.connect(self.chosen)
        panel.cut_dragged.connect(self.cut_dragged)
        return panel

    @cached_property
    def table(self) -> TablePanel:
        panel = added(self, TablePanel(26))
        panel.chosen.connect(self.chosen)
        return panel

    @cached_property
    def tree(self) -> DendrogramPanel:
        panel = added(self, DendrogramPanel())
        panel.cut_dragged.connect(self.cut_dragged)
        panel.pointed.connect(self.pointed)
        return panel

    @cached_property
    def formula(self) -> FormulaPanel:
        return added(self, FormulaPanel())

    def show_scene(self, scene: Chart | Grid | Dendrogram | Working) -> None:
        match scene:
            case Chart():
                self.chart.show_chart(scene)
                self.setCurrentWidget(self.chart)
            case Grid():
                self.setCurrentWidget(self.table)
                self.table.show_grid(scene)
            case Dendrogram():
                self.setCurrentWidget(self.tree)
                self.tree.show_dendrogram(scene, cuttable=True)
            case Working():
                self.setCurrentWidget(self.formula)
                self.formula.show_working(scene)
