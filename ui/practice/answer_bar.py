"""Where answers are typed. It takes the place of the timeline, whose labels would tell."""

import re
from contextlib import suppress
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu, QWidget

from app.errors import InputError
from app.language import N_, _
from app.practice.entries import typed
from app.practice.exercise import MOST_HINTS, Exercise, Style
from app.practice.feedback import as_read
from app.practice.prompts import cut_prompt
from app.session.answering import Habits
from ui.common.controls import Button, MenuButton, add_item, label, named, row
from ui.common.events import claim_keys
from ui.panels.plot import ARROWS
from ui.practice.actions import ExerciseActions
from ui.practice.problem_dialog import ProblemDialog

_STYLES: dict[Style, str] = {
    "at once": N_("Feedback at once"),
    "at the end": N_("Feedback at the end"),
    "homework": N_("All matrices"),
    "homework merges": N_("Only merges and heights"),
}
_PLACEHOLDERS = {
    "pick": N_("Arrow keys and Enter, or click a cell"),
    "review": N_("↑ ↓ step through; type to correct"),
}


class AnswerField(QLineEdit):
    """While it is empty, the arrow keys move in the matrix."""

    def __init__(self, actions: ExerciseActions) -> None:
        super().__init__()
        self._actions = actions
        self.setProperty("kind", "answer")
        named(self, N_("Your answer"))
        claim_keys(self, self._is_ours)

    def _is_ours(self, event: QKeyEvent) -> bool | None:
        """Pasting several cells is the window's. With nothing typed, so are Undo and the like."""
        if event.key() in ARROWS:
            return True
        if event.matches(QKeySequence.StandardKey.Paste):
            return not re.search(r"[\t\n]", QApplication.clipboard().text().strip())
        command = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if command and event.key() in (Qt.Key.Key_D, Qt.Key.Key_E):
            # On Linux a field would take these for moving and deleting.
            return False
        return False if not self.text() and (command or event.text() == "?") else None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ARROWS and not self.text():
            right, up = ARROWS[event.key()]
            self._actions.answering.do(lambda exercise: exercise.moved(-up, right))
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.submit()
        else:
            super().keyPressEvent(event)

    def submit(self) -> None:
        if self._actions.answering.do(lambda exercise: exercise.answered(self.text())):
            self.clear()
        else:
            self.selectAll()


class AnswerBar(QWidget):
    def __init__(self, actions: ExerciseActions) -> None:
        super().__init__()
        self._actions = actions
        self._asking: tuple[object, ...] = ()
        self.field = AnswerField(actions)
        self.reading = label()
        self.field.textChanged.connect(self._show_reading)
        self.style_button = MenuButton(N_("How to work, start again, and save"), self._fill_menu)
        self.enter = Button(N_("Enter"), self.field.submit, "main")
        self.hint = Button(
            N_("Hint"),
            partial(actions.answering.do, Exercise.hinted),
            hint=N_("The next hint (F2)"),
        )
        self.back = Button(pressed=actions.go_back)
        self.check = Button(pressed=self.check_work)
        self.problem = Button(pressed=self._other_work)
        self.setLayout(
            row(
                self.style_button,
                (self.field, 1),
                self.reading,
                self.enter,
                self.hint,
                self.back,
                self.check,
                self.problem,
            )
        )

    def _show_reading(self, text: str) -> None:
        """A sum is shown as it is understood, before it is marked."""
        shown = ""
        with suppress(InputError):
            value, exercise = typed(text), self._actions.answering.exercise
            if value.decimals is None and exercise.task != "pick":
                shown = as_read(value, exercise.question.replay)
        metrics, room = self.reading.fontMetrics(), self.width() // 4
        self.reading.setText(metrics.elidedText(shown, Qt.TextElideMode.ElideLeft, room))

    def _other_work(self) -> None:
        if self._actions.answering.exercise.is_homework:
            self._actions.open_answers()
        else:
            ProblemDialog(self, self._actions).open()

    def check_work(self) -> None:
        exercise = self._actions.answering.exercise
        going_on = exercise.reviewed is not None and not exercise.finished
        self._actions.answering.do(Exercise.resumed if going_on else Exercise.checked)

    def _fill_menu(self, menu: QMenu) -> None:
        actions = self._actions
        exercise = actions.answering.exercise
        for style, text in _STYLES.items():
            if style.startswith("homework") == exercise.is_homework:
                add_item(
                    menu,
                    _(text),
                    partial(actions.restart, Habits(style, exercise.first_distances)),
                    style == exercise.style,
                )
        menu.addSeparator()
        measuring = exercise.first_distances
        item = add_item(
            menu,
            _("Work out the first distances too"),
            partial(actions.restart, Habits(exercise.style, not measuring)),
            measuring,
        )
        item.setEnabled(exercise.question.lesson.data.kind == "points")
        add_item(menu, _("Start again"), actions.restart)
        menu.addSeparator()
        add_item(menu, _("New problem…"), lambda: ProblemDialog(self, actions).open())
        add_item(menu, _("Save answers…"), actions.save_answers).setEnabled(bool(exercise.entries))

    def refresh(self) -> None:
        exercise = self._actions.answering.exercise
        reviewing = exercise.reviewed is not None
        if self._asking != (asking := (exercise.question, exercise.is_homework, reviewing)):
            self._asking = asking
            self.field.clear()
        self.style_button.show_text(_(_STYLES[exercise.style]))
        placeholder = _PLACEHOLDERS.get(exercise.task, N_("A number, or a sum such as (1+2)/2"))
        if reviewing and exercise.goes_on:
            placeholder = N_("Enter goes on with the work")
        self.field.setPlaceholderText(
            _("The clusters, with commas between them") if cut_prompt(exercise) else _(placeholder)
        )
        self.problem.setText(_("Open answers…") if exercise.is_homework else _("New problem…"))
        self.hint.setVisible(not exercise.is_homework and not reviewing)
        self.hint.setEnabled(exercise.hints < (2 if exercise.task == "pick" else MOST_HINTS))
        self.back.setText(_("Redo from here") if reviewing else _("Undo"))
        self.back.setEnabled(bool(exercise.entries or exercise.picked))
        self.check.setText(_("Go on") if reviewing else _("Check"))
        self.check.setVisible(not exercise.finished and (reviewing or exercise.style != "at once"))
        self.check.setEnabled(bool(exercise.entries))
