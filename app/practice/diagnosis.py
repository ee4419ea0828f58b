"""Naming a mistake, by finding the wrong ways of working that give the student's number."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from algorithm.scales import SCALES
from algorithm.ties import tie_limit
from app.practice.entries import Entry
from app.practice.question import Question
from app.practice.ranges import Precision, Range, Ranges, around, meets
from app.practice.variants import Mistake, variants
from app.practice.work import Cell, Ledger, Rules, Work, cell_of

WRONG_CELL = Mistake("wrong-cell")


@dataclass(frozen=True)
class _Finding:
    row: int | None
    """The cluster whose new row the entry is in; −1 for the first matrix, None for a merge."""
    wrong: bool
    habits: tuple[Mistake, ...] = ()
    """The ways of working that give this entry, whether it is wrong or right."""
    slips: tuple[Mistake, ...] = ()
    choice: tuple[Mistake, ...] = ()
    last_resort: tuple[Mistake, ...] = ()


class Diagnoser:
    def __init__(
        self,
        question: Question,
        work: Work,
        rules: Rules,
        ledger: Callable[[Rules, Precision, bool], Ledger],
    ) -> None:
        self._question, self._work, self._rules, self._ledger = question, work, rules, ledger
        self._findings: list[_Finding] = []
        self._waiting: list[tuple[int, Entry, Precision, Range]] = []

    @cached_property
    def _habits(self) -> dict[Mistake, Rules]:
        rules, method = self._rules, self._question.replay.method
        found = {
            v.mistake: replace(rules, formula=v.formula) for v in variants(method, rules.scale)
        }
        for name, distances in self._question.other_metrics.items():
            found[Mistake("other-metric", name)] = replace(rules, distances=distances)
        return found

    def is_extreme(self, ledger: Ledger, cell: Cell, farthest: bool = False) -> bool:
        """Whether the cell can be the smallest, or the largest, that the student sees."""
        own = ledger.held(cell)
        others = [spans for other in self._work.cells() if (spans := ledger.held(other))]
        if not own:
            return False
        if farthest:
            return tie_limit(own[-1][1]) >= max(spans[0][0] for spans in others)
        smallest = min(spans[-1][1] for spans in others)
        return own[0][0] <= max(smallest, tie_limit(smallest))

    def _as_typed(self, ledger: Ledger, entry: Entry, spans: Ranges) -> Ranges:
        return ledger.height(spans, len(self._work.pairs)) if entry.action == "merge" else spans

    def _fitting_habits(self, entry: Entry, precision: Precision, span: Range) -> Iterator[Mistake]:
        carried, cell = self._ledger(self._rules, precision, True), entry.cell
        updated = cell[0] >= self._work.items
        for mistake, rules in self._habits.items():
            if updated or mistake.name == "other-metric":
                # Either it was done this way all along, or only for this cell.
                spans = self._ledger(rules, precision, True).derived(cell)
                if updated and rules.formula is not self._rules.formula:
                    spans += carried.updated(cell, self._work.sources(cell), rules.formula)
                if meets(self._as_typed(carried, entry, spans), span):
                    yield mistake

    def _other_scales(self, entry: Entry, carried: Ledger, span: Range) -> Iterator[Mistake]:
        """The right cell, put on another scale."""
        asked = self._rules.scale
        cells = carried.held(entry.cell) if entry.action == "merge" else carried.derived(entry.cell)
        distances = [
            [math.sqrt(max(end, 0) / asked.cell_factor) if asked.squared else end for end in ends]
            for ends in cells
        ]
        for scale in SCALES.values():
            if scale is asked or not scale.suits(self._question.replay.method):
                continue
            factor = scale.height_factor if entry.action == "merge" else 1
            spans = tuple(
                (scale.cells(low) * factor, scale.cells(high) * factor) for low, high in distances
            )
            if scale.running and entry.action == "merge" and self._work.pairs:
                total = self._ledger(
                    self._cumulative, Precision(self._question.replay.numbers.decimals), False
                )
                spans = total.height(total.held(entry.cell), len(self._work.pairs))
            elif scale.running and not asked.is_sum_of_squares:
                continue
            if meets(spans, span):
                yield Mistake("other-scale", scale.name)

    @cached_property
    def _cumulative(self) -> Rules:
        scale = SCALES["cumulative"]
        return Rules(self._rules.distances, scale, scale.formula(self._question.replay.method))

    def _misread(self, entry: Entry, carried: Ledger, span: Range, by_row: bool) -> bool:
        """Whether reading a neighbouring column, or row, of the matrix gives the number."""
        work, cell = self._work, entry.cell
        if entry.action == "merge" or cell[0] < work.items:
            beside = [c for c in work.cells() if c != cell and set(c) & set(cell)]
            return not by_row and any(
                meets(self._as_typed(carried, entry, carried.held(c)), span) for c in beside
            )
        sources, (a, b) = work.sources(cell), work.pairs[cell[0] - work.items]
        for other in [c for c in work.live if c < cell[0] and c != cell[1]]:
            swaps = [{"d_ka": cell_of(other, a)}, {"d_kb": cell_of(other, b)}]
            swaps.append(swaps[0] | swaps[1])
            if by_row:
                swaps = [{role: cell_of(other, cell[1])} for role in ("d_ka", "d_kb")]
                swaps += [{"d_ab": cell_of(other, end)} for end in (a, b)]
            if any(meets(carried.updated(cell, sources | swap), span) for swap in swaps):
                return True
        return by_row and any(
            meets(carried.updated(cell, sources | {role: sources["d_ab"]}), span)
            for role in ("d_ka", "d_kb")
        )

    def _choice(self, entry: Entry, precision: Precision, span: Range) -> tuple[Mistake, ...]:
        carried = self._ledger(self._rules, precision, True)
        if (
            self.is_extreme(carried, entry.cell, farthest=True)
            and self._question.replay.method.definition == "farthest"
        ):
            return (Mistake("farthest-pair"),)
        # With the rows not written down, a wrong rule shows only as a wrong pair.
        fitting = self._fitting_habits(entry, precision, span) if entry.value else ()
        hidden = any(cell not in self._work.written for cell in self._work.cells())
        right_value = meets(self._as_typed(carried, entry, carried.held(entry.cell)), span)
        causes = [
            mistake
            for mistake in fitting
            if hidden
            and not right_value
            and self.is_extreme(self._ledger(self._habits[mistake], precision, True), entry.cell)
        ]
        return Mistake("not-closest"), *causes

    def examine(
        self,
        entry: Entry,
        precision: Precision,
        span: Range,
        wrong: bool,
        chosen: bool,
        valued: bool,
        expected: float,
    ) -> None:
        """Call before the entry is recorded."""
        row = (
            None
            if entry.action == "merge"
            else entry.cell[0]
            if entry.cell[0] >= self._work.items
            else -1
        )
        finding = _Finding(row, wrong)
        if wrong and not chosen:
            finding = replace(finding, choice=self._choice(entry, precision, span))
        elif wrong and entry.value and not valued:
            carried = self._ledger(self._rules, precision, True)
            habits = [*self._fitting_habits(entry, precision, span)]
            habits += [m for m in self._other_scales(entry, carried, span) if m not in habits]
            slips = [WRONG_CELL] * self._misread(entry, carried, span, False)
            last = list(self._rounding(entry, expected)) or [WRONG_CELL] * self._misread(
                entry, carried, span, True
            )
            finding = _Finding(row, True, tuple(habits), tuple(slips), (), tuple(last))
        elif row is not None:
            self._waiting.append((len(self._findings), entry, precision, span))
        self._findings.append(finding)

    def _rounding(self, entry: Entry, expected: float) -> Iterator[Mistake]:
        if entry.value and (decimals := entry.value.decimals) is not None:
            low, high = around(entry.value.value, decimals)
            if low <= expected <= high:
                yield Mistake("too-rough")
            elif decimals > 0 and high < expected < high + (high - low) / 2:
                yield Mistake("truncated")

    def _row(self, row: int) -> list[_Finding]:
        """Right entries are tried against the habits only once their row has a wrong one."""
        for index, entry, precision, span in [
            w for w in self._waiting if self._findings[w[0]].row == row
        ]:
            habits = tuple(self._fitting_habits(entry, precision, span))
            self._findings[index] = replace(self._findings[index], habits=habits)
        self._waiting = [w for w in self._waiting if self._findings[w[0]].row != row]
        return [finding for finding in self._findings if finding.row == row]

    def mistakes(self, index: int) -> tuple[Mistake, ...]:
        own = self._findings[index]
        if not own.wrong or own.choice:
            return own.choice
        rest = [] if own.row is None else [each for each in self._row(own.row) if each is not own]
        support = {
            habit: sum(each.wrong and habit in each.habits for each in rest) for habit in own.habits
        }
        if most := max(support.values(), default=0):
            best = [habit for habit in own.habits if support[habit] == most]
            return tuple([h for h in best if all(h in each.habits for each in rest)] or best)
        return own.habits + own.slips or own.last_resort
