"""The cells of an .xlsx workbook, as text."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

import openpyxl

from app.errors import InputError
from app.language import _
from app.limits import check_bytes


@contextmanager
def _explained() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except InputError:
        raise
    # openpyxl passes on whatever its zip and XML readers raise.
    except Exception as error:
        raise InputError(_("This is not a readable .xlsx workbook.")) from error


def _text(value: object) -> str:
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return "" if value is None else str(value)


def workbook_rows(
    content: bytes, name: str | None
) -> tuple[tuple[str, ...], str, Iterator[list[str]]]:
    """The sheets' names, the chosen one's, and its rows. By default, the first with numbers."""
    with _explained():
        check_bytes(sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist()))
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        sheets = {sheet.title: sheet for sheet in book.worksheets}
        for sheet in sheets.values():
            # Some programs record a wrong extent, which would cut the table short.
            sheet.reset_dimensions()
        numeric = (
            title
            for title, sheet in sheets.items()
            if sheet.sheet_state == "visible"
            and sum(
                any(isinstance(value, int | float) for value in row)
                for row in sheet.iter_rows(max_row=50, values_only=True)
            )
            > 1
        )
        name = name or next(numeric, book.worksheets[0].title)
    if name not in sheets:
        message = _("There is no sheet “{name}”. The sheets are: {names}.")
        raise InputError(message.format(name=name, names=", ".join(sheets)))

    def rows() -> Iterator[list[str]]:
        with _explained():
            for row in sheets[name].iter_rows(values_only=True):
                yield list(map(_text, row))

    return tuple(sheets), name, rows()
