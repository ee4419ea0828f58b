"""Numbers as people type them."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from algorithm.arrays import Floats

_PLAIN = {0xFF01 + offset: 0x21 + offset for offset in range(94)} | {
    ord(typed): ord(plain)
    for typed, plain in zip("−–‐▲△\u00a0\u202f\u2009’￥", "-----   '¥", strict=True)
}
# Shift JIS has ¥ where ASCII has the backslash.
_NUMERAL = re.compile(
    r"(?P<sign>[-+]?) ?(?P<currency>[$€£¥₩₹\\]?) ?(?P<inner>-?)"
    r"(?P<digits>[0-9]{1,3}(?:[ '][0-9]{3})+(?:[.,][0-9]+)?|[0-9]+(?:[.,][0-9]+)*\.?|[.,][0-9]+)"
    r"(?P<exponent>[eE][-+]?[0-9]+)? ?(?P<unit>[^0-9\s.,:;/()+\-_=][^0-9]{0,11})?"
)
# (3) or 3.50-. Without decimals, 65- is more often the name of an age group.
_ACCOUNTANTS_MINUS = re.compile(r"\((.+)\)|([0-9][0-9.,]*[.,][0-9]+)-")
_ROOT = re.compile(r"([-+]?)([0-9.,]*) ?[*×]? ?(?:√|sqrt) ?(?:([0-9.,]+)|\(([0-9.,]+)\))", re.I)
# These follow a number that is a name: team 1, class 2, the year 2021.
_COUNTER = re.compile(r"班|組|番|号|位|区|月|期|年度|年生|丁目|さん|st|nd|rd|th")
_GROUPED = {
    ".": re.compile(r"[1-9][0-9]{0,2}(,[0-9]{2,3})*,[0-9]{3}(\.[0-9]*)?|[0-9]+\.?|[0-9]*\.[0-9]+"),
    ",": re.compile(r"[1-9][0-9]{0,2}(\.[0-9]{3})+(,[0-9]*)?|[0-9]+|[0-9]*,[0-9]+"),
}
LONG_EXPONENT = re.compile(r"-(?<=[eE]-)[0-9]{3}")
"""Python and NumPy would round 1e-999 to a false zero."""
_MISSING = frozenset(
    {"", "-", "--", "---", "—", "―", "ー", "…", "...", "..", ".", ":", "?", "*", "/", "\\", "×"}
    | {"na", "<na>", "n/a", "n.a.", "nan", "#n/a", "null", "none", "missing", "absent"}
    | {"欠", "欠席", "欠測", "欠損", "不明", "なし"}
)


class Numeral(NamedTuple):
    sign: str
    digits: str
    exponent: str = ""
    unit: str = ""
    radicand: str = ""

    def value(self, decimal: str) -> float | None:
        """None if it makes no sense with this decimal mark, or is beyond a float."""
        square = Numeral("", self.radicand).value(decimal) if self.radicand else 1
        if square is None or not _GROUPED[decimal].fullmatch(self.digits):
            return None
        digits = self.digits.replace("," if decimal == "." else ".", "").replace(",", ".")
        value = float(self.sign + digits + self.exponent)
        beyond = math.isinf(value) or (value == 0 and float(digits) != 0)
        return None if beyond else value * math.sqrt(square)

    def either_value(self) -> float | None:
        value = self.value(".")
        return self.value(",") if value is None else value


def halfwidth(text: str) -> str:
    return text if text.isascii() else text.translate(_PLAIN)


def numeral(cell: str) -> Numeral | None:
    """A number beyond a float counts, and so is not taken for a name."""
    if cell[:1].isalpha() and cell[0] not in "sSｓＳ":
        return None
    text = halfwidth(cell).lstrip("'")
    negative = _ACCOUNTANTS_MINUS.fullmatch(text)
    match = _NUMERAL.fullmatch(negative[1] or negative[2] if negative else text)
    if root := _ROOT.fullmatch(text):
        found = Numeral(root[1], root[2] or "1", radicand=root[3] or root[4])
    elif match and not _COUNTER.fullmatch(unit := match["unit"] or ""):
        sign = "-" if negative or "-" in (match["sign"], match["inner"]) else ""
        digits = match["digits"].replace(" ", "").replace("'", "")
        found = Numeral(sign, digits, match["exponent"] or "", match["currency"] + unit)
    else:
        return None
    return found if found.exponent or found.either_value() is not None else None


def is_number(cell: str) -> bool:
    return numeral(cell) is not None


def is_missing(cell: str) -> bool:
    return halfwidth(cell).lower() in _MISSING


def is_text(cell: str) -> bool:
    return not (is_missing(cell) or is_number(cell))


def plain_floats(cells: Sequence[str], decimal: str) -> Floats | None:
    """The quick way, for cells that all are ordinary finite numbers. A blank one is NaN."""
    text = " ".join(cells)
    # Python would take 1_0, nan and inf.
    if any(sign in text for sign in ("_nN." if decimal == "," else "_nN")):
        return None
    try:
        values = np.array([float(cell.replace(decimal, ".") or "nan") for cell in cells])
    except ValueError:
        return None
    return None if LONG_EXPONENT.search(text) or np.isinf(values).any() else values


def plain_words(cells: Sequence[str]) -> bool:
    """The quick way to tell that cells are all text, as in a long header."""
    if not all(cell[:1].isalpha() for cell in cells):
        return False
    text = halfwidth("\0".join(cells)).lower()
    return "sqrt" not in text and _MISSING.isdisjoint(text.split("\0"))
