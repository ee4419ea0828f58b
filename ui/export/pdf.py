"""Pages as a vector PDF whose text can be searched."""

import re
from collections.abc import Sequence
from functools import cache

from PySide6.QtCore import QBuffer, QMarginsF, QSizeF
from PySide6.QtGui import QFontDatabase, QPageSize, QPainter, QPdfWriter, QRawFont

from app.jobs import Progress
from ui.drawing.canvas import Canvas
from ui.drawing.fonts import Font, qt_font
from ui.drawing.theme import LIGHT
from ui.export.figures import Drawing


def as_pdf(
    pages: Sequence[Drawing], title: str, points: QSizeF, units_across: float, progress: Progress
) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator("Dendrostep")
    writer.setResolution(96)
    writer.setPageSize(QPageSize(points, QPageSize.Unit.Point))
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        canvas = Canvas(painter, LIGHT)
        for number, page in enumerate(pages):
            progress(number / len(pages))
            if number:
                writer.newPage()
            with canvas.within(scale=writer.width() / units_across):
                page(canvas)
    return _searchable(bytes(buffer.data().data()))


@cache
def _look_alikes() -> dict[int, int]:
    """The ordinary character for each radical or stroke that shares its glyph."""
    font = QRawFont.fromFont(qt_font(Font(14)), QFontDatabase.WritingSystem.Japanese)
    ordinary, radicals = range(0x9FFF, 0x4DFF, -1), [*range(0x2E80, 0x2FE0), *range(0x31C0, 0x31E4)]
    glyphs = [
        font.glyphIndexesForString("".join(map(chr, codes))) for codes in (ordinary, radicals)
    ]
    by_glyph = dict(zip(glyphs[0], ordinary, strict=True))
    found = {
        code: by_glyph[glyph]
        for code, glyph in zip(radicals, glyphs[1], strict=True)
        if glyph and glyph in by_glyph
    }
    return found | {0x2027: 0x30FB}


def _searchable(pdf: bytes) -> bytes:
    """Qt records a glyph as the lowest character that has it, which for 人 is the radical ⼈.

    The tables that say so are uncompressed, and a correction of the same length moves nothing.
    """

    def corrected(code: re.Match[bytes]) -> bytes:
        value = int(code[1], 16)
        return b"<%04X>" % _look_alikes().get(value, value)

    def table(match: re.Match[bytes]) -> bytes:
        return re.sub(rb"<(2[EF][0-9A-F]{2}|31[C-E][0-9A-F]|2027)>", corrected, match[0])

    return re.sub(rb"(?s)beginbfrange.*?endbfrange", table, pdf)
