"""The values of a distance matrix, and what is wrong with them if they cannot be distances."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from algorithm.arrays import Floats
from algorithm.dataset import Dataset
from app.files.tables.labels import distinct
from app.files.tables.numerals import common_unit, is_missing
from app.files.tables.options import CellError, Options
from app.files.tables.sheet import Sheet
from app.files.tables.triangles import Square
from app.files.tables.values import decimal_mark, numbers, quoted
from app.language import _
from app.limits import check_memory, check_size

Marks = NDArray[np.bool_]


@dataclass(frozen=True)
class _Cells:
    """The text behind the matrix of the `items` that are kept."""

    square: Square
    items: Sequence[int]
    labels: tuple[str, ...]

    def text(self, i: int, j: int) -> str:
        if self.items[i] not in self.square.runs:
            return ""
        first, run = self.square.runs[self.items[i]]
        place = self.items[j] - first
        return run.cells[place] if 0 <= place < len(run.cells) else ""

    def refuse(self, message: str, where: Marks) -> None:
        """Raise for the first cell, row by row, that `where` marks."""
        if not where.any():
            return
        i, j = divmod(int(where.argmax()), len(self.items))
        if self.items[i] not in self.square.runs:
            i, j = j, i
        text = message.format(
            first=quoted(self.labels[i]),
            second=quoted(self.labels[j]),
            cell=quoted(self.text(i, j)),
            mirror=quoted(self.text(j, i)),
        )
        item, other = self.items[i], self.items[j]
        raise CellError(text, self.square.runs[item][1].row, self.square.column(item, other))


def distances(sheet: Sheet, square: Square, items: Sequence[int], options: Options) -> Dataset:
    """The distances between the `items` that are kept."""
    check_size(len(items))
    check_memory(40 * square.size**2)
    labels = distinct(square.labels)
    cells = _Cells(square, items, tuple(labels[item] for item in items))
    runs = [run.cells for _first, run in square.runs.values()]
    values, bad = _parsed(square, options.decimal or decimal_mark(runs, sheet))
    if list(items) != list(range(square.size)):
        values, bad = values[np.ix_(items, items)], bad[np.ix_(items, items)]
    cells.refuse(_("“{cell}”, the distance from “{first}” to “{second}”, is not a number."), bad)
    _check_diagonal(values, cells)
    np.fill_diagonal(values, 0)
    return Dataset(cells.labels, _symmetric(_mirrored(values, cells), cells), "distances")


def _parsed(square: Square, decimal: str) -> tuple[Floats, Marks]:
    """The values, with NaN where there is none, and which cells hold something else."""
    values = np.full((square.size, square.size), np.nan)
    bad = np.zeros(values.shape, bool)
    unit = _unit(square)
    for item, (first, run) in square.runs.items():
        row = values[item, first : first + len(run.cells)]
        row[:] = numbers(run.cells, decimal, {"", unit})
        for offset in np.flatnonzero(np.isnan(row)).tolist():
            bad[item, first + offset] = not is_missing(run.cells[offset])
        # A cross on the diagonal is a dash by another name.
        if bad[item, item] and run.cells[item - first] in ("x", "X"):
            bad[item, item] = False
    return values, bad


def _unit(square: Square) -> str:
    """One unit serves the whole matrix, though the diagonal often goes without."""
    sample = (cell for _first, run in square.runs.values() for cell in run.cells[:4])
    return common_unit(cell for cell in sample if cell != "0")[0]


def _check_diagonal(values: Floats, cells: _Cells) -> None:
    diagonal = np.nan_to_num(values.diagonal())
    if (diagonal == 1).all():
        message = _(
            "The diagonal is all ones, so these look like similarities, not distances. Convert "
            "them, or read the table as points (--input points)."
        )
    else:
        message = _(
            "The distance from “{first}” to itself is {cell}, not 0. If these are measurements, "
            "read the table as points (--input points)."
        )
    cells.refuse(message, np.diagflat(np.abs(diagonal) > _noise(values)))


def _noise(values: Floats) -> float:
    """What rounding leaves of a zero."""
    return 1e-14 * float(np.nanmax(np.abs(values), initial=0))


def _mirrored(values: Floats, cells: _Cells) -> Floats:
    """Each gap is filled from across the diagonal."""
    upper = ~np.tri(len(values), dtype=bool)
    # Some programs fill the unused triangle with zeros.
    for half in (upper, upper.T):
        if len(values) > 2 and not values[half].any() and (values.T[half] > 0).mean() > 0.5:
            values[half] = np.nan
    missing = np.isnan(values)
    given = upper if missing[upper].sum() <= missing.T[upper].sum() else upper.T
    message = _("The distance from “{first}” to “{second}” is missing.")
    cells.refuse(message, missing & missing.T & given)
    message = _("The distance from “{first}” to “{second}” is negative: {cell}.")
    cells.refuse(message, values < -_noise(values))
    return np.where(missing, values.T, values)


def _symmetric(values: Floats, cells: _Cells) -> Floats:
    message = _(
        "The distance from “{first}” to “{second}” is {cell}, but from “{second}” to "
        "“{first}” it is {mirror}. If these are measurements, read the table as points "
        "(--input points)."
    )
    values = values.clip(0)
    cells.refuse(message, np.abs(values - values.T) > 1e-10 * values + _noise(values))
    # Adding zero turns −0 into 0.
    return np.asarray(np.minimum(values, values.T) + 0.0)
