"""Data and work, written briefly."""

import numpy as np
from scipy.spatial.distance import squareform

from algorithm.dataset import Dataset
from app.files.tables.sheet import Sheet
from app.lesson.lesson import Lesson
from app.practice.answers import HEADER, read_answers
from app.practice.marking import mark
from app.practice.question import Question


def points(*rows):
    return Dataset(tuple("ABCDEFGH"[: len(rows)]), np.array(rows, float), "points", ("x", "y"))


def matrix(*upper):
    """From the upper triangle, row by row."""
    square = squareform(np.array(upper, float))
    return Dataset(tuple("ABCDEFGH"[: len(square)]), square, "distances")


STUDENTS = points((70, 90), (100, 80), (50, 90), (80, 60), (40, 100))


def entries(work, labels):
    """“C E 14.1; CE:A 29.4; k=2 ACE; h=40 BD” is a merge, an update and rows of two cuts."""
    rows = [HEADER]
    for step in work.split(";"):
        cells = step.replace(":", " ").split()
        if cells[0][:2] in ("k=", "h="):
            where, members = cells[0][2:], cells[1]
            rows.append(
                ["cut", where, members] if cells[0][0] == "k" else ["cut", "", members, where]
            )
        else:
            rows.append(["update" if ":" in step else "merge", *cells])
    return [entry for _row, entry in read_answers(Sheet(rows), labels)]


def marked(method, work, scale="distance", least_decimals=None, data=STUDENTS, **settings):
    question = Question(Lesson(data, method=method, scale=scale, **settings), least_decimals)
    return mark(question, entries(work, data.labels))


def verdicts(report):
    return " ".join(each.verdict for each in report.marks)


def names(each):
    return {":".join(filter(None, mistake)) for mistake in each.mistakes}
