"""Options overrule a reading, and errors point at the cell in the file."""

import pytest

from app.errors import InputError
from app.files.tables.options import CellError, Options
from app.files.tables.reading import Source

POINTS = "name,x,y,class\nA,1,2,p\nB,3,5,q\nC,6,9,p\nMean,3,5,q\n"
SQUARE = ",A,B,C,D\nA,0,1,2,3\nB,1,0,4,5\nC,2,4,0,6\nD,3,5,6,0\n"
LOWER = ",A,B,C,D\nA,,,,\nB,1,,,\nC,2,4,,\nD,3,5,6,\n"
UPPER = ",A,B,C,D\nA,-,1,2,3\nB,,-,4,5\nC,,,-,6\nD,,,,-\n"


def read(text, **options):
    return Source.read("", text.encode(), Options(**options)).reading


def test_kind():
    text = "0,1,4\n1,0,3\n4,3,0\n"
    assert read(text).description == "distances between 3 items"
    assert read(text, kind="points").description == "3 items × 3 measurements"
    assert read("x,y\n0,1\n1,0\n", kind="distances").data.labels == ("x", "y")
    assert "not a distance matrix" in str(read(POINTS, kind="distances").outcome)


def test_similarities_are_refused_unless_they_are_points():
    text = ",A,B,C\nA,1,.5,.2\nB,.5,1,.3\nC,.2,.3,1\n"
    assert "similarities" in str(read(text).outcome)
    assert "similarities" in str(read("A 1\nB .5 1\nC .2 .3 1\n").outcome)
    assert read(text, kind="points").data.columns == ("A", "B", "C")


@pytest.mark.parametrize("text", [SQUARE.replace("4,0", "4,9"), ",A,B,C\nA,0\nB,1,9\nC,2,3,0\n"])
def test_a_diagonal_that_is_not_zero_is_ignored_only_on_request(text):
    assert "diagonal is not zero" in str(read(text).outcome)
    assert read(text, kind="distances").data.preparation.diagonal_ignored


def test_rounding_is_not_asymmetry():
    assert read(",A,B\nA,0,0.30000000000000004\nB,0.3,0\n").data.values[0, 1] == 0.3


@pytest.mark.parametrize(
    ("text", "message", "place"),
    [
        (SQUARE.replace("C,2,4", "C,2,7"), "“B” to “C” is 4, but from “C” to “B” it is 7", (2, 3)),
        (LOWER.replace("4", "-4"), "“C” to “B” is negative: -4", (3, 2)),
        (UPPER.replace("5", "-5"), "“B” to “D” is negative: -5", (2, 4)),
        (LOWER.replace("5", ""), "“D” to “B” is missing", (4, 2)),
        (LOWER.replace("6", ""), "“D” to “C” is missing", (4, 3)),
        (UPPER.replace("1", ""), "“A” to “B” is missing", (1, 2)),
        (UPPER.replace("6", "six"), "“six”, the distance from “C” to “D”", (3, 4)),
        (LOWER.replace("1", "one"), "“one”, the distance from “B” to “A”", (2, 1)),
        ("  A B C\nB 1\nC 2 x\nD 3 5 6\n", "“x”, the distance from “C” to “B”", (2, 2)),
        ("Roads\n\n,,A,,B,C\n,A,0,,1,2\n,B,1,,0,x\n,C,2,,3,0\n", "“x”", (4, 5)),
    ],
)
def test_a_bad_distance_is_found_in_the_file(text, message, place):
    error = read(text).outcome
    assert isinstance(error, CellError)
    assert message in str(error)
    assert (error.row, error.column) == place


@pytest.mark.parametrize("text", [SQUARE, LOWER, UPPER])
@pytest.mark.parametrize("item", range(4))
@pytest.mark.parametrize("how", ["row", "column", "row and column"])
def test_leaving_an_item_out_of_a_matrix(text, item, how):
    reading = read(
        text,
        skipped_rows=frozenset([item + 1] * ("row" in how)),
        roles={item + 1: "left out"} if "column" in how else {},
    )
    kept = [each for each in range(4) if each != item]
    assert reading.data.labels == tuple("ABCD"[each] for each in kept)
    assert (reading.data.values == read(SQUARE).data.values[kept][:, kept]).all()
    assert reading.description.endswith(f"column {item + 2} left out; row {item + 2} left out")


