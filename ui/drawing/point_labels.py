"""The words among the points. None covers another, or stands nearer to a point not its own."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import hypot

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF

from algorithm.arrays import Ints
from ui.drawing.canvas import CENTRE, Canvas
from ui.drawing.fonts import LEGIBLE, Font, elided, width
from ui.drawing.points_layout import MOST_LABELS, PointsLayout
from ui.drawing.theme import DASHES

_FONT = Font(LEGIBLE, True)
_SIDES = np.array([(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)])
_UNIT_SIDES = _SIDES / np.hypot(*_SIDES.T)[:, None]
_NEIGHBOURS = 40
_KEY_LINE = 21

Place = Sequence[float]


def _clear(canvas: Canvas, spot: QRectF) -> None:
    with canvas.within(opacity=0.85):
        canvas.box(spot.adjusted(-1, -1, 1, 1), canvas.theme.card, radius=3)


def _crosses(line: QLineF, spot: QRectF) -> bool:
    diagonals = (
        QLineF(spot.topLeft(), spot.bottomRight()),
        QLineF(spot.topRight(), spot.bottomLeft()),
    )
    return any(
        line.intersects(each)[0] == QLineF.IntersectionType.BoundedIntersection
        for each in diagonals
    )


def _leader(place: Place, spot: QRectF) -> QLineF:
    x = min(max(place[0], spot.left()), spot.right())
    return QLineF(place[0], place[1], x, min(max(place[1], spot.top()), spot.bottom()))


def _gaps(spot: QRectF, places: Sequence[Place]) -> Iterator[tuple[float, float]]:
    """How far each place is from the spot's edge, and from its middle."""
    (x, y), wide, tall = (spot.center().x(), spot.center().y()), spot.width(), spot.height()
    for across, down in ((abs(at[0] - x), abs(at[1] - y)) for at in places):
        yield hypot(max(across - wide / 2, 0), max(down - tall / 2, 0)), hypot(across, down)


