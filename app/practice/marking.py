"""Right, wrong, or right given an earlier error."""

import math
from collections.abc import Sequence
from dataclasses import replace

from algorithm.scales import SCALES, Scale
from algorithm.ties import tie_limit
from app.lesson.lesson import Cut
from app.practice.cuts import own_partitions, true_partitions
from app.practice.diagnosis import Check, Diagnoser
from app.practice.entries import Entry, Typed
from app.practice.question import Question
from app.practice.ranges import Precision, Range, Ranges, around, meets
from app.practice.report import Mark, Report, Verdict
from app.practice.student_matrix import (
    HEIGHT,
    Answer,
    Ledger,
    Pair,
    Rules,
    StudentMatrix,
    Written,
    single,
)
from app.practice.wrong_formulas import Mistake

_FEWEST_FIGURES = 3
WRONG_CUT = Mistake("wrong-cut")


def closest_cell(work: StudentMatrix, ledger: Ledger) -> Pair:
    """By the tie rule."""
    values = {cell: value for cell in work.cells() if math.isfinite(value := ledger.value(cell))}
    smallest = min(values.values(), default=0)
    limit = max(smallest, tie_limit(smallest))
    return next((cell for cell, value in values.items() if value <= limit), work.cells()[0])


def _tolerance(question: Question, value: Typed | None) -> tuple[Precision, Range]:
    """How roughly the operands may have been rounded, and what the value may stand for."""
    shown, least = question.shown_decimals, question.least_decimals
    if value is None:
        return Precision(shown), (-math.inf, math.inf)
    decimals = shown if value.decimals is None else value.decimals
    if least is not None:
        decimals = max(decimals, least)
        return Precision(min(decimals, shown)), around(value.value, decimals)
    # Rounding to significant figures is as honest as rounding to decimals: 4530 may be 4533.
    digits = f"{abs(value.value):.{min(max(decimals, 0), 300)}f}".replace(".", "").lstrip("0")
    figures = max(len(digits if decimals > 0 else digits.rstrip("0")), _FEWEST_FIGURES)
    last_place = min(decimals, figures - len(digits)) if figures < len(digits) else decimals
    return Precision(min(decimals, shown), figures), around(value.value, last_place)


class Marker:
    """Marks entries in the order of the work.

    Each is held against two ledgers: the sound one, which ignores the student's wrong numbers, and
    the carried one, which goes on from them.
    """

    def __init__(self, question: Question, scale: Scale, diagnose: bool = True) -> None:
        self._question, self._scale = question, scale
        self._work = StudentMatrix(question.replay.items)
        self._rules = Rules(question.distances, scale, scale.formula(question.replay.method))
        self._diagnoser = Diagnoser(question, self._work, self._rules) if diagnose else None
        self._marks: list[Mark] = []
        self._erred = False
        self._on_other_tree = False

    def add(self, entry: Entry) -> Verdict:
        work, merging = self._work, entry.action == "merge"
        precision, span = _tolerance(self._question, entry.value)
        answer = Answer(entry, len(work.pairs), precision, span, entry.cell in work.written)
        sound = self._check(answer, follow=False)
        either = sound
        if self._erred and not all(sound):
            carried = self._check(answer, follow=True)
            either = Check(sound.pair or carried.pair, sound.value or carried.value)

        # A first distance is the same whatever the tree.
        off_course = self._on_other_tree and (merging or entry.cell[0] >= work.items)
        verdict: Verdict = "follows" if all(either) else "wrong"
        if all(sound) and not off_course:
            verdict = "right"
        self._marks.append(self._mark(answer, verdict, either))
        if self._diagnoser:
            self._diagnoser.examine(answer, either, self._marks[-1].expected)

        self._erred |= verdict == "wrong"
        self._on_other_tree |= not sound.pair
        if merging:
            work.merge(entry.first, entry.second)
        if entry.value:
            self._record(answer, entry.value, sound.value)
        return verdict

    def key(self, entry: Entry, decimals: int) -> tuple[float, Ranges, dict[Mistake, Ranges]]:
        """The next entry's exact value, its honest ranges, and those of each mistake."""
        work, precision = self._work, Precision(decimals)
        answer = Answer(entry, len(work.pairs), precision, (-math.inf, math.inf), False)
        exact = self._mark(answer, "right", Check(True, True)).expected
        accepted = work.ledger(self._rules, precision, False).allowed(answer)
        return exact, accepted, self._diagnoser.ranges(answer) if self._diagnoser else {}

    def _check(self, answer: Answer, follow: bool) -> Check:
        ledger, entry = self._work.ledger(self._rules, answer.precision, follow), answer.entry
        return Check(
            pair=entry.action == "update" or ledger.may_be_closest(entry.cell),
            value=entry.value is None or meets(ledger.allowed(answer), answer.span),
        )

    def _mark(self, answer: Answer, verdict: Verdict, check: Check) -> Mark:
        work, entry = self._work, answer.entry
        exact = work.ledger(self._rules, None, follow=verdict != "right")
        closest = None if check.pair else closest_cell(work, exact)
        cell = closest or entry.cell
        if entry.action == "merge":
            expected = single(exact.height(exact.held(cell), answer.merged))
        else:
            expected = single(exact.derived(cell))
        operands = {}
        if cell[0] >= work.items:
            operands = {role: exact.value(source) for role, source in work.sources(cell).items()}
            operands |= work.size_roles(cell)
        return Mark(entry, verdict, expected, answer.merged, operands, closest)

    def _record(self, answer: Answer, value: Typed, right: bool) -> None:
        cell, factor, replaces = answer.entry.cell, 1.0, True
        if answer.entry.action == "merge" and self._scale.running:
            cell = self._work.items + answer.merged, HEIGHT
        elif answer.entry.action == "merge":
            factor, replaces = self._scale.height_factor, False
        read = value.value, value.value
        if value.decimals is None:
            read = answer.precision.widened(read)
        span, read = ((low / factor, high / factor) for low, high in (answer.span, read))
        self._work.write(cell, Written(value.value / factor, span, read, right, replaces))

    def report(self) -> "Report":
        """Mistakes are named only now, because the entries after one help to tell what it was."""
        marks = self._marks
        if self._diagnoser:
            marks = [
                replace(mark, mistakes=self._diagnoser.mistakes(index))
                for index, mark in enumerate(marks)
            ]
        exact = self._work.ledger(self._rules, None, follow=True)
        return Report(self._question, self._scale, self._work, exact, marks)


