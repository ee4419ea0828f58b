"""Tables of points as people and programs write them."""

import numpy as np
import pytest

from app.errors import InputError
from app.files.tables.options import CellError, Options
from app.files.tables.reading import Source

SCORES = [[70, 90], [100, 80], [50, 90], [80, 60], [40, 100]]
HEADER = "name,maths,japanese\n"


def rows(pattern="{name},{x},{y}", names="ABCDE"):
    return "".join(
        pattern.format(name=name, x=x, y=y, index=index, number=index + 1, group="xy"[index % 2])
        + "\n"
        for index, (name, (x, y)) in enumerate(zip(names, SCORES, strict=True))
    )


def read(text, encoding="utf-8"):
    return Source.read("", text.encode(encoding), Options()).reading


NAMED = {
    "clean": HEADER + rows(),
    "CR": (HEADER + rows()).replace("\n", "\r"),
    "trailing commas": HEADER + rows("{name},{x},{y},"),
    "empty rows and columns": ",,,,\n,name,,maths,japanese\n" + rows(",{name},,{x},{y}\n,,,,"),
    "labels last": "maths,japanese,name\n" + rows("{x},{y},{name}"),
    "decimal commas": "name;maths;japanese\n" + rows("{name};{x},0;{y},0"),
    "quoted decimal commas": HEADER + rows('{name},"{x},0","{y},0"'),
    "decimal commas and tabs": "name\tmaths\tjapanese\n" + rows("{name}\t{x},0\t{y},0"),
    "decimal commas and spaces": "name maths japanese\n" + rows("{name} {x},0 {y},0"),
    "separator hint": "sep=;\nname;maths;japanese\n" + rows("{name};{x};{y}"),
    "units": "name\tmaths\tjapanese\n" + rows("{name}\t{x}点\t{y} %"),
    "row of units": HEADER + ",points,points\n" + rows(),
    "row of units in brackets": HEADER + ",(pt),\n" + rows(),
    "title": "Test results,,\nClass 2,2021,\n,,\n" + HEADER + rows(),
    "title between spaces": "Table 1 Scores of 5 students\nname maths japanese\n"
    + rows("{name} {x} {y}"),
    "comments": '# by "me\n' + HEADER + rows() + "# 5 rows\n",
    "spanning header": ",Scores,\n" + HEADER + rows(),
    "three headers": "TABLE-1,Name,A1101,A1102\n,年度,2021,2021\n地域コード,名前,maths,japanese\n"
    + rows("R0{number}000,{name},{x},{y}"),
    "identifier": "No.,name,maths,japanese\n" + rows("{number},{name},{x},{y}"),
    "total": HEADER + rows() + "Total,340,420\n",
    "total first": HEADER + "合計,340,420\n" + rows(),
    "statistics": HEADER + rows() + ",,\nMean,68,84\nSD,23.9,15.2\nMax,100,100\n",
    "note": HEADER + rows() + "Source: school records 2021,,\n",
    "note apart": "name maths japanese\n" + rows("{name} {x} {y}") + "\nTaken in the spring\n",
    "R write.table": '"maths" "japanese"\n' + rows('"{name}" {x} {y}'),
    "R write.csv": '"","name","maths","japanese"\n' + rows('"{number}","{name}",{x},{y}'),
    "R print": "  name maths japanese\n" + rows("{number} {name:>4} {x:5} {y:8}"),
    "pandas to_csv": ",name,maths,japanese\n" + rows("{index},{name},{x}.0,{y}.0"),
    "pandas print": "      maths  japanese\nname\n"
    + rows("{name} {x:9} {y:9}")
    + "\n[5 rows x 2 columns]\n",
    "Markdown": "```\n| name | maths | japanese |\n|:---|---:|---:|\n"
    + rows("| {name} | {x} | {y} |")
    + "```\n",
}


@pytest.mark.parametrize("kind", NAMED)
def test_the_five_students(kind):
    data = read(NAMED[kind]).data
    assert data.values.tolist() == SCORES
    assert data.labels == tuple("ABCDE")
    assert data.columns == ("maths", "japanese")


