"""Recognising a distance matrix by its shape: square, upper or lower, with or without diagonal."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise

from app.files.tables.frames import Frame, Run, frames
from app.files.tables.numerals import is_missing, is_number, numeral
from app.files.tables.options import Options
from app.files.tables.words import Rows, counts_up, padded

Placed = dict[int, tuple[int, Run]]
"""For each item that has a row: the matrix column at which its run begins, and the run."""


class Evidence(IntEnum):
    """Why the rows are a matrix rather than points, weakest first."""

    NONE = 0
    DIAGONAL = 1
    """The diagonal is all zeros."""
    STAIRS = 2
    """Each row is one value longer, or one shorter, than the last."""
    NAMES = 3
    """The same names run along both sides."""


@dataclass(frozen=True)
class Square:
    frame: Frame
    labels: list[str]
    """One for each item, blank where the table gives none."""
    runs: Placed
    evidence: Evidence

    @property
    def size(self) -> int:
        return len(self.labels)

    @property
    def header(self) -> int | None:
        """None where the row above the values is only a title."""
        names_items = self.evidence == Evidence.NAMES or len(self.frame.top) >= max(
            2, self.size - 1
        )
        return self.frame.header if names_items else None

    def items(self) -> list[int]:
        """In the order of the rows, which a square's columns need not share."""
        return list(self.runs if len(self.runs) == self.size else range(self.size))

    def column(self, item: int, other: int) -> int:
        """The column of the file in which the row of `item` has its distance to `other`."""
        first, run = self.runs[item]
        columns = self.frame.columns
        return columns[min(max(run.start + other - first, 0), len(columns) - 1)]

    def item_columns(self) -> dict[int, int]:
        """The item that each column of the file stands for, going by the longest row."""
        first, run = max(self.runs.values(), key=lambda placed: len(placed[1].cells))
        places = enumerate(self.frame.columns[bool(self.frame.sides) :], bool(self.frame.sides))
        return {column: first + place - run.start for place, column in places}


def likeliest_square(rows: Rows, options: Options) -> Square | None:
    best = None
    for square in _squares(rows, options):
        if square.evidence == Evidence.NAMES:
            return square
        if not square.frame.needs_names and (best is None or square.evidence > best.evidence):
            best = square
    return best


def _squares(rows: Rows, options: Options) -> Iterator[Square]:
    for frame in frames(rows, options):
        runs = list(map(_trimmed, frame.runs))
        shapes = [*_triangles(frame, runs), *_full_square(frame, runs)]
        yield from (square for square in shapes if square.size > 1)


def _trimmed(run: Run) -> Run:
    """Without the blanks and dashes at either end."""

    def margin(cells: Iterable[str]) -> int:
        return next((i for i, c in enumerate(cells) if c and not is_missing(c)), len(run.cells))

    before = margin(run.cells)
    cells = run.cells[before : len(run.cells) - margin(reversed(run.cells))]
    return Run(run.row, run.start + before if cells else run.start, cells)


def _resized(run: Run, size: int) -> Run:
    return run if len(run.cells) == size else run._replace(cells=padded(run.cells[:size], size))


def _value(cell: str) -> float | None:
    """A blank or a dash on the diagonal stands for zero."""
    if is_missing(cell):
        return 0.0
    found = numeral(cell)
    return found.either_value() if found else None


def _full_square(frame: Frame, trimmed: list[Run]) -> Iterator[Square]:
    size = len(frame.runs)
    width = max(run.start + len(run.cells) for run in trimmed) - bool(frame.sides)
    if width > size:
        return
    runs = [_resized(run, size) for run in frame.runs]
    matched = _matched_by_name(frame)
    if matched and not _mirrors_first_row(frame.sides, runs):
        names, items = matched
        placed = {item: (0, run) for item, run in zip(items, runs, strict=True)}
        yield Square(frame, names, placed, Evidence.NAMES)
    elif width == size:
        zeros = all(_value(run.cells[item]) == 0 for item, run in enumerate(runs))
        # “x, y” above (0, 1) and (1, 0) heads two points.
        evident = zeros and (size > 2 or len(frame.top) not in (2, 3))
        placed = {item: (0, run) for item, run in enumerate(runs)}
        evidence = Evidence.DIAGONAL if evident else Evidence.NONE
        yield Square(frame, _labels(frame, size), placed, evidence)


