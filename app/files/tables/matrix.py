"""The values of a distance matrix, and what is wrong with them if they cannot be distances."""

import numpy as np
from numpy.typing import NDArray

from algorithm.dataset import Dataset
from app.files.tables.labels import distinct
from app.files.tables.numerals import is_missing
from app.files.tables.options import CellError, Options
from app.files.tables.sheet import Sheet
from app.files.tables.triangles import Square, diagonal_value
from app.files.tables.values import decimal_mark, numbers, quoted
from app.language import _
from app.lesson.numbers import measurement
from app.limits import check_size


def has_zero_diagonal(square: Square) -> bool:
    cells = [run[2][item] if item < len(run[2]) else "" for item, (_, run) in square.runs.items()]
    return all(diagonal_value(cell) == 0 for cell in cells)


def distances(sheet: Sheet, square: Square, options: Options) -> Dataset:
    size = square.size
    check_size(size)
    labels = distinct(square.labels or [""] * size)

    def refuse(message: str, where: NDArray[np.bool_]) -> None:
        """Raise for the first cell, row by row, that `where` marks."""
        if where.any():
            i, j = divmod(int(where.argmax()), size)
            if i not in square.runs:
                i, j = j, i
            first, (row, start, cells) = square.runs[i]
            text = message.format(
                first=quoted(labels[i]),
                second=quoted(labels[j]),
                cell=quoted(cells[j - first]) if 0 <= j - first < len(cells) else "",
                mirror=measurement(np.nan_to_num(values[j, i]), digits=15).text,
            )
            raise CellError(text, row, max(0, start + j - first))

    runs = [run[2] for _first, run in square.runs.values()]
    decimal = options.decimal or decimal_mark((cell for cells in runs for cell in cells), sheet)
    values, bad = np.full((size, size), np.nan), np.zeros((size, size), bool)
    for item, (first, (_row, _start, cells)) in square.runs.items():
        row = values[item, first : first + len(cells)]
        row[:] = np.array(numbers(cells, decimal), dtype=float)
        for offset in np.flatnonzero(np.isnan(row)):
            bad[item, first + offset] = not is_missing(cells[offset])
    refuse(_("“{cell}”, the distance from “{first}” to “{second}”, is not a number."), bad)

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
    refuse(message, np.diagflat(diagonal != 0))
    np.fill_diagonal(values, 0)

    # Some programs fill the unused triangle with zeros.
    upper = ~np.tri(size, dtype=bool)
    for half in (upper, upper.T):
        if not values[half].any() and size > 2 and (values.T[half] > 0).mean() > 0.5:
            values[half] = np.nan
    missing = np.isnan(values)
    given = upper if missing[upper].sum() <= missing.T[upper].sum() else upper.T
    refuse(_("The distance from “{first}” to “{second}” is missing."), missing & missing.T & given)
    values = np.where(missing, values.T, values)
    noise = 1e-14 * np.abs(values).max()
    refuse(_("The distance from “{first}” to “{second}” is negative: {cell}."), values < -noise)
    refuse(
        _(
            "The distance from “{first}” to “{second}” is {cell}, but from “{second}” to "
            "“{first}” it is {mirror}. If these are measurements, read the table as points "
            "(--input points)."
        ),
        np.abs(values - values.T) > 1e-10 * np.abs(values) + noise,
    )
    return Dataset(labels, np.minimum(values, values.T).clip(0) + 0.0, "distances")
