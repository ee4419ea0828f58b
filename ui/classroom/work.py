"""The panels that show one student's work beside the right working."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QShortcut

from app.classroom.review import Review
from app.language import _
from app.scenes.arrangement import across, down
from ui.modes.arrangement import Arrangement, fit_button
from ui.panels.card import Card
from ui.panels.dendrogram import DendrogramPanel
from ui.panels.table import TablePanel
from ui.panels.text import FormulaPanel, SentencePanel


class StudentWork(Arrangement):
    def __init__(self) -> None:
        super().__init__()
        self.review: Review | None = None
        self.entries, self.feedback = TablePanel(largest=17), SentencePanel(17)
        self.formula, self.trees = FormulaPanel(), (DendrogramPanel(), DendrogramPanel())
        entries, feedback, formula = map(Card, (self.entries, self.feedback, self.formula))
        own, right = (Card(tree, fit_button(tree)) for tree in self.trees)
        work = across((56, "entries"), (44, down((42, "feedback"), (58, "formula"))))
        split = down((64, work), (36, across((1, "own"), (1, "right"))))
        self.hold(split, entries=entries, own=own, feedback=feedback, formula=formula, right=right)
        self.entries.chosen.connect(self._choose)
        self.entries.name_clicked.connect(self._choose)
        for key, by in ((Qt.Key.Key_Up, -1), (Qt.Key.Key_Down, 1)):
            shortcut = QShortcut(key, self.entries, context=Qt.ShortcutContext.WidgetShortcut)
            shortcut.activated.connect(lambda by=by: self._move(by))

    def _choose(self, entry: int) -> None:
        if self.review:
            self.show_review(replace(self.review, entry=entry))

    def _move(self, by: int) -> None:
        if self.review:
            self.show_review(self.review.moved(by))

    def show_review(self, review: Review) -> None:
        self.review, grid, working = review, review.entries(), review.working()
        titles = (grid.title, _("The student’s dendrogram"), _("Feedback"), working.title)
        for card, title in zip(self.all_cards, (*titles, _("The right dendrogram")), strict=True):
            card.head(title)
        self.entries.show_grid(grid)
        self.feedback.show_sentence(review.feedback())
        self.formula.show_working(working)
        for panel, scene in zip(self.trees, (review.own_tree(), review.right_tree()), strict=True):
            panel.show_dendrogram(scene)
