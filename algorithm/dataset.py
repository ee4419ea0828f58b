"""The items to be clustered."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from algorithm.arrays import Floats

Kind = Literal["points", "distances"]


@dataclass(frozen=True)
class Group:
    """A text column, such as each student's class. It can colour items but is not measured."""

    name: str
    values: tuple[str, ...]


@dataclass(frozen=True)
class Preparation:
    """What was done to a file's numbers before clustering, so that the working can say so."""

    similarity: float | None = None
    """The file held similarities; each distance is this value minus a similarity."""
    squared: bool = False
    """The file held squared distances; each distance is a square root."""
    transposed: bool = False
    diagonal_ignored: bool = False
    incomplete: tuple[str, ...] = ()
    """The items that were left out for a missing value."""
    totals: tuple[str, ...] = ()
    """The rows and columns that were left out as totals or means of the others."""


@dataclass(frozen=True, eq=False)
class Dataset:
    """Two or more items with distinct labels and finite values.

    `values` is items × measurements for points, and a symmetric square with a zero diagonal for
    distances. Nothing writes to it.
    """

    labels: tuple[str, ...]
    values: Floats
    kind: Kind = "points"
    columns: tuple[str, ...] = ()
    groups: tuple[Group, ...] = ()
    preparation: Preparation = Preparation()
    origins: tuple[int, ...] = field(default=(), repr=False)
    """The `identities`, once items have been added, removed or moved."""

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def identities(self) -> Sequence[int]:
        """A number for each item, which it keeps through every edit."""
        return self.origins or range(len(self))


def subset(data: Dataset, items: Sequence[int]) -> Dataset:
    kept = np.array(items, np.intp)
    values = data.values[kept] if data.kind == "points" else data.values[np.ix_(kept, kept)]
    groups = tuple(replace(g, values=tuple(g.values[item] for item in items)) for g in data.groups)
    labels = tuple(data.labels[item] for item in items)
    origins = tuple(map(data.identities.__getitem__, items))
    return replace(data, labels=labels, values=values, groups=groups, origins=origins)
