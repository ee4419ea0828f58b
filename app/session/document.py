"""The person's work. It changes at once, no failure undoes it, and it is what gets saved."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from algorithm.arrays import Floats
from app.draft import Draft
from app.errors import InputError
from app.language import _, joined
from app.lesson.lesson import Lesson
from app.session.items import items_asked, new_places

if TYPE_CHECKING:
    from app.practice.exercise import Exercise
AnswersKey = tuple[object, ...]


def answers_key(lesson: Lesson, homework: bool) -> AnswersKey:
    """Practice is kept for each method and scale. Homework is one piece of work, marked again
    under whichever is chosen, since the student may have begun under the wrong one.
    """
    settings = lesson.method, lesson.metric, lesson.scale_for(lesson.method).name
    return (frozenset(items_asked(lesson)), *(() if homework else settings))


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
    borrowed: tuple[object, ...] = ()
    """The entries that came from homework on other items, which still has them and more."""

    @property
    def key(self) -> AnswersKey:
        return answers_key(self.lesson, self.exercise.is_homework)

    @property
    def content(self) -> tuple[object, ...]:
        return self.exercise.entries, question_parts(self.lesson)

    @property
    def is_copy(self) -> bool:
        return bool(self.borrowed) and self.exercise.entries == self.borrowed

    @property
    def is_unsaved(self) -> bool:
        """Practice is no loss once it is finished, or before a value is typed, unless in a file."""
        exercise = self.exercise
        begun = not exercise.finished and any(entry.value for entry in exercise.entries)
        valued = bool(exercise.entries) and (exercise.is_homework or begun or bool(self.saved))
        return valued and self.content != self.saved and not self.is_copy

    def is_for(self, lesson: Lesson) -> bool:
        """An example's headers change with the language, which is no reason to ask again."""
        same_data = bool(lesson.example) or self.lesson.data is lesson.data
        return same_data and question_parts(self.lesson) == question_parts(lesson)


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

    def check_finished(self) -> None:
        """Before the data goes into a file, which would silently lack the unfinished items."""
        if problem := self.unfinished:
            raise InputError(joined(problem, _("Finish or remove that item, and then save.")))

    @property
    def has_unsaved_data(self) -> bool:
        return self.revision != self.saved_revision or bool(self.unfinished)

    @property
    def unsaved_answers(self) -> list[Answers]:
        return [each for each in self.answers.values() if each.is_unsaved]

    @property
    def answers_to_recover(self) -> list[Answers]:
        """With the saved ones on show, in whose place older work would otherwise come up."""
        return [
            each
            for each in self.answers.values()
            if each.is_unsaved or (each.saved == each.content and each.is_for(self.lesson))
        ]

    @property
    def has_unsaved_work(self) -> bool:
        return self.has_unsaved_data or bool(self.unsaved_answers)

    @property
    def unsaved_work(self) -> tuple[object, ...]:
        """Changes whenever the recovery copy must be written again; empty if none is needed."""
        if not self.has_unsaved_work:
            return ()
        answers = [(each.content, each.is_unsaved) for each in self.answers_to_recover]
        return self.serial, self.draft, self.path, question_parts(self.lesson), answers

    def answers_for(self, homework: bool) -> Answers | None:
        """Those on the present items and, for practice, under the present settings."""
        return self.answers.get(answers_key(self.lesson, homework))

    def with_answers(self, answers: Answers, instead_of: Answers | None = None) -> "Document":
        """The latest come last."""
        gone = answers.key, instead_of and instead_of.key
        others = {key: each for key, each in self.answers.items() if key not in gone}
        return replace(self, answers={**others, answers.key: answers})

    def set_aside(self, homework: bool) -> list[Answers]:
        """The work under the present settings that is on other items, oldest first."""
        items, *settings = answers_key(self.lesson, homework)
        return [
            each
            for (its_items, *its_settings), each in self.answers.items()
            if its_items != items and its_settings == settings and each.exercise.entries
        ]

    def asked_again(self, homework: bool) -> "Document":
        """With the answers on show marked against the lesson as it now is."""
        # A copy is made anew after any change, since its original may have changed too. And an
        # empty exercise on other items must not stand in the way when work returns to them.
        key = answers_key(self.lesson, homework)
        kept = {
            its_key: each
            for its_key, each in self.answers.items()
            if (each.is_for(self.lesson) or not each.is_copy)
            and (each.exercise.entries or its_key[0] == key[0])
        }
        document = self if len(kept) == len(self.answers) else replace(self, answers=kept)
        if (held := kept.get(key)) is None:
            return document._carried_over(homework)
        return document if held.is_for(self.lesson) else document.with_answers(self._moved(held))

    def _moved(self, old: Answers) -> Answers:
        places = new_places(old.lesson, self.lesson, old.exercise.is_homework)
        work = old.exercise.among(places, len(items_asked(self.lesson)))
        return replace(old, exercise=work, lesson=self.lesson, code=self.code, outdated=True)

    def _carried_over(self, homework: bool) -> "Document":
        """Work whose items are all back, or else the latest homework, as far as it applies."""
        latest = self.set_aside(homework)[::-1]
        for old in latest:
            places = new_places(old.lesson, self.lesson, homework)
            if None not in places and len(places) == len(items_asked(self.lesson)):
                return self.with_answers(self._moved(old), instead_of=old)
        for old in latest if homework else ():
            entries = (new := self._moved(old)).exercise.entries
            if len(entries) == len(old.exercise.entries):
                return self.with_answers(new, instead_of=old)
            if entries:
                return self.with_answers(replace(new, saved=(), path=None, borrowed=entries))
        return self
