"""A set of problems as files, in each format."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from app.files.data_csv import data_csv
from app.handouts.document import Document, Paper
from app.handouts.page.problem import Problem
from app.handouts.sheet_folder import WHOLE_SET, SheetFolder
from app.handouts.sheets import Printed
from app.handouts.template import template_file
from app.handouts.variants import ProblemSet, Variant
from app.jobs import Progress, stage, unwatched
from app.language import _, joined
from ui.export.files import document_file
from ui.export.online import moodle_questions, students_page
from ui.export.pages import document_pdf


def _on_paper(
    suffix: str, variants: Sequence[Variant], paper: Paper, progress: Progress
) -> dict[str, bytes]:
    files = {}
    pairs: list[tuple[Document, Document]] = []
    for variant in variants:
        progress(0.6 * len(pairs) / len(variants))
        printed = Printed(variant)
        pairs.append((printed.sheet(), printed.key()))
        for name, document in zip(("sheet", "key"), pairs[-1], strict=True):
            content = document_file(document, suffix, paper, unwatched)
            files[f"{variant.name}-{name}{suffix}"] = content
        files[f"{variant.name}-answers-template.csv"] = template_file(variant)
    if suffix == ".pdf" and len(variants) > 1:
        sheets, keys = zip(*pairs, strict=True)
        files["all-sheets.pdf"] = document_pdf(sheets, paper, stage(progress, 0.6, 0.7))
        files["all-keys.pdf"] = document_pdf(keys, paper, stage(progress, 0.7, 1))
    return files


def _online(format_name: str, variants: Sequence[Variant], progress: Progress) -> bytes:
    problems = [Problem(variant.question, variant.code) for variant in variants]
    if format_name == "moodle":
        return moodle_questions(problems, variants[0].title, progress)
    return students_page(problems, variants[0].title, False, progress)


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
    held = folder.variants_held(format_name)
    if held > problems.count:
        problems = replace(problems, count=held)
        renewed = _("The folder held {count} variants, so it still does.").format(count=held)
    variants, writing = problems.variants(stage(progress, 0, 0.3)), stage(progress, 0.3, 1)
    if format_name in WHOLE_SET:
        files = {WHOLE_SET[format_name]: _online(format_name, variants, writing)}
    else:
        files = _on_paper(f".{format_name}", variants, paper, writing)
    for variant in variants:
        files[f"{variant.name}-data.csv"] = data_csv(variant.question.lesson.data)
    progress(1)
    return joined(renewed, folder.write(files))
