"""The commands and their options."""

import math
from argparse import ArgumentParser, ArgumentTypeError, RawDescriptionHelpFormatter
from collections.abc import Callable
from typing import NoReturn

from algorithm.leaf_order import ORDERS
from algorithm.measurements import METRICS
from algorithm.methods import METHODS
from algorithm.scales import SCALES
from app.errors import InputError
from app.examples import EXAMPLES
from app.language import LANGUAGES, N_, _
from app.lesson.numbers import MOST_DECIMALS

COMMANDS = {
    "steps": N_("Print every matrix and the arithmetic of every update"),
    "linkage": N_("Print SciPy’s linkage matrix as CSV"),
    "cut": N_("Print each item’s cluster as CSV"),
    "check": N_("Mark hand calculations"),
    "export": N_("Write a worked solution, slides, a figure or a tree"),
    "sheet": N_("Write problem sheets with their keys"),
    "examples": N_("List the built-in examples"),
}
PANELS = ("dendrogram", "matrix", "formula", "points", "heights")


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(
            _("{problem}. See {command} --help.").format(problem=message, command=self.prog)
        )


def _whole(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and low <= int(text) <= high):
            raise ArgumentTypeError(
                _("“{text}” is not a whole number from {low} to {high}").format(
                    text=text, low=low, high=high
                )
            )
        return int(text)

    return parse


def _real(positive: bool) -> Callable[[str], float]:
    def parse(text: str) -> float:
        try:
            if 0 <= (value := float(text)) < math.inf and (value or not positive):
                return value
        except ValueError:
            pass
        message = (
            _("“{text}” is not a number above 0")
            if positive
            else _("“{text}” is not a number of 0 or more")
        )
        raise ArgumentTypeError(message.format(text=text))

    return parse


def _tie(text: str) -> tuple[int, int]:
    step, colon, pair = text.partition(":")
    if not colon:
        raise ArgumentTypeError(_("“{text}” is not STEP:N, such as 3:2").format(text=text))
    return _whole(1, 10**8)(step), _whole(1, 10**8)(pair)


def _places(text: str) -> list[int]:
    """1,3-5 as places counted from 0."""
    ends = [
        [_whole(1, 2_000_000)(end.strip()) for end in part.split("-", 1)]
        for part in text.split(",")
    ]
    return [place for span in ends for place in range(min(span) - 1, max(span))]


def _methods(text: str) -> list[str]:
    names = list(dict.fromkeys(text.split(",")))
    if not set(names) <= set(METHODS):
        raise ArgumentTypeError(_("the methods are {methods}").format(methods=", ".join(METHODS)))
    return names


def _add_clustering(parser: ArgumentParser, measuring: bool = True) -> None:
    add = parser.add_argument_group(_("clustering")).add_argument
    add("--method", choices=METHODS, help=_("default: ward"))
    add("--scale", choices=SCALES, help=_("default: distance"))
    if measuring:
        add("--metric", choices=(*METRICS, "manhattan"), metavar="NAME", help=", ".join(METRICS))
        add("--p", type=_real(True), help=_("Minkowski’s exponent"))
        add("--standardize", action="store_true", help=_("measure z-scores"))
        add(
            "--tie",
            type=_tie,
            action="append",
            default=[],
            metavar="STEP:N",
            help=_("at merge STEP take the Nth tied pair"),
        )
        add("--decimals", type=_whole(0, MOST_DECIMALS), metavar="N", help=_("decimals to show"))


def _add_data(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", metavar="FILE", help=_("a table or a lesson; - for standard input")
    )
    parser.add_argument("--example", choices=EXAMPLES, help=_("default: students"))
    parser.add_argument(
        "--problem", metavar="CODE", help=_("a generated problem, such as W5P-1234")
    )
    _add_clustering(parser)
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
        type=_whole(0, 2_000_000),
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


def _add_cut(parser: ArgumentParser) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    add("--clusters", type=_whole(1, 10**6), metavar="K", help=_("cut into exactly K clusters"))
    add("--height", type=_real(False), metavar="H", help=_("cut at height H"))


def _add_export(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", "--output", required=True, metavar="OUT", help=".pdf .html .tex .png .svg .nwk")
    add("--slides", action="store_true", help=_("16:9 slides, one page a beat"))
    add(
        "--compare",
        type=_methods,
        nargs="?",
        const=[],
        metavar="METHODS",
        help=_("several methods, joined by commas; default: the four headline methods"),
    )
    add("--panel", choices=PANELS, default=PANELS[0], help=_("what a figure shows"))
    add(
        "--beat",
        type=_whole(1, 10**6),
        metavar="N",
        help=_("a figure’s beat, numbered as the slides are"),
    )
    add("--order", choices=ORDERS, help=_("leaf order"))
    add("--sideways", action="store_true", default=None, help=_("lay the tree on its side"))
    _add_cut(parser)


def _add_sheet(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", "--output", required=True, metavar="DIR")
    add("--seed", type=_whole(0, 10**9 - 1), required=True, metavar="S")
    add("--items", type=_whole(4, 8), default=5, metavar="N", help=_("4 to 8; default: 5"))
    add("--variants", type=_whole(1, 500), default=1, metavar="V", help=_("default: 1"))
    add(
        "--input",
        choices=("points", "distances"),
        default="points",
        help=_("what the problems give"),
    )
    add("--ties", action="store_true", help=_("give each problem a tie"))
    add("--format", choices=("pdf", "html", "tex"), default="pdf")
    _add_clustering(parser, measuring=False)


def parser_for(command: str) -> ArgumentParser:
    """`window` stands for no command."""
    listed = "\n".join(f"  {name:<10}{_(text)}" for name, text in COMMANDS.items())
    parser = _Parser(
        "dendrostep" if command == "window" else f"dendrostep {command}",
        usage="%(prog)s [options]"
        if command in ("sheet", "examples")
        else "%(prog)s [FILE] [options]",
        description=_(COMMANDS[command])
        if command in COMMANDS
        else _("Opens the window. The other commands need no display:") + f"\n\n{listed}",
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--lang", choices=LANGUAGES, help=_("default: the system’s language"))
    if command not in ("sheet", "examples"):
        _add_data(parser)
    if command in ("steps", "check"):
        parser.add_argument("--json", action="store_true", help=_("for scripts"))
    if command == "check":
        parser.add_argument(
            "--answers",
            nargs="+",
            action="extend",
            required=True,
            metavar="FILE",
            help=_("answers files, or a folder of them"),
        )
    if command in ("export", "sheet"):
        parser.add_argument("--paper", choices=("a4", "letter"), type=str.lower, default="a4")
    if extra := {"cut": _add_cut, "export": _add_export, "sheet": _add_sheet}.get(command):
        extra(parser)
    return parser