def test_leaving_out_what_is_not_part_of_a_matrix():
    text = "ID,,A,B,C,size\n7,A,0,1,2,9\n8,B,1,0,x,9\n5,5,5,5,5,5\n9,C,2,3,0,9\n"
    error = read(text, skipped_rows=frozenset([3]), roles={0: "left out", 5: "left out"}).outcome
    assert (error.row, error.column) == (2, 4)


def test_leaving_out_the_item_with_a_bad_distance():
    assert len(read(SQUARE.replace("6", "x"), skipped_rows=frozenset([4])).data) == 3
    assert "at least two" in str(read(SQUARE, skipped_rows=frozenset([1, 2, 3])).outcome)


def test_the_header_and_labels_of_a_matrix():
    assert read("7,8,9\n0,1,2\n1,0,3\n2,3,0\n", header=0).data.labels == ("7", "8", "9")
    assert read("7,0,1,2\n8,1,0,3\n9,2,3,0\n", roles={0: "label"}).data.kind == "distances"
    assert read("a,b,c\n0,1,2\n1,0,3\n2,3,0\n", skipped_rows=frozenset([0])).data.labels[0] == "1"


def test_rows():
    assert read(POINTS).data.labels == ("A", "B", "C")
    assert read(POINTS, skipped_rows=frozenset([1])).data.labels == ("B", "C")
    assert read(POINTS, kept_rows=frozenset([4])).data.labels == ("A", "B", "C", "Mean")
    assert read("A,1990,2000\nB,5,6\nC,7,8\n", kept_rows=frozenset([0])).data.labels[0] == "A"


def test_header():
    assert read("5,10\n1,2\n3,4\n", header=0).data.columns == ("5", "10")
    assert len(read("1990,2000\n1,2\n3,4\n", header=-1).data) == 3
    assert read("x,y\nu,v\n1,2\n3,4\n", header=1).data.columns == ("u", "v")
    assert isinstance(read(POINTS, header=99).outcome, InputError)


def test_columns():
    data = read(POINTS, roles={0: "left out", 1: "label", 3: "group"}).data
    assert (data.labels, data.columns, data.groups[0].name) == (("1", "3", "6"), ("y",), "class")
    assert read("ID,x\n1,2\n3,5\n", roles={0: "measurement"}).data.columns == ("ID", "x")
    assert read(POINTS, roles={3: "measurement"}).outcome.column == 3
    assert "no column" in str(read(POINTS, roles={1: "group", 2: "left out"}).outcome)
    assert len(read(POINTS, roles={99: "label"}).data) == 3


def test_marks():
    assert read("x\n1,5\n2,5\n", delimiter=";").data.values.tolist() == [[1.5], [2.5]]
    text = "name\tx\nA\t1,234\nB\t2,500\n"
    assert read(text, decimal=",").data.values.tolist() == [[1.234], [2.5]]
    assert read(text, decimal=".").data.values.tolist() == [[1234], [2500]]


def test_encoding():
    content = "名前,x\n佐藤,1\n鈴木,2\n".encode("euc-jp")
    assert Source.read("", content, Options(encoding="euc-jp")).reading.data.labels[0] == "佐藤"
    for name in ("utf-8", "no-such-encoding", "hex", "rot13"):
        with pytest.raises(InputError, match=name):
            Source.read("", content, Options(encoding=name))


def test_a_retyped_cell_outlasts_other_options():
    source = Source.of_text("", "name,x,y\nA,1,2\nB,,3\nC,4,6\n").with_cell(2, 1, " 7 ")
    source = source.with_options(Options(encoding="utf-8", skipped_rows=frozenset([1])))
    assert source.corrections
    assert source.reading.data.values.tolist() == [[7, 3], [4, 6]]


def test_corrected_cells_outlast_another_separator_or_encoding():
    source = Source.read("", b"name,x\nA,800\nB,2\nC,5\n", Options()).with_cell(1, 1, "80")
    for options in (Options(delimiter=";"), Options(delimiter=","), Options(encoding="cp1252")):
        source = source.with_options(options)
    assert source.reading.data.values.ravel().tolist() == [80, 2, 5]
