"""Labels that can be told apart."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import count

from app.files.spreadsheet import unguarded


def one_line(cell: str) -> str:
    """A cell can hold line breaks and control codes; a name cannot."""
    if not cell.isprintable():
        spaced = "".join(" " if c < " " or c in "\x7f\x85\u2028\u2029" else c for c in cell)
        cell = " ".join(filter(None, spaced.split(" ")))
    return unguarded(cell)


def quoted(cell: str) -> str:
    """Short enough for a message."""
    text = " ".join(cell.split())
    return text if len(text) <= 40 else text[:39] + "…"


def distinct(cells: Sequence[str], tidy: Callable[[str], str] = one_line) -> tuple[str, ...]:
    """Repeated names become Kim #1 and Kim #2, and a blank one becomes its item's number."""
    names = [tidy(cell) or str(number) for number, cell in enumerate(cells, 1)]
    repeats = Counter(names)
    numbering = {name: count(1) for name, times in repeats.items() if times > 1}

    def numbered(name: str) -> str:
        return next(new for n in numbering[name] if (new := f"{name} #{n}") not in repeats)

    return tuple(numbered(name) if name in numbering else name for name in names)
