"""dendrostep check"""

import json
import math
from argparse import ArgumentParser, Namespace
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from app.errors import InputError
from app.explain.notation import as_text
from app.language import _
from app.practice import feedback
from app.practice.answers import answers_sheet, problem_code, read_answers
from app.practice.marking import Report, mark
from app.practice.problems import Recipe, problem
from app.practice.question import Question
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


def _as_json(name: str, report: Report, rows: list[int]) -> str:
    marks = [
        {
            "verdict": each.verdict,
            "expected": each.expected if math.isfinite(each.expected) else None,
            "mistakes": feedback.kinds(each),
            "row": row,
            "message": feedback.explanation(each, report.replay),
        }
        for row, each in zip(rows, report.marks, strict=True)
    ]
    result = {"file": name, "correct": not report.wrong, "rows": marks, "scale": report.scale.name}
    result |= {"complete": len(report.work.live) == 1, "note": feedback.convention_note(report)}
    return json.dumps(result, ensure_ascii=False)


def _as_text(name: str, report: Report, rows: list[int]) -> str:
    names, lines = feedback.student_names(report), [name]
    for row, each in zip(rows, report.marks, strict=True):
        value = f" = {each.entry.value.text}" if each.entry.value else ""
        entry = feedback.entry_name(each, names, report.replay.letter)
        lines.append(f"  {row:>3}  {entry}{value}: {feedback.verdict_word(each)}")
        if each.verdict == "wrong":
            working = feedback.cell_working(
                report, each.closest or each.entry.cell, each.operands
            ).lines
            texts = [
                feedback.correction(each, report),
                *feedback.explanation(each, report.replay).splitlines(),
                *map(as_text, working),
            ]
            lines += [f"         {text}" for text in texts]
    if report.other_convention:
        advice = _("To see everything on that scale, add --scale {scale}.").format(
            scale=report.scale.name
        )
        lines.append(f"  {feedback.convention_note(report)} {advice}")
    counts = _("Wrong: {wrong} of {count}.").format(wrong=len(report.wrong), count=len(rows))
    done = (
        _("Every step is right.")
        if len(report.work.live) == 1
        else _("Everything so far is right.")
    )
    return "\n".join([*lines, "  " + (counts if report.wrong else done), ""])


def _summary(reports: list[Report], files: int) -> str:
    text = _("Files: {files}; all right: {right}; with mistakes: {wrong}; unreadable: {unread}.")
    wrong = sum(bool(report.wrong) for report in reports)
    lines = [
        text.format(
            files=files, right=len(reports) - wrong, wrong=wrong, unread=files - len(reports)
        )
    ]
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
            sheet = answers_sheet(Path(name))
            question = question_for(problem_code(sheet))
            rows, entries = zip(*read_answers(sheet, question.lesson.data.labels), strict=True)
        except InputError as error:
            if len(names) == 1:
                raise InputError(f"{name}: {error}") from None
            note(f"{name}: {error}")
            if arguments.json:
                print(
                    json.dumps(
                        {"file": name, "correct": False, "rows": [], "error": str(error)},
                        ensure_ascii=False,
                    )
                )
            continue
        reports.append(mark(question, entries))
        print((_as_json if arguments.json else _as_text)(name, reports[-1], list(rows)))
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