@pytest.mark.parametrize(
    ("text", "first_label", "first_column"),
    [
        (rows(), "A", "Column 2"),
        (rows("{x} {y}"), "1", "Column 1"),
        (rows("{x},0;{y},0"), "1", "Column 1"),
        (rows("{x},5\t{y},5").replace(",5", ",0"), "1", "Column 1"),
        (rows("{x}, {y}"), "1", "Column 1"),
        (rows("({x},{y})"), "1", "Column 1"),
        (rows("P{number} = ({x}, {y})"), "P1", "Column 2"),
        ("名前　数学　国語\n" + rows("{name}　{x}　{y}"), "A", "数学"),
        ("Class test results\n" + rows("{name}, {x}, {y}"), "A", "Column 2"),
        ("maths,japanese,\n" + rows("{x},{y},{index}"), "0", "maths"),
        ("Scores\n" + rows(), "A", "Column 2"),
        ("# maths japanese\n" + rows("{x:e}  {y:e}"), "1", "maths"),
        ("ID,maths,japanese\n" + rows("10{number},{x},{y}"), "101", "maths"),
        ("#,maths,japanese\n" + rows("{number},{x},{y}"), "1", "maths"),
        ("番号,数学,国語\n" + rows("{number},{x},{y}"), "1", "数学"),
        ("country,2019,2020\n" + rows(), "A", "2019"),
        ("country,2020,2019\n" + rows(), "A", "2020"),
        ("2019,2020\n" + rows("{x},{y}"), "1", "2019"),
        ("県,2019年,2020年\n" + rows(), "A", "2019年"),
        (",People,People\ncountry,2019,2020\n" + rows(), "A", "2019"),
        ("student,1,2\n" + rows(), "A", "1"),
        ("athlete,100m,400m\n" + rows(), "A", "100m"),
        (",0,1\n" + rows("{index},{x},{y}"), "0", "0"),
        ("     0    1\n" + rows("{index} {x:4} {y:4}"), "0", "0"),
        ("     [,1] [,2]\n" + rows("[{number},] {x:4} {y:4}"), "[1,]", "[,1]"),
        ("city x y\n" + rows("{name} {x} {y}", ["New York", *"BCDE"]), "New York", "x"),
        (HEADER + rows(names=["#1", "#2", "#3", "Min", "Max"]), "#1", "maths"),
        ("x,y,label\n" + rows("{x},{y},1"), "1", "x"),
    ],
)
def test_other_labels_and_headers(text, first_label, first_column):
    data = read(text).data
    assert data.values.tolist() == SCORES
    assert (data.labels[0], data.columns[0]) == (first_label, first_column)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("0\n2\n6\n", [0, 2, 6]),
        ("3\n1\n2\n5\n", [3, 1, 2, 5]),
        ("Class test results\nheight\n1.5\n2.5\n", [1.5, 2.5]),
        ("height\n1.5\n2.5\n", [1.5, 2.5]),
        ("name,x\nA,７０\nB,−3\nC,－3\n", [70, -3, -3]),
        ('name,x\nA,"1,234"\nB,"12,345,678"\n', [1234, 12345678]),
        ("name;x\nA;1.234,5\nB;2\n", [1234.5, 2]),
        ("name;x\nA;1,234\nB;2,500\n", [1.234, 2.5]),
        ("name;x\nA;1 234,5\nB;12 000\n", [1234.5, 12000]),
        ("name\tx\nA\t1,234\nB\t850\n", [1234, 850]),
        ('name,x\nA,"$1,200.50"\nB,($3)\n', [1200.5, -3]),
        ("name;x\nA;(1,5)\nB;(2,5)\n", [-1.5, -2.5]),
        ("name,x\nA,1e200\nB,1e-200\n", [1e200, 1e-200]),
        ("name,born,hired\nA,1980,2005\nB,1990,2015\n", [1980, 2005, 1990, 2015]),
        ("name,born\n,1980\nB,1990\nC,1970\n", [1980, 1990, 1970]),
        ("A 70,5 90,2\nB 10,1 80,3\n", [70.5, 90.2, 10.1, 80.3]),
        ("A 70,5\nB 10,1\n", [70.5, 10.1]),
        ("Site 1,70\nSite 2,45\n", [70, 45]),
        ("1,2,3\n4,5,6\n", [1, 2, 3, 4, 5, 6]),
        ("0,1,2\n0.5,1.5,2.5\n3.5,4.5,5.5\n", [0.5, 1.5, 2.5, 3.5, 4.5, 5.5]),
        ("grade,x\naverage,1\ngood,2\naverage,3\n", [1, 2, 3]),
    ],
)
def test_numbers(text, values):
    assert read(text).data.values.ravel().tolist() == values


@pytest.mark.parametrize("text", ["A: 1, 2\nB: 3, 4\n"])
def test_numbers_are_not_lost_in_a_cell_of_text(text):
    assert "--delimiter" in str(read(text).outcome)


def test_a_mark_that_could_be_either_is_not_guessed():
    with pytest.raises(InputError, match="“1,234” could have a decimal mark"):
        _ = read("name\tx\nA\t1,234\nB\t2,500\n").data


