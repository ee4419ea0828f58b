"""dendrostep sheet"""

from argparse import Namespace
from pathlib import Path

from app.jobs import unwatched
from app.practice.problems import Recipe
from ui.desktop.launch import application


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
