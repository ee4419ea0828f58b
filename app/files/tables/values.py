"""A run of cells as numbers, or the reason why one of them is not."""

import math
import re
from collections.abc import Container, Sequence
from itertools import chain

from app.errors import InputError
from app.files.tables.numerals import decimal_votes, numeral, plain_floats
from app.files.tables.sheet import Sheet
from app.language import _

_EAST_ASIAN = re.compile(r"[\u3040-\u9fff\uac00-\ud7af\uff01-\uff5e]")


def decimal_mark(runs: Sequence[Sequence[str]], sheet: Sheet) -> str:
    """The mark that the table's numbers use. Where only a guess could tell, that is an error."""
    text = "".join(map("".join, runs))
    if sheet.delimiter != ";" and "," not in text and text.isascii():
        return "."
    cells = list(chain.from_iterable(runs))
    votes, ambiguous = decimal_votes(cells)
    if votes:
        return votes.most_common(1)[0][0]
    if not ambiguous or sheet.delimiter == "," or ("." in ambiguous and sheet.delimiter != ";"):
        return "."
    # 850 beside 1,234 shows grouping; 1,234 between semicolons alone shows a decimal comma.
    hundreds = any(re.fullmatch(r"\D*[0-9]{3}\D*", cell) for cell in cells)
    if sheet.delimiter == ";":
        if "," in ambiguous and not hundreds:
            return ","
    elif hundreds or any(_EAST_ASIAN.search("".join(row)) for row in sheet.rows[:10]):
        return "."
    message = _(
        "“{cell}” could have a decimal mark or a thousands separator. Say which mark is the "
        "decimal one (--decimal)."
    )
    raise InputError(message.format(cell=ambiguous))


def numbers(cells: Sequence[str], decimal: str, units: Container[str]) -> list[float]:
    """NaN for each cell that is not a number in one of the `units`."""

    def number(cell: str) -> float:
        found = numeral(cell)
        value = found.value(decimal) if found and found.unit in units else None
        return math.nan if value is None else value

    return plain_floats(cells, decimal) or list(map(number, cells))


def quoted(cell: str) -> str:
    text = " ".join(cell.split())
    return text if len(text) <= 40 else text[:39] + "…"
