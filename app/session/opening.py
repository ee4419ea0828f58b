"""What the window can open: a lesson, a table or a student's answers."""

from dataclasses import dataclass, field
from pathlib import Path

from app.files.lesson_file import is_lesson
from app.files.opening import lesson_or_table, read_file
from app.files.tables.options import Options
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


def open_file(path: Path, as_answers: bool = False, options: Options | None = None) -> OpenedFile:
    """`options` are for a table. Standard input, as -, has no path."""
    known = None if str(path) == "-" else path.absolute()
    # Taken first, so that a change during the reading counts as a change.
    stamps, content = {known: stamp_of(known)} if known else {}, read_file(path)
    read = AnswersFile.read if as_answers else AnswersFile.recognised
    if (as_answers or not is_lesson(path, content)) and (answers := read(content)):
        named = answers.origin.names_problem
        return OpenedFile(answers.document(known) if named else answers, known, stamps)
    found = lesson_or_table(path, content, options)
    return OpenedFile(Document(found, known) if isinstance(found, Lesson) else found, known, stamps)
