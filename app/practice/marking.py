"""Right, wrong, unclear, or right given an earlier error."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from algorithm.scales import SCALES, Scale
from app.practice.cuts import with_cuts
from app.practice.diagnosis import Diagnoser
from app.practice.doubts import Doubter
from app.practice.entries import Entry
from app.practice.evidence import Evidence
from app.practice.ledger import Carried, ExactLedger
from app.practice.mistaken import Mistaken, route_of
from app.practice.precision import Precision
from app.practice.question import Question
from app.practice.ranges import just, less, scaled
from app.practice.report import Mark, Report, Verdict
from app.practice.routes import Route
from app.practice.script import Finding, Fit, Fits, Script
from app.practice.student_matrix import HEIGHT, Answer, StudentMatrix, Written


def _in_working_order(entries: Sequence[Entry], items: int) -> list[int]:
    """The places of all but a cut's rows, with each new row straight after its merge."""
    steps, merged = {}, 0
    for index, entry in enumerate(entries):
        if entry.action == "merge":
            steps[index], merged = (merged, 0), merged + 1
        elif entry.action == "update":
            steps[index] = max(entry.cell[0] - items, -1), 1
    return sorted(steps, key=steps.__getitem__)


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


class Marker:
    """Takes entries in the order of the work.

    Each is held against honest work that ignores the student's wrong numbers and then, if there are
    any, against work that goes on from them.
    """

    def __init__(self, question: Question, scale: Scale, entries: Sequence[Entry]) -> None:
        """The entries are only read for their precision. `add` marks them."""
        valued = [] if question.at_once else _with_exact_values(question, scale, entries)
        self.script = Script(question, scale, Precision(question, scale, valued))
        self._alone: list[Script] = []
        self._carrying: list[Carried] = []
        self._on_other_tree = False

    def add(self, entry: Entry) -> Verdict:
        script, work = self.script, self.script.work
        if script.question.at_once:
            script = self.trial(entry)
            self._alone.append(script)
        answer = script.precision.answer(entry, len(work.pairs))
        finding, sound = self._examined(script, answer)
        script.findings.append(finding)
        if script is not self.script:
            self.script.findings.append(finding)
        if finding.verdict == "wrong" and not self._carrying:
            self._carrying = ["everything"]
        elif finding.verdict == "wrong" and any(not h.right for h in work.heights.values()):
            self._carrying = ["everything", "cells"]
        self._on_other_tree |= not sound.pair
        if entry.action == "merge":
            work.merge(entry.first, entry.second)
        if entry.value:
            short = finding.fits.value == Fit.SHORT or script.precision.varies(entry)
            span = answer.typed_span if short else answer.span
            self._record(answer, Written(entry.value.value, span, bool(sound.value)))
        return finding.verdict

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

    def judge(self, entry: Entry) -> Mark:
        """The mark that the entry would get next, on its own. It is not recorded."""
        script = self.trial(entry)
        answer = script.precision.answer(entry, len(script.work.pairs))
        script.findings.append(self._examined(script, answer)[0])
        return _marks(script)[0]

    def marks(self, diagnosed: bool = True) -> list[Mark]:
        if not diagnosed:
            return [_bare(finding) for finding in self.script.findings]
        marks = [mark for script in self._alone or [self.script] for mark in _marks(script)]
        # A height that copies an unclear cell needs the same decimal.
        doubts = {each.entry.cell: each.mistakes for each in marks if each.verdict == "unclear"}
        for index, (mark, finding) in enumerate(zip(marks, self.script.findings, strict=True)):
            if finding.repeats and mark.verdict == "right" and mark.entry.cell in doubts:
                marks[index] = replace(mark, verdict="unclear", mistakes=doubts[mark.entry.cell])
        return marks


