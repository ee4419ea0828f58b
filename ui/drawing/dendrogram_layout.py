"""Where a dendrogram's branches lie on the page. One narrower than a pixel is a single stroke."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF

from algorithm.arrays import Floats, Ints
from app.scenes.model import Dendrogram
from ui.drawing.axes import TICK_FONT, WHOLE, Axis, Values, Window
from ui.drawing.fonts import Font, width
from ui.drawing.leaf_names import NAMES_SHARE, naming


def _height_axis(top: float, start: float, end: float, headroom: float) -> Axis:
    """With room above the last merge for its height."""
    length = abs(end - start)
    return Axis(0, top * length / max(length - headroom, length / 2, 1e-9) or 1, start, end)


class DendrogramLayout:
    def __init__(self, scene: Dendrogram, rect: QRectF, window: Window = WHOLE) -> None:
        self.scene, self.rect = scene, rect
        items = scene.tree.items
        top = scene.top or 1.0
        ticks = _height_axis(top, 0, max(rect.height() * 0.45, 50), 33).ticks(12)
        tick_width = max(width(text, TICK_FONT) for _, text in ticks)
        strip = 10 * (scene.colours is not None or scene.groups is not None)
        first, last = scene.part or (0, items - 1)
        if scene.sideways:
            along = Axis(last + 0.5, first - 0.5, rect.bottom() - 24, rect.top() + 4)
            self.leaves, depth = along.zoomed(window[1]), rect.width()
        else:
            along = Axis(first - 0.5, last + 0.5, rect.left() + tick_width + 10, rect.right() - 4)
            self.leaves, depth = along.zoomed(window[0]), rect.height()
        self.spacing = abs(self.leaves.unit)
        self.thickness = 1.0 if self.spacing < 8 else min(self.spacing / 9 + 0.4, 3)
        # A page cannot grow, so there the names may take more of it.
        self.naming = names = naming(
            scene, self.spacing, depth * (0.7 if scene.part else NAMES_SHARE)
        )
        if scene.sideways:
            self.area = area = rect.adjusted(names.depth + strip, 4, -6, -24)
            headroom = width(scene.height_text(top), Font(18, True)) + 10
            self.heights = _height_axis(top, area.left(), area.right(), headroom).zoomed(window[0])
            self._names = QRectF(rect.left(), rect.top(), names.depth, area.height() + 6)
        else:
            self.area = area = rect.adjusted(tick_width + 10, 2, -4, -names.depth - strip)
            self.heights = _height_axis(top, area.bottom(), area.top(), 33).zoomed(window[1])
            self._names = QRectF(
                rect.left(), rect.bottom() - names.depth, rect.width(), names.depth
            )

    def _turned(self, along: Values, up: Values) -> tuple[Values, Values]:
        """From places along the leaves and up the heights to x and y, or back."""
        return (up, along) if self.scene.sideways else (along, up)

    def point(self, leaf: float, height: float) -> QPointF:
        return QPointF(*self._turned(self.leaves.place(leaf), self.heights.place(height)))

    def height_at(self, point: QPointF) -> float:
        return self.heights.value(self._turned(point.x(), point.y())[1])

    def _on_page(self, segments: Floats) -> Floats:
        """From (leaf, height, leaf, height), cut off a little way outside the area."""
        along, up = self.leaves.place(segments[..., 0::2]), self.heights.place(segments[..., 1::2])
        (x, y), area = self._turned(along, up), self.area.adjusted(-20, -20, 20, 20)
        x, y = x.clip(area.left(), area.right()), y.clip(area.top(), area.bottom())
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
            ends = scene.layout.x[scene.layout.children[branches].T]
            places = *self.leaves.place(ends), self.heights.place(scene.heights[branches])
            keys = 4096 ** np.arange(3) @ (np.clip(places, -20, 6000) / 1.5 + 20).astype(np.int64)
            branches = np.sort(branches[::-1][np.unique(keys[::-1], return_index=True)[1]])
        return branches + tree.items, strokes + tree.items

    def _brackets(self, clusters: Ints, grown: float = 1) -> Floats:
        """For each cluster, its left stem, its bar and its right stem."""
        scene, levels = self.scene, self._levels
        left, right = scene.layout.children[clusters - scene.tree.items].T
        x0, x1 = scene.layout.x[left], scene.layout.x[right]
        y0, y1, top = levels[left], levels[right], levels[clusters]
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
            leaf = round(self.leaves.value(self._turned(point.x(), point.y())[0]))
            order = self.scene.layout.order
            return int(order[leaf]) if 0 <= leaf < len(order) else None
        segments, owners = self._segments
        if not len(owners):
            return None
        at, ends = np.array([point.x(), point.y()]), segments.reshape(-1, 2, 2)
        away = np.hypot(*(at.clip(ends.min(axis=1), ends.max(axis=1)) - at).T)
        # Where a stem meets a bar, the bar is what was meant.
        _along, up = self._turned(*ends.T)
        away += 0.5 * (up[0] != up[1])
        return int(owners[away.argmin()]) if away.min() <= 9 else None

    def _across(self, place: float) -> tuple[float, float, float, float]:
        area = self.area
        if self.scene.sideways:
            return place, area.top(), place, area.bottom()
        return area.left(), place, area.right(), place

    @property
    def resting_cut(self) -> float:
        """Where the cut line waits until it is first dragged."""
        return self.heights.value(self.heights.end + (-2 if self.scene.sideways else 2))
