"""dendrostep check"""

import json
from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from app.classroom.gradebook import Gradebook, remark
from app.classroom.grading import Grade, Grader
from app.errors import InputError
from app.files.disk import check_output, checked_suffix, readable, write_atomically
from app.language import _
from app.practice import feedback
from app.practice.answers_file import marked_against
from app.practice.question import Question
from app.practice.script_report import report_json, report_text, unreadable_json
from ui.commands.arguments import Input, names_data, note, with_settings
from ui.commands.options import add_data, add_json
from ui.commands.output import input_paths
from ui.commands.wildcards import expanded


def add_options(parser: ArgumentParser) -> None:
    add_data(parser)
    add_json(parser)
    parser.add_argument(
        "--answers",
        nargs="+",
        action="extend",
        required=True,
        metavar="FILE",
        help=_("answers files, or a folder or zip of them"),
    )
    parser.add_argument("--grades", type=Path, metavar="OUT.csv", help=_("write the gradebook"))


def _print_json(grade: Grade) -> None:
    if grade.report:
        result = report_json(grade.file, grade.report, grade.rows)
        result |= {"note": remark(grade), "against": marked_against(grade.report.question)}
    else:
        result = unreadable_json(grade.file, grade.error)
    result |= {"student": grade.student, "problem": grade.problem}
    print(json.dumps(result, ensure_ascii=False))


def _print_text(grade: Grade) -> None:
    if grade.report:
        named = "" if grade.student in grade.file else f" ({grade.student})"
        print(report_text(f"{grade.file}{named}\n  {grade.against}", grade.report, grade.rows))


def _summary(book: Gradebook) -> str:
    lines = [f"  {n:>4}  {feedback.kind_names(kinds)}" for kinds, n in book.commonest_mistakes()]
    return "\n".join([book.summary(), *lines])


def run(arguments: Namespace) -> int:
    answers, inputs = list(map(Path, expanded(arguments.answers))), input_paths(arguments)
    if arguments.grades:
        check_output(arguments.grades, [*inputs, *answers])
        checked_suffix(arguments.grades, [".csv"])
    given = Input(arguments) if names_data(arguments) else None
    asked = Question(given.lesson, 1 if arguments.problem else None) if given else None
    if asked:
        asked.replay  # noqa: B018 - bad data is the lecturer's error, not each student's
    overrules = bool(given and given.is_lesson and not arguments.example)
    grader = Grader(
        asked, partial(with_settings, arguments=arguments, keeps_method=True), overrules
    )
    book = Gradebook.of(answers, grader, inputs)

    first = book.grades[0]
    alone = [first.file] == list(map(readable, answers))
    if arguments.grades:
        check_output(arguments.grades, book.sources)
        write_atomically(arguments.grades, book.file())
    elif alone and first.error:
        raise InputError(f"{first.file}: {first.error}")
    print_grade = _print_json if arguments.json else _print_text
    for grade in book.grades:
        if grade.error:
            note(f"{grade.file}: {grade.error}")
        if warning := book.warning(grade):
            note(f"{grade.file}: {warning}")
        print_grade(grade)
    for file in book.attachments:
        note(_("{file}: not an answers file, so it is passed over.").format(file=file))
    if given:
        given.print_notes()
    if not alone:
        (note if arguments.json else print)(_summary(book))
    statuses = {grade.status for grade in book.grades}
    return 2 if "unreadable" in statuses else int("wrong" in statuses)
