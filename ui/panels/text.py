"""The panels for a working and for a sentence."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from app.explain.sentence import Sentence, plain
from app.explain.working import Working
from app.scenes.spoken import spoken_working
from ui.common.window_style import Follower, painting, room, style_of
from ui.drawing.canvas import CENTRE, LEFT
from ui.drawing.formula import FormulaPicture
from ui.drawing.prose import draw_sentence


class FormulaPanel(QWidget):
    def __init__(self, centred: bool = False) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.working, self._centred = Working(""), centred

    def show_working(self, working: Working) -> None:
        if working != self.working:
            self.working = working
            self.setAccessibleDescription(spoken_working(working))
            self.update()

    def picture(self) -> FormulaPicture:
        rect = room(self, 30).adjusted(4, 2, -4, -2)
        largest = 1.0 if self._centred else 1.15
        style = style_of(self)
        return FormulaPicture(self.working, rect, style.theme, largest, self._centred, style.zoom)

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self, style_of(self).theme.card) as canvas:
            self.picture().draw(canvas)


class SentencePanel(QWidget):
    """With a `height` it is a strip, such as the narration; without, it fills a card."""

    def __init__(self, size: int, height: int = 0, centred: bool = False) -> None:
        super().__init__()
        self.sentence: Sentence = ()
        self._size, self._height, self._align = size, height, CENTRE if centred else LEFT
        policy = QSizePolicy.Policy
        self.setSizePolicy(policy.Ignored, policy.Fixed if height else policy.Ignored)
        Follower(self, self.updateGeometry)

    def sizeHint(self) -> QSize:
        style = style_of(self)
        return QSize(0, round(self._height * style.scale / style.zoom**0.5))

    def show_sentence(self, sentence: Sentence) -> None:
        if sentence != self.sentence:
            self.sentence = sentence
            self.setAccessibleName(plain(sentence))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        scale = style_of(self).scale
        rect = QRectF(6, 2, self.width() / scale - 10, self.height() / scale - 4)
        with painting(self) as canvas:
            draw_sentence(
                canvas, self.sentence, rect, self._size, self._align, top=not self._height
            )
