"""What each panel is given to draw. A scene holds nothing that may not be shown.

A role is a key to a colour and a line style: `a`, `b` and `k` for clusters, `new` for their union
or the cell being worked out, and `d_ka`, `d_kb` and `d_ab` for the distances in a formula.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from algorithm.arrays import Floats, Ints
from algorithm.tree import Layout, Tree
from app.lesson.beat_state import Cell

MOST_NAMED = 300
"""Up to this many items, an exported tree names every leaf in full."""


class Chart:
    """A scene of app/scenes/meaning, which ui/drawing/charts draws."""

    @property
    def size(self) -> tuple[int, int]:
        """The width and the height that suit it as a figure."""
        return 800, 440


Texts = Callable[[Ints, Ints], list[list[str]]]
"""The cells of these rows and columns."""


def by_cell(text: Callable[[int, int], str]) -> Texts:
    return lambda rows, columns: [[text(r, c) for c in columns.tolist()] for r in rows.tolist()]


@dataclass(frozen=True, eq=False)
class Grid:
    """A table whose rows and columns are known by keys, and whose text is made on demand."""

    title: str
    rows: Ints
    columns: Ints
    row_name: Callable[[int], str]
    column_name: Callable[[int], str]
    texts: Texts
    widest: str
    """About the widest text of any cell."""
    note: str = ""
    room: int = 0
    """For a matrix, the number of clusters to leave room for, so that it visibly shrinks."""
    roles: Mapping[int, str] = field(default_factory=dict)
    marks: Mapping[Cell, str] = field(default_factory=dict)
    new_row: int | None = None
    focus: Cell | None = None
    """The cell to scroll to."""
    pointed: frozenset[int] = frozenset()
    describe: Callable[[int], str] | None = None
    """What a row stands for, if its name may not say it all."""
    longest_name: str = ""
    """For a matrix of many clusters, a name as long as most get, which keeps the columns steady."""

    @property
    def is_matrix(self) -> bool:
        return self.room > 0

    def with_new_row(self, rows: Ints) -> Ints:
        return rows if self.new_row is None else np.append(rows, self.new_row)

    def text(self, row: int, column: int) -> str:
        return self.texts(np.array([row]), np.array([column]))[0][0]


@dataclass(frozen=True, eq=False)
class Dendrogram:
    tree: Tree
    layout: Layout
    heights: Floats
    joined: int
    """How many merges are drawn."""
    top: float
    labels: Sequence[str]
    height_text: Callable[[float], str]
    note: str = ""
    roles: Mapping[int, str] = field(default_factory=dict)
    current: int | None = None
    """The merge to emphasise."""
    colours: Ints | None = None
    """A palette number for each cluster, or −1 for none."""
    cut: float | None = None
    sideways: bool = False
    pointed: int | None = None
    current_role: str = "d_ab"
    ruled: bool = False
    """Finely, to be drawn on by hand."""
    short_labels: Sequence[str] = ()
    """For when the labels do not fit."""
    cluster_name: Callable[[int], str] = lambda cluster: ""
    groups: Ints | None = None
    """Each item's known group."""
    numbers: Mapping[int, int] = field(default_factory=dict)
    """The number to show on each cluster of the cut."""
    part: tuple[int, int] | None = None
    """The first and last leaves to show, of a tree that runs over several pages."""


class Link(NamedTuple):
    start: Floats
    end: Floats
    role: str
    text: str = ""
    """Its length."""
    thin: bool = False


@dataclass(frozen=True, eq=False)
class Scatter:
    coordinates: Floats
    """Two columns, or three to be rotated."""
    axes: tuple[str, ...]
    labels: Sequence[str]
    clusters: Ints
    """The cluster that each item is in."""
    outlines: Mapping[int, Ints]
    """The members of each cluster to be outlined."""
    note: str = ""
    roles: Mapping[int, str] = field(default_factory=dict)
    item_roles: Mapping[str, Ints] = field(default_factory=dict)
    links: Sequence[Link] = ()
    centres: Sequence[tuple[Floats, str]] = ()
    colours: Ints | None = None
    """A palette number for each item."""
    legend: Sequence[tuple[int, str]] = ()
    pointed: Ints | None = None
    by_group: bool = False
    """The colours are a group column's, and not the clusters'."""
    turn: tuple[float, float] = (0, 0)
    full_labels: Sequence[str] = ()
    key: Sequence[tuple[str, str]] = ()
    """For each role whose number is not a line's length, how it follows from the lines."""
    numbers: Mapping[int, int] = field(default_factory=dict)
    """The number to show on each cluster of the cut."""
    stretched: bool = False
    """Each axis is filled by its own range, as for raw values whose z-scores are clustered."""


@dataclass(frozen=True, eq=False)
class HeightPlot:
    """The last merges' heights, against the number of clusters that each one leaves."""

    heights: Floats
    height_text: Callable[[float], str]
    largest_gap: int
    """The number of clusters that a cut in the largest gap gives."""
    clusters: int | None = None
    cut: float | None = None
