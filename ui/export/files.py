"""Each export, made whole in memory before any file is touched."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QSize

from app.files.disk import write_atomically
from app.handouts.document import Document, Figure, Paper
from app.handouts.html import as_html
from app.handouts.latex import as_latex
from app.handouts.report import report
from app.jobs import Progress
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


def write_handout(
    path: Path,
    lesson: Lesson,
    methods: Sequence[str],
    earlier: Results | None,
    slides: bool,
    paper: Paper,
    progress: Progress,
) -> None:
    results = compute(lesson, methods, earlier, lambda done: progress(done / 2))

    def second_half(done: float) -> None:
        progress((1 + done) / 2)

    if slides:
        content = slides_pdf(lesson, results, methods, second_half)
    else:
        content = document_file(
            report(lesson, results, methods), path.suffix.lower(), paper, second_half
        )
    progress(1)
    write_atomically(path, content)


def write_figure(path: Path, panels: Sequence[Panel]) -> None:
    drawing, size = panels_drawing(panels)
    vector = path.suffix.lower() == ".svg"
    write_atomically(
        path, as_svg(drawing, size, panels[0].title).encode() if vector else as_png(drawing, size)
    )
