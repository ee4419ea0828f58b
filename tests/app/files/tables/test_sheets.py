"""Workbooks, answers files, the limits, and bytes of any kind."""

import io
import random
import zipfile
from typing import get_args

import numpy as np
import openpyxl
import pytest

from app.errors import InputError
from app.files.tables.options import CellError, Content, Options
from app.files.tables.reading import Source
from app.files.tables.sheet import read_sheet
from app.limits import MOST_COLUMNS, MOST_ITEMS

SCORES = [["ID", "name", "x", "y"], [101, "A", 70, 90.5], [102, "B", 100, 80], [103, "C", 50, 90]]


def workbook(**sheets):
    book, output = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(output)
    return output.getvalue()


def read(content, **options):
    return Source.read("", content, Options(**options)).reading


def test_a_workbook_opens_at_its_first_table():
    content = workbook(
        Notes=[["About"]], Scores=[["Spring test"], [], *SCORES], Roads=[[0, 2], [2, 0]]
    )
    reading = read(content)
    assert reading.data.values.tolist() == [[70, 90.5], [100, 80], [50, 90]]
    assert reading.description == (
        "3 items × 2 measurements; labels from column 2; headers from row 3; column 1 left out; "
        "row 1 left out; sheet “Scores” of 3"
    )
    assert read(content, sheet="Roads").data.kind == "distances"
    with pytest.raises(InputError, match="Notes, Scores, Roads"):
        read(content, sheet="Other")


@pytest.mark.parametrize("cell", ["#DIV/0!", "#N/A", "=1+1", None])
def test_a_bad_cell_in_a_workbook(cell):
    error = read(workbook(Scores=[[], *SCORES, [104, "D", 1, cell]])).outcome
    assert isinstance(error, CellError)
    assert (error.row, error.column) == (5, 3)


def test_a_triangle_in_a_workbook():
    content = workbook(Roads=[[None, "A", "B", "C"], ["A", None, 3, 4], ["B", None, None, 5]])
    assert read(content).data.values.tolist() == [[0, 3, 4], [3, 0, 5], [4, 5, 0]]


HEADER = ["action", "first", "second", "value"]
BLANK = [["merge", "", "", ""], ["update", "", "", ""], ["# problem W5P-1001", "", "", ""]]
MERGE = ["merge", "C", "E", "14.1"]


@pytest.mark.parametrize(("delimiter", "decimal"), [",.", ",,", ";,", ";.", "\t.", "\t,"])
@pytest.mark.parametrize(
    "rows",
    [
        [MERGE],
        [MERGE, ["update", "C+E", "A", "(20.0+31.6)/2"], *BLANK],
        [MERGE, ["update", "C + E", "A", "( 20.0 + 31.6 ) / 2"], *BLANK[:2] * 40, BLANK[2]],
        [["merge", "Student C", "Student E", "14.1"], ["merge", "New York", "Le Havre", "2.5"]],
        [["merge", "C", "E", ""], ["merge", "B", "D", ""]],
        [["merge", "3", "5", "14.1"], ["update", "3+5", "1", "29.4"]],
        BLANK,
    ],
)
def test_an_answers_file_splits_into_its_cells(rows, delimiter, decimal):
    rows = [HEADER, *([cell.replace(".", decimal) for cell in row] for row in rows)]
    text = "\n".join(
        delimiter.join(f'"{cell}"' if delimiter in cell else cell for cell in row) for row in rows
    )
    assert read_sheet(text.encode(), Options()).rows == rows


def test_limits():
    assert len(read(b"x\n" + b"1\n" * MOST_ITEMS).data) == MOST_ITEMS
    for content, message in (
        (b"1\n" * (MOST_ITEMS + 1), "10,000 items"),
        (b"1,2\n" * 20 * MOST_ITEMS, "10,000 items"),
        ((b"1," * MOST_COLUMNS + b"1\n") * 2, "50,001 measurements"),
        (b"20000\n" + b"A 1\n" * 20000, "10,000 items"),
    ):
        with pytest.raises(InputError, match=message):
            _ = read(content).data


