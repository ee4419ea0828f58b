"""dendrostep cut"""

from argparse import ArgumentParser, Namespace

from app.errors import InputError
from app.explain.narration import tie_split_note
from app.files.spreadsheet import membership_rows
from app.language import _
from ui.commands.arguments import Input, note
from ui.commands.options import add_cut, add_data
from ui.commands.output import Output, add_output


def add_options(parser: ArgumentParser) -> None:
    add_data(parser)
    add_cut(parser)
    add_output(parser)


def run(arguments: Namespace) -> int:
    output = Output(arguments)
    given = Input(arguments, keep="ties")
    if given.lesson.cut is None:
        raise InputError(_("Say where to cut, with --clusters K or --height H."))
    kept = given.replay.kept_merges(given.lesson.cut)
    given.print_notes()
    note(tie_split_note(given.replay, kept))
    output.write_rows(membership_rows(given.replay, kept))
    return 0
