"""Numbers as people type them."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

_PLAIN = {0xFF01 + offset: 0x21 + offset for offset in range(94)} | {
    ord(typed): ord(plain)
    for typed, plain in zip("−–‐▲△\u00a0\u202f\u2009’￥", "-----   '¥", strict=True)
}
_NUMERAL = re.compile(
    r"(?P<sign>[-+]?) ?(?P<currency>[$€£¥₩₹]?) ?(?P<inner>-?)"
    r"(?P<digits>[0-9]{1,3}(?:[ '][0-9]{3})+(?:[.,][0-9]+)?|[0-9]+(?:[.,][0-9]+)*\.?|[.,][0-9]+)"
    r"(?P<exponent>[eE][-+]?[0-9]+)? ?(?P<unit>[^0-9\s.,:;/()+\-_=][^0-9]{0,11})?"
)
# These follow a number that is a name: team 1, class 2, the year 2021.
_COUNTER = re.compile(r"班|組|番|号|位|区|月|期|年度|年生|丁目|さん|st|nd|rd|th")
_GROUPED = {
    ".": re.compile(r"[1-9][0-9]{0,2}(,[0-9]{2,3})*,[0-9]{3}(\.[0-9]*)?|[0-9]*\.?[0-9]*"),
    ",": re.compile(r"[1-9][0-9]{0,2}(\.[0-9]{3})+(,[0-9]*)?|[0-9]*,?[0-9]*"),
}
_ORDINARY = re.compile(r"-?[0-9]{1,99}(?:[.,][0-9]{1,99})?")
_LONG_EXPONENT = re.compile(r"[eE]-[0-9]{3}")
_ENOUGH_VOTES = 200
_MISSING = frozenset(
    {"", "-", "--", "---", "—", "―", "ー", "…", "...", ".", "?", "*", "/", "\\", "×"}
    | {"na", "<na>", "n/a", "n.a.", "nan", "#n/a", "null", "none", "missing", "absent"}
    | {"欠", "欠席", "欠測", "欠損", "不明", "なし"}
)


class Numeral(NamedTuple):
    negative: bool
    digits: str
    exponent: str
    unit: str

    def value(self, decimal: str) -> float | None:
        """None if it makes no sense with this decimal mark, or is beyond a float."""
        if not _GROUPED[decimal].fullmatch(self.digits):
            return None
        digits = self.digits.replace("," if decimal == "." else ".", "").replace(",", ".")
        value = float(digits + self.exponent)
        if math.isinf(value) or (value == 0 and float(digits) != 0):
            return None
        return -value if self.negative else value

    def either_value(self) -> float | None:
        value = self.value(".")
        return self.value(",") if value is None else value


def halfwidth(text: str) -> str:
    return text if text.isascii() else text.translate(_PLAIN)


def numeral(cell: str) -> Numeral | None:
    text = halfwidth(cell).lstrip("'")
    # Accountants write a negative number in brackets.
    bracketed = text.startswith("(") and text.endswith(")")
    match = _NUMERAL.fullmatch(text[1:-1] if bracketed else text)
    if not match or _COUNTER.fullmatch(match["unit"] or ""):
        return None
    return Numeral(
        bracketed or "-" in (match["sign"], match["inner"]),
        match["digits"].replace(" ", "").replace("'", ""),
        match["exponent"] or "",
        match["currency"] + (match["unit"] or ""),
    )


def is_number(cell: str) -> bool:
    """One that is beyond a float counts, so that it is refused rather than taken for a name."""
    if _ORDINARY.fullmatch(cell):
        return True
    found = numeral(cell)
    return found is not None and (found.either_value() is not None or bool(found.exponent))


def is_missing(cell: str) -> bool:
    return halfwidth(cell).lower() in _MISSING


def is_text(cell: str) -> bool:
    return not (is_missing(cell) or is_number(cell))


def unit_of(cell: str) -> str | None:
    """None if the cell is not a number."""
    if _ORDINARY.fullmatch(cell):
        return ""
    found = numeral(cell)
    return found.unit if found and is_number(cell) else None


def common_unit(cells: Iterable[str]) -> tuple[str, int]:
    """The unit that most of the numbers have, and how many have it."""
    units = Counter(unit for unit in map(unit_of, cells) if unit is not None)
    return max(units.items(), key=lambda entry: (entry[1], not entry[0]), default=("", 0))


def decimal_votes(cells: Iterable[str]) -> tuple[Counter[str], str]:
    """How many cells make sense with only one decimal mark, and a cell that both would fit."""
    votes, ambiguous = Counter[str](), ""
    for cell in cells:
        if ("," in cell or "." in cell or not cell.isascii()) and (found := numeral(cell)):
            values = {mark: value for mark in ".," if (value := found.value(mark)) is not None}
            if len(values) == 1:
                votes.update(values.keys())
            elif len(set(values.values())) == 2:
                ambiguous = ambiguous or cell
            if votes.total() == _ENOUGH_VOTES:
                break
    return votes, ambiguous


def plain_floats(cells: Sequence[str], decimal: str) -> list[float] | None:
    """The quick way, for cells that all are ordinary finite numbers. A blank one is NaN."""
    text = "".join(cells)
    # Python would take 1_0, nan and inf.
    if any(sign in text for sign in ("_nN." if decimal == "," else "_nN")):
        return None
    if decimal == ",":
        cells = [cell.replace(",", ".") for cell in cells]
    try:
        values = list(map(float, cells if all(cells) else [cell or "nan" for cell in cells]))
    except ValueError:
        return None
    # It would also round 1e999 to infinity, and 1e-999 to a false zero.
    extreme = ("e" in text or "E" in text) and _LONG_EXPONENT.search(" ".join(cells))
    return None if extreme or any(map(math.isinf, values)) else values
