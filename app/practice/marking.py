"""Right, wrong, or right given an earlier error."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from algorithm.scales import SCALES, Scale
from algorithm.ties import tie_limit
from app.lesson.replay import Replay
from app.practice.diagnosis import Diagnoser
from app.practice.entries import Entry, Typed
from app.practice.question import Question
from app.practice.ranges import Precision, Range, Ranges, around, meets
from app.practice.variants import Mistake
from app.practice.work import HEIGHT, Cell, Ledger, Rules, Work, Written, single

Verdict = Literal["right", "wrong", "follows"]


@dataclass(frozen=True)
class Mark:
    entry: Entry
    verdict: Verdict
    expected: float
    """The right value, given the student's earlier work. For a wrong pair, the closest pair's."""
    merged: int
    """How many merges came before."""
    operands: dict[str, float] = field(default_factory=dict)
    """What the update formula should have been given, if the cell comes from one."""
    closest: Cell | None = None
    """The pair that should have merged, if another did."""
    mistakes: tuple[Mistake, ...] = ()


def closest_cell(work: Work, ledger: Ledger) -> Cell:
    """By the tie rule."""
    values = {cell: value for cell in work.cells() if math.isfinite(value := ledger.value(cell))}
    smallest = min(values.values(), default=0)
    limit = max(smallest, tie_limit(smallest))
    return next((cell for cell, value in values.items() if value <= limit), work.cells()[0])


class Marker:
    def __init__(self, question: Question, scale: Scale) -> None:
        self.question, self.scale, replay = question, scale, question.replay
        self.work = Work(replay.items)
        self.rules = Rules(question.distances, scale, scale.formula(replay.method))
        self.marks: list[Mark] = []
        self.exact = Ledger(self.work, self.rules, None, follow=True)
        self._truth = Ledger(self.work, self.rules, None, follow=False)
        self._ledgers: dict[tuple[Rules, Precision, bool], Ledger] = {}
        self._strayed = False
        self._diagnoser = Diagnoser(question, self.work, self.rules, self.ledger)

    def ledger(self, rules: Rules, precision: Precision, follow: bool) -> Ledger:
        key = rules, precision, follow
        if key not in self._ledgers:
            self._ledgers[key] = Ledger(self.work, rules, precision, follow)
        return self._ledgers[key]

    def _tolerance(self, value: Typed | None) -> tuple[Precision, Range]:
        """How roughly the operands may have been rounded, and what the value may stand for."""
        shown, least = self.question.replay.numbers.decimals, self.question.least_decimals
        if value is None:
            return Precision(shown), (-float("inf"), float("inf"))
        decimals = shown if value.decimals is None else value.decimals
        if least is not None:
            decimals = max(decimals, least)
        # Rounding to three or more significant figures is as honest as rounding to decimals.
        digits = len(f"{abs(value.value):.{max(decimals, 0)}f}".replace(".", "").lstrip("0"))
        figures = digits if digits >= 3 and least is None and decimals >= 0 else None
        return Precision(min(decimals, shown), figures), around(value.value, decimals)

    def add(self, entry: Entry) -> Mark:
        precision, span = self._tolerance(entry.value)
        sound, carried = (self.ledger(self.rules, precision, follow) for follow in (False, True))
        cell, merged, merging = entry.cell, len(self.work.pairs), entry.action == "merge"

        def allowed(ledger: Ledger) -> Ranges:
            if merging:
                return ledger.height(ledger.held(cell), merged)
            # A cell that is written again is a copy.
            return ledger.held(cell) if cell in self.work.written else ledger.derived(cell)

        chosen = [
            not merging or self._diagnoser.is_extreme(ledger, cell) for ledger in (sound, carried)
        ]
        valued = [meets(allowed(ledger), span) for ledger in (sound, carried)]
        earlier_error = any(mark.verdict == "wrong" for mark in self.marks)
        verdict: Verdict = "wrong"
        if (
            chosen[0]
            and valued[0]
            and not (self._strayed and (merging or cell[0] >= self.work.items))
        ):
            verdict = "right"
        elif any(chosen) and any(valued) and earlier_error:
            verdict = "follows"

        source = self._truth if verdict == "right" else self.exact
        closest = None if any(chosen) else closest_cell(self.work, source)
        target = closest or cell
        expected = single(
            source.height(source.held(target), merged) if merging else source.derived(cell)
        )
        operands = {}
        if target[0] >= self.work.items:
            operands = {role: source.value(at) for role, at in self.work.sources(target).items()}
            operands |= self.work.size_roles(target)
        mark = Mark(entry, verdict, expected, merged, operands, closest)
        self.marks.append(mark)
        self._diagnoser.examine(
            entry, precision, span, verdict == "wrong", any(chosen), any(valued), expected
        )
        self._strayed |= not chosen[0]
        self._record(entry, span, valued[0])
        return mark

    def _record(self, entry: Entry, span: Range, right: bool) -> None:
        work, value = self.work, entry.value
        if entry.action == "merge":
            work.merge(entry.first, entry.second)
        if value is None:
            return
        if entry.action == "update":
            work.write(entry.cell, Written(value.value, span, right, True))
        elif self.scale.running:
            work.write((len(work.sizes) - 1, HEIGHT), Written(value.value, span, right, True))
        else:
            factor = self.scale.height_factor
            work.write(
                entry.cell,
                Written(value.value / factor, (span[0] / factor, span[1] / factor), right, False),
            )

    def diagnosed(self) -> list[Mark]:
        """The marks with their mistakes named, which takes the rest of each row into account."""
        return [
            replace(mark, mistakes=self._diagnoser.mistakes(i)) for i, mark in enumerate(self.marks)
        ]


@dataclass(frozen=True)
class Report:
    question: Question
    scale: Scale
    """The scale that the work is on, which need not be the one that was asked for."""
    work: Work
    exact: Ledger
    marks: list[Mark]

    @property
    def wrong(self) -> list[int]:
        return [index for index, mark in enumerate(self.marks) if mark.verdict == "wrong"]

    @cached_property
    def replay(self) -> Replay:
        return self.question.on_scale(self.scale.name).replay

    @property
    def other_convention(self) -> bool:
        return self.scale is not self.question.replay.scale


def mark_on(question: Question, entries: Sequence[Entry], scale: Scale) -> Report:
    marker = Marker(question, scale)
    for entry in entries:
        marker.add(entry)
    return Report(question, scale, marker.work, marker.exact, marker.diagnosed())


def mark(question: Question, entries: Sequence[Entry]) -> Report:
    """Work that keeps to another of the method's scales is marked on that scale."""
    best = mark_on(question, entries, question.replay.scale)
    wrong = [best.marks[index] for index in best.wrong]
    if not any(mistake.name == "other-scale" for each in wrong for mistake in each.mistakes):
        return best
    valued = [index for index, entry in enumerate(entries) if entry.value]
    for scale in SCALES.values():
        if scale.suits(question.replay.method) and scale is not question.replay.scale:
            other = mark_on(question, entries, scale)
            mixed = any(m.name == "other-scale" for each in other.marks for m in each.mistakes)
            if len(other.wrong) < len(best.wrong) and valued[0] not in other.wrong and not mixed:
                best = other
    return best
