"""The panels of an exercise."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from app.explain.sentence import Sentence
from app.explain.working import Working
from app.language import _
from app.practice import prompts
from app.practice.exercise import Exercise
from app.scenes import exercise as exercise_scenes
from app.scenes.model import Dendrogram, Grid
from app.scenes.panels import Panels, ReplayPanels, Titled, working_panel


@dataclass(frozen=True, eq=False)
class ExercisePanels(Panels):
    """Made from the student's own entries, so that no figure gives the solution away."""

    FIGURES: ClassVar[dict[str, str]] = {
        name: ReplayPanels.FIGURES[name] for name in ("dendrogram", "matrix", "formula")
    }

    exercise: Exercise
    is_sample: bool = False
    complaint: Sentence = ()

    @cached_property
    def dendrogram(self) -> Titled[Dendrogram]:
        return Titled(_("Your dendrogram"), "", exercise_scenes.dendrogram(self.exercise))

    @cached_property
    def matrix(self) -> Titled[Grid]:
        grid, items = exercise_scenes.matrix(self.exercise), self.exercise.question.replay.items
        sample = _("The first {count} items only").format(count=items)
        return Titled(grid.title, sample if self.is_sample else grid.note, grid)

    @cached_property
    def formula(self) -> Titled[Working]:
        return working_panel(prompts.working(self.exercise))

    @property
    def feedback(self) -> Sentence:
        return self.complaint or prompts.feedback(self.exercise)
