"""Any file that can be opened: a lesson, or a table."""

from pathlib import Path

from app.files.disk import read_bytes, readable
from app.files.lesson_file import SUFFIX, is_lesson, read_lesson
from app.files.tables.options import Options
from app.files.tables.reading import Source
from app.lesson.lesson import Lesson
from app.limits import MOST_MEGABYTES

# In megabytes. The packed matrix of 10,000 items can take 534, and whatever is saved must open.
_MOST_FOR_LESSON = 600


def read_file(path: Path) -> bytes:
    return read_bytes(path, _MOST_FOR_LESSON if path.suffix.lower() == SUFFIX else MOST_MEGABYTES)


def lesson_or_table(path: Path, content: bytes, options: Options | None = None) -> Lesson | Source:
    if is_lesson(path, content):
        return read_lesson(content)
    title = "" if str(path) == "-" else readable(path.stem)
    return Source.read(title, content, options or Options())