def _matched_by_name(frame: Frame) -> tuple[list[str], list[int]] | None:
    """The columns' names, and each row's place among them: rows may come in another order."""
    sides = frame.sides
    for top in frame.tops() if sides else []:
        if top == sides:
            return top, list(range(len(top)))
        if sorted(top) == sorted(set(sides)) and len(top) == len(sides):
            return top, list(map(top.index, sides))
    return None


def _mirrors_first_row(sides: list[str], runs: list[Run]) -> bool:
    """With a blank diagonal and no labels, the first row and column match as labels would."""
    if not all(map(is_number, sides)) or any(run.cells[item] for item, run in enumerate(runs)):
        return False
    numbers = [_value(side) or 0 for side in sides]
    in_sequence = all(after - before == 1 for before, after in pairwise(numbers))
    return not (counts_up(sides) or (in_sequence and len(sides) > 2))


def _labels(frame: Frame, size: int) -> list[str]:
    """From whichever side names every item."""
    return next((names for names in (frame.sides, frame.top) if len(names) == size), [""] * size)


def _triangles(frame: Frame, runs: list[Run]) -> Iterator[Square]:
    rows = len(runs)
    for lower in (True, False):
        lengths = [len(run.cells) for run in (runs if lower else runs[::-1])]
        if lengths == list(range(rows)):
            yield _triangle(frame, runs, lower, rows, diagonal=False)
        elif lengths == list(range(1, rows + 1)):
            # Either the diagonal is given, or the row that would be empty is left out, as R does.
            likely = _ends_on_diagonal(runs, lower)
            for diagonal in (likely, not likely):
                yield _triangle(frame, runs, lower, rows if diagonal else rows + 1, diagonal)


def _triangle(frame: Frame, runs: list[Run], lower: bool, size: int, diagonal: bool) -> Square:
    placed: Placed
    if lower:
        placed = {item: (0, run) for item, run in enumerate(runs, size - len(runs))}
    else:
        placed = {item: (item if diagonal else item + 1, run) for item, run in enumerate(runs)}
    if names := _shared_names(frame, lower, size):
        return Square(frame, names, placed, Evidence.NAMES)
    labels = _labels(frame, size)
    if frame.sides and not any(labels):
        labels = ["", *frame.sides] if lower else [*frame.sides, ""]
    evident = diagonal == _ends_on_diagonal(runs, lower) and _names_allow(frame, size)
    return Square(frame, labels, placed, Evidence.STAIRS if evident else Evidence.NONE)


def _shared_names(frame: Frame, lower: bool, size: int) -> list[str] | None:
    """Every item's name, if both sides agree. Each may lack the name that has no values."""
    # An upper triangle read backwards is a lower one.
    way = 1 if lower else -1
    for top in (top[::way] for top in frame.tops()):
        names = top[: size - len(frame.sides)] + frame.sides[::way]
        overlap = len(top) + len(frame.sides) > size
        if overlap and len(names) == size and top in (names, names[:-1]):
            return names[::way]
    return None


def _ends_on_diagonal(runs: list[Run], lower: bool) -> bool:
    """The sloping edge is zeros, or else the ones of a similarity, which no value exceeds."""
    edge = {_value(run.cells[-1 if lower else 0]) for run in runs if run.cells}
    if edge == {1} and len(runs) > 2:
        return all((_value(cell) or 0) <= 1 for cell in runs[-1 if lower else 0].cells)
    return edge == {0}


def _names_allow(frame: Frame, size: int) -> bool:
    """Whether a staircase is more than a few points with values missing."""
    rows, has_header = len(frame.runs), len(frame.top) > 1
    if rows < 2 or len(frame.sides) not in (0, size):
        return False
    if not has_header or rows > 3:
        return True
    # The header names every item, abbreviated perhaps, or it is a title.
    return len(frame.top) != size - 1 + bool(frame.sides)
