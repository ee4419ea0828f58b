from dataclasses import replace

import pytest

from algorithm.measurements import Metric
from app.errors import InputError
from app.files.spreadsheet import as_csv
from app.files.tables.options import Options
from app.files.tables.sheet import read_sheet
from app.lesson.lesson import Lesson
from app.practice.answers import HEADER, read_answers
from app.practice.answers_file import Origin, fits_data, origin_of, question_for
from app.practice.marking import mark
from app.practice.problems import Recipe, problem
from app.practice.question import Question
from tests.making import AWKWARD_LABELS, dataset, students

OWN = Lesson(
    dataset([(0.1, 1 / 3), (2, 2), (5, 1), (9, 9), (4, 4)], AWKWARD_LABELS),
    "Week 5",
    method="average",
    metric=Metric("cityblock", standardize=True),
)


def sheet(rows, delimiter=","):
    return read_sheet(as_csv([HEADER, *rows], delimiter).encode(), Options())


@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_file_carries_its_data_and_settings_through_any_separator(delimiter):
    origin = Origin(lesson=OWN, remarks=(("# name", "Sato", "", ""),))
    back = origin_of(sheet([["merge", "髙橋", "①班", "1.5"], *origin.rows()], delimiter))
    lesson = question_for(back).lesson
    assert replace(lesson, data=OWN.data) == OWN
    assert (lesson.data.values == OWN.data.values).all()
    assert (lesson.data.labels, back.remarks[0][:2]) == (AWKWARD_LABELS, ("# name", "Sato"))


def test_a_code_brings_its_problem_and_its_precision():
    question = question_for(origin_of(sheet(Origin("A5P-7").rows())))
    own = problem(Recipe.of("A5P-7"))
    assert (question.lesson.data.values == own.lesson.data.values).all()
    assert (question.lesson.method, question.least_decimals) == ("average", 1)


@pytest.mark.parametrize("origin", [Origin("A5P-7"), Origin(lesson=OWN)])
def test_answers_for_other_data_than_the_given_are_refused(origin):
    with pytest.raises(InputError, match="other data"):
        question_for(origin, Question(students()))


def test_a_lecturers_lesson_overrules_the_method_that_the_student_chose():
    origin, given = Origin(lesson=students(method="single")), Question(students())
    assert question_for(origin, given).lesson.method == "single"
    assert question_for(origin, given, overrules=True).lesson.method == "ward"


def test_a_damaged_data_row_is_named():
    with pytest.raises(InputError, match="# data"):
        origin_of(sheet([[Origin(lesson=OWN).rows()[0][0][:-9]]]))


@pytest.mark.parametrize(
    ("rows", "fits"),
    [
        (["merge C E 14.1", "update C+E A 99"], True),
        (["merge C E ", "update C+E A 29.7"], True),
        (["merge B E 63.2"], True),
        (["merge C E 20"], True),
        (["merge C E √199"], True),
        (["merge A B "], True),
        (["merge A D 11.2", "update A+D B 47.3", "merge B C 18.0", "merge A+D E 37.9"], False),
        (["merge C E 11.2", "update C+E A 83.3"], False),
    ],
)
def test_whether_unnamed_answers_fit_the_five_students(rows, fits):
    question = question_for(Origin())
    entries = read_answers(sheet([row.split(" ") for row in rows]), question.lesson.data.labels)
    assert fits_data(mark(question, [entry for _row, entry in entries])) == fits
