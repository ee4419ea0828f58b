"""Right, wrong, unclear, or right given an earlier error."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from algorithm.scales import Scale
from app.practice.diagnosis import Diagnoser
from app.practice.doubts import Doubter
from app.practice.entries import Entry
from app.practice.ledger import Carried, ExactLedger
from app.practice.mistaken import Mistaken, route_of
from app.practice.precision import Precision
from app.practice.question import Question
from app.practice.ranges import just, less, scaled
from app.practice.report import Mark, Verdict
from app.practice.script import Finding, Fit, Fits, Script
from app.practice.student_matrix import HEIGHT, Answer, StudentMatrix, Written


def _with_exact_values(
    question: Question, scale: Scale, entries: Sequence[Entry]
) -> list[tuple[Entry, float, float]]:
    work, rules, values = StudentMatrix(question.replay.items), question.rules(scale), []
    exact, own = ExactLedger(work, rules, "nothing"), ExactLedger(work, rules, "cells")
    for entry in entries:
        merged = len(work.pairs)
        values.append((entry, exact.expected(entry, merged), own.expected(entry, merged)))
        if entry.action == "merge":
            work.merge(entry.first, entry.second)
        elif entry.value:
            work.written[entry.cell] = Written(entry.value.value, just(entry.value.value), False)
    return values


class Step(NamedTuple):
    """An entry that has been examined, with all that later ones depend on."""

    finding: Finding
    on_true_tree: bool
    written: Written | None
    alone: Mark | None
    """With feedback at once, its mark."""


class Marker:
    """Takes entries in the order of the work.

    Each is held against honest work that ignores the student's wrong numbers and then, if there are
    any, against work that goes on from them.
    """

    def __init__(self, question: Question, scale: Scale, entries: Sequence[Entry] = ()) -> None:
        """The entries are only read for their precision. `add` marks them."""
        valued = [] if question.at_once else _with_exact_values(question, scale, entries)
        self.script = Script(question, scale, Precision(question, scale, valued))
        self.steps: list[Step] = []
        self._carrying: list[Carried] = []
        self._on_other_tree = False

    def add(self, entry: Entry) -> None:
        self.take(self._step(entry))

    def judge(self, entry: Entry) -> Mark:
        """With feedback at once, the mark that the entry would get next. It is not recorded."""
        mark = self._step(entry).alone
        assert mark
        return mark

    def _step(self, entry: Entry) -> Step:
        at_once = self.script.question.at_once
        script = self.trial(entry) if at_once else self.script
        answer = script.precision.answer(entry, len(script.work.pairs))
        finding, sound = self._examined(script, answer)
        written = alone = None
        if entry.value:
            short = finding.fits.value == Fit.SHORT or script.precision.varies(entry)
            span = answer.typed_span if short else answer.span
            written = Written(entry.value.value, span, bool(sound.value))
        if at_once:
            script.findings.append(finding)
            [alone] = _marks(script)
        return Step(finding, bool(sound.pair), written, alone)

    def take(self, step: Step) -> None:
        finding, work = step.finding, self.script.work
        entry = finding.answer.entry
        self.steps.append(step)
        self.script.recalled.clear()
        self.script.findings.append(finding)
        if finding.verdict == "wrong" and not self._carrying:
            self._carrying = ["everything"]
        elif finding.verdict == "wrong" and any(not h.right for h in work.heights.values()):
            self._carrying = ["everything", "cells"]
        self._on_other_tree |= not step.on_true_tree
        if entry.action == "merge":
            work.merge(entry.first, entry.second)
        if step.written:
            self._record(finding.answer, step.written)

    def _fits(self, script: Script, answer: Answer, carried: Carried) -> Fits:
        value = script.value_fit(answer, carried)
        odd = value == Fit.SHORT and not script.precision.varies(answer.entry)
        # The zeros were only dropped if a mistake gives the value with them.
        if odd and Mistaken(script).fitting(answer, answer.span):
            value = Fit.NONE
        return Fits(script.pair_fit(answer, carried), value)

    def _examined(self, script: Script, answer: Answer) -> tuple[Finding, Fits]:
        work, entry = script.work, answer.entry
        fits = sound = self._fits(script, answer, "nothing")
        for carried in self._carrying:
            if not all(fits):
                fits = Fits(*map(max, fits, self._fits(script, answer, carried)))
        # A first distance is the same whatever the tree.
        off_course = self._on_other_tree and (
            entry.action == "merge" or entry.cell[0] >= work.items
        )
        verdict: Verdict = "follows" if all(fits) else "wrong"
        if all(sound) and not off_course:
            verdict = "right"

        exact = script.sound if verdict == "right" else script.exact
        closest = None if fits.pair else exact.closest()
        shown = replace(entry, first=closest[0], second=closest[1]) if closest else entry
        cell = work.written.get(entry.cell) if entry.action == "merge" else None
        finding = Finding(
            answer,
            fits,
            verdict,
            exact.expected(shown, answer.merged),
            script.sound.expected(shown, answer.merged),
            closest,
            exact.operand_values(shown.cell),
            repeats=bool(
                cell and entry.value and cell.value == entry.value.value and fits.pair == Fit.EXACT
            ),
        )
        return finding, sound

    def _record(self, answer: Answer, written: Written) -> None:
        work, cell, scale = self.script.work, answer.entry.cell, self.script.rules.scale
        if answer.entry.action == "update":
            work.written[cell] = written
        elif not scale.running:
            factor = 1 / scale.height_factor
            work.heights[cell] = Written(
                written.value * factor, scaled(written.span, factor), written.right
            )
        else:
            total = work.items + answer.merged
            work.written[total, HEIGHT] = written
            before = work.written.get((total - 1, HEIGHT), Written(0, (0, 0), True))
            if not written.right:
                growth = written.value - before.value, less(written.span, before.span)
                work.heights[cell] = Written(*growth, right=False)

    def trial(self, entry: Entry) -> Script:
        """The work so far, at the precision of this entry alone."""
        script = self.script
        exact = script.sound.expected(entry, len(script.work.pairs))
        return script.at(Precision(script.question, script.rules.scale, [(entry, exact, exact)]))

    def marks(self, diagnosed: bool = True) -> list[Mark]:
        if not diagnosed:
            return [_bare(finding) for finding in self.script.findings]
        marks = [step.alone for step in self.steps if step.alone] or _marks(self.script)
        # A height that copies an unclear cell needs the same decimal.
        doubts = {each.entry.cell: each.mistakes for each in marks if each.verdict == "unclear"}
        for index, (mark, finding) in enumerate(zip(marks, self.script.findings, strict=True)):
            if finding.repeats and mark.verdict == "right" and mark.entry.cell in doubts:
                marks[index] = replace(mark, verdict="unclear", mistakes=doubts[mark.entry.cell])
        return marks


def _marks(script: Script) -> list[Mark]:
    diagnoser = Diagnoser(script)
    doubter = Doubter(script, diagnoser)
    return [_mark(diagnoser, doubter, finding) for finding in script.findings]


def _bare(finding: Finding) -> Mark:
    answer = finding.answer
    mark = Mark(answer.entry, finding.verdict, finding.expected, answer.merged, finding.operands)
    return replace(mark, closest=finding.closest, carried=finding.carried)


def _mark(diagnoser: Diagnoser, doubter: Doubter, finding: Finding) -> Mark:
    mark = _bare(finding)
    if mark.verdict == "wrong" and (mistakes := diagnoser.mistakes(finding)):
        mark = replace(mark, mistakes=mistakes, route=route_of(mistakes[0]))
        if mark.route in ("centroids", "sums"):
            # These come from the data, whatever was written before.
            return replace(mark, expected=finding.sound, carried=False)
    doubts = doubter.doubts(finding) if mark.verdict == "right" and not finding.repeats else None
    if doubts is None:
        return mark
    return replace(mark, verdict="unclear", mistakes=diagnoser.with_rivals(finding, doubts))
