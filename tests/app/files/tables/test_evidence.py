"""Words and numbers decide together, and a tie between two readings is a question."""

import random

import pytest

from app.files.tables.doubt import Doubt
from app.files.tables.options import CellError, Options
from app.files.tables.reading import Source

BODY = [[3, 41], [9, 17], [4, 58], [12, 23], [7, 36]]


def table(header, pattern="{name},{x},{y}", top="", end=""):
    lines = (
        pattern.format(name="PQRST"[i], n=i + 1, i=i, x=x, y=y, sum=x + y, year=2001 + 3 * i)
        for i, (x, y) in enumerate(BODY)
    )
    return "\n".join(filter(None, [header, top, *lines, end])) + "\n"


def read(text, **options):
    return Source.read("", text.encode(), Options(**options)).reading


def answers(text):
    """What each of the offered readings gives."""
    doubt = read(text).outcome
    assert isinstance(doubt, Doubt)
    source = Source.read("", text.encode(), Options())
    return [source.with_options(each.options).reading.data for each in doubt.candidates]


@pytest.mark.parametrize(
    "text",
    [
        *(
            table(f"{word},age,pulse", "{n},{x},{y}")
            for word in ("Sl. No.", "Obs", "Case", "Patient", "idx", "CustomerID", "出席番号", "NO")
        ),
        table("name,row,age,pulse", "{name},{i},{x},{y}"),
        table("zip code,age,pulse", "{y}0{x},{x},{y}"),
        table("age,pulse,class", "{x},{y},1"),
        table("name,age,pulse", top="World,35,175"),
        table("name,age,pulse", end="Total (all wards),35.4,174"),
        table("name,age,pulse", end=",35,175"),
        table("name,age,pulse", end="Max,12,58\nAverage,7,35\nSD,3.7,16.1"),
        table("No.,age,pulse", "{n},{x},{y}", end="平均,7.0,35.0"),
        table("name,age,pulse,Total", "{name},{x},{y},{sum}", end="Sum,35,175,210"),
        table("name,合計点,age,pulse", "{name},{sum},{x},{y}"),
        table("name,age,pulse", top="-,yr,-"),
        table("name,age,pulse", top="unit,-,-"),
        table("name,20歳未満,70歳以上"),
        table("gene,0,24"),
        table("name,age,pulse", "{name},\\{x},\\{y}"),
    ],
)
def test_what_is_no_measurement_or_item_is_left_out(text):
    assert read(text).data.values.tolist() == BODY


def test_an_exact_sum_needs_no_word():
    text = "area,a,b\nUtopia,6420,9330\nP,1200,4100\nQ,2020,1030\nR,3200,4200\n"
    assert read(text).data.preparation.totals == ("Utopia",)


def test_a_measurement_that_is_mostly_text_is_not_dropped_unasked():
    text = "site,lead,depth\nP,<0.05,3\nQ,0.31,9\nR,<0.05,4\nS,1.2,12\nT,<0.05,7\n"
    assert isinstance(read(text).outcome, Doubt)
    assert read(text, roles={1: "group"}).data.columns == ("depth",)
    assert isinstance(read(text, roles={1: "measurement"}).outcome, CellError)


def test_a_minus_may_follow_decimals():
    data = read('ages,gain,n\n0-14,1.50-,3\n15-64,"2,000.25-",9\n65-,4.00,4\n').data
    assert (data.labels[2], data.values[:, 0].tolist()) == ("65-", [-1.5, -2000.25, 4])


def test_subtotals():
    text = "area,a,b\nP,11,40\nQ,20,13\nSubtotal,31,53\nR,5,7\nS,9,31\nSubtotal,14,38\n"
    assert read(text + "Total,45,91\n").data.labels == tuple("PQRS")


def test_a_total_stays_one_when_a_part_of_it_is_left_out():
    text = "name,a,b,c,Total\nP,1,20,7,28\nQ,40,3,9,52\nR,8,8,30,46\nTotal,49,31,46,126\n"
    data = read(text, skipped_rows=frozenset([2]), roles={1: "left out"}).data
    assert data.values.tolist() == [[20, 7], [8, 30]]


