"""A set of problems to hand out: generated from a seed, or one from the lecturer's own data."""

import zlib
from dataclasses import dataclass, replace
from typing import NamedTuple

from app.errors import InputError
from app.explain.narration import tie_split_note
from app.jobs import Progress
from app.language import _
from app.lesson.beats import Beat
from app.lesson.lesson import Cut, Lesson
from app.lesson.letters import MOST_IN_FULL
from app.practice.answers_file import Origin
from app.practice.problems import Recipe, problem
from app.practice.question import Question


class Marks(NamedTuple):
    """What each part of a sheet is worth. Five points come to 20."""

    distances: int = 4
    merge: int = 3
    dendrogram: int = 2
    cut: int = 2


@dataclass(frozen=True)
class Variant:
    number: int
    code: str
    """Empty for the lecturer's own data."""
    question: Question
    cut: Cut
    title: str
    """The lecturer's, which may be empty."""
    marks: Marks

    @property
    def name(self) -> str:
        return f"{self.number:02}"

    @property
    def origin(self) -> Origin:
        """A code says everything but the scale."""
        lesson = self.question.lesson
        return Origin(self.code, None if self.code and lesson.scale == "distance" else lesson)


@dataclass(frozen=True)
class ProblemSet:
    source: Recipe | Lesson
    count: int = 1
    scale: str = "distance"
    cut: Cut | None = None
    title: str = ""
    marks: Marks = Marks()  # noqa: RUF009 - a tuple

    def __post_init__(self) -> None:
        if isinstance(self.source, Lesson) and len(self.source.data) > MOST_IN_FULL:
            message = _(
                "A sheet is worked by hand, so it takes at most {limit} items. This data has "
                "{count}."
            )
            raise InputError(message.format(limit=MOST_IN_FULL, count=len(self.source.data)))

    @staticmethod
    def of_lesson(lesson: Lesson, title: str, marks: Marks) -> "ProblemSet":
        """One problem, with the lesson's own scale and cut."""
        return ProblemSet(lesson, 1, lesson.scale_for(lesson.method).name, lesson.cut, title, marks)

    @property
    def identity(self) -> str:
        """The same for the same problems, however many, and however they are presented."""
        source = self.source
        if isinstance(source, Recipe):
            return f"{source.code}/{self.scale}"
        asked = (source.data.labels, source.data.values.tolist(), source.metric)
        return f"{zlib.crc32(repr(asked).encode()):08x}/{source.method}/{self.scale}"

    def code(self, number: int) -> str:
        """A variant depends only on the seed and its number, so asking for more keeps the first."""
        if isinstance(self.source, Lesson):
            return ""
        return replace(self.source, seed=self.source.seed * 1000 + number).code

    def is_named_by(self, origin: Origin, number: int) -> bool:
        if isinstance(self.source, Recipe):
            return origin.code == self.code(number)
        if not origin.lesson:
            return False
        theirs, ours = origin.lesson.data, self.source.data
        return theirs.labels == ours.labels and theirs.values.tolist() == ours.values.tolist()

    def variants(self, progress: Progress) -> list[Variant]:
        made = []
        for number in range(1, self.count + 1):
            progress((number - 1) / self.count)
            made.append(self._variant(number))
        return made

    def _variant(self, number: int) -> Variant:
        source, code = self.source, self.code(number)
        if isinstance(source, Lesson):
            asked = Question(replace(source, title=self.title or source.title))
        else:
            asked = problem(Recipe.of(code))
        lesson = replace(asked.lesson, scale=self.scale, beat=Beat(), cut=None)
        lesson.check_scale(lesson.method)
        asked = replace(asked, lesson=lesson)
        return Variant(number, code, asked, self.cut or _usual_cut(asked), self.title, self.marks)


def _usual_cut(question: Question) -> Cut:
    """Three clusters, or two of a few items, unless a tie would leave the answer open."""
    replay = question.replay
    counts = [k for k in ((3, 2, 4) if replay.items > 4 else (2, 3)) if k < replay.items] or [2]
    return Cut(min(counts, key=lambda count: bool(tie_split_note(replay, replay.items - count))))
