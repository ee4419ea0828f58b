"""How the user overrules the reading of a table, and how a reading points at a cell."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from app.errors import InputError
from app.language import _

Role = Literal["label", "measurement", "group", "left out"]
Content = Literal["points", "distances", "pairs", "similarities", "squared"]


@dataclass(frozen=True)
class Options:
    """Rows and columns are counted from 0, as they stand in the file. None leaves it to us."""

    kind: Content | None = None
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
    transpose: bool = False
    skip_incomplete: bool = False

    def overruled_by(self, other: "Options") -> "Options":
        given = {name: v for name, v in vars(other).items() if v is not None and v is not False}
        given["skipped_rows"] = self.skipped_rows - other.kept_rows | other.skipped_rows
        given["kept_rows"] = self.kept_rows - other.skipped_rows | other.kept_rows
        given["roles"] = {**self.roles, **other.roles}
        return replace(self, **given)


class CellError(InputError):
    def __init__(self, message: str, row: int, column: int) -> None:
        super().__init__(message)
        self.row, self.column = row, column


def too_few() -> InputError:
    return InputError(_("Clustering needs at least two items, each with a row of numbers."))
