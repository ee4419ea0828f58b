"""The last merges' heights as bars, for choosing where to cut."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from app.language import _
from app.scenes.model import HeightPlot
from ui.drawing.axes import TICK_FONT, Axis
from ui.drawing.canvas import CENTRE, RIGHT, Canvas
from ui.drawing.fonts import LEGIBLE, Font, width


class HeightsPicture:
    """The bar at k is the merge that leaves k clusters."""

    def __init__(self, scene: HeightPlot, rect: QRectF) -> None:
        self.scene, self.rect = scene, rect
        top = float(scene.heights.max()) or 1.0
        side = max(width(text, TICK_FONT) for _, text in Axis(0, top * 1.03, 0, 300).ticks(25)) + 10
        self.area = area = rect.adjusted(side, 8, -4, -40)
        self._bars = min(len(scene.heights), max(2, int(area.width() / 30)))
        self._across = Axis(self._bars + 0.5, 0.5, area.left(), area.right())
        self._up = Axis(0, top * 1.03, area.bottom(), area.top())

    def clusters_at(self, point: QPointF) -> int:
        return min(max(round(self._across.value(point.x())), 1), self._bars)

    def draw(self, canvas: Canvas) -> None:
        scene, area, theme = self.scene, self.area, canvas.theme
        for y, text in self._up.ticks(26):
            canvas.lines([(area.left(), y, area.right(), y)], theme.rule)
            canvas.text(area.left() - 7, y, text, TICK_FONT, theme.quiet, RIGHT)
        half = min(abs(self._across.unit) * 0.34, 26)
        for clusters in range(1, self._bars + 1):
            x, y = self._across.place(float(clusters)), self._up.place(scene.heights[-clusters])
            undone = scene.clusters is not None and clusters < scene.clusters
            bar = QRectF(x - half, y, 2 * half, area.bottom() - y)
            canvas.box(
                bar, theme.card if undone else theme.tint("quiet", 0.75), theme.quiet, radius=2
            )
            chosen = clusters == scene.clusters
            canvas.text(
                x,
                area.bottom() + 12,
                str(clusters),
                Font(LEGIBLE, True) if chosen else TICK_FONT,
                theme.wrong if chosen else theme.quiet,
                CENTRE,
            )
        title = _("Clusters left after the merge")
        canvas.text(area.center().x(), area.bottom() + 30, title, TICK_FONT, theme.quiet, CENTRE)
        if scene.cut is not None:
            y = max(self._up.place(scene.cut), area.top())
            canvas.lines([(area.left(), y, area.right(), y)], theme.wrong, 2, (3, 2))
        self._draw_gap(canvas)

    def _draw_gap(self, canvas: Canvas) -> None:
        scene, area, clusters, theme = self.scene, self.area, self.scene.largest_gap, canvas.theme
        # With inversions or equal heights there may be no gap at all.
        if not np.diff(np.maximum.accumulate(scene.heights)).any():
            return
        lines = (
            (_("Largest gap: {count} clusters").format(count=f"{clusters:,}"), Font(LEGIBLE, True)),
            (_("One hint among several"), Font(LEGIBLE)),
        )
        wide = max(width(*line) for line in lines)
        x, y = min(area.left() + 4, self.rect.right() - wide), area.top() + 4
        if 1 < clusters <= self._bars:
            at = self._across.place(float(clusters))
            low, high = (self._up.place(scene.heights[-k]) for k in (clusters, clusters - 1))
            ends = [(at - 6, end, at + 6, end) for end in (low - 2, high)]
            canvas.lines([(at, low - 2, at, high), *ends], theme.new, 2.2)
            if at - 14 - wide > x:
                x, y = at - 12 - wide, min(high + 6, area.bottom() - 32)
        canvas.box(QRectF(x - 3, y - 10, wide + 6, 40), theme.card)
        for row, (text, font) in enumerate(lines):
            canvas.text(x, y + 20 * row, text, font, theme.new)
