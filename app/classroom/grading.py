"""Each submission's grade: its marks, or the reason why it has none."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, replace

from app.classroom.submissions import Submission
from app.errors import InputError
from app.language import joined
from app.lesson.lesson import Lesson
from app.practice import feedback
from app.practice.answers import UnknownItem, answers_sheet, read_answers
from app.practice.answers_file import data_needed, fits_data, origin_of, question_for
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
    assumed: bool = False
    """Neither the file nor the user named any data."""
    error: str = ""

    @property
    def status(self) -> Status:
        return self.report.status if self.report else "unreadable"

    @property
    def score(self) -> float:
        return self.report.score if self.report else 0.0

    @property
    def mistakes(self) -> list[tuple[str, ...]]:
        """Each once, as the kinds that could explain it."""
        return list(feedback.tally(self.report.marks)) if self.report else []


@dataclass(frozen=True)
class Marker:
    """Marks each file against its own problem. The fields are those of `question_for`."""

    given: Question | None = None
    options: Callable[[Lesson], Lesson] = lambda lesson: lesson
    overrules: bool = False

    def grade(self, submission: Submission) -> Grade:
        student = unicodedata.normalize("NFC", [*submission.participant, submission.name][0])
        grade = Grade(student, submission.file, error=submission.error)
        if grade.error:
            return grade
        try:
            origin = origin_of(sheet := answers_sheet(submission.content))
            grade = replace(grade, student=origin.student or student, problem=origin.code)
            grade = replace(grade, assumed=not (origin.names_problem or self.given))
            question = question_for(origin, self.given, self.options, self.overrules)
            if not grade.assumed:
                grade = replace(grade, problem=origin.code or question.lesson.title)
            rows, entries = zip(*read_answers(sheet, question.lesson.data.labels), strict=True)
            report = mark(question, entries)
            if grade.assumed and not fits_data(report):
                raise data_needed()
        except InputError as error:
            lacks_data = grade.assumed and isinstance(error, UnknownItem)
            return replace(
                grade, error=joined(str(error), str(data_needed()) if lacks_data else "")
            )
        return replace(
            grade, problem=grade.problem or question.lesson.title, report=report, rows=rows
        )
