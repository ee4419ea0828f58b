"""dendrostep sheet"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from app.jobs import unwatched
from app.language import _
from app.practice.problems import Recipe
from ui.commands.options import add_clustering, add_paper
from ui.commands.values import whole_number
from ui.common.launch import application


def add_options(parser: ArgumentParser) -> None:
    add_paper(parser)
    add = parser.add_argument
    add("-o", "--output", required=True, metavar="DIR")
    add("--seed", type=whole_number(0, 10**9 - 1), required=True, metavar="S")
    add("--items", type=whole_number(4, 8), default=5, metavar="N", help=_("4 to 8; default: 5"))
    add("--variants", type=whole_number(1, 500), default=1, metavar="V", help=_("default: 1"))
    add(
        "--input",
        choices=("points", "distances"),
        default="points",
        help=_("what the problems give"),
    )
    add("--ties", action="store_true", help=_("give each problem a tie"))
    add("--format", choices=("pdf", "html", "tex"), default="pdf")
    add_clustering(parser, measuring=False)


def run(arguments: Namespace) -> int:
    application(on_screen=False)
    from ui.export.files import write_sheets

    recipe = Recipe(
        arguments.seed, arguments.method or "ward", arguments.items, arguments.input, arguments.ties
    )
    scale, suffix = arguments.scale or "distance", f".{arguments.format}"
    write_sheets(
        Path(arguments.output),
        recipe,
        arguments.variants,
        scale,
        suffix,
        arguments.paper,
        unwatched,
    )
    return 0
