"""dendrostep cut"""

import sys
from argparse import ArgumentParser, Namespace

from app.errors import InputError
from app.explain.narration import tie_split_note
from app.files.spreadsheet import as_csv, membership_rows
from app.language import _
from ui.commands.arguments import Input, note
from ui.commands.options import add_cut, add_data


def add_options(parser: ArgumentParser) -> None:
    add_data(parser)
    add_cut(parser)


def run(arguments: Namespace) -> int:
    given = Input(arguments)
    if given.lesson.cut is None:
        raise InputError(_("Say where to cut, with --clusters K or --height H."))
    kept = given.replay.kept_merges(given.lesson.cut)
    given.print_notes()
    note(tie_split_note(given.replay, kept))
    sys.stdout.write(as_csv(membership_rows(given.replay, kept)))
    return 0
