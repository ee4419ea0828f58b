"""dendrostep linkage"""

import sys
from argparse import Namespace

from app.files.spreadsheet import as_csv, linkage_rows
from app.lesson.calls import tie_warning
from ui.commands.arguments import Input, note


def run(arguments: Namespace) -> int:
    given = Input(arguments)
    given.print_notes()
    note(tie_warning(given.replay))
    sys.stdout.write(as_csv(linkage_rows(given.replay)))
    return 0