def _cut_marks(report: Report, entries: list[Entry], cut: Cut) -> list[Mark]:
    """The rows of one cut, held against the partition that agrees with most of them."""
    merges = [each for each in report.marks if each.entry.action == "merge"]
    heights = [each.entry.value.value if each.entry.value else each.expected for each in merges]
    own = own_partitions(cut, report.exact, heights)
    true = true_partitions(cut, report.exact.rules)
    true += (
        true_partitions(
            cut,
            replace(
                report.exact.rules,
                scale=report.question.replay.scale,
                formula=report.question.replay.scale.formula(report.question.replay.method),
            ),
        )
        * report.other_convention
    )
    if not report.wrong:
        true = own + true
    given = {entry.members for entry in entries}
    best = max(true + own, key=lambda partition: len(given & partition))
    nearest_true = max(true, key=lambda partition: len(given & partition))
    marks = []
    for entry in entries:
        verdict: Verdict = "follows" if entry.members in best else "wrong"
        if entry.members in nearest_true:
            verdict = "right"
        mistakes = (WRONG_CUT,) * (verdict == "wrong")
        marks.append(Mark(entry, verdict, math.nan, len(merges), mistakes=mistakes, partition=best))
    return marks


def _with_cuts(report: Report, entries: Sequence[Entry]) -> Report:
    """A cut is of the whole tree, wherever its rows stand."""
    marks = {
        cut: iter(_cut_marks(report, [entry for entry in entries if entry.cut == cut], cut))
        for cut in {entry.cut for entry in entries}
        if cut
    }
    steps = iter(report.marks)
    return replace(report, marks=[next(marks[e.cut] if e.cut else steps) for e in entries])


def _steps_on(question: Question, entries: Sequence[Entry], scale: Scale) -> Report:
    marker = Marker(question, scale)
    for entry in entries:
        if not entry.cut:
            marker.add(entry)
    return marker.report()


def mark_on(question: Question, entries: Sequence[Entry], scale: Scale) -> Report:
    return _with_cuts(_steps_on(question, entries, scale), entries)


def _standing(report: Report) -> int:
    """What follows from an error says little about the scale, so it counts neither way."""
    return sum(each.verdict == "right" for each in report.marks) - len(report.wrong)


def _fits_better(scale: Scale, best: Report, asked: Report) -> bool:
    """One entry that is right only on the scale that was asked for rules another scale out."""
    marker = Marker(asked.question, scale, diagnose=False)
    for each in asked.marks:
        if marker.add(each.entry) == "wrong" and each.verdict == "right":
            return False
    return _standing(marker.report()) > _standing(best)


def _mixes_scales(report: Report) -> bool:
    return any(mistake.name == "other-scale" for each in report.marks for mistake in each.mistakes)


def mark(question: Question, entries: Sequence[Entry]) -> Report:
    """Work that keeps to another of the method's scales is marked on that scale."""
    best = asked = _steps_on(question, entries, question.replay.scale)
    for scale in SCALES.values():
        possible = scale is not asked.scale and scale.suits(question.replay.method)
        if best.wrong and possible and _fits_better(scale, best, asked):
            other = _steps_on(question, entries, scale)
            best = best if _mixes_scales(other) else other
    return _with_cuts(best, entries)
