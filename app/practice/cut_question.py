"""The question that ends a piece of work: which clusters does a cut give?"""

import math
import re
from collections.abc import Sequence

from app.files.tables.numerals import halfwidth
from app.lesson.lesson import Cut
from app.lesson.names import short_labels
from app.practice.cluster_names import ClusterNames
from app.practice.entries import Entry, typed
from app.practice.report import Report

_WHERE = re.compile(r"\s*(?:([kh])\s*=\s*)?([0-9.]+)\s*:(.*)", re.IGNORECASE)


def _clear_height(heights: Sequence[float], avoided: int) -> float | None:
    """A round number well inside the widest gap, but for the one after `avoided` merges."""
    gaps = [(max(heights[:at]), heights[at]) for at in range(1, len(heights)) if at != avoided]
    low, high = max(gaps, key=lambda gap: gap[1] - gap[0], default=(0, 0))
    if not high > 1.1 * low > 0:
        return None
    middle, margin = (low + high) / 2, (high - low) / 4
    rounded = (float(f"{middle:.{digits}g}") for digits in (1, 2, 3))
    return next(height for height in rounded if abs(height - middle) <= margin)


def next_cut(report: Report) -> Cut | None:
    """A number of clusters, and then a height, until each has been answered."""
    items, cuts = report.work.items, [mark.entry.cut for mark in report.marks if mark.entry.cut]
    clusters = 2 if items < 6 else 3
    if items < 3:
        return None
    if not any(cut.clusters for cut in cuts):
        return Cut(clusters)
    heights = [mark.expected for mark in report.marks if mark.entry.action == "merge"]
    if not all(cut.clusters for cut in cuts) or not all(map(math.isfinite, heights)):
        return None
    height = _clear_height(heights, items - clusters)
    return Cut(height=height) if height else None


def cut_entries(text: str, names: ClusterNames, asked: Cut | None) -> list[Entry] | None:
    """The rows for “A+C, B+D”, which may begin with “k = 2:” or “h = 40:”; None for other text.

    Otherwise the cut is the one that was asked for, or else into as many clusters as are given.
    """
    where = _WHERE.fullmatch(halfwidth(text))
    clusters = names.partition(text[where.start(3) :] if where else text)
    if clusters is None:
        return None
    count, height = (asked.clusters if asked else len(clusters)), None
    # A bare number that counts the clusters is no height.
    if where and (where[1] or "k" * (where[2] == str(len(clusters)))).lower() == "k":
        count = min(max(round(typed(where[2]).value), 1), len(names.labels))
    elif where or not count:
        count, height = 0, typed(where[2] if where else f"{asked.height if asked else 0:.12g}")
    return [Entry.of_cut(members, count, height) for members in sorted(clusters, key=min)]


def example_cut(labels: Sequence[str]) -> str:
    """How clusters are typed. It is made from the names alone, so it gives nothing away."""
    first, second, third = [*short_labels(tuple(labels)), "…"][:3]
    return f"{first}+{second}, {third}+…" if len(labels) > 3 else f"{first}, {second}+{third}"
