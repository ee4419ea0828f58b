"""The options that overrule how a table is read."""

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING, get_args

from algorithm.dataset import Dataset
from app.errors import InputError
from app.files.tables.doubt import Doubt
from app.files.tables.options import Content, Options, Role
from app.language import _
from ui.commands.values import whole_number

if TYPE_CHECKING:
    from app.files.tables.reading import Source

_DELIMITERS = {"tab": "\t", "space": " "}
_ROLE_OPTIONS: dict[Role, str] = {
    "label": "--labels",
    "measurement": "--measure",
    "group": "--groups",
    "left out": "--skip-columns",
}


def _places(text: str) -> list[int]:
    """1,3-5 as places counted from 0."""
    ends = [
        [whole_number(1, 2_000_000)(end.strip()) for end in part.split("-", 1)]
        for part in text.split(",")
    ]
    return [place for span in ends for place in range(min(span) - 1, max(span))]


def add_table_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group(
        _("overruling how a table is read (rows and columns count from 1)")
    ).add_argument
    add("--input", choices=get_args(Content), help=_("what the numbers are"))
    add("--transpose", action="store_true", help=_("the items are in columns"))
    add("--skip-incomplete", action="store_true", help=_("leave out items with a missing value"))
    add("--sheet", metavar="NAME", help=_("the workbook’s sheet"))
    add("--encoding", metavar="NAME")
    add(
        "--delimiter",
        choices=(",", ";", "|", "tab", "space"),
        metavar="MARK",
        help=", ; | tab space",
    )
    add("--decimal", choices=(".", ","), metavar="MARK", help=_("the decimal mark"))
    add(
        "--header",
        type=whole_number(0, 2_000_000),
        metavar="ROW",
        help=_("the row of column names; 0 for none"),
    )
    add(
        "--labels",
        type=lambda text: _places(text)[:1],
        default=[],
        metavar="COLUMN",
        help=_("the column of item names"),
    )
    for name, text in (
        ("--measure", _("columns to use as measurements")),
        ("--groups", _("columns to use as groups")),
        ("--skip-columns", _("columns to leave out")),
        ("--skip-rows", _("rows to leave out")),
        ("--keep-rows", _("rows to use as items")),
    ):
        add(name, type=_places, action="extend", default=[], metavar="1,3-5", help=text)


def table_options(arguments: Namespace) -> Options:
    roles: dict[int, Role] = {}
    for role, option in _ROLE_OPTIONS.items():
        roles |= dict.fromkeys(getattr(arguments, option[2:].replace("-", "_")), role)
    return Options(
        arguments.input,
        arguments.sheet,
        arguments.encoding,
        _DELIMITERS.get(arguments.delimiter, arguments.delimiter),
        arguments.decimal,
        None if arguments.header is None else arguments.header - 1,
        frozenset(arguments.skip_rows),
        frozenset(arguments.keep_rows),
        roles,
        arguments.transpose,
        arguments.skip_incomplete,
    )


def _as_typed(options: Options) -> str:
    """The options that answer a doubt, as the command line takes them."""
    values = [
        ("--input", options.kind),
        ("--sheet", options.sheet and f'"{options.sheet}"'),
        ("--delimiter", options.delimiter and f'"{options.delimiter}"'),
        ("--decimal", options.decimal),
        ("--header", None if options.header is None else options.header + 1),
        *(("--skip-rows", row + 1) for row in options.skipped_rows),
        *(("--keep-rows", row + 1) for row in options.kept_rows),
        *((_ROLE_OPTIONS[role], column + 1) for column, role in options.roles.items()),
    ]
    return " ".join(f"{name} {value}" for name, value in values if value is not None)


def table_data(source: "Source") -> Dataset:
    """A table with two likely readings is refused, with the option for each."""
    try:
        return source.reading.data
    except Doubt as doubt:
        ways = (f"{each.text}: {_as_typed(each.options)}" for each in doubt.candidates)
        message = _("{reason} Say how to read it. {ways}")
        raise InputError(message.format(reason=doubt, ways=" | ".join(ways))) from None
