"""All that a page holds of one problem, in every language."""

import base64
import gzip
import hashlib
import json
from collections.abc import Callable, Sequence
from contextvars import copy_context
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar

from app.examples import in_current_language
from app.files.spreadsheet import as_csv
from app.handouts.document import Draw
from app.handouts.page.pieces import Json, Pieces
from app.handouts.page.practice import practice
from app.handouts.page.replay import replay_beats
from app.jobs import Progress
from app.language import LANGUAGES, _, set_language
from app.lesson.lesson import Lesson
from app.lesson.letters import lettered
from app.lesson.terms import method_name, method_title, metric_summary, scale_name
from app.practice.answer_table import AnswerTable, answer_table
from app.practice.answers import HEADER
from app.practice.answers_file import Origin
from app.practice.question import Question
from app.scenes.tables import data_grid

T = TypeVar("T")


class Problem(NamedTuple):
    question: Question
    code: str = ""
    """Of a generated problem."""


def in_every_language(make: Callable[[], T]) -> dict[str, T]:
    def made_in(code: str) -> T:
        set_language(code)
        return make()

    return {code: copy_context().run(made_in, code) for code in LANGUAGES}


def _under(lesson: Lesson, method: str) -> Lesson:
    return replace(lesson, method=method, scale=lesson.scale_for(method).name)


def _on_page(lesson: Lesson) -> Lesson:
    """A phone has no room for long names, nor for a tree on its side."""
    return replace(lettered(lesson)[0], sideways=False)


def _settings(lesson: Lesson) -> str:
    words = [method_title(lesson.method)]
    words += [metric_summary(lesson.metric)] * (lesson.data.kind == "points")
    return "  ·  ".join(words + [scale_name(lesson.scale)] * (lesson.scale != "distance"))


def _closing_lines(problem: Problem, table: AnswerTable) -> str:
    """By these `check` knows the problem, and the method that the student chose."""
    lesson = replace(table.question.lesson, data=problem.question.lesson.data)
    return as_csv(Origin(problem.code, lesson, ("at-once",)).rows())


def _worded(
    problem: Problem, methods: Sequence[str], tables: dict[str, AnswerTable], pieces: Pieces
) -> Json:
    lesson = in_current_language(problem.question.lesson)
    shown, labels = _on_page(lesson), lesson.data.labels
    title = _("Problem {code}").format(code=problem.code) if problem.code else lesson.title

    def under(method: str) -> Json:
        own, table = _under(shown, method), tables.get(method)
        return {
            "name": method_name(method),
            "settings": _settings(own),
            "beats": replay_beats(own, pieces),
            "practice": table and practice(table, labels, pieces),
        }

    return {
        "title": title or _("Untitled"),
        "key": [*zip(shown.data.labels, labels, strict=True)] * (shown.data.labels != labels),
        "data": pieces.table(data_grid(shown.data)) if shown.data.kind == "points" else None,
        "methods": {method: under(method) for method in methods},
    }


def packed_problem(problem: Problem, any_method: bool, draw: Draw, progress: Progress) -> str:
    """Compressed JSON in Base64. Without `any_method`, only the question's own is practised."""
    question, lesson = problem.question, problem.question.lesson
    methods = list(dict.fromkeys([*lesson.comparable(), lesson.method]))
    practised, tables = methods if any_method else [lesson.method], {}
    for done, method in enumerate(practised):
        own = replace(question, lesson=_under(_on_page(lesson), method))
        tables[method] = answer_table(own, check=partial(progress, 0.7 * done / len(practised)))
    pieces = Pieces(draw)
    closing = {method: _closing_lines(problem, table) for method, table in tables.items()}
    content = {
        "id": hashlib.sha256(closing[lesson.method].encode()).hexdigest()[:16],
        "code": problem.code,
        "items": len(lesson.data),
        "method": lesson.method,
        "header": ",".join(HEADER),
        "closingLines": closing,
        "languages": in_every_language(lambda: _worded(problem, methods, tables, pieces)),
        "pieces": pieces.all,
    }
    text = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
    return base64.b64encode(gzip.compress(text.encode(), 6, mtime=0)).decode()
