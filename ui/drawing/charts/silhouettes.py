"""Rousseeuw's silhouette plot: a bar for each item, cluster by cluster."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from app.explain.meaning.clusters import cluster_name
from app.language import _
from app.lesson.beat_state import Cell
from app.scenes.meaning.charts import SilhouettePlot
from ui.drawing.axes import TICK_FONT, Axis
from ui.drawing.canvas import CENTRE, RIGHT, Canvas
from ui.drawing.charts.parts import NOTE, Picture, RowNames, draw_marker, row_at
from ui.drawing.fonts import Font, width

_BOLD = Font(14, True)


class SilhouettePicture(Picture):
    def __init__(self, scene: SilhouettePlot, rect: QRectF) -> None:
        self.scene, items = scene, len(scene.order)
        tall = min(rect.height() - 46, 90 * items)
        self._names = RowNames(
            scene.labels, scene.short_labels, scene.order, tall, rect.width() * 0.24, beside=True
        )
        key = width(f"{cluster_name(len(scene.colours))}  {scene.text(-1)}", NOTE) + 32
        left = self._names.width + 14
        self.area = area = QRectF(
            rect.left() + left, rect.top() + 22, rect.width() - left - key, tall
        )
        self._rows = Axis(-0.5, items - 0.5, area.top(), area.bottom())
        low = min(np.floor(scene.values.min() * 10) / 10, 0)
        self._across = Axis(low, 1, area.left(), max(area.right(), area.left() + 1))

    def at(self, point: QPointF) -> Cell | None:
        row = row_at(self._rows, point.y(), len(self.scene.order))
        if row is None:
            return None
        item = int(self.scene.order[row])
        return (int(self.scene.clusters[item]), 1) if point.x() > self.area.right() else (item, 0)

    def name_at(self, cell: Cell) -> str:
        return cluster_name(cell[0]) if cell[1] else self.scene.labels[cell[0]]

    def draw(self, canvas: Canvas) -> None:
        scene, area, theme = self.scene, self.area, canvas.theme
        for x, text in self._across.ticks(50):
            canvas.lines([(x, area.top(), x, area.bottom())], theme.rule)
            canvas.text(x, area.bottom() + 13, text, TICK_FONT, theme.quiet, CENTRE)
        opened = None if scene.opened is None else int((scene.order == scene.opened).argmax())
        if opened is not None:
            y, tall = self._rows.place(opened), max(self._rows.unit, 4)
            canvas.box(
                QRectF(area.left(), y - tall / 2, area.width(), tall), theme.pointed, radius=2
            )
        self._draw_bars(canvas)
        x = self._across.place(scene.mean)
        canvas.lines([(x, area.top() - 2, x, area.bottom())], theme.ink, 1.6, (3, 2))
        mean = _("Mean {value}").format(value=scene.text(scene.mean))
        canvas.text(x, area.top() - 12, mean, _BOLD, theme.ink, CENTRE)
        self._draw_values(canvas, opened)
        self._names.draw(canvas, self._rows, area.left() - 8, RIGHT, opened)
        self._draw_clusters(canvas)

    def _draw_bars(self, canvas: Canvas) -> None:
        """Of more items than pixels, an even sample. They are sorted, so the shape stays."""
        scene, zero = self.scene, self._across.place(0.0)
        step = max(1, int(1.5 / self._rows.unit))
        rows, tall = np.arange(0, len(scene.order), step), self._rows.unit * step
        items, gap = scene.order[rows], tall * 0.18 if tall > 4 else -0.5
        tops = self._rows.place(rows.astype(np.float64) - 0.5) + gap / 2
        ends, colours = (
            self._across.place(scene.values[items]),
            scene.colours[scene.clusters[items]],
        )
        for top, end, colour in zip(tops.tolist(), ends.tolist(), colours.tolist(), strict=True):
            bar = QRectF(min(zero, end), top, max(abs(end - zero), 1), tall - gap)
            canvas.box(bar, canvas.theme.of_number(colour), radius=0)

    def _draw_values(self, canvas: Canvas, opened: int | None) -> None:
        """Beside every bar if there is room, and else beside the opened one."""
        scene, theme, every = self.scene, canvas.theme, self._rows.unit >= 16
        font = Font(int(min(max(self._rows.unit * 0.6, 14), 20)), not every)
        for row in range(len(scene.order)) if every else [] if opened is None else [opened]:
            value, y = scene.values[scene.order[row]], self._rows.place(row)
            text, x = scene.text(value), self._across.place(max(value, 0)) + 6
            x = min(x, self.area.right() - width(text, font))
            box = QRectF(x - 3, y - font.size / 2, width(text, font) + 6, font.size)
            canvas.box(box, theme.pointed if row == opened else theme.card, radius=3)
            canvas.text(x, y, text, font, theme.ink)

    def _draw_clusters(self, canvas: Canvas) -> None:
        """Each one's mean beside its bars, where the one above has left room."""
        scene, x, last = self.scene, self.area.right() + 8, -np.inf
        sizes = np.bincount(scene.clusters)
        means = np.bincount(scene.clusters, scene.values) / sizes
        middles = self._rows.place(sizes.cumsum() - (sizes + 1) / 2)
        for cluster, y in enumerate(middles.tolist()):
            if y - last >= NOTE.size + 1:
                last, text = y, f"{cluster_name(cluster)}  {scene.text(means[cluster])}"
                draw_marker(canvas, x + 6, y, scene.colours[cluster])
                canvas.text(x + 17, y, text, NOTE, canvas.theme.ink)
