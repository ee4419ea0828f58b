"""The marks of one script, and what they come to."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from statistics import fmean
from typing import Literal

from algorithm.scales import Scale
from app.lesson.replay import Replay
from app.practice.entries import Entry
from app.practice.ledger import ExactLedger
from app.practice.question import Question
from app.practice.routes import Route
from app.practice.student_matrix import HEIGHT, Pair, StudentMatrix
from app.practice.wrong_formulas import Mistake

Verdict = Literal["right", "wrong", "follows", "unclear"]
Status = Literal["unreadable", "wrong", "unclear", "incomplete", "right"]
"""A file that is `unreadable` has no report."""

Partition = frozenset[frozenset[int]]

OUTDATED = Mistake("outdated")
"""The entry was worked from a number that has since been changed."""

_CREDIT = {"right": 1.0, "follows": 1.0, "unclear": 0.5, "wrong": 0.0}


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
    closest: Pair | None = None
    """The pair that should have merged, if another did."""
    mistakes: tuple[Mistake, ...] = ()
    route: Route | None = None
    """How the student works, if their mistake tells."""
    carried: bool = False
    """An earlier error has changed `expected`."""
    partition: Partition = frozenset()
    """For a row of a cut, the clusters that it was held against."""

    @property
    def needs_work(self) -> bool:
        return self.verdict in ("wrong", "unclear")


@dataclass(frozen=True)
class Report:
    question: Question
    scale: Scale
    """The scale that the work is on, which need not be the one that was asked for."""
    work: StudentMatrix
    exact: ExactLedger
    marks: list[Mark]
    find_route: Callable[[], Route]

    @cached_property
    def route(self) -> Route:
        """How the student seems to work, and so how the right working is shown."""
        return self.find_route()

    def having(self, *verdicts: Verdict) -> list[int]:
        return [index for index, mark in enumerate(self.marks) if mark.verdict in verdicts]

    @property
    def wrong(self) -> list[int]:
        return self.having("wrong")

    @property
    def to_correct(self) -> list[int]:
        return self.having("wrong", "unclear")

    @property
    def complete(self) -> bool:
        return len(self.work.live) == 1

    @property
    def status(self) -> Status:
        if self.wrong:
            return "wrong"
        if self.having("unclear"):
            return "unclear"
        return "right" if self.complete else "incomplete"

    @property
    def score(self) -> float:
        """From 0 to 1. Each merge weighs the same, shared among the rows given for it.

        A new row goes with the merge that made it, first distances with the first merge, and a cut
        with the last one given. A merge that is missing counts as a row that earns nothing.
        """
        items, made = self.work.items, len(self.work.pairs)
        credits: dict[int, list[float]] = defaultdict(list, {made: [0.0]})
        for mark in self.marks:
            merge = {"merge": mark.merged, "update": mark.entry.cell[0] - items, "cut": made - 1}
            credits[max(merge[mark.entry.action], 0)].append(_CREDIT[mark.verdict])
        return sum(map(fmean, credits.values())) / (items - 1)

    @property
    def heights(self) -> list[float]:
        """Those of the student's own tree. A merge without one lies at the cell that they wrote."""
        work, heights = self.work, []
        merges = (mark.entry for mark in self.marks if mark.entry.action == "merge")
        for merge, entry in enumerate(merges):
            cell = work.written.get(work.merged_cell(merge))
            if entry.value:
                heights.append(entry.value.value)
            elif cell and not self.scale.running:
                heights.append(cell.value * self.scale.height_factor)
            else:
                heights.append(self.exact.value((work.items + merge, HEIGHT)))
        return heights

    @cached_property
    def replay(self) -> Replay:
        return self.question.on_scale(self.scale.name).replay

    @property
    def other_convention(self) -> bool:
        return self.scale is not self.question.replay.scale

    def up_to(self, count: int) -> "Report":
        """As it stood after so many entries."""
        work, marks = StudentMatrix(self.work.items), self.marks[:count]
        cells = {mark.entry.cell for mark in marks if mark.entry.action == "update"}
        for mark in marks:
            if mark.entry.action == "merge":
                cells.add((len(work.sizes), HEIGHT))
                work.merge(mark.entry.first, mark.entry.second)
        merged = set(map(work.merged_cell, range(len(work.pairs))))
        work.written = {cell: each for cell, each in self.work.written.items() if cell in cells}
        work.heights = {cell: each for cell, each in self.work.heights.items() if cell in merged}
        exact = ExactLedger(work, self.exact.rules, "everything")
        return replace(self, work=work, exact=exact, marks=marks)

    def recalling(self, earlier: "Report | None") -> "Report":
        """An entry was worked from the numbers before a correction, so those explain it."""
        if not earlier or earlier.scale is not self.scale:
            return self
        new, old = self.question.lesson, earlier.question.lesson
        if new.data.values is not old.data.values or (new.method, new.metric) != (
            old.method,
            old.metric,
        ):
            return self
        marks = list(self.marks)
        for index, (now, then) in enumerate(zip(self.marks, earlier.marks, strict=False)):
            if now.verdict != "wrong" or now.entry is not then.entry:
                continue
            if then.verdict != "wrong":
                marks[index] = replace(now, mistakes=(OUTDATED,))
            elif bool(now.closest) == bool(then.closest):
                marks[index] = replace(now, mistakes=then.mistakes)
        return replace(self, marks=marks)
