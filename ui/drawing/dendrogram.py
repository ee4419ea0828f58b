"""The dendrogram, with its heights, its cut and its labels."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from algorithm.arrays import Ints
from app.language import _
from ui.drawing.axes import TICK_FONT
from ui.drawing.canvas import CENTRE, RIGHT, Canvas
from ui.drawing.dendrogram_layout import SMALLEST_LABEL, DendrogramLayout
from ui.drawing.fonts import Font, elided, width

_MOST_HEIGHTS = 24


class DendrogramPicture(DendrogramLayout):
    def draw(self, canvas: Canvas, grown: float = 1) -> None:
        self._draw_axis(canvas)
        with canvas.clipped(self.area.adjusted(-2, -2, 2, 2)):
            self._draw_branches(canvas, grown)
            if grown == 1:
                self._draw_heights(canvas)
        if self.scene.cut is not None:
            self._draw_cut(canvas, self.scene.cut)
        self._draw_labels(canvas)

    def _draw_axis(self, canvas: Canvas) -> None:
        scene, area = self.scene, self.area
        ticks = (
            self.heights.ticks(80 if scene.sideways else 38)
            if scene.top
            else [(self.heights.place(0.0), "0")]
        )
        rules = self.heights.ticks(9) if scene.ruled else ticks
        canvas.lines([self._across(place) for place, _ in rules], canvas.theme.rule)
        tag = -1e9 if scene.cut is None else self.heights.place(min(scene.cut, self.resting_cut))
        for place, text in ticks:
            if abs(place - tag) < (44 if scene.sideways else 18):
                continue
            if not scene.sideways:
                canvas.text(
                    area.left() - 7,
                    max(place, self.rect.top() + 7),
                    text,
                    TICK_FONT,
                    canvas.theme.quiet,
                    RIGHT,
                )
            elif place + width(text, TICK_FONT) / 2 <= self.rect.right():
                canvas.text(place, area.bottom() + 14, text, TICK_FONT, canvas.theme.quiet, CENTRE)

    def _draw_branches(self, canvas: Canvas, grown: float) -> None:
        scene, theme = self.scene, canvas.theme
        segments, owners = self._segments
        if scene.pointed is not None:
            marked = segments[self._inside(owners, scene.pointed)]
            canvas.lines(marked[-390:].tolist(), theme.pointed, self.thickness + 9)
        colours = [theme.ink, *theme.palette]
        shades = np.zeros(len(owners), np.intp)
        if scene.colours is not None:
            numbers = scene.colours[owners]
            shades = np.where(numbers < 0, 0, numbers % len(theme.palette) + 1)
        for cluster, role in scene.roles.items():
            if role in ("a", "b"):
                shades[self._inside(owners, cluster)] = len(colours)
                colours.append(theme.colour(role))
        current = -1 if scene.current is None else scene.tree.items + scene.current
        shades[owners == current] = -1
        used = np.unique(shades).tolist()
        for shade, colour in enumerate(colours):
            if shade in used and len(segments) > 600:
                canvas.hairlines(segments[shades == shade], colour)
            elif shade in used:
                canvas.lines(segments[shades == shade].tolist(), colour, self.thickness)
        if current >= 0:
            canvas.lines(
                self._brackets(np.array([current]), grown)[0].tolist(),
                theme.colour(scene.current_role),
                self.thickness + 1.5,
            )

    def _draw_heights(self, canvas: Canvas) -> None:
        """Each height beside its bar, the latest first, wherever that covers nothing."""
        scene, items = self.scene, self.scene.tree.items
        current = [] if scene.current is None else [items + scene.current]
        branches = self._shown[0][::-1][: _MOST_HEIGHTS if self.spacing > 12 else 6].tolist()
        clusters = np.array(current + [c for c in branches if c not in current], np.intp)
        if not len(clusters):
            return
        size, spots, texts = min(max(int(self.spacing * 0.36), 14), 20), [], []
        for cluster, bar in zip(
            clusters.tolist(), self._brackets(clusters)[:, 1].tolist(), strict=True
        ):
            font = Font(max(size, 17), True) if cluster in current else Font(size)
            texts.append((scene.height_text(self._levels[cluster]), font))
            spots.append(self._spots(bar, width(*texts[-1]) + 4, font.size))
        covering, taken = self._covering(spots), list[QRectF]()
        for cluster, (text, font), own, covers in zip(
            clusters, texts, spots, covering, strict=True
        ):
            inside = [
                (spot, covered)
                for spot, covered in zip(own, covers, strict=True)
                if self.area.contains(spot)
            ]
            free = [
                spot
                for spot, covered in inside
                if not covered and not any(map(spot.intersects, taken))
            ]
            if not free and inside and cluster in current:
                free = [inside[0][0]]
                canvas.box(free[0].adjusted(-1, -2, 1, 2), canvas.theme.card, radius=3)
            if free:
                colour, middle = (
                    canvas.theme.colour(scene.current_role)
                    if cluster in current
                    else canvas.theme.quiet,
                    free[0].center(),
                )
                canvas.text(middle.x(), middle.y(), text, font, colour, CENTRE)
                taken.append(free[0])

    def _covering(self, spots: list[list[QRectF]]) -> list[list[bool]]:
        """Whether each spot lies on a branch or on the cut."""
        lines, cut = self._segments[0], self.scene.cut
        if cut is not None:
            lines = np.vstack([lines, self._across(self.heights.place(cut))])
        corners = np.array([[spot.getCoords() for spot in own] for own in spots])[..., None]
        touching = np.ones((), bool)
        for axis in (0, 1):
            low, high = (
                end(lines[:, axis], lines[:, axis + 2]) for end in (np.minimum, np.maximum)
            )
            touching = (
                touching & (low < corners[:, :, axis + 2] + 1) & (high > corners[:, :, axis] - 1)
            )
        return [list(own) for own in np.asarray(touching.any(axis=2)).tolist()]

    def _spots(self, bar: list[float], wide: float, tall: float) -> list[QRectF]:
        x, y = (bar[0] + bar[2]) / 2, (bar[1] + bar[3]) / 2
        if self.scene.sideways:
            corners = [(x + 4, y - tall / 2), (x + 4, y - tall - 3), (x - wide - 4, y - tall / 2)]
        else:
            above, below = y - tall - 4, y + 5
            corners = [
                (x - wide / 2, above),
                (x - wide / 2, below),
                (x + 3, above),
                (x - wide - 3, above),
            ]
        return [QRectF(*corner, wide, tall) for corner in corners]

    def draw_cut_handle(self, canvas: Canvas) -> None:
        canvas.lines(
            [self._across(self.heights.place(self.resting_cut))], canvas.theme.quiet, 1.5, (3, 2)
        )
        self._draw_tag(canvas, _("Drag to cut"), self.area.topRight(), canvas.theme.quiet)

    def _draw_cut(self, canvas: Canvas, height: float) -> None:
        """Its height is written over the axis, where it hides no branch."""
        if height < self.heights.low:
            return
        place = self.heights.place(min(height, self.resting_cut))
        canvas.lines([self._across(place)], canvas.theme.wrong, 2, (3, 2))
        at = QPointF(place, self.rect.bottom()) if self.scene.sideways else QPointF(0, place)
        self._draw_tag(canvas, self.scene.height_text(height), at, canvas.theme.wrong)

    def _draw_tag(self, canvas: Canvas, text: str, near: QPointF, colour: str) -> None:
        rect, font = self.rect, Font(14, True)
        tag = QRectF(0, 0, width(text, font) + 12, 22)
        tag.moveCenter(near)
        tag.moveLeft(min(max(tag.left(), rect.left()), rect.right() - tag.width()))
        tag.moveTop(min(max(tag.top(), rect.top()), rect.bottom() - tag.height()))
        canvas.box(tag, colour, radius=10)
        canvas.text(tag.center().x(), tag.center().y(), text, font, canvas.theme.card, CENTRE)

    def _draw_labels(self, canvas: Canvas) -> None:
        scene, area, theme = self.scene, self.area, canvas.theme
        if scene.sideways or self._upright:
            font = Font(self._label_size(self.spacing), self.spacing > 22)
            room = (
                (
                    area.left() - self.rect.left()
                    if scene.sideways
                    else self.rect.bottom() - area.bottom()
                )
                - 7
                - self._strip
            )
            leaves = self.labelled_leaves(
                font.size * (1.05 if self.spacing > font.size * 1.05 else 2)
            )
        else:
            font = Font(
                int(np.clip((self.spacing - 6) / max(self._longest, 0.1), SMALLEST_LABEL, 22)),
                True,
            )
            room = max(self.spacing - 2, self._longest * font.size + 2)
            leaves = self.labelled_leaves(room)
        items = scene.layout.order[leaves]
        roles = [""] * len(leaves)
        for cluster, role in (
            *sorted(scene.roles.items(), reverse=True),
            (scene.pointed, "pointed"),
        ):
            if cluster is not None and (role != "new" or len(scene.roles) == 1):
                for index in np.flatnonzero(self._inside(items, cluster)).tolist():
                    roles[index] = role
        for leaf, item, role in zip(leaves, items.tolist(), roles, strict=True):
            text, along = elided(scene.labels[item], font, room), self.leaves.place(float(leaf))
            wide, tall = width(text, font) + 8, font.size + 6
            if scene.sideways:
                x, y, align = area.left() - 6 - self._strip, along, RIGHT
                around = QRectF(x - wide + 4, y - tall / 2, wide, tall)
            elif self._upright:
                x, y, align = along, area.bottom() + 6 + self._strip, RIGHT
                around = QRectF(x - tall / 2, y - 4, tall, wide)
            else:
                x, y, align = along, area.bottom() + 17 + self._strip, CENTRE
                around = QRectF(x - wide / 2, y - tall / 2, wide, tall)
            if role == "pointed":
                canvas.box(around, theme.pointed)
            canvas.text(x, y, text, font, theme.colour(role), align, self._upright)
        if scene.colours is not None:
            self._draw_strip(canvas, scene.colours)

    def _draw_strip(self, canvas: Canvas, colours: Ints) -> None:
        """Each leaf's marker, as among the points; for many leaves, a band of colour."""
        low, high = sorted((self.leaves.low, self.leaves.high))
        leaves = np.arange(
            max(0, np.ceil(low)), min(high, self.scene.tree.items - 0.5), max(1, 1 / self.spacing)
        ).astype(np.intp)
        numbers = colours[self.scene.layout.order[leaves]]
        along = self.leaves.place(leaves.astype(float))
        beside = np.full(
            len(along), self.area.left() - 8 if self.scene.sideways else self.area.bottom() + 8
        )
        points = np.column_stack([beside, along] if self.scene.sideways else [along, beside])
        canvas.markers(points, numbers, min(4.5, max(2, self.spacing * 0.42)))
