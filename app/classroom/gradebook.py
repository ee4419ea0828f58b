"""A class's grades, and what they come to."""

import codecs
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from app.classroom.grading import Grade, Grader
from app.classroom.submissions import Download, Submission
from app.errors import InputError
from app.files.disk import readable
from app.files.spreadsheet import csv_file, exact
from app.jobs import Progress, unwatched
from app.language import _, joined
from app.practice import feedback
from app.practice.problems import Recipe
from app.practice.report import Status

COLUMNS = ("student", "file", "problem", "status", "score", "mistakes", "note")


@dataclass(frozen=True)
class Gradebook:
    grades: list[Grade]
    attachments: list[str]
    """The files that were passed over."""
    sources: list[Path]
    """The files on the disk that it was made from."""

    @staticmethod
    def of(
        paths: Sequence[Path],
        grader: Grader,
        others: Sequence[Path] = (),
        progress: Progress = unwatched,
    ) -> "Gradebook":
        """`others` may lie among the submissions, as may an earlier gradebook."""
        download = Download(paths, others, progress)
        submissions = [each for each in download.submissions if not _is_gradebook(each)]
        if not submissions:
            raise InputError(_("There are no answers files in that folder."))
        grades: list[Grade] = []
        for submission in submissions:
            progress(len(grades) / len(submissions))
            grades.append(grader.grade(submission))
        books = {each.file for each in download.submissions if _is_gradebook(each)}
        sources = [path for path in download.sources if readable(path) not in books]
        return Gradebook(grades, [each.file for each in download.attachments], sources)

    def summary(self) -> str:
        counts = Counter(grade.status for grade in self.grades)
        return _(
            "Files: {files}; all right: {right}; with mistakes: {wrong}; unclear: {unclear}; "
            "incomplete: {incomplete}; unreadable: {unreadable}."
        ).format(files=len(self.grades), **{status: counts[status] for status in get_args(Status)})

    def commonest_mistakes(self) -> list[tuple[tuple[str, ...], int]]:
        """Each with the number of files that have it."""
        return Counter(kinds for grade in self.grades for kinds in grade.mistakes).most_common()

    def file(self) -> bytes:
        rows = (
            [
                *(grade.student, grade.file, grade.problem, grade.status, exact(grade.score)),
                " ".join(dict.fromkeys(kind for kinds in grade.mistakes for kind in kinds)),
                joined(_own_settings(grade), remark(grade)),
            ]
            for grade in self.grades
        )
        return csv_file([COLUMNS, *rows])


def remark(grade: Grade) -> str:
    """Why there are no marks, or what they do not show."""
    if not grade.report:
        return grade.error
    corrected = _("Put right on the way: {mistakes}.").format(mistakes=", ".join(grade.corrected))
    notes = grade.assumption, feedback.convention_note(grade.report)
    return joined(*notes, corrected if grade.corrected else "")


def _own_settings(grade: Grade) -> str:
    """A student may have chosen another method, which the `problem` column would not show."""
    if not grade.report or grade.assumption:
        return ""
    with suppress(InputError):
        if Recipe.of(grade.problem).method == grade.report.question.lesson.method:
            return ""
    return grade.against


def _is_gradebook(submission: Submission) -> bool:
    start = submission.content[:200].removeprefix(codecs.BOM_UTF8).replace(b'"', b"")
    return not submission.participant and start.startswith(",".join(COLUMNS[:5]).encode())
