"""The commands of practice and homework: the exercise in hand, and what replaces it."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from app.errors import InputError
from app.explain.sentence import Sentence, Span
from app.jobs import Progress
from app.lesson.lesson import Lesson
from app.limits import MOST_TO_MARK
from app.practice.entries import Entry
from app.practice.exercise import Exercise, Style
from app.practice.problems import ITEMS, Recipe, aim_at
from app.practice.question import Question, sampled
from app.practice.report import Report
from app.session.document import Answers, Document, answers_key, question_parts
from app.session.saved_answers import AnswersFile
from app.session.session import Session
from app.session.state import Mode

_BLINK = 0.04


class Habits(NamedTuple):
    """How a fresh exercise is worked."""

    style: Style
    first_distances: bool = False


class Answering:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._habits = {False: Habits("at once"), True: Habits("homework")}
        self._shown: tuple[object, Answers] | None = None
        self._complaint: tuple[Answers | None, Sentence] = None, ()

    @property
    def _is_homework(self) -> bool:
        return self._session.view.mode == "homework"

    @property
    def is_sample(self) -> bool:
        return len(self._session.lesson.data) > MOST_TO_MARK

    def _question(self, lesson: Lesson, code: str) -> Question:
        asked = replace(lesson, ties=(), order="default", cut=None)
        if len(lesson.data) > MOST_TO_MARK:
            space = (results := self._session.runs.results) and results.space
            asked = sampled(asked, space.distances if space and space.suits(lesson) else None)
        return Question(asked, 1 if code else None, on_screen=True)

    def _fresh(self) -> Answers:
        lesson, code = self._session.lesson, self._session.document.code
        style, first_distances = self._habits[self._is_homework]
        measuring = first_distances and lesson.data.kind == "points"
        return Answers(Exercise(self._question(lesson, code), style, measuring), lesson, code)

    def updated(self, answers: Answers) -> Answers:
        """With the question that their lesson now asks."""
        if not answers.outdated:
            return answers
        question = self._question(answers.lesson, answers.code)
        exercise = replace(answers.exercise, question=question, attempt=None)
        return replace(answers, exercise=exercise, outdated=False)

    @property
    def answers(self) -> Answers:
        """Those on show. The same object is given until they change, since it keeps its marks."""
        document = self._session.document
        held = document.answers_for(self._is_homework)
        source = held or (document.serial, self._is_homework, question_parts(document.lesson))
        if self._shown is None or self._shown[0] != source:
            self._shown = source, self.updated(held) if held else self._fresh()
        return self._shown[1]

    @property
    def exercise(self) -> Exercise:
        return self.answers.exercise

    @property
    def complaint(self) -> Sentence:
        """Why the last thing typed was not taken."""
        about, sentence = self._complaint
        return sentence if about is self.answers else ()

    def keep(self, answers: Answers) -> None:
        self._session.change_document(lambda document: document.with_answers(answers))

    @property
    def homework(self) -> Answers | None:
        return self._session.document.answers_for(homework=True)

    def take(self, file: AnswersFile, refused: Callable[[InputError], None]) -> None:
        """Answers that name no problem become the homework on the present data."""
        lesson, code = self._session.lesson, self._session.document.code
        question = self._question(lesson, code)

        def done(answers: Answers) -> None:
            self.keep(replace(answers, code=code))
            self._session.set_mode("homework")

        self._session.marking.start(lambda _progress: file.answers(question, lesson), done, refused)

    def take_pasted(self, entries: Sequence[Entry]) -> None:
        fresh, rows = self._fresh(), any(entry.action == "update" for entry in entries)
        style: Style = "homework" if rows else "homework merges"
        exercise = Exercise(fresh.exercise.question, style, entries=tuple(entries))
        self._mark(replace(fresh, exercise=exercise), Exercise.checked)

    def do(self, step: Callable[[Exercise], Exercise]) -> bool:
        """False if the step was refused, and then the complaint says why."""
        return self._mark(self.answers, step)

    def _mark(self, answers: Answers, step: Callable[[Exercise], Exercise]) -> bool:
        """A step that outlasts a blink goes on while the window runs. Refusals come sooner."""
        refusals: list[InputError] = []

        def job(_progress: Progress) -> Answers:
            return replace(answers, exercise=step(answers.exercise).marked())

        def refused(error: InputError) -> None:
            refusals.append(error)
            self._complaint = self.answers, (Span(str(error), "wrong"),)
            self._session.changed()

        def done(result: Answers) -> None:
            self.keep(result)
            if answers.exercise.reviewed is not None and result.exercise.reviewed is None:
                self._keep_to_the_scale_of(answers.exercise.report)

        self._session.marking.start(job, done, refused)
        self._session.marking.wait(_BLINK)
        return not refusals

    def _keep_to_the_scale_of(self, report: Report) -> None:
        """Work goes on as it was marked, or one matrix would hold numbers on two scales."""
        lesson = replace(self._session.lesson, scale=report.scale.name)
        if report.other_convention and not self.displaced_by(lesson):
            self.switch_to(lesson)

    def restart(self, habits: Habits | None = None) -> None:
        if habits:
            self._habits[self._is_homework] = habits
        self.keep(self._fresh())

    def displaced_by(self, lesson: Lesson) -> Answers | None:
        """The practice that would be replaced if that in hand were moved to these settings."""
        key = answers_key(lesson, self._is_homework)
        return None if key == self.answers.key else self._session.document.answers.get(key)

    def switch_to(self, lesson: Lesson) -> None:
        """To another scale or metric. The work comes along, but for what the old one accepted."""
        old = self.answers
        exercise, remeasured = old.exercise, lesson.metric != old.lesson.metric
        if exercise.style == "at once":
            kept = (at for at, entry in enumerate(exercise.entries) if entry.value or remeasured)
            exercise = exercise.before(next(kept, len(exercise.entries)))
            exercise = replace(exercise, slips=exercise.slips[:-1])
        moved = replace(old, exercise=exercise, lesson=lesson, outdated=True)
        if stays := exercise.style == "at once":
            moved = replace(moved, saved=(), path=None)
        if remeasured:
            self._session.set_metric(lesson.metric)
        else:
            self._session.set_scale(lesson.scale)
        left = None if stays else old
        self._session.change_document(lambda document: document.with_answers(moved, left))

    def fresh_recipe(self, mistake: str = "") -> Recipe:
        """Like the present problem, and aimed at a mistake if there was one."""
        lesson, code = self._session.lesson, self._session.document.code
        if mistake == "other-metric":
            self._habits[False] = self._habits[False]._replace(first_distances=True)
        like = Recipe(0, items=min(max(len(lesson.data), ITEMS[0]), 6), kind=lesson.data.kind)
        return replace(
            Recipe.of(code) if code else like,
            seed=random.randrange(1000, 10_000),
            method=lesson.method,
            aim=aim_at(mistake),
        )

    def set_problem(self, recipe: Recipe, question: Question, mode: Mode | None = None) -> None:
        if self._session.view.is_exercise and self._session.document.answers:
            # Answers from a file may be worked in another way than was last chosen.
            shown, chosen = self.exercise, self._habits[self._is_homework]
            measuring = shown.first_distances or chosen.first_distances
            self._habits[self._is_homework] = Habits(shown.style, measuring)
        lesson = replace(question.lesson, scale=self._session.lesson.scale)
        self._session.load(Document(lesson, code=recipe.code), mode)
