"""Which item each row of an edited table is."""

import os
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, product

import numpy as np

from algorithm.dataset import Dataset


def new_identities() -> Iterator[int]:
    """Unlike any so far, even those of removed items or in a recovery copy."""
    return count(int.from_bytes(os.urandom(7)) + 2**56)


def following_names(table: Dataset, old: Dataset, with_values: bool) -> Dataset:
    """Pasted rows may be the old items in another order, whose hidden groups must follow.

    A row with a new name is the same item only if its values are as they were.
    """
    rows = {name: row for row, name in enumerate(old.labels)}
    sources: list[int | None] = [
        item if old.labels[item : item + 1] == (name,) else None
        for item, name in enumerate(table.labels)
    ]
    free = set(range(len(old))) - set(sources)
    for by_name, (item, name) in product((True, False), enumerate(table.labels)):
        source = rows.get(name) if by_name else item
        if sources[item] is None and source in free:
            values = table.values[item, : old.values.shape[1]]
            if by_name or np.array_equal(values, old.values[item], equal_nan=True):
                sources[item] = source
                free.remove(source)
    new = new_identities()
    origins = tuple(next(new) if at is None else old.identities[at] for at in sources)
    groups = tuple(
        replace(group, values=tuple("" if at is None else group.values[at] for at in sources))
        for group in old.groups
    )
    return replace(table, groups=groups, origins=origins if with_values else table.origins)
