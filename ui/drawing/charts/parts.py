"""What the charts' pictures have in common."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from app.lesson.beat_state import Cell
from app.scenes.model import Dendrogram
from ui.drawing.axes import Axis
from ui.drawing.canvas import Canvas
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


class RowNames:
    """A name beside every row if they fit; otherwise only the opened row's, over the picture."""

    def __init__(self, name: Callable[[int], str], rows: int, length: float, most: float) -> None:
        self._name, self._rows, spacing = name, rows, length / rows
        self.all_shown = spacing >= _NAMED_FROM
        self.font = Font(int(min(max(spacing * 0.92, 9), 18)) if self.all_shown else 15)
        widest = max(width(name(row), self.font) for row in range(rows)) if self.all_shown else 0
        self.width = min(widest + 1, most)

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
        for row in range(self._rows) if self.all_shown else [opened] * (opened is not None):
            if row is None:
                continue
            text = elided(self._name(row), self.font, self.width if self.all_shown else 160)
            along, wide, tall = axis.place(float(row)), width(text, self.font), self.font.size + 4
            side = align if self.all_shown else 1 - align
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
    lines: list[list[str]] = []
    taken = room
    for piece in pieces:
        wide = width(piece, font)
        if not lines or taken + wide > room:
            if len(lines) == most:
                break
            lines.append([])
            taken = 0
        lines[-1].append(piece)
        taken += wide
    return lines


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
