"""The options that overrule how a table is read."""

from argparse import ArgumentParser, Namespace

from app.files.tables.options import Options, Role
from app.language import _
from ui.commands.values import whole_number

_DELIMITERS = {"tab": "\t", "space": " "}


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
    add("--input", choices=("points", "distances"))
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
    chosen: dict[Role, list[int]] = {
        "label": arguments.labels,
        "measurement": arguments.measure,
        "group": arguments.groups,
        "left out": arguments.skip_columns,
    }
    for role, columns in chosen.items():
        roles |= dict.fromkeys(columns, role)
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
    )
