"""A document laid out on pages."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSizeF

from app.explain.sentence import Span
from app.explain.working import Line, Working
from app.handouts.document import (
    TEXT_WIDTH,
    Beside,
    Block,
    Document,
    Figure,
    Formula,
    Heading,
    Paper,
    Table,
    Text,
    Together,
)
from app.jobs import Progress
from ui.drawing.canvas import CENTRE, LEFT, RIGHT, Canvas
from ui.drawing.fonts import Font, elided, width
from ui.drawing.formula import FormulaPicture
from ui.drawing.prose import Paragraph
from ui.drawing.theme import DASHES, LIGHT
from ui.export.figures import Drawing, figure_drawing
from ui.export.pdf import as_pdf

_PAPERS = {"a4": QSizeF(595.28, 841.89), "letter": QSizeF(612, 792)}
_MARGIN, _GAP = 88, 9
_BODY = Font(16)


class Laid(NamedTuple):
    """Drawn with its top left corner at the origin."""

    width: float
    height: float
    draw: Drawing


def _placed(parts: Sequence[tuple[Laid, float, float]]) -> Drawing:
    def draw(canvas: Canvas) -> None:
        for part, x, y in parts:
            with canvas.within(x, y):
                part.draw(canvas)

    return draw


def _stacked(parts: Sequence[Laid]) -> Laid:
    tops = [0.0, *accumulate(part.height + _GAP for part in parts)]
    placed = [(part, 0.0, top) for part, top in zip(parts, tops, strict=False)]
    return Laid(max(part.width for part in parts), tops[-1] - _GAP, _placed(placed))


def _table(table: Table, room: float) -> Laid:
    bold = Font(_BODY.size, True)
    widths = [
        max(58 * table.blank, 40, *(min(width(cell.text, bold), 330) + 20 for cell in cells))
        for cells in zip(*table.rows, strict=True)
    ]
    lefts, tall = [0.0, *accumulate(widths)], 34 if table.blank else 27
    scale, bottom = min(1, room / lefts[-1]), tall * len(table.rows)

    def draw(canvas: Canvas) -> None:
        theme = canvas.theme
        with canvas.within(scale=scale):
            rules = [(0, tall * i, lefts[-1], tall * i) for i in range(len(table.rows) + 1)]
            uprights = [(x, 0, x, bottom) for x in lefts]
            canvas.lines([*rules, *uprights] if table.blank else rules[1:2], theme.quiet, 0.8)
            for i, row in enumerate(table.rows):
                for j, (text, role, mark) in enumerate(row):
                    box = QRectF(lefts[j] + 2, tall * i + 2, widths[j] - 4, tall - 4)
                    if mark:
                        canvas.box(
                            box, theme.tint(mark), theme.colour(mark), 1.6, DASHES.get(mark, ()), 4
                        )
                    font = bold if mark or i == 0 or j == 0 else _BODY
                    x, y, align = box.center().x(), box.center().y(), CENTRE
                    if j == 0 and not table.blank:
                        x, align = box.left() + 2, LEFT
                    shown = elided(text, font, 330)
                    canvas.text(x, y, shown, font, theme.colour(mark or role), align)

    return Laid(lefts[-1] * scale, bottom * scale + 4, draw)


def _laid(block: Block, room: float) -> Laid:
    match block:
        case Heading(text, level):
            above, size = ((0, 28), (18, 22), (12, 18))[level]
            heading = Paragraph((Span(text),), Font(size, True), room, LIGHT)
            return Laid(room, above + heading.height, lambda canvas: heading.draw(canvas, 0, above))
        case Text(sentence):
            paragraph = Paragraph(sentence, _BODY, room, LIGHT, leading=1.45)
            return Laid(room, paragraph.height, lambda canvas: paragraph.draw(canvas, 0, 0))
        case Formula(line):
            working, scale = Working("", (Line(line.parts),)), _BODY.size / 25
            height = FormulaPicture(working, QRectF(0, 0, room - 16, 900), LIGHT, scale).height
            picture = FormulaPicture(working, QRectF(16, 0, room - 16, height + 1), LIGHT, scale)
            return Laid(room, height + 2, picture.draw)
        case Table():
            return _table(block, room)
        case Figure():
            return Laid(block.width, block.height, figure_drawing(block))
        case Beside(parts):
            second = [
                _laid(part, room * (0.7 if isinstance(part, Table) else 0.5)) for part in parts[1:]
            ]
            rest = room - sum(part.width for part in second)
            first = _laid(parts[0], rest - 14)
            placed = [
                (first, 0.0, 0.0),
                *((part, min(rest, max(room / 2, first.width + 14)), 0.0) for part in second),
            ]
            return Laid(room, max(part.height for part, _x, _y in placed), _placed(placed))
        case Together(parts):
            return _stacked([_laid(part, room) for part in parts])


def _footer(title: str, number: str) -> Drawing:
    def draw(canvas: Canvas) -> None:
        canvas.text(0, 0, elided(title, Font(12), TEXT_WIDTH - 80), Font(12), canvas.theme.quiet)
        canvas.text(TEXT_WIDTH, 0, number, Font(12), canvas.theme.quiet, RIGHT)

    return draw


def document_pdf(documents: Sequence[Document], paper: Paper, progress: Progress) -> bytes:
    """Each document begins on a new page."""
    across = TEXT_WIDTH + 2 * _MARGIN
    room = across * _PAPERS[paper].height() / _PAPERS[paper].width() - 2 * _MARGIN + 20
    drawings = []
    for document in documents:
        pages: list[list[Laid]] = [[]]
        for block in document.blocks:
            progress(0)
            laid = _laid(block, TEXT_WIDTH)
            if pages[-1] and _stacked([*pages[-1], laid]).height > room:
                pages.append([])
            pages[-1].append(laid)
        for number, page in enumerate(pages, 1):
            footer = Laid(0, 0, _footer(document.title, f"{number} / {len(pages)}"))
            body = _stacked(page), _MARGIN, _MARGIN - 20
            drawings.append(_placed([body, (footer, _MARGIN, room + _MARGIN + 12)]))
    return as_pdf(drawings, documents[0].title, _PAPERS[paper], across, progress)
