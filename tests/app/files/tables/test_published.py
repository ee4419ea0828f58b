"""Made-up tables in the shapes in which programs and statistics offices publish theirs."""

import pytest

from app.files.tables.doubt import Doubt
from app.files.tables.options import Options
from app.files.tables.reading import Source

BODY = [[3.5, 41.2], [9.1, 17.4], [4.2, 58.9], [12.7, 23.3]]
PLAIN = "".join(f"{x},{y}\n" for x, y in BODY)
NAMED = "name,age,pulse\n" + "".join(
    f"{n},{x},{y}\n" for n, (x, y) in zip("PQRS", BODY, strict=True)
)
CLUSTAL = """#
#  Percent Identity  Matrix - created by Clustal2.1
#

     1: sp|P1|MYG_A  100.00   84.42   26.95
     2: 1A3N_B        84.42  100.00   26.24
     3: sp|P3|HBA_C   26.95   26.24  100.00
"""


def read(text, **options):
    return Source.read("", text.encode(), Options(**options)).reading


def answers(content):
    source = Source.read("", content, Options())
    assert isinstance(source.reading.outcome, Doubt)
    return [source.with_options(c.options).reading.data for c in source.reading.outcome.candidates]


def test_clustal_identities_open_with_their_names_and_no_question():
    data = read(CLUSTAL).data
    assert data.labels == ("sp|P1|MYG_A", "1A3N_B", "sp|P3|HBA_C")
    assert data.values[0].tolist() == [0, 15.58, 73.05]
    assert isinstance(read(CLUSTAL, kind="distances").outcome, Doubt)


def test_identities_without_a_diagonal_are_taken_from_100():
    distances, similarities = answers(b"query,subject,pident\nA,B,90\nA,C,60\nB,C,55\n")
    assert distances.values[0].tolist() == [0, 90, 60]
    assert similarities.values[0].tolist() == [0, 10, 40]


@pytest.mark.parametrize(
    "text",
    [
        "4\n" + PLAIN,
        "   age  pulse\n         /min\n" + "".join(f"{x:6}{y:7}\n" for x, y in BODY),
        "Description,age,pulse\n" + "".join(f"na,{x},{y}\n" for x, y in BODY),
        "4,2,benign,malignant\n" + "".join(f"{x},{y},{x > 5:d}\n" for x, y in BODY),
        NAMED + "\nSource: Health survey, 2019\n",
        NAMED + "1) provisional\n2) estimated\n",
        NAMED + "\nLast updated,2021\n",
        NAMED.replace(",", " ") + "\nData from Smith et al. 1998, table 2\n",
        NAMED + "Moyenne,7.4,35.2\n",
        "\nage,pulse,kind\n\nc,c,d\n\n,,class\n\n" + PLAIN.replace("\n", ",1\n"),
    ],
)
def test_counts_types_notes_and_means_are_no_items(text):
    assert read(text).data.values.tolist() == BODY


@pytest.mark.parametrize(
    "column",
    [
        range(1958, 1963),
        [1, 2, 3, 4] * 3,
        sorted([1, 2, 3] * 4),
        [1, 2, 3] * 2,
        [1, 1, 2, 2, 3],
        [1, 1, 1, 2, 2, 2],
        [1, 2] * 7,
        [1, 2, 3, 5, 6, 7, 8],
        ["01100", "01202", "01108"],
    ],
)
def test_runs_and_codes_under_an_unknown_header_are_asked_about(column):
    body = "".join(f"{cell},{n * n % 7}.5\n" for n, cell in enumerate(column))
    assert [len(d.columns) for d in answers(f"Lauf,speed\n{body}".encode())] == [1, 2]
    assert len(read(f"x,speed\n{body}").data.columns) == 2


def test_sorted_classes_with_no_header_are_asked_about():
    rows = (f"{k},{n}.5,{n * n % 7},{n % 5}.1\n" for n, k in enumerate("11112222233"))
    assert [len(data.columns) for data in answers("".join(rows).encode())] == [3, 4]


@pytest.mark.parametrize("name", ["1{}:30", "({}a)", "{}) Oak"])
def test_an_incomplete_item_named_like_a_note_is_not_dropped(name):
    text = "name,x,y\n" + "".join(f"{name.format(n)},{x},{y}\n" for n, (x, y) in enumerate(BODY))
    for cells in (",2.5,", ",,"):
        assert "row 6" in str(read(text + name.format(4) + cells).outcome)


def test_a_row_of_units_does_not_hide_a_year_column():
    text = "  Year   CO2\n         ppm\n  1965 319.3\n  1970 325.1\n  1980 338.7\n"
    assert [data.columns for data in answers(text.encode())] == [("CO2",), ("Year", "CO2")]


def test_years_of_service_are_a_measurement():
    assert read("Years,pay\n12,3\n4,9\n7,5\n").data.columns == ("Years", "pay")


@pytest.mark.parametrize(
    ("names", "encoding"),
    [(("Chêne", "Érable", "Frêne", "Hêtre"), "cp1252"), (("堀", "A組"), "cp932")],
)
def test_a_few_letters_beyond_ascii_are_enough(names, encoding):
    content = ("n,x\n" + "".join(f"{name},{len(name)}.5\n" for name in names)).encode(encoding)
    assert Source.read("", content, Options()).reading.data.labels == names


@pytest.mark.parametrize(
    ("corner", "unit"), [("Homology (%)", ""), ("ANI", ""), ("% ID", ""), ("一致率", ""), ("", "%")]
)
def test_identities_without_a_diagonal_are_not_taken_for_distances(corner, unit):
    text = f"{corner},A,B,C\nA,,,\nB,98{unit},,\nC,60{unit},55{unit},\n"
    _distances, similarities = answers(text.encode())
    assert similarities.values[0].tolist() == [0, 2, 40]


@pytest.mark.parametrize("corner", ["Distance (100 - ANI)", "Percent divergence", "不一致率"])
def test_high_percentages_of_unlikeness_are_distances(corner):
    text = f"{corner},A,B,C\nA,,,\nB,98,,\nC,60,55,\n"
    assert Source.read("", text.encode(), Options()).reading.data.values[0].tolist() == [0, 98, 60]


def test_identities_that_lack_a_column_do_not_pass_for_measurements():
    text = b"Identity,A,B,C\nA,100,98,90\nB,98,100,91\nC,90,91,100\nD,80,81,82\n"
    assert "do not match" in str(Source.read("", text, Options()).reading.outcome)


PRINTED = """\
                 size    weight
Long Marsh  -1.250000  0.500000
High Moor    0.250000 -1.500000
Low Moor     1.000000  1.250000
"""


@pytest.mark.parametrize(
    "text",
    [
        f"> plots[1:3,]\n{PRINTED}> \n",
        PRINTED + 'attr(,"scaled:center")\n  size weight \n  9.00  21.40 \n',
        PRINTED + "Source: a made-up survey\n",
        PRINTED.replace("weight\n", "weight\n                <dbl>     <dbl>\n"),
    ],
)
def test_what_r_prints_around_a_table_is_no_part_of_it(text):
    data = Source.read("", text.encode(), Options()).reading.data
    assert (data.labels, data.columns) == (
        ("Long Marsh", "High Moor", "Low Moor"),
        ("size", "weight"),
    )
    assert data.values.tolist() == [[-1.25, 0.5], [0.25, -1.5], [1, 1.25]]
