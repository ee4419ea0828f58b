"""A working, set as large as its room allows."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSizeF

from app.explain.notation import printed_parts
from app.explain.working import Line, Working
from ui.drawing.canvas import CENTRE, LEFT, Canvas
from ui.drawing.fonts import Font, elided, width
from ui.drawing.prose import Paragraph
from ui.drawing.theme import Theme
from ui.drawing.typesetting import SIZE, Box, Boxes, Pen, scaled

_MINOR = 0.74
_SMALLEST_UNBROKEN = 0.56
_GAP = 4


def _broken(line: Line, room: float) -> list[Box]:
    """The line, broken before relations if it would otherwise be too small to read."""
    printer = Boxes()
    chunks: list[list[Box]] = []
    for part, box in zip(line.parts, printed_parts(printer, line), strict=True):
        if not chunks or part in ("=", "≈"):
            chunks.append([])
        chunks[-1].append(box)
    first, *rest = map(printer.row, chunks)
    rows = [first]
    for chunk in rest:
        short, long = sorted((rows[-1].width, chunk.width))
        if (short + long) * _SMALLEST_UNBROKEN <= room or short < long / 4:
            rows[-1] = printer.row([rows[-1], chunk])
        else:
            rows.append(chunk)
    return rows


def _height(rows: Sequence[Box], scales: Sequence[float]) -> float:
    return sum(
        (row.above + row.below + _GAP) * scale for row, scale in zip(rows, scales, strict=True)
    )


def _scales(
    rows: Sequence[Box], minor: Sequence[bool], room: QSizeF, largest: float
) -> list[float]:
    """The numbers share one size, and keep it for as long as the symbols can give way instead."""
    fitting = [room.width() / row.width for row in rows]
    widest = min(
        (fit for fit, small in zip(fitting, minor, strict=True) if not small), default=largest
    )
    size, share = largest, _MINOR
    while True:
        major = min(size, widest)
        scales = [
            min(fit, major, size * share) if small else major
            for fit, small in zip(fitting, minor, strict=True)
        ]
        if _height(rows, scales) <= room.height() or size < 0.3:
            # Whole font sizes, so that the text is as wide as it was measured.
            return [max(int(scale * SIZE + 1e-6), 4) / SIZE for scale in scales]
        if size <= 1 and share > 0.6 and any(minor):
            share -= 0.02
        else:
            size -= 0.01


class FormulaPicture:
    def __init__(
        self,
        working: Working,
        rect: QRectF,
        theme: Theme,
        largest: float = 1.15,
        centred: bool = False,
    ) -> None:
        self._rect, self._centred = rect, centred
        self._words = Font(round((16 if working.lines else 19) * max(largest / 1.2, 0.95)))
        self._caption, room = None, rect.size()
        if working.caption:
            self._caption = Paragraph(
                working.caption, self._words, room.width(), theme, CENTRE if centred else LEFT
            )
            room.setHeight(room.height() - self._caption.height)
        remarks = [text for line in working.lines for text in line.remark.splitlines()]
        room.setWidth(
            room.width()
            - min(
                max((width(text, self._words) + 24 for text in remarks), default=0),
                room.width() / 2,
            )
        )
        pieces = [
            (line, row)
            for line in working.lines
            for row in _broken(line, room.width() / min(largest, 1))
        ]
        rows = [row for _line, row in pieces]
        scales = _scales(rows, [line.minor for line, _row in pieces], room, largest)
        self._rows = [
            (scaled(row, scale), line.remark)
            for (line, row), scale in zip(pieces, scales, strict=True)
        ]
        self.number_size = SIZE * max(scales, default=0)
        self._slack = room.height() - sum(row.above + row.below for row, _remark in self._rows)
        self.height = rect.height() - self._slack + _GAP * max(scales, default=0) * (len(rows) - 1)

    def draw(self, canvas: Canvas) -> None:
        rect, theme = self._rect, canvas.theme
        gaps = max(len(self._rows) + bool(self._caption) - 1, 0)
        gap = min(self._slack / (gaps + 0.6), max(self.number_size * 0.55, 8))
        y = rect.y() + max(self._slack - gap * gaps, 0) / 2
        beside = rect.x() + max((row.width for row, _remark in self._rows), default=0) + 24
        for row, remark in self._rows:
            y += row.above
            row.draw(
                Pen(canvas, rect.x() + (rect.width() - row.width) / 2 * self._centred, y, theme.ink)
            )
            for text, side, colour in zip(
                remark.splitlines(),
                (-1, 1) if "\n" in remark else (0,),
                (theme.ink, theme.quiet),
                strict=False,
            ):
                text = elided(text, self._words, rect.right() - beside + 1)
                canvas.text(beside, y + side * 0.58 * self._words.size, text, self._words, colour)
            y += row.below + gap
        if self._caption:
            self._caption.draw(canvas, rect.x(), y, theme.quiet)
