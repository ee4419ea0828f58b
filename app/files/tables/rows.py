"""Rows of cells, and how lines of text are split into them."""

import csv
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import zip_longest
from typing import Any

from app.files.tables.doubt import Doubt
from app.files.tables.numerals import is_number, is_text
from app.files.tables.options import Options

Rows = list[list[str]]

PADDING = " \t\r\n\u00a0\u3000\u200b\ufeff"
_WORD = re.compile(r'"((?:[^"]|"")*)"|(\S+)')
# Clustal and R's data.table put “1:” before the first name.
_ORDINAL = re.compile(r"^ *[0-9]+:(?= +(?![-+.0-9]+\s)\S)")
_CONSOLE = re.compile(r">( [A-Za-z].*| *)|(\s+<[a-z]{3,4}>)+\s*")


@dataclass(frozen=True)
class Sheet:
    """Rows keep their places in the file, blank ones included, so messages can count them."""

    rows: Sequence[list[str]]
    delimiter: str = ","
    names: tuple[str, ...] = ()
    """A workbook's sheets."""
    name: str = ""
    hidden: Sequence[int] = ()
    doubts: Sequence[Doubt] = ()
    declared: Options = field(default_factory=Options)
    """What the file says about itself."""
    verbatim: bool = False
    """Dendrostep wrote it, and its names need no tidying."""


def tidied(row: Iterable[str]) -> list[str]:
    cells = [cell.strip(PADDING) for cell in row]
    return cells if any(cells) else []


def padded(row: list[str], width: int) -> list[str]:
    return row + [""] * (width - len(row))


def split(line: str, delimiter: str) -> list[str]:
    if '"' not in line:
        cells = line.split(delimiter.strip(" ") or None)
        # Stripping takes longer than splitting, and most large files have nothing to strip.
        bare = not any(mark in line for mark in PADDING if mark != delimiter) and any(cells)
        return cells if bare else tidied(cells)
    if delimiter != " ":
        return tidied(next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)))
    return tidied(bare or quoted.replace('""', '"') for quoted, bare in _WORD.findall(line))


