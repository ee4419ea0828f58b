"""dendrostep sheet"""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from app.errors import InputError
from app.files.disk import readable
from app.files.tables.options import Options
from app.handouts.sheet_folder import FORMATS, OtherProblems
from app.handouts.variants import Marks, ProblemSet
from app.jobs import unwatched
from app.language import _, joined
from app.practice.problems import Recipe
from ui.commands.arguments import Input, chosen_cut, names_data, note
from ui.commands.options import add_cut, add_data, add_paper
from ui.commands.output import input_paths
from ui.commands.table_options import table_options
from ui.commands.values import whole_number
from ui.common.launch import application


def _marks(text: str) -> Marks:
    if text.count(",") != len(Marks._fields) - 1:
        raise ArgumentTypeError(_("“{text}” is not four marks, such as 4,3,2,2").format(text=text))
    return Marks(*(whole_number(0, 99)(part.strip()) for part in text.split(",")))


def add_options(parser: ArgumentParser) -> None:
    add_paper(parser)
    add = parser.add_argument
    add("-o", "--output", required=True, metavar="DIR")
    add("--format", choices=FORMATS, default="pdf")
    add("--title", type=readable, default="", metavar="TEXT", help=_("heads the sheet and its key"))
    add(
        "--marks",
        type=_marks,
        default=Marks(),
        metavar="4,3,2,2",
        help=_("for the distances, each merge, the dendrogram and the cut"),
    )
    add("--force", action="store_true", help=_("replace the problems that the folder holds"))
    add_cut(parser)
    add = parser.add_argument_group(_("generated problems, in place of FILE")).add_argument
    add("--seed", type=whole_number(0, 10**9 - 1), metavar="S")
    add("--items", type=whole_number(4, 8), metavar="N", help=_("4 to 8; default: 5"))
    add("--variants", type=whole_number(1, 500), default=1, metavar="V", help=_("default: 1"))
    add("--ties", action="store_true", help=_("give each problem a tie"))
    add_data(parser)


def _recipe(arguments: Namespace) -> Recipe:
    if arguments.seed is None:
        raise InputError(_("Give a FILE of your own data, or --seed S for generated problems."))
    measuring = arguments.metric or arguments.p or arguments.standardize or arguments.tie
    reading = table_options(arguments) != Options(arguments.input)
    kinds = (None, "points", "distances")
    if measuring or reading or arguments.decimals is not None or arguments.input not in kinds:
        raise InputError(
            _("Options for reading, measuring and rounding are only for a FILE of your own data.")
        )
    method, items = arguments.method or "ward", arguments.items or 5
    return Recipe(arguments.seed, method, items, arguments.input or "points", arguments.ties)


def _problems(arguments: Namespace, given: Input | None) -> ProblemSet:
    title = " ".join(arguments.title.split())
    if not given:
        recipe = _recipe(arguments)
        scale, cut = arguments.scale or "distance", chosen_cut(arguments, recipe.items)
        return ProblemSet(recipe, arguments.variants, scale, cut, title, arguments.marks)
    if arguments.items or arguments.ties or arguments.variants > 1:
        raise InputError(
            _("--items, --variants and --ties are for generated problems, not for your data.")
        )
    return ProblemSet.of_lesson(given.lesson, title, arguments.marks)


def run(arguments: Namespace) -> int:
    given = Input(arguments) if names_data(arguments) else None
    problems = _problems(arguments, given)
    application(on_screen=False)
    from ui.drawing.fonts import missing_font_advice
    from ui.export.sheets import write_sheets

    settings = arguments.format, arguments.paper, arguments.force, input_paths(arguments)
    try:
        spared = write_sheets(Path(arguments.output), problems, *settings, unwatched)
    except OtherProblems as error:
        advice = _("Choose another folder, or add --force to replace the whole set.")
        raise InputError(joined(str(error), advice)) from None
    if given:
        given.print_notes()
        note(missing_font_advice(given.lesson.data))
    note(spared)
    return 0
