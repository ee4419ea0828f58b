"""Where in a table a matrix could stand: square, upper or lower, with or without its diagonal."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.files.tables import words
from app.files.tables.doubt import ORDINARY
from app.files.tables.grid import BLANK, NUMBER, TEXT, Grid, block, counts_up, row_ends
from app.files.tables.matrix import Matrix
from app.files.tables.numerals import halfwidth, is_number
from app.files.tables.options import Options, Role

# A table whose height and width differ by more than this is no matrix.
_MOST_TITLES_AND_NOTES = 40
# The scores for a zero diagonal, for rows like stairs, and for the same names along both sides.
_DIAGONAL, _STAIRS, NAMES = range(ORDINARY + 1, ORDINARY + 4)


class Run(NamedTuple):
    """An item's distances, side by side in one row."""

    row: int
    start: int
    """The first one's place in `Square.columns`."""
    first: int
    """The item that the first one leads to."""
    length: int


Runs = dict[int, Run]
"""For each item that has a row."""
Shape = tuple[int, list[str], Runs]
"""A score, the labels and the runs."""


@dataclass(frozen=True)
class Square:
    score: int
    header: int | None
    label: int | None
    columns: list[int]
    labels: list[str]
    """One for each item, blank where the table gives none."""
    runs: Runs

    def matrix(self, grid: Grid) -> Matrix:
        runs, size, options = self.runs, len(self.labels), grid.options
        _row, start, first, _length = max(runs.values(), key=lambda run: run.length)
        owners = {column: first + place - start for place, column in enumerate(self.columns)}
        # To leave out the row or the column of an item is to leave out the item.
        gone = {item for item, run in runs.items() if run.row in options.skipped_rows}
        gone |= {item for c, item in owners.items() if options.roles.get(c) == "left out"}
        used: dict[int | None, Role] = {c: "measurement" for c in owners if owners[c] not in gone}
        used[self.label], columns = "label", np.array(self.columns)

        def cells(item: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
            row, start, first, length = runs.get(item, (-1, 0, 0, 0))
            rows, places = np.full(size, -1), np.zeros(size, np.intp)
            given = columns[start : start + min(length, size - first)]
            rows[first : first + len(given)], places[first : first + len(given)] = row, given
            return rows, places

        # The items come in the order of the rows, which a square's columns need not share.
        items = [item for item in (runs if len(runs) == size else range(size)) if item not in gone]
        body = sorted(runs[item].row for item in items if item in runs)
        roles = [used.get(column, "left out") for column in range(grid.types.shape[1])]
        whole = runs == {item: Run(row, 0, 0, size) for item, row in enumerate(body)} and not gone
        span = slice(columns[0], columns[0] + size)
        plain = whole and self.columns[:size] == [*range(span.start, span.stop)]
        return Matrix(
            grid, self.header, body, roles, self.labels, items, cells, span if plain else None
        )


def squares(grid: Grid, lines: list[int], options: Options) -> Iterator[Square]:
    """Every way in which the `lines` make a matrix."""
    lines = [row for row in lines if row >= (options.header or 0)]
    if not lines or len(lines) > grid.types.shape[1] + _MOST_TITLES_AND_NOTES:
        return
    types = grid.types[lines]
    holds = grid.numbers[lines] >= np.maximum(1, (types == TEXT).sum(axis=1) - 1)
    # A title may stand in a column of its own.
    used = types[holds | ((types != BLANK).sum(axis=1) > 1)].any(axis=0)
    sample = types[holds][-12:]
    worded = 2 * (sample == TEXT).sum(axis=0) > len(sample)
    if (used & ~worded).sum() - len(options.roles) > len(lines) + _MOST_TITLES_AND_NOTES:
        return
    roles = {c: "label" if worded[c] else "measurement" for c in np.flatnonzero(used).tolist()}
    roles |= {c: role for c, role in options.roles.items() if c < len(used)}
    label = next((c for c in (*options.roles, *roles) if roles.get(c) == "label"), None)
    columns = sorted(column for column, role in roles.items() if role == "measurement")
    counted = [i for i in np.flatnonzero(holds).tolist() if lines[i] != options.header]
    if not counted or not 0 < len(columns) <= len(lines) + _MOST_TITLES_AND_NOTES:
        return
    frames = [_Frame(grid, lines, label, columns, False)]
    if label is None and columns[0] not in options.roles and columns[1:]:
        frames.append(_Frame(grid, lines, columns[0], columns[1:], True))
    # A triangle's empty row has no values, while a title, a header or a note may have some.
    first, last = counted[0], counted[-1]
    closing = halfwidth(next(filter(None, grid.sheet.rows[lines[last]])))
    is_footer = bool(words.NOTE.match(closing) or words.TOTAL.fullmatch(closing))
    for begin in range(max(0, first - 2), first + 4):
        header = lines[begin - 1] if 0 < begin < len(lines) and options.header != -1 else None
        for end in range(min(last + 3, len(lines)), max(begin, last - is_footer), -1):
            kept = options.kept_rows.intersection(lines) <= set(lines[begin:end])
            for frame in frames if kept and options.header in (None, -1, header) else []:
                passed = [lines[i] for i in counted[:4] if i < begin]
                yield from frame.squares(range(begin, end), header, passed, holds.tolist())


class _Frame:
    """A choice of the column of labels and the columns of values."""

    def __init__(
        self, grid: Grid, lines: list[int], label: int | None, columns: list[int], numbered: bool
    ) -> None:
        self.grid, self.lines, self.label, self.columns = grid, lines, label, columns
        self.numbered = numbered
        """The labels are numbers, which could as well be values."""
        self.sides = [] if label is None else grid.texts(lines, label)
        given = block(grid.types, lines, columns) >= TEXT
        self.starts = given.argmax(axis=1)
        self.lengths = row_ends(given) - self.starts

    def squares(
        self, body: range, header: int | None, passed: list[int], holds: list[bool]
    ) -> Iterator[Square]:
        grid, part = self.grid, slice(body.start, body.stop)
        rows, sides = self.lines[part], self.sides[part]
        cells = [] if header is None else grid.sheet.rows[header]
        places = self.columns if self.label is None else [self.label, *self.columns]
        top = [cells[column] for column in places if column < len(cells) and cells[column]]
        # The first of the names along the top may be a corner such as “km”.
        tops = [top, top[1:]] if sides and top and not is_number(top[0]) else [top]
        for score, labels, runs in (*self._triangles(part, tops), *self._full(part, tops)):
            # Numbers that are passed over must number the items, or count them.
            numbers = [grid.values[row][grid.types[row] >= NUMBER].tolist() for row in passed]
            numbers = [each for each in numbers if each != [len(labels)]]
            numbers += [grid.values[rows, self.label].tolist()] if self.numbered else []
            numbering = all(len(n) > 2 and (counts_up(n) or counts_up([1, *n])) for n in numbers)
            edges = (*body[:2], *body[-2:])
            prose = any(self.lengths[i] and not holds[i] for i in edges)
            named = score == NAMES and (len(rows) > 1 or not numbers)
            if len(labels) > 1 and (named or (numbering and not prose)):
                names_items = score == NAMES or len(top) >= max(2, len(labels) - 1)
                above = header if names_items else None
                yield Square(score, above, self.label, self.columns, labels, runs)

    def _full(self, part: slice, tops: list[list[str]]) -> Iterator[Shape]:
        grid, rows, sides = self.grid, self.lines[part], self.sides[part]
        size, width = len(rows), (self.starts[part] + self.lengths[part]).max()
        if width > size:
            return
        length = min(size, len(self.columns))
        runs = {item: Run(row, 0, 0, length) for item, row in enumerate(rows)}
        diagonal = rows[: len(self.columns)], self.columns[:size]
        given = grid.types[diagonal] >= TEXT
        zeros = not grid.values[diagonal][given].any()
        values = grid.values[np.ix_(diagonal[0][:50], diagonal[1][:50])]
        upper, lower = (each[np.triu_indices(len(values), 1)] for each in (values, values.T))
        symmetric = size > 2 and np.isclose(upper, lower, 1e-3, 0).sum() > 0.8 * len(upper)
        # Numbers match along both sides by chance, or where the diagonal is blank.
        steps = np.diff(grid.values[rows, self.label]) if self.numbered else np.ones(2)
        in_sequence = (steps == 1).all() and (size > 2 or sides[:1] in (["0"], ["1"]))
        likely = (zeros or symmetric or np.isnan(values).any()) and (in_sequence or given.any())
        for top in tops if sides and (likely or not self.numbered) else []:
            if top == sides or (sorted(top) == sorted(set(sides)) and len(top) == size):
                places = {name: item for item, name in enumerate(top)}
                items = range(size) if top == sides else [places[name] for name in sides]
                yield NAMES, top, dict(zip(items, runs.values(), strict=True))
        # Two points such as (0, 1) and (2, 0), or “x, y” above (0, 1) and (1, 0), are no matrix.
        zeros &= size > 2 or (len(tops[0]) not in (2, 3) and bool((upper == lower).all()))
        evident = zeros or (symmetric and np.ptp(upper) != 0 and tops[-1] != list("xyz"))
        labels = next((names for names in (sides, *tops) if len(names) == size), [""] * size)
        if width == size:
            yield _DIAGONAL * bool(evident), labels, runs

    def _triangles(self, part: slice, tops: list[list[str]]) -> Iterator[Shape]:
        rows, sides = self.lines[part], self.sides[part]
        starts, lengths = self.starts[part].tolist(), self.lengths[part].tolist()
        count = len(rows)
        # An upper triangle read backwards is a lower one.
        for way in (1, -1):
            # In a large triangle a row may be short, so that the gap is named.
            lacking = np.arange(least := lengths[::way][0], count + least) - lengths[::way]
            if least > 1 or lacking.min() < 0 or lacking.sum() > count // 8:
                continue
            places = [a + (n - 1) * (way == 1) for a, n in zip(starts, lengths, strict=True)]
            edge = self.grid.values[rows, np.take(self.columns, places, mode="clip")]
            if not least and count > 2 and not edge[::way][1:].any():
                continue
            longest = self.grid.values[rows[::way][-1], self.columns]
            # The diagonal holds zeros or nearly so, or the constant that no similarity exceeds.
            zeros = 2 * (edge != 0).sum() <= count and 50 * edge.max() < np.fmax.reduce(longest)
            largest = count > 2 and (edge == edge[0]).all() and not (longest > edge[0]).any()
            largest = largest and (edge[0] in (1, 100) or (count > 3 and (longest < edge[0]).any()))
            on_diagonal = bool(least and (not edge.any() or zeros or largest))
            # Without a diagonal, the row that would be empty may be left out, as R does.
            for diagonal in (on_diagonal, not on_diagonal)[: least + 1]:
                size = count + (least and not diagonal)
                items = range(size - count, size) if way == 1 else range(count)
                runs = {
                    item: Run(row, start, 0 if way == 1 else item + (not diagonal), length)
                    for item, row, start, length in zip(items, rows, starts, lengths, strict=True)
                }
                for top in (top[::way] for top in tops):
                    names = top[: size - len(sides)] + sides[::way]
                    overlap = len(top) + len(sides) > size
                    if overlap and len(names) == size and top in (names, names[:-1]):
                        yield NAMES, names[::way], runs
                labels = next((names for names in (sides, tops[0]) if len(names) == size), None)
                # A few points with values missing make stairs too, under a header that fits them.
                fits = count < 4 and 1 < len(tops[0]) == size - 1 + bool(sides)
                evident = count > 1 and not fits and (self.numbered or len(sides) in (0, size))
                if self.numbered and not labels and sides[0].isdecimal():
                    begin = int(sides[0]) - (way == 1)
                    labels = list(map(str, range(begin, begin + size)))
                labels = labels or (["", *sides[::way]][::way] if sides else [""] * size)
                yield _STAIRS * (evident and diagonal == on_diagonal), labels, runs
