"""Practising, and checking homework: the same panels, showing the student's own work."""

from dataclasses import replace

from app.language import N_, _
from app.practice import prompts
from app.scenes import exercise as exercise_scenes
from app.scenes.tables import data_grid
from ui.common.controls import Choice, column, holder
from ui.modes.arrangement import Arrangement, fit_button
from ui.panels.card import Card
from ui.panels.dendrogram import DendrogramPanel
from ui.panels.table import TablePanel
from ui.panels.text import FormulaPanel, SentencePanel
from ui.practice.desk import Desk
from ui.practice.summary import Summary


class PractiseMode(Arrangement):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._shows_data, self._task = desk, False, ""
        self.table, self.tree, self.side = TablePanel(), DendrogramPanel(), TablePanel(largest=20)
        self.feedback, self.formula, self.summary = SentencePanel(19), FormulaPanel(), Summary(desk)
        self._tabs = [
            Choice(N_("Your work"), lambda: self._show_data(False), "tab"),
            Choice(N_("Data"), lambda: self._show_data(True), "tab"),
        ]
        self.table_card, self.tree_card = Card(self.table), Card(self.tree, fit_button(self.tree))
        self.working_card, self.feedback_card = (
            Card(self.formula),
            Card(holder(column((self.feedback, 1), self.summary))),
        )
        self.side_card = Card(self.side, *self._tabs)
        self.arrange(
            (50, [(self.table_card, 62), (self.working_card, 38)]),
            (30, [(self.tree_card, 46), (self.feedback_card, 54)]),
            (22, [(self.side_card, 1)]),
        )
        self.table.chosen.connect(lambda row, column: desk.do(lambda e: e.chosen(row, column)))
        self.side.chosen.connect(self._entry_chosen)

    def _show_data(self, on: bool) -> None:
        self._shows_data = on
        self.refresh()

    def _entry_chosen(self, index: int) -> None:
        if not self._shows_data and self._desk.exercise.reviewed is not None:
            self._desk.do(lambda exercise: exercise.review(index))

    def refresh(self) -> None:
        exercise = self._desk.exercise
        data, measuring = exercise.question.lesson.data, exercise.task == "distance"
        if (measuring or not exercise.entries) != (self._task == "data"):
            self._shows_data = measuring or not exercise.entries
        self._task = "data" if measuring or not exercise.entries else "work"
        shows_data = self._shows_data and data.kind == "points"

        grid = exercise_scenes.matrix(exercise)
        sample = _("The first {count} items only").format(count=len(data))
        self.table_card.head(grid.title, sample if self._desk.is_sample else grid.note)
        self.table.show_grid(grid)
        self.tree_card.head(_("Your dendrogram"))
        self.tree.show_dendrogram(exercise_scenes.dendrogram(exercise))
        working = prompts.working(exercise)
        self.working_card.head(working.title)
        self.formula.show_working(working)
        self.feedback_card.head(_("Feedback"))
        self.feedback.show_sentence(self._desk.complaint or prompts.feedback(exercise))
        self.summary.refresh()

        side = data_grid(data) if shows_data else exercise_scenes.entries(exercise)
        if shows_data and measuring and exercise.hints and exercise.target:
            side = replace(side, pointed=frozenset(exercise.target))
        self.side_card.head("" if data.kind == "points" else side.title)
        self.side.setAccessibleName(side.title)
        self.side.show_grid(side)
        for tab, on in zip(self._tabs, (not shows_data, shows_data), strict=True):
            tab.setChecked(on)
            tab.setVisible(data.kind == "points")
