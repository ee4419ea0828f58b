"""The words by which a table says what a row or a column is."""

import re
from collections.abc import Sequence

from app.files.tables.numerals import halfwidth, is_number

Rows = dict[int, list[str]]
"""The rows that have something in them, by their place in the file."""

NAME = re.compile(r"(?i)(.*[ _])?(name|label)s?|.*(名前|氏名|名称|名)|ラベル")
IDENTIFIER = re.compile(
    r"(?i:(.*[ _.-])?id|.*[ _]no\.|nr\.?|no\.|row|unnamed: 0)"
    r"|.*[a-z](ID|Id)|[Nn]o|NO|#|№|.*(番号|コード|[^\x00-\x7f]ID)"
)
ITEM = re.compile(r"(?i)(student|item|sample|subject|country|city)s?|生徒|学生")
YEAR = re.compile(r"(1[89]|2[01])[0-9]{2}年?")
ABOUT_COLUMNS = re.compile(r"(?i)units?|years?|単位|年度?|[(\[].*[)\]]")
NOTE = re.compile(r"(?i)(sources?|notes?|quelle)\b|[*※(注]|出典|出所|資料|.*:")
TOTAL = re.compile(
    r"(?i)((grand )?totals?|sum|summe|gesamt|mean|average):?|合計|総計|計|平均[点値]?"
)
# Max may be a student and SD a state, so these count only below a total.
STATISTIC = re.compile(
    r"(?i)s\.?d\.?|st\w*\.? ?dev\w*|median|(min|max)(imum)?|標準偏差|中央値|最.値"
)

_ERROR_CELL = re.compile(r"#(N/A|[A-Z/0]+[!?])")
_RULE = re.compile(r"[:+|]?[-=]{3,}[-=:+|]*|```\w*")


def heads_labels(cell: str) -> bool:
    text = halfwidth(cell)
    return bool(NAME.fullmatch(text) or IDENTIFIER.fullmatch(text))


def is_comment(row: list[str]) -> bool:
    """“#1, 70, 90” is an item, and so is a row that begins with a spreadsheet's “#N/A”."""
    if not row[0].startswith(("#", "//")) or _ERROR_CELL.fullmatch(row[0]):
        return False
    return row[0][1:2] in (" ", "#") or not any(map(is_number, row))


def is_rule(row: list[str]) -> bool:
    """A line under a header or a fence around the table, as in Markdown."""
    return all(map(_RULE.fullmatch, filter(None, row)))


def counts_up(cells: Sequence[str]) -> bool:
    """0, 1, 2, … or 1, 2, 3, …"""
    return any(all(c == str(n) for n, c in enumerate(cells, start)) for start in (0, 1))


def padded(row: list[str], width: int) -> list[str]:
    """The row itself, if it is long enough."""
    return row if len(row) >= width else row + [""] * (width - len(row))
