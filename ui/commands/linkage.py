"""dendrostep linkage"""

import sys
from argparse import ArgumentParser, Namespace

from app.files.spreadsheet import as_csv, linkage_rows
from app.handouts.code_snippets import tie_warning
from ui.commands.arguments import Input, note
from ui.commands.options import add_data


def add_options(parser: ArgumentParser) -> None:
    add_data(parser)


def run(arguments: Namespace) -> int:
    given = Input(arguments)
    given.print_notes()
    note(tie_warning(given.replay))
    sys.stdout.write(as_csv(linkage_rows(given.replay)))
    return 0