class Lines(Sequence[list[str]]):
    """The rows of a large file, each split only when it is looked at."""

    def __init__(self, lines: list[str], delimiter: str) -> None:
        self.lines, self._row = lines, lru_cache(6)(lambda row: split(lines[row], delimiter))
        # The last few cells of a line's beginning may be the pieces of a quoted one.
        self.beginning = lru_cache(64)(lambda row: split(lines[row][:20_000], delimiter)[:-50])

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, row: Any) -> Any:
        return self._row(row)

    def sample(self) -> Rows:
        """A few rows from all over the file; fewer if they are long."""
        step = len(self) // (12 if max(map(len, self.lines), default=0) < 100_000 else 4) + 1
        return [self[row] for row in range(step // 2, len(self), step)]


def cell_at(rows: Sequence[list[str]], row: int, column: int) -> str:
    """Empty past the row's end. Near its beginning, a very long line is not split whole."""
    near = rows.beginning(row) if isinstance(rows, Lines) else []
    return "".join(near[column : column + 1] or rows[row][column : column + 1])


def _without_console(lines: list[str]) -> list[str]:
    """R's prompt, a tibble's row of types, and the attributes that follow a matrix."""
    end = next((at for at, line in enumerate(lines) if line.startswith('attr(,"')), len(lines))
    return ["" if _CONSOLE.fullmatch(line) else line for line in lines[:end]]


def spaced_rows(lines: list[str]) -> Rows:
    """Between spaces, “New York 70 90” has a word more than “Paris 50 60”, but no cell more."""
    lines = [_ORDINAL.sub(lambda n: " " * len(n[0]), line.removesuffix("  \\")) for line in lines]
    lines = _without_console(lines)
    rows = [split(line, " ") for line in lines]
    worded = [index for index, row in enumerate(rows) if not any(map(is_number, row))]
    ends, done = [i for i in worded if not lines[i][:1].strip()] + [len(rows)], set[int]()
    for top in worded[:200]:
        block = range(top, next(end for end in ends if end > top + 1 or end == len(rows)))
        if top in done or len(block) < 3:
            continue
        # A note below the table may reach across a gap, and so join two columns.
        counts = [sum(not is_text(word) for word in rows[index]) for index in block]
        median = sorted(counts)[len(counts) // 2]
        last = max(at for at, count in enumerate(counts) if 2 * count > median or at < 3)
        stops = dict.fromkeys([block.stop, top + last + 1])
        cuts = (_aligned(lines[top:stop]) or [] for stop in stops)
        if cut := max(cuts, key=lambda each: len(each and each[0])):
            rows[top : top + len(cut)], done = cut, {*done, *range(top, top + len(cut))}
    starts = {
        index: next(i for i, word in enumerate(row) if i and not is_text(word))
        for index, row in enumerate(rows)
        if index not in done and row[1:] and not is_text(row[-1]) and row[0][:1] != "#"
    }
    fewest = min(starts.values(), default=1)
    lengths = [len(rows[index]) for index, start in starts.items() if start == fewest]
    # In a row as long as all the plain ones, a second word is a bad cell.
    usual = lengths[0] if len(lengths) > 1 and len(set(lengths)) == 1 else None
    for index, start in starts.items():
        if start > fewest and len(rows[index]) != usual:
            rows[index][: start - fewest + 1] = [" ".join(rows[index][: start - fewest + 1])]
    return rows


def _aligned(lines: list[str]) -> Rows | None:
    """Cut where every line has a gap, if the header, which comes first, bears the cuts out."""
    if len(lines[0]) > 500 or re.search(r'["\t\u3000]', "".join(lines[:3])):
        return None
    # A kanji takes two places.
    lines = [re.sub("[\u3000-\ud7af\uff01-\uff60]", "\\g<0>\0", line) for line in lines]
    ink = "".join(" x"[set(each) != {" "}] for each in zip_longest(*lines, fillvalue=" "))
    cuts = [span.span() for span in re.finditer("x+", ink)]
    # A name has spaces where no header stands above it, and a header where nothing is below.
    while len(cuts) > 1 and not lines[0][slice(*cuts[1])].strip():
        cuts[:2] = [(0, cuts[1][1])]
    for at in reversed(range(1, len(cuts) - 1)):
        (start, end), (after, last) = cuts[at : at + 2]
        if after == end + 1 and not any(line[start:end].strip() for line in lines[1:]):
            cuts[at : at + 2] = [(start, last)]
    rows = [[line[a:b].replace("\0", "").strip() for a, b in cuts] for line in lines]
    cells = (cell.split() for row in rows[1:] for cell in row if " " in cell)
    merged = any(not is_text(each[0]) or sum(map(is_number, each)) > 1 for each in cells)
    headed = cuts[1:] and all(rows[0][1:]) and " " not in rows[0][0]
    return rows if headed and not merged and sum(any(row[1:]) for row in rows) > 2 else None


def joined_blocks(rows: Rows) -> Rows:
    """R and pandas print a wide table in blocks, each with a header and the same row names."""
    filled = [row for row in rows if row]
    names = [row[0] for row in filled]
    for top in (top for top in range(min(3, len(names) - 4)) if names[top + 1] in names[top + 4 :]):
        height = names.index(names[top + 1], top + 4) - top - 1
        blocks = [filled[at : at + height] for at in range(top, len(filled), height)]
        headers = [list(filter(None, block[0])) for block in blocks]
        sides = {tuple(row[0] for row in block[1:]) for block in blocks}
        is_new = len({"".join(header[:1]) for header in headers}) == len(blocks)
        no_corner = len(headers[0]) == max(sum(map(bool, row[1:])) for row in blocks[0][1:])
        if len(sides) == 1 and len(set(*sides)) == height - 1 and is_new and no_corner:
            joined = [[name] for name in ("", *names[top + 1 : top + height])]
            for header, block in zip(headers, blocks, strict=True):
                for row, cells in zip(joined, [["", *header], *block[1:]], strict=True):
                    row += padded(cells[1:], len(header))
            return filled[:top] + joined if len(set(map(len, joined))) == 1 else rows
    return rows
