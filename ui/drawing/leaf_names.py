"""The names along a dendrogram: every leaf's if they fit, or else those that the beat is about.

Naming only some of the other leaves would make a merge seem to join the wrong ones.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from app.language import _
from app.lesson.names import text_width
from app.scenes.model import Dendrogram
from ui.drawing.axes import TICK_FONT, Axis
from ui.drawing.canvas import CENTRE, RIGHT, Canvas
from ui.drawing.fonts import LEGIBLE, Font, elided, ems, width

PITCH = 1.06
"""How far apart names must stand, in ems."""
NAMES_SHARE = 0.47
"""The most that names may take of a picture's depth."""

# The least size of the names when the beat is about none of them.
_SMALLEST = 13
_LEADER, _LONGEST_LEADER = 16, 130
# Up to so many leaves are all named, however much that cuts their names.
_ALWAYS_NAMED = 24


def _longest_ems(labels: tuple[str, ...]) -> float:
    """Among thousands, only those with the most characters are measured."""
    length = len if "".join(labels).isascii() else text_width
    return ems(labels if len(labels) <= 300 else sorted(labels, key=length)[-20:])


@dataclass(frozen=True)
class Naming:
    """How the leaves are named."""

    labels: Sequence[str]
    font: Font
    depth: float
    """The room that the names take beside the tree."""
    every: bool = True
    upright: bool = False


@lru_cache(maxsize=8)
def _choices(whole: tuple[str, ...], short: tuple[str, ...]) -> list[tuple[Sequence[str], float]]:
    """The labels that may be used, with the longest's length."""
    # A name that has to be cut is cut here, in the middle and no more than is needed.
    usable = [whole, short] if short and "…" not in "".join(short) else [whole]
    return [(labels, max(_longest_ems(labels), 0.1)) for labels in usable]


def naming(scene: Dendrogram, spacing: float, most_depth: float) -> Naming:
    """The most readable way for leaves that are `spacing` apart."""
    choices = _choices(tuple(scene.labels), tuple(scene.short_labels))
    if not scene.sideways:
        for labels, longest in choices:
            size = min(int((spacing - 6) / longest), 22)
            if size >= LEGIBLE:
                return Naming(labels, Font(size, True), 30)
    every = spacing >= PITCH * (LEGIBLE if scene.roles else _SMALLEST)
    size = int(min(max(spacing * 0.8, LEGIBLE), 20 if scene.sideways else 18))
    size = min(size, int(spacing / PITCH)) if every else LEGIBLE
    spare = 9 + _LEADER * (not every)
    room = most_depth - spare
    labels, longest = next(
        (each for each in choices if int(room / each[1]) >= 0.8 * LEGIBLE), choices[-1]
    )
    fitting = int(room / longest)
    size = min(size, max(fitting, LEGIBLE))
    font, depth = Font(size, spacing > 28 or not every), longest * size + spare
    if scene.sideways:
        return Naming(labels, font, min(max(depth, 130 * (not every)), most_depth), every)
    recognizable = fitting >= 0.7 * LEGIBLE
    if every and (recognizable or not scene.roles or scene.tree.items <= _ALWAYS_NAMED):
        return Naming(labels, font, min(depth, most_depth), upright=True)
    return Naming(scene.labels, Font(LEGIBLE, True), 26 + _LEADER, every=False)


def room_for_names(scene: Dendrogram) -> tuple[int, int]:
    """The least size, along the leaves and across them, at which every leaf is named in full."""
    depth = (_longest_ems(tuple(scene.labels)) * LEGIBLE + 10) / NAMES_SHARE
    return int(scene.tree.items * (PITCH * LEGIBLE + 0.5)) + 110, int(depth) + 1


def spread(wanted: Sequence[float], sizes: Sequence[float], low: float, high: float) -> list[float]:
    """Middles as near those wanted, which are in order, as they can be without overlapping."""
    offsets = [end - size / 2 for end, size in zip(accumulate(sizes), sizes, strict=True)]
    runs: list[list[float]] = []
    for at, offset in zip(wanted, offsets, strict=True):
        runs.append([at - offset])
        while len(runs) > 1 and sum(runs[-2]) / len(runs[-2]) > sum(runs[-1]) / len(runs[-1]):
            runs[-2:] = [runs[-2] + runs[-1]]
    shifts = [min(max(sum(run) / len(run), low), high - sum(sizes)) for run in runs for _at in run]
    return [shift + offset for shift, offset in zip(shifts, offsets, strict=True)]


class _Name(NamedTuple):
    first: float
    last: float
    """Where its first and last leaves lie on the page."""
    text: str
    role: str


