"""The contents of a handout or a figure, in the format that a file's suffix names."""

from collections.abc import Sequence

from PySide6.QtCore import QSize

from app.handouts.document import Document, Figure, Paper
from app.handouts.html import as_html
from app.handouts.latex import as_latex
from app.handouts.report import report
from app.jobs import Progress, stage
from app.lesson.lesson import Lesson
from app.lesson.results import Results, compute
from app.scenes.panels import Panel
from ui.drawing.theme import LIGHT
from ui.export.figures import as_png, as_svg, figure_drawing, panels_drawing
from ui.export.pages import document_pdf
from ui.export.slides import slides_pdf
from ui.export.tikz import as_tikz

ROLE_COLOURS = {
    role: LIGHT.colour(role)
    for role in ("a", "b", "k", "new", "d_ka", "d_kb", "d_ab", "tie", "quiet")
}


def inline_svg(figure: Figure) -> str:
    svg = as_svg(figure_drawing(figure), QSize(figure.width, figure.height), figure.title)
    return svg[svg.index("<svg") :]


def document_file(document: Document, suffix: str, paper: Paper, progress: Progress) -> bytes:
    if suffix == ".pdf":
        return document_pdf([document], paper, progress)
    if suffix == ".html":
        return as_html(document, ROLE_COLOURS, inline_svg).encode()
    return as_latex(document, paper, ROLE_COLOURS, as_tikz).encode()


def handout_file(
    lesson: Lesson,
    methods: Sequence[str],
    earlier: Results | None,
    slides: bool,
    paper: Paper,
    suffix: str,
    progress: Progress,
) -> bytes:
    """A worked solution, or slides."""
    results = compute(lesson, methods, earlier, stage(progress, 0, 0.5))
    if slides:
        return slides_pdf(lesson, results, methods, stage(progress, 0.5, 1))
    return document_file(report(lesson, results, methods), suffix, paper, stage(progress, 0.5, 1))


def figure_file(panels: Sequence[Panel], suffix: str) -> bytes:
    drawing, size = panels_drawing(panels)
    if suffix == ".svg":
        return as_svg(drawing, size, panels[0].title).encode()
    return as_png(drawing, size)
