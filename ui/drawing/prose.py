"""Sentences, wrapped to a width, with their roles in colour."""

from typing import Any

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QTextCharFormat, QTextLayout, QTextOption

from app.explain.sentence import Sentence, plain
from ui.drawing.canvas import LEFT, RIGHT, Canvas
from ui.drawing.fonts import MIDDLE, Font, elided, qt_font, width
from ui.drawing.theme import Theme


class Paragraph:
    def __init__(
        self,
        sentence: Sentence,
        font: Font,
        room: float,
        theme: Theme,
        align: float = LEFT,
        leading: float = 1.3,
    ) -> None:
        self._layout = layout = QTextLayout(plain(sentence).replace("\n", "\u2028"), qt_font(font))
        option = QTextOption()
        option.setTextDirection(Qt.LayoutDirection.LeftToRight)
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        layout.setCacheEnabled(True)
        formats, start = [], 0
        for text, role in sentence:
            length = len(text.encode("utf-16-le")) // 2
            if role:
                style = QTextCharFormat()
                style.setForeground(QColor(theme.colour(role)))
                if role != "quiet":
                    style.setFontWeight(QFont.Weight.Bold)
                # PySide 6.8's stubs lack its fields.
                span: Any = QTextLayout.FormatRange()
                span.start, span.length, span.format = start, length, style
                formats.append(span)
            start += length
        layout.setFormats(formats)
        self.height = 0.0
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(room)
            baseline = self.height + font.size * (leading / 2 + MIDDLE)
            line.setPosition(
                QPointF((room - line.naturalTextWidth()) * align, baseline - line.ascent())
            )
            self.height += font.size * leading
        layout.endLayout()

    def draw(self, canvas: Canvas, x: float, y: float, colour: str = "") -> None:
        canvas.painter.setPen(QColor(colour or canvas.theme.ink))
        self._layout.draw(canvas.painter, QPointF(x, y))


def draw_sentence(
    canvas: Canvas,
    sentence: Sentence,
    rect: QRectF,
    size: int,
    align: float = LEFT,
    top: bool = False,
) -> None:
    """As large as fits the rectangle, up to `size`."""
    for tried in range(size, 9, -2):
        paragraph = Paragraph(
            sentence, Font(tried), rect.width(), canvas.theme, align, 1.3 if top else 1.2
        )
        if paragraph.height <= rect.height():
            break
    spare = 0 if top else max(0, rect.height() - paragraph.height) / 2
    paragraph.draw(canvas, rect.x(), rect.y() + spare)


def draw_heading(canvas: Canvas, title: str, note: str, rect: QRectF) -> None:
    """A panel's title and its note, which is left out unless there is room for most of it."""
    bold, plain_font, y = Font(15, True), Font(14), rect.center().y()
    room = rect.width() - min(width(title, bold), rect.width() * 0.55) - 12
    shown = elided(note, plain_font, max(room, 0))
    shown *= len(shown) >= 0.8 * len(note)
    room = rect.width() - width(shown, plain_font) - 12 * bool(shown)
    canvas.text(rect.left(), y, elided(title, bold, room + 0.5), bold, canvas.theme.quiet)
    canvas.text(rect.right(), y, shown, plain_font, canvas.theme.quiet, RIGHT)
