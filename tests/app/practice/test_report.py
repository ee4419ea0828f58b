"""Status, score and cuts."""

import pytest

from app.errors import InputError
from tests.app.practice.scripts import marked, matrix, verdicts

MERGES = "C E 14.1; B D 28.3; A CE 29.4; ACE BD 67.3"


@pytest.mark.parametrize(
    ("work", "status", "score"),
    [
        (MERGES, "right", 1),
        (MERGES + "; k=2 ACE; k=2 BD; CE:A 29.4; A:B 31.6", "right", 1),
        ("C E 14.1", "incomplete", 0.25),
        ("C E 14; CE:A 30", "unclear", 0.75 / 4),
        (MERGES.replace("67.3", "60.0"), "wrong", 0.75),
        (MERGES + "; CE:B 60.0", "wrong", 0.875),
        (MERGES + "; k=2 AB", "wrong", 0.875),
        ("A B 31.6", "wrong", 0),
        ("A:B 31.6", "incomplete", 0.125),
        ("C E 14.1; B D 28.3; A CE 29.4; k=2 ACE; k=2 BD", "incomplete", 0.75),
    ],
)
def test_status_and_score(work, status, score):
    report = marked("ward", work)
    assert (report.status, report.score) == (status, pytest.approx(score))


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("k=2 ACE; k=2 BD", "right right"),
        ("k=3 CE; k=3 AB; k=3 D", "right wrong wrong"),
        ("h=29 A; h=29 CE; h=40 ACE; h=40 B", "right right right wrong"),
        ("k=1 ABCDE; k=5 A; h=1 CE", "right right wrong"),
    ],
)
def test_cuts_with_and_without_the_merges(rows, expected):
    assert verdicts(marked("ward", rows)) == expected
    assert verdicts(marked("ward", f"{MERGES}; {rows}")) == "right " * 4 + expected


def test_a_cut_of_the_students_own_wrong_tree_follows():
    work = "C E 14.1; CE:A 35.0; B D 28.3; A BD 31.6; ABD CE 47.2; k=2 ABD; k=2 CE; k=4 CE"
    assert verdicts(marked("average", work)).split()[-3:] == ["follows", "follows", "right"]


def test_either_side_of_a_tie_is_a_right_cut_but_not_both():
    assert verdicts(marked("complete", "k=2 ABD; k=2 CE")) == "right right"
    assert verdicts(marked("complete", "k=2 ACE; k=2 BD")) == "right right"
    assert "wrong" in verdicts(marked("complete", "k=2 ABD; k=2 ACE"))


def test_a_merge_at_the_height_of_the_cut_is_kept():
    assert verdicts(marked("single", "h=2 AB; h=2 C", data=matrix(2, 5, 7))) == "right right"


@pytest.mark.parametrize("row", ["k=0 A", "k=6 A", "k=1.5 A"])
def test_a_cut_must_say_where(row):
    with pytest.raises(InputError, match="A cut needs"):
        marked("ward", row)


def test_a_merge_without_a_height_is_cut_at_the_cell_that_the_student_wrote():
    work = "C E; CE:A 30.0; CE:B 58.0; CE:D 50.0; B D; BD:A 35.0; BD:CE 54.0; A CE; h=28.5 A"
    report = marked("average", work)
    assert report.heights[2] == 30
    assert verdicts(report).split()[-1] == "follows"
