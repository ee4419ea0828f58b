"""dendrostep export"""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from app.errors import InputError
from app.files.disk import checked_suffix, write_atomically
from app.handouts.newick import as_newick
from app.handouts.panels import panels
from app.jobs import unwatched
from app.language import _
from app.lesson.beats import Beat, Beats
from app.lesson.lesson import Lesson
from app.lesson.moment import Moment
from app.lesson.replay import Replay
from app.lesson.results import compute
from ui.commands.arguments import Input, note
from ui.desktop.launch import application

_DOCUMENTS, _FIGURES = (".pdf", ".html", ".tex"), (".png", ".svg")


def _beat(arguments: Namespace, lesson: Lesson) -> Beat:
    """By default, where the panel has most to show."""
    beats = Beats(len(lesson.data))
    if arguments.beat is None:
        update = Beat("update") if beats.merges > 1 else Beat("find")
        return {"matrix": Beat("find"), "formula": update}.get(arguments.panel, beats.last)
    if arguments.beat > len(beats):
        raise InputError(_("There are only {count} beats.").format(count=len(beats)))
    return beats[arguments.beat - 1]


def run(arguments: Namespace) -> int:
    path = Path(arguments.output)
    suffix = checked_suffix(
        path, [".pdf"] if arguments.slides else [*_DOCUMENTS, *_FIGURES, ".nwk"]
    )
    if suffix == ".nwk" and arguments.compare is not None:
        raise InputError(_("A Newick file holds one tree, so leave out --compare."))
    given = Input(arguments)
    lesson = given.lesson
    if suffix == ".nwk":
        write_atomically(path, as_newick(given.replay).encode())
        given.print_notes()
        return 0

    methods = (
        [lesson.method]
        if arguments.compare is None
        else arguments.compare or list(lesson.comparable())
    )
    beat, results = _beat(arguments, lesson), compute(lesson, methods)
    application(on_screen=False)
    from ui.drawing.fonts import missing_font_advice
    from ui.export.files import write_figure, write_handout

    replays = [Replay(lesson, results, method) for method in methods]
    if suffix in _DOCUMENTS:
        write_handout(path, lesson, methods, results, arguments.slides, arguments.paper, unwatched)
    else:
        moments = (Moment(replay, replace(lesson, beat=beat)) for replay in replays)
        write_figure(path, [panels(moment)[arguments.panel] for moment in moments])
    given.replay = replays[0]
    given.print_notes()
    note(missing_font_advice(lesson.data))
    return 0
