"""The items as points, with their clusters outlined and the distances of a formula drawn."""

import numpy as np
from PySide6.QtCore import QPointF

from algorithm.arrays import Floats, Ints
from app.lesson.numbers import measurement
from app.scenes.model import Link
from ui.drawing.axes import TICK_FONT
from ui.drawing.badges import badge_at, draw_badge
from ui.drawing.canvas import CENTRE, RIGHT, Canvas
from ui.drawing.fonts import Font, elided, width
from ui.drawing.point_labels import PointLabels
from ui.drawing.points_layout import MOST_LABELS, PointsLayout
from ui.drawing.theme import DASHES

_ANGLES = np.linspace(0, 2 * np.pi, 32, endpoint=False)
_DIRECTIONS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_SIDES = np.array([(0, -1), (0, 1), (1, 0), (-1, 0)])
"""Where a badge may stand beside its cluster, in order of preference."""


class PointsPicture(PointsLayout):
    def draw(self, canvas: Canvas) -> None:
        scene = self.scene
        self._draw_box(canvas) if self.solid else self._draw_axes(canvas)
        with canvas.clipped(self.area):
            rings = self._draw_outlines(canvas)
            if scene.pointed is not None and len(scene.pointed):
                canvas.dots(
                    self.places[scene.pointed[:: len(scene.pointed) // 300 + 1]],
                    canvas.theme.pointed,
                    self.radius + 8,
                )
            for link, ends in self.links:
                self._draw_link(canvas, link, ends)
            self._draw_points(canvas)
            for centre, role in scene.centres:
                x, y = self.on_page(centre[None])[0].tolist()
                cross = [(x - 5, y - 5, x + 5, y + 5), (x - 5, y + 5, x + 5, y - 5)]
                canvas.lines(cross, canvas.theme.card, 5.5)
                canvas.lines(cross, canvas.theme.colour(role), 2.5)
            self._draw_words(canvas, rings)
        for number, name, at in self.legend:
            canvas.markers(np.array([at.toTuple()]), np.array([number]), 5, scene.by_group)
            canvas.text(at.x() + 11, at.y(), name, TICK_FONT, canvas.theme.ink)

    def _draw_words(self, canvas: Canvas, rings: dict[int, tuple[Floats, str]]) -> None:
        labels = PointLabels(self, canvas)
        labels.draw_key()
        for cluster, number in self.scene.numbers.items():
            members = np.flatnonzero(self.scene.clusters == cluster)
            ring, role = rings.get(cluster) or self._ring(cluster, members)
            # In the middle it can be no other cluster's, but there it would hide a small one.
            large = len(members) > 8 and np.ptp(ring, axis=0).min() > 44
            middle = [self.places.T.take(members, axis=1).mean(axis=1)] if large else []
            beside = ring[(ring @ _SIDES.T).argmax(axis=0)] + 9 * _SIDES
            found = (
                labels.least_hiding([badge_at(number, QPointF(*place)) for place in places])
                for places in (middle, beside)
            )
            if spot := next(filter(None, found), None):
                draw_badge(canvas, number, spot, canvas.theme.colour(role))
                labels.taken.append(spot)
        labels.draw_names()
        labels.draw_lengths()

    def _draw_axes(self, canvas: Canvas) -> None:
        area, theme, titles = self.area, canvas.theme, self.scene.axes
        spacing = max(46, self._tick_width + 14)
        across = self.x.ticks(spacing)
        up = self.y.ticks(min(spacing, area.height() / 2.2)) if len(titles) > 1 else []
        grid = [(x, area.top(), x, area.bottom()) for x, _ in across]
        grid += [(area.left(), y, area.right(), y) for y, _ in up]
        canvas.lines(grid, theme.rule)
        if self.bare:
            return
        for x, text in across:
            if x + width(text, TICK_FONT) / 2 <= self.rect.right():
                canvas.text(x, area.bottom() + 12, text, TICK_FONT, theme.quiet, CENTRE)
        for y, text in up:
            room = area.left() - self.rect.left() - 20 * bool(titles[1])
            if area.top() + 6 < y < area.bottom() - 4 and width(text, TICK_FONT) < room:
                canvas.text(area.left() - 6, y, text, TICK_FONT, theme.quiet, RIGHT)
        title = elided(titles[0], TICK_FONT, area.width())
        canvas.text(area.center().x(), area.bottom() + 31, title, TICK_FONT, theme.quiet, CENTRE)
        for title in titles[1:]:
            title = elided(title, TICK_FONT, area.height())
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
        if self.bare:
            return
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

    def _ring(self, cluster: int, members: Ints) -> tuple[Floats, str]:
        """The hull, grown by a margin: in each direction, a step beyond the farthest member."""
        scene, places = self.scene, self.places.T.take(members, axis=1)
        role = scene.roles.get(cluster, "")
        directions = _DIRECTIONS if len(self.places) <= MOST_LABELS else _DIRECTIONS[::2]
        farthest = places.take((directions @ places).argmax(axis=1), axis=1).T
        ring = farthest + directions * (self.radius * (2.7 if role == "new" else 2) + 1)
        if not role and scene.colours is not None and not scene.by_group:
            role = f"colour {scene.colours[members[0]]}"
        return ring, role

    def _draw_outlines(self, canvas: Canvas) -> dict[int, tuple[Floats, str]]:
        """Returns each cluster's ring and role."""
        scene, theme, rings = self.scene, canvas.theme, {}
        few = len(self.places) <= MOST_LABELS
        for cluster, members in scene.outlines.items():
            ring, role = rings[cluster] = self._ring(cluster, members)
            shade, numbered = role if role not in ("", "k") else "quiet", cluster in scene.numbers
            if few or cluster in scene.roles or ((role or numbered) and len(self.places) <= 300):
                with canvas.within(opacity=0.11):
                    canvas.path(ring.tolist(), "", fill=theme.colour(shade))
            canvas.path(ring.tolist(), theme.tint(shade, 0.7), 1.4 if few or numbered else 1, "")
        return rings

    def _draw_link(self, canvas: Canvas, link: Link, ends: list[float]) -> None:
        thickness = {"new": 3.5, "pair": 1.2, "spoke": 2, "union spoke": 1.4}.get(link.role, 2.8)
        if link.thin:
            thickness = 2 if len(self.scene.links) <= 8 else 1
        dashes = (3, 2) if link.role == "union spoke" else DASHES.get(link.role, ())
        canvas.lines([ends], canvas.theme.colour(link.role), thickness, dashes)

    def _draw_points(self, canvas: Canvas) -> None:
        scene, visible = self.scene, self.visible
        radius = max(self.radius, 4.5) if len(visible) <= 60 < len(self.places) else self.radius
        if scene.colours is not None:
            canvas.markers(self.visible_places, scene.colours[visible], radius, scene.by_group)
            return
        many = len(visible) > 60 and bool(scene.roles)
        canvas.dots(
            self.visible_places,
            canvas.theme.tint("quiet", 0.7) if many else canvas.theme.ink,
            radius,
        )
        for role, items in scene.item_roles.items():
            larger = len(items) <= 20 and many
            canvas.dots(self.places[items], canvas.theme.colour(role), max(radius, 4 * larger))
