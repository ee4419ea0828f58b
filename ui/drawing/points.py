"""The items as points, with their clusters outlined and the distances of a formula drawn."""

from itertools import product
from math import hypot

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF

from app.lesson.numbers import measurement
from app.scenes.model import Link
from ui.drawing.axes import TICK_FONT
from ui.drawing.canvas import CENTRE, RIGHT, Canvas
from ui.drawing.fonts import Font, elided, width
from ui.drawing.points_layout import PointsLayout
from ui.drawing.theme import DASHES

_MOST_LABELS = 30
_ANGLES = np.linspace(0, 2 * np.pi, 32, endpoint=False)
_DIRECTIONS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_SIDES: list[list[float]] = _DIRECTIONS[::4].round().tolist()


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


class PointsPicture(PointsLayout):
    def draw(self, canvas: Canvas) -> None:
        scene = self.scene
        self._draw_box(canvas) if self.solid else self._draw_axes(canvas)
        with canvas.clipped(self.area):
            self._draw_outlines(canvas)
            if scene.pointed is not None and len(scene.pointed):
                canvas.dots(
                    self.places[scene.pointed[:: len(scene.pointed) // 300 + 1]],
                    canvas.theme.pointed,
                    self.radius + 8,
                )
            for link in scene.links:
                self._draw_link(canvas, link)
            self._draw_points(canvas)
            for centre, role in scene.centres:
                x, y = self.on_page(centre).tolist()
                cross = [(x - 5, y - 5, x + 5, y + 5), (x - 5, y + 5, x + 5, y - 5)]
                canvas.lines(cross, canvas.theme.card, 5.5)
                canvas.lines(cross, canvas.theme.colour(role), 2.5)
            self._draw_link_texts(canvas, self._draw_labels(canvas))
        for line, (number, name) in enumerate(scene.legend[:8]):
            x, y = self.area.right() + 14, self.area.top() + 12 + 21 * line
            canvas.markers(np.array([[x, y]]), np.array([number]), 5)
            more = line == 7 and len(scene.legend) > 8
            canvas.text(
                x + 11,
                y,
                elided("…" if more else name, TICK_FONT, self._legend_width - 24),
                TICK_FONT,
                canvas.theme.ink,
            )

    def _draw_axes(self, canvas: Canvas) -> None:
        area, theme, titles = self.area, canvas.theme, self.scene.axes
        spacing = max(46, self._tick_width + 14)
        across, up = (
            self.x.ticks(spacing),
            self.y.ticks(min(spacing, area.height() / 2.2)) if len(titles) > 1 else [],
        )
        grid = [(x, area.top(), x, area.bottom()) for x, _ in across]
        grid += [(area.left(), y, area.right(), y) for y, _ in up]
        canvas.lines(grid, theme.rule)
        for x, text in across:
            if x + width(text, TICK_FONT) / 2 <= self.rect.right():
                canvas.text(x, area.bottom() + 12, text, TICK_FONT, theme.quiet, CENTRE)
        for y, text in up:
            if y > area.top() + 5 and width(
                text, TICK_FONT
            ) < area.left() - self.rect.left() - 20 * bool(titles[1]):
                canvas.text(area.left() - 6, y, text, TICK_FONT, theme.quiet, RIGHT)
        title = elided(titles[0], TICK_FONT, area.width())
        canvas.text(area.center().x(), area.bottom() + 31, title, TICK_FONT, theme.quiet, CENTRE)
        for title in titles[1:]:
            title = elided(title, TICK_FONT, area.height() + 20)
            canvas.text(
                self.rect.left() + 9, area.center().y(), title, TICK_FONT, theme.quiet, CENTRE, True
            )

    def _draw_box(self, canvas: Canvas) -> None:
        """The data's bounding box and, beside it, each axis's direction and range."""
        corners, theme = self.on_page(self._corners), canvas.theme
        edges = [
            corners[[c, c | bit]].ravel().tolist()
            for bit in (4, 2, 1)
            for c in range(8)
            if not c & bit
        ]
        with canvas.clipped(self.area):
            canvas.path(corners[[0, 2, 6, 4]].tolist(), "", fill=theme.tint("quiet", 0.06))
            canvas.lines(edges, theme.rule, 1.3)
        left, room = self.rect.left(), self.area.left() - self.rect.left() - 44
        for axis, (title, direction) in enumerate(zip(self.scene.axes, self._flatten, strict=True)):
            y = self.area.center().y() + 48 * (axis - 1)
            tail, head = np.outer((-15, 15), direction * (1, -1)) + np.array([left + 17, y])
            canvas.lines([[*tail, *head]], theme.quiet, 1.6)
            canvas.dots(head[None], theme.quiet, 3.5)
            low, high = (measurement(end, digits=4).text for end in self.extent[:, axis])
            canvas.text(left + 42, y - 9, elided(title, TICK_FONT, room), TICK_FONT, theme.ink)
            canvas.text(
                left + 42, y + 9, elided(f"{low} – {high}", Font(13), room), Font(13), theme.quiet
            )

    def _draw_outlines(self, canvas: Canvas) -> None:
        scene, theme = self.scene, canvas.theme
        few = len(self.places) <= _MOST_LABELS
        directions = _DIRECTIONS if few else _DIRECTIONS[::2]
        for cluster, members in scene.outlines.items():
            role, places = scene.roles.get(cluster, ""), self.places.take(members, axis=0)
            # The hull, grown by a margin: in each direction, a step beyond the farthest member.
            farthest = places.take((directions @ places.T).argmax(axis=1), axis=0)
            ring = (
                farthest + directions * (self.radius * (2.7 if role == "new" else 2) + 1)
            ).tolist()
            if not role and scene.colours is not None and not scene.by_group:
                role = f"colour {scene.colours[members[0]]}"
            shade = role if role not in ("", "k") else "quiet"
            if few or cluster in scene.roles or (role and len(self.places) <= 300):
                with canvas.within(opacity=0.11):
                    canvas.path(ring, "", fill=theme.colour(shade))
            canvas.path(ring, theme.tint(shade, 0.7), 1.4 if few else 1, "")

    def _ends(self, link: Link) -> list[float]:
        return list(self.on_page(np.array([link.start, link.end])).clip(-1e5, 1e5).ravel().tolist())

    def _draw_link(self, canvas: Canvas, link: Link) -> None:
        thickness = {"new": 3.5, "pair": 1.2, "spoke": 2, "union spoke": 1.4}.get(link.role, 2.8)
        dashes = (3, 2) if link.role == "union spoke" else DASHES.get(link.role, ())
        canvas.lines([self._ends(link)], canvas.theme.colour(link.role), thickness, dashes)

    def _draw_points(self, canvas: Canvas) -> None:
        scene, visible = self.scene, self._visible
        radius = max(self.radius, 4.5) if len(visible) <= 60 else self.radius
        if scene.colours is not None:
            canvas.markers(self.places.take(visible, axis=0), scene.colours[visible], radius)
            return
        many = len(visible) > 60 and bool(scene.roles)
        canvas.dots(
            self.places.take(visible, axis=0),
            canvas.theme.tint("quiet", 0.7) if many else canvas.theme.ink,
            radius,
        )
        for role, items in scene.item_roles.items():
            larger = len(items) <= 20 and many
            canvas.dots(self.places[items], canvas.theme.colour(role), max(radius, 4 * larger))

    def _draw_labels(self, canvas: Canvas) -> list[QRectF]:
        """Each label on the side that faces away from the other points. Returns the room taken."""
        scene, visible, radius = self.scene, self._visible, self.radius
        singled = [
            int(items[0])
            for items in (scene.pointed, *scene.item_roles.values())
            if items is not None and len(items) == 1
        ]
        few, fewest = len(visible) <= _MOST_LABELS, len(visible) <= 8
        items = list(dict.fromkeys(([] if fewest else singled) + (visible.tolist() if few else [])))
        places = self.places[items]
        taken = [QRectF(x - radius, y - radius, 2 * radius, 2 * radius) for x, y in places.tolist()]
        # The other points push a label away, and those of its own cluster push harder.
        offsets, clusters = places[:, None] - places, scene.clusters[items]
        strength = 1 / ((offsets**2).sum(axis=2) + 1) + (clusters[:, None] == clusters) / 1000
        pushes = (offsets * strength[..., None]).sum(axis=1)
        preferences = (-pushes @ _DIRECTIONS[::4].T).argsort(kind="stable").tolist()
        roles = {
            item: role
            for role, members in scene.item_roles.items()
            for item in members[:_MOST_LABELS].tolist()
        }
        lines = [QLineF(*self._ends(link)) for link in scene.links[:6]]
        font = Font(20 if fewest and max(map(len, scene.labels[:8])) <= 4 else 15, True)
        for item, (x, y), sides in zip(items, places.tolist(), preferences, strict=True):
            text = elided(scene.labels[item], font, 130)
            wide, tall = width(text, font) + 2, font.size * 0.9
            # A member's label stands clear of its cluster's outline.
            away = radius * (2.7 if few and scene.clusters[item] in scene.outlines else 1) + 4
            spots = []
            for across, down in map(_SIDES.__getitem__, sides):
                step = away / hypot(across, down)
                left, top = (
                    x + across * step + (across - 1) * wide / 2,
                    y + down * step + (down - 1) * tall / 2,
                )
                spots.append(QRectF(left, top, wide, tall))
            free = [spot for spot in spots if self._is_free(spot, taken)]
            if free:
                spot = next(
                    (s for s in free if not any(_crosses(line, s) for line in lines)), free[0]
                )
                _clear(canvas, spot)
                canvas.text(
                    spot.left() + 1,
                    spot.center().y(),
                    text,
                    font,
                    canvas.theme.colour(roles.get(item, "")),
                )
                taken.append(spot)
        return taken

    def _is_free(self, spot: QRectF, taken: list[QRectF]) -> bool:
        return self.area.contains(spot) and not any(map(spot.intersects, taken))

    def _draw_link_texts(self, canvas: Canvas, taken: list[QRectF]) -> None:
        """Each beside its line, where it crosses no line."""
        font = Font(15, True)
        links = [(link, QLineF(*self._ends(link))) for link in self.scene.links if link.text]
        for link, line in links:
            if line.length() < 24:
                continue
            spot = QRectF(0, 0, width(link.text, font) + 2, 14)
            normal = QPointF(line.dy() / line.length(), -line.dx() / line.length())
            clearance = (abs(normal.x()) * spot.width() + abs(normal.y()) * spot.height()) / 2 + 4
            # First on the side that faces away from the other lines.
            outward = sum(
                QPointF.dotProduct(normal, line.center() - other.center()) for _, other in links
            )
            for share, side in product((0.5, 0.35, 0.65), (1, -1) if outward >= 0 else (-1, 1)):
                spot.moveCenter(line.pointAt(share) + normal * side * clearance)
                if self._is_free(spot, taken) and not any(
                    _crosses(other, spot) for _, other in links
                ):
                    _clear(canvas, spot)
                    canvas.text(
                        spot.center().x(),
                        spot.center().y(),
                        link.text,
                        font,
                        canvas.theme.colour(link.role),
                        CENTRE,
                    )
                    taken.append(spot)
                    break
