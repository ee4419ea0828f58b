"""When the fast matrix drops the columns of vanished clusters.

The rows written between two such times have the same columns, and are said to share a layout.
"""

import numpy as np

_SHORTEST = 384


def layout_widths(items: int) -> list[int]:
    """Each layout lasts until as many clusters remain as the next one is wide."""
    widths = [items]
    while widths[-1] > 1:
        widths.append(max(1, widths[-1] - max(_SHORTEST, widths[-1] // 8)))
    return widths


def capacity(items: int) -> int:
    """How many numbers a whole run writes."""
    widths = np.array(layout_widths(items))
    return int(widths[:-1] @ -np.diff(widths))
