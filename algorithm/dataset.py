"""The items to be clustered."""

from dataclasses import dataclass
from typing import Literal

from algorithm.arrays import Floats

Kind = Literal["points", "distances"]


@dataclass(frozen=True)
class Group:
    """A text column, such as each student's class. It can colour items but is not measured."""

    name: str
    values: tuple[str, ...]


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

    def __len__(self) -> int:
        return len(self.labels)
