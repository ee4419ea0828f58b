"""The `#` rows by which an answers file names its problem, and what it is then marked against."""

import base64
import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from algorithm.measurements import Metric
from app.errors import InputError
from app.examples import example
from app.files.lesson_file import encoded, read_lesson
from app.files.spreadsheet import unguarded
from app.files.tables.sheet import Sheet
from app.language import _, joined, language
from app.lesson.lesson import Lesson
from app.lesson.terms import method_title, metric_summary, short_scale_name
from app.practice.answers import HEADER
from app.practice.marking import mark
from app.practice.problems import Recipe, problem
from app.practice.question import Question
from app.practice.report import Mark, Report

# A spreadsheet's cell holds 32,767 characters.
_LONGEST_CELL = 30_000
_KEYWORDS = ("problem", "data", "exercise")

NAME_ROW = "# name"
_NAME = re.compile(r"#\s*(?:name(?!\w)|氏名|名前)[\s:：]*(.*)", re.IGNORECASE | re.DOTALL)
_TRIED = re.compile(r"# tried \(([a-z -]+)\)")


@dataclass(frozen=True)
class Origin:
    """What an answers file says of itself. All of it may be missing."""

    code: str = ""
    lesson: Lesson | None = None
    """The data and the settings that the student worked with."""
    exercise: tuple[str, ...] = ()
    """How the work was typed, if that was on a screen that showed the matrix."""
    remarks: tuple[tuple[str, ...], ...] = ()
    """The other `#` rows, such as the student's name."""

    @property
    def names_problem(self) -> bool:
        return bool(self.code or self.lesson)

    @property
    def student(self) -> str:
        """The name after `NAME_ROW`, in its cell or the next."""
        for row in self.remarks:
            first, *rest = filter(None, row)
            if name := _NAME.match(first):
                return " ".join((name[1] or unguarded("".join(rest[:1]))).split())
        return ""

    @property
    def corrected(self) -> tuple[str, ...]:
        """The mistakes of the tries that the students' page refused, and that were put right."""
        tries = (_TRIED.match("".join(row)) for row in self.remarks)
        return tuple(dict.fromkeys(name for each in tries if each for name in each[1].split()))

    def rows(self) -> list[list[str]]:
        """To go below the answers. The data is in Base64, which no spreadsheet reformats."""
        texts = [f"# problem {self.code}"] * bool(self.code)
        if self.exercise:
            texts.append(" ".join(["# exercise", *self.exercise]))
        if self.lesson:
            packed = base64.b64encode(encoded(_as_asked(self.lesson))).decode()
            starts = range(0, len(packed), _LONGEST_CELL)
            texts += [f"# data base64:{packed[at : at + _LONGEST_CELL]}" for at in starts]
        blanks = [""] * (len(HEADER) - 1)
        return [*map(list, self.remarks), *([text, *blanks] for text in texts)]


def _as_asked(lesson: Lesson) -> Lesson:
    """Without the position, the cut and the like, which are no part of a question."""
    asked = Lesson(lesson.data, lesson.title, lesson.example, lesson.method, lesson.metric)
    return replace(asked, scale=lesson.scale, decimals=lesson.decimals)


def origin_of(sheet: Sheet) -> Origin:
    found: dict[str, list[str]] = {keyword: [] for keyword in _KEYWORDS}
    remarks = []
    for row in sheet.rows:
        match " ".join(row).split():
            case ["#", "data", text] if text.startswith("base64:"):
                found["data"].append(text.removeprefix("base64:"))
            case ["#", "problem" | "exercise" as keyword, *words] if words:
                found[keyword] += words
            case [first, *_rest] if first.startswith("#"):
                remarks.append(tuple(row))
    code, exercise = "".join(found["problem"][:1]), tuple(found["exercise"])
    return Origin(code, _unpacked(found["data"]), exercise, tuple(remarks))


def _unpacked(parts: Sequence[str]) -> Lesson | None:
    try:
        return read_lesson(base64.b64decode("".join(parts))) if parts else None
    except (ValueError, InputError):
        raise InputError(
            _(
                "The “# data” row is damaged, or from a newer Dendrostep. Delete that row, and "
                "give the data yourself."
            )
        ) from None


@lru_cache(maxsize=512)
def _generated(recipe: Recipe, _language: str) -> Question:
    """A class shares a few problems. Their titles are in the language."""
    return problem(recipe)


def question_for(
    origin: Origin,
    given: Question | None = None,
    options: Callable[[Lesson], Lesson] = lambda lesson: lesson,
    overrules: bool = False,
) -> Question:
    """The file's own problem, else the one that is `given`, else the five students.

    `options` applies the settings that the user asked for. With `overrules`, `given` has settings
    of its own, which stand above those that the student chose.
    """
    if not origin.names_problem:
        return given or Question(options(example("students")))
    if origin.code:
        own = _generated(Recipe.of(origin.code), language())
        message = _("These answers are for problem {code}, which has other data.")
    else:
        own = Question(origin.lesson or example("students"))
        message = _("These answers were saved with other data. Mark them without giving any.")
    for other in (given and given.lesson, origin.lesson):
        if other and not np.array_equal(own.lesson.data.values, other.data.values):
            raise InputError(message.format(code=origin.code))
    lesson = origin.lesson or own.lesson
    if given and overrules and origin.lesson:
        lesson = replace(given.lesson, data=lesson.data)
    return replace(
        own,
        lesson=options(lesson),
        on_screen=bool(origin.exercise),
        at_once="at-once" in origin.exercise,
    )


def marked_against(question: Question, assumed: bool = False) -> str:
    """`assumed` says that neither the file nor the user named any data."""
    lesson = question.lesson
    scale = lesson.scale_for(lesson.method).name
    settings = [
        method_title(lesson.method),
        *[metric_summary(lesson.metric)] * (lesson.metric != Metric()),
        *[short_scale_name(scale)] * (scale != "distance"),
    ]
    text = _("Marked against: {title} ({method}).").format(
        title=lesson.title or _("Untitled"), method=_(", ").join(settings)
    )
    assumption = _("The answers name no problem, so they are taken to be for the five students.")
    return joined(assumption, text) if assumed else text


def data_needed() -> InputError:
    return InputError(
        _(
            "These answers name no problem, and do not fit the five students. Give their data: "
            "dendrostep check FILE --answers …, or --problem CODE."
        )
    )


def fits_data(report: Report) -> bool:
    """Whether any of the numbers could have come from the question's data, or there are none."""

    def explained(each: Mark) -> bool:
        # A misread cell fits too many numbers to be evidence.
        telling = {mistake.name for mistake in each.mistakes} - {"wrong-cell", "not-closest"}
        value = each.entry.value
        near = value and not each.closest and math.isclose(value.value, each.expected, rel_tol=0.02)
        return each.verdict in ("right", "unclear") or bool(near or telling - {"farthest-pair"})

    numbered = [each for each in report.marks if each.entry.value]
    # After an error a number may follow from it alone, whatever the data.
    sound = report.marks[: [*report.wrong, len(report.marks)][0] + 1]
    first_cells = (
        mark(report.question, [replace(each.entry, action="update")]).marks[0]
        for each in numbered
        if each.entry.action in ("merge", "update") and each.entry.cell[0] < report.replay.items
    )
    return (
        not numbered
        or any(each.verdict == "right" for each in numbered)
        or any(explained(each) for each in sound if each.entry.value)
        or any(each.verdict == "right" for each in first_cells)
    )