class PointLabels:
    def __init__(self, layout: PointsLayout, canvas: Canvas) -> None:
        self._layout, self._scene, self._canvas = layout, layout.scene, canvas
        self._shown = layout.visible_places
        self._lines = [(link, QLineF(*ends)) for link, ends in layout.links[:12]]
        self.taken: list[QRectF] = []

    def _is_free(self, spot: QRectF) -> bool:
        return self._layout.area.contains(spot) and not any(map(spot.intersects, self.taken))

    def _hidden(self, spots: Sequence[QRectF], margin: float) -> Ints:
        """How many points, of a sample, each spot would cover or come near."""
        x, y = self._shown[:: len(self._shown) // 300 + 1].T
        left, top, right, bottom = np.array([spot.getCoords() for spot in spots]).T[..., None]
        across = (x > left - margin) & (x < right + margin)
        return np.asarray((across & (y > top - margin) & (y < bottom + margin)).sum(axis=1))

    def least_hiding(self, spots: Sequence[QRectF], margin: float = 2) -> QRectF | None:
        """Of those that are free."""
        free = list(filter(self._is_free, spots))
        return free[self._hidden(free, margin).argmin()] if free else None

    def _write(self, spot: QRectF, text: str, font: Font, role: str) -> None:
        canvas, middle = self._canvas, spot.center()
        _clear(canvas, spot)
        canvas.text(middle.x(), middle.y(), text, font, canvas.theme.colour(role), CENTRE)
        self.taken.append(spot)

    def draw_key(self) -> None:
        """How each number follows from its lines, at the side where it hides least."""
        area, canvas, key = self._layout.area, self._canvas, self._scene.key
        if not key:
            return
        texts = [elided(text, _FONT, area.width() - 32) for _role, text in key]
        wide, tall = max(width(text, _FONT) for text in texts) + 30, _KEY_LINE * len(key)
        corners = [
            QRectF(x, y, wide, tall)
            for y in (area.top() + 1, area.bottom() - tall - 1, area.center().y() - tall / 2)
            for x in (area.right() - wide - 1, area.left() + 1)
        ]
        crossing = [sum(_crosses(line, c) for _link, line in self._lines[:3]) for c in corners]
        spot = corners[(self._hidden(corners, 14) + 3 * np.array(crossing)).argmin()]
        _clear(canvas, spot)
        for row, ((role, _text), text) in enumerate(zip(key, texts, strict=True)):
            x, y = spot.left(), spot.top() + _KEY_LINE * (row + 0.5)
            colour = canvas.theme.colour(role)
            canvas.lines([(x + 2, y, x + 22, y)], colour, 2.8, DASHES.get(role, ()))
            canvas.text(x + 28, y, text, _FONT, colour)
        self.taken.append(spot)

    def draw_names(self) -> None:
        """Each on the side that faces away from the other points."""
        scene, layout, radius = self._scene, self._layout, self._layout.radius
        visible = layout.visible
        few, very_few = len(visible) <= MOST_LABELS, len(visible) <= 8
        singled = [
            int(items[0])
            for items in (scene.pointed, *scene.item_roles.values())
            if items is not None and len(items) == 1 and items[0] in visible
        ]
        items = list(
            dict.fromkeys(([] if very_few else singled) + (visible.tolist() if few else []))
        )
        if not items or (layout.bare and len(visible) > 100):
            return
        places = layout.places[items]
        dots = (QRectF(x - radius, y - radius, 2 * radius, 2 * radius) for x, y in places.tolist())
        self.taken += dots
        # The other points push a label away, and those of its own cluster push harder.
        offsets, clusters = places[:, None] - places, scene.clusters[items]
        strength = 1 / ((offsets**2).sum(axis=2) + 1) + (clusters[:, None] == clusters) / 1000
        pushes = (offsets * strength[..., None]).sum(axis=1)
        preferences = (-pushes @ _UNIT_SIDES.T).argsort(kind="stable")
        roles = {
            item: role
            for role, members in scene.item_roles.items()
            for item in members[:MOST_LABELS].tolist()
        }
        large = very_few and max(map(len, scene.labels[:8])) <= 4 and layout.area.height() > 160
        font = Font(20, True) if large else _FONT
        for item, place, sides in zip(items, places.tolist(), _SIDES[preferences], strict=True):
            text = elided(scene.labels[item], font, max(130, layout.area.width() * 0.45))
            # A member's label stands clear of its cluster's outline, if it can.
            outlined = few and scene.clusters[item] in scene.outlines
            aways = [radius * 2.7 + 4] * outlined + [radius + 4]
            spot = self._beside(place, self._spots(place, text, font, sides.tolist(), aways))
            if spot is None and (very_few or item in singled):
                spots = self._spots(place, text, font, sides.tolist(), [26, 48, 80])
                spot = self._led(place, list(spots), roles.get(item, ""))
            if spot is not None:
                self._write(spot, text, font, roles.get(item, ""))

    def _spots(
        self, place: Place, text: str, font: Font, sides: list[Place], aways: list[float]
    ) -> Iterator[QRectF]:
        wide, tall = width(text, font) + 2, font.size + 1
        for away, (across, down) in product(aways, sides):
            step = away / hypot(across, down)
            left = place[0] + across * step + (across - 1) * wide / 2
            spot = QRectF(left, place[1] + down * step + (down - 1) * tall / 2, wide, tall)
            if self._is_free(spot):
                yield spot

    def _beside(self, place: Place, spots: Iterator[QRectF]) -> QRectF | None:
        """The first spot that is plainly this point's and, if it can be, clear of all else."""
        across, down = self._shown[:, 0] - place[0], self._shown[:, 1] - place[1]
        away = across * across + down * down
        nearest = away.argpartition(min(_NEIGHBOURS, len(away) - 1))[:_NEIGHBOURS]
        nearest = nearest[away[nearest].argsort()]
        others = self._shown[nearest[away[nearest] > 1]].tolist()
        passable = []
        for spot in spots:
            edge, middle = next(_gaps(spot, [place]))
            gaps = list(_gaps(spot, others))
            if all(e > edge + 2 and m > middle + 2 for e, m in gaps):
                crossed = any(_crosses(line, spot) for _link, line in self._lines[:6])
                crowded = any(e < edge + 8 for e, _m in gaps)
                if not (crossed or crowded):
                    return spot
                passable.append((crossed, spot))
        return min(passable, key=lambda each: each[0])[1] if passable else None

    def _led(self, place: Place, spots: list[QRectF], role: str) -> QRectF | None:
        """A spot farther off that hides the fewest points, with a line to it."""
        radius = self._layout.radius
        near = self._shown[np.abs(self._shown - place).max(axis=1) < 90][:_NEIGHBOURS].tolist()
        dots = [QRectF(x - radius, y - radius, 2 * radius, 2 * radius) for x, y in near]
        dots = [dot for dot in dots if not dot.contains(*place)]
        # A line through another point would seem to name that one.
        clear = [spot for spot in spots if not any(_crosses(_leader(place, spot), d) for d in dots)]
        if (spot := self.least_hiding(clear or spots, 6)) is None:
            return None
        end = _leader(place, spot).p2()
        self._canvas.lines([(*place, end.x(), end.y())], self._canvas.theme.colour(role), 1)
        return spot

    def draw_lengths(self) -> None:
        """Each beside its line, where it crosses no line."""
        labelled = ((link, QLineF(*ends)) for link, ends in self._layout.links if link.text)
        links = [(link, line) for link, line in labelled if line.length() >= 24]
        for link, line in links:
            spot = QRectF(0, 0, width(link.text, _FONT) + 2, 15)
            normal = QPointF(line.dy() / line.length(), -line.dx() / line.length())
            clearance = (abs(normal.x()) * spot.width() + abs(normal.y()) * spot.height()) / 2 + 4
            # First on the side that faces away from the other lines.
            outward = sum(
                QPointF.dotProduct(normal, line.center() - other.center()) for _, other in links
            )
            for share, side in product((0.5, 0.35, 0.65), (1, -1) if outward >= 0 else (-1, 1)):
                spot.moveCenter(line.pointAt(share) + normal * side * clearance)
                if self._is_free(spot) and not any(
                    _crosses(other, spot) for _, other in links + self._lines
                ):
                    self._write(spot, link.text, _FONT, link.role)
                    break
