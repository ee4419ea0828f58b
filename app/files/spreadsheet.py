"""Tables written for spreadsheets, in which a label never becomes a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from algorithm.cut import membership
from app.lesson.replay import Replay

_FORMULA = re.compile(r"(?='*[=+\-@\t\r])(?![-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$)")

Rows = Iterable[Sequence[str]]


def as_csv(rows: Rows, delimiter: str = ",") -> str:
    output = io.StringIO()
    csv.writer(output, delimiter=delimiter, lineterminator="\n").writerows(
        ["'" + cell if _FORMULA.match(cell) else cell for cell in row] for row in rows
    )
    return output.getvalue()


def csv_file(rows: Rows) -> bytes:
    """Excel takes a file for UTF-8 only if it begins with a byte order mark."""
    text = as_csv(rows)
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def unguarded(cell: str) -> str:
    """A label as it was before `as_csv` protected it."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell


def exact(value: float) -> str:
    return repr(value).removesuffix(".0")


def membership_rows(replay: Replay, kept: int) -> list[list[str]]:
    numbers = map(str, membership(replay.tree, kept).tolist())
    return [["label", "cluster"], *map(list, zip(replay.data.labels, numbers, strict=True))]


def linkage_rows(replay: Replay) -> list[list[str]]:
    counts = replay.history.linkage()[:, [0, 1, 3]].astype(int).tolist()
    rows = zip(counts, replay.heights.tolist(), strict=True)
    body = [[str(a), str(b), repr(height), str(size)] for (a, b, size), height in rows]
    return [["a", "b", "height", "size"], *body]
