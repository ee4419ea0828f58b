"""dendrostep examples"""

from argparse import Namespace

from app.examples import EXAMPLES
from app.language import _


def run(arguments: Namespace) -> int:
    for name, example in EXAMPLES.items():
        print(f"{name:<11}{_(example.title)}: {_(example.watch_for)}")
    return 0
