"""Data while it is being typed: cells may be empty, and every edit can be undone."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, combinations, count, islice
from string import ascii_uppercase

import numpy as np

from algorithm.dataset import Dataset, Kind, subset
from app.errors import InputError
from app.files.spreadsheet import exact
from app.files.tables.labels import distinct, one_line
from app.files.tables.numerals import numeral
from app.files.typed_numbers import typed
from app.identities import following_names, new_identities
from app.language import _
from app.limits import check_size

_UNDO_BYTES = 400 * 10**6
_UNDO_STEPS = 500
_MOST_TYPED = 100


def _fresh(taken: Sequence[str], wanted: Iterable[str]) -> Iterator[str]:
    used = set(taken)
    return (name for name in chain(wanted, map(str, count(len(taken) + 1))) if name not in used)


def _renamed(names: tuple[str, ...], place: int, name: str) -> tuple[str, ...]:
    return *names[:place], name, *names[place + 1 :]


def cell_value(text: str, decimal: str = "") -> float:
    """A number as a table file has it, or a sum. NaN for an empty cell.

    The `decimal` mark decides 1,234, which is refused without one.
    """
    if not (text := text.strip()):
        return np.nan
    found = numeral(text)
    if not found or found.unit or (value := found.either_value()) is None:
        return typed(text).value
    other = found.value(",") if "," in found.digits else None
    if other is None or other == value or decimal == ".":
        return value
    if not decimal:
        message = _("“{text}” could be {whole} or {fraction}. Type it as one of those.")
        raise InputError(message.format(text=text, whole=exact(value), fraction=exact(other)))
    return other


@dataclass(frozen=True, eq=False)
class Draft:
    table: Dataset
    """Unlike a finished data set, it may have NaN, repeated labels, and any number of items."""
    place: tuple[int, int] | None = None
    """The cell that was typed last, to which undoing returns."""
    is_full: bool = False
    """It is known to have no empty cell, which spares a look at every one."""

    @staticmethod
    def blank(kind: Kind) -> "Draft":
        if kind == "points":
            return Draft(Dataset((), np.empty((0, 2)), kind, ("x", "y")))
        return Draft(Dataset(("A",), np.zeros((1, 1)), kind))

    @property
    def is_matrix(self) -> bool:
        return self.table.kind == "distances"

    def next_labels(self) -> Iterator[str]:
        labels = self.table.labels
        return _fresh(labels, () if labels and labels[-1].isdigit() else ascii_uppercase)

    def _grown(self, items: int, columns: int = 0) -> Dataset:
        """A copy that can be written to, of at least this size."""
        table = self.table
        rows = max(items, len(table), columns * self.is_matrix)
        columns = rows if self.is_matrix else max(columns, len(table.columns))
        check_size(rows, columns * (not self.is_matrix))
        added = rows - len(table)
        widths = (0, added), (0, columns - table.values.shape[1])
        values = np.pad(table.values, widths, constant_values=np.nan)
        labels = (*table.labels, *islice(self.next_labels(), added))
        headers = table.columns
        if self.is_matrix:
            np.fill_diagonal(values, 0)
        else:
            headers += tuple(islice(_fresh(headers, "xyz"), columns - len(headers)))
        groups = tuple(
            replace(group, values=group.values + ("",) * added) for group in table.groups
        )
        grown = replace(table, labels=labels, values=values, columns=headers, groups=groups)
        return replace(grown, origins=(*table.identities, *islice(new_identities(), added)))

    def with_values(self, cells: Sequence[tuple[int, int, float]]) -> "Draft":
        """Each is row, column, value. In a matrix the other triangle mirrors it."""
        table = self._grown(max(cell[0] for cell in cells) + 1, max(cell[1] for cell in cells) + 1)
        given: dict[frozenset[int], float] = {}
        for row, column, value in cells:
            if not self.is_matrix:
                table.values[row, column] = value
                continue
            if value < 0:
                raise InputError(_("A distance cannot be negative."))
            due = 0 if row == column else given.setdefault(frozenset((row, column)), value)
            # An empty cell is NaN, which contradicts nothing.
            if abs(due - value) > 0:
                message = _(
                    "These cells do not fit here: the diagonal is 0, and the two triangles agree."
                )
                raise InputError(message)
            if row != column:
                table.values[row, column] = table.values[column, row] = value
        # What is typed is a distance, whatever the file held.
        typed_in = replace(table.preparation, similarity=None, squared=False)
        return Draft(replace(table, preparation=typed_in), cells[0][:2])

    def with_typed(self, item: int, column: int, text: str) -> "Draft":
        """−1 is the row or the column of names."""
        if item < 0 and not self.is_matrix:
            return self.with_header(column, text)
        if min(item, column) < 0:
            return self.with_label(max(item, column), text)
        value, values = cell_value(text), self.table.values
        third = self.is_matrix and (item, column, len(values)) == (2, 1, 3)
        # No three items lie 0, 17 and 0 apart, so the zeros are a textbook's diagonal.
        if third and np.isnan(values[2, 1]) and values[1, 0] == value == 0 < values[2, 0]:
            two = self.without_items([2]).with_values([(1, 0, values[2, 0])])
            return Draft(two.table, (item, column))
        return self.with_values([(item, column, value)])

    def with_pasted(self, lines: Sequence[str], top: int, left: int, decimal: str) -> "Draft":
        """Cells between tabs. `decimal` is their mark, unless one of them has a decimal comma."""
        draft, cells = self, []
        for item, line in enumerate(lines, top):
            for column, text in enumerate(line.split("\t"), left):
                if item >= 0 and column >= 0:
                    cells.append((item, column, text))
                elif item >= 0 or (column >= 0 and not self.is_matrix):
                    draft = draft.with_typed(item, column, text)
        commas = (numeral(text.strip()) for *_place, text in cells if "," in text)
        if any(found and found.value(".") is None for found in commas):
            decimal = ","
        values = [(item, column, cell_value(text, decimal)) for item, column, text in cells]
        draft = draft.with_values(values) if values else draft
        # One line corrects its item, as typing would.
        if left < 0 and lines[1:]:
            draft = replace(draft, table=following_names(draft.table, self.table, bool(values)))
        return draft

    def emptied(self, blocks: Sequence[tuple[slice, slice]]) -> "Draft":
        """Each block is some rows and columns."""
        values = self.table.values.copy()
        for rows, columns in blocks:
            values[rows, columns] = np.nan
            if self.is_matrix:
                values[columns, rows] = np.nan
                np.fill_diagonal(values, 0)
        return Draft(replace(self.table, values=values), (blocks[0][0].start, blocks[0][1].start))

    def with_label(self, item: int, label: str) -> "Draft":
        table = self.table if item < len(self.table) else self._grown(item + 1)
        return Draft(replace(table, labels=_renamed(table.labels, item, one_line(label))))

    def with_header(self, column: int, name: str) -> "Draft":
        table = self.table if column < len(self.table.columns) else self._grown(0, column + 1)
        names = _renamed(table.columns, column, one_line(name) or table.columns[column])
        return Draft(replace(table, columns=names))

    def with_new_column(self) -> "Draft":
        return Draft(self._grown(0, len(self.table.columns) + 1))

    def without_column(self, column: int) -> "Draft":
        table = self.table
        names = table.columns[:column] + table.columns[column + 1 :]
        return Draft(replace(table, values=np.delete(table.values, column, axis=1), columns=names))

    def without_items(self, items: Iterable[int]) -> "Draft":
        return Draft(subset(self.table, sorted(set(range(len(self.table))) - set(items))))

    @cached_property
    def folded(self) -> "Draft | None":
        """The upper triangle, if the first row holds all of one that was typed straight through."""
        values = self.table.values
        items = (1 + math.isqrt(max(8 * len(values) - 7, 0))) // 2
        if not self.is_matrix or items < 3 or items * (items - 1) // 2 != len(values) - 1:
            return None
        if self._unfilled[:1] != [1] or np.count_nonzero(~np.isnan(values)) > 3 * len(values) - 2:
            return None
        cells = zip(combinations(range(items), 2), values[0, 1:].tolist(), strict=True)
        empty = self.without_items(range(items, len(values)))
        return empty.with_values([(*pair, value) for pair, value in cells])

    @cached_property
    def _unfilled(self) -> list[int]:
        """The items that have an empty cell."""
        if self.is_full:
            return []
        empty = np.isnan(self.table.values.max(axis=1, initial=0))
        return [int(item) for item in np.flatnonzero(empty)]

    @property
    def first_gap(self) -> tuple[int, int] | None:
        """In a matrix it is in the last row if only that is unfinished, as in a lower triangle."""
        if not self._unfilled:
            return None
        values, item = self.table.values, self._unfilled[0]
        if self.is_matrix and not np.isnan(values[:-1, :-1]).any():
            item = len(values) - 1
        return item, int(np.isnan(values[item]).argmax())

    def gap_after(self, item: int, column: int) -> tuple[int, int] | None:
        """The next empty cell in reading order."""
        for row in self._unfilled[bisect_left(self._unfilled, item) :][:2]:
            empty = np.flatnonzero(np.isnan(self.table.values[row])).tolist()
            if later := [each for each in empty if (row, each) > (item, column)]:
                return row, later[0]
        return None

    @property
    def left_out(self) -> list[str]:
        """The names of the items that are not yet in the data."""
        draft = self.folded or self
        kept = set(draft.complete)
        return [name for item, name in enumerate(draft.table.labels) if item not in kept]

    @cached_property
    def complete(self) -> list[int]:
        """The items that can be clustered so far."""
        values, kept = self.table.values, np.ones(len(self.table), bool)
        for item in self._unfilled:
            kept[item] = self.is_matrix and not np.isnan(values[item, :item][kept[:item]]).any()
        return [int(item) for item in np.flatnonzero(kept)]

    @cached_property
    def data(self) -> Dataset | None:
        if self.folded:
            return self.folded.data
        if len(self.complete) < 2:
            return None
        data = self.table
        if len(self.complete) < len(data):
            data = subset(data, self.complete)
        unique = len(set(data.labels)) == len(data) and all(data.labels)
        return data if unique else replace(data, labels=distinct(data.labels))

    @cached_property
    def stray_zero(self) -> str:
        """A warning if two unlike items are 0 apart, as when the diagonal is typed out of place."""
        table = (self.folded or self).table
        if not self.is_matrix or len(table) > _MOST_TYPED:
            return ""
        for first, second in np.argwhere(np.triu(table.values == 0, 1)).tolist():
            if (abs(table.values[first] - table.values[second]) > 0).any():
                message = _(
                    "“{first}” and “{second}” are 0 apart, yet differ in their other distances. "
                    "The diagonal’s zeros are there already, and need no typing."
                )
                return message.format(first=table.labels[first], second=table.labels[second])
        return ""

    @cached_property
    def gap(self) -> str:
        """What is still to be typed, if anything."""
        draft = self.folded or self
        if draft.first_gap:
            table, (item, column) = draft.table, draft.first_gap
            if self.is_matrix:
                message = _("The distance from “{first}” to “{second}” is missing.")
                first, second = (table.labels[each] for each in sorted(draft.first_gap))
                return message.format(first=first, second=second)
            message = _("“{item}” has no value for “{measurement}”.")
            return message.format(item=table.labels[item], measurement=table.columns[column])
        return "" if self.data else _("Type at least two items.")


class Edits:
    """The undo history."""

    def __init__(self, draft: Draft) -> None:
        self._drafts, self._at = [draft], 0

    @property
    def draft(self) -> Draft:
        return self._drafts[self._at]

    @property
    def first(self) -> Draft:
        return self._drafts[0]

    def push(self, draft: Draft, continues: bool = False) -> None:
        """With `continues` it replaces the last step, so that a whole drag is undone at once."""
        steps = min(_UNDO_STEPS, max(2, _UNDO_BYTES // (draft.table.values.nbytes + 1)))
        self._drafts = [*self._drafts[: self._at + (not continues)], draft][-steps:]
        self._at = len(self._drafts) - 1

    def can_move(self, by: int) -> bool:
        return 0 <= self._at + by < len(self._drafts)

    def move(self, by: int) -> None:
        if self.can_move(by):
            self._at += by
