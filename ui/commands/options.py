"""The options that several commands share."""

from argparse import ArgumentParser, ArgumentTypeError

from algorithm.methods import METHODS
from algorithm.metrics import METRICS
from algorithm.scales import SCALES
from app.examples import EXAMPLES
from app.language import _
from app.lesson.numbers import MOST_DECIMALS
from ui.commands.table_options import add_table_options
from ui.commands.values import non_negative_number, positive_number, whole_number


def _tie(text: str) -> tuple[int, int]:
    step, colon, pair = text.partition(":")
    if not colon:
        raise ArgumentTypeError(_("“{text}” is not STEP:N, such as 3:2").format(text=text))
    return whole_number(1, 10**8)(step), whole_number(1, 10**8)(pair)


def _add_clustering(parser: ArgumentParser) -> None:
    add = parser.add_argument_group(_("clustering")).add_argument
    add("--method", choices=METHODS, help=_("default: ward; average is UPGMA"))
    add("--scale", choices=SCALES, help=_("default: distance"))
    add("--metric", choices=(*METRICS, "manhattan"), metavar="NAME", help=", ".join(METRICS))
    add("--p", type=positive_number, help=_("Minkowski’s exponent"))
    add("--standardize", action="store_true", help=_("measure z-scores"))
    add(
        "--tie",
        type=_tie,
        action="append",
        default=[],
        metavar="STEP:N",
        help=_("at merge STEP take the Nth tied pair"),
    )
    add("--decimals", type=whole_number(0, MOST_DECIMALS), metavar="N", help=_("decimals to show"))


def add_data(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", metavar="FILE", help=_("a table or a lesson; - for standard input")
    )
    parser.add_argument("--example", choices=EXAMPLES, help=_("default: students"))
    parser.add_argument(
        "--problem", metavar="CODE", help=_("a generated problem, such as W5P-1234")
    )
    _add_clustering(parser)
    add_table_options(parser)


def add_cut(parser: ArgumentParser) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    add(
        "--clusters",
        type=whole_number(1, 10**6),
        metavar="K",
        help=_("cut into exactly K clusters"),
    )
    add("--height", type=non_negative_number, metavar="H", help=_("cut at height H"))


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help=_("for scripts"))


def add_paper(parser: ArgumentParser) -> None:
    parser.add_argument("--paper", choices=("a4", "letter"), type=str.lower, default="a4")
