"""Any file that can be opened: a lesson, or a table."""

from pathlib import Path

from app.files.disk import read_bytes
from app.files.lesson_file import is_lesson, read_lesson
from app.files.tables.options import Options
from app.files.tables.reading import Source
from app.lesson.lesson import Lesson


def opened(path: Path, options: Options | None = None) -> Lesson | Source:
    content = read_bytes(path)
    if is_lesson(path, content):
        return read_lesson(content)
    return Source.read("" if str(path) == "-" else path.stem, content, options or Options())
