"""A list of pairs: two names and a number in each row."""

import numpy as np

from app.errors import InputError
from app.files.tables import words
from app.files.tables.grid import counts_up
from app.files.tables.labels import quoted
from app.files.tables.matrix import Matrix
from app.files.tables.options import CellError, Role
from app.files.tables.outline import Outline, numeric_columns
from app.language import _
from app.limits import check_size


class Pairs:
    def __init__(self, table: Outline) -> None:
        grid, rows, names = table.grid, table.body, table.names
        self._table, self.score = table, 0
        filled = np.flatnonzero(grid.types[rows].any(axis=0)).tolist()
        used = [c for c in filled if grid.options.roles.get(c) not in ("left out", "group")]
        if len(used) > 3 and counts_up(grid.values[rows, used[0]].tolist()):
            used = used[1:]
        numeric = numeric_columns(grid, rows) if len(used) < 20 else {}
        texts = [column for column in used if column not in numeric]
        self._ends = texts[:2] if len(texts) > 1 else used[:2]
        numbers = [column for column in used if column in numeric and column not in self._ends]
        named = [column for column in numbers if words.DISTANCE.fullmatch(names[column])]
        chosen = [column for column in numbers if column in grid.options.roles]
        self._numbers = chosen or named or numbers
        if not numbers:
            return
        first, second = (grid.texts(rows, column) for column in self._ends)
        self._pairs = list(zip(first, second, strict=True))
        self._labels = list(dict.fromkeys(name for pair in self._pairs for name in pair))
        size, headers = len(self._labels), [names[column] for column in self._ends]
        covered = {(a, b) if a < b else (b, a) for a, b in self._pairs if a != b}
        share = len(covered) / max(1, size * (size - 1) // 2)
        self.score = (3 if share > 0.75 else 2 * (share > 0.4)) + (len(texts) > 1)
        self.score += 2 * all(map(words.PAIR_END.fullmatch, headers)) - (len(numbers) > 1)
        # Whole-numbered points cover pairs too, but not once each with one value.
        if len(texts) < 2 and self.score > 0:
            given = dict(zip(self._pairs, grid.values[rows, numbers[0]].tolist(), strict=True))
            agree = all(given.get((b, a), v) == v * (a != b) for (a, b), v in given.items())
            chance = size < 4 or share < 0.9 or any(map(words.COORDINATE.fullmatch, headers))
            if not agree or len(given) < len(rows) or (chance and not named):
                self.score = 0
        if size < 3 or set(first).isdisjoint(second):
            self.score = 0

    def matrix(self) -> Matrix:
        if len(self._numbers) != 1:
            message = _("A list of pairs needs two names and one number (--measure) in each row.")
            raise InputError(message)
        table, grid, (column,) = self._table, self._table.grid, self._numbers
        check_size(size := len(self._labels))
        items = {name: item for item, name in enumerate(self._labels)}
        rows, columns = np.full((size, size), -1), np.full(size, column)
        for row, (a, b) in zip(table.body, self._pairs, strict=True):
            earlier, rows[items[a], items[b]] = rows[items[a], items[b]], row
            if earlier >= 0 and grid.values[earlier, column] != grid.values[row, column]:
                message = _("Row {row} gives a second, different distance from “{a}” to “{b}”.")
                raise CellError(message.format(row=row + 1, a=quoted(a), b=quoted(b)), row, column)
        used: dict[int, Role] = {column: "measurement", **dict.fromkeys(self._ends, "label")}
        roles = [used.get(place, "left out") for place in range(len(table.names))]
        parts = table.header, table.body, roles, self._labels, list(range(size))
        return Matrix(grid, *parts, lambda item: (rows[item], columns))
