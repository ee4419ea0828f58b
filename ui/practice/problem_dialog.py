"""Choosing a generated problem, or typing its code."""

from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QWidget

from algorithm.methods import METHODS
from app.errors import InputError
from app.language import _
from app.lesson.terms import method_title
from app.practice.problems import ITEMS, Recipe
from ui.common.dialogs import Form, spin_box
from ui.practice.actions import ExerciseActions


class RecipeFields:
    def __init__(self, form: Form, recipe: Recipe) -> None:
        self.method, self.kind, self.ties = QComboBox(), QComboBox(), QCheckBox(_("With a tie"))
        self.items = spin_box(ITEMS[0], ITEMS[-1], recipe.items)
        self.method.addItems([method_title(method) for method in METHODS])
        self.kind.addItems([_("Measurements"), _("Distance matrix")])
        form.add(_("Method"), self.method)
        form.add(_("Items"), self.items)
        form.add(_("Given as"), self.kind)
        form.add("", self.ties)
        self.show(recipe)

    def show(self, recipe: Recipe) -> None:
        self._recipe = recipe
        self.method.setCurrentIndex(list(METHODS).index(recipe.method))
        self.items.setValue(recipe.items)
        self.kind.setCurrentIndex(recipe.kind == "distances")
        self.ties.setChecked(recipe.ties)

    def recipe(self) -> Recipe:
        return replace(
            self._recipe,
            method=list(METHODS)[self.method.currentIndex()],
            items=self.items.value(),
            kind="distances" if self.kind.currentIndex() else "points",
            ties=self.ties.isChecked(),
        )


class ProblemDialog(Form):
    def __init__(self, parent: QWidget, actions: ExerciseActions) -> None:
        super().__init__(parent, _("New problem"), _("Start"))
        self._actions = actions
        self.fields = RecipeFields(self, actions.answering.fresh_recipe())
        self.code = QLineEdit()
        self.code.setPlaceholderText("W5P-1234")
        self.add(_("Or a code"), self.code)

    def accept(self) -> None:
        try:
            recipe = (
                Recipe.of(self.code.text()) if self.code.text().strip() else self.fields.recipe()
            )
        except InputError as error:
            self.complain(error)
            return
        super().accept()
        self._actions.set_problem(recipe)
