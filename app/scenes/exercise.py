"""What the panels show of an exercise. Only here is it decided what a student may see.

Everything is made from the student's own entries, never from the true tree.
"""

import math
import re
from dataclasses import replace

import numpy as np

from algorithm.cut import gap
from app.language import _
from app.lesson.numbers import Numbers
from app.lesson.replay import Replay
from app.lesson.shortening import Name
from app.lesson.terms import method_title
from app.practice.entries import Typed
from app.practice.exercise import Exercise
from app.practice.feedback import SIGNS, entry_name, student_names
from app.practice.prompts import shown_mark
from app.practice.student_matrix import HEIGHT, pair_of
from app.scenes.model import Dendrogram, Grid, by_cell
from app.scenes.tables import DIAGONAL, UNKNOWN, data_grid, matrix_title, rule_marks


def _until_reviewed(exercise: Exercise) -> Exercise:
    """The exercise as it stood when the entry on show was written."""
    if exercise.reviewed is None:
        return exercise
    entries, end = exercise.entries, exercise.reviewed
    if entries[end].cut:
        # A cut has no cell, so the matrix stays as it was for the last merge.
        end = max((at for at, entry in enumerate(entries) if entry.action == "merge"), default=0)
    if entries[end].action == "update":
        end = next(
            (i for i in range(end, len(entries)) if entries[i].action == "merge"), len(entries)
        )
    earlier = replace(exercise, entries=entries[:end], reviewed=None)
    return earlier.with_report(exercise.report.up_to(end))


def _as_written(value: Typed, replay: Replay) -> str:
    """A number to the decimals that were typed, or the result of a sum."""
    places = replay.numbers.decimals if value.decimals is None else max(value.decimals, 0)
    return Numbers(places).text(value.value)


def matrix(exercise: Exercise) -> Grid:
    then, replay, shown = _until_reviewed(exercise), exercise.report.replay, shown_mark(exercise)
    shown = None if shown and shown.entry.cut else shown
    reviewed = shown if exercise.reviewed is not None else None
    work, names = then.report.work, student_names(then.report)
    union, focus, filling = len(work.sizes) - 1, exercise.target, exercise.task == "update"
    written = {e.cell: e.value for e in then.entries if e.action == "update" and e.value}
    if reviewed:
        entry = reviewed.entry
        focus = entry.first, entry.second
        if entry.action == "update":
            filling = entry.cell[0] == union >= work.items
            focus = entry.cell if filling else focus
        if entry.value and replay.scale.heights_are_cells:
            written[entry.cell] = entry.value
    clusters = work.tree().clusters(len(work.pairs) - filling)
    rows_omitted = exercise.reviewed is not None and exercise.style == "homework merges"

    roles, marks = {}, {}
    if filling:
        roles = {**dict(zip(work.pairs[-1], "ab", strict=True)), union: "new"}
    if filling and focus and (exercise.hints or exercise.reviewed is not None):
        marks = rule_marks(replay, focus[1], *work.pairs[-1])
    if focus:
        marks[focus] = "cursor"
        if shown and (reviewed or shown.needs_work) and pair_of(*focus) == shown.entry.cell:
            marks[focus] = shown.verdict
    closest = reviewed.closest if reviewed else None
    if exercise.task == "pick" and exercise.hints > 1:
        closest = then.report.exact.closest()
    if closest:
        marks[min(closest, key=work.live.index), max(closest, key=work.live.index)] = "d_ab"

    def text(row: int, column: int) -> str:
        cell = pair_of(row, column)
        if row == column:
            return DIAGONAL
        if filling and row == union and column in work.pairs[-1]:
            return ""
        if value := written.get(cell):
            return _as_written(value, replay)
        known = cell[0] < work.items and not exercise.first_distances
        value_now = then.report.exact.value(cell)
        revealed = known or (rows_omitted and math.isfinite(value_now))
        return replay.numbers.text(value_now) if revealed else UNKNOWN

    widest = replay.numbers.text(then.report.scale.cells(float(exercise.question.distances.max())))
    return Grid(
        matrix_title(replay),
        clusters,
        clusters,
        names,
        names.short,
        by_cell(text),
        "0" * len(widest),
        method_title(replay.method.name),
        room=max(len(clusters), min(work.items, 5)),
        roles=roles,
        marks=marks,
        new_row=union if filling else None,
        focus=focus,
        describe=names.listed,
    )


