"""The dendrogram, with its heights, its cut and its labels."""

import math
from itertools import compress

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF

from algorithm.arrays import Floats, Ints
from app.language import _
from ui.drawing.axes import TICK_FONT
from ui.drawing.badges import badge_at, draw_badge, moved_inside
from ui.drawing.canvas import CENTRE, RIGHT, Canvas
from ui.drawing.dendrogram_layout import DendrogramLayout
from ui.drawing.fonts import LEGIBLE, Font, width
from ui.drawing.leaf_names import LeafNames, spread

_MOST_HEIGHTS = 24
_CLEARANCE = 7
_BADGE_PITCH = 26
_TAG_FONT = Font(LEGIBLE, True)


class DendrogramPicture(DendrogramLayout):
    def draw(self, canvas: Canvas, grown: float = 1, cut_handle: bool = False) -> None:
        """With `cut_handle`, an uncut tree shows where to take hold of the cut."""
        scene = self.scene
        self._draw_axis(canvas)
        with canvas.clipped(self.area.adjusted(-2, -2, 2, 2)):
            self._draw_bands(canvas)
            self._draw_branches(canvas, grown)
        taken: list[QRectF] = []
        if scene.cut is not None:
            self._draw_cut(canvas, scene.cut, taken)
        elif cut_handle:
            self._draw_cut_handle(canvas, taken)
        if grown == 1:
            self._draw_heights(canvas, taken)
        LeafNames(scene, self.naming, self.leaves, self._names).draw(canvas)
        if (numbers := scene.colours if scene.groups is None else scene.groups) is not None:
            self._draw_strip(canvas, numbers)

    def _draw_axis(self, canvas: Canvas) -> None:
        scene, area = self.scene, self.area
        ticks = (
            self.heights.ticks(80 if scene.sideways else min(38, max(area.height() / 5, 22)))
            if scene.top
            else [(self.heights.place(0.0), "0")]
        )
        rules = self.heights.ticks(9) if scene.ruled else ticks
        canvas.lines([self._across(place) for place, _ in rules], canvas.theme.rule)
        tag = -1e9 if scene.cut is None else self.heights.place(min(scene.cut, self.resting_cut))
        for place, text in ticks:
            if abs(place - tag) < (self._tag_reach(text) if scene.sideways else 21):
                continue
            if not scene.sideways:
                y = max(place, self.rect.top() + 8)
                canvas.text(area.left() - 7, y, text, TICK_FONT, canvas.theme.quiet, RIGHT)
            elif place + width(text, TICK_FONT) / 2 <= self.rect.right():
                canvas.text(place, area.bottom() + 14, text, TICK_FONT, canvas.theme.quiet, CENTRE)

    def _tag_reach(self, tick: str) -> float:
        """How near to the cut a tick's number may be, along a tree that lies on its side."""
        return width(self.scene.height_text(self.scene.top), _TAG_FONT) + width(tick, TICK_FONT) / 2

    def _draw_bands(self, canvas: Canvas) -> None:
        """While known groups have the colours, each cluster of the cut stands on a grey band."""
        scene = self.scene
        if scene.groups is None or scene.cut is None:
            return
        for cluster in scene.numbers:
            start, inset = float(scene.layout.start[cluster]) - 0.5, min(2 / self.spacing, 0.3)
            end = start + float(scene.tree.sizes[cluster])
            band = QRectF(self.point(start + inset, 0), self.point(end - inset, scene.cut))
            canvas.box(band.normalized() & self.area, canvas.theme.tint("quiet", 0.16), radius=3)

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
        for shade in np.flatnonzero(np.bincount(shades + 1)[1:]).tolist():
            if len(segments) > 600 or self.spacing < 2:
                canvas.hairlines(segments[shades == shade], colours[shade])
            else:
                canvas.lines(segments[shades == shade].tolist(), colours[shade], self.thickness)
        if current >= 0:
            canvas.lines(
                self._brackets(np.array([current]), grown)[0].tolist(),
                theme.colour(scene.current_role),
                self.thickness + 1.5,
            )

    def _draw_heights(self, canvas: Canvas, taken: list[QRectF]) -> None:
        """Each height beside its bar, the latest first, where it can belong to no other."""
        scene, items = self.scene, self.scene.tree.items
        current = [] if scene.current is None else [items + scene.current]
        branches = self._shown[0][::-1][: _MOST_HEIGHTS if self.spacing > 12 else 6].tolist()
        clusters = np.array(current + [c for c in branches if c not in current], np.intp)
        if not len(clusters):
            return
        # A finished tree is about all of its heights.
        least = LEGIBLE if scene.joined == items - 1 else 14
        size, spots, texts = min(max(int(self.spacing * 0.36), least), 20), [], []
        bars = self._brackets(clusters)[:, 1]
        for cluster, bar in zip(clusters.tolist(), bars.tolist(), strict=True):
            font = Font(max(size, 17), True) if cluster in current else Font(size)
            texts.append((scene.height_text(self._levels[cluster]), font))
            spots.append(self._spots(bar, width(*texts[-1]) + 4, font.size))
        usable = self._usable(spots, bars).tolist()
        for cluster, (text, font), own, fine in zip(clusters, texts, spots, usable, strict=True):
            inside = filter(self.area.contains, compress(own, fine))
            spot = next((each for each in inside if not any(map(each.intersects, taken))), None)
            colour = canvas.theme.colour(scene.current_role if cluster in current else "quiet")
            if spot is None and cluster in current and self.area.intersects(own[0]):
                # A frame in the bar's own colour says whose it is.
                spot = moved_inside(own[0].adjusted(-2, -2, 2, 2), self.area)
                canvas.box(spot, canvas.theme.card, colour, 1.2, radius=4)
            if spot is not None:
                canvas.text(spot.center().x(), spot.center().y(), text, font, colour, CENTRE)
                taken.append(spot)

    def _usable(self, spots: list[list[QRectF]], bars: Floats) -> NDArray[np.bool_]:
        """Whether each spot covers no line, and is plainly nearer to its own bar than to others."""
        corners = np.array([[spot.getCoords() for spot in own] for own in spots])
        left, top, right, bottom = corners.transpose(2, 0, 1)[..., None]

        def gaps(x0: Floats, y0: Floats, x1: Floats, y1: Floats) -> Floats:
            across = np.maximum(np.minimum(x0, x1) - right, left - np.maximum(x0, x1)).clip(0)
            down = np.maximum(np.minimum(y0, y1) - bottom, top - np.maximum(y0, y1)).clip(0)
            return np.asarray(np.sqrt(across * across + down * down))

        lines, cut = self._segments[0], self.scene.cut
        if cut is not None:
            lines = np.vstack([lines, self._across(self.heights.place(cut))])
        away, every_bar = gaps(*lines.T), slice(1, 3 * len(self._shown[0]), 3)
        near = away[..., every_bar] < gaps(*bars.T[..., None, None]) + _CLEARANCE
        return np.asarray((away >= 1).all(axis=2) & (near.sum(axis=2) <= 1))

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

    def _draw_cut_handle(self, canvas: Canvas, taken: list[QRectF]) -> None:
        place = self.heights.place(self.resting_cut)
        canvas.lines([self._across(place)], canvas.theme.quiet, 1.5, (3, 2))
        text, font = _("Drag to cut"), Font(14, True)
        taken.append(self._draw_tag(canvas, text, font, self.area.topRight(), canvas.theme.quiet))

    def _draw_cut(self, canvas: Canvas, height: float, taken: list[QRectF]) -> None:
        """Its height is written over the axis, and each cluster's number on its stem."""
        scene, theme = self.scene, canvas.theme
        if height < self.heights.low:
            return
        text, height = scene.height_text(height), min(height, self.resting_cut)
        place = self.heights.place(height)
        canvas.lines([self._across(place)], theme.wrong, 2, (3, 2))
        at = QPointF(place, self.rect.bottom())
        if not scene.sideways:
            at = QPointF(0, min(place, self.area.bottom() - 6))
        taken.append(self._draw_tag(canvas, text, _TAG_FONT, at, theme.wrong))
        self._draw_badges(canvas, place, taken)

    def _draw_badges(self, canvas: Canvas, cut: float, taken: list[QRectF]) -> None:
        """Along the cut. One that has to make way has a line to its cluster."""
        scene, area, sideways = self.scene, self.area, self.scene.sideways
        low, high = (area.top(), area.bottom()) if sideways else (area.left(), area.right())
        stems = {c: self.leaves.place(float(scene.layout.x[c])) for c in scene.numbers}
        clusters = [cluster for cluster, stem in stems.items() if low <= stem <= high]
        if not sideways:
            low = max(low, taken[-1].right() + 1)
        # The largest clusters come first, and keep their badges if not all have room.
        clusters = sorted(clusters[: int(max(high - low, 0) / _BADGE_PITCH)], key=stems.__getitem__)
        places = spread([stems[c] for c in clusters], [_BADGE_PITCH] * len(clusters), low, high)
        foot = cut + math.copysign(24, -self.heights.unit)
        foot = min(max(foot, min(cut, self.heights.start)), max(cut, self.heights.start))
        for cluster, place in zip(clusters, places, strict=True):
            number, colours, theme = scene.numbers[cluster], scene.colours, canvas.theme
            colour = theme.ink if colours is None else theme.of_number(colours[cluster])
            line = [self._turned(place, cut), self._turned(stems[cluster], foot)]
            if abs(place - stems[cluster]) > 8:
                canvas.path(line, theme.card, 4)
                canvas.path(line, colour, 1.5)
            taken.append(moved_inside(badge_at(number, QPointF(*line[0])), area))
            draw_badge(canvas, number, taken[-1], colour)

    def _draw_tag(self, canvas: Canvas, text: str, font: Font, near: QPointF, fill: str) -> QRectF:
        tag = QRectF(0, 0, width(text, font) + 12, 22)
        tag.moveCenter(near)
        tag = moved_inside(tag, self.rect)
        canvas.box(tag, fill, radius=10)
        canvas.text(tag.center().x(), tag.center().y(), text, font, canvas.theme.card, CENTRE)
        return tag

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
        points = np.column_stack(self._turned(along, beside))
        radius = min(4.5, max(2, self.spacing * 0.42))
        canvas.markers(points, numbers, radius, self.scene.groups is not None)
