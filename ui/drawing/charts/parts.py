"""What the charts' pictures have in common."""

import re
from collections.abc import Sequence
from heapq import nlargest
from itertools import islice
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from algorithm.arrays import Ints
from app.explain.notation import filled_lines
from app.lesson.beat_state import Cell
from app.scenes.model import Dendrogram
from ui.drawing.axes import Axis
from ui.drawing.canvas import CENTRE, Canvas
from ui.drawing.dendrogram import DendrogramPicture
from ui.drawing.fonts import Font, elided, width

NOTE = Font(14)

# Rows closer than this have no room for their names.
_NAMED_FROM = 8.5


class Picture:
    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def at(self, point: QPointF) -> Cell | None:
        """The number under a point, as its page counts them."""
        raise NotImplementedError

    def cut_at(self, point: QPointF) -> float | None:
        """The height under a point, if that is on a tree that can be cut."""
        return None

    def name_at(self, cell: Cell) -> str:
        """What a number belongs to, where there may be no room to write it."""
        return ""


def _widest(labels: Sequence[str], size: int) -> float:
    """Of very many, only the longest are measured."""
    return max(width(label, Font(size)) for label in nlargest(200, labels, key=len)) + 1


class LevelNames(NamedTuple):
    """Columns' names written level, each on up to three lines."""

    lines: list[list[str]]
    font: Font

    @staticmethod
    def fitting(names: Sequence[str], room: float) -> "LevelNames | None":
        for font in map(Font, range(16, 11, -1) if len(names) <= 30 else ()):
            words = (re.findall(r"\s*\S+", name) for name in names)
            lines = [
                ["".join(line).strip() for line in wrapped(each, font, room, 4)] for each in words
            ]
            if all(len(each) <= 3 and _widest(["", *each], font.size) <= room for each in lines):
                return LevelNames(lines, font)
        return None

    @property
    def height(self) -> int:
        return max(map(len, self.lines)) * (self.font.size + 2) + 4

    def draw(self, canvas: Canvas, axis: Axis, top: float) -> None:
        for place, lines in enumerate(self.lines):
            for line, text in enumerate(lines):
                y = top + (self.height + (2 * line + 1 - len(lines)) * (self.font.size + 2)) / 2
                canvas.text(axis.place(place), y, text, self.font, canvas.theme.ink, CENTRE)


class RowNames:
    """A name beside every row if they fit; otherwise only the opened row's, over the picture."""

    def __init__(
        self,
        labels: Sequence[str],
        short: Sequence[str],
        order: Ints,
        length: float,
        most: float,
        beside: bool = False,
    ) -> None:
        """A name too wide for `most` is written smaller, then short, and only then cut.

        With `beside`, room is kept even for a single name, so that it covers nothing.
        """
        self._labels, self._order, spacing = labels, order, length / len(order)
        self.all_shown, self.font, self.width = spacing >= _NAMED_FROM, Font(15), 0.0
        if not (self.all_shown or beside):
            return
        size = int(min(max(spacing * 0.92, 9), 18)) if self.all_shown else self.font.size
        least = min(size, 13)
        if _widest(labels, least) > most and short and "…" not in "".join(short):
            self._labels = short
        fitting = (each for each in range(size, least, -1) if _widest(self._labels, each) <= most)
        self.font = Font(next(fitting, least))
        self.width = min(_widest(self._labels, self.font.size), most)

    def draw(
        self,
        canvas: Canvas,
        axis: Axis,
        edge: float,
        align: float,
        opened: int | None,
        upright: bool = False,
    ) -> None:
        """`axis` places the rows, and the names are aligned to `edge` across them."""
        for row in (
            range(len(self._order)) if self.all_shown else [] if opened is None else [opened]
        ):
            name = self._labels[self._order[row]]
            text = elided(name, self.font, self.width or 240)
            along, wide, tall = axis.place(float(row)), width(text, self.font), self.font.size + 4
            side = align if self.width else 1 - align
            if row == opened:
                start = edge - wide * (1 - side if upright else side) - 3
                box = QRectF(start, along - tall / 2, wide + 6, tall)
                flipped = QRectF(box.y(), box.x(), box.height(), box.width())
                canvas.box(flipped if upright else box, canvas.theme.pointed, radius=3)
            x, y = (along, edge) if upright else (edge, along)
            canvas.text(x, y, text, self.font, canvas.theme.ink, side, upright)


def row_at(axis: Axis, place: float, rows: int) -> int | None:
    row = round(axis.value(place))
    return row if 0 <= row < rows else None


def draw_marker(canvas: Canvas, x: float, y: float, colour: int, radius: float = 5) -> None:
    canvas.markers(np.array([[x, y]]), np.array([colour]), radius)


def wrapped(pieces: list[str], font: Font, room: float, most: int) -> list[list[str]]:
    """As many of the pieces as go on so many lines."""
    return list(islice(filled_lines(pieces, lambda piece: width(piece, font), room), most))


class SideTree(DendrogramPicture):
    """A tree on its side that fills `area`, for a chart that names the rows itself."""

    def __init__(self, scene: Dendrogram, area: QRectF, root_left: bool = False) -> None:
        super().__init__(scene, area.adjusted(-10, 0, 0, 24))
        ends = (area.right(), area.left()) if root_left else (area.left(), area.right())
        self.area, self.heights = area, Axis(0, scene.top * 1.07 or 1, *ends)
        self.leaves = Axis(-0.5, scene.tree.items - 0.5, area.top(), area.bottom())
        self.spacing = self.leaves.unit

    def draw_coloured(self, canvas: Canvas) -> None:
        self._draw_axis(canvas)
        self._draw_branches(canvas, 1)
        if self.scene.cut is not None and self.scene.colours is not None:
            self._draw_cut(canvas, self.scene.cut, [])
            self._draw_strip(canvas, self.scene.colours)
