"""The exercise in hand, and everything that replaces it. Typed answers are never dropped unasked."""

import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from app.draft import subset
from app.errors import InputError
from app.files.disk import write_atomically
from app.files.spreadsheet import csv_file
from app.files.tables.sheet import Sheet
from app.jobs import Runner
from app.language import _
from app.lesson.lesson import Lesson
from app.lesson.sentence import Sentence, Span
from app.practice.answers import answer_rows, answers_sheet, problem_code, read_answers
from app.practice.entries import Entry
from app.practice.exercise import Exercise
from app.practice.problems import ITEMS, Recipe, aim_at, problem
from app.practice.question import MOST_TO_MARK, Question
from app.session import Session
from ui.desktop import dialogs


def _same_question(first: Lesson, second: Lesson) -> bool:
    return first.data.values is second.data.values and (first.method, first.metric) == (
        second.method,
        second.metric,
    )


class Desk:
    def __init__(self, window: QWidget, session: Session, runner: Runner) -> None:
        self._window, self._session, self._runner = window, session, runner
        self.guard_data: Callable[[Callable[[], None]], None] = lambda proceed: proceed()
        self.notify: Callable[[str], None] = lambda text: None
        self.complaint: Sentence = ()
        self.recipe: Recipe | None = None
        self._problem: Question | None = None
        self._lesson = session.state.lesson
        # Work under each method is kept, so that changing the method loses nothing.
        self._exercises: dict[tuple[object, ...], Exercise] = {}
        self._saved: tuple[Entry, ...] = ()
        self._settings: Exercise | None = None

    def _key(self) -> tuple[object, ...]:
        return self._lesson.method, self._lesson.metric

    @property
    def exercise(self) -> Exercise:
        lesson = self._session.state.lesson
        if lesson.data.values is not self._lesson.data.values:
            self._exercises.clear()
        old, self._lesson = self._lesson, lesson
        kept = self._exercises.get(self._key())
        if kept is None:
            like = self._settings
            distances = bool(like and like.first_distances and lesson.data.kind == "points")
            kept = Exercise(self._question(lesson), like.style if like else "at once", distances)
        elif not _same_question(old, lesson) or (old.scale, old.decimals, old.data) != (
            lesson.scale,
            lesson.decimals,
            lesson.data,
        ):
            kept = replace(kept, question=self._question(lesson), attempt=None)
        self._exercises[self._key()] = kept
        return kept

    def _question(self, lesson: Lesson) -> Question:
        lesson = replace(lesson, ties=(), order="default", cut=None)
        if len(lesson.data) > MOST_TO_MARK:
            return Question(replace(lesson, data=subset(lesson.data, range(ITEMS[-1]))))
        generated = self._problem and self._problem.lesson.data.values is lesson.data.values
        return Question(
            lesson, self._problem.least_decimals if self._problem and generated else None
        )

    @property
    def has_unsaved_answers(self) -> bool:
        """Practice that has been finished and marked has served its purpose."""
        return any(
            each.entries and each.entries != self._saved and (each.is_homework or not each.finished)
            for each in self._exercises.values()
        )

    def do(self, step: Callable[[Exercise], Exercise]) -> bool:
        """Whether the step was taken; if not, the feedback says why."""
        self.complaint = ()
        try:
            self._exercises[self._key()] = self._settings = step(self.exercise)
        except InputError as error:
            self.complaint = (Span(str(error), "wrong"),)
        self._session.changed()
        return not self.complaint

    def guard_answers(self, proceed: Callable[[], None]) -> None:
        def discard() -> None:
            self._exercises.clear()
            proceed()

        if not self.has_unsaved_answers:
            proceed()
            return
        dialogs.ask(
            self._window,
            _("The answers that you have typed will be lost."),
            {_("Save answers…"): lambda: self.save_answers(proceed), _("Discard answers"): discard},
        )

    def restart(self, **settings: Any) -> None:
        def proceed() -> None:
            self.do(
                lambda old: replace(
                    Exercise(old.question, old.style, old.first_distances), **settings
                )
            )

        self.guard_answers(proceed) if self.exercise.entries else proceed()

    def switch_scale(self, scale: str) -> None:
        self._session.set_scale(scale)

    def fresh_recipe(self, mistake: str = "") -> Recipe:
        lesson = self._session.state.lesson
        like = self.recipe or Recipe(
            0, items=min(max(len(lesson.data), ITEMS[0]), 6), kind=lesson.data.kind
        )
        return replace(
            like, seed=random.randrange(1000, 10_000), method=lesson.method, aim=aim_at(mistake)
        )

    def set_problem(
        self, recipe: Recipe, mistake: str = "", then: Callable[[], object] = lambda: None
    ) -> None:
        def done(question: Question) -> None:
            self.recipe, self._problem = recipe, question
            if self._settings and mistake:
                measuring = self._settings.first_distances or mistake == "other-metric"
                self._settings = replace(self._settings, style="at once", first_distances=measuring)
            lesson = replace(question.lesson, scale=self._session.state.lesson.scale)
            self._session.load(lesson)
            then()

        self.guard_data(
            lambda: self._runner.start(
                lambda progress: problem(recipe, progress), done, self._session.refused
            )
        )

    def open_answers(self) -> None:
        def mark(sheet: Sheet, old: Exercise) -> Exercise:
            rows = read_answers(sheet, old.question.lesson.data.labels)
            self._saved = entries = tuple(entry for _row, entry in rows)
            written = any(entry.action == "update" for entry in entries)
            return Exercise(
                old.question, "homework" if written else "homework merges", entries=entries
            ).checked()

        def load(path: Path) -> None:
            sheet = answers_sheet(path)
            then = partial(self.do, partial(mark, sheet))
            self.set_problem(Recipe.of(code), then=then) if (
                code := problem_code(sheet)
            ) else then()

        self.guard_answers(
            lambda: dialogs.choose_file(
                self._window, _("Open answers"), _("Tables") + " (*.csv *.tsv *.txt *.xlsx)", load
            )
        )

    def save_answers(self, then: Callable[[], None] = lambda: None) -> None:
        unsaved = [each for each in self._exercises.values() if each.entries]
        exercise = self.exercise if self.exercise.entries or not unsaved else unsaved[-1]

        def save(path: Path) -> None:
            write_atomically(
                path, csv_file(answer_rows(exercise.entries, exercise.question.lesson.data.labels))
            )
            self._saved = exercise.entries
            self.guard_answers(then) if len(unsaved) > 1 else then()

        dialogs.choose_target(self._window, _("Save answers"), "answers", "CSV (*.csv)", save)
