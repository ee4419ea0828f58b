"""How much the product takes on. Anything larger is refused before memory is spent on it."""

import os
import sys

from app.errors import InputError
from app.language import _

MOST_ITEMS = 10_000
MOST_COLUMNS = 50_000
MOST_CELLS = 10_000_000
MOST_MEGABYTES = 100
MOST_TO_MARK = 50
SAMPLE = 8
"""An exercise on more items than can be marked is about so many of the first."""
MOST_LINES = 2**20 + 1
"""A spreadsheet may save every one of its rows, though empty."""


class TooLarge(InputError):
    pass


def check_size(items: int, columns: int = 0) -> None:
    if items > MOST_ITEMS:
        message = _("There are more than {limit} items, which is the most that Dendrostep takes.")
        if 1 < columns <= MOST_ITEMS and items <= MOST_COLUMNS and items * columns <= MOST_CELLS:
            message += " " + _("If the items are in columns, transpose the table (--transpose).")
        raise TooLarge(message.format(limit=f"{MOST_ITEMS:,}"))
    if columns > MOST_COLUMNS:
        message = _("There are {count} measurements; Dendrostep takes at most {limit}.")
        raise TooLarge(message.format(count=f"{columns:,}", limit=f"{MOST_COLUMNS:,}"))
    if items * columns > MOST_CELLS:
        message = _(
            "{items} items × {columns} measurements are more than {limit} values, which is the "
            "most that Dendrostep takes."
        )
        raise TooLarge(
            message.format(items=f"{items:,}", columns=f"{columns:,}", limit=f"{MOST_CELLS:,}")
        )


def check_grid(rows: int, columns: int, may_be_pairs: bool) -> None:
    """Refuses a table that no reading could take, allowing for titles, notes and labels."""
    short, long = (max(0, size - 200) for size in sorted((rows, columns)))
    could_be_matrix = long <= min(2 * short + 200, 2 * MOST_ITEMS)
    could_be_points = long <= MOST_COLUMNS and short * long <= MOST_CELLS
    if not (could_be_matrix or could_be_points or (may_be_pairs and columns < 20)):
        check_size(rows, columns)
    check_memory(20 * rows * columns)


def check_bytes(size: int, most_megabytes: int = MOST_MEGABYTES) -> None:
    if size > most_megabytes * 10**6:
        message = _("The file is larger than {limit} MB, which is the most that Dendrostep reads.")
        raise InputError(message.format(limit=most_megabytes))


def _unused_memory() -> int:
    """Less than is available, since it leaves out the caches. Only Linux tells."""
    if sys.platform != "linux":
        return 0
    return os.sysconf("SC_AVPHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


def check_memory(needed: int) -> None:
    # psutil is slow to import, and usually there is no need to ask it.
    if needed < max(20 * 10**6, _unused_memory()):
        return
    import psutil

    memory = psutil.virtual_memory()
    free = memory.available
    if sys.platform == "darwin":
        # macOS keeps little free, and compresses all that is not wired as soon as it must.
        free = memory.total - memory.wired
    if needed > free:
        message = _(
            "This needs {needed} MB of memory, but only {free} MB is free. "
            "Close other programs or use fewer items."
        )
        raise InputError(message.format(needed=f"{needed // 10**6:,}", free=f"{free // 10**6:,}"))


def out_of_memory() -> InputError:
    return InputError(_("There is not enough memory. Close other programs or use fewer items."))
