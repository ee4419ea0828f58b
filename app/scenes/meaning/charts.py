"""What each chart is given to draw. Colours are palette numbers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from algorithm.arrays import Floats, Ints
from app.lesson.beat_state import Cell
from app.scenes.model import MOST_NAMED, Chart, Dendrogram


class RowChart(Chart):
    """A chart with a row for each item."""

    @property
    def rows(self) -> int:
        raise NotImplementedError

    @property
    def size(self) -> tuple[int, int]:
        """Tall enough to name every row, as long as that makes a usable figure."""
        return 800, max(360, 150 + 17 * self.rows) if self.rows <= MOST_NAMED else 800


class Entry(NamedTuple):
    colour: int
    heading: str
    text: str
    members: Sequence[str]
    """As many as could ever fit."""
    size: int


@dataclass(frozen=True, eq=False)
class Roster(Chart):
    """Each cluster in words, with its members."""

    count: int
    entry: Callable[[int], Entry]
    opened: int | None = None


@dataclass(frozen=True, eq=False)
class Profiles(Chart):
    values: Floats
    """Clusters × measurements, as plotted."""
    overall: Floats
    columns: Sequence[str]
    axis: str
    colours: Ints
    names: Sequence[str]
    text: Callable[[int, int], str]
    """A mean in the data's units."""
    opened: Cell | None = None


class Shades(NamedTuple):
    """The cells of a heat map. Where there are more than pixels, they are an even sample."""

    values: Floats
    rows: Ints
    columns: Ints
    low: float
    high: float


@dataclass(frozen=True, eq=False)
class HeatMap(RowChart):
    shades: Shades
    tree: Dendrogram
    column_names: Sequence[str]
    text: Callable[[float], str]
    unit: str
    diverging: bool = False
    """Zero is the middle of the colour map."""
    square: bool = False
    """The columns are the items too."""
    opened: Cell | None = None

    @property
    def rows(self) -> int:
        return self.tree.tree.items

    @property
    def size(self) -> tuple[int, int]:
        width, height = super().size
        return (max(height + 260, width), height + 50) if self.square else (width, height)


class Series(NamedTuple):
    title: str
    values: dict[int, float]
    """By the number of clusters."""
    text: Callable[[float], str]
    favoured: int | None
    undefined: str
    """Said in place of the plot if there are no values."""


@dataclass(frozen=True, eq=False)
class Criteria(Chart):
    series: Sequence[Series]
    clusters: int
    opened: int | None = None


@dataclass(frozen=True, eq=False)
class SilhouettePlot(RowChart):
    order: Ints
    """The items from top to bottom: by cluster, the highest value first."""
    values: Floats
    clusters: Ints
    colours: Ints
    """For each cluster."""
    labels: Sequence[str]
    short_labels: Sequence[str]
    mean: float
    text: Callable[[float], str]
    opened: int | None = None

    @property
    def rows(self) -> int:
        return len(self.order)


@dataclass(frozen=True, eq=False)
class Tanglegram(RowChart):
    trees: tuple[Dendrogram, Dendrogram]
    titles: tuple[str, str]
    shared: tuple[NDArray[np.bool_], NDArray[np.bool_]]
    """For each cluster of each tree, whether it is in a subtree that both have."""
    colours: Ints
    """For each item."""
    opened: int | None = None

    @property
    def rows(self) -> int:
        return len(self.colours)


@dataclass(frozen=True, eq=False)
class Phylogram(RowChart):
    """A tree on its side, with each branch's length."""

    tree: Dendrogram
    opened: int | None = None

    @property
    def rows(self) -> int:
        return self.tree.tree.items
