"""Each submission's grade: its marks, or the reason why it has none."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, replace

from app.classroom.submissions import Submission
from app.errors import InputError
from app.examples import example
from app.language import _, joined
from app.lesson.lesson import Lesson
from app.limits import MOST_TO_MARK
from app.practice import feedback
from app.practice.answers import answers_sheet, read_answers
from app.practice.answers_file import (
    data_needed,
    fits_data,
    marked_against,
    origin_of,
    question_for,
)
from app.practice.cluster_names import UnknownItem
from app.practice.marking import mark
from app.practice.question import Question
from app.practice.report import Report, Status


@dataclass(frozen=True)
class Grade:
    student: str
    file: str
    problem: str = ""
    """Its code, or else its title."""
    report: Report | None = None
    rows: tuple[int, ...] = ()
    """Where each mark's entry stands in the file."""
    assumption: str = ""
    """What it was marked against, if neither the file nor the user named any data."""
    error: str = ""
    corrected: tuple[str, ...] = ()
    """Mistakes that the file says were made on the way. They cost nothing."""
    signed: str = ""
    """The name in the file, if that is not the student whose folder it is in."""

    @property
    def status(self) -> Status:
        return self.report.status if self.report else "unreadable"

    @property
    def score(self) -> float:
        return self.report.score if self.report else 0.0

    @property
    def against(self) -> str:
        """A sentence that names the data and the method that it was marked against."""
        return self.assumption or (marked_against(self.report.question) if self.report else "")

    @property
    def mistakes(self) -> list[tuple[str, ...]]:
        """Each as the kinds that could explain it. A doubtful one is dropped if the student
        certainly made one of its kinds elsewhere.
        """
        found = list(feedback.tally(self.report.marks)) if self.report else []
        return [k for k in found if len(k) == 1 or not any((kind,) in found for kind in k)]

    @property
    def mistakes_on_the_way(self) -> list[tuple[str, ...]]:
        """With those that were put right, since they too show what to teach again."""
        corrected = ((kind,) for kind in self.corrected if kind in feedback.KINDS)
        return list(dict.fromkeys([*self.mistakes, *corrected]))


def _same_person(first: str, second: str) -> bool:
    """Whether one name is part of the other, whatever the order of its words and their accents."""
    plain = (unicodedata.normalize("NFKD", name.casefold()) for name in (first, second))
    words = (re.findall(r"\w+", re.sub("[\u0300-\u036f]", "", name)) for name in plain)
    shorter, longer = sorted(words, key=lambda each: len("".join(each)))
    return set(shorter) <= set(longer) or "".join(shorter) == "".join(longer)


@dataclass(frozen=True)
class Grader:
    """Marks each file against its own problem. The first fields are those of `question_for`."""

    given: Question | None = None
    options: Callable[[Lesson], Lesson] = lambda lesson: lesson
    overrules: bool = False
    assumed: Question | None = None
    """For the files that name no problem, in place of the five students."""

    @staticmethod
    def assuming(lesson: Lesson) -> "Grader":
        """For a window, whose lesson may have nothing to do with the class."""
        small = len(lesson.data) <= MOST_TO_MARK
        return Grader(assumed=Question(lesson if small else example("students")))

    def grade(self, submission: Submission) -> Grade:
        student = submission.student
        grade, unnamed = Grade(student, submission.file, error=submission.error), False
        if grade.error:
            return grade
        try:
            origin = origin_of(sheet := answers_sheet(submission.content))
            grade = replace(grade, problem=origin.code, corrected=origin.corrected)
            signed = "" if submission.is_anonymous else origin.student
            if submission.participant and not _same_person(student, signed):
                grade = replace(grade, signed=signed)
            else:
                grade = replace(grade, student=signed or student)
            unnamed = not (origin.names_problem or self.given)
            given = self.assumed if unnamed else self.given
            question = question_for(origin, given, self.options, self.overrules)
            problem = origin.code or question.lesson.title
            grade = grade if unnamed else replace(grade, problem=problem)
            rows, entries = zip(*read_answers(sheet, question.lesson.data.labels), strict=True)
            report = mark(question, entries)
        except InputError as error:
            advice = self._data_needed() if unnamed and isinstance(error, UnknownItem) else ""
            return replace(grade, error=joined(str(error), advice))
        if unnamed and not fits_data(report):
            return replace(grade, error=self._data_needed())
        assumption = self._assumption(question) if unnamed else ""
        return replace(grade, problem=problem, report=report, rows=rows, assumption=assumption)

    def _assumption(self, question: Question) -> str:
        if self.assumed:
            return joined(_("The answers name no problem."), marked_against(question))
        return marked_against(question, assumed=True)

    def _data_needed(self) -> str:
        if not self.assumed:
            return str(data_needed())
        return _(
            "These answers name no problem, and do not fit “{title}”. Open their data, and mark "
            "the class again."
        ).format(title=self.assumed.lesson.title or _("Untitled"))
