"""Feedback, which scrolls rather than get too small to read."""

import math

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QSizePolicy

from app.explain.sentence import Sentence
from ui.common.window_style import style_of
from ui.drawing.fonts import LEGIBLE, Font
from ui.drawing.prose import Paragraph
from ui.panels.text import SentencePanel


class Advice(SentencePanel):
    def __init__(self) -> None:
        super().__init__(size=19)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def heightForWidth(self, width: int) -> int:
        style = style_of(self)
        text = Paragraph(self.sentence, Font(LEGIBLE), width / style.scale - 10, style.theme)
        return math.ceil((text.height + 5) * style.scale)

    def show_sentence(self, sentence: Sentence) -> None:
        if sentence != self.sentence:
            super().show_sentence(sentence)
            self.updateGeometry()


def scrolling(advice: Advice) -> QScrollArea:
    area = QScrollArea()
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    area.setWidgetResizable(True)
    area.setWidget(advice)
    advice.setAutoFillBackground(False)
    area.viewport().setAutoFillBackground(False)
    return area
