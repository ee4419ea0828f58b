"""A remark that needs no answer, or progress. Beside the sentence, neither moves the panels."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QProgressBar

from app.language import N_
from app.lesson.display_text import in_order
from ui.common.controls import Button, label, literal, named, row
from ui.common.icons import IconButton
from ui.common.speech import announce
from ui.common.worker import Worker


class Notice(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("kind", "notice")
        self.text = label(wrap=True)
        self._act: Callable[[], object] = lambda: None
        self.button = Button(pressed=lambda: self._act())
        layout = row(
            (self.text, 1), self.button, IconButton("close", N_("Dismiss"), self.hide, "small icon")
        )
        layout.setContentsMargins(12, 4, 8, 4)
        self.setLayout(layout)
        self._is_warning = False
        self.hide()

    def say(self, text: object, action: str = "", act: Callable[[], object] = lambda: None) -> None:
        self.text.setText(in_order(str(text)))
        self.button.setText(literal(action))
        self.button.setVisible(bool(action))
        self._act, self._is_warning = act, False
        self.ensurePolished()
        line = self.text.fontMetrics().size(0, self.text.text()).width()
        self.setMaximumWidth(self.sizeHint().width() - self.text.sizeHint().width() + line + 8)
        self.show()
        announce(self, str(text))

    def warn(self, error: object) -> None:
        self.say(error)
        self._is_warning = True

    def outdate(self) -> None:
        """A warning stays, since the next key may come before it has been read."""
        if not self._is_warning:
            self.hide()


class Busy(QFrame):
    """Appears only if the work outlasts a blink."""

    def __init__(self, workers: Sequence[Worker], cancel: Callable[[], None]) -> None:
        super().__init__()
        self._workers = workers
        self.bar = QProgressBar()
        self.bar.setTextVisible(False)
        named(self.bar, N_("Progress"))
        self.cancel = Button(N_("Cancel"), cancel)
        self.setLayout(row(label(N_("Working…"), "note"), self.bar, self.cancel))
        self._timer = QTimer(self, interval=120)
        self._timer.timeout.connect(self._poll)
        for worker in workers:
            worker.busy_changed.connect(self._follow)
        self.hide()

    def _fractions(self) -> list[float]:
        return [fraction for worker in self._workers if (fraction := worker.fraction) is not None]

    def _follow(self) -> None:
        if not self._fractions():
            self._timer.stop()
            self.hide()
        elif not self._timer.isActive():
            self._timer.start()

    def _poll(self) -> None:
        fraction = min(self._fractions(), default=1)
        self.bar.setRange(0, 100 if fraction else 0)
        self.bar.setValue(round(100 * fraction))
        self.show()
