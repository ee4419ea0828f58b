"""Other programs' formats are read by what they declare, or refused by name."""

import io

import openpyxl
import pytest

from app.errors import InputError
from app.files.tables.doubt import Doubt
from app.files.tables.numerals import numeral
from app.files.tables.options import Options
from app.files.tables.reading import Source
from app.files.tables.sheet import read_sheet

POINTS = [[3, 41], [9, 17], [4, 58]]
ARFF = (
    "% made up\n@RELATION r\n@attribute who string\n@attribute 'age, years' real\n"
    "@attribute pulse INTEGER\n@attribute ward {1,2}\n\n@DATA\n'P, Jr',3,41,1\n% seen\n"
    "Q,9,17,2\nR, 4, 58, 1\n"
)
ORANGE = (
    "who\tage\tpulse\tward\tbed\nstring\tcontinuous\tc\t1 2\tc\nmeta\t\t\tclass\tignore\n"
    "P, Jr\t3\t41\t1\t8\nQ\t9\t17\t2\t5\nR\t4\t58\t1\t6\n"
)


def read(content, **options):
    content = content.encode() if isinstance(content, str) else content
    return Source.read("", content, Options(**options)).reading


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("text", [ARFF, ORANGE])
def test_declared_types_hold(text, newline):
    data = read(text.replace("\n", newline)).data
    assert (data.labels, data.values.tolist()) == (("P, Jr", "Q", "R"), POINTS)
    assert [(group.name, group.values) for group in data.groups] == [("ward", ("1", "2", "1"))]


def test_orange_types_before_the_names():
    data = read("C#age,C#pulse,cD#ward,iC#bed\n3,41,1,8\n9,17,2,5\n4,58,1,6\n").data
    assert (data.values.tolist(), len(data.groups)) == (POINTS, 1)


def test_a_comment_keeps_its_quoted_cell():
    assert read_sheet(b'# name,"Ito, Ken"\nP,3\nQ,4\n', Options()).rows[0][1] == "Ito, Ken"


@pytest.mark.parametrize(
    "text",
    [
        "3\tlabelled\nP\t\nQ\t3\nR\t4\t5\n",
        "3\taxis=1\trow_labels\nP\t0\nQ\t3\t0\nR\t4\t5\t0\n",
        "#mega\n!Format DataType=Distance;\n[1] #P\n[2] #Q\n[3] #R\n[1 2]\n[1]\n[2] 3\n[3] 4 5\n",
        "#MEGA\n!Format DataFormat=UpperRight;\n#P_{a}\n#Q\n#R\n3 4\n5\n",
        "  P Q\nP 0 3\nQ 3 0\nR 4 5\n  R\nP 4\nQ 5\nR 0\n",
        "   P  Q  \\\nP  0  3\nQ  3  0\nR  4  5\n\n   R\nP  4\nQ  5\nR  0\n",
    ],
)
def test_matrices(text):
    data = read(text).data
    assert (data.labels, data.values.tolist()) == (tuple("PQR"), [[0, 3, 4], [3, 0, 5], [4, 5, 0]])


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("        age Heart rate\nBed 7     3         41\nDay 2 C   9         17\n"
         "Yard      4         58\n", ("Bed 7", "Day 2 C", "Yard")),
        ("      age pulse\nBed 7   3    41\nBed 8   9    17\nBed 5   4    58\n",
         ("Bed 7", "Bed 8", "Bed 5")),
        ("       年齢 脈拍\n病室 7    3   41\n庭        9   17\n食堂      4   58\n",
         ("病室 7", "庭", "食堂")),
    ],
)  # fmt: skip
def test_columns_that_line_up(text, labels):
    data = read(text).data
    assert (data.labels, data.values.tolist()) == (labels, POINTS)


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (b">P one\r\nACGT\r\n>Q\r\nACGA\r\n", "FASTA"),
        (b"#NEXUS\nbegin taxa;\n", "NEXUS"),
        (b"((P:1,Q:1):2,R:3);\n", "Newick"),
        (b"(1:0.5,(2:0.1,3:0.1):0.4);", "Newick"),
        (b"#mega\n!Title t;\n#P\nACGTAC\n#Q\nACGAAC\n", "MEGA sequences"),
        (b" 2 12\nP         ACGTACGTACGT\nQ         ACGTACGTACGA\n", "PHYLIP sequences"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", ".xls"),
        (b"PK\x03\x04" + bytes(26) + b"mimetypeapplication/vnd.oasis.opendocument", ".ods"),
        (b"$FL2@(#) SPSS DATA FILE", "SPSS"),
        (b"@relation r\n@attribute a real\n@data\n{0 1}\n", "Sparse ARFF"),
    ],
)
def test_refused_by_name(content, name):
    with pytest.raises(InputError, match=name):
        read(content)


@pytest.mark.parametrize("names", [["李", "P", "Q"], ["李", "趙", "劉"], ["髙", "P", "Q"]])
def test_rare_kanji_in_a_short_file(names):
    text = "".join(f"{name},{x},{y}\n" for name, (x, y) in zip(names, POINTS, strict=True))
    assert list(read(text.encode("cp932")).data.labels) == names


@pytest.mark.parametrize(
    ("cell", "value"), [("√4", 2), ("−3√９", -9), ("sqrt(2.25)", 1.5), ("2*√(4)", 4), ("√.", None)]
)
def test_roots(cell, value):
    assert ((found := numeral(cell)) and found.value(".")) == value


def workbook(change=None, **sheets):
    book, output = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if change:
        change(sheet)
    book.save(output)
    return output.getvalue()


ROWS = [["who", "age", "pulse"], ["P", 3, 41], ["Q", 9, 17], ["R", 4, 58]]


def test_percent_cells_are_read_as_shown():
    def as_percent(sheet):
        for (cell,) in sheet["C2:C4"]:
            cell.value, cell.number_format = cell.value / 100, "0.0%"

    assert read(workbook(as_percent, S=ROWS)).data.values.tolist() == POINTS


def test_a_hidden_row_is_used_and_named():
    reading = read(workbook(lambda sheet: sheet.row_dimensions.group(3, hidden=True), S=ROWS))
    assert reading.data.values.tolist() == POINTS
    assert reading.description.endswith("row 3 is hidden")


def test_a_workbooks_headers_never_shift():
    assert read(workbook(S=[["who", "age"], *ROWS[1:]])).data.columns == ("age", "Column 3")


def test_formulas_without_results_are_refused():
    content = workbook(S=[[*ROWS[0], "twice"], *([*row, "=2*B2"] for row in ROWS[1:])])
    assert "never calculated" in str(read(content).outcome)
    assert read(content, roles={3: "left out"}).data.values.tolist() == POINTS


def test_a_description_is_not_taken_for_the_data():
    fields = [["field", "width", "meaning"], ["age", 2, "years"], ["pulse", 3, "a minute"]]
    assert read(workbook(Notes=fields, Sheet2=ROWS)).data.values.tolist() == POINTS
    doubt = read(workbook(Sheet1=fields, Sheet2=ROWS)).outcome
    assert isinstance(doubt, Doubt)
    assert [each.options.sheet for each in doubt.candidates] == ["Sheet1", "Sheet2"]
