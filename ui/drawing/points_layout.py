"""Where the items lie on the page: at equal aspect and, in three dimensions, turned."""

from functools import cached_property
from itertools import product

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from algorithm.arrays import Floats, Ints
from app.lesson.numbers import measurement
from app.scenes.model import Link, Scatter
from ui.drawing.axes import TICK_FONT, WHOLE, Axis, Window
from ui.drawing.fonts import elided, width

MOST_LABELS = 30

_LEGEND_LINE = 21
_RADII = ((8, 6.5), (30, 5.5), (60, 4.5), (300, 3.5), (1500, 2), (float("inf"), 1.5))


def _flattening(dimensions: int, turn: tuple[float, float]) -> Floats:
    if dimensions < 3:
        return np.eye(2)[:dimensions]
    (cos, cos_tilt), (sin, sin_tilt) = np.cos(np.radians(turn)), np.sin(np.radians(turn))
    return np.array([[cos, sin * sin_tilt], [-sin, cos * sin_tilt], [0, cos_tilt]])


class PointsLayout:
    def __init__(
        self,
        scene: Scatter,
        rect: QRectF,
        window: Window = WHOLE,
        extent: Floats | None = None,
    ) -> None:
        """`extent` holds the lowest and highest coordinates to show; by default, the data's."""
        self.scene, self.rect = scene, rect
        at = scene.coordinates
        self.solid = at.shape[1] == 3
        self._flatten = _flattening(at.shape[1], scene.turn)
        if extent is None:
            extent = np.array([(column.min(), column.max()) for column in at.T]).T
        self.extent = extent
        self._corners = np.array(list(product(*extent.T)))
        flat = self._corners @ self._flatten
        low, high = flat.min(axis=0), flat.max(axis=0)
        ends = (measurement(end, digits=self._digits(low, high)).text for end in (*low, *high, 100))
        self._tick_width = max(width(text, TICK_FONT) for text in ends)
        # In a small panel the points need the room more than the axes' words do.
        self.bare = rect.height() < 190 or rect.width() < (380 if self.solid else 300)
        left, below = (
            self._tick_width + 12 + 20 * any(scene.axes[1:]),
            22 + 18 * bool(scene.axes[0]),
        )
        if self.solid:
            left, below = min(160, round(rect.width() / 3)), 0
        if self.bare:
            left, below = 0, 0
        right, above = self._place_legend()
        self.area = area = rect.adjusted(left, 2 + above, -4 - right, -below)
        self.radius = next(radius for most, radius in _RADII if len(at) <= most)
        room = np.maximum(
            np.array([area.width(), area.height()])
            - (28 if len(at) > 60 else 36 if self.bare else 44),
            10,
        )
        if room.min() < 170:
            self.radius = min(self.radius, self.radius * 0.75 if len(at) <= 160 else 2)
        # One unit is as long across as it is up, so distances look as they are.
        per_pixel, size = (high - low) / room, np.abs(flat).max()
        if per_pixel.max() <= size * 1e-13:
            per_pixel[:] = (size or 1) / 100
        if not (scene.stretched and (per_pixel > np.abs(flat).max(axis=0) * 1e-13).all()):
            per_pixel[:] = per_pixel.max()
        half = np.array([area.width(), area.height()]) * per_pixel / 2
        low, high = (low + high) / 2 - half, (low + high) / 2 + half
        self.x = Axis(low[0], high[0], area.left(), area.right()).zoomed(window[0])
        self.y = Axis(low[1], high[1], area.bottom(), area.top()).zoomed(window[1])

    @staticmethod
    def _digits(low: Floats, high: Floats) -> int:
        """About how many significant digits the ticks have."""
        size, span = max(np.abs([low, high]).max(), 1e-300), (high - low).max()
        return min(9, max(2 + int(np.log10(size / span)) if span else 2, int(np.log10(size)) + 1))

    def _place_legend(self) -> tuple[float, float]:
        """Returns the room that it takes on the right, and above.

        In a small panel known groups go along the top, and clusters need only their numbers.
        """
        scene, rect = self.scene, self.rect
        self.legend: list[tuple[int, str, QPointF]] = []
        beside = rect.width() >= 440 and not self.bare
        most = min(8, int((rect.height() - 40) / _LEGEND_LINE)) if beside else 4 * scene.by_group
        shown = [(number, elided(name, TICK_FONT, 150)) for number, name in scene.legend[:most]]
        if not shown:
            return 0, 0
        if len(scene.legend) > most:
            shown[-1] = shown[-1][0], "…"
        if beside:
            wide = max(width(name, TICK_FONT) for _, name in shown) + 28
            for line, (number, name) in enumerate(shown):
                at = QPointF(rect.right() - wide + 10, rect.top() + 14 + _LEGEND_LINE * line)
                self.legend.append((number, name, at))
            return wide, 0
        x, y = rect.left() + 7, rect.top() + 11
        for number, name in shown:
            name = elided(name, TICK_FONT, rect.width() / 2 - 28)
            if x + width(name, TICK_FONT) + 11 > rect.right():
                x, y = rect.left() + 7, y + _LEGEND_LINE
            self.legend.append((number, name, QPointF(x, y)))
            x += width(name, TICK_FONT) + 27
        return 0, y + 10 - rect.top()

    @cached_property
    def links(self) -> list[tuple[Link, list[float]]]:
        """Each with its ends on the page."""
        links = self.scene.links
        ends = np.reshape([link[:2] for link in links], (-1, len(self._flatten)))
        on_page = self.on_page(ends).clip(-1e5, 1e5).reshape(-1, 4)
        return list(zip(links, on_page.tolist(), strict=True))

    def on_page(self, coordinates: Floats) -> Floats:
        scale = self._flatten * (self.x.unit, self.y.unit)
        # Worked out transposed, since NumPy is slow along rows of two.
        origin = np.array([[self.x.place(0.0)], [self.y.place(0.0)]])
        return np.asarray((scale.T @ coordinates.T + origin).T)

    @cached_property
    def places(self) -> Floats:
        return self.on_page(self.scene.coordinates)

    @cached_property
    def visible(self) -> Ints:
        (x, y), area = self.places.T, self.area
        return np.flatnonzero(
            (x >= area.left()) & (x <= area.right()) & (y >= area.top()) & (y <= area.bottom())
        )

    @cached_property
    def visible_places(self) -> Floats:
        whole = len(self.visible) == len(self.places)
        return self.places if whole else self.places.take(self.visible, axis=0)

    def item_at(self, point: QPointF) -> int | None:
        away = np.hypot(*(self.places - (point.x(), point.y())).T)
        return int(away.argmin()) if away.min() <= 13 else None
