"""The exercise in hand, and what replaces it. Typed answers are never dropped unasked."""

import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from app.errors import InputError
from app.explain.sentence import Sentence, Span
from app.files.disk import read_bytes, write_atomically
from app.files.spreadsheet import csv_file
from app.files.tables.sheet import Sheet
from app.jobs import Runner
from app.language import _
from app.lesson.lesson import Lesson
from app.practice.answers import answer_rows, answers_sheet, problem_code, read_answers
from app.practice.entries import Entry
from app.practice.exercise import Exercise
from app.practice.problems import ITEMS, Recipe, aim_at, problem
from app.practice.question import MOST_TO_MARK, Question, sampled
from app.session import Mode, Session
from ui.common import dialogs

Proceed = Callable[[], object]


def _asked(lesson: Lesson) -> tuple[object, ...]:
    return lesson.data, lesson.method, lesson.metric, lesson.scale, lesson.decimals


class Desk:
    def __init__(self, window: QWidget, session: Session, runner: Runner) -> None:
        self._window, self._session, self._runner = window, session, runner
        self.guard_data: Callable[[Proceed], None] = self.guard_answers
        self.complaint: Sentence = ()
        self._problem: tuple[Recipe, Question] | None = None
        self._values = session.state.lesson.data.values
        # Practice is kept for each method and scale. Homework is one piece of work, marked again
        # under whichever is chosen, since the student may have begun under the wrong one.
        self._exercises: dict[object, tuple[tuple[object, ...], Exercise]] = {}
        self._last_key: object = None
        self._saved: set[tuple[Entry, ...]] = set()
        self._habits: dict[Mode, dict[str, Any]] = {"homework": {"style": "homework"}}

    def _key(self) -> object:
        state = self._session.state
        return (
            "homework"
            if state.mode == "homework"
            else (state.lesson.method, state.lesson.metric, self._session.replay.scale)
        )

    @property
    def is_sample(self) -> bool:
        return len(self._session.state.lesson.data) > MOST_TO_MARK

    def _question(self) -> Question:
        lesson = replace(self._session.state.lesson, ties=(), order="default", cut=None)
        if self.is_sample:
            return Question(sampled(lesson, self._session.replay, ITEMS[-1]), on_screen=True)
        generated = self._problem and self._problem[1].lesson.data.values is lesson.data.values
        return Question(
            lesson,
            self._problem[1].least_decimals if self._problem and generated else None,
            on_screen=True,
        )

    def _fresh(self) -> Exercise:
        state = self._session.state
        exercise = Exercise(self._question(), **self._habits.get(state.mode, {}))
        return (
            exercise
            if state.lesson.data.kind == "points"
            else replace(exercise, first_distances=False)
        )

    @property
    def exercise(self) -> Exercise:
        lesson = self._session.state.lesson
        if lesson.data.values is not self._values:
            self._exercises, self._values, self.complaint = {}, lesson.data.values, ()
        if self._key() != self._last_key:
            self._last_key, self.complaint = self._key(), ()
        asked, exercise = self._exercises.get(self._key(), ((), None))
        if exercise is None:
            exercise = self._fresh()
        elif asked != _asked(lesson):
            exercise = replace(exercise, question=self._question(), attempt=None)
        self._exercises[self._key()] = _asked(lesson), exercise
        return exercise

    def _unsaved(self) -> list[Exercise]:
        """Practice is no loss once it is finished, or before a value has been typed."""
        if self._session.state.lesson.data.values is not self._values:
            return []
        return [
            each
            for _asked_then, each in self._exercises.values()
            if each.entries
            and each.entries not in self._saved
            and (each.is_homework or (not each.finished and any(e.value for e in each.entries)))
        ]

    @property
    def has_unsaved_answers(self) -> bool:
        return bool(self._unsaved())

    def do(self, step: Callable[[Exercise], Exercise]) -> bool:
        """Whether the step was taken; if not, the feedback says why."""
        self._session.keep_data()
        try:
            exercise, self.complaint = step(self.exercise), ()
            self._exercises[self._key()] = _asked(self._session.state.lesson), exercise
        except InputError as error:
            self.complaint = (Span(str(error), "wrong"),)
        self._session.changed()
        return not self.complaint

    def guard_answers(self, proceed: Proceed, only: Exercise | None = None) -> None:
        """Go on once all answers, or those of one exercise, are saved or given up."""
        unsaved = [each for each in self._unsaved() if only is None or each.entries is only.entries]
        if not unsaved:
            proceed()
            return
        save = partial(self.save_answers, unsaved[0], partial(self.guard_answers, proceed, only))
        choices: dict[str, Proceed] = {_("Save answers…"): save, _("Discard answers"): proceed}
        dialogs.ask(
            self._window,
            _("Save the answers that you have typed? Otherwise they will be lost."),
            choices,
        )

    def restart(self, **habits: Any) -> None:
        def proceed() -> None:
            self._habits.setdefault(self._session.state.mode, {}).update(habits)
            self.do(lambda _old: self._fresh())

        self.guard_answers(proceed, self.exercise)

    def go_back(self) -> None:
        """Undo or, in a review, begin again at the entry on show."""
        reviewed, count = self.exercise.reviewed, len(self.exercise.entries)
        if reviewed is None or reviewed == count - 1:
            self.do(Exercise.undone)
        else:
            text = _("This entry and all after it ({count} in all) will be removed.").format(
                count=count - reviewed
            )
            dialogs.ask(
                self._window,
                text,
                {_("Discard answers"): partial(self.do, lambda old: old.before(reviewed))},
            )

    def switch_scale(self, scale: str) -> None:
        """The work comes along, except for values that were accepted on the old scale."""
        old = self.exercise
        if old.style == "at once":
            old = old.before(
                next((i for i, entry in enumerate(old.entries) if entry.value), len(old.entries))
            )
            old = replace(old, slips=old.slips[:-1])
        else:
            del self._exercises[self._key()]
        self._session.set_scale(scale)
        self.do(lambda new: replace(old, question=new.question))

    def fresh_recipe(self, mistake: str = "") -> Recipe:
        lesson = self._session.state.lesson
        like = Recipe(0, items=min(max(len(lesson.data), ITEMS[0]), 6), kind=lesson.data.kind)
        return replace(
            self._problem[0] if self._problem else like,
            seed=random.randrange(1000, 10_000),
            method=lesson.method,
            aim=aim_at(mistake),
        )

    def practise(self, mistake: str) -> None:
        """A fresh problem, aimed at a mistake if there was one."""
        if mistake == "other-metric":
            self._habits.setdefault("practise", {})["first_distances"] = True
        self.set_problem(self.fresh_recipe(mistake), "practise")

    def set_problem(
        self, recipe: Recipe, mode: Mode | None = None, then: Proceed = lambda: None
    ) -> None:
        session = self._session

        def load(question: Question) -> None:
            self._problem = recipe, question
            session.load(replace(question.lesson, scale=session.state.lesson.scale), mode=mode)
            then()

        self._runner.start(
            partial(problem, recipe),
            lambda question: self.guard_data(partial(load, question)),
            session.refused,
        )

    def open_answers(self) -> None:
        def marked(sheet: Sheet, old: Exercise) -> Exercise:
            entries = tuple(
                entry for _row, entry in read_answers(sheet, old.question.lesson.data.labels)
            )
            self._saved.add(entries)
            rows = any(entry.action == "update" for entry in entries)
            return Exercise(
                old.question, "homework" if rows else "homework merges", entries=entries
            ).checked()

        def load(path: Path) -> None:
            sheet = answers_sheet(read_bytes(path))
            mark = partial(self.do, partial(marked, sheet))
            if code := problem_code(sheet):
                self.set_problem(Recipe.of(code), "homework", mark)
            else:
                self.guard_answers(mark, self.exercise)

        kinds = _("Tables") + " (*.csv *.tsv *.txt *.xlsx)"
        dialogs.choose_file(self._window, _("Open answers"), kinds, load)

    def save_answers(self, exercise: Exercise, then: Proceed = lambda: None) -> None:
        def save(path: Path) -> None:
            rows = answer_rows(exercise.entries, exercise.question.lesson.data.labels)
            write_atomically(path, csv_file(rows))
            self._saved.add(exercise.entries)
            then()

        dialogs.choose_target(self._window, _("Save answers"), _("Answers"), "CSV (*.csv)", save)
