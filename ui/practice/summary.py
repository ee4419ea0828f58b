"""What went wrong by kind, and what to do about it."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from app.language import _
from app.lesson.terms import metric_summary, scale_name
from app.practice import prompts
from ui.common.controls import Button, column, label, literal
from ui.practice.actions import ExerciseActions


class Summary(QWidget):
    def __init__(self, actions: ExerciseActions) -> None:
        super().__init__()
        self._actions = actions
        self.kinds = label(kind="note", wrap=True)
        self.again = Button(pressed=self._practise, kind="main")
        self.switch = Button(pressed=self._switch)
        self.switch_metric = Button(pressed=self._switch_metric)
        self.setLayout(column(self.kinds, self.switch, self.switch_metric, self.again, spacing=4))

    def _practise(self) -> None:
        commonest = next(
            (name for name, _line in prompts.summary(self._actions.answering.exercise)), ""
        )
        self._actions.set_problem(self._actions.answering.fresh_recipe(commonest), "practise")

    def _switch(self) -> None:
        answers = self._actions.answering.answers
        if scale := prompts.offered_scale(answers.exercise):
            self._actions.switch_to(replace(answers.lesson, scale=scale))

    def _switch_metric(self) -> None:
        answers = self._actions.answering.answers
        if metric := prompts.offered_metric(answers.exercise):
            self._actions.switch_to(replace(answers.lesson, metric=metric, ties=()))

    def refresh(self) -> None:
        exercise = self._actions.answering.exercise
        reviewing = exercise.reviewed is not None
        lines = [line for _name, line in prompts.summary(exercise)] if reviewing else []
        self.kinds.setText("\n• ".join([_("To work on:"), *lines[:4]]))
        self.kinds.setVisible(bool(lines))
        self.again.setText(_("A fresh problem on this") if lines else _("Another problem"))
        self.again.setVisible(reviewing and (bool(lines) or exercise.finished))
        scale = prompts.offered_scale(exercise)
        self.switch.setVisible(bool(scale))
        if scale:
            self.switch.setText(literal(_("Switch to “{scale}”").format(scale=scale_name(scale))))
        metric = None if self._actions.answering.is_sample else prompts.offered_metric(exercise)
        self.switch_metric.setVisible(bool(metric))
        if metric:
            text = _("Switch to {metric} distance").format(metric=metric_summary(metric))
            self.switch_metric.setText(text)
