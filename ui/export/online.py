"""What students get online: their page, and Moodle questions."""

import re
from collections.abc import Sequence
from dataclasses import asdict, replace

from app.handouts.document import Figure
from app.handouts.moodle import as_moodle_xml
from app.handouts.page.frame import framed
from app.handouts.page.problem import Problem, packed_problem
from app.jobs import Progress
from app.language import _
from app.lesson.lesson import Lesson
from app.practice.answer_table import check_items
from app.practice.problems import Recipe, problem
from app.practice.question import Question
from ui.drawing.theme import LIGHT
from ui.export.files import ROLE_COLOURS, inline_svg

_THEME = {name: colour for name, colour in asdict(LIGHT).items() if isinstance(colour, str)}

# Qt writes a group for every change of pen, used or not, and spells out the defaults.
_NEEDLESS = re.compile(
    r'<g [^>]*>\s*</g>|<(title|desc|defs)>[^<]*</\1>|(?<=[>"])\s*\n|(?:(?:fill|stroke)-opacity="1"|'
    r'transform="matrix\(1,0,0,1,0,0\)"|vector-effect="none"|font-style="normal")'
)
_GROUP_FONT = re.compile(r'(<g [^>]*?)font-family="[^"]*" font-size="[^"]*" font-weight="[^"]*"')


def _small_svg(figure: Figure) -> str:
    return _GROUP_FONT.sub(r"\1", _NEEDLESS.sub(" ", inline_svg(figure)))


def students_page(
    problems: Sequence[Problem], heading: str, any_method: bool, progress: Progress
) -> bytes:
    """With `any_method`, students practise whichever they like, and not only the problem's."""
    packed: list[str] = []

    def report(part: float) -> None:
        progress((len(packed) + part) / len(problems))

    for each in problems:
        packed.append(packed_problem(each, any_method, _small_svg, report))
    title = problems[0].question.lesson.title if len(problems) == 1 else _("Problem sheets")
    return framed(packed, heading or title or _("Untitled"), heading, _THEME, ROLE_COLOURS).encode()


def lesson_page(lesson: Lesson, recipe: Recipe | None, progress: Progress) -> bytes:
    """`recipe` is given if the lesson's data is a generated problem's."""
    check_items(lesson)
    question = replace(problem(recipe), lesson=lesson) if recipe else Question(lesson)
    return students_page([Problem(question, recipe.code if recipe else "")], "", True, progress)


def moodle_questions(problems: Sequence[Problem], heading: str, progress: Progress) -> bytes:
    """The category's name holds the first code, so that other sets of questions stay apart."""
    first = problems[0]
    category = " ".join([heading or "Dendrostep", first.code or first.question.lesson.title])
    questions = [each.question for each in problems]
    return as_moodle_xml(questions, category.strip(), ROLE_COLOURS, _small_svg, progress)
