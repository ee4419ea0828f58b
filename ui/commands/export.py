"""dendrostep export"""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import replace
from pathlib import Path

from algorithm.leaf_order import ORDERS
from algorithm.methods import METHODS
from app.errors import InputError
from app.files.disk import check_output, checked_suffix, write_atomically
from app.handouts.newick import as_newick, newick_note
from app.jobs import unwatched
from app.language import _
from app.lesson.beat_state import BeatState
from app.lesson.beats import Z_SCORES, Beat, Beats
from app.lesson.lesson import Lesson
from app.lesson.matching import matched, with_equal_decimals
from app.lesson.replay import Replay
from app.lesson.results import compute
from app.lesson.topics import TOPICS
from app.scenes.panels import ReplayPanels
from ui.commands.arguments import Input
from ui.commands.options import add_cut, add_data, add_paper
from ui.commands.output import input_paths
from ui.commands.values import whole_number
from ui.common.launch import application

_DOCUMENTS, _FIGURES = (".pdf", ".html", ".tex"), (".png", ".svg")
_NEED_NO_CUT = ("branches", "cophenetic", "shares")
_PANELS = (*ReplayPanels.FIGURES, *TOPICS)


def _methods(text: str) -> list[str]:
    names = list(dict.fromkeys(text.split(",")))
    if not set(names) <= set(METHODS):
        raise ArgumentTypeError(_("the methods are {methods}").format(methods=", ".join(METHODS)))
    return names


def add_options(parser: ArgumentParser) -> None:
    add_data(parser)
    add_paper(parser)
    add = parser.add_argument
    add("-o", "--output", required=True, metavar="OUT", help=".pdf .html .tex .png .svg .nwk")
    kind = parser.add_mutually_exclusive_group().add_argument
    kind("--slides", action="store_true", help=_("16:9 slides, one page a beat"))
    kind("--page", action="store_true", help=_("the students’ page: the replay and practice"))
    add(
        "--compare",
        type=_methods,
        nargs="?",
        const=[],
        metavar="METHODS",
        help=_("several methods, joined by commas; default: the four headline methods"),
    )
    add("--panel", choices=_PANELS, default=_PANELS[0], help=_("what a figure shows"))
    add(
        "--beat",
        type=lambda text: text if text == "z" else whole_number(1, 10**6)(text),
        metavar="N",
        help=_("a figure’s beat: 1 is the data, 2 the distances; z for the z-scores"),
    )
    add("--order", choices=ORDERS, help=_("leaf order"))
    add("--sideways", action="store_true", default=None, help=_("lay the tree on its side"))
    add_cut(parser)


def _beat(arguments: Namespace, lesson: Lesson) -> Beat:
    """By default, where the panel has most to show."""
    beats = Beats(len(lesson.data))
    if arguments.beat is None:
        update = Beat("update") if beats.merges > 1 else Beat("find")
        return {"matrix": Beat("find"), "formula": update}.get(arguments.panel, beats.last)
    if arguments.beat == "z":
        if not lesson.metric.standardize:
            raise InputError(_("There are no z-scores without --standardize."))
        return Z_SCORES
    if arguments.beat > len(beats):
        raise InputError(_("There are only {count} beats.").format(count=len(beats)))
    return beats[arguments.beat - 1]


def _page(arguments: Namespace, lesson: Lesson) -> bytes:
    application(on_screen=False)
    from app.practice.problems import Recipe
    from ui.export.online import lesson_page

    for method in arguments.compare or ():
        lesson.check_method(method)
    lesson = replace(lesson, compared=tuple(arguments.compare or lesson.compared))
    return lesson_page(
        lesson, Recipe.of(arguments.problem) if arguments.problem else None, unwatched
    )


def _chosen_methods(arguments: Namespace, lesson: Lesson) -> list[str]:
    named: list[str] | None = arguments.compare
    if arguments.panel != "tanglegram":
        return [lesson.method] if named is None else named or list(lesson.comparable())
    if named and len(named) != 2:
        raise InputError(_("A tanglegram takes two methods, such as --compare ward,average."))
    return named or [lesson.method, lesson.rival_method()]


def _drawn(arguments: Namespace, given: Input, suffix: str) -> bytes:
    """A handout, a topic or a panel of the replay."""
    lesson, panel, paper = given.lesson, arguments.panel, arguments.paper
    methods = _chosen_methods(arguments, lesson)
    beat, results = _beat(arguments, lesson), compute(lesson, methods)
    replays = with_equal_decimals(Replay(lesson, results, method) for method in methods)
    given.replay = replays[0]
    application(on_screen=False)
    from ui.drawing.fonts import missing_font_advice
    from ui.export.files import figure_file, handout_file

    given.notes.append(missing_font_advice(lesson.data))
    if panel in TOPICS and not arguments.slides:
        from ui.export.topics import topic_file

        if not (lesson.cut or panel in _NEED_NO_CUT):
            given.notes.append(
                _("The tree is cut in its largest gap. To choose, add --clusters K or --height H.")
            )
        return topic_file(lesson, replays, panel, paper, suffix)
    if suffix in _DOCUMENTS:
        return handout_file(lesson, methods, results, arguments.slides, paper, suffix, unwatched)
    states = matched([BeatState(replay, replace(lesson, beat=beat)) for replay in replays])
    return figure_file([ReplayPanels(state)[panel] for state in states], suffix)


def _newick(arguments: Namespace, given: Input) -> bytes:
    if arguments.compare is not None:
        raise InputError(_("A Newick file holds one tree, so leave out --compare."))
    topic = replace(given.lesson, topic=arguments.panel).shown_topic()
    given.notes.append(newick_note(given.replay, topic))
    return as_newick(given.replay, topic)


def run(arguments: Namespace) -> int:
    path = Path(arguments.output)
    allowed = [".pdf"] if arguments.slides else [*_DOCUMENTS, *_FIGURES, ".nwk"]
    suffix = checked_suffix(path, [".html"] if arguments.page else allowed)
    check_output(path, input_paths(arguments))
    given = Input(arguments)
    if arguments.page:
        content = _page(arguments, given.lesson)
    elif suffix == ".nwk":
        content = _newick(arguments, given)
    else:
        content = _drawn(arguments, given, suffix)
    write_atomically(path, content)
    given.print_notes()
    return 0
