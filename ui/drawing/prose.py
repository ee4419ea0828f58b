"""Sentences, wrapped to a width, with their roles in colour."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import Any

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QTextCharFormat, QTextLayout, QTextOption

from app.explain.sentence import Sentence, Span, plain
from app.lesson.display_text import in_order
from ui.drawing.canvas import LEFT, RIGHT, Canvas
from ui.drawing.fonts import LEGIBLE, MIDDLE, Font, elided, qt_font, width
from ui.drawing.theme import Theme

_NAMES = ("a", "b", "k", "new")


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
        sentence = tuple(Span(in_order(text), role) for text, role in sentence)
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


def _settings(sentence: Sentence, size: int) -> Iterator[tuple[Sentence, Font]]:
    """Ever smaller. Names are shortened before the text gets too small to read."""
    yield from ((sentence, Font(tried)) for tried in range(size, LEGIBLE, -2))
    font = Font(LEGIBLE, True)
    for room in (math.inf, 260, 200, 160, 130, 100):
        shortened = tuple(
            Span(elided(text, font, room) if role in _NAMES else text, role)
            for text, role in sentence
        )
        yield shortened, Font(min(size, LEGIBLE))
    yield from ((shortened, Font(tried)) for tried in (14, 12, 10))


def draw_sentence(
    canvas: Canvas,
    sentence: Sentence,
    rect: QRectF,
    size: int,
    align: float = LEFT,
    top: bool = False,
) -> None:
    """As large as fits the rectangle, up to `size`."""
    for shown, font in _settings(sentence, size):
        paragraph = Paragraph(shown, font, rect.width(), canvas.theme, align, 1.3 if top else 1.2)
        if paragraph.height <= rect.height():
            break
    spare = 0 if top else max(0, rect.height() - paragraph.height) / 2
    paragraph.draw(canvas, rect.x(), rect.y() + spare)


def _fitting(text: str, fonts: Sequence[Font], room: float) -> tuple[str, Font]:
    """Whole if it fits, or else up to its first colon or bracket, or else left out."""
    for shown in (text, re.split("[:：（]", text)[0]):
        for font in fonts:
            if width(shown, font) <= room:
                return shown, font
    return "", fonts[0]


def draw_heading(canvas: Canvas, title: str, note: str, rect: QRectF) -> None:
    """A panel's title and, in the room that is left, its note."""
    y, colour = rect.center().y(), canvas.theme.quiet
    heading = _fitting(title, (Font(15, True), Font(13, True)), rect.width())
    canvas.text(rect.left(), y, *heading, colour)
    room = rect.width() - width(*heading) - 12
    canvas.text(rect.right(), y, *_fitting(note, (Font(14),), room), colour, RIGHT)
