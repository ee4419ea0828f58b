"""A table read as items with measurements."""

import re
from itertools import compress
from typing import get_args

import numpy as np

from algorithm.dataset import Dataset, Group, Preparation, subset
from app.errors import InputError
from app.files.tables import words
from app.files.tables.columns import column_roles
from app.files.tables.doubt import Candidate
from app.files.tables.grid import MISSING, NUMBER, TEXT, block
from app.files.tables.labels import distinct, quoted
from app.files.tables.options import CellError, Options, Role, too_few
from app.files.tables.outline import Outline, numeric_columns
from app.files.tables.totals import is_summary_word, total_scores
from app.language import N_, _
from app.limits import check_size

# Split at its decimal commas, “A 70,5 90,2” leaves “5 90” as a cell of text.
_UNSPLIT = re.compile(r"[0-9:=] +-?[0-9.]+$")
_NOT_SQUARE = N_(
    "This looks like a distance matrix, but its rows and columns do not match. Leave "
    "out the extra ones, or read the table as points (--input points)."
)


class Points:
    def __init__(self, table: Outline) -> None:
        self._names, self.header, grid = table.names, table.header, table.grid
        self._grid, self._transposed, self._totals = grid, grid.options.transpose, list[str]()
        # With the items in columns, a row of words gives their groups.
        worded = self._transposed & (2 * grid.numbers < (grid.types >= TEXT).sum(axis=1) - 1)
        rows = (*table.headers, *table.body)
        self._group_rows = [row for row in rows if worded[row] and row != self.header]
        self.body = [row for row in table.body if not worded[row]]
        texts = ((r, grid.text(r, c)) for r, c in np.argwhere(grid.types[:, :3] == TEXT).tolist())
        self._summaries = {row: text for row, text in texts if is_summary_word(text)}
        items = [row for row in self.body if row not in self._summaries]
        items = items if len(items) > 1 else self.body
        self._types = numeric_columns(grid, items)
        self.roles = column_roles(table, items, self._types)
        self._columns: dict[Role, list[int]] = {role: [] for role in get_args(Role)}
        for column, role in enumerate(self.roles):
            self._columns[role].append(column)
        self._leave_out_total_rows()
        self._leave_out_total_columns()

    def _labels(self, rows: list[int]) -> list[str]:
        columns = self._columns["label"]
        return self._grid.texts(rows, columns[0]) if columns else [""] * len(rows)

    def _is_total(self, reason: str, name: str, score: int, out: Options, kept: Options) -> bool:
        total = Candidate(_("A total, to leave out"), out, score)
        chosen = self._grid.doubts.choose(reason, total, Candidate(_("Part of the data"), kept))
        if chosen == out and name:
            self._totals.append(name)
        return chosen == out

    def _leave_out_total_rows(self) -> None:
        """A total may include rows that the user has left out."""
        grid, options = self._grid, self._grid.options
        skipped = [row for row in options.skipped_rows if grid.numbers[row : row + 1].any()]
        rows = sorted(self.body + skipped)
        names = {
            r: self._summaries.get(r, t) for r, t in zip(rows, self._labels(rows), strict=True)
        }
        sample = grid.values[:, self._columns["measurement"][:30]]
        for row, score in total_scores(sample, names, skipped, not self._transposed):
            reason = _("Row {row} could sum up the other rows.").format(row=row + 1)
            ways = Options(skipped_rows=frozenset([row])), Options(kept_rows=frozenset([row]))
            if row not in options.kept_rows and self._is_total(reason, names[row], score, *ways):
                self.body.remove(row)

    def _leave_out_total_columns(self) -> None:
        chosen, measured = self._grid.options.roles, self._columns["measurement"]
        skipped = [c for c, role in chosen.items() if role == "left out" and c in self._types]
        names = {column: self._names[column] for column in sorted(measured + skipped)}
        sample = self._grid.values[self.body[: 30 if len(names) <= 10_000 else 6]].T
        for column, score in total_scores(sample, names, skipped, self._transposed):
            name = names[column]
            reason = _("“{name}” could sum up the other columns.").format(name=quoted(name))
            ways = Options(roles={column: "left out"}), Options(roles={column: "measurement"})
            free = name and column not in chosen and not words.COORDINATE.fullmatch(name)
            if free and self._is_total(reason, name, score, *ways):
                self.roles[column] = "left out"
                measured.remove(column)

    def data(self) -> Dataset:
        grid, rows, columns = self._grid, self.body, self._columns["measurement"]
        self._check(len(rows), len(columns))
        labels, names = distinct(self._labels(rows), grid.tidy), self._headers(columns)
        values = np.ascontiguousarray(block(grid.values, rows, columns))
        types = block(grid.types, rows, columns)
        usual = np.array([self._types.get(column, NUMBER) for column in columns], np.int8)
        grouping = self._columns["group"]
        groups = list(
            zip(self._headers(grouping), (grid.texts(rows, c) for c in grouping), strict=True)
        )
        if self._transposed:
            labels, names = distinct([self._names[column] for column in columns]), labels
            values, types, usual = values.T.copy(), types.T, types.max(axis=1)
            groups = [
                (grid.text(row, 0), [grid.text(row, c) for c in columns])
                for row in self._group_rows
            ]
        dropped = (types.min(axis=1) <= MISSING) & grid.options.skip_incomplete
        # A plain zero needs no unit.
        bad = types != usual
        bad[bad] = values[bad] != 0
        bad |= np.isnan(values)
        bad[dropped] = False
        if bad.any():
            item, place = divmod(int(bad.argmax()), len(names))
            r, c = (place, item) if self._transposed else (item, place)
            raise self._bad_cell(rows[r], columns[c], quoted(labels[item]), quoted(names[place]))
        # A matrix with a row too few or a column too many must not pass for points.
        items = {label: item for item, label in enumerate(labels)}
        diagonal = {n: values[items[n], place] for place, n in enumerate(names) if n in items}
        # Its diagonal holds zeros or, for similarities, the largest value.
        matched = len(diagonal) > 1 and grid.options.kind is None
        if matched and {*diagonal.values()} in ({0}, {np.nanmax(values)}):
            raise InputError(_(_NOT_SQUARE))
        incomplete, totals = tuple(compress(labels, dropped)), tuple(self._totals)
        done = Preparation(transposed=self._transposed, incomplete=incomplete, totals=totals)
        grouped = tuple(Group(name, tuple(map(grid.tidy, cells))) for name, cells in groups)
        data = Dataset(labels, values, "points", names, grouped, done)
        self.body = rows if self._transposed else list(compress(rows, ~dropped))
        return subset(data, np.flatnonzero(~dropped).tolist()) if incomplete else data

    def _headers(self, columns: list[int]) -> tuple[str, ...]:
        tidy, verbatim = self._grid.tidy, self._grid.sheet.verbatim
        unnamed = "" if verbatim else _("Column {number}")
        return tuple(tidy(self._names[c]) or unnamed.format(number=c + 1) for c in columns)

    def _check(self, rows: int, columns: int) -> None:
        grid = self._grid
        if rows < (1 if self._transposed else 2) or not columns:
            raise too_few() if rows < 2 else InputError(_("The table has no column of numbers."))
        check_size(*((columns, rows) if self._transposed else (rows, columns)))
        guessed = self.header is None and grid.sheet.delimiter == "," and not grid.options.delimiter
        for column in self._columns["label"] + self._columns["group"] if guessed else []:
            if all(map(_UNSPLIT.search, cells := grid.texts(self.body, column))):
                message = _("“{cell}” looks like several cells. Name the separator (--delimiter).")
                raise InputError(message.format(cell=quoted(cells[0])))

    def _bad_cell(self, row: int, column: int, item: str, name: str) -> CellError:
        problem = _("For “{item}”, “{name}” is “{cell}”, which is not a number like the rest.")
        advice = _("Correct row {row}, column {column}, or leave the row out.")
        if self._grid.types[row, column] <= MISSING:
            problem = _("“{item}” has no value for “{name}”.")
            advice = _("Fill in row {row}, column {column}, or skip the item (--skip-incomplete).")
        problem = problem.format(item=item, name=name, cell=quoted(self._grid.text(row, column)))
        return CellError(f"{problem} {advice.format(row=row + 1, column=column + 1)}", row, column)