@pytest.mark.parametrize(
    ("text", "shape"),
    [
        *((table(f"{h},u,v", "{n},{x},{y}"), (5, 3)) for h in ("x", "x0", "t", "V1")),
        (table("site,NO,ozone", "{name},{x}.5,{y}"), (5, 2)),
        (table("site,NO,NO2"), (5, 2)),
        (table("town,students,total rain"), (5, 2)),
        (table("firm,age,pulse", end="Total,2,60"), (6, 2)),
        (table("grade,age,pulse", end="Average,13,15"), (6, 2)),
        ("height,weight\n58,115\n59,117\n60,120\n61,123\n62,126\n", (5, 2)),
        ("case,1.5,3\ncontrol,4,2\ncase,2,9\n", (3, 2)),
        ("town,low,high,mean temp\nP,2.1,20.3,11.9\nQ,8.4,30.2,18.5\nR,-3.3,15.1,6.6\n", (3, 3)),
        ("1000,5\n2000,7\n1500,3\n", (3, 2)),
        ("Scores\n70,90\n40,100\n50,7\n", (3, 2)),
        ("length (m)\n1,5\n2,25\n3\n", (3, 1)),
        ("x,y\n0,0\n4,0\n0,4\n4,4\n2,2\n", (5, 2)),
        ("taste,price\n1,4\n1,5\n2,2\n2,4\n3,1\n", (5, 2)),
        ("rooms,rent\n2,410\n3,520\n1,380\n2,450\n3,700\n", (5, 2)),
        ("x,y,z\n1,0,0\n0,1,0\n0,0,1\n", (3, 3)),
        (",0,1,2\n0,5.5,1.5,2.5\n1,7.5,4.5,8.5\n2,3.5,9.5,6.5\n", (3, 3)),
        ("(1, 5)\n(2, 9)\n(3, 4)\n", (3, 2)),
        ("soil,crop,yield\nclay,rye,3\nclay,oat,5\nsand,rye,2\nsand,oat,8\n", (4, 1)),
    ],
)
def test_ordinary_tables_meet_no_question(text, shape):
    data = read(text).data
    assert (data.kind, data.values.shape) == ("points", shape)


def test_random_clean_tables_meet_no_question():
    chance = random.Random(0)
    for _case in range(150):
        items, width = chance.randint(4, 12), chance.randint(2, 5)
        low, high = chance.choice([(0, 100), (10, 30), (-50, 50), (500, 5000)])
        values = [[chance.randint(low, high) for _c in range(width)] for _r in range(items)]
        rows = [["name", *["age", "weight", "pulse", "sleep", "steps"][:width]]]
        rows += [[f"s{number}", *row] for number, row in enumerate(values)]
        text = "\n".join(",".join(map(str, row)) for row in rows)
        assert read(text).data.values.tolist() == values, text


@pytest.mark.parametrize(
    ("text", "shapes"),
    [
        (table("", "{n} {x} {y}"), [(5, 2), (5, 3)]),
        (table("Lfd,age,pulse", "{n},{x},{y}"), [(5, 2), (5, 3)]),
        (table("name,Year,age,pulse", "{name},{year},{x},{y}"), [(5, 2), (5, 3)]),
        (table("name,age,pulse", end="Total,350,1750"), [(5, 2), (6, 2)]),
        ("P,1980,2005\nQ,1990,2015\nR,1975,1999\n", [(2, 2), (3, 2)]),
        ("Heights of my class\n1,5\n2,5\n4,7\n", [(3, 2), (3, 1)]),
        ("name\tx\nP\t1,234\nQ\t2,500\n", [(2, 1), (2, 1)]),
        ("1\n2 7.5\n3 4.5 6.5\n4 2.5 8.5 9.5\n", [(4, 4), (5, 5)]),
        ("1 2 3 4\n7.5 4.5 6.5\n2.5 8.5\n9.5\n", [(4, 4), (5, 5)]),
        ("1,2,7.5\n1,3,4.5\n1,4,6.5\n2,3,2.5\n2,4,8.5\n3,4,9.5\n", [(6, 3), (4, 4)]),
    ],
)
def test_each_answer_to_a_doubt_gives_its_reading(text, shapes):
    assert [data.values.shape for data in answers(text)] == shapes


