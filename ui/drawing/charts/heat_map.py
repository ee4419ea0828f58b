"""A table as colours, its rows in the order of the tree beside it."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF

from app.lesson.beat_state import Cell
from app.scenes.meaning.charts import HeatMap
from ui.drawing.axes import Axis
from ui.drawing.canvas import CENTRE, LEFT, RIGHT, Canvas
from ui.drawing.charts.parts import NOTE, LevelNames, Picture, RowNames, SideTree, row_at
from ui.drawing.fonts import Font, ems, width

_LUMINANCE = np.array([0.299, 0.587, 0.114])
_MOST_NUMBERED = 400


@cache
def _colour_map(diverging: bool) -> NDArray[np.uint8]:
    """Both are perceptually uniform, and neither sets red against green."""
    from pyqtgraph import colormap

    found = colormap.get("CET-D1" if diverging else "viridis")
    return np.asarray(found.getLookupTable(nPts=255, alpha=False), np.uint8)


class HeatMapPicture(Picture):
    def __init__(self, scene: HeatMap, rect: QRectF) -> None:
        self.scene, self.rect = scene, rect
        self._order, items = scene.tree.layout.order, scene.tree.tree.items
        self._keys = self._order if scene.square else np.arange(len(scene.column_names))
        columns = len(self._keys)
        tree_width = rect.width() * (0.2 if scene.square else 0.26)
        room = max(rect.width() * 0.78 - tree_width - 24, 20)
        short = scene.tree.short_labels
        heads = scene.column_names, short if scene.square else ()
        names = [scene.column_names[key] for key in self._keys[:31]]
        self._level = LevelNames.fitting(names, room / columns - 3)
        self._heads = RowNames(*heads, self._keys, room, rect.height() * 0.2)
        # Rows need their names more than columns do that only repeat them.
        self._headed = not scene.square or (rect.height() - self._heads.width - 32) / items >= 12
        above = self._level.height if self._level else (self._heads.width + 4) * self._headed
        rows = rect.adjusted(rect.width() - tree_width, above + 2, -4, -31)
        self._tree = SideTree(scene.tree, rows)
        self._names = RowNames(
            scene.tree.labels, short, self._order, rows.height(), rect.width() * 0.22, beside=True
        )
        left = rect.left() + self._names.width + 8
        self.area = QRectF(left, rows.top(), rows.left() - 16 - left, rows.height())
        self._across = Axis(-0.5, columns - 0.5, left, self.area.right())

    def at(self, point: QPointF) -> Cell | None:
        row = row_at(self._tree.leaves, point.y(), len(self._order))
        column = row_at(self._across, point.x(), len(self._keys))
        if row is None or column is None:
            return None
        return int(self._order[row]), int(self._keys[column])

    def cut_at(self, point: QPointF) -> float | None:
        if point.x() <= self.area.right():
            return None
        return min(max(self._tree.height_at(point), 0), self._tree.resting_cut)

    def name_at(self, cell: Cell) -> str:
        return f"{self.scene.tree.labels[cell[0]]}, {self.scene.column_names[cell[1]]}"

    def draw(self, canvas: Canvas) -> None:
        scene, area, (values, _rows, _columns, low, high) = self.scene, self.area, self.scene.shades
        colours = _colour_map(scene.diverging)
        levels = (values - low) * (254 / (high - low)) + 0.5 if high > low else values * 0 + 127
        cells = colours.take(levels.astype(np.uint8), axis=0)
        canvas.image(area, cells)
        self._tree.draw_coloured(canvas)
        if values.size <= _MOST_NUMBERED:
            self._draw_numbers(canvas, cells)
        row = column = None
        if scene.opened:
            row = int(scene.tree.layout.start[scene.opened[0]])
            column = int(np.flatnonzero(self._keys == scene.opened[1])[0])
            box = QRectF(0, 0, max(self._across.unit, 6), max(self._tree.spacing, 6))
            box.moveCenter(QPointF(self._across.place(column), self._tree.leaves.place(row)))
            canvas.box(box, "", "#ffffff", 5, radius=1)
            canvas.box(box, "", "#000000", 2, radius=1)
        self._names.draw(canvas, self._tree.leaves, area.left() - 5, RIGHT, row)
        if self._level:
            self._level.draw(canvas, self._across, area.top() - self._level.height - 2)
        elif self._headed and self._heads.all_shown:
            self._heads.draw(canvas, self._across, area.top() - 4, LEFT, column, upright=True)
        self._draw_bar(canvas, colours)

    def _draw_numbers(self, canvas: Canvas, cells: NDArray[np.uint8]) -> None:
        """Only if every cell has room for its own."""
        texts = [list(map(self.scene.text, row)) for row in self.scene.shades.values.tolist()]
        widest = ems((text for row in texts for text in row), bold=False)
        size = int(min(self._tree.spacing * 0.8, (self._across.unit - 6) / widest, 22))
        if size < 11:
            return
        for (row, column), light in np.ndenumerate(cells @ _LUMINANCE > 128):
            x, y = self._across.place(column), self._tree.leaves.place(row)
            ink = "#000000" if light else "#ffffff"
            canvas.text(x, y, texts[row][column], Font(size), ink, CENTRE)

    def _draw_bar(self, canvas: Canvas, colours: NDArray[np.uint8]) -> None:
        scene, area, quiet = self.scene, self.area, canvas.theme.quiet
        start = max(area.left(), self.rect.left() + width(scene.unit, NOTE) + 16)
        bar = QRectF(start, area.bottom() + 6, min(area.right() - start - 30, 320), 9)
        canvas.text(start - 10, bar.center().y() + 2, scene.unit, NOTE, quiet, RIGHT)
        low, high = scene.shades.low, scene.shades.high
        canvas.image(bar, colours[None, 1::4] if high > low else colours[None, 127:128])
        ticks = [(bar.center().x(), scene.text(low))]
        if high > low and bar.width() > 0:
            ticks = Axis(low, high, bar.left(), bar.right()).ticks(
                width(scene.text(high), NOTE) + 14
            )
        for x, text in ticks:
            canvas.lines([(x, bar.bottom(), x, bar.bottom() + 2)], quiet)
            canvas.text(x, bar.bottom() + 9, text, Font(13), quiet, CENTRE)