def _route(script: Script, marks: Sequence[Mark]) -> Route:
    """By the mistakes or the roundings, if they tell. Whoever writes no rows of Δ has most likely
    worked from the points."""
    rows = any(cell[0] >= script.work.items and cell[1] != HEIGHT for cell in script.work.written)
    by_points = script.setting.growth and script.setting.points
    named = next((each.route for each in marks if each.route), None)
    usual: Route = "centroids" if by_points and not rows else "update"
    if script.question.at_once:
        return named or "update"
    return named or Evidence(script, effort=0.2).route or usual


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


def after(question: Question, entries: Sequence[Entry]) -> Marker:
    """A marker that has taken these entries one at a time, and can `judge` the next."""
    return _marked(question.step_by_step, entries, question.replay.scale)[0]


def _marked(question: Question, entries: Sequence[Entry], scale: Scale) -> tuple[Marker, list[int]]:
    order = _in_working_order(entries, question.replay.items)
    marker = Marker(question, scale, [entries[index] for index in order])
    for index in order:
        marker.add(entries[index])
    return marker, order


def _report(
    marker: Marker, order: list[int], entries: Sequence[Entry], diagnosed: bool = True
) -> Report:
    script, marks = marker.script, dict(zip(order, marker.marks(diagnosed), strict=True))
    steps = [marks[index] for index in sorted(marks)]
    report = Report(
        script.question,
        script.rules.scale,
        script.work,
        script.exact,
        steps,
        partial(_route, script, steps),
    )
    return with_cuts(report, entries)


def mark_on(
    question: Question, entries: Sequence[Entry], scale: Scale, diagnosed: bool = True
) -> Report:
    """Undiagnosed, nothing is named or doubted. That is quick, for while no marks are shown."""
    return _report(*_marked(question, entries, scale), entries, diagnosed)


def _on_scale(finding: Finding) -> bool:
    """Whether the value is of the right size: it fits, or only its last digit is off."""
    (low, high), value = finding.answer.span, finding.answer.entry.value
    near = value and abs(value.value - finding.expected) < min(high - low, finding.expected / 20)
    return bool(finding.fits.value or near)


def _standing(marker: Marker) -> int:
    """What follows from a wrong value says little about the scale, so it counts neither way."""
    return sum(
        each.verdict != "follows" or not each.carried if _on_scale(each) else -1
        for each in marker.script.findings
    )


def _errs(marker: Marker) -> bool:
    return not all(each.fits.value for each in marker.script.findings)


def _on_other_scale(asked: Marker, scale: Scale) -> Marker | None:
    """One entry that is right only on the scale that was asked for rules another scale out."""
    findings = asked.script.findings
    marker = Marker(asked.script.question, scale, [each.answer.entry for each in findings])
    fitting = False
    for count, each in enumerate(findings):
        marker.add(each.answer.entry)
        found = marker.script.findings[-1]
        fits = _on_scale(found) and (each.fits.value, found.fits.value) != (Fit.EXACT, Fit.SHORT)
        fitting |= fits
        if not fits and (each.verdict == "right" or (count >= 2 and not fitting)):
            return None
    return marker


def _explained(marks: Sequence[Mark]) -> bool:
    """Whether one mistake, other than that of the scale, gives all the wrong values."""
    named = [set(each.mistakes) for each in marks if each.verdict == "wrong" and not each.closest]
    common = set.intersection(*named) if named else set()
    return any(mistake.name not in ("other-scale", "wrong-cell") for mistake in common)


def mark(question: Question, entries: Sequence[Entry]) -> Report:
    """Work that keeps to another of the method's scales is marked on that scale."""
    asked, order = _marked(question, entries, question.replay.scale)
    best = asked
    for scale in SCALES.values():
        possible = scale is not question.replay.scale and scale.suits(question.replay.method)
        other = _on_other_scale(asked, scale) if possible and _errs(best) else None
        if not other or _standing(other) <= _standing(best):
            continue
        if _errs(other):
            # A note about the scale must not contradict the diagnosis beside it.
            marks = other.marks()
            mixed = any(
                m.name == "other-scale"
                for each in marks
                if each.verdict == "wrong"
                for m in each.mistakes[:1]
            )
            if mixed or _explained(asked.marks()):
                continue
        best = other
    return _report(best, order, entries)
