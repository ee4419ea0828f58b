"""dendrostep check"""

import json
from argparse import ArgumentParser, Namespace
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import get_args

import numpy as np

from app.errors import InputError
from app.files.disk import read_bytes
from app.language import _
from app.practice import feedback
from app.practice.answers import answers_sheet, problem_code, read_answers
from app.practice.marking import mark
from app.practice.problems import Recipe, problem
from app.practice.question import Question
from app.practice.report import Report, Status
from app.practice.script_report import report_json, report_text, unreadable_json
from ui.commands.arguments import Input, note, with_settings
from ui.commands.options import add_data, add_json


def add_options(parser: ArgumentParser) -> None:
    add_data(parser)
    add_json(parser)
    parser.add_argument(
        "--answers",
        nargs="+",
        action="extend",
        required=True,
        metavar="FILE",
        help=_("answers files, or a folder of them"),
    )


def _summary(reports: list[Report], files: int) -> str:
    text = _(
        "Files: {files}; all right: {right}; with mistakes: {wrong}; unclear: {unclear}; "
        "incomplete: {incomplete}; unreadable: {unread}."
    )
    counts = Counter(report.status for report in reports)
    statuses = {status: counts[status] for status in get_args(Status)}
    lines = [text.format(files=files, unread=files - len(reports), **statuses)]
    students = Counter(kind for report in reports for kind in feedback.tally(report.marks))
    lines += [
        f"  {count:>4}  {feedback.kind_names(kind)}" for kind, count in students.most_common()
    ]
    return "\n".join(lines)


def run(arguments: Namespace) -> int:
    given = Input(arguments)
    asked = Question(given.lesson, 1 if arguments.problem else None)

    @cache
    def question_for(code: str) -> Question:
        """A template names its problem, so a class's different variants are marked at once."""
        if not code:
            return asked
        own = problem(Recipe.of(code))
        named = arguments.file or arguments.example or arguments.problem
        if named and not np.array_equal(own.lesson.data.values, asked.lesson.data.values):
            raise InputError(
                _("These answers are for problem {code}, which has other data.").format(code=code)
            )
        return replace(own, lesson=with_settings(own.lesson, arguments))

    names = [
        str(path)
        for name in arguments.answers
        for path in (answer_files(Path(name)) if Path(name).is_dir() else [name])
    ]
    if not names:
        raise InputError(_("There are no answers files in that folder."))
    asked.replay  # noqa: B018 - bad data must fail before anything is printed
    reports = []
    for name in names:
        try:
            sheet = answers_sheet(read_bytes(Path(name)))
            question = question_for(problem_code(sheet))
            rows, entries = zip(*read_answers(sheet, question.lesson.data.labels), strict=True)
        except InputError as error:
            if len(names) == 1:
                raise InputError(f"{name}: {error}") from None
            note(f"{name}: {error}")
            if arguments.json:
                print(
                    json.dumps(
                        unreadable_json(name, str(error)),
                        ensure_ascii=False,
                    )
                )
            continue
        reports.append(mark(question, entries))
        if arguments.json:
            print(json.dumps(report_json(name, reports[-1], rows), ensure_ascii=False))
        else:
            print(report_text(name, reports[-1], rows))
    given.print_notes()
    if len(names) > 1:
        (note if arguments.json else print)(_summary(reports, len(names)))
    return 2 if len(reports) < len(names) else int(any(report.wrong for report in reports))


def answer_files(folder: Path) -> list[Path]:
    return sorted(
        path
        for path in folder.iterdir()
        if path.suffix.lower() in (".csv", ".tsv", ".txt", ".xlsx")
    )
