"""Formats that say what they are, each turned into a sheet."""

import csv
import io
import re
from collections.abc import Sequence
from itertools import islice, product

from app.files.foreign import MATRIX, SEQUENCES, TABLE, refusal
from app.files.tables.numerals import halfwidth, is_number
from app.files.tables.options import Content, Options, Role
from app.files.tables.rows import Rows, Sheet, padded, tidied
from app.limits import check_size

_POINT = re.compile(r"([^()\[\]]{0,40})[(\[]+([-+.,0-9eE ]+)[)\]]+[,;.]?")
AS_WRITTEN = re.compile(r"(name|distances) \(as written(?:; groups from column (\d{1,5}))?\),")
_ATTRIBUTE = re.compile(r"""(?i)\s*@attribute\s+(?:'(.*?)'|"(.*?)"|([^\s{]+))\s*(\{|\w+)""")
_ORANGE_TYPE = re.compile(r"[cdst]?|continuous|discrete|string|time|text|\S+( \S+)+")
_ORANGE_FLAGS = re.compile(r"(([cmiw]|class|meta|ignore|weight|\S+=\S*)( +|$))*")


def _matrix(names: list[str], values: Rows) -> Sheet:
    rows = ([name, *row] for name, row in zip(names, values, strict=True))
    return Sheet([["", *names], *rows], declared=Options(header=0, roles={0: "label"}))


def phylip(lines: list[str]) -> Sheet | None:
    """A count, then each name with its distances, wrapped over any number of lines."""
    first, *body = [line for line in lines if line and not line.isspace()] or [""]
    items = int(first) if re.fullmatch(r"\s*[0-9]{1,8}\s*", first) else 0
    if not 2 <= items <= len(body):
        return None
    unnamed = re.fullmatch(r"\s*0[.0]*\s*\S+\s+0[.0]*\s*", " ".join(body[:2]))
    if unnamed or all(is_number(s.strip()) for s in body[:2]):
        return None
    check_size(items)
    rising, found = range(items + 1), []
    shapes = [[items] * items, rising[:-1], rising[-2::-1], rising[1:], rising[:0:-1]]
    for strict, counts in product((False, True), shapes):
        remaining, names, rows = iter(body), [], []
        for count in counts:
            words = (line := next(remaining, "")).split()
            end = next((i for i in range(1, len(words)) if is_number(words[i])), len(words))
            name, values = " ".join(words[:end]), words[end:]
            if strict:
                name, values = line[:10].strip(), line[10:].split()
            while values and len(values) < count and (line := next(remaining, "")):
                values += line.split()
            if not name or len(values) != count:
                break
            names.append(name)
            rows.append(values)
        # A plain triangle has this shape too, if its first distance is its number of further rows.
        plain = counts == rising[1:] and all(map(is_number, names))
        if plain and len({re.sub(r"[.,]0*$", "", row[-1]) for row in rows}) > 1:
            continue
        if len(names) == items and not next(remaining, ""):
            found.append(_matrix(names, rows))
            # Split at spaces, “Strain 1” and “Strain 2” would be one name, each with a value.
            if len(set(names)) == items:
                return found[-1]
    return found[0] if found else None


def mega(lines: list[str]) -> Sheet | None:
    if not "".join(lines[:3]).lstrip().lower().startswith("#mega"):
        return None
    text = re.sub(r"(?is)\[.*?]|![^;]*;|#mega|\ntitle[^\n]*", " ", whole := "\n".join(lines))
    names = [re.sub(r"_?\{.*", "", name) for name in re.findall(r"#(\S+)", text)]
    cells, size = re.sub(r"#\S+", "", text).split(), len(names)
    if any(re.fullmatch(r"[A-Za-z.-]{4,}", cell) for cell in cells[:3]):
        raise refusal(SEQUENCES, "MEGA")
    if len(cells) != size * (size - 1) // 2:
        raise refusal(MATRIX, "MEGA")
    counts, each = range(size)[:: -1 if "upperright" in whole.lower() else 1], iter(cells)
    return _matrix(names, [list(islice(each, count)) for count in counts])


def arff(lines: list[str]) -> Sheet | None:
    opening = next((line for line in map(str.strip, lines) if line and line[0] != "%"), "")
    if not opening.lower().startswith("@relation"):
        return None
    start = next((i for i, line in enumerate(lines) if line.strip().lower()[:5] == "@data"), 0)
    attributes = list(filter(None, map(_ATTRIBUTE.match, lines[:start])))
    body = ["" if line.lstrip()[:1] == "%" else line.strip() for line in lines[start + 1 :]]
    if not attributes or any(line.startswith("{") for line in body):
        raise refusal(TABLE, "Sparse ARFF" if attributes else "ARFF")
    quote = '"' if any(re.search(r'(^|,)\s*"', line) for line in body) else "'"
    mark = next((mark for mark in ",\t" if any(mark in line for line in body)), " ")
    rows = csv.reader(body, delimiter=mark, quotechar=quote, escapechar="\\", skipinitialspace=True)
    types = {"numeric": "c", "real": "c", "integer": "c", "{": "d"}
    roles = _roles([types.get(each[4].lower(), "s") for each in attributes])
    names = [each[1] or each[2] or each[3] or "" for each in attributes]
    table = [*([] for _line in range(start)), names, *map(tidied, rows)]
    return Sheet(table, declared=Options("points", decimal=".", header=start, roles=roles))


