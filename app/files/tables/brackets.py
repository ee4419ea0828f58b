"""Points in brackets, as a textbook writes “A = (1, 2)” and Python prints “[[1, 2], …”."""

import re

from app.files.tables.numerals import halfwidth

_POINT = re.compile(r"([^()\[\]]{0,40})[(\[]+([-+.,0-9eE ]+)[)\]]+[,;.]?")


def bracketed_rows(lines: list[str]) -> list[list[str]] | None:
    """A row for each line, or None unless every line that is not blank is such a point."""
    rows: list[list[str]] = []
    for line in map(str.strip, lines):
        if not line:
            rows.append([])
            continue
        point = _POINT.fullmatch(halfwidth(line))
        if point is None:
            return None
        name = line[: point.end(1)].rstrip(" :=：＝")
        values = re.split(", +| +" if " " in point[2].strip() else ",", point[2].strip())
        # After a separator, “(1,5)” is an accountant's −1.5.
        if len(values) < 2 or name.endswith((",", ";", "\t")):
            return None
        rows.append([name, *values] if name else values)
    return rows if any(rows) else None
