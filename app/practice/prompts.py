"""What is said during an exercise: the question, the feedback, the hints and the summary."""

from collections import Counter
from dataclasses import replace

from algorithm.measurements import Metric
from algorithm.metrics import METRICS
from app.explain.arithmetic import distance_working
from app.explain.sentence import Sentence, Span, say
from app.explain.working import Line, Working
from app.language import _, gap, joined
from app.lesson.lesson import Cut
from app.lesson.terms import metric_name
from app.practice.cut_question import example_cut
from app.practice.exercise import Exercise
from app.practice.feedback import (
    as_read,
    convention_note,
    correction,
    explanation,
    kind_names,
    student_names,
    tally,
)
from app.practice.measuring import UNSTANDARDIZED
from app.practice.report import OUTDATED, Mark
from app.practice.right_working import cell_working, right_working
from app.practice.student_matrix import Pair, pair_of


def shown_mark(exercise: Exercise) -> Mark | None:
    return (
        exercise.attempt if exercise.reviewed is None else exercise.report.marks[exercise.reviewed]
    )


def offered_scale(exercise: Exercise) -> str:
    """The scale that the student seems to be working on, if it is another."""
    if exercise.report.other_convention:
        return exercise.report.scale.name
    shown = shown_mark(exercise)
    scales = [m.detail for m in shown.mistakes if m.name == "other-scale"] if shown else []
    return "".join(scales[:1])


def offered_metric(exercise: Exercise) -> Metric | None:
    """The metric that the student seems to have used, if it is another."""
    shown, metric = shown_mark(exercise), exercise.question.lesson.metric
    for name, other in shown.mistakes if shown and shown.verdict == "wrong" else ():
        if name == "other-metric" and (other in METRICS or other == UNSTANDARDIZED):
            raw = other == UNSTANDARDIZED
            found = replace(metric, standardize=False) if raw else replace(metric, name=other)
            lesson = replace(exercise.question.lesson, metric=found)
            return found if lesson.method in lesson.usable_methods() else None
    return None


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
    marks = exercise.report.marks
    counts = Counter("outdated" if OUTDATED in mark.mistakes else mark.verdict for mark in marks)
    if exercise.report.to_correct:
        texts = {
            "right": _("Right: {count}."),
            "wrong": _("Wrong: {count}."),
            "outdated": _("To redo after your correction: {count}."),
            "unclear": _("In need of another decimal (?): {count}."),
            "follows": _("Done correctly, but from an earlier error (→): {count}."),
        }
        shown = (text.format(count=counts[kind]) for kind, text in texts.items() if counts[kind])
        return (Span(joined(*shown)),)
    if not exercise.finished:
        return say(_("Everything so far is right."))
    done = _("Every step is right. Well done!")
    return say(_("The tree is finished, and right.") if exercise.slips else done)


def cut_prompt(exercise: Exercise) -> str:
    """The last question, which may be left unanswered."""
    cut, example = exercise.asked_cut, example_cut(exercise.question.lesson.data.labels)
    if cut is None:
        answered = any(entry.cut for entry in exercise.entries)
        reviewing = exercise.finished and exercise.reviewed is not None
        if not (exercise.is_homework and reviewing) or answered or exercise.report.to_correct:
            return ""
        text = _(
            "Which clusters did you get by cutting the tree? Type them as “{example}” or, for a "
            "cut at a height, as “h=40: {example}”."
        )
    elif cut.clusters:
        text = _("Cut the tree into {count} clusters. Which are they? Type them as “{example}”.")
    else:
        text = _(
            "Cut the tree at height {height}. Which clusters are there? Type them as “{example}”."
        )
    where = cut or Cut()
    return text.format(example=example, count=where.clusters, height=f"{where.height:.12g}")


def feedback(exercise: Exercise) -> Sentence:
    """On the last answer, or the entry on show."""
    shown, replay = shown_mark(exercise), exercise.report.replay
    if shown is None:
        return _hint(exercise) if exercise.hints else _instructions(exercise)
    value = shown.entry.value
    if exercise.reviewed is None:
        opening = _("Not yet.") if shown.needs_work else "✓ " + _("Right.")
        if value and shown.verdict == "unclear":
            opening = _("Perhaps {value}.").format(value=value.text)
        elif value and shown.verdict == "wrong":
            opening = _("Not {value}.").format(value=as_read(value, replay))
        elif value and value.decimals is not None and value.decimals < replay.numbers.decimals:
            exact = replay.numbers.number(shown.expected)
            if exact.value != value.value:
                opening = "✓ " + _(
                    "Right, as far as you rounded; more exactly it is {value}."
                ).format(value=exact.text)
    else:
        opening = correction(shown, exercise.report)
    # An entry with its sign is no sentence, so what follows begins a line.
    why, between = explanation(shown, replay), gap() if opening.endswith((".", "。")) else "\n"
    sentence: Sentence = Span(opening, shown.verdict), Span(why and between + why)
    if note := convention_note(exercise.report):
        sentence += Span("\n"), Span(note, "quiet")
    if question := cut_prompt(exercise):
        return *sentence, Span("\n"), Span(question, "question")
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
        return right_working(report.marks[exercise.reviewed], report)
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
    cell: Pair = pair_of(*target)
    if exercise.task == "distance":
        full = distance_working(exercise.question.replay, *target, role="new")
    else:
        full = cell_working(report, cell, report.exact.operand_values(cell))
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
