"""The same pictures as TikZ, so that a LaTeX handout is one file."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF

from algorithm.arrays import Floats
from app.handouts.document import TEXT_WIDTH, Figure
from app.handouts.latex_math import escaped
from ui.drawing.canvas import CENTRE, LEFT, RIGHT, Canvas, Points, marker
from ui.drawing.fonts import MIDDLE, Font
from ui.drawing.theme import LIGHT, Dashes
from ui.export.figures import figure_drawing

_POINTS_A_UNIT = 480 / TEXT_WIDTH
_MOST_CELLS = 4096
_ANCHORS = {LEFT: "base west", CENTRE: "base", RIGHT: "base east"}


def _at(x: float, y: float) -> str:
    return f"({x:.1f},{y:.1f})"


class _TikZ(Canvas):
    def __init__(self) -> None:
        self.theme = LIGHT
        self.commands: list[str] = []
        self.colours: set[str] = set()

    def _colour(self, colour: str) -> str:
        self.colours.add(colour[1:].upper())
        return f"c{colour[1:].upper()}"

    def _path(
        self,
        shape: str,
        outline: str = "",
        thickness: float = 1,
        dashes: Dashes = (),
        fill: str = "",
        more: str = "",
    ) -> None:
        size = thickness * _POINTS_A_UNIT
        options = [f"draw={self._colour(outline)},line width={size:.2f}pt"] if outline else []
        if dashes:
            options.append(f"dash pattern=on {dashes[0] * size:.1f}pt off {dashes[1] * size:.1f}pt")
        if fill:
            options.append(f"fill={self._colour(fill)}")
        self.commands.append(rf"\path[{','.join([*options, more])}] {shape};")

    @contextmanager
    def within(
        self, x: float = 0, y: float = 0, scale: float = 1, opacity: float = 1
    ) -> Iterator[None]:
        self.commands.append(
            rf"\begin{{scope}}[shift={{{_at(x, y)}}},scale={scale},opacity={opacity}]"
        )
        yield
        self.commands.append(r"\end{scope}")

    @contextmanager
    def clipped(self, rect: QRectF) -> Iterator[None]:
        # A handout's figure is never zoomed, so nothing lies outside.
        yield

    def text(
        self,
        x: float,
        y: float,
        text: str,
        font: Font,
        colour: str,
        align: float = LEFT,
        upright: bool = False,
    ) -> None:
        size, drop = font.size * _POINTS_A_UNIT, MIDDLE * font.size
        style = rf"font=\fontsize{{{size:.1f}}}{{{size:.1f}}}\sffamily" + r"\bfseries" * font.bold
        options = (
            f"inner sep=0,anchor={_ANCHORS[align]},text={self._colour(colour)},{style}"
            + ",rotate=90" * upright
        )
        place = _at(x + drop, y) if upright else _at(x, y + drop)
        self.commands.append(rf"\node[{options}] at {place} {{{escaped(text)}}};")

    def lines(
        self, segments: Points, colour: str, thickness: float = 1, dashes: Dashes = ()
    ) -> None:
        for start in range(0, len(segments), 50):
            shape = " ".join(f"{_at(*s[:2])}--{_at(*s[2:])}" for s in segments[start : start + 50])
            self._path(shape, colour, thickness, dashes, more="" if dashes else "line cap=rect")

    def hairlines(self, segments: Floats, colour: str) -> None:
        self.lines(segments.tolist(), colour, 0.6)

    def path(
        self, points: Points, colour: str, thickness: float = 1, fill: str | None = None
    ) -> None:
        shape = "--".join(_at(*point) for point in points) + "--cycle" * (fill is not None)
        self._path(shape, colour, thickness, fill=fill or "")

    def box(
        self,
        rect: QRectF,
        fill: str = "",
        outline: str = "",
        thickness: float = 1,
        dashes: Dashes = (),
        radius: float = 6,
    ) -> None:
        shape = f"{_at(rect.left(), rect.top())} rectangle {_at(rect.right(), rect.bottom())}"
        corners = f"rounded corners={radius * _POINTS_A_UNIT:.1f}pt"
        self._path(shape, outline, thickness, dashes, fill, corners)

    def image(self, rect: QRectF, cells: NDArray[np.uint8]) -> None:
        # An even sample of the cells, few enough for TeX's memory.
        rows = min(len(cells), max(64, _MOST_CELLS // cells.shape[1]))
        columns = min(cells.shape[1], _MOST_CELLS // rows)
        wide, tall = rect.width() / columns, rect.height() / rows
        for row, column in np.ndindex(rows, columns):
            cell = cells[row * len(cells) // rows, column * cells.shape[1] // columns]
            corner = _at(rect.left() + column * wide, rect.top() + row * tall)
            # Each reaches under its neighbours, so that no seam shows.
            size = _at(wide + 0.4 * (column + 1 < columns), tall + 0.4 * (row + 1 < rows))
            self._path(f"{corner} rectangle +{size}", fill="#" + cell.tobytes().hex())

    def dots(self, points: Floats, colour: str, radius: float, shape: int = 0) -> None:
        if radius < 2.5:
            # Points that share a spot are drawn once, which keeps TeX within its memory.
            spots = np.unique((points / 2).round() * 2, axis=0)
            self.lines([(x, y, x, y) for x, y in spots], colour, 2 * radius)
        elif marker(shape):
            for corners in (points[:, None] + np.array(marker(shape)) * radius).tolist():
                self.path(corners, "", fill=colour)
        else:
            for x, y in points.tolist():
                self._path(f"{_at(x, y)} circle ({radius * _POINTS_A_UNIT:.1f}pt)", fill=colour)


def as_tikz(figure: Figure) -> str:
    canvas = _TikZ()
    figure_drawing(figure)(canvas)
    return "\n".join([
        rf"\begin{{tikzpicture}}[x={_POINTS_A_UNIT:.4f}pt,y=-{_POINTS_A_UNIT:.4f}pt]",
        *(rf"\definecolor{{c{colour}}}{{HTML}}{{{colour}}}" for colour in sorted(canvas.colours)),
        rf"\useasboundingbox (0,0) rectangle {_at(figure.width, figure.height)};",
        *canvas.commands,
        r"\end{tikzpicture}",
    ])  # fmt: skip
