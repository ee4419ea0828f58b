"""The few strokes that every picture is made of."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import starmap

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QByteArray, QDataStream, QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QImage,
    QPaintEngine,
    QPainter,
    QPainterPath,
    QPen,
    QPolygonF,
)

from algorithm.arrays import Floats, Ints
from app.lesson.display_text import in_order
from ui.drawing.fonts import MIDDLE, Font, qt_font, width
from ui.drawing.theme import Dashes, Theme

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0

Points = Sequence[Sequence[float]]

_MARKERS: list[Points] = [
    [],
    [(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)],
    [(0, -1.3), (1.2, 0.85), (-1.2, 0.85)],
    [(0, -1.3), (1.2, 0), (0, 1.3), (-1.2, 0)],
    [(0, 1.3), (1.2, -0.85), (-1.2, -0.85)],
]


@lru_cache(maxsize=512)
def _pen(colour: str, thickness: float = 1, dashes: Dashes = ()) -> QPen:
    if not colour:
        return QPen(Qt.PenStyle.NoPen)
    pen = QPen(QColor(colour), thickness, c=Qt.PenCapStyle.SquareCap, j=Qt.PenJoinStyle.RoundJoin)
    if dashes:
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        pen.setDashPattern(dashes)
    return pen


@lru_cache(maxsize=256)
def _brush(colour: str) -> QBrush:
    return QBrush(QColor(colour)) if colour else QBrush()


def marker(shape: int) -> Points:
    """The corners of a marker of radius 1; none for a circle."""
    return _MARKERS[shape % len(_MARKERS)]


class Canvas:
    def __init__(self, painter: QPainter, theme: Theme) -> None:
        self.painter, self.theme = painter, theme
        # Otherwise a line that begins with a right-to-left name would run backwards.
        painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)

    @contextmanager
    def within(
        self, x: float = 0, y: float = 0, scale: float = 1, opacity: float = 1
    ) -> Iterator[None]:
        self.painter.save()
        self.painter.translate(x, y)
        self.painter.scale(scale, scale)
        if opacity < 1:
            self.painter.setOpacity(self.painter.opacity() * opacity)
        try:
            yield
        finally:
            self.painter.restore()

    @contextmanager
    def clipped(self, rect: QRectF) -> Iterator[None]:
        with self.within():
            self.painter.setClipRect(rect, Qt.ClipOperation.IntersectClip)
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
        """`y` is the middle of the line. Upright text reads upwards."""
        painter, text = self.painter, in_order(text)
        painter.setFont(qt_font(font))
        painter.setPen(_pen(colour))
        along, across = -align * width(text, font) if align else 0, MIDDLE * font.size
        if upright:
            with self.within(x, y):
                painter.rotate(-90)
                painter.drawText(QPointF(along, across), text)
        else:
            painter.drawText(QPointF(x + along, y + across), text)

    def lines(
        self, segments: Points, colour: str, thickness: float = 1, dashes: Dashes = ()
    ) -> None:
        """Each segment is x0, y0, x1, y1."""
        self.painter.setPen(_pen(colour, thickness, dashes))
        self.painter.drawLines(list(starmap(QLineF, segments)))

    def hairlines(self, segments: Floats, colour: str) -> None:
        """Thousands of segments, without smoothing or a Python object for each."""
        # Qt's stream format for a path: a count, then move (0) or line (1) with each point.
        ends, path = np.zeros(2 * len(segments), ">i4, 2>f8"), QPainterPath()
        ends["f0"][1::2], ends["f1"] = 1, segments.reshape(-1, 2)
        QDataStream(QByteArray(len(ends).to_bytes(4) + ends.tobytes() + bytes(8))) >> path
        with self._unsmoothed():
            # One pixel is too thin in a high-resolution figure.
            self.painter.strokePath(
                path, _pen(colour, 0.9 * (self.painter.transform().m11() > 2.2))
            )

    def path(
        self, points: Points, colour: str, thickness: float = 1, fill: str | None = None
    ) -> None:
        """An open line or, given a `fill` (which may be empty), a closed shape."""
        polygon = QPolygonF(list(starmap(QPointF, points)))
        self.painter.setPen(_pen(colour, thickness))
        if fill is None:
            self.painter.drawPolyline(polygon)
        else:
            self.painter.setBrush(_brush(fill))
            self.painter.drawPolygon(polygon)

    def box(
        self,
        rect: QRectF,
        fill: str = "",
        outline: str = "",
        thickness: float = 1,
        dashes: Dashes = (),
        radius: float = 6,
    ) -> None:
        self.painter.setPen(_pen(outline, thickness, dashes))
        self.painter.setBrush(_brush(fill))
        self.painter.drawRoundedRect(rect, radius, radius)

    def image(self, rect: QRectF, cells: NDArray[np.uint8]) -> None:
        """Rows × columns × red, green and blue, stretched over the rectangle."""
        rows, columns = cells.shape[:2]
        if self.painter.paintEngine().type() != QPaintEngine.Type.Raster:
            # Readers of PDF and SVG blur an image's pixels, so each cell is given many.
            cells = cells.repeat(max(1, 900 // rows), 0).repeat(max(1, 900 // columns), 1)
            rows, columns = cells.shape[:2]
        content = cells.tobytes()
        image = QImage(content, columns, rows, 3 * columns, QImage.Format.Format_RGB888)
        self.painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        with self._unsmoothed():
            self.painter.drawImage(rect, image.copy())

    def dots(self, points: Floats, colour: str, radius: float, shape: int = 0) -> None:
        painter = self.painter
        if radius < 2.5:
            x, y = np.ascontiguousarray(_one_to_a_spot(points.T, 1.5 * radius))
            with self._unsmoothed():
                painter.setPen(_pen(colour, 2 * radius))
                painter.drawPointsNp(x, y)
        elif corners := marker(shape):
            for shifted in (points[:, None] + np.array(corners) * radius).tolist():
                self.path(shifted, "", fill=colour)
        else:
            painter.setPen(_pen(""))
            painter.setBrush(_brush(colour))
            for x, y in points.tolist():
                painter.drawEllipse(QPointF(x, y), radius, radius)

    def markers(self, points: Floats, numbers: Ints, radius: float, groups: bool = False) -> None:
        """Each point in the colour and the shape of its cluster's, or its group's, number."""
        palette = self.theme.group_palette if groups else self.theme.palette
        numbers = numbers % (len(palette) * (len(_MARKERS) if radius >= 2.5 else 1))
        for number in np.flatnonzero(np.bincount(numbers)).tolist():
            self.dots(points[numbers == number], palette[number % len(palette)], radius, number)

    @contextmanager
    def _unsmoothed(self) -> Iterator[None]:
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        yield
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def _one_to_a_spot(columns: Floats, size: float) -> Floats:
    """The points' x and y, without those that others would hide."""
    if columns.shape[1] < 500:
        return columns
    x, y = (columns / size).astype(np.intp) & 1023
    owner, keys, indices = np.empty(1024 * 1024, np.int16), x * 1024 + y, np.arange(len(x))
    owner[keys] = indices
    return columns.compress(owner[keys] == indices, axis=1)