def _roles(types: list[str]) -> dict[int, Role]:
    """From Orange's letters. Numbers are left to the evidence: they may still be identifiers."""
    named: dict[str, Role] = {"d": "group", "s": "group", "t": "group", "i": "left out"}
    roles = {column: named[letter] for column, letter in enumerate(types) if letter in named}
    return roles | ({types.index("s"): "label"} if "s" in types else {})


def line_of_counts(rows: Sequence[list[str]]) -> Options | None:
    """The number of items, and perhaps of measurements, in a first row unlike the others."""
    top, item = list(filter(None, rows[0])), rows[1]
    if top[:1] != [str(len(rows) - 1)]:
        return None
    counts, numbers = list(filter(is_number, top)), list(map(is_number, item))
    # scikit-learn does not count its last column, the class.
    has_class = counts[1:] == [str(len(item) - 1)] and all(numbers)
    unlike = len(item) == len(rows[-1]) and numbers != list(map(is_number, top))
    if unlike and (has_class or top[1:] in ([], [str(sum(numbers))])):
        roles: dict[int, Role] = {len(item) - 1: "group"} if has_class else {}
        return Options(skipped_rows=frozenset([0]), roles=roles)
    return None


def orange_header(rows: Sequence[list[str]]) -> Options:
    """Under the names, a .tab file has a row of types and perhaps a row of flags."""
    places = list(islice((place for place, row in enumerate(rows) if row), 3))
    head = [*(rows[row] for row in places), [], [], []]
    names, types, flags = (padded(row, len(head[0])) for row in head[:3])
    if not all(map(_ORANGE_FLAGS.fullmatch, flags)):
        places, flags = places[:2], [""] * len(names)
    # Or each name begins with its flags and its type, as in “cD#class”.
    if prefixed := any(re.match(r"[cmi]*[CDST]#.", name) for name in names if "#" in name):
        prefixes = [re.findall(r"^(?:([cmi]*)([CDST]?)#(?=.))?", name)[0] for name in names]
        flags, types = [" ".join(f) for f, _t in prefixes], [t.lower() for _f, t in prefixes]
    typed = {"c", "d", "continuous", "discrete"} & set(types)
    if not (typed and all(map(_ORANGE_TYPE.fullmatch, types))):
        return Options()
    letters = ["d" if " " in each else each[:1] for each in types]
    for column, (letter, flag) in enumerate(zip(letters, flags, strict=False)):
        marks = {word[0] for word in flag.split() if "=" not in word}
        letters[column] = "i" if "i" in marks or (marks and letter in "c") else letter
    skipped = frozenset(() if prefixed else places[1:])
    return Options("points", header=places[0], skipped_rows=skipped, roles=_roles(letters))


def as_written(text: str) -> Sheet:
    """A table whose corner says that every row is an item, as `data_csv` may write it."""
    corner = AS_WRITTEN.match(text)
    assert corner
    rows = list(csv.reader(io.StringIO(text, newline="")))
    columns, groups = range(len(rows[0])), int(corner[2] or len(rows[0]) + 1) - 1
    roles: dict[int, Role] = {c: "measurement" if c < groups else "group" for c in columns}
    kind: Content = "points" if corner[1] == "name" else "distances"
    kept, roles[0] = frozenset(range(1, len(rows))), "label"
    return Sheet(rows, declared=Options(kind, header=0, kept_rows=kept, roles=roles), verbatim=True)


def bracketed(lines: list[str]) -> Sheet | None:
    """Points as a textbook writes “A = (1, 2)” and Python prints “[[1, 2], …”."""
    rows, name = Rows(), ""
    for line in map(str.strip, lines):
        if point := _POINT.fullmatch(halfwidth(line)):
            name = line[: point.end(1)].rstrip(" :=：＝")
            values = re.split(", +| +" if " " in point[2].strip() else ",", point[2].strip())
        # After a separator, “(1,5)” is an accountant's −1.5.
        if line and (not point or len(values) < 2 or name.endswith((",", ";", "\t"))):
            return None
        rows.append([] if not line else [name, *values] if name else values)
    roles: dict[int, Role] = {int(bool(name)): "measurement"}
    return Sheet(rows, declared=Options(header=-1, roles=roles)) if any(rows) else None
