"""A class's grades, and what they come to."""

import codecs
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import get_args

from app.classroom.grading import Grade, Grader
from app.classroom.submissions import Download, Submission
from app.errors import InputError
from app.files.disk import readable
from app.files.spreadsheet import csv_file, exact
from app.jobs import Progress, unwatched
from app.language import _, joined
from app.lesson.terms import method_name, metric_summary, short_scale_name
from app.practice import feedback
from app.practice.problems import Recipe
from app.practice.report import Report, Status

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
        attachments = [each.file for each in download.attachments]
        return Gradebook(_told_apart(grades, submissions), attachments, sources)

    def summary(self) -> str:
        counts = Counter(grade.status for grade in self.grades)
        totals = _(
            "Files: {files}; all right: {right}; with mistakes: {wrong}; unclear: {unclear}; "
            "incomplete: {incomplete}; unreadable: {unreadable}."
        ).format(files=len(self.grades), **{status: counts[status] for status in get_args(Status)})
        odd = sum(bool(self.warning(grade)) for grade in self.grades)
        text = _("With a warning: {count}.").format(count=odd)
        return joined(totals, text if odd else "")

    @cached_property
    def _counts(self) -> Counter[tuple[Hashable, Hashable]]:
        """How many scripts on each table of data have each setting, and under None, any."""
        reports = (grade.report for grade in self.grades if grade.report)
        return Counter(
            (_data_of(report), setting)
            for report in reports
            for setting in (None, *_settings(report))
        )

    def departures(self, grade: Grade) -> list[str]:
        """Its method, metric or scale, where that is not its problem's, or most of the class's."""
        if not (report := grade.report):
            return []
        data, method = _data_of(report), report.question.lesson.method
        return [
            name
            for setting, name in _settings(report).items()
            if 2 * self._counts[data, setting] <= self._counts[data, None]
            or (setting == method and _coded_method(grade) not in ("", method))
        ]

    def warning(self, grade: Grade) -> str:
        """Why the lecturer should look at it, whatever its score."""
        signed = _("The name in the file is “{name}”.").format(name=grade.signed)
        settings = _(", ").join(self.departures(grade))
        other = _("Settings unlike the others’: {settings}.").format(settings=settings)
        repeated = _("Another row has this name.") * (self._names[grade.student] > 1)
        numbers = _numbers_warning(grade.report) if grade.report else ""
        return joined(signed if grade.signed else "", repeated, other if settings else "", numbers)

    @cached_property
    def _names(self) -> Counter[str]:
        """A file's name may well be everybody's, so only a student's name counts."""
        return Counter(each.student for each in self.grades if not each.file.endswith(each.student))

    def commonest_mistakes(self) -> list[tuple[tuple[str, ...], int]]:
        """Each with the number of files that have it."""
        made = (kinds for grade in self.grades for kinds in grade.mistakes_on_the_way)
        return Counter(made).most_common()

    def file(self) -> bytes:
        rows = (
            [
                *(grade.student, grade.file, grade.problem, grade.status, _score(grade)),
                " ".join(dict.fromkeys(kind for kinds in grade.mistakes for kind in kinds)),
                joined(self.warning(grade), _own_settings(grade), remark(grade)),
            ]
            for grade in self.grades
        )
        return csv_file([COLUMNS, *rows])


def _told_apart(grades: list[Grade], submissions: list[Submission]) -> list[Grade]:
    """A name in a file gives way to its Moodle folder's if it is also a classmate's."""
    bearers = defaultdict(set)
    for grade, submission in zip(grades, submissions, strict=True):
        if submission.participant:
            bearers[grade.student].add(submission.participant)
            bearers[submission.student].add(submission.participant)
    return [
        replace(grade, student=submission.student, signed=grade.student)
        if submission.participant
        and grade.student != submission.student
        and len(bearers[grade.student]) > 1
        else grade
        for grade, submission in zip(grades, submissions, strict=True)
    ]


def _numbers_warning(report: Report) -> str:
    """Pairs, and steps that follow from wrong numbers, earn their share all the same."""
    numbered = [each for each in report.marks if each.entry.value and not each.entry.cut]
    if not numbered:
        return _("It gives no heights or distances.")
    if len(numbered) > 2 and all(each.verdict in ("wrong", "follows") for each in numbered):
        return _("None of its numbers is right. It may be for another variant.")
    return ""


def remark(grade: Grade) -> str:
    """Why there are no marks, or what they do not show."""
    if not grade.report:
        return grade.error
    corrected = _("Put right on the way: {mistakes}.").format(mistakes=", ".join(grade.corrected))
    notes = grade.assumption, feedback.convention_note(grade.report)
    return joined(*notes, corrected if grade.corrected else "")


def _score(grade: Grade) -> str:
    """To four decimals, and 1 only for full marks."""
    return exact(min(round(grade.score, 4), 0.9999) if grade.score < 1 - 1e-9 else 1.0)


def _data_of(report: Report) -> Hashable:
    return report.question.lesson.data.values.tobytes()


def _settings(report: Report) -> dict[Hashable, str]:
    """Each with its name."""
    lesson, scale = report.question.lesson, report.scale.name
    return {
        lesson.method: method_name(lesson.method),
        lesson.metric: metric_summary(lesson.metric),
        scale: short_scale_name(scale),
    }


def _coded_method(grade: Grade) -> str:
    with suppress(InputError):
        return Recipe.of(grade.problem).method
    return ""


def _own_settings(grade: Grade) -> str:
    """A student may have chosen another method, which the `problem` column would not show."""
    if not grade.report or grade.assumption:
        return ""
    return "" if _coded_method(grade) == grade.report.question.lesson.method else grade.against


def _is_gradebook(submission: Submission) -> bool:
    start = submission.content[:200].removeprefix(codecs.BOM_UTF8).replace(b'"', b"")
    return not submission.participant and start.startswith(",".join(COLUMNS[:5]).encode())
