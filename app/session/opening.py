"""What the window can open: a lesson, a table or a student's answers."""

from dataclasses import dataclass, field
from pathlib import Path

from app.files.lesson_file import is_lesson
from app.files.opening import lesson_or_table, read_file
from app.files.tables.reading import Source
from app.lesson.lesson import Lesson
from app.session.document import Document
from app.session.saved_answers import AnswersFile
from app.session.saving import Stamp, stamp_of


@dataclass(frozen=True)
class OpenedFile:
    found: Document | Source | AnswersFile
    """An answers file comes as a document if it names its problem."""
    path: Path | None = None
    stamps: dict[Path, Stamp] = field(default_factory=dict)


def _answers_in(path: Path, content: bytes) -> AnswersFile | None:
    return None if is_lesson(path, content) else AnswersFile.recognised(content)


def open_file(path: Path, as_answers: bool = False) -> OpenedFile:
    # Taken first, so that a change during the reading counts as a change.
    stamps, content = {path: stamp_of(path)}, read_file(path)
    answers = AnswersFile.read(content) if as_answers else _answers_in(path, content)
    if answers:
        named = answers.origin.names_problem
        return OpenedFile(answers.document(path) if named else answers, path, stamps)
    found = lesson_or_table(path, content)
    return OpenedFile(Document(found, path) if isinstance(found, Lesson) else found, path, stamps)


def holds_answers(path: Path) -> bool:
    """A look at the file that leaves a pipe unread, and costs a large table nothing."""
    small = path.is_file() and path.stat().st_size < 10**7
    return small and _answers_in(path, read_file(path)) is not None
