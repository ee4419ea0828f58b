"""dendrostep cut"""

import sys
from argparse import Namespace

from app.errors import InputError
from app.files.spreadsheet import as_csv, membership_rows
from app.language import _
from app.lesson.narration import tie_split_note
from ui.commands.arguments import Input, note


def run(arguments: Namespace) -> int:
    given = Input(arguments)
    if given.lesson.cut is None:
        raise InputError(_("Say where to cut, with --clusters K or --height H."))
    kept = given.replay.kept_merges(given.lesson.cut)
    given.print_notes()
    note(tie_split_note(given.replay, kept))
    sys.stdout.write(as_csv(membership_rows(given.replay, kept)))
    return 0