TRIANGLE = [[0, 3, 4], [3, 0, 5], [4, 5, 0]]


@pytest.mark.parametrize(
    ("text", "answer", "done"),
    [
        ("100,97,96\n97,100,95\n96,95,100\n", 0, {"similarity": 100}),
        ("P 100\nQ 97 100\nR 96 95 100\n", 0, {"similarity": 100}),
        ("0.1,3,4\n3,0,5\n4,5,0.2\n", 0, {"diagonal_ignored": True}),
        ("Squared distances\n,P,Q,R\nP,0,9,16\nQ,9,0,25\nR,16,25,0\n", 1, {"squared": True}),
        ("from,to,距離の2乗\nP,Q,9\nP,R,16\nQ,R,25\n", 1, {"squared": True}),
    ],
)
def test_other_numbers_become_distances(text, answer, done):
    doubt = read(text).outcome
    data = Source.read("", text.encode(), doubt.candidates[answer].options).reading.data
    assert data.values.tolist() == TRIANGLE
    assert vars(data.preparation).items() >= done.items()


@pytest.mark.parametrize("text", ["9\n5 9\n2 3 9\n1 4 6 9\n", "0.01\n3 0\n4 5 0.02\n2 6 7 0\n"])
def test_the_diagonal_of_a_triangle_is_not_taken_for_distances(text):
    assert isinstance(read(text).outcome, Doubt)


def test_a_count_may_stand_above_a_triangle():
    assert read("3\n0\n3\t0\n4\t5\t0\n").data.values.tolist() == TRIANGLE


def test_one_minus_r_is_as_worked_by_hand():
    data = read("1,.9,-.7\n.9,1,0\n-.7,0,1\n", kind="similarities").data
    assert data.values.tolist() == [[0, 0.1, 1.7], [0.1, 0, 1], [1.7, 1, 0]]
    assert "largest" in str(read("1,2,3\n2,1,0\n3,0,1\n", kind="similarities").outcome)


PAIRS = "from,to,km\nP,Q,3\nR,P,4\nQ,R,5\n"


@pytest.mark.parametrize(
    "text",
    [
        PAIRS,
        PAIRS + "Q,P,3.0\nP,P,0\n",
        "P;Q;3,0\nP;R;4,0\nQ;R;5,0\n",
        "P Q 3\nP R 4\nQ R 5\n",
        '"","Var1","Var2","value"\n"1","P","Q",3\n"2","P","R",4\n"3","Q","R",5\n',
        "i,j,distance\n1,2,3\n1,3,4\n2,3,5\n",
    ],
)
def test_pairs(text):
    assert read(text).data.values.tolist() == TRIANGLE


def test_a_missing_or_conflicting_pair_is_named():
    assert "“Q” to “S” is missing" in str(read(PAIRS + "P,S,1\nR,S,2\n").outcome)
    assert "“P” to “Q” is 3, but from “Q” to “P” it is 6" in str(read(PAIRS + "Q,P,6\n").outcome)
    assert "Row 5 gives a second" in str(read(PAIRS + "P,Q,6\n").outcome)
    data = read(PAIRS + "P,S,1\n", skip_incomplete=True).data
    assert (data.values.tolist(), data.preparation.incomplete) == (TRIANGLE, ("S",))


def test_transposing():
    text = "P Q R\nage 3 9 4\nward east west east\npulse 41 NA 58\n"
    error = read(text, transpose=True).outcome
    assert "“Q” has no value for “pulse”" in str(error)
    assert (error.row, error.column) == (3, 2)
    data = read(text, transpose=True, skip_incomplete=True).data
    assert (data.labels, data.columns) == (("P", "R"), ("age", "pulse"))
    assert data.values.tolist() == [[3, 41], [4, 58]]
    assert [(group.name, group.values) for group in data.groups] == [("ward", ("east", "east"))]


def test_only_missing_values_are_skipped():
    data = read(table("name,age,pulse", top="N,,4", end="O,NA,?"), skip_incomplete=True).data
    assert (data.values.tolist(), data.preparation.incomplete) == (BODY, ("N", "O"))
    typo = read(table("name,age,pulse", end="O,7O,4"), skip_incomplete=True)
    assert isinstance(typo.outcome, CellError)
