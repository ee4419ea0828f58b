"""What the panels show of an exercise. Only here is it decided what a student may see.

Everything is made from the student's own entries, never from the true tree.
"""

import math
from dataclasses import replace

import numpy as np

from algorithm.arrays import Ints
from app.files.tables.numerals import halfwidth
from app.language import _, gap, joined
from app.lesson.arithmetic import distance_working
from app.lesson.grids import DIAGONAL, UNKNOWN, matrix_title
from app.lesson.replay import Replay
from app.lesson.scenes import Dendrogram, Grid
from app.lesson.sentence import Sentence, Span, say
from app.lesson.terms import method_title, metric_name
from app.lesson.working import Line, Working, roles_used
from app.practice.entries import Typed
from app.practice.exercise import Exercise
from app.practice.feedback import (
    SIGNS,
    cell_working,
    convention_note,
    correction,
    entry_name,
    explanation,
    kind_names,
    student_names,
    tally,
)
from app.practice.marking import Mark, closest_cell, mark_on
from app.practice.work import HEIGHT, Cell, cell_of


def _until_reviewed(exercise: Exercise) -> Exercise:
    """The exercise as it stood when the entry on show was written."""
    if exercise.reviewed is None:
        return exercise
    entries, end = exercise.entries, exercise.reviewed
    if entries[end].action == "update":
        end = next(
            (i for i in range(end, len(entries)) if entries[i].action == "merge"), len(entries)
        )
    earlier = replace(exercise, entries=entries[:end], reviewed=None)
    earlier.__dict__["report"] = mark_on(exercise.question, earlier.entries, exercise.report.scale)
    return earlier


def _shown_mark(exercise: Exercise) -> Mark | None:
    return (
        exercise.attempt if exercise.reviewed is None else exercise.report.marks[exercise.reviewed]
    )


def _as_written(value: Typed, replay: Replay) -> str:
    """A number as it was typed, or the result of a sum."""
    return replay.numbers.text(value.value) if value.decimals is None else halfwidth(value.text)


