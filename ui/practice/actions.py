"""What a student can do to an exercise that needs a question first, or a thread."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from app.jobs import Runner
from app.language import _
from app.lesson.lesson import Lesson
from app.practice.exercise import Exercise
from app.practice.pasting import pasted_cells, pasted_values, pasted_work
from app.practice.problems import Recipe, problem
from app.practice.question import Question
from app.session.answering import Answering, Habits
from app.session.state import Mode
from ui.common import dialogs
from ui.common.saves import Saves


class ExerciseActions:
    def __init__(
        self,
        window: QWidget,
        answering: Answering,
        saves: Saves,
        runner: Runner,
        open_answers: Callable[[], None],
    ) -> None:
        self._window, self._saves, self._runner = window, saves, runner
        self.answering, self.open_answers = answering, open_answers

    def restart(self, habits: Habits | None = None) -> None:
        self._saves.guard_answers(self.answering.answers, partial(self.answering.restart, habits))

    def save_answers(self) -> None:
        self._saves.save_answers(self.answering.answers, rename=True)

    def switch_to(self, lesson: Lesson) -> None:
        switch = partial(self.answering.switch_to, lesson)
        self._saves.guard_answers(self.answering.displaced_by(lesson), switch)

    def paste(self, text: str) -> bool:
        """A line of numbers or a first matrix fills the open cells; a table of work replaces all.

        False for any other text, which is typing or data.
        """
        shown = self.answering.exercise
        labels, values = shown.question.lesson.data.labels, pasted_values(text)
        if not values and shown.task == "distance":
            values = pasted_cells(text, labels, shown.open_cells)
        if values:
            self.answering.do(lambda exercise: exercise.filled(values))
            return True
        if not shown.is_homework or len(text.strip().splitlines()) < 2:
            return False
        entries = pasted_work(text, labels)
        if entries:
            self._saves.guard_answers(
                self.answering.homework, partial(self.answering.take_pasted, entries)
            )
        return bool(entries)

    def go_back(self) -> None:
        """Undo or, in a review, begin again at the entry on show."""
        exercise = self.answering.exercise
        reviewed, count = exercise.reviewed, len(exercise.entries)
        if reviewed is None or reviewed == count - 1:
            self.answering.do(Exercise.undone)
            return
        text = _("This entry and all after it ({count} in all) will be removed.")
        discard = partial(self.answering.do, lambda old: old.before(reviewed))
        dialogs.ask(
            self._window,
            text.format(count=count - reviewed),
            {_("Discard answers"): discard},
            risky=True,
        )

    def set_problem(self, recipe: Recipe, mode: Mode | None = None) -> None:
        def found(question: Question) -> None:
            self._saves.guard(partial(self.answering.set_problem, recipe, question, mode))

        self._runner.start(partial(problem, recipe), found, partial(dialogs.tell, self._window))
