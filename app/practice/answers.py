"""Answers files: action, first, second, value, in the order of the work."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from app.errors import InputError
from app.files.spreadsheet import unguarded
from app.files.tables.options import Options
from app.files.tables.sheet import Sheet, read_sheet
from app.language import N_, _
from app.practice.cluster_names import ClusterNames, folded
from app.practice.entries import Entry, Typed, typed

HEADER = ["action", "first", "second", "value"]

_ACTIONS = {
    "merge": "merge",
    "併合": "merge",
    "update": "update",
    "更新": "update",
    "distance": "update",
    "距離": "update",
    "cut": "cut",
    "切断": "cut",
    "カット": "cut",
}
_MOST_ROWS = 5_000
_SPLIT = N_("There are more than four cells. Write decimals with a point, and join members by +.")


def _value(text: str) -> Typed:
    """A workbook's cell holds its formula if no spreadsheet has worked that out."""
    try:
        return typed(unguarded(text))
    except InputError:
        if not text.startswith("="):
            raise
    message = _("The formula “{text}” has no result. Open the file in a spreadsheet and save it.")
    raise InputError(message.format(text=text[:40]))


class _Clusters(ClusterNames):
    """The clusters that the student has made so far, by their members."""

    def __init__(self, labels: Sequence[str]) -> None:
        super().__init__(labels)
        self.members = [frozenset([item]) for item in range(len(labels))]
        self.merged_at: dict[int, int] = {}

    def find(self, text: str) -> int:
        if (items := self.named(text)) not in self.members:
            raise InputError(_("No earlier merge makes the cluster “{name}”.").format(name=text))
        return self.members.index(items)

    def _cut(self, clusters: str, members: str, height: str) -> list[Entry]:
        """A template's row may say where to cut, and have no answer yet, or all the clusters."""
        if not members:
            return []
        count = typed(clusters).value if clusters else 0
        if not (count in range(1, len(self.labels) + 1) if clusters else height):
            message = _(
                "A cut needs a number of clusters from 1 to {items} under first, or a height "
                "under value."
            )
            raise InputError(message.format(items=len(self.labels)))
        # Even beside a number of clusters, other text here is more of the members.
        at = _value(height) if height else None
        whole = self.partition(members) if count != 1 and re.search("[,;、}]", members) else None
        # At a height, “A, B, C” is one cluster of three rather than three of one.
        if whole and len(whole) == len(self.labels) != count and members.count("{") < 2:
            whole = None
        return [Entry.of_cut(each, int(count), at) for each in whole or [self.named(members)]]

    def entries(self, action: str, first: str, second: str, value: str) -> list[Entry]:
        if (kind := _ACTIONS.get(folded(action))) is None:
            raise InputError(
                _("The action is “{action}”, but must be merge, update or cut.").format(
                    action=action[:40]
                )
            )
        if kind == "cut":
            return self._cut(first, second, value)
        if not (first and second):
            raise InputError(_("Two clusters are needed, one under first and one under second."))
        a, b = self.find(first), self.find(second)
        if self.members[a] & self.members[b]:
            raise InputError(
                _("“{first}” and “{second}” share a member.").format(first=first, second=second)
            )
        for cluster, name in ((a, first), (b, second)):
            gone = self.merged_at.get(cluster)
            if gone is not None and (kind == "merge" or gone < max(a, b)):
                raise InputError(
                    _("“{name}” is already part of a larger cluster.").format(name=name)
                )
        number = _value(value) if value else None
        if kind == "update":
            return [Entry("update", a, b, number)] if number else []
        self.merged_at[a] = self.merged_at[b] = len(self.members)
        self.members.append(self.members[a] | self.members[b])
        return [Entry("merge", a, b, number)]


def answers_sheet(content: bytes) -> Sheet:
    sheet = read_sheet(content, Options())
    if sheet.delimiter != " " or _layout(sheet):
        return sheet
    # The delimiter is told from the rows with numbers, and a list of pairs may have none.
    others = (read_sheet(content, Options(delimiter=delimiter)) for delimiter in ",;")
    return next(filter(_layout, others), sheet)


class _Layout(NamedTuple):
    first_row: int
    """Counted from 1."""
    columns: list[int]
    """In the order of HEADER."""
    has_notes: bool
    """There are columns after the values."""


def _rows(sheet: Sheet) -> dict[int, list[str]]:
    numbered = enumerate(sheet.rows, 1)
    return {number: row for number, row in numbered if row and not "".join(row).startswith("#")}


def _layout(sheet: Sheet) -> _Layout | None:
    """From the header or, if that is missing or in other words, from the first action."""
    above: list[str] = []
    for number, row in _rows(sheet).items():
        cells = list(map(folded, row))
        if set(HEADER) <= set(cells):
            columns = [cells.index(name) for name in HEADER]
            return _Layout(number + 1, columns, any(cells[columns[3] + 1 :]))
        for column, cell in enumerate(cells):
            # A header may call its last column “distance”, but an action has clusters after it.
            if cell in _ACTIONS and any(cells[column + 2 :]):
                return _Layout(number, list(range(column, column + 4)), any(above[column + 4 :]))
        above = cells
    return None


def has_actions(sheet: Sheet) -> bool:
    return _layout(sheet) is not None


def read_answers(sheet: Sheet, labels: Sequence[str]) -> list[tuple[int, Entry]]:
    """Each entry with its row in the file, from 1. A template's blank rows are passed over."""
    rows, layout = _rows(sheet), _layout(sheet)
    if len(rows) > _MOST_ROWS:
        message = _("An answers file has at most {limit} rows.")
        raise InputError(message.format(limit=f"{_MOST_ROWS:,}"))
    if layout is None:
        message = _("This is not an answers file: its header should be {header}.")
        raise InputError(message.format(header=",".join(HEADER)))
    clusters, entries = _Clusters(labels), []
    for number, row in rows.items():
        cells = [row[column] if column < len(row) else "" for column in layout.columns]
        if number < layout.first_row or cells[0].startswith("#") or not any(cells[1:]):
            continue
        try:
            # A remark may follow a value. Anything else there is a cell that a comma has split.
            beyond = "".join(row[layout.columns[3] + 1 :])
            if beyond and not layout.has_notes and (beyond[0].isdigit() or not cells[3]):
                raise InputError(_(_SPLIT))
            entries += [(number, entry) for entry in clusters.entries(*cells)]
        except InputError as error:
            raise type(error)(_("Row {row}: {problem}").format(row=number, problem=error)) from None
    if not entries:
        raise InputError(_("There are no answers in this file yet."))
    return entries


def answer_rows(entries: Sequence[Entry], labels: Sequence[str]) -> list[list[str]]:
    clusters, rows = _Clusters(labels), [HEADER]
    members = clusters.members
    for entry in entries:
        if entry.cut:
            names = [str(entry.cut.clusters or ""), clusters.name(entry.members)]
        else:
            names = [clusters.name(members[each]) for each in (entry.first, entry.second)]
        rows.append([entry.action, *names, entry.value.text if entry.value else ""])
        if entry.action == "merge":
            members.append(members[entry.first] | members[entry.second])
    return rows