def matrix(exercise: Exercise) -> Grid:
    then, replay, shown = _until_reviewed(exercise), exercise.report.replay, _shown_mark(exercise)
    work, names = then.report.work, student_names(then.report)
    union = len(work.sizes) - 1
    focus = (
        exercise.target
        if exercise.reviewed is None or not shown
        else (shown.entry.first, shown.entry.second)
    )
    if exercise.reviewed is not None and shown and shown.entry.action == "update":
        filling = shown.entry.cell[0] == union >= work.items
        focus = shown.entry.cell if filling else focus
    else:
        filling = exercise.task == "update"
    clusters = work.tree().clusters(len(work.pairs) - filling)
    written = {e.cell: e.value for e in then.entries if e.action == "update" and e.value}
    rows_omitted = exercise.reviewed is not None and exercise.style == "homework merges"
    if (
        shown
        and shown.entry.value
        and exercise.reviewed is not None
        and replay.scale.heights_are_cells
    ):
        written[shown.entry.cell] = shown.entry.value
    roles, marks = {}, {}
    if filling:
        roles = {**dict(zip(work.pairs[-1], "ab", strict=True)), union: "new"}
    if filling and focus and (exercise.hints or exercise.reviewed is not None):
        (a, b), k = work.pairs[-1], focus[1]
        cells = {"d_ka": (a, k), "d_kb": (b, k), "d_ab": (a, b)}
        marks = {cells[role]: role for role in roles_used(replay.method.rule)}
    if focus:
        marks[focus] = "cursor"
    if (
        shown
        and focus
        and (shown.verdict == "wrong" or exercise.reviewed is not None)
        and cell_of(*focus) == shown.entry.cell
    ):
        marks[focus] = shown.verdict
    closest = shown.closest if shown and exercise.reviewed is not None else None
    if exercise.task == "pick" and exercise.hints > 1:
        closest = closest_cell(work, then.report.exact)
    if closest:
        marks[min(closest, key=work.live.index), max(closest, key=work.live.index)] = "d_ab"

    def text(row: int, column: int) -> str:
        cell = cell_of(row, column)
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

    def texts(rows: Ints, columns: Ints) -> list[list[str]]:
        return [[text(row, column) for column in columns.tolist()] for row in rows.tolist()]

    widest = replay.numbers.text(then.report.scale.cells(float(exercise.question.distances.max())))
    return Grid(
        matrix_title(replay),
        clusters,
        clusters,
        names,
        names.short,
        texts,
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
    for number, entry in enumerate(merges):
        if entry.value:
            height = entry.value.value
        elif exercise.style == "homework merges" and exercise.reviewed is None:
            height = max(heights, default=0)
        else:
            height = report.exact.value((tree.items + number, HEIGHT))
        heights.append(max(height, 0) if math.isfinite(height) else 0)
    shown = _shown_mark(exercise) if exercise.reviewed is not None else None
    current = len(merges) - 1 if shown is None else shown.merged - (shown.entry.action == "update")
    return Dendrogram(
        tree,
        tree.layout,
        np.array(heights),
        len(merges),
        max(heights, default=0) * (1 if exercise.finished else 1.5),
        replay.names.short_labels,
        replay.numbers.text,
        current=current if current >= 0 else None,
        current_role=shown.verdict if shown and shown.entry.action == "merge" else "d_ab",
    )


def entries(exercise: Exercise) -> Grid:
    """The work as a list, with verdicts only where they have been given."""
    marks, names = exercise.report.marks, student_names(exercise.report)
    judged = exercise.reviewed is not None or exercise.style == "at once"

    def text(index: int) -> str:
        value = marks[index].entry.value
        shown = _as_written(value, exercise.report.replay) if value else ""
        return f"{shown} {SIGNS[marks[index].verdict] * judged}".strip() or "–"

    rows = np.arange(len(marks))
    current = len(marks) - 1 if exercise.reviewed is None else exercise.reviewed
    return Grid(
        _("Your work"),
        rows,
        np.arange(1),
        lambda index: entry_name(marks[index], names, exercise.report.replay.letter),
        lambda _column: "",
        lambda rows, _columns: [[text(index)] for index in rows.tolist()],
        "000.0 ✓",
        marks={
            (i, 0): mark.verdict
            for i, mark in enumerate(marks)
            if judged and mark.verdict != "right"
        },
        focus=(current, 0),
        pointed=frozenset([current] if exercise.reviewed is not None else []),
    )


def offered_scale(exercise: Exercise) -> str:
    """The scale that the student seems to be working on, if it is another."""
    if exercise.report.other_convention:
        return exercise.report.scale.name
    shown = _shown_mark(exercise)
    scales = [m.detail for m in shown.mistakes if m.name == "other-scale"] if shown else []
    return "".join(scales[:1])


def prompt(exercise: Exercise) -> Sentence:
    replay, report = exercise.question.replay, exercise.report
    names, target = student_names(report), exercise.target
    if exercise.reviewed is not None:
        return _outcome(exercise)
    values: dict[str, Span | str | int] = {"metric": metric_name(replay.metric.name)}
    if target:
        first = Span(names(target[0]), "new" if exercise.task == "update" else "k")
        values |= {"first": first, "second": Span(names(target[1]), "k")}
    if exercise.is_homework:
        texts = {
            "pick": _("Which two clusters did you merge next? Pick their cell."),
            "height": _("At what height did you join {first} and {second}?"),
        }
        other = _("What did you get between {second} and {first}?")
    else:
        texts = {
            "pick": _("Which two clusters merge next? Pick their cell."),
            "distance": _("What is the {metric} distance between {first} and {second}?"),
        }
        other = _("How far is {second} from the new cluster {first}?")
        if replay.scale.squared:
            texts["distance"] = other = _("What goes in the cell for {first} and {second}?")
    sentence = say(texts.get(exercise.task, other), **values)
    if exercise.task == "height" and exercise.style == "homework":
        sentence += (Span(gap() + _("Enter alone takes the cell’s value."), "quiet"),)
    if exercise.question.least_decimals and exercise.task != "pick":
        sentence += (Span(gap() + _("Give one decimal place."), "quiet"),)
    return sentence


def _outcome(exercise: Exercise) -> Sentence:
    wrong, count = len(exercise.report.wrong), len(exercise.entries)
    if wrong:
        follows = sum(mark.verdict == "follows" for mark in exercise.report.marks)
        text = _("Right: {right}. To correct: {wrong}.")
        if follows:
            text = joined(text, _("Done correctly, but from an earlier error (→): {follows}."))
        return say(text, right=count - wrong - follows, wrong=wrong, follows=follows)
    if not exercise.finished:
        return say(_("Everything so far is right."))
    return say(
        _("The tree is finished, and right.")
        if exercise.slips
        else _("Every step is right. Well done!")
    )


def feedback(exercise: Exercise) -> Sentence:
    """On the last answer, or the entry on show."""
    shown, replay = _shown_mark(exercise), exercise.report.replay
    if shown is None:
        return _hint(exercise) if exercise.hints else _instructions(exercise)
    value = shown.entry.value
    if exercise.reviewed is None:
        opening = "✓ " + _("Right.") if shown.verdict != "wrong" else _("Not yet.")
        if value and shown.verdict == "wrong":
            opening = _("Not {value}.").format(value=value.text)
        elif value and value.decimals is not None and value.decimals < replay.numbers.decimals:
            exact = replay.numbers.number(shown.expected)
            if exact.value != value.value:
                opening = "✓ " + _(
                    "Right, as far as you rounded; more exactly it is {value}."
                ).format(value=exact.text)
    else:
        opening = correction(shown, exercise.report)
    rest = [explanation(shown, replay), convention_note(exercise.report)]
    sentence = Span(opening, shown.verdict), Span(gap() + joined(*rest))
    return (*sentence, Span("\n"), *_hint(exercise)) if exercise.hints else sentence


def _instructions(exercise: Exercise) -> Sentence:
    if exercise.is_homework:
        text = _("Enter your work in the order that you did it. Press Check whenever you like.")
    elif exercise.style == "at the end":
        text = _("Your answers are marked when the tree is finished, or when you press Check.")
    else:
        text = _("Each answer is marked as you give it, and you can always try again.")
    return (Span(text, "quiet"),)


def _hint(exercise: Exercise) -> Sentence:
    if exercise.task == "pick":
        if exercise.hints == 1:
            return say(_("Whatever the method, the smallest cell of the matrix merges next."))
        return say(_("The smallest cell is outlined."))
    if exercise.hints > 1:
        return ()
    if exercise.task == "update":
        return say(_("You need the outlined cells of the two rows that merged."))
    return say(_("You need these two items’ rows of the data."))


def working(exercise: Exercise) -> Working:
    """The hints so far or, in a review, the right working."""
    report, target, hints = exercise.report, exercise.target, exercise.hints
    if exercise.reviewed is not None:
        shown = report.marks[exercise.reviewed]
        return cell_working(report, shown.closest or shown.entry.cell, shown.operands)
    if hints < 2 or target is None or exercise.task not in ("update", "distance"):
        help_text = _(
            "Stuck? Press Hint: first the cells you need, then the formula, the numbers and the "
            "answer."
        )
        return Working(
            _("Working"),
            (),
            say(
                _("The right working appears here when you check.")
                if exercise.is_homework
                else help_text
            ),
        )
    cell: Cell = cell_of(*target)
    if exercise.task == "distance":
        full = distance_working(exercise.question.replay, *target, role="new")
    else:
        operands = {role: report.exact.value(at) for role, at in report.work.sources(cell).items()}
        full = cell_working(report, cell, operands | report.work.size_roles(cell))
    full = replace(full, title=_("Hint"))
    if not full.lines:
        return full
    *symbols, numbers = full.lines
    if hints == 2:
        return replace(full, lines=tuple(Line(line.parts) for line in symbols))
    return replace(full, lines=(*symbols, Line(numbers.parts[:-2]) if hints == 3 else numbers))


def summary(exercise: Exercise) -> list[tuple[str, str]]:
    """Each kind of mistake made, commonest first, with its line."""
    counts = tally([*exercise.slips, *exercise.report.marks])
    line = _("{kind} ({count})")
    return [
        (names[0], line.format(kind=kind_names(names), count=count))
        for names, count in counts.most_common()
    ]
