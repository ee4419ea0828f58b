"""Each criterion against the number of clusters, on plots that share that axis."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from app.lesson.beat_state import Cell
from app.scenes.meaning.charts import Criteria, Series
from ui.drawing.axes import Axis
from ui.drawing.canvas import CENTRE, RIGHT, Canvas
from ui.drawing.charts.parts import NOTE, Picture
from ui.drawing.fonts import Font, elided, width

_TITLE = Font(15, True)


class _Plot:
    def __init__(self, series: Series, last: int, rect: QRectF) -> None:
        self.series, self.rect, self.last = series, rect, last
        values = [0, *series.values.values()]
        low, high = min(values), max(values) * 1.12 or 1
        ticks = Axis(low, high, 0, max(rect.height() - 50, 20)).ticks(24)
        side = max(38, *(width(text, NOTE) + 8 for _place, text in ticks))
        self.area = area = rect.adjusted(side, 26, -8, -24)
        self.across = Axis(0.5, last + 0.5, area.left(), area.right())
        self.up = Axis(low, high, area.bottom(), min(area.top(), area.bottom() - 1))

    def draw(self, canvas: Canvas, clusters: int, opened: bool) -> None:
        series, rect, area, theme = self.series, self.rect, self.area, canvas.theme
        value = series.text(series.values[clusters]) if clusters in series.values else ""
        title = elided(series.title, _TITLE, rect.width() - width(value, _TITLE) - 20)
        canvas.text(rect.left(), rect.top() + 12, title, _TITLE, theme.new if opened else theme.ink)
        canvas.text(area.right(), rect.top() + 12, value, _TITLE, theme.wrong, RIGHT)
        if not series.values:
            font = NOTE if width(series.undefined, NOTE) < rect.width() else Font(12)
            text = elided(series.undefined, font, rect.width())
            canvas.text(rect.left(), area.center().y(), text, font, theme.quiet)
            return
        for y, text in self.up.ticks(24):
            canvas.lines([(area.left(), y, area.right(), y)], theme.rule)
            canvas.text(area.left() - 6, y, text, NOTE, theme.quiet, RIGHT)
        self._draw_counts(canvas, clusters)
        counts, values = (
            np.array([*each], float) for each in (series.values, series.values.values())
        )
        points = np.column_stack([self.across.place(counts), self.up.place(values)])
        canvas.path(points.tolist(), theme.ink, 1.6)
        canvas.dots(points, theme.ink, 3)
        canvas.dots(points[counts == clusters], theme.wrong, 4.5)
        for x, y in points[counts == series.favoured].tolist():
            canvas.box(QRectF(x - 8, y - 8, 16, 16), "", theme.new, 2.2, radius=8)

    def _draw_counts(self, canvas: Canvas, clusters: int) -> None:
        area, theme = self.area, canvas.theme
        step = next((step for step in (1, 2) if step * self.across.unit >= 22), 5)
        for count in range(1, self.last + 1):
            x, chosen = self.across.place(float(count)), count == clusters
            if chosen:
                canvas.lines([(x, area.top(), x, area.bottom())], theme.wrong, 1.5, (3, 2))
            if chosen or (count % step == 0 and abs(count - clusters) * self.across.unit >= 18):
                colour = theme.wrong if chosen else theme.quiet
                canvas.text(x, area.bottom() + 12, str(count), Font(14, chosen), colour, CENTRE)


class CriteriaPicture(Picture):
    def __init__(self, scene: Criteria, rect: QRectF) -> None:
        self.scene, last = scene, max(scene.series[0].values)
        wide, tall = rect.width() / 2, rect.height() / 2
        self.plots = [
            _Plot(
                series,
                last,
                QRectF(
                    rect.x() + place % 2 * (wide + 6), rect.y() + place // 2 * tall, wide - 6, tall
                ),
            )
            for place, series in enumerate(scene.series)
        ]

    def at(self, point: QPointF) -> Cell | None:
        """The criterion and the number of clusters; on a title, the present number."""
        for place, plot in enumerate(self.plots):
            if plot.rect.contains(point):
                if point.y() < plot.area.top() - 4 or not plot.series.values:
                    return place, self.scene.clusters
                return place, min(max(round(plot.across.value(point.x())), 1), plot.last)
        return None

    def draw(self, canvas: Canvas) -> None:
        for place, plot in enumerate(self.plots):
            plot.draw(canvas, self.scene.clusters, place == self.scene.opened)
