"""One student's work beside the right working."""

import math
from dataclasses import dataclass, replace

import numpy as np

from app.explain.sentence import Sentence
from app.explain.working import Working
from app.language import _
from app.lesson.beat_state import BeatState
from app.practice import prompts
from app.practice.exercise import Exercise
from app.practice.report import Report
from app.practice.right_working import right_working
from app.scenes import exercise as exercise_scenes
from app.scenes import trees
from app.scenes.model import Dendrogram, Grid, by_cell


@dataclass(frozen=True)
class Review:
    report: Report
    entry: int
    """The one whose working is on show."""

    @staticmethod
    def of(report: Report) -> "Review":
        """Opens at the first entry that needs a look."""
        return Review(report, [*report.having("wrong", "unclear"), len(report.marks) - 1][0])

    def moved(self, by: int) -> "Review":
        return replace(self, entry=min(max(self.entry + by, 0), len(self.report.marks) - 1))

    def _exercise(self) -> Exercise:
        entries = tuple(mark.entry for mark in self.report.marks)
        exercise = Exercise(self.report.question, "homework", entries=entries, reviewed=self.entry)
        # The work is marked already.
        return exercise.with_report(self.report)

    def entries(self) -> Grid:
        """As the student sees their own, with the value that should stand beside each."""
        own, marks = exercise_scenes.entries(self._exercise()), self.report.marks

        def expected(index: int) -> str:
            value, cut = marks[index].expected, marks[index].entry.cut
            return (
                self.report.replay.numbers.text(value) if math.isfinite(value) and not cut else ""
            )

        headers = _("Written"), _("Expected")
        return replace(
            own,
            title=_("The student’s work"),
            columns=np.arange(2),
            column_name=headers.__getitem__,
            texts=by_cell(lambda row, column: expected(row) if column else own.text(row, 0)),
        )

    def feedback(self) -> Sentence:
        """Without what the student would be asked next."""
        return tuple(s for s in prompts.feedback(self._exercise()) if s.role != "question")

    def working(self) -> Working:
        return right_working(self.report.marks[self.entry], self.report)

    def own_tree(self) -> Dendrogram:
        return exercise_scenes.dendrogram(self._exercise())

    def right_tree(self) -> Dendrogram:
        replay, lesson = self.report.replay, self.report.question.lesson
        finished = replace(lesson, beat=replay.beats.last, cut=None, sideways=False)
        return replace(
            trees.dendrogram(BeatState(replay, finished)), labels=replay.names.short_labels
        )
