"""Practising, and checking homework: the same panels, showing the student's own work."""

from dataclasses import replace

from app.language import N_, _
from app.lesson.names import short_labels, text_width
from app.scenes import exercise as exercise_scenes
from app.scenes.arrangement import across, down
from app.scenes.exercise_panels import ExercisePanels
from ui.common.controls import Choice, column, holder
from ui.modes.arrangement import Arrangement, fit_button
from ui.panels.card import Card
from ui.panels.dendrogram import DendrogramPanel
from ui.panels.table import TablePanel
from ui.panels.text import FormulaPanel
from ui.practice.actions import ExerciseActions
from ui.practice.advice import Advice, scrolling
from ui.practice.summary import Summary

_NUMBERS = down((62, "table"), (38, "working"))
_USUAL = across((48, _NUMBERS), (33, down((38, "tree"), (62, "feedback"))), (21, "side"))
_WIDE = across(
    (56, _NUMBERS), (44, down((54, across((54, "tree"), (46, "side"))), (46, "feedback")))
)


def _has_wide_matrix(labels: tuple[str, ...], widest_cell: str) -> bool:
    """Whether long names or numbers need the wider panel. More than eight items scroll in both."""
    long_names = max(map(text_width, short_labels(labels))) > 5
    return 6 <= len(labels) <= 8 and (long_names or len(labels) * (len(widest_cell) + 1) > 50)


class PractiseMode(Arrangement):
    def __init__(self, actions: ExerciseActions) -> None:
        super().__init__()
        self._actions, self._shows_data, self._needs_data = actions, False, False
        self._panels: ExercisePanels | None = None
        self.table, self.tree, self.side = TablePanel(), DendrogramPanel(), TablePanel(largest=20)
        self.feedback, self.formula, self.summary = Advice(), FormulaPanel(), Summary(actions)
        self._tabs = [
            Choice(N_("Your work"), lambda: self._show_data(False), "tab"),
            Choice(N_("Data"), lambda: self._show_data(True), "tab"),
        ]
        self.table_card, self.tree_card = Card(self.table), Card(self.tree, fit_button(self.tree))
        self.working_card = Card(self.formula)
        self.feedback_card = Card(holder(column((scrolling(self.feedback), 1), self.summary)))
        self.side_card = Card(self.side, *self._tabs)
        self.hold(
            _USUAL,
            table=self.table_card,
            working=self.working_card,
            tree=self.tree_card,
            feedback=self.feedback_card,
            side=self.side_card,
        )
        self.table.chosen.connect(
            lambda row, column: actions.answering.do(lambda e: e.chosen(row, column))
        )
        self.side.chosen.connect(self._entry_chosen)
        self.side.name_clicked.connect(self._entry_chosen)

    def _show_data(self, on: bool) -> None:
        self._shows_data = on
        if self._panels:
            self.show_panels(self._panels)

    def _entry_chosen(self, index: int) -> None:
        if not self._shows_data and self._actions.answering.exercise.reviewed is not None:
            self._actions.answering.do(lambda exercise: exercise.review(index))

    def show_panels(self, panels: ExercisePanels) -> None:
        self._panels, exercise = panels, panels.exercise
        data, measuring = exercise.question.lesson.data, exercise.task == "distance"
        # The tab follows the work, but otherwise stays as the student chose it.
        if (needs_data := measuring or not exercise.entries) != self._needs_data:
            self._shows_data = self._needs_data = needs_data
        shows_data = self._shows_data and data.kind == "points"

        self.divide(_WIDE if _has_wide_matrix(data.labels, panels.matrix.scene.widest) else _USUAL)
        self.table_card.head(panels.matrix.title, panels.matrix.note)
        self.table.show_grid(panels.matrix.scene)
        self.tree_card.head(panels.dendrogram.title)
        self.tree.show_dendrogram(panels.dendrogram.scene)
        self.working_card.head(panels.formula.title)
        self.formula.show_working(panels.formula.scene)
        self.feedback_card.head(_("Feedback"))
        self.feedback.show_sentence(panels.feedback)
        self.summary.refresh()

        side = (exercise_scenes.data if shows_data else exercise_scenes.entries)(exercise)
        if shows_data and measuring and exercise.hints and exercise.target:
            side = replace(side, pointed=frozenset(exercise.target))
        self.side_card.head("" if data.kind == "points" else side.title)
        self.side.setAccessibleName(side.title)
        self.side.show_grid(side)
        for tab, on in zip(self._tabs, (not shows_data, shows_data), strict=True):
            tab.setChecked(on)
            tab.setVisible(data.kind == "points")
