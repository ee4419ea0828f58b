"""Labels that can be told apart."""

from collections import Counter
from collections.abc import Sequence
from itertools import count

from app.files.spreadsheet import unguarded


def one_line(cell: str) -> str:
    """A cell can hold line breaks and control codes; a name cannot."""
    if cell.isprintable():
        return unguarded(cell)
    spaced = "".join(" " if c < " " or c in "\x7f\x85\u2028\u2029" else c for c in cell)
    return unguarded(" ".join(filter(None, spaced.split(" "))))


def distinct(cells: Sequence[str]) -> tuple[str, ...]:
    """Repeated names become Kim #1 and Kim #2, and a blank one becomes its item's number."""
    names = [one_line(cell) or str(number) for number, cell in enumerate(cells, 1)]
    repeats = Counter(names)
    numbering = {name: count(1) for name, times in repeats.items() if times > 1}

    def numbered(name: str) -> str:
        return next(new for n in numbering[name] if (new := f"{name} #{n}") not in repeats)

    return tuple(numbered(name) if name in numbering else name for name in names)
