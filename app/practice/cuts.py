"""The clusters that a cut may give: those of the true tree, and those of the student's own."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from algorithm.arrays import Floats
from algorithm.cut import merges_below
from algorithm.ties import tie_limit
from app.lesson.lesson import Cut
from app.practice.student_matrix import Ledger, Rules, pair_of

Partition = frozenset[frozenset[int]]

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


def true_partitions(cut: Cut, rules: Rules) -> list[Partition]:
    cells = np.array(rules.scale.cells(rules.distances))
    np.fill_diagonal(cells, np.inf)
    members = tuple(frozenset([item]) for item in range(len(cells)))
    return _continued(_Stage(members, cells, 0), cut, rules)


def own_partitions(cut: Cut, ledger: Ledger, heights: Sequence[float]) -> list[Partition]:
    """From the student's merges at these heights, continued if they stop short of the cut."""
    work = ledger.work
    kept = (
        work.items - cut.clusters if cut.clusters else merges_below(np.array(heights), cut.height)
    )
    if kept < len(work.pairs):
        return [frozenset(work.members[each] for each in work.clusters_before(work.items + kept))]
    cells = np.array(
        [[np.inf if a == b else ledger.value(pair_of(a, b)) for a in work.live] for b in work.live]
    )
    members = tuple(work.members[each] for each in work.live)
    start = _Stage(members, np.where(np.isnan(cells), np.inf, cells), [0, *heights][-1])
    return _continued(start, cut, ledger.rules)