@pytest.mark.parametrize("bad", ["", "NA", "-", "#N/A", "#DIV/0!", "ill", "7O", "inf", "1e999"])
@pytest.mark.parametrize("delimiter", [",", " "])
def test_a_bad_cell_is_an_error_wherever_it_is(bad, delimiter):
    table = [line.split(",") for line in (HEADER + rows()).splitlines()]
    for row, columns in ((1, [1]), (1, [2]), (1, [1, 2]), (3, [2]), (5, [1]), (5, [1, 2])):
        changed = [list(line) for line in table]
        for column in columns:
            changed[row][column] = bad
        text = "\n".join(map(delimiter.join, changed))
        error = read(text).outcome
        assert isinstance(error, CellError), text
        assert error.row == row, text
        assert f"row {row + 1}," in str(error)
        assert error.column == columns[0] or (delimiter, bad) == (" ", ""), text


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("A,,\nB,1,2\nC,3,4\nD,5,6\nE,7,9\n", 0),
        ("A NA NA\nB 1 2\nC 3 4\nD 5 6\n", 0),
        ("NA\n1\n2\n4\n", 0),
        ("x\n1\n#N/A\n2\n4\n", 2),
        ("x\nill\n1\n2\n4\n", 1),
        ("x,y\n#DIV/0!,#REF!\n1,2\n3,4\n5,7\n", 1),
        (HEADER + "A,ill,away\nB,1,2\nC,3,4\nD,5,6\n", 1),
        ("student,x,y\nA,ill,away\nB,1,2\nC,3,4\nD,5,6\n", 1),
        (HEADER + "A,1,2\nB,3,4\n\nC,,\n", 4),
        ("name,x\nA,1 kg\nB,2 kg\nC,300 g\n", 3),
        ("name,x\nA,1\nB,1e-999\nC,3\n", 2),
        ("name,x\nA,1\nB,1_0\nC,3\n", 2),
    ],
)
def test_a_bad_row_is_neither_a_header_nor_skipped(text, row):
    error = read(text).outcome
    assert isinstance(error, CellError)
    assert error.row == row


def test_the_first_gap_is_named_row_by_row():
    error = read("Title\n\nname,x,y\nA,1,2\n\nB,3,\nC,,6\nD,7,8\n").outcome
    assert str(error).startswith("“B” has no value for “y”. Fill in row 6, column 3,")
    assert (error.row, error.column) == (5, 2)


@pytest.mark.parametrize("text", ["", "\n\n", HEADER, "5\n", "x\n5\n", "name,x\nA,3\n", "1,2\n"])
def test_fewer_than_two_items(text):
    with pytest.raises(InputError, match="at least two"):
        _ = read(text).data


def test_labels_are_kept_as_typed_and_told_apart():
    names = ["髙橋", "①班", "<b>x</b>", "a_b & 5%", "=1+1"]
    assert read(HEADER + rows(names=names)).data.labels == tuple(names)
    twins = read(HEADER + rows(names=["Kim", "Kim", "Lee", "Lee", "Lee"])).data.labels
    assert twins[:2] == ("Kim #1", "Kim #2")


def test_further_text_columns_are_groups():
    reading = read('"","maths","japanese","class"\n' + rows('"{number}",{x},{y},"{group}"'))
    assert [(g.name, g.values) for g in reading.data.groups] == [("class", tuple("xyxyx"))]
    assert reading.description.endswith("; groups from column 4")


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        (HEADER + rows(), "5 items × 2 measurements; labels from column 1; headers from row 1"),
        ("Title\n" + HEADER + rows(), "; row 1 left out"),
        ("Title\nMore\n" + HEADER + rows() + "Total,340,420\n", "; rows 1–2, 9 left out"),
        ("name,maths,japanese,art\n" + rows("{name},{x},{y},"), "; column 4 left out"),
        ("ID,No.," + HEADER + rows("{index},{number},{name},{x},{y}"), "; columns 1–2 left out"),
    ],
)
def test_description(text, ending):
    assert read(text).description.endswith(ending)


JAPANESE = ["髙橋", "佐藤", "山﨑", "田中", "①班"]
GERMAN = ["Müller", "Weiß", "Jörg", "Özil", "Köhler"]


@pytest.mark.parametrize("copies", [1, 100])
@pytest.mark.parametrize(
    ("encoding", "header", "names"),
    [
        ("cp932", "名前,数学,国語", JAPANESE),
        ("cp932", "name,x,y", ["佐藤", "鈴木", "高橋", "田中", "伊藤"]),
        ("cp1252", "Schüler,Mathe,Japanisch", GERMAN),
        ("cp1252", "name,x,y", ["José", "Ann", "Tom", "Eve", "Bob"]),
        ("utf-8", "name,x,y", GERMAN),
        ("utf-8-sig", "名前,数学,国語", JAPANESE),
        ("cp932", "name,x,y", [f"生徒{n}" for n in range(5)]),
        ("cp932", "ID,得点,身長", list("ABCDE")),
        ("cp1252", "Schüler,Mathe,Größe", list("ABCDE")),
        ("utf-16", "name,x,y", list("ABCDE")),
        ("utf-16", "名前,数学,国語", JAPANESE),
    ],
)
def test_encodings(encoding, header, names, copies):
    others = "".join(rows(names=[f"{name} {n}" for name in names]) for n in range(1, copies))
    text = f"{header}\n{rows(names=names)}{others}".replace("\n", "\r\n")
    data = read(text, encoding).data
    assert list(data.labels[:5]) == names
    assert list(data.columns) == header.split(",")[1:]
    assert np.array_equal(data.values, SCORES * copies)
