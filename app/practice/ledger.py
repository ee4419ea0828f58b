"""What each cell of a student's matrix may hold, given how they work and what they have written."""

import math
from typing import Literal

from algorithm.ties import tie_limit
from app.practice.entries import Entry
from app.practice.ranges import Range, Ranges, Rounding, added, cut_to, hull, overlap, scaled
from app.practice.routes import Arithmetic, Habit
from app.practice.rules import Rules
from app.practice.student_matrix import HEIGHT, Answer, Pair, StudentMatrix, Written

Carried = Literal["nothing", "cells", "everything"]
"""Which of their wrong numbers a student goes on from. `cells` leaves out wrong heights."""

AS_WRITTEN = Rounding(140)
"""Only what is written down is rounded, and the student goes on from that."""


def _before_writing(result: Range, rounding: Rounding, answer: Answer) -> Ranges:
    """With a guard digit, 2.449 is kept as 2.45, and that is what is written as 2.5."""
    value = answer.entry.value
    if rounding.decimals is None or not value or value.decimals is None or not result[1] < math.inf:
        return (result,)
    if rounding.or_finer:
        return result, Rounding(answer.place + 1)(result)
    return (rounding(result) if rounding.place(result[1]) > answer.place else result,)


class Ledger(Arithmetic):
    """Work must be written in order: a cell before any that is worked out from it."""

    def __init__(self, work: StudentMatrix, rules: Rules, habit: Habit, carried: Carried) -> None:
        super().__init__(work, rules, habit)
        self._carried = carried
        self._tight = rules.scale.heights_are_cells and not habit.bounding
        self._derived: dict[Pair, Range] = {}
        self._held: dict[Pair, tuple[Written | None, Range]] = {}

    @property
    def cells_worked(self) -> int:
        return len(self._derived)

    def derived(self, cell: Pair) -> Range:
        """What working the cell out gives, before the result is rounded or written."""
        if (span := self._derived.get(cell)) is None:
            merge = cell[0] - self.work.items
            if cell[1] == HEIGHT:
                span = self.height(self.held(self.work.merged_cell(merge)), merge)
            elif merge < 0:
                span = self.first(cell)
            elif self.habit.route == "update":
                span = self.updated(cell, self.operands(cell))
            else:
                span = self.defined(cell)
            self._derived[cell] = span
        return span

    def operands(self, cell: Pair) -> dict[str, Range]:
        sources = self.work.sources(cell)
        spans = {role: self.held(source) for role, source in sources.items()}
        height = self.work.heights.get(sources["d_ab"])
        if height and not self.habit.afresh and (height.right or self._carried == "everything"):
            spans["d_ab"] = self._merged(sources["d_ab"], height)
        return spans

    def _merged(self, cell: Pair, height: Written) -> Range:
        """A cell that has since been written again, as a height."""
        if not height.right:
            return height.span
        if self.rounding(cell).or_finer:
            return hull(self.held(cell), (height.value, height.value))
        return self.held(cell)

    def rounding(self, cell: Pair) -> Rounding:
        return self.habit.first if cell[0] < self.work.items else self.habit.later

    def _on_paper(self, cell: Pair) -> Written | None:
        written = None if self.habit.afresh else self.work.written.get(cell)
        return written if written and (written.right or self._carried != "nothing") else None

    def held(self, cell: Pair) -> Range:
        written, known = self._on_paper(cell), self._held.get(cell)
        if known is None or known[0] is not written:
            span = self._read(cell, written) if written else self.rounding(cell)(self.derived(cell))
            known = self._held[cell] = written, span
        return known[1]

    def _read(self, cell: Pair, written: Written) -> Range:
        """The student goes on from what they wrote, or from what they had before rounding it."""
        rounding, value = self.rounding(cell), (written.value, written.value)
        meant = cut_to(written.span) if rounding.rule == "cut" else written.span
        if rounding.decimals is not None and not rounding.or_finer:
            kept = rounding(self.derived(cell))
            finer = (
                written.right
                and rounding.decimals != AS_WRITTEN.decimals
                and not overlap(kept, value)
                and overlap(kept, meant)
            )
            return finer or rounding(value)
        if rounding.rule == "cut":
            uncut = not rounding.or_finer and overlap(self.derived(cell), meant)
            return uncut or hull(written.span, meant)
        unrounded = overlap(self.derived(cell), written.span) if written.right else None
        if not unrounded:
            # After a slip in the last digit alone, the calculator still holds the right number.
            near = (
                written.right
                and not rounding.or_finer
                and overlap(self.derived(cell), cut_to(written.span))
            )
            return hull(near, written.span) if near else rounding(written.span)
        return rounding(hull(unrounded, value)) if rounding.or_finer else unrounded

    def height(self, span: Range, merge: int) -> Range:
        """The height of a merge whose cell has this range."""
        scale = self.rules.scale
        span = scaled(span, scale.height_factor)
        if scale.running and merge:
            return added([span, self.held((self.work.items + merge - 1, HEIGHT))])
        return span

    def _heights(self, cells: list[Range], answer: Answer) -> Ranges:
        heights = tuple(self.height(span, answer.merged) for span in cells)
        if self.rules.scale.heights_are_cells:
            return heights
        later = self.habit.later
        return tuple(each for span in heights for each in _before_writing(span, later, answer))

    def as_written(self, answer: Answer, result: Range) -> Ranges:
        """What the answer may say, if working its cell out gives this result."""
        rounding = self.rounding(answer.entry.cell)
        if answer.entry.action == "update":
            return _before_writing(result, rounding, answer)
        kept = [rounding(result)]
        if self._tight:
            # A height is the result or a rounding of it, and none of the numbers between.
            kept = rounding._replace(or_finer=False).outcomes(result)
            kept += _before_writing(result, rounding, answer) if rounding.or_finer else ()
        return self._heights(kept, answer)

    def allowed(self, answer: Answer) -> Ranges:
        """The values that the answer may have, before its own rounding."""
        cell = answer.entry.cell
        if answer.entry.action == "update" or not (written := self._on_paper(cell)):
            return self.as_written(answer, self.derived(cell))
        spans = [(written.value, written.value), self.held(cell)]
        if written.right and self.rounding(cell).or_finer and self._tight:
            spans[1] = overlap(self.derived(cell), written.span) or written.span
        return self._heights(spans, answer)

    def _compared(self, cell: Pair) -> Range:
        """Looking for the smallest cell, a student sees what is on the paper."""
        if not (written := self._on_paper(cell)):
            return self.held(cell)
        value = written.value, written.value
        return hull(self.held(cell), value) if written.right else value

    def _others(self, answer: Answer) -> list[Range]:
        spans = map(self._compared, self.work.cells(answer.merged))
        return [span for span in spans if not math.isnan(span[0])]

    def may_be_closest(self, answer: Answer) -> bool:
        least = min((high for _low, high in self._others(answer)), default=math.nan)
        return self._compared(answer.entry.cell)[0] <= max(least, tie_limit(least))

    def may_be_farthest(self, answer: Answer) -> bool:
        most = max((low for low, _high in self._others(answer)), default=math.nan)
        return tie_limit(self._compared(answer.entry.cell)[1]) >= most