def dendrogram(exercise: Exercise) -> Dendrogram:
    """The leaf order and the axis follow from the student's merges so far, and no others."""
    report, replay = exercise.report, exercise.report.replay
    tree = report.work.tree()
    merges = [entry for entry in exercise.entries if entry.action == "merge"]
    heights: list[float] = []
    hidden = exercise.style == "homework merges" and exercise.reviewed is None
    for number, (entry, height) in enumerate(zip(merges, report.heights, strict=True)):
        if not entry.value and hidden:
            height = max(heights, default=0)
        elif not entry.value and exercise.style == "at once":
            # Its cell was accepted, however roughly it was rounded.
            height = report.exact.value((tree.items + number, HEIGHT))
        heights.append(max(height, 0) if math.isfinite(height) else 0)
    shown = shown_mark(exercise) if exercise.reviewed is not None else None
    current = len(merges) - 1 if shown is None else shown.merged - (shown.entry.action != "merge")
    cut = exercise.asked_cut or (shown.entry.cut if shown else None)
    level = None
    if cut and exercise.finished and (not cut.clusters or (shown and shown.entry.cut == cut)):
        # The line is drawn at a height that is asked for, but would give a count's answer away.
        between = gap(np.array(heights), tree.items - cut.clusters)
        level = sum(between) / 2 if cut.clusters else cut.height
    return Dendrogram(
        tree,
        tree.layout,
        np.array(heights),
        len(merges),
        max(heights, default=0) * (1 if exercise.finished else 1.5),
        replay.names.short_labels,
        replay.numbers.text,
        cut=level,
        current=current if current >= 0 else None,
        current_role=shown.verdict if shown and shown.entry.action == "merge" else "d_ab",
    )


def data(exercise: Exercise) -> Grid:
    """The items go by the names that they have in the matrix."""
    names, grid = student_names(exercise.report), data_grid(exercise.question.lesson.data)
    return replace(grid, row_name=names.short, describe=names.listed)


def entries(exercise: Exercise) -> Grid:
    """The work as a list, with verdicts only where they have been given."""
    marks, names = exercise.report.marks, student_names(exercise.report)
    judged = exercise.reviewed is not None or exercise.style == "at once"

    def text(index: int, _column: int) -> str:
        value = None if marks[index].entry.cut else marks[index].entry.value
        shown = _as_written(value, exercise.report.replay) if value else ""
        return f"{shown} {SIGNS[marks[index].verdict] * judged}".strip() or "–"

    def name(index: int) -> str:
        entry, letter = marks[index].entry, exercise.report.replay.letter
        whole = entry_name(marks[index], names, letter)
        if entry.action != "update":
            return whole
        # Cut in the middle, it would lose the comma between its two clusters.
        first, second = (re.sub(r"\+.+", "…", names.short(each)) for each in entry.cell[::-1])
        result = Name(whole, parts=(first, second))
        result.brief = f"{letter}({first}, {second})"
        return result

    rows = np.arange(len(marks))
    current = len(marks) - 1 if exercise.reviewed is None else exercise.reviewed
    return Grid(
        _("Your work"),
        rows,
        np.arange(1),
        name,
        lambda _column: "",
        by_cell(text),
        "000.0 ✓",
        marks={
            (i, 0): mark.verdict
            for i, mark in enumerate(marks)
            if judged and mark.verdict != "right"
        },
        focus=(current, 0),
        pointed=frozenset([current] if exercise.reviewed is not None else []),
    )
