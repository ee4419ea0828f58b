import random

import pytest

from app.errors import InputError
from app.files.spreadsheet import csv_file
from app.files.tables.sheet import Sheet
from app.practice.answers import (
    answer_rows,
    answers_sheet,
    read_answers,
)
from app.practice.entries import Entry, typed

HEADER = "action,first,second,value\n"


@pytest.fixture
def read(tmp_path):
    def entries(text, encoding="utf-8", labels="ABCDE"):
        path = tmp_path / "answers.csv"
        path.write_bytes(text.encode(encoding))
        return [
            entry for _row, entry in read_answers(answers_sheet(path.read_bytes()), tuple(labels))
        ]

    return entries


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (HEADER + "merge,C,E,14.1\nupdate,C+E,A,29.7\n", "utf-8"),
        (HEADER + "merge,E,C,14.1\r\n\r\nupdate,A,E + C,29.7\r\n,,,\r\n", "utf-8-sig"),
        ("merge,C,E,14.1\nupdate,CE,A,29.7", "utf-8"),
        ("Action, First, Second, Value\nMerge, c, e, 14.1\nUPDATE, c+e, a, 29.7\n", "utf-8"),
        ("action;first;second;value\nmerge;C;E;14,1\nupdate;C+E;A;29,7\n", "cp1252"),
        ("action\tfirst\tsecond\tvalue\nmerge\tC\tE\t14.1\nupdate\tC+E\tA\t29.7\n", "utf-16"),
        ("操作,一,二,距離\n併合,Ｃ,Ｅ,１４．１\n更新,Ｃ＋Ｅ,Ａ,２９．７\n", "cp932"),
        ("Homework 3\n" + HEADER + "merge,C,E,14.1\n# unsure\nupdate,C+E,A,29.7\n", "utf-8"),
        ("value,action,first,second,note\n14.1,merge,C,E,\n29.7,update,C+E,A,hm\n", "utf-8"),
        (HEADER + "merge,C,E,14.1\nupdate,C+E,A,29.7\nupdate,C+E,B,\nmerge,,,\n", "utf-8"),
        (HEADER + 'merge,C,E,14.1\nupdate,"{C, E}",(A),29.7\n', "utf-8"),
    ],
)
def test_files_as_people_type_them(read, text, encoding):
    found = [(entry.action, entry.cell, entry.value.value) for entry in read(text, encoding)]
    assert found == [("merge", (4, 2), 14.1), ("update", (5, 0), 29.7)]


def test_pairs_alone_are_an_answer(read):
    assert [entry.cell for entry in read(HEADER + "merge,C,E,\nmerge,A,C+E,\n")] == [(4, 2), (5, 0)]


def test_labels_may_hold_plus_signs_and_spaces(read):
    labels = ["C++", "New York", "C"]
    entries = read(HEADER + "merge,C++,New York,1\nmerge,New York + C++,C,2\n", labels=labels)
    assert [entry.cell for entry in entries] == [(1, 0), (3, 2)]
    rows = answer_rows(entries, labels)
    assert [entry.cell for _row, entry in read_answers(Sheet(rows), labels)] == [(1, 0), (3, 2)]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("", "no answers"),
        ("merge,C,Z,1", "Row 2: “Z” is not an item"),
        ("update,C+E,A,1", "No earlier merge"),
        ("merge,C,C,1", "share a member"),
        ("merge,C,E,1\nmerge,C,A,2", "Row 3: “C” is already part"),
        ("join,C,E,1", "must be merge, update or cut"),
        ("merge,C,,1", "Two clusters"),
        ("merge,C,E,about 14", "not a number"),
        ("merge,C,E,14,1", "decimals with a point"),
    ],
)
def test_a_row_that_cannot_be_read_is_explained(read, rows, message):
    with pytest.raises(InputError, match=message):
        read(HEADER + rows)


AWKWARD = ["A", "B", "A+B", "a", "1", "1.0", "01", " x", "x", "#C", "merge", "=1", "{A}", "p,q"]
AWKWARD += ['say "hi"', "'=1", "Ａ", "AB", "a;b", "+", "items: 2", "two  spaces", "-3"]


def test_saved_work_reads_back_whatever_the_labels():
    for seed in range(150):
        rng = random.Random(seed)
        labels, live, work = rng.sample(AWKWARD, 5), list(range(5)), []
        for union in range(5, 9):
            a, b = (live.pop(rng.randrange(len(live))) for _ in "ab")
            work += [Entry("merge", a, b, typed("1.5"))]
            work += [Entry("update", union, k, typed("min(1, 2)")) for k in live]
            live.append(union)
        work += [Entry.of_cut(rng.sample(range(5), 2), 3), Entry.of_cut([1], height=typed("4"))]
        sheet = answers_sheet(csv_file(answer_rows(work, labels)))
        assert [entry for _row, entry in read_answers(sheet, labels)] == work, labels


@pytest.mark.parametrize("date", ["2027-09-02", "2027/9/2", "9/2/2027", "09/02/27"])
def test_a_fraction_that_a_spreadsheet_made_a_date_is_not_worked_out_as_a_sum(read, date):
    with pytest.raises(InputError, match=r"Row 2: .* is a date"):
        read(f"{HEADER}merge,C,E,{date}\n")
    assert read(f"{HEADER}merge,C,E,9/2\n")[0].value.value == 4.5


@pytest.mark.parametrize("remark", ["smallest", "(20+8.2)/2", ",see above"])
def test_a_remark_may_follow_the_value_but_not_more_of_the_number(read, remark):
    assert read(f"{HEADER}merge,C,E,14.1,{remark}\n") == read(f"{HEADER}merge,C,E,14.1\n")
    with pytest.raises(InputError, match="decimals with a point"):
        read(f"{HEADER}merge,C,E,14,1\n")


@pytest.mark.parametrize(
    ("row", "clusters"),
    [
        ('3,"{A},{B,C,E},{D}",', [[0], [1, 2, 4], [3]]),
        (',"A, B+C+E, D",40', [[0], [1, 2, 4], [3]]),
        ('5,"A,B,C,D,E",', [[0], [1], [2], [3], [4]]),
        (',"{A,B,C,D,E}",99', [[0, 1, 2, 3, 4]]),
        ('2,"B, C & E",', [[1, 2, 4]]),
    ],
)
def test_a_cut_may_be_written_in_one_cell(read, row, clusters):
    assert [sorted(entry.members) for entry in read(f"{HEADER}cut,{row}\n")] == clusters


@pytest.mark.parametrize("row", ["cut,2,{A,C,E}", "cut,2,A,C", "cut,,A,C,40", "merge,C,E,,√200"])
def test_a_cell_that_commas_have_split_is_not_read_in_part(read, row):
    with pytest.raises(InputError, match="Row 2"):
        read(f"{HEADER}{row}\n")


def test_a_sum_that_was_guarded_against_spreadsheets_reads_back_as_typed():
    entries = [Entry("merge", 0, 1, typed("-1+3")), Entry("merge", 5, 2, typed("=2*3"))]
    rows = read_answers(answers_sheet(csv_file(answer_rows(entries, "ABCDE"))), "ABCDE")
    assert [entry for _row, entry in rows] == entries
