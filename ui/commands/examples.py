"""dendrostep examples"""

from argparse import ArgumentParser, Namespace

from app.examples import EXAMPLES
from app.language import _


def add_options(parser: ArgumentParser) -> None:
    """It has none of its own."""


def run(arguments: Namespace) -> int:
    for name, example in EXAMPLES.items():
        print(f"{name:<11}{_(example.title)}: {_(example.watch_for)}")
    return 0
