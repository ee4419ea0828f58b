"""How the user overrules the reading of a table, and how a reading points at a cell."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from algorithm.dataset import Kind
from app.errors import InputError

Role = Literal["label", "measurement", "group", "left out"]


@dataclass(frozen=True)
class Options:
    """Rows and columns are counted from 0, as they stand in the file. None leaves it to us."""

    kind: Kind | None = None
    sheet: str | None = None
    encoding: str | None = None
    delimiter: str | None = None
    decimal: str | None = None
    header: int | None = None
    """The row of column names, or −1 for none."""
    skipped_rows: frozenset[int] = frozenset()
    kept_rows: frozenset[int] = frozenset()
    """Items, even if they look like a header, a total or a note."""
    roles: Mapping[int, Role] = field(default_factory=dict)


class CellError(InputError):
    def __init__(self, message: str, row: int, column: int) -> None:
        super().__init__(message)
        self.row, self.column = row, column
