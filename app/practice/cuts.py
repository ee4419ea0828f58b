"""Marking the rows of a cut, against the true tree and against the student's own."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from algorithm.arrays import Floats
from algorithm.cut import merges_below
from algorithm.ties import tie_limit
from app.lesson.lesson import Cut
from app.practice.entries import Entry
from app.practice.ledger import ExactLedger
from app.practice.report import Mark, Partition, Report, Verdict
from app.practice.rules import Rules
from app.practice.student_matrix import pair_of
from app.practice.wrong_formulas import Mistake

WRONG_CUT = Mistake("wrong-cut")

# Ties can branch without end, so only this many cells' worth of branches are followed.
_MOST_CELLS = 5_000


class _Stage(NamedTuple):
    members: tuple[frozenset[int], ...]
    cells: Floats
    """Infinite on the diagonal."""
    height: float


def _merged(stage: _Stage, a: int, b: int, height: float, rules: Rules) -> _Stage:
    cells, sizes = stage.cells.copy(), np.array([len(each) for each in stage.members])
    operands = {"d_ka": cells[a], "d_kb": cells[b], "d_ab": cells[a, b]}
    with np.errstate(all="ignore"):
        row = rules.update(operands | {"n_k": sizes, "n_a": sizes[a], "n_b": sizes[b]})
    cells[a] = cells[:, a] = np.where(np.isfinite(row), row, np.inf)
    cells[a, a] = np.inf
    members = list(stage.members)
    members[a] |= members.pop(b)
    return _Stage(tuple(members), np.delete(np.delete(cells, b, 0), b, 1), height)


def _continued(start: _Stage, cut: Cut, rules: Rules) -> list[Partition]:
    """Where clustering on from `start` reaches the cut, by each way to break its ties."""
    found, stages, scale = [], [start], rules.scale
    while stages:
        following: dict[Partition, _Stage] = {}
        for stage in stages:
            smallest, count = float(stage.cells.min()), len(stage.members)
            height = smallest * scale.height_factor + stage.height * scale.running
            reached = count <= cut.clusters if cut.clusters else height > tie_limit(cut.height)
            if reached or not math.isfinite(smallest):
                found.append(frozenset(stage.members))
                continue
            for a, b in np.argwhere(np.triu(stage.cells <= tie_limit(smallest))).tolist():
                if len(following) * count**2 <= _MOST_CELLS:
                    after = _merged(stage, a, b, height, rules)
                    following.setdefault(frozenset(after.members), after)
        stages = list(following.values())
    return found


def _true_partitions(cut: Cut, rules: Rules) -> list[Partition]:
    cells = np.array(rules.scale.cells(rules.distances))
    np.fill_diagonal(cells, np.inf)
    members = tuple(frozenset([item]) for item in range(len(cells)))
    return _continued(_Stage(members, cells, 0), cut, rules)


def _own_partitions(cut: Cut, ledger: ExactLedger, heights: Sequence[float]) -> list[Partition]:
    """From the student's merges at these heights, continued if they stop short of the cut."""
    work = ledger.work
    kept = (
        work.items - cut.clusters if cut.clusters else merges_below(np.array(heights), cut.height)
    )
    if kept < len(work.pairs):
        return [frozenset(work.members[each] for each in work.rows[kept])]
    cells = np.array(
        [[np.inf if a == b else ledger.value(pair_of(a, b)) for a in work.live] for b in work.live]
    )
    members = tuple(work.members[each] for each in work.live)
    start = _Stage(members, np.where(np.isnan(cells), np.inf, cells), [0, *heights][-1])
    return _continued(start, cut, ledger.rules)


def _cut_marks(report: Report, entries: list[Entry], cut: Cut) -> list[Mark]:
    """The rows of one cut, held against the partition that agrees with most of them."""
    own = _own_partitions(cut, report.exact, report.heights)
    # A height may be meant on the scale that was asked for, or on the student's own.
    scales = dict.fromkeys([report.scale, report.question.replay.scale])
    true = [
        each for scale in scales for each in _true_partitions(cut, report.question.rules(scale))
    ]
    if not report.wrong:
        true = own + true
    given = {entry.members for entry in entries}
    best = max(true + own, key=lambda partition: len(given & partition))
    nearest_true = max(true, key=lambda partition: len(given & partition))
    marks, merged = [], len(report.work.pairs)
    for entry in entries:
        verdict: Verdict = "follows" if entry.members in best else "wrong"
        if entry.members in nearest_true:
            verdict = "right"
        mistakes = (WRONG_CUT,) * (verdict == "wrong")
        marks.append(Mark(entry, verdict, math.nan, merged, mistakes=mistakes, partition=best))
    return marks


def with_cuts(report: Report, entries: Sequence[Entry]) -> Report:
    """A cut is of the whole tree, wherever its rows stand."""
    marks = {
        cut: iter(_cut_marks(report, [entry for entry in entries if entry.cut == cut], cut))
        for cut in {entry.cut for entry in entries}
        if cut
    }
    steps = iter(report.marks)
    return replace(report, marks=[next(marks[e.cut] if e.cut else steps) for e in entries])
