"""A working, set as large as its room allows."""

from PySide6.QtCore import QRectF

from app.lesson.notation import printed_parts
from app.lesson.working import Line, Working
from ui.drawing.canvas import CENTRE, LEFT, Canvas
from ui.drawing.fonts import Font
from ui.drawing.prose import Paragraph
from ui.drawing.theme import Theme
from ui.drawing.typesetting import SIZE, Box, Boxes, scaled

_MINOR = 0.74
_SMALLEST_UNBROKEN = 0.56
_GAP = 7


def _broken(line: Line, room: float) -> list[Box]:
    """The line, broken before relations if it would otherwise be too small to read."""
    printer = Boxes()
    chunks: list[list[Box]] = []
    for part, box in zip(line.parts, printed_parts(printer, line), strict=True):
        if not chunks or part in ("=", "≈"):
            chunks.append([])
        chunks[-1].append(box)
    rows: list[Box] = []
    for chunk in map(printer.row, chunks):
        if rows and (
            (rows[-1].width + chunk.width) * _SMALLEST_UNBROKEN <= room
            or min(rows[-1].width, chunk.width) < 0.25 * max(rows[-1].width, chunk.width)
        ):
            rows[-1] = printer.row([rows[-1], chunk])
        else:
            rows.append(chunk)
    return rows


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
        room = rect.width()
        self._caption = None
        if working.caption:
            size = 15 if working.lines else 18
            font, align = Font(round(size * min(largest * 1.3, 1))), CENTRE if centred else LEFT
            self._caption = Paragraph(working.caption, font, room, theme, align)
        rows = [
            (line.minor, box)
            for line in working.lines
            for box in _broken(line, room / min(largest, 1))
        ]
        spare = rect.height() - (self._caption.height + 2 if self._caption else 0)
        # The numbers keep their size for as long as the symbols can give way instead.
        major, minor = largest, largest * _MINOR
        while True:
            fitting = [min(minor if small else major, room / box.width) for small, box in rows]
            shared = min(
                (s for s, (small, _) in zip(fitting, rows, strict=True) if not small), default=major
            )
            scales = [min(s, shared) for s in fitting]
            self._rows = [scaled(box, scale) for scale, (_, box) in zip(scales, rows, strict=True)]
            used = sum(box.above + box.below for box in self._rows) + _GAP * shared * (
                len(rows) - 1
            )
            if used <= spare or major < 0.3:
                break
            minor -= 0.02
            major = min(major - 0.02 * (major > 1 or minor > major * _MINOR), minor / 0.6)
            if not any(small for small, _ in rows):
                major, minor = shared - 0.02, shared
        self.number_size = shared * SIZE
        self._gap = _GAP * shared
        self._slack = max(spare - used, 0)
        self.height = rect.height() - spare + used

    def draw(self, canvas: Canvas) -> None:
        rect = self._rect
        extra = min(self._slack / (len(self._rows) + 1), 12)
        y = (
            rect.y()
            + (self._slack - extra * (len(self._rows) - 1)) / 2
            - extra * bool(self._caption)
        )
        for box in self._rows:
            x = rect.x() + (rect.width() - box.width) / 2 * self._centred
            box.draw(canvas, x, y + box.above, canvas.theme.ink)
            y += box.above + box.below + self._gap + extra
        if self._caption:
            self._caption.draw(
                canvas, rect.x(), min(y, rect.bottom() - self._caption.height), canvas.theme.quiet
            )
