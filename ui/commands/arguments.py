"""From the options that all commands share to a lesson."""

import sys
from argparse import Namespace
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from algorithm.fast_matrix import Keep
from algorithm.leaf_order import MOST_FOR_OPTIMAL
from algorithm.measurements import Metric
from app.errors import InputError
from app.examples import example
from app.explain.narration import caveats
from app.files.tables.options import Options
from app.language import _
from app.lesson.display_text import in_order
from app.lesson.lesson import Cut, Lesson
from app.lesson.preparation import layout_notes
from app.lesson.replay import Replay
from ui.commands.table_options import table_data, table_options

if TYPE_CHECKING:
    from app.files.tables.reading import Source


def note(text: str) -> None:
    if text:
        print(in_order(text), file=sys.stderr)


def names_data(arguments: Namespace) -> bool:
    return arguments.file is not None or bool(arguments.example or arguments.problem)


def found(arguments: Namespace, read: "Lesson | Source | None" = None) -> "Lesson | Source":
    """`read` is what FILE holds, if it has been read already."""
    if sum(each is not None for each in (arguments.file, arguments.example, arguments.problem)) > 1:
        raise InputError(_("Give only one of FILE, --example and --problem."))
    given = read or _named(arguments)
    if isinstance(given, Lesson) and table_options(arguments) != Options():
        raise InputError(
            _("Options for reading a table do not apply to a lesson, an example or a problem.")
        )
    return given


def _named(arguments: Namespace) -> "Lesson | Source":
    if arguments.file is not None:
        from app.files.opening import lesson_or_table, read_file

        path = Path(arguments.file)
        return lesson_or_table(path, read_file(path), table_options(arguments))
    if arguments.problem:
        from app.practice.problems import Recipe, problem

        return problem(Recipe.of(arguments.problem)).lesson
    return example(arguments.example or "students")


def chosen_cut(arguments: Namespace, items: int) -> Cut | None:
    clusters, height = (getattr(arguments, name, None) for name in ("clusters", "height"))
    if clusters and clusters > items:
        message = _("{items} items cannot make {clusters} clusters.")
        raise InputError(message.format(items=items, clusters=clusters))
    return Cut(clusters) if clusters else None if height is None else Cut(height=height)


def _given(arguments: Namespace, *names: str) -> dict[str, Any]:
    """Those of these options that the command has, and that were typed."""
    return {name: value for name in names if (value := getattr(arguments, name, None)) is not None}


def _with_metric(lesson: Lesson, arguments: Namespace) -> Lesson:
    name = "cityblock" if arguments.metric == "manhattan" else arguments.metric
    old = lesson.metric
    metric = Metric(
        name or old.name, arguments.p or old.p, arguments.standardize or old.standardize
    )
    if arguments.p and not metric.kind.takes_p:
        raise InputError(_("--p is only for --metric minkowski."))
    if metric == old:
        return lesson
    if lesson.data.kind == "distances":
        message = _(
            "The table is a distance matrix, so there is nothing to measure or "
            "standardize. If it holds measurements, add --input points."
        )
        raise InputError(message)
    return replace(lesson, metric=metric, ties=())


def _with_ties(lesson: Lesson, ties: list[tuple[int, int]]) -> Lesson:
    items = len(lesson.data)
    for step, pair in sorted(ties):
        if step >= items:
            message = _("There is no merge {step}: {items} items make {merges} merges.")
            raise InputError(message.format(step=step, items=items, merges=items - 1))
        lesson = lesson.with_tie(step - 1, pair - 1)
    return lesson


def with_settings(
    given: "Lesson | Source", arguments: Namespace, keeps_method: bool = False
) -> Lesson:
    """Options overrule a lesson file. With `keeps_method`, an example keeps its own method."""
    lesson = given if isinstance(given, Lesson) else Lesson.of(table_data(given), given.title)
    if arguments.example and not keeps_method:
        lesson = replace(lesson, method="ward")
    lesson = _with_metric(lesson, arguments)
    lesson = replace(
        lesson, **_given(arguments, "method", "scale", "decimals", "order", "sideways")
    )
    lesson = replace(lesson, cut=chosen_cut(arguments, len(lesson.data)) or lesson.cut)
    if (compared := getattr(arguments, "compare", None)) is not None and not arguments.method:
        methods = compared or lesson.comparable()
        suited = (method for method in methods if lesson.scale_for(method).name == lesson.scale)
        lesson = replace(
            lesson, method=lesson.method if lesson.method in methods else next(suited, methods[0])
        )
    lesson.check_method(lesson.method)
    if lesson.order == "optimal" and len(lesson.data) > MOST_FOR_OPTIMAL:
        raise InputError(
            _("The optimal leaf order is for at most {limit} items.").format(limit=MOST_FOR_OPTIMAL)
        )
    if arguments.scale:
        lesson.check_scale(lesson.method)
    return _with_ties(lesson, arguments.tie)


class Input:
    """A command's lesson and its run. Notes wait, because an error must be the only message."""

    def __init__(self, arguments: Namespace, keep: Keep = "all") -> None:
        self._keep = keep
        given = found(arguments)
        self.lesson = with_settings(given, arguments)
        self.is_lesson = isinstance(given, Lesson)
        """It came with settings of its own, as a table does not."""
        self._description = "" if isinstance(given, Lesson) else given.reading.description
        self.notes: list[str] = []
        """The command's own, which follow those on the data."""

    @cached_property
    def replay(self) -> Replay:
        return Replay.of(self.lesson, self._keep)

    def print_notes(self) -> None:
        layout = layout_notes(self.lesson.data)
        for text in (self._description, *layout, *caveats(self.replay), *self.notes):
            note(text)
