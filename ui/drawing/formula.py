"""A working, set as large as its room allows."""

from collections.abc import Iterator, Sequence
from functools import partial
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
_LEGIBLE = LEGIBLE / SIZE
_GAP = 4
_WORTH_FOLDING = 1.2
# What stands beside a folded sum: a relation, a root sign or brackets.
_BESIDE_FOLD = 2.4 * SIZE


class _Row(NamedTuple):
    line: Line
    box: Box
    scale: float = 1


def _broken(line: Line, room: float, folding: bool) -> Iterator[_Row]:
    """Broken between clauses to fit the room and, if `folding`, inside long sums too."""
    printer = Boxes(min(room / 2 - _BESIDE_FOLD, 24 * SIZE)) if folding else Boxes()
    fold = partial(printer.folded, room=room - _BESIDE_FOLD) if folding else None
    row, *rest = (printer.row(printed_parts(printer, clause, fold)) for clause in clauses(line))
    for clause in rest:
        short, long = sorted((row.width, clause.width))
        if short + long <= room or (short < long / 4 and not folding):
            row = printer.row([row, clause])
        else:
            yield _Row(line, row)
            row = clause
    yield _Row(line, row)


def _height(rows: Sequence[_Row]) -> float:
    return sum((row.box.above + row.box.below + _GAP) * row.scale for row in rows)


def _scaled(rows: Sequence[_Row], room: QSizeF, largest: float) -> list[_Row]:
    """The numbers share one size, and keep it for as long as the symbols can give way instead."""
    fitting = [room.width() / row.box.width for row in rows]
    minor = [row.line.minor for row in rows]
    widest = min((f for f, small in zip(fitting, minor, strict=True) if not small), default=largest)
    heights = [row.box.above + row.box.below + _GAP for row in rows]
    size, share = largest, _MINOR
    while True:
        major = min(size, widest)
        # Whole font sizes, so that the text is as wide as it was measured.
        scales = [
            max(int(SIZE * scale + 1e-6), 4) / SIZE
            for scale in (
                min(fit, major, max(size * share, _LEGIBLE)) if small else major
                for fit, small in zip(fitting, minor, strict=True)
            )
        ]
        if sum(map(float.__mul__, scales, heights)) <= room.height() or size < 0.3:
            return [row._replace(scale=scale) for row, scale in zip(rows, scales, strict=True)]
        if size <= 1 and share > 0.6 and any(minor):
            share -= 0.04
        else:
            size -= 1 / SIZE


def _sizes(rows: Sequence[_Row]) -> tuple[float, float]:
    """What makes one setting better than another: that all is legible, then larger numbers."""
    scales = [row.scale for row in rows] or [1.0]
    return min(*scales, _LEGIBLE), max(scales)


def _set(lines: Sequence[Line], room: QSizeF, largest: float) -> list[_Row]:
    """In as few rows as can be, unless more rows would make it clearly larger."""

    def setting(scale: float, folding: bool) -> list[_Row]:
        rows: list[_Row] = []
        for line in lines:
            own = min(scale, max(scale * _MINOR, _LEGIBLE)) if line.minor else scale
            rows += _broken(line, room.width() / own, folding)
        return _scaled(rows, room, largest)

    wanted, least = min(largest, 1), min(largest, _LEGIBLE)
    best = setting(_LEGIBLE * wanted, False)
    for scale in (least, 0.72 * wanted, 0.86 * wanted, wanted):
        smallest, numbers = _sizes(best)
        short_of_height = _height(best) * scale > room.height() * numbers
        if smallest < least or (scale > _WORTH_FOLDING * numbers and not short_of_height):
            tried = setting(max(scale, least), True)
            best = tried if _sizes(tried) > (smallest, _WORTH_FOLDING * numbers) else best
    return best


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
        self._words, self._caption, room = Font(LEGIBLE), None, rect.size()
        if working.caption:
            align = CENTRE if centred else LEFT
            font = self._words if working.lines or rect.height() < 100 else Font(18)
            self._caption = Paragraph(working.caption, font, room.width(), theme, align)
            room.setHeight(room.height() - self._caption.height)
        remarks = [text for line in working.lines for text in line.remark.splitlines()]
        remark_width = max((width(text, self._words) + 24 for text in remarks), default=0)
        room.setWidth(room.width() - min(remark_width, room.width() / 2))
        rows = _set(working.lines, room, largest)
        numbers = [line for line in working.lines if not line.minor]
        if _sizes(rows)[0] < min(largest, _LEGIBLE) and 0 < len(numbers) < len(working.lines):
            rows = _set(numbers, room, largest)
        # A remark goes beside the first row of its line.
        self._rows = [
            (scaled(box, scale), line.remark * (not index or rows[index - 1].line is not line))
            for index, (line, box, scale) in enumerate(rows)
        ]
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
