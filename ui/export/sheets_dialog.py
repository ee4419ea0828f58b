"""Choosing a set of problem sheets."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QWidget

from app.handouts.document import Paper
from app.handouts.variants import ProblemSet
from app.jobs import Progress
from app.language import _
from app.lesson.lesson import Lesson
from app.practice.problems import Recipe
from ui.common import dialogs
from ui.export.sheets import write_sheets
from ui.practice.problem_dialog import RecipeFields

_FORMATS: dict[str, tuple[str, Paper]] = {
    "PDF, A4": ("pdf", "a4"),
    "PDF, Letter": ("pdf", "letter"),
    "HTML": ("html", "a4"),
    "LaTeX, A4": ("tex", "a4"),
    "LaTeX, Letter": ("tex", "letter"),
}


class SheetsDialog(dialogs.Form):
    def __init__(
        self,
        window: QWidget,
        lesson: Lesson,
        paper: Paper,
        start: Callable[[Path, Callable[[Progress], str]], None],
    ) -> None:
        super().__init__(window, _("Problem sheets"), _("Choose a folder…"))
        self._window, self._lesson, self._start = window, lesson, start
        self.count, self.seed, self.format = (
            dialogs.spin_box(1, 500, 30),
            dialogs.spin_box(0, 10**9 - 1, 1),
            QComboBox(),
        )
        self.format.addItems(list(_FORMATS))
        self.format.setCurrentIndex(paper == "letter")
        self.add(_("Variants"), self.count)
        self.fields = RecipeFields(self, Recipe(0, lesson.method))
        self.add(_("Seed"), self.seed)
        self.add(_("Format"), self.format)

    def accept(self) -> None:
        recipe, start = replace(self.fields.recipe(), seed=self.seed.value()), self._start
        scale = self._lesson.scale_for(recipe.method).name
        problems = ProblemSet(recipe, self.count.value(), scale)
        format_name, paper = _FORMATS[self.format.currentText()]
        super().accept()

        def chosen(parent: Path) -> None:
            folder = parent / f"{_('Problem sheets')} {recipe.code}"
            start(folder, partial(write_sheets, folder, problems, format_name, paper, False, ()))

        dialogs.choose_folder(self._window, _("Problem sheets"), chosen)