def check_data_or_message(content, options):
    try:
        source = Source.read("", content, options)
    except InputError:
        return
    data = source.reading.outcome
    if isinstance(data, CellError):
        assert source.sheet.rows[data.row]
        assert 0 <= data.column < max(map(len, source.sheet.rows))
    if isinstance(data, InputError):
        assert str(data)
        return
    assert len(data.values) == len(set(data.labels)) == len(data) >= 2
    assert np.isfinite(data.values).all()
    assert all(len(group.values) == len(data) for group in data.groups)
    if data.kind == "points":
        assert data.values.shape[1] == len(data.columns) >= 1
    else:
        assert (data.values == data.values.T).all()
        assert data.values.min() == 0 == data.values.diagonal().max()


TABLES = [
    "Title\nID,name,x,y\n1,A,70,90\n2,B,100,80\n3,C,50,90\nTotal,,1,2\n",
    "# x y\n1.5 2e3\n3 4\n5 6\n",
    "名前;2019;2020\n佐藤;1,5;７０点\n鈴木;2,5;80点\n",
    ",A,B,C\nA,0,1,2\nB,1,0,3\nC,2,3,0\n",
    ",A,B,C\nA,-,1,2\nB,,-,3\nC,,,-\n",
    "  1 2 3\n2 4\n3 5 6\n4 7 8 9\n",
    "from,to,km\nA,B,1\nA,C,2\nB,C,3\n",
    "1 .5 .2\n.5 1 .3\n.2 .3 1\n",
    "  A B\nA 0 3\nB 3 0\nC 4 5\n  C\nA 4\nB 5\nC 0\n",
    "n\tx\tk\ns\tc\td\nm\t\tc\nA\t1\t1\nB\t2\t2\n",
    "@relation r\n@attribute a real\n@attribute b {1,2}\n@data\n1,1\n3,2\n",
    "#mega\n#A\n#B\n#C\n1\n2 3\n",
    "name (as written; groups from column 3),x,g\nTotal,1,1\nB,2,2\n",
    "3\nA\nB 1\nC 2\n 3\n",
    "0\n1\t0\n2\t3\t0\n",
]
PIECES = [*',;\t \n\n\r"#-.0019A\0', "", "", "", "NA", "1e999", "1e308", "name", "２", "\ufeff"]


def mutated(text, chance):
    for _change in range(chance.randint(1, 4)):
        at = chance.randrange(len(text) + 1)
        text = text[:at] + chance.choice(PIECES) + text[at + chance.choice([0, 1, 1, 5]) :]
    return text


def any_options(chance):
    def places():
        return frozenset(chance.sample(range(6), chance.choice([0, 0, 0, 1, 2])))

    roles = ["label", "measurement", "group", "left out"]
    return Options(
        kind=chance.choice([None] * 4 + list(get_args(Content))),
        transpose=chance.random() < 0.2,
        skip_incomplete=chance.random() < 0.2,
        encoding="utf-8",
        delimiter=chance.choice(",,,   ;\t"),
        decimal=chance.choice([None, None, ".", ","]),
        header=chance.choice([None, None, None, None, -1, 0, 1, 4]),
        skipped_rows=places(),
        kept_rows=places(),
        roles={column: chance.choice(roles) for column in places()},
    )


def test_any_bytes():
    chance = random.Random(1)
    for _case in range(60):
        check_data_or_message(chance.randbytes(chance.randrange(80)), Options())
        check_data_or_message("".join(chance.choices(PIECES, k=30)).encode(), Options())
        check_data_or_message(mutated(chance.choice(TABLES), chance).encode(), Options())


def test_any_damaged_table_with_any_options():
    chance = random.Random(2)
    for _case in range(1000):
        check_data_or_message(mutated(chance.choice(TABLES), chance).encode(), any_options(chance))


def test_any_damaged_workbook():
    chance, content = random.Random(3), workbook(Scores=SCORES)
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    for _case in range(25):
        at = chance.randrange(len(content))
        check_data_or_message(content[:at] + chance.randbytes(1) + content[at + 1 :], Options())
        check_data_or_message(content[:at], Options())
        damaged = chance.choice(["xl/worksheets/sheet1.xml", "xl/workbook.xml"])
        output = io.BytesIO()
        with zipfile.ZipFile(output, "w") as archive:
            for name, text in parts.items():
                archive.writestr(name, mutated(text, chance) if name == damaged else text)
        check_data_or_message(output.getvalue(), Options())
