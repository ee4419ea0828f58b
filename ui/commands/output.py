"""`-o OUT`, for the commands that otherwise print their result."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from app.files.disk import check_output, write_atomically
from app.files.spreadsheet import Rows, as_csv, csv_file
from app.language import _


def add_output(parser: ArgumentParser) -> None:
    parser.add_argument("-o", "--output", metavar="OUT", help=_("default: standard output"))


def input_paths(arguments: Namespace) -> list[Path]:
    return [] if arguments.file is None else [Path(arguments.file)]


class Output:
    """Made before the work, so that a file that cannot be written is refused at once."""

    def __init__(self, arguments: Namespace) -> None:
        self._path = None if arguments.output in (None, "-") else Path(arguments.output)
        if self._path:
            check_output(self._path, input_paths(arguments))

    def write(self, text: str) -> None:
        if self._path:
            write_atomically(self._path, text.encode())
        else:
            sys.stdout.write(text)

    def write_rows(self, rows: Rows) -> None:
        if self._path:
            write_atomically(self._path, csv_file(rows))
        else:
            sys.stdout.write(as_csv(rows))
