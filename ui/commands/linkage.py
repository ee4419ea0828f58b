"""dendrostep linkage"""

from argparse import ArgumentParser, Namespace

from app.files.spreadsheet import linkage_rows
from app.handouts.code_snippets import tie_warning
from ui.commands.arguments import Input, note
from ui.commands.options import add_data
from ui.commands.output import Output, add_output


def add_options(parser: ArgumentParser) -> None:
    add_data(parser)
    add_output(parser)


def run(arguments: Namespace) -> int:
    output = Output(arguments)
    given = Input(arguments, keep="none")
    given.print_notes()
    note(tie_warning(given.replay))
    output.write_rows(linkage_rows(given.replay))
    return 0
