"""Marking a script: one answer at a time, or as a whole and on the scale that it keeps to."""

from collections.abc import Sequence
from functools import partial

from algorithm.scales import SCALES, Scale
from app.practice.cuts import with_cuts
from app.practice.entries import Entry
from app.practice.evidence import Evidence
from app.practice.marker import Marker
from app.practice.question import Question
from app.practice.report import Mark, Report
from app.practice.routes import Route
from app.practice.script import Finding, Fit, Script
from app.practice.student_matrix import HEIGHT


def _in_working_order(entries: Sequence[Entry], items: int) -> list[int]:
    """The places of all but a cut's rows, with each new row straight after its merge."""
    steps, merged = {}, 0
    for index, entry in enumerate(entries):
        if entry.action == "merge":
            steps[index], merged = (merged, 0), merged + 1
        elif entry.action == "update":
            steps[index] = max(entry.cell[0] - items, -1), 1
    return sorted(steps, key=steps.__getitem__)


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


def after(question: Question, entries: Sequence[Entry], earlier: Marker | None = None) -> Marker:
    """A marker that has taken these entries one at a time, and can `judge` the next.

    Those that an `earlier` one took first are not examined again.
    """
    question = question.step_by_step
    marker = Marker(question, question.replay.scale)
    steps = iter(earlier.steps if earlier and earlier.script.question is question else ())
    for index in _in_working_order(entries, question.replay.items):
        step = next(steps, None)
        if step and step.finding.answer.entry == entries[index]:
            marker.take(step)
        else:
            steps = iter(())
            marker.add(entries[index])
    return marker


def report_of(marker: Marker, entries: Sequence[Entry], diagnosed: bool = True) -> Report:
    """Undiagnosed, nothing is named or doubted. That is for while no marks are shown."""
    script, order = marker.script, _in_working_order(entries, marker.script.work.items)
    marks = dict(zip(order, marker.marks(diagnosed), strict=True))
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
    ordered = [entries[index] for index in _in_working_order(entries, question.replay.items)]
    best = asked = Marker(question, question.replay.scale, ordered)
    for entry in ordered:
        asked.add(entry)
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
    return report_of(best, entries)
