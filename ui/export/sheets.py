"""A set of problems as files, in each format."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from app.handouts.document import Document, Paper
from app.handouts.page.problem import Problem
from app.handouts.sheet_folder import SheetFolder
from app.handouts.sheets import sheet_and_key
from app.handouts.template import template_file
from app.handouts.variants import ProblemSet, Variant
from app.jobs import Progress, unwatched
from app.language import _, joined
from ui.export.files import document_file
from ui.export.online import moodle_questions, students_page
from ui.export.pages import document_pdf

Format = Callable[[Sequence[Variant], Paper, Progress], dict[str, bytes]]

WHOLE_SET = {"page": "page.html", "moodle": "questions.xml"}


def _on_paper(
    suffix: str, variants: Sequence[Variant], paper: Paper, progress: Progress
) -> dict[str, bytes]:
    files = {}
    pairs: list[tuple[Document, Document]] = []
    for variant in variants:
        progress(0.6 * len(pairs) / len(variants))
        pairs.append(sheet_and_key(variant))
        for name, document in zip(("sheet", "key"), pairs[-1], strict=True):
            content = document_file(document, suffix, paper, unwatched)
            files[f"{variant.name}-{name}{suffix}"] = content
        files |= template_file(variant)
    if suffix == ".pdf" and len(variants) > 1:
        sheets, keys = zip(*pairs, strict=True)
        files["all-sheets.pdf"] = document_pdf(
            sheets, paper, lambda done: progress(0.6 + done / 10)
        )
        files["all-keys.pdf"] = document_pdf(keys, paper, lambda done: progress(0.7 + 0.3 * done))
    return files


def _problems(variants: Sequence[Variant]) -> list[Problem]:
    return [Problem(variant.question, variant.code) for variant in variants]


def _page(variants: Sequence[Variant], _paper: Paper, progress: Progress) -> dict[str, bytes]:
    return {
        WHOLE_SET["page"]: students_page(_problems(variants), variants[0].title, False, progress)
    }


def _moodle(variants: Sequence[Variant], _paper: Paper, progress: Progress) -> dict[str, bytes]:
    return {WHOLE_SET["moodle"]: moodle_questions(_problems(variants), variants[0].title, progress)}


FORMATS: dict[str, Format] = {
    **{name: partial(_on_paper, f".{name}") for name in ("pdf", "html", "tex")},
    "page": _page,
    "moodle": _moodle,
}
"""Each gives its files by name. Every variant's data goes beside them."""


def write_sheets(
    path: Path,
    problems: ProblemSet,
    format_name: str,
    paper: Paper,
    force: bool,
    inputs: Sequence[Path],
    progress: Progress,
) -> str:
    """Returns what the user should know of the files that were there."""
    folder, renewed = SheetFolder(path, problems, force, inputs), ""
    if (
        held := folder.variants_held(WHOLE_SET.get(format_name, f"sheet.{format_name}"))
    ) > problems.count:
        problems = replace(problems, count=held)
        renewed = _("The folder held {count} variants, so it still does.").format(count=held)
    variants = problems.variants(lambda done: progress(0.3 * done))
    files = FORMATS[format_name](variants, paper, lambda done: progress(0.3 + 0.7 * done))
    for variant in variants:
        files |= variant.data_file()
    progress(1)
    return joined(renewed, folder.write(files))
