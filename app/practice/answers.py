"""Answers files: action, first, second, value, in the order of the work."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from app.errors import InputError
from app.files.disk import read_bytes
from app.files.spreadsheet import unguarded
from app.files.tables.options import Options
from app.files.tables.sheet import Sheet, read_sheet
from app.language import _
from app.practice.entries import Entry, typed
from app.practice.work import Work

HEADER = ["action", "first", "second", "value"]

_ACTIONS = {
    "merge": "merge",
    "併合": "merge",
    "update": "update",
    "更新": "update",
    "distance": "update",
    "距離": "update",
}
_MOST_ROWS = 5_000


def _folded(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())


class _Clusters:
    """The clusters that the student has made so far, by their members."""

    def __init__(self, labels: Sequence[str]) -> None:
        self.labels = labels
        self.members = [frozenset([item]) for item in range(len(labels))]
        self.merged_at: dict[int, int] = {}

    def _items(self, text: str) -> list[int] | None:
        """A label may itself hold a plus sign, so the longest that fits is taken."""
        for fold in (str.strip, _folded):
            known = {fold(label): item for item, label in enumerate(self.labels)}
            if len(known) < len(self.labels):
                continue
            pieces, items = fold(unguarded(text)).split("+"), []
            if len(pieces) == 1 and pieces[0] not in known and all(len(key) == 1 for key in known):
                pieces = list(pieces[0])
            while pieces:
                ends = range(len(pieces), 0, -1)
                end = next((end for end in ends if "+".join(pieces[:end]).strip() in known), 0)
                if not end:
                    break
                items.append(known["+".join(pieces[:end]).strip()])
                pieces = pieces[end:]
            if items and not pieces:
                return items
        return None

    def find(self, text: str) -> int:
        items = self._items(text)
        if items is None:
            message = _("“{name}” is not an item, or items joined by +. The items are {labels}.")
            raise InputError(message.format(name=text[:40], labels=", ".join(self.labels[:12])))
        if frozenset(items) not in self.members:
            raise InputError(_("No earlier merge makes the cluster “{name}”.").format(name=text))
        return self.members.index(frozenset(items))

    def entry(self, action: str, first: str, second: str, value: str) -> Entry | None:
        if (kind := _ACTIONS.get(_folded(action))) is None:
            raise InputError(
                _("The action is “{action}”, but must be merge or update.").format(
                    action=action[:40]
                )
            )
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
        number = typed(value) if value else None
        if kind == "update":
            return Entry("update", a, b, number) if number else None
        self.merged_at[a] = self.merged_at[b] = len(self.members)
        self.members.append(self.members[a] | self.members[b])
        return Entry("merge", a, b, number)


def problem_code(sheet: Sheet) -> str:
    """The code that a problem sheet's template carries, if this is one."""
    codes = (re.match(r"# problem (\S+)", " ".join(row)) for row in sheet.rows)
    return next((code[1] for code in codes if code), "")


def answers_sheet(path: Path) -> Sheet:
    return read_sheet(read_bytes(path), Options())


def read_answers(sheet: Sheet, labels: Sequence[str]) -> list[tuple[int, Entry]]:
    """Each entry with its row in the file, from 1. Rows of a template left blank are passed over."""
    rows = {
        number: row
        for number, row in enumerate(sheet.rows, 1)
        if row and not row[0].startswith("#")
    }
    if len(rows) > _MOST_ROWS:
        raise InputError(
            _("An answers file has at most {limit} rows.").format(limit=f"{_MOST_ROWS:,}")
        )
    start, places = 0, None
    for number, row in rows.items():
        cells = list(map(_folded, row))
        if set(HEADER) <= set(cells):
            start, places = number, [cells.index(name) for name in HEADER]
            break
        if first := next((c + 1 for c, cell in enumerate(cells) if cell in _ACTIONS), 0):
            start, places = number - 1, list(range(first - 1, first + 3))
            break
    if places is None:
        raise InputError(
            _("This is not an answers file: its header should be {header}.").format(
                header=",".join(HEADER)
            )
        )
    clusters, entries = _Clusters(labels), []
    for number, row in rows.items():
        cells = [row[place] if place < len(row) else "" for place in places]
        if number <= start or not any(cells[1:]):
            continue
        try:
            beyond = row[places[3] + 1 :]
            if (
                places[3] == max(places)
                and any(beyond)
                and not (start in rows and any(rows[start][places[3] + 1 :]))
            ):
                raise InputError(_("There are more than four cells. Write decimals with a point."))
            if entry := clusters.entry(*cells):
                entries.append((number, entry))
        except InputError as error:
            raise InputError(_("Row {row}: {problem}").format(row=number, problem=error)) from None
    if not entries:
        raise InputError(_("There are no answers in this file yet."))
    return entries


def answer_rows(entries: Sequence[Entry], labels: Sequence[str]) -> list[list[str]]:
    members, rows = [[item] for item in range(len(labels))], [HEADER]
    for entry in entries:
        names = ["+".join(labels[item] for item in members[c]) for c in (entry.first, entry.second)]
        rows.append([entry.action, *names, entry.value.text if entry.value else ""])
        if entry.action == "merge":
            members.append(sorted(members[entry.first] + members[entry.second]))
    return rows


def template_rows(items: int, code: str) -> list[list[str]]:
    """Blank rows for all of the work, which give nothing away."""
    actions = [a for others in range(items - 2, -1, -1) for a in ["merge", *["update"] * others]]
    return [
        HEADER,
        *([action, "", "", ""] for action in actions),
        [f"# problem {code}", "", "", ""],
    ]


def named_pair(text: str, labels: Sequence[str], work: Work) -> tuple[int, int] | None:
    """Two current clusters, typed as “A CE”, “A, C+E” or “A+CE”."""
    clusters = _Clusters(labels)
    for a, b in work.pairs:
        clusters.members.append(clusters.members[a] | clusters.members[b])
    for at in range(1, len(text)):
        try:
            a, b = (clusters.find(part.strip(" \u3000,、+＋")) for part in (text[:at], text[at:]))
        except InputError:
            continue
        if a != b and {a, b} <= set(work.live):
            return a, b
    return None
