"""The clusters' means as one line each across the measurements."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from app.language import _
from app.lesson.beat_state import Cell
from app.scenes.meaning.charts import Profiles
from ui.drawing.axes import TICK_FONT, Axis
from ui.drawing.canvas import CENTRE, RIGHT, Canvas
from ui.drawing.charts.parts import NOTE, LevelNames, Picture, draw_marker, row_at
from ui.drawing.fonts import Font, elided, width
from ui.drawing.leaf_names import spread

_KEY, _MOST_LABELLED = 20, 7


class ProfilesPicture(Picture):
    def __init__(self, scene: Profiles, rect: QRectF) -> None:
        self.scene, self.rect, columns = scene, rect, len(scene.columns)
        low = min(scene.values.min(), scene.overall.min())
        high = max(scene.values.max(), scene.overall.max())
        margin = (high - low) * 0.1 or abs(high) * 0.1 or 1
        ticks = Axis(low - margin, high + margin, 0, rect.height()).ticks(30)
        left = max((width(text, TICK_FONT) for _place, text in ticks), default=0) + 32
        key = max(width(name, NOTE) for name in (*scene.names, _("All items"))) + 48
        spacing = (rect.width() - left - key) / columns
        longest = max(width(name, TICK_FONT) for name in scene.columns[:: columns // 40 + 1])
        self._level = LevelNames.fitting(scene.columns, spacing - 3)
        below = self._level.height + 4 if self._level else min(longest, rect.height() * 0.3) + 8
        self.area = area = rect.adjusted(left, 6, -key, -below)
        self._across = Axis(-0.5, columns - 0.5, area.left(), area.right())
        self._up = Axis(low - margin, high + margin, area.bottom(), area.top())
        # More measurements than pixels add nothing to a line.
        self._shown = np.arange(0, columns, max(1, int(2 / spacing)))
        self._xs = self._across.place(self._shown.astype(float))

    def at(self, point: QPointF) -> Cell | None:
        """As in the table of means, whose first column is the size."""
        column = row_at(self._across, point.x(), len(self.scene.columns))
        if column is None:
            return None
        away = np.abs(self._up.place(self.scene.values[:, column]) - point.y())
        return (int(away.argmin()), column + 1) if away.min() < 24 else None

    def draw(self, canvas: Canvas) -> None:
        scene, theme, spacing = self.scene, canvas.theme, self._across.unit
        self._draw_axes(canvas)
        overall = np.column_stack([self._xs, self._up.place(scene.overall[self._shown])])
        ends = overall if len(overall) > 1 else overall + np.array([[-30, 0], [30, 0]])
        canvas.lines(np.hstack([ends[:-1], ends[1:]]).tolist(), theme.quiet, 1.5, (3, 2))
        if scene.opened and scene.opened[0] < len(scene.values) and scene.opened[1]:
            cluster, column = scene.opened[0], scene.opened[1] - 1
            spot = self._across.place(float(column)), self._up.place(scene.values[cluster, column])
            canvas.dots(np.array([spot]), theme.pointed, 13)
        lines = [np.column_stack([self._xs, self._up.place(v[self._shown])]) for v in scene.values]
        coloured = list(zip(lines, scene.colours.tolist(), strict=False))
        for points, colour in coloured:
            if spacing > 12:
                canvas.path(points.tolist(), theme.of_number(colour), 2.2)
            else:
                canvas.hairlines(np.hstack([points[:-1], points[1:]]), theme.of_number(colour))
        if spacing > 52 and len(scene.values) <= _MOST_LABELLED:
            self._draw_means(canvas)
        for points, colour in coloured if spacing > 12 else ():
            canvas.markers(points, np.full(len(points), colour), 5)
        self._draw_key(canvas)

    def _draw_axes(self, canvas: Canvas) -> None:
        area, theme, spacing = self.area, canvas.theme, self._across.unit
        for y, text in self._up.ticks(34):
            canvas.lines([(area.left(), y, area.right(), y)], theme.rule)
            canvas.text(area.left() - 6, y, text, TICK_FONT, theme.quiet, RIGHT)
        middle = area.center().y()
        canvas.text(self.rect.left() + 9, middle, self.scene.axis, NOTE, theme.quiet, CENTRE, True)
        if self._level:
            self._level.draw(canvas, self._across, area.bottom() + 3)
            return
        room, font = self.rect.bottom() - area.bottom() - 6, Font(13) if spacing < 18 else TICK_FONT
        for column in range(0, len(self.scene.columns), int(np.ceil(13 / spacing))):
            x, text = self._across.place(float(column)), self.scene.columns[column]
            fitted = font if width(text, font) <= room else Font(13)
            text = elided(text, fitted, room)
            canvas.text(x, area.bottom() + 5, text, fitted, theme.ink, RIGHT, True)

    def _draw_means(self, canvas: Canvas) -> None:
        """Each as near its marker as the others allow."""
        scene, area, font = self.scene, self.area, Font(14, True)
        for column, x in enumerate(self._xs.tolist()):
            ys = self._up.place(scene.values[:, column])
            clusters = ys.argsort().tolist()
            places = spread(ys[clusters].tolist(), [14] * len(ys), area.top(), area.bottom())
            for cluster, y in zip(clusters, places, strict=True):
                text, colour = scene.text(cluster, column), scene.colours[cluster]
                # From the marker on, since a stub of line would read as a minus.
                box = QRectF(x, y - 7, width(text, font) + 12, 14)
                opened = scene.opened == (cluster, column + 1)
                canvas.box(box, canvas.theme.pointed if opened else canvas.theme.card, radius=3)
                canvas.text(x + 9, y, text, font, canvas.theme.of_number(colour))

    def _draw_key(self, canvas: Canvas) -> None:
        x, top, theme = self.area.right() + 30, self.area.top() + 10, canvas.theme
        names = self.scene.names[: max(1, int(self.rect.height() / _KEY) - 2)]
        for cluster, name in enumerate(names):
            draw_marker(canvas, x, top + _KEY * cluster, self.scene.colours[cluster])
            canvas.text(x + 13, top + _KEY * cluster, name, NOTE, theme.ink)
        y = top + _KEY * len(names)
        canvas.lines([(x - 8, y, x + 8, y)], theme.quiet, 1.5, (3, 2))
        canvas.text(x + 13, y, _("All items"), NOTE, theme.quiet)
