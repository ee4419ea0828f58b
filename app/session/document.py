"""The person's work. It changes at once, no failure undoes it, and it is what gets saved."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from algorithm.arrays import Floats
from app.draft import Draft
from app.lesson.lesson import Lesson
from app.limits import MOST_TO_MARK, SAMPLE

if TYPE_CHECKING:
    from app.practice.exercise import Exercise
AnswersKey = tuple[object, ...]


def items_asked(lesson: Lesson) -> int:
    return len(lesson.data) if len(lesson.data) <= MOST_TO_MARK else SAMPLE


def answers_key(lesson: Lesson, homework: bool) -> AnswersKey:
    """Practice is kept for each method and scale. Homework is one piece of work, marked again
    under whichever is chosen, since the student may have begun under the wrong one.
    """
    settings = lesson.method, lesson.metric, lesson.scale_for(lesson.method).name
    return (items_asked(lesson), *(() if homework else settings))


@dataclass(frozen=True, eq=False)
class _Same:
    """Equal only to one that holds the very same array, which is instant at any size."""

    values: Floats

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and self.values is other.values


def question_parts(lesson: Lesson) -> tuple[object, ...]:
    """What marking depends on."""
    data, scale = lesson.data, lesson.scale_for(lesson.method).name
    return _Same(data.values), data.labels, lesson.method, lesson.metric, scale, lesson.decimals


@dataclass(frozen=True, eq=False)
class Answers:
    """An exercise, with the lesson that it is for and how much of it is on disk."""

    exercise: "Exercise"
    lesson: Lesson
    code: str = ""
    outdated: bool = False
    """The lesson has changed since the exercise's question was made from it."""
    saved: tuple[object, ...] = ()
    """The `content` that a file holds."""
    path: Path | None = None
    remarks: tuple[tuple[str, ...], ...] = ()
    """The file's own `#` rows, such as the student's name."""

    @property
    def key(self) -> AnswersKey:
        return answers_key(self.lesson, self.exercise.is_homework)

    @property
    def content(self) -> tuple[object, ...]:
        return self.exercise.entries, question_parts(self.lesson)

    @property
    def is_unsaved(self) -> bool:
        """Practice is no loss once it is finished, or before a value is typed, unless in a file."""
        exercise = self.exercise
        begun = not exercise.finished and any(entry.value for entry in exercise.entries)
        valued = bool(exercise.entries) and (exercise.is_homework or begun or bool(self.saved))
        return valued and self.content != self.saved


@dataclass(frozen=True, eq=False)
class Document:
    lesson: Lesson
    """With its position, since a lesson file opens where it was left."""
    path: Path | None = None
    """The lesson file, if there is one."""
    source: Path | None = None
    """The table or the answers file that the data came from, which is never written to."""
    code: str = ""
    """The generated problem that the data is, if any."""
    revision: int = 0
    """Tells one version of the data from another. Undoing an edit brings back the earlier one."""
    saved_revision: int = 0
    answers: Mapping[AnswersKey, Answers] = field(default_factory=dict)
    draft: Draft | None = None
    """The editor's table, whose complete items are the lesson's data."""
    draft_is_new: bool = False
    """The draft was begun blank, and has too few items yet to replace the lesson."""
    serial: int = 0
    """Changes when other data is loaded, but not when the data is edited."""

    @property
    def unfinished(self) -> str:
        """Why some of what has been typed is not in the lesson; empty if all is."""
        draft = self.draft
        return draft.gap if draft and len(draft.table) > draft.is_matrix else ""

    @property
    def has_unsaved_data(self) -> bool:
        return self.revision != self.saved_revision or bool(self.unfinished)

    @property
    def unsaved_answers(self) -> list[Answers]:
        return [each for each in self.answers.values() if each.is_unsaved]

    @property
    def has_unsaved_work(self) -> bool:
        return self.has_unsaved_data or bool(self.unsaved_answers)

    @property
    def unsaved_work(self) -> tuple[object, ...]:
        """Changes whenever the recovery copy must be written again; empty if none is needed."""
        if not self.has_unsaved_work:
            return ()
        answers = [each.content for each in self.unsaved_answers]
        return self.serial, self.draft, self.path, question_parts(self.lesson), answers

    def with_answers(self, answers: Answers) -> "Document":
        return replace(self, answers={**self.answers, answers.key: answers})

    def asked_again(self, homework: bool) -> "Document":
        """With the answers on show marked against the lesson as it now is."""
        held = self.answers.get(answers_key(self.lesson, homework))
        if held is None and homework:
            return self._with_homework_carried_over()
        if held is None or question_parts(held.lesson) == question_parts(self.lesson):
            return self
        return self.with_answers(replace(held, lesson=self.lesson, code=self.code, outdated=True))

    def _with_homework_carried_over(self) -> "Document":
        """From before items were added to the data."""
        labels = self.lesson.data.labels
        for key, old in self.answers.items():
            before = old.lesson.data.labels
            if (
                old.exercise.is_homework
                and set(before) < set(labels)
                and len(labels) <= MOST_TO_MARK
            ):
                work = old.exercise.among([*map(labels.index, before)], len(labels))
                moved = replace(
                    old, exercise=work, lesson=self.lesson, code=self.code, outdated=True
                )
                others = {other: each for other, each in self.answers.items() if other != key}
                return replace(self, answers=others).with_answers(moved)
        return self
