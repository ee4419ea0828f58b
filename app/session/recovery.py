"""The recovery copy of unsaved work: a zip of a lesson file, answers files and the draft."""

import io
import json
import shutil
import zipfile
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, get_args

import numpy as np

from algorithm.dataset import Dataset, Group
from algorithm.measurements import Metric
from app.draft import Draft
from app.errors import InputError
from app.files.lesson_file import encoded, read_lesson
from app.language import _
from app.lesson.lesson import Lesson
from app.session.document import Answers, Document
from app.session.items import items_asked
from app.session.saved_answers import AnswersFile, encoded_answers
from app.session.saving import Stamp
from app.session.state import Mode, State, View


@dataclass(frozen=True)
class Recovered:
    state: State
    stamps: dict[Path, Stamp]


def _facts_of(answers: Answers) -> dict[str, object]:
    """What an answers file does not say."""
    return {
        "path": answers.path and str(answers.path),
        "metric": asdict(answers.lesson.metric),
        "items": [*items_asked(answers.lesson)],
        "saved": not answers.is_unsaved,
    }


def encoded_recovery(work: Recovered, answers: list[Answers]) -> bytes:
    """`answers` are those to recover, with their questions up to date."""
    document, view = work.state.document, work.state.view
    facts: dict[str, object] = {
        "path": document.path and str(document.path),
        "code": document.code,
        "edited": document.revision != document.saved_revision,
        "mode": view.mode,
        "returns to": view.returns_to,
        "items": document.lesson.data.origins,
        "answers": [*map(_facts_of, answers)],
        "stamps": {str(path): stamp for path, stamp in work.stamps.items()},
        "draft": None,
    }
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        with archive.open("lesson.dendrostep", "w") as file:
            # In pieces, so that other threads get their turn.
            shutil.copyfileobj(io.BytesIO(encoded(document.lesson)), file)
        for number, each in enumerate(answers):
            archive.writestr(f"answers-{number}.csv", encoded_answers(each))
        if document.draft and document.unfinished:
            table = document.draft.table
            groups = [asdict(group) for group in table.groups]
            facts["draft"] = document.draft_is_new, table.kind, table.labels, table.columns, groups
            facts["draft's items"] = table.origins
            with archive.open("draft.npy", "w", force_zip64=True) as file:
                np.save(file, table.values)
        archive.writestr("facts.json", json.dumps(facts))
    return output.getvalue()


def read_recovery(path: Path) -> Recovered:
    try:
        with zipfile.ZipFile(path) as archive:
            return _recovered(archive, json.loads(archive.read("facts.json")))
    except (OSError, zipfile.BadZipFile, ValueError, LookupError, TypeError, InputError):
        raise InputError(
            _("The recovery copy “{path}” cannot be read.").format(path=path)
        ) from None


def _of_items(lesson: Lesson, identities: list[int]) -> Lesson:
    return replace(lesson, data=replace(lesson.data, origins=tuple(identities)))


def _answers(content: bytes, facts: dict[str, Any], present: Lesson) -> Answers:
    [answers] = AnswersFile.read(content).document().answers.values()
    answers = replace(answers, path=facts["path"] and Path(facts["path"]))
    if facts["saved"]:
        answers = replace(answers, lesson=present)
        return replace(answers, saved=answers.content)
    # Of large data the file holds only a sample, which may be given as its distances.
    own = replace(_of_items(answers.lesson, facts["items"]), metric=Metric(**facts["metric"]))
    # They differ from whatever a file holds.
    return replace(answers, lesson=own, saved=(None,))


def _recovered(archive: zipfile.ZipFile, facts: dict[str, Any]) -> Recovered:
    lesson = _of_items(read_lesson(archive.read("lesson.dendrostep")), facts["items"])
    path = facts["path"] and Path(facts["path"])
    document = Document(lesson, path, code=facts["code"], revision=int(facts["edited"]))
    for number, own in enumerate(facts["answers"]):
        content = archive.read(f"answers-{number}.csv")
        document = document.with_answers(_answers(content, own, lesson))
    if facts["draft"]:
        is_new, kind, labels, columns, stored = facts["draft"]
        groups = tuple(Group(group["name"], tuple(group["values"])) for group in stored)
        values = np.load(io.BytesIO(archive.read("draft.npy")))
        table = Dataset(tuple(labels), values, kind, tuple(columns), groups)
        table = replace(table, origins=tuple(facts["draft's items"]))
        document = replace(document, draft=Draft(table), draft_is_new=is_new)
        view = View(returns_to=facts["returns to"])
    else:
        modes: list[Mode] = [facts["returns to"], facts["mode"], "replay"]
        view = View(next(mode for mode in modes if mode in get_args(Mode)))
    stamps = {Path(name): tuple(stamp) for name, stamp in facts["stamps"].items()}
    return Recovered(State(document, view), stamps)
