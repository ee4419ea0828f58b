"""Work that is pasted: a line of numbers, or a table with or without its column of actions."""

import re
from collections.abc import Sequence
from contextlib import suppress

from algorithm.dataset import Dataset
from app.errors import InputError
from app.files.spreadsheet import exact
from app.files.tables.reading import Source
from app.files.tables.sheet import Sheet
from app.language import _
from app.practice.answers import HEADER, answers_sheet, has_actions, read_answers
from app.practice.cluster_names import ClusterNames, UnknownItem
from app.practice.entries import Entry, typed
from app.practice.student_matrix import Pair

_LONGEST = 100_000


def pasted_values(text: str) -> list[str]:
    """The cells of one row or one column, if there are several and all are numbers."""
    text = text.strip()
    values = [cell for cell in re.split(r"[\t\r\n]", text) if cell.strip()]
    if len(values) < 2 or len(text) > _LONGEST or ("\t" in text and "\n" in text):
        return []
    with suppress(InputError):
        return [typed(value).text for value in values]
    return []


def pasted_cells(text: str, labels: Sequence[str], cells: Sequence[Pair]) -> list[str]:
    """These cells of a pasted matrix, if it is one between so many items."""
    data = Source.of_text("", text).reading.outcome if len(text) <= _LONGEST else None
    if not (isinstance(data, Dataset) and data.kind == "distances" and len(data) == len(labels)):
        return []
    named = set(data.labels) == set(labels)
    rows = [data.labels.index(name) if named else row for row, name in enumerate(labels)]
    return [exact(data.values.item(rows[first], rows[second])) for first, second in cells]


def spaced_values(text: str) -> list[str]:
    """Numbers with spaces between them, unless together they are one number or one sum."""
    with suppress(InputError):
        typed(text)
        return []
    return pasted_values(re.sub(r"[,;、]?\s+", "\t", text.strip()))


def pasted_work(text: str, labels: Sequence[str]) -> list[Entry]:
    """Empty if the table is no work on these items, and so may be data."""
    if len(text) > _LONGEST:
        return []
    sheet = answers_sheet(text.encode())
    if not has_actions(sheet):
        if not (rows := _steps(sheet, ClusterNames(labels))):
            return []
        sheet = Sheet([HEADER, *_with_actions(rows, len(labels))])
    return [entry for _row, entry in read_answers(sheet, labels)]


_Step = tuple[list[str], set[frozenset[int]]]


def _steps(sheet: Sheet, names: ClusterNames) -> list[_Step]:
    """The rows, if each ends in two clusters and a value. The first may be a header."""
    steps = []
    for number, row in enumerate(row for row in sheet.rows if any(row)):
        cells, pair = [cell for cell in row if cell][-3:], set()
        with suppress(UnknownItem):
            pair = {names.named(cell) for cell in cells[:-1]}
        if len(pair) == 2:
            steps.append((cells, pair))
        elif number:
            return []
    return steps


def _with_actions(steps: list[_Step], items: int) -> list[list[str]]:
    """A row is a merge if neither of its clusters is named again."""
    last = {cluster: at for at, (_cells, pair) in enumerate(steps) for cluster in pair}
    merges = [all(last[each] == at for each in pair) for at, (_cells, pair) in enumerate(steps)]
    if not all(merges) and sum(merges) != items - 1:
        raise InputError(
            _("This work is unfinished, so begin each row with merge or update to say which it is.")
        )
    rows = zip(merges, steps, strict=True)
    return [["merge" if merge else "update", *cells] for merge, (cells, _pair) in rows]
