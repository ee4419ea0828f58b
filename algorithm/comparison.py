"""How runs on the same data differ."""

from collections.abc import Sequence

import numpy as np

from algorithm.history import History


def parting_merge(histories: Sequence[History]) -> int | None:
    """The first merge at which the runs do not all join the same pair."""
    pairs = np.array([history.tree.pairs for history in histories])
    differ = (pairs != pairs[0]).any(axis=(0, 2))
    return int(differ.argmax()) if differ.any() else None