class LeafNames:
    def __init__(self, scene: Dendrogram, naming: Naming, leaves: Axis, strip: QRectF) -> None:
        """`strip` is the part of the page that the names have."""
        self._scene, self._naming, self._leaves, self._strip = scene, naming, leaves, strip
        low, high = sorted((leaves.low, leaves.high))
        self._seen = range(max(0, int(np.ceil(low))), min(scene.tree.items - 1, int(high)) + 1)
        self._ends = (
            (strip.top(), strip.bottom()) if scene.sideways else (strip.left(), strip.right())
        )

    def _span(self, cluster: int) -> range:
        """The places of its leaves that are in view."""
        start, size = int(self._scene.layout.start[cluster]), int(self._scene.tree.sizes[cluster])
        return range(max(start, self._seen.start), min(start + size, self._seen.stop))

    def _touched(self) -> dict[int, str]:
        """The clusters in view that the beat is about, without any that holds another."""
        scene = self._scene
        roles = scene.roles or ({} if scene.pointed is None else {scene.pointed: ""})
        if not roles and scene.current is not None:
            roles = dict.fromkeys(scene.tree.pair(scene.current), "")
        spans = {cluster: span for cluster in roles if (span := self._span(cluster))}
        return {
            cluster: roles[cluster]
            for cluster, span in spans.items()
            if not any(other < cluster and spans[other][0] in span for other in spans)
        }

    def _label(self, leaf: int) -> str:
        return self._naming.labels[int(self._scene.layout.order[leaf])]

    def draw(self, canvas: Canvas) -> None:
        touched = self._touched()
        if self._naming.every:
            self._draw_every(canvas, touched)
        elif touched:
            self._draw_touched(canvas, touched)
        elif not self._scene.ruled:
            self._draw_count(canvas)

    def _draw_every(self, canvas: Canvas, touched: dict[int, str]) -> None:
        scene = self._scene
        roles = {leaf: role for cluster, role in touched.items() for leaf in self._span(cluster)}
        pointed = range(0) if scene.pointed is None else self._span(scene.pointed)
        half = self._naming.font.size / 2
        for leaf in self._seen:
            at, role = self._leaves.place(float(leaf)), roles.get(leaf, "")
            if self._ends[0] + half - 1 <= at <= self._ends[1] - half + 1:
                self._draw_name(canvas, self._label(leaf), at, 0, role, leaf in pointed)

    def _draw_count(self, canvas: Canvas) -> None:
        strip, upright = self._strip, self._scene.sideways
        count = f"{len(self._seen):,}"
        text = _("{count} items: too many to name here").format(count=count)
        if width(text, TICK_FONT) + 20 > self._ends[1] - self._ends[0]:
            text = _("{count} items").format(count=count)
        x = strip.right() - 16 if upright else strip.center().x()
        canvas.text(x, strip.center().y(), text, TICK_FONT, canvas.theme.quiet, CENTRE, upright)

    def _names(self, cluster: int, role: str, by_leaf: bool) -> list[_Name]:
        span, place = self._span(cluster), self._leaves.place
        if by_leaf or self._scene.tree.sizes[cluster] == 1:
            places = {leaf: place(float(leaf)) for leaf in span}
            return [_Name(at, at, self._label(leaf), role) for leaf, at in places.items()]
        size = self._scene.tree.sizes[cluster]
        name = self._scene.cluster_name(cluster) or _("{count} items").format(count=f"{size:,}")
        return [_Name(place(float(span[0])), place(float(span[-1])), name, role)]

    def _size(self, text: str) -> float:
        font = self._naming.font
        return font.size + 3 if self._scene.sideways else width(text, font) + 10

    def _draw_touched(self, canvas: Canvas, touched: dict[int, str]) -> None:
        """Leaf by leaf while that fits; then the largest clusters go by their own names."""
        room, font = self._ends[1] - self._ends[0], self._naming.font
        smallest_first = sorted(touched, key=lambda cluster: len(self._span(cluster)))
        # A cluster of more leaves than this would need too long a line to one of them.
        most = 2 * _LONGEST_LEADER / max(LEGIBLE - abs(self._leaves.unit), 6)
        small = [cluster for cluster in smallest_first if len(self._span(cluster)) <= most + 1]
        for count in range(len(small), -1, -1):
            names = sorted(
                name
                for cluster, role in touched.items()
                for name in self._names(cluster, role, cluster in small[:count])
            )
            if not count and sum(self._size(name.text) for name in names) > room:
                share = room / len(names) - 10
                names = [name._replace(text=elided(name.text, font, share)) for name in names]
            wanted = [(name.first + name.last) / 2 for name in names]
            sizes = [self._size(name.text) for name in names]
            places = spread(wanted, sizes, *self._ends)
            if sum(sizes) <= room and np.abs(np.subtract(places, wanted)).max() <= _LONGEST_LEADER:
                break
        pointed = self._scene.pointed is not None and not self._scene.roles
        for (first, last, text, role), at, middle in zip(names, places, wanted, strict=True):
            strokes = [(first, 1, first, 5), (first, 5, last, 5), (last, 1, last, 5)]
            self._draw_strokes(canvas, [*strokes, (middle, 5, at, _LEADER + 3)], role)
            self._draw_name(canvas, text, at, _LEADER, role, pointed)

    def _draw_strokes(
        self, canvas: Canvas, strokes: list[tuple[float, int, float, int]], role: str
    ) -> None:
        """Each end is a place along the leaves, and a depth into the strip."""
        right, top = self._strip.right(), self._strip.top()
        segments = [
            (right - d0, a0, right - d1, a1)
            if self._scene.sideways
            else (a0, top + d0, a1, top + d1)
            for a0, d0, a1, d1 in strokes
        ]
        canvas.lines(segments, canvas.theme.colour(role), 1.2)

    def _draw_name(
        self, canvas: Canvas, text: str, at: float, depth: float, role: str, pointed: bool
    ) -> None:
        naming, strip, sideways = self._naming, self._strip, self._scene.sideways
        if sideways or naming.upright:
            text = elided(text, naming.font, naming.depth - depth - 6)
        wide, tall = width(text, naming.font) + 8, naming.font.size + 6
        if sideways:
            x, y, align = strip.right() - 6 - depth, at, RIGHT
            around = QRectF(x - wide + 4, y - tall / 2, wide, tall)
        elif naming.upright:
            x, y, align = at, strip.top() + 6, RIGHT
            around = QRectF(x - tall / 2, y - 4, tall, wide)
        else:
            x = min(max(at, strip.left() + wide / 2 - 4), strip.right() - wide / 2 + 4)
            y, align = strip.top() + depth + (14 if depth else 17), CENTRE
            around = QRectF(x - wide / 2, y - tall / 2, wide, tall)
        if pointed:
            canvas.box(around, canvas.theme.pointed)
        canvas.text(x, y, text, naming.font, canvas.theme.colour(role), align, naming.upright)
