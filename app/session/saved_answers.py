"""An exercise as an answers file, from which the student can carry on."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import get_args

from app.errors import InputError
from app.files.spreadsheet import csv_file
from app.files.tables.sheet import Sheet
from app.lesson.lesson import Lesson
from app.practice.answers import HEADER, answer_rows, answers_sheet, read_answers
from app.practice.answers_file import Origin, origin_of, question_for
from app.practice.exercise import Exercise, Style
from app.practice.question import Question
from app.session.document import Answers, Document

# A larger file is taken for a table, unless it begins as our own files do.
_LARGEST_TYPED = 100_000


def _word(style: Style) -> str:
    return style.replace(" ", "-")


def encoded_answers(answers: Answers) -> bytes:
    exercise = answers.exercise
    lesson = exercise.question.lesson
    flags = {"first-distances": exercise.first_distances, "checked": exercise.reviewed is not None}
    flags |= {f"redo:{index + 1}": True for index in exercise.to_redo}
    words = _word(exercise.style), *(word for word, on in flags.items() if on)
    origin = Origin(answers.code, lesson, words, answers.remarks)
    return csv_file([*answer_rows(exercise.entries, lesson.data.labels), *origin.rows()])


@dataclass(frozen=True)
class AnswersFile:
    content: bytes
    sheet: Sheet
    origin: Origin

    @staticmethod
    def read(content: bytes) -> "AnswersFile":
        sheet = answers_sheet(content)
        return AnswersFile(content, sheet, origin_of(sheet))

    @staticmethod
    def recognised(content: bytes) -> "AnswersFile | None":
        """None if this is some other table."""
        if len(content) > _LARGEST_TYPED and ",".join(HEADER).encode() not in content[:40]:
            return None
        try:
            rows = (sheet := answers_sheet(content)).rows
        except InputError:
            return None
        headed = any(set(HEADER) <= {cell.casefold() for cell in row} for row in rows)
        named = any(row and row[0].startswith(("# problem ", "# data base64:")) for row in rows)
        return AnswersFile(content, sheet, origin_of(sheet)) if headed or named else None

    def answers(self, question: Question, lesson: Lesson, path: Path | None = None) -> Answers:
        """As they were left or, from a file that was typed elsewhere, as checked homework."""
        labels = question.lesson.data.labels
        words = self.origin.exercise if self.origin.names_problem else ()
        entries = tuple(entry for _row, entry in read_answers(self.sheet, labels))
        rows = any(entry.action == "update" for entry in entries)
        styles = (style for style in get_args(Style) if _word(style) in words)
        style: Style = next(styles, "homework" if rows else "homework merges")
        exercise = Exercise(question, style, "first-distances" in words, entries)
        checked = exercise.finished or "checked" in words or not words
        if not question.has_tree:
            # They open all the same, so that the student can put the data or the metric right.
            exercise = replace(exercise, reviewed=0 if checked else None)
        else:
            if style == "at once" and exercise.report.wrong:
                exercise = replace(exercise, style="at the end")
            exercise = exercise.checked() if checked else exercise
            if redo := [index for index in range(len(entries)) if f"redo:{index + 1}" in words]:
                exercise = exercise.redoing(redo)
        answers = Answers(exercise, lesson, self.origin.code, remarks=self.origin.remarks)
        # Saving over a file that holds more than we would write could lose the student's notes.
        ours = encoded_answers(answers) == self.content
        return replace(answers, saved=answers.content, path=path if ours else None)

    def document(self, path: Path | None = None) -> Document:
        """Of a file that names its problem."""
        question = replace(question_for(self.origin), on_screen=True, at_once=False)
        answers = self.answers(question, question.lesson, path)
        source = None if answers.path else path
        return Document(question.lesson, source=source, code=answers.code).with_answers(answers)