class ExactLedger(Ledger):
    """One value for each cell: the right one, or that which the student's wrong numbers give."""

    def __init__(self, work: StudentMatrix, rules: Rules, carried: Carried) -> None:
        super().__init__(work, rules, Habit(), carried)

    def _read(self, cell: Pair, written: Written) -> Range:
        return self.derived(cell) if written.right else (written.value, written.value)

    def _merged(self, cell: Pair, height: Written) -> Range:
        # A height is all that shows of a row that was worked off the paper.
        shows = cell[0] >= self.work.items and cell not in self.work.written
        return self._read(cell, height) if shows else self.held(cell)

    def value(self, cell: Pair) -> float:
        """NaN if the student's numbers lead to no value."""
        return self.held(cell)[0]

    def expected(self, entry: Entry, merged: int) -> float:
        if entry.action == "update":
            return self.derived(entry.cell)[0]
        return self.height(self.held(entry.cell), merged)[0]

    def operand_values(self, cell: Pair) -> dict[str, float]:
        """What the update formula is given for this cell."""
        if cell[0] < self.work.items:
            return {}
        return {role: span[0] for role, span in self.operands(cell).items()} | self.work.size_roles(
            cell
        )

    def closest(self, merged: int = -1) -> Pair:
        """By the tie rule."""
        cells = self.work.cells(merged)
        values = {cell: value for cell in cells if math.isfinite(value := self.value(cell))}
        smallest = min(values.values(), default=0)
        limit = max(smallest, tie_limit(smallest))
        return next((cell for cell, value in values.items() if value <= limit), cells[0])
