"""A working, set as large as its room allows."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from operator import mul
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSizeF

from app.explain.notation import clauses, printed_parts
from app.explain.working import Line, Working
from ui.drawing.canvas import CENTRE, LEFT, Canvas
from ui.drawing.fonts import LEGIBLE, Font, elided, width
from ui.drawing.prose import Paragraph
from ui.drawing.theme import Theme
from ui.drawing.typesetting import SIZE, Box, Boxes, Pen, scaled

_MINOR = 0.74
_GAP = 4
# A formula that fits at this scale reads better whole than larger and folded.
_AMPLE = 0.75
# What stands beside a folded sum: a relation, a root sign or brackets.
_BESIDE_FOLD = 2.4 * SIZE
# What stands beside the two names in d(…, …) ≈ 123.45.
_BESIDE_NAMES = 6.8 * SIZE
# Half the height of a remark on two lines.
_REMARK = 19


class _Row(NamedTuple):
    line: Line
    box: Box
    scale: float = 1


@lru_cache(maxsize=32)
def _clauses(line: Line) -> list[tuple[Line, Box]]:
    printer = Boxes()
    return [(clause, printer.row(printed_parts(printer, clause))) for clause in clauses(line)]


def _broken(line: Line, room: float, folding: bool, shortening: bool) -> Iterator[_Row]:
    """Broken between clauses to fit the room and, if `folding`, inside long sums too.

    With `shortening`, names are cut so that two fit on a row.
    """
    printer = Boxes(min((room - _BESIDE_NAMES) / 2, 24 * SIZE)) if shortening else Boxes()
    fold = partial(printer.folded, room=room - _BESIDE_FOLD)
    row, *rest = (
        printer.row(printed_parts(printer, clause, fold))
        if shortening or (folding and box.width > room)
        else box
        for clause, box in _clauses(line)
    )
    for box in rest:
        short, long = sorted((row.width, box.width))
        if short + long <= room or (short < long / 4 and not folding):
            row = printer.row([row, box])
        else:
            yield _Row(line, row)
            row = box
    yield _Row(line, row)


@dataclass(frozen=True)
class _Setter:
    """Sizes are scales of `SIZE`."""

    room: QSizeF
    largest: float
    least: float
    """The smallest that is legible."""
    gain: float
    """How much larger the numbers must get for more rows to be worth it."""

    def _minor(self, scale: float, share: float = _MINOR) -> float:
        return min(scale, max(scale * share, self.least))

    def _scaled(self, rows: Sequence[_Row]) -> list[_Row]:
        """The numbers share one size, and keep it while the symbols can give way instead."""
        fitting = [(self.room.width() / row.box.width, row.line.minor) for row in rows]
        widest = min((fit for fit, minor in fitting if not minor), default=self.largest)
        heights = [row.box.above + row.box.below + _GAP for row in rows]
        size, share = self.largest, _MINOR
        while True:
            major = min(size, widest)
            small = min(major, self._minor(size, share))
            # Whole font sizes, so that the text is as wide as it was measured.
            scales = [
                max(int(SIZE * (min(fit, small) if minor else major) + 1e-6), 4) / SIZE
                for fit, minor in fitting
            ]
            if sum(map(mul, scales, heights)) <= self.room.height() or size < 0.3:
                return [row._replace(scale=scale) for row, scale in zip(rows, scales, strict=True)]
            if size <= 1 and share > 0.6 and any(minor for _fit, minor in fitting):
                share -= 0.04
            else:
                size -= 1 / SIZE

    def _setting(self, lines: Sequence[Line], scale: float, folding: bool) -> list[_Row]:
        rows: list[_Row] = []
        for line in lines:
            # Symbols are rather set smaller than broken.
            own = self._minor(scale, 0.6) if line.minor else scale
            rows += _broken(line, self.room.width() / own, folding, folding and scale <= self.least)
        return self._scaled(rows)

    def _sizes(self, rows: Sequence[_Row]) -> tuple[float, float]:
        """What makes one setting better than another: that all is legible, then larger numbers."""
        scales = [row.scale for row in rows] or [1.0]
        return min(*scales, self.least), max(scales)

    def rows(self, lines: Sequence[Line]) -> list[_Row]:
        """As few as can be, unless more would be clearly larger. The symbols go, if they must."""
        wanted = min(self.largest, 1)
        best = self._setting(lines, LEGIBLE / SIZE * wanted, False)
        smallest, numbers = self._sizes(best)
        if smallest >= self.least and numbers >= _AMPLE and self.gain > 1:
            return best
        to_beat = smallest, self.gain * numbers
        tall = sum(row.box.above + row.box.below for row in best)
        for scale in (self.largest, 0.86 * wanted, 0.72 * wanted, self.least):
            promising = scale > to_beat[1] and tall * to_beat[1] < self.room.height()
            if to_beat[0] < self.least or promising:
                tried = self._setting(lines, max(scale, self.least), True)
                if self._sizes(tried) > to_beat:
                    best, to_beat = tried, self._sizes(tried)
        major = [line for line in lines if not line.minor]
        too_small = self._sizes(best)[0] < self.least
        return self.rows(major) if too_small and 0 < len(major) < len(lines) else best


class FormulaPicture:
    def __init__(
        self,
        working: Working,
        rect: QRectF,
        theme: Theme,
        largest: float = 1.15,
        centred: bool = False,
        zoom: float = 1,
    ) -> None:
        self._rect, self._centred = rect, centred
        self._words, self._caption, room = Font(LEGIBLE), None, rect.size()
        if working.caption:
            align = CENTRE if centred else LEFT
            font = self._words if working.lines or rect.height() < 100 else Font(18)
            self._caption = Paragraph(working.caption, font, room.width(), theme, align)
            room.setHeight(room.height() - self._caption.height)
        remarks = [text for line in working.lines for text in line.remark.splitlines()]
        remark_width = max((width(text, self._words) + 24 for text in remarks), default=0)
        room.setWidth(room.width() - min(remark_width, room.width() / 2))
        least = min(math.ceil(LEGIBLE / max(zoom, 1)), int(largest * SIZE)) / SIZE
        rows = _Setter(room, largest, least, 1 if zoom > 1 else 1.2).rows(working.lines)
        # A remark goes beside the first row of its line.
        self._rows: list[tuple[Box, str]] = []
        for index, (line, box, scale) in enumerate(rows):
            remark = line.remark * (not index or rows[index - 1].line is not line)
            box, half = scaled(box, scale), _REMARK * ("\n" in remark)
            box = box._replace(above=max(box.above, half), below=max(box.below, half))
            self._rows.append((box, remark))
        scale = max((row.scale for row in rows), default=0)
        self.number_size = SIZE * scale
        self._slack = room.height() - sum(row.above + row.below for row, _remark in self._rows)
        self.height = rect.height() - self._slack + _GAP * scale * (len(rows) - 1)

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
