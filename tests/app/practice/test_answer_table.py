import random
from dataclasses import replace

import pytest

from app.errors import InputError
from app.lesson.lesson import Lesson
from app.practice.answer_table import answer_table
from app.practice.entries import Entry, typed
from app.practice.marking import after, report_of
from app.practice.question import Question
from tests.making import dataset, students

SQUARE = dataset([(0, 0), (0, 10), (10, 0), (10, 10)])


def trees(position):
    """The merges of every way through the table."""
    if not position.rows:
        return [[]]
    return [[pair, *rest] for pair, row in position.rows.items() for rest in trees(row.then)]


def looked_up(blank, units, decimals):
    return [band for band in blank.bands[decimals] if band.first <= units][-1].mark


@pytest.mark.parametrize(
    "lesson",
    [
        students(),
        Lesson(dataset([(7, 9), (10, 8), (5, 9), (8, 6)]), scale="sse"),
        Lesson(dataset([(1, 1), (2, 1), (4, 3), (4, 4), (2, 5)]), method="average"),
        Lesson(dataset([(0.11, 0.2), (0.15, 0.31), (0.4, 0.22), (0.52, 0.5)]), method="centroid"),
    ],
    ids=["ward", "sse", "ties", "small"],
)
def test_the_table_says_what_the_marker_says(lesson):
    draw, table, seen = random.Random(1), answer_table(Question(lesson)), set()
    rows = [row for position in table.positions for row in position.rows.values() if row.blanks]
    for _trial in range(80):
        row = draw.choice([*rows, table.first_distances])
        *earlier, blank = row.blanks[: draw.randint(1, len(row.blanks))]
        decimals = draw.randrange(len(blank.bands))
        near = draw.choice(blank.bands[decimals][1:]).first
        units = max(near + draw.choice([-1, 0, 1, draw.randint(-30, 30)]), 0)
        entry = replace(blank.entry, value=typed(f"{units / 10**decimals:.{decimals}f}"))
        work = [*row.exercise.entries, *(each.entry for each in earlier), entry]
        marked = report_of(after(table.question, work), work).marks[-1]
        found = looked_up(blank, units, decimals)
        assert found.verdict == marked.verdict, entry
        if decimals == table.question.replay.numbers.decimals:
            assert found.mistakes == marked.mistakes, entry
        seen.add(marked.verdict)
    assert {"right", "wrong"} <= seen


def test_every_tied_branch_is_followed_and_equal_ones_are_shared():
    table = answer_table(Question(Lesson(SQUARE, method="complete")))
    assert sorted(tree[:2] for tree in trees(table.positions[0])) == [
        [(0, 1), (2, 3)],
        [(0, 2), (1, 3)],
        [(1, 3), (0, 2)],
        [(2, 3), (0, 1)],
    ]
    first = table.positions[0].rows
    assert first[0, 1].then.rows[2, 3].then is first[2, 3].then.rows[0, 1].then


def test_past_the_limit_a_tied_pair_is_still_right_and_every_branch_ends():
    table = answer_table(Question(Lesson(SQUARE, method="single")), tied_cells=1)
    start = table.positions[0]
    assert [mark.verdict for mark in start.picks.values()].count("right") == 4
    assert len(start.rows) == 2
    assert {len(tree) for tree in trees(start)} == {3}


def test_the_usual_branch_is_the_lessons_own():
    lesson = Lesson(SQUARE, method="single").with_tie(0, 3)
    assert trees(answer_table(Question(lesson), tied_cells=0).positions[0])[0][0] == (2, 3)


def test_decimals_are_added_until_the_values_on_show_are_right():
    data = dataset([[0, 1, 4], [1, 0, 5], [4, 5, 0]], kind="distances")
    table = answer_table(Question(Lesson(data, method="average", decimals=0)))
    (blank,) = table.positions[0].rows[0, 1].blanks
    assert blank.entry == Entry("update", 3, 2, typed("4.5"))
    assert looked_up(blank, 5, 0).verdict == "unclear"


@pytest.mark.parametrize("unit", [1e-14, 1e20])
def test_distances_that_need_an_exponent_are_refused(unit):
    with pytest.raises(InputError, match="Use other units"):
        answer_table(Question(Lesson(dataset([unit, 5 * unit, 17 * unit]))))


def test_thirteen_items_are_refused():
    with pytest.raises(InputError, match="at most 12 items, and this data has 13"):
        answer_table(Question(Lesson(dataset(range(13)))))
