"""The dendrogram. Branches narrower than a pixel are drawn as one stroke."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF

from algorithm.arrays import Floats, Ints
from app.language import _
from app.lesson.scenes import Dendrogram
from ui.drawing.axes import TICK_FONT, WHOLE, Axis, Window
from ui.drawing.canvas import CENTRE, RIGHT, Canvas
from ui.drawing.fonts import Font, elided, width

_SMALLEST_LABEL = 13
_MOST_HEIGHTS = 24


class DendrogramPicture:
    def __init__(self, scene: Dendrogram, rect: QRectF, window: Window = WHOLE) -> None:
        self.scene, self.rect = scene, rect
        items = scene.tree.items
        top = scene.top or 1.0
        ticks = Axis(0, top * 1.4, 0, 300).ticks(50)
        tick_width = max(width(text, TICK_FONT) for _, text in ticks)
        self._longest = (
            max(width(label, Font(100, True)) for label in scene.labels[:: items // 40 + 1]) / 100
        )
        self._strip = 10 * (scene.colours is not None)
        if scene.sideways:
            size = self._label_size((rect.height() - 26) / items)
            margin = min(self._longest * size, rect.width() * 0.34) + 10 + self._strip
            self.area = area = rect.adjusted(margin, 4, -6, -24)
            headroom = width(scene.height_text(top), Font(18, True)) + 10
            self.leaves = Axis(items - 0.5, -0.5, area.bottom(), area.top()).zoomed(window[1])
            self.heights = _height_axis(top, area.left(), area.right(), headroom).zoomed(window[0])
            self._upright = False
        else:
            spacing = (rect.width() - tick_width - 14) / items
            self._upright = self._longest * 15 > spacing - 4 and self._longest > 0.8
            margin = 30.0
            if self._upright:
                margin = min(self._longest * self._label_size(spacing), rect.height() * 0.32) + 8
            self.area = area = rect.adjusted(tick_width + 10, 2, -4, -margin - self._strip)
            self.leaves = Axis(-0.5, items - 0.5, area.left(), area.right()).zoomed(window[0])
            self.heights = _height_axis(top, area.bottom(), area.top(), 33).zoomed(window[1])
        self.spacing = abs(self.leaves.unit)
        self.thickness = 1.0 if self.spacing < 8 else min(self.spacing / 9 + 0.4, 3)

    def _label_size(self, spacing: float) -> int:
        return int(min(max(spacing * 0.8, _SMALLEST_LABEL), 20 if self.scene.sideways else 16))

    def point(self, leaf: float, height: float) -> QPointF:
        along, up = self.leaves.place(leaf), self.heights.place(height)
        return QPointF(up, along) if self.scene.sideways else QPointF(along, up)

    def height_at(self, point: QPointF) -> float:
        return self.heights.value(point.x() if self.scene.sideways else point.y())

    def _on_page(self, segments: Floats) -> Floats:
        """From (leaf, height, leaf, height), cut off a little way outside the area."""
        along, up = self.leaves.place(segments[..., 0::2]), self.heights.place(segments[..., 1::2])
        x, y = (up, along) if self.scene.sideways else (along, up)
        area = self.area
        x, y = (
            x.clip(area.left() - 20, area.right() + 20),
            y.clip(area.top() - 20, area.bottom() + 20),
        )
        return np.stack([x[..., 0], y[..., 0], x[..., 1], y[..., 1]], axis=-1)

    @cached_property
    def _levels(self) -> Floats:
        return np.append(np.zeros(self.scene.tree.items), self.scene.heights)

    @cached_property
    def _shown(self) -> tuple[Ints, Ints]:
        """The merged clusters in view: those drawn as branches, and those drawn as one stroke."""
        scene, tree = self.scene, self.scene.tree
        made = slice(tree.items, tree.items + scene.joined)
        start, sizes = scene.layout.start[made], tree.sizes[made]
        low, high = sorted((self.leaves.low, self.leaves.high))
        seen = (start <= high + 1) & (start + sizes >= low)
        fewest = 2 / self.spacing
        parent = tree.parent[made]
        topmost = (parent >= made.stop) | (tree.sizes.take(parent, mode="clip") >= fewest)
        wide = sizes >= fewest
        branches, strokes = np.flatnonzero(seen & wide), np.flatnonzero(seen & ~wide & topmost)
        if len(branches) > 600:
            # In a chain every cluster is wide, but most bars fall on the same pixels.
            bars = (self._brackets(branches + tree.items)[:, 1] / 1.5).astype(np.int64) + 20
            keys = bars[::-1] @ 4096 ** np.arange(4)
            branches = np.sort(branches[::-1][np.unique(keys, return_index=True)[1]])
        return branches + tree.items, strokes + tree.items

    def _brackets(self, clusters: Ints, grown: float = 1) -> Floats:
        """For each cluster, its left stem, its bar and its right stem."""
        scene, levels = self.scene, self._levels
        left, right = scene.layout.children[clusters - scene.tree.items].T
        x0, x1, y0, y1, top = (
            scene.layout.x[left],
            scene.layout.x[right],
            levels[left],
            levels[right],
            levels[clusters],
        )
        top = top + (np.maximum(y0, y1) - top) * (1 - grown)
        parts = [[x0, y0, x0, top], [x0, top, x1, top], [x1, y1, x1, top]]
        return self._on_page(np.array(parts).transpose(2, 0, 1))

    @cached_property
    def _segments(self) -> tuple[Floats, Ints]:
        """Every stroke on the page, and the cluster that it belongs to."""
        branches, strokes = self._shown
        x = self.scene.layout.x[strokes]
        single = self._on_page(np.column_stack([x, np.zeros(len(x)), x, self._levels[strokes]]))
        segments = np.concatenate([self._brackets(branches).reshape(-1, 4), single])
        return segments, np.concatenate([branches.repeat(3), strokes])

    def _inside(self, clusters: Ints, ancestor: int) -> NDArray[np.bool_]:
        start = self.scene.layout.start
        offset = start[clusters] - start[ancestor]
        return np.asarray(
            (offset >= 0) & (offset < self.scene.tree.sizes[ancestor]) & (clusters <= ancestor)
        )

    def cluster_at(self, point: QPointF) -> int | None:
        """The branch or the leaf under a point."""
        if self.height_at(point) < self.heights.low:
            leaf = round(self.leaves.value(point.y() if self.scene.sideways else point.x()))
            order = self.scene.layout.order
            return int(order[leaf]) if 0 <= leaf < len(order) else None
        segments, owners = self._segments
        if not len(owners):
            return None
        at, ends = np.array([point.x(), point.y()]), segments.reshape(-1, 2, 2)
        away = np.hypot(*(at.clip(ends.min(axis=1), ends.max(axis=1)) - at).T)
        # Where a stem meets a bar, the bar is what was meant.
        away += 0.5 * (
            ends[:, 0, int(not self.scene.sideways)] != ends[:, 1, int(not self.scene.sideways)]
        )
        return int(owners[away.argmin()]) if away.min() <= 9 else None

    def draw(self, canvas: Canvas, grown: float = 1) -> None:
        self._draw_axis(canvas)
        with canvas.clipped(self.area.adjusted(-2, -2, 2, 2)):
            self._draw_branches(canvas, grown)
            if grown == 1:
                self._draw_heights(canvas)
        if self.scene.cut is not None:
            self._draw_cut(canvas, self.scene.cut)
        self._draw_labels(canvas)

    def _across(self, place: float) -> tuple[float, float, float, float]:
        area = self.area
        if self.scene.sideways:
            return place, area.top(), place, area.bottom()
        return area.left(), place, area.right(), place

    def _draw_axis(self, canvas: Canvas) -> None:
        scene, area = self.scene, self.area
        ticks = (
            self.heights.ticks(80 if scene.sideways else 38)
            if scene.top
            else [(self.heights.place(0.0), "0")]
        )
        canvas.lines([self._across(place) for place, _ in ticks], canvas.theme.rule)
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
                theme.merged,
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
                    canvas.theme.merged if cluster in current else canvas.theme.quiet,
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

    @property
    def resting_cut(self) -> float:
        """Where the cut line waits until it is first dragged."""
        return self.heights.value(self.heights.end + (-2 if self.scene.sideways else 2))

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

    def labelled_leaves(self, room: float) -> list[int]:
        """The positions whose labels fit, beginning with those that the beat is about."""
        scene = self.scene
        low, high = sorted((self.leaves.low, self.leaves.high))
        first, last = max(0, int(np.ceil(low))), min(scene.tree.items - 1, int(high))
        stride = max(1, int(np.ceil(room / self.spacing)))
        special = [
            c for c in (scene.pointed, *scene.roles) if c is not None and c < scene.tree.items
        ]
        chosen: list[int] = []
        for leaf in scene.layout.start[special].tolist():
            if first <= leaf <= last and all(abs(leaf - other) >= stride for other in chosen):
                chosen.append(leaf)
        regular = range(-(-first // stride) * stride, last + 1, stride)
        return chosen + [
            leaf for leaf in regular if all(abs(leaf - other) >= stride for other in chosen)
        ]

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
                int(np.clip((self.spacing - 6) / max(self._longest, 0.1), _SMALLEST_LABEL, 22)),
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


def _height_axis(top: float, start: float, end: float, headroom: float) -> Axis:
    """With room above the last merge for its height."""
    length = abs(end - start)
    return Axis(0, top * length / max(length - headroom, length / 2, 1e-9) or 1, start, end)
