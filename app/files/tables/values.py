"""A run of cells as numbers, or the reason why one of them is not."""

import re
from collections.abc import Iterable, Sequence

from app.errors import InputError
from app.files.tables.numerals import common_unit, decimal_votes, numeral, plain_floats
from app.files.tables.sheet import Sheet
from app.language import _

_EAST_ASIAN = re.compile(r"[\u3040-\u9fff\uac00-\ud7af\uff01-\uff5e]")


def decimal_mark(cells: Iterable[str], sheet: Sheet) -> str:
    """The mark that the table's numbers use. Where only a guess could tell, that is an error."""
    cells = list(cells)
    text = "".join(cells)
    if sheet.delimiter != ";" and "," not in text and text.isascii():
        return "."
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


def numbers(cells: Sequence[str], decimal: str) -> list[float | None]:
    """None for each cell that is not a number in the unit of the rest."""
    if (decimal == "." or "." not in "".join(cells)) and (plain := plain_floats(cells)):
        return list(plain)
    unit = common_unit(cells[:: len(cells) // 200 + 1])[0]
    return [
        found.value(decimal) if found and found.unit == unit else None
        for found in map(numeral, cells)
    ]


def quoted(cell: str) -> str:
    text = " ".join(cell.split())
    return text if len(text) <= 40 else text[:39] + "…"
