"""Numbers between items as distances, and what is wrong with them if they cannot be."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from algorithm.arrays import Floats
from algorithm.dataset import Dataset, Preparation
from app.errors import InputError
from app.files.tables import words
from app.files.tables.doubt import ORDINARY, Candidate
from app.files.tables.grid import BLANK, NUMBER, TEXT, Grid
from app.files.tables.labels import distinct, quoted
from app.files.tables.options import CellError, Options, Role, too_few
from app.language import N_, _
from app.limits import check_memory, check_size

_ASYMMETRIC = N_(
    "The distance from “{first}” to “{second}” is {cell}, but from “{second}” to "
    "“{first}” it is {mirror}. If these are measurements, read the table as points "
    "(--input points)."
)


@dataclass
class Matrix:
    grid: Grid
    header: int | None
    body: list[int]
    roles: list[Role]
    labels: list[str]
    items: list[int]
    """Those that are kept, in their order."""
    cells: Callable[[int], tuple[NDArray[np.intp], NDArray[np.intp]]]
    """For an item, the row and the column of its distance to each item; row −1 if none is given."""
    span: slice | None = None
    """The columns, if each row of the body has all of its distances there and in order."""

    def _cell(self, a: int, b: int) -> tuple[str, int, int]:
        row, column = (int(places[b]) for places in self.cells(a))
        return self.grid.text(row, column) if row >= 0 else "", row, column

    def _refuse(self, message: str, where: NDArray[np.bool_]) -> None:
        """Raises for the first cell, row by row, that `where` marks."""
        if where.any():
            a, b = (self.items[i] for i in divmod(int(where.argmax()), len(where)))
            a, b = (b, a) if self._cell(a, b)[1] < 0 <= self._cell(b, a)[1] else (a, b)
            (cell, row, column), mirror = self._cell(a, b), self._cell(b, a)[0]
            names = {"first": quoted(self.labels[a]), "second": quoted(self.labels[b])}
            text = message.format(cell=quoted(cell), mirror=quoted(mirror), **names)
            raise InputError(text) if row < 0 else CellError(text, row, column)

    def _values(self) -> Floats:
        """NaN where there is none."""
        check_size(size := len(self.items))
        check_memory(30 * size**2)
        items, width = np.array(self.items), self.grid.values.shape[1]
        # A large square moves up within the grid's memory: no row lands on one yet to be read.
        room = self.grid.values if 100 < size == len(self.body) <= width else np.empty(size**2)
        values, types = room.ravel()[: size**2].reshape(size, size), np.empty((size, size), "i1")
        for at, item in enumerate(self.items):
            if self.span:
                run = self.body[at], self.span
                values[at], types[at] = self.grid.values[run], self.grid.types[run]
            else:
                rows, columns = self.cells(item)
                places = (rows * width + columns)[items]
                values[at], types[at] = self.grid.values.take(places), self.grid.types.take(places)
                values[at, places < 0], types[at, places < 0] = np.nan, BLANK
            # A cross on the diagonal is a dash by another name.
            if types[at, at] == TEXT and self._cell(item, item)[0] in "xX":
                types[at, at] = BLANK
        # One unit serves the whole matrix, though some cells may go without.
        unit = np.bincount(types[types > NUMBER], minlength=1).argmax()
        bad = (np.isnan(values) & (types >= TEXT)) | ((types > NUMBER) & (types != unit))
        message = _("“{cell}”, the distance from “{first}” to “{second}”, is not a number.")
        self._refuse(message, bad)
        return values

    def _title(self) -> str:
        """The words above and below the numbers."""
        sheet = self.grid.sheet
        around = [*range(self.body[0])[-20:], *range(self.body[-1] + 1, len(sheet.rows))[:5]]
        return " ".join([sheet.name, *(" ".join(sheet.rows[row][:8]) for row in around)])

    def _body(self) -> str:
        """Some of the cells, which may carry a unit."""
        return " ".join(self.grid.sheet.rows[self.body[len(self.body) // 2]][1:][-8:])

    def data(self) -> Dataset:
        if len(self.items) < 2:
            raise too_few()
        self.labels, values = list(distinct(self.labels, self.grid.tidy)), self._values()
        diagonal = values.diagonal()[~np.isnan(values.diagonal())]
        largest = float(np.fmax.reduce(values, axis=None, initial=0))
        noise, top = 1e-14 * largest, None
        zero = not (abs(diagonal) > noise).any()
        is_largest = not zero and all(diagonal >= largest * 0.999999)
        percent = 1 < largest <= 100 and bool(
            words.PERCENT.search(f"{self._title()} {self._body()}")
        )
        # Percentages that are all above half are likelier to be identities than divergences.
        high = percent and not len(diagonal) and np.fmin.reduce(values, axis=None) > 50
        kind = self._meaning(zero, is_largest, diagonal, high)
        np.fill_diagonal(values, 0)
        if kind != "similarities":
            message = _("The distance from “{first}” to “{second}” is negative: {cell}.")
            self._refuse(message, values < -noise)
        values, incomplete = self._mirrored(values)
        if (values != values.T).any():
            self._refuse(_(_ASYMMETRIC), abs(values - values.T) > 1e-10 * abs(values) + noise)
            values = np.minimum(values, values.T)
        if kind == "similarities":
            top = round(float(diagonal[0]), 12) if len(diagonal) else 100.0 if percent else 1.0
            if top <= 0 or largest > top * 1.000001 or any(diagonal < top * 0.999999):
                message = _(
                    "Similarities need one value, the largest, on the diagonal: 100 for "
                    "percentages."
                )
                raise InputError(message)
            # Rounding gives 1 − 0.9 as it is worked by hand.
            values = np.round(top - values, 14 - int(np.log10(top))) * (1 - np.eye(len(values)))
        values[values <= 0] = 0
        ignored = not (zero or top)
        done = Preparation(top, kind == "squared", diagonal_ignored=ignored, incomplete=incomplete)
        values = np.sqrt(values) if done.squared else values
        return Dataset(tuple(self.labels[i] for i in self.items), values, "distances", (), (), done)

    def _mirrored(self, values: Floats) -> tuple[Floats, tuple[str, ...]]:
        """Each gap is filled from across the diagonal. Also names the items left out for one."""
        upper = ~np.tri(len(values), dtype=bool)
        # Some programs fill the unused triangle with zeros.
        for half, edge in ((upper, values[0]), (upper.T, values[:, 0])):
            if len(values) > 2 and not edge.any() and not values[half].any():
                values[half] = np.nan if (abs(values.T[half]) > 0).mean() > 0.5 else 0
        if not (missing := np.isnan(values)).any():
            return values, ()
        gaps, kept = missing & missing.T, np.ones(len(values), bool)
        while self.grid.options.skip_incomplete and gaps.any():
            worst = len(gaps) - 1 - gaps.sum(axis=1)[::-1].argmax()
            gaps[worst] = gaps[:, worst] = kept[worst] = False
        given = upper if missing[upper].sum() <= missing.T[upper].sum() else upper.T
        message = _("The distance from “{first}” to “{second}” is missing (see --skip-incomplete).")
        self._refuse(message, gaps & given)
        names = tuple(self.labels[item] for item in compress(self.items, ~kept))
        self.items = list(compress(self.items, kept))
        return np.where(missing, values.T, values)[np.ix_(kept, kept)], names

    def _meaning(self, zero: bool, largest: bool, diagonal: Floats, high: bool) -> str | None:
        """Distances, squares or similarities? The diagonal may be all zeros, or the largest."""
        title, kind = self._title(), self.grid.options.kind
        if kind and not (kind == "distances" and largest and diagonal[0] in (1, 100)):
            return kind
        unlike = not largest and bool(words.UNLIKENESS.search(title))
        titled = not unlike and bool(words.SIMILARITY.search(title))
        high = high and not (unlike or words.DISTANCE.match(title))
        similar = ORDINARY * (largest or high or (titled and not len(diagonal)))
        similar += titled and largest and not kind
        squared = zero and bool(words.SQUARED.search(title))
        reason = _("The table’s heading suggests that these are not plain distances.")
        reason = _("Percentages this high could be identities.") if high and not titled else reason
        reason = reason if zero else _("This looks like a matrix, but its diagonal is not zero.")
        reason = _("The diagonal is largest, as with similarities.") if largest else reason
        plain = _("Distances") if zero else _("Distances, ignoring the diagonal")
        return self.grid.doubts.choose(
            reason,
            Candidate(plain, Options("distances"), ORDINARY * (not largest)),
            Candidate(_("Similarities"), Options("similarities"), similar),
            Candidate(_("Squared distances"), Options("squared"), ORDINARY * squared),
            Candidate(_("Measurements"), Options("points"), ORDINARY * (not zero)),
        ).kind
