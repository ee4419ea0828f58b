"""Every way of writing a distance matrix gives the same distances."""

from functools import cache
from itertools import product

import numpy as np
import pytest

from app.errors import InputError
from app.files.tables.options import Options
from app.files.tables.reading import Source

NAMES = {"letters": list("ABCDEFGHIJKLMNO"), "numbers": [str(n) for n in range(1, 16)]}


@cache
def distances(size):
    upper = np.triu(np.random.default_rng(size).integers(20, 990, (size, size)) / 10, 1)
    return upper + upper.T


def read(text, **options):
    return Source.read("", text.encode(), Options(**options)).reading


def written(size, half, diagonal, unused, names, sides, corner, title, delimiter):
    values, names = distances(size), NAMES[names][:size]

    def cell(i, j):
        if i == j:
            return diagonal
        given = {"square": True, "lower": j < i, "upper": j > i}[half]
        return str(values[i, j]) if given else unused

    rows = [[cell(i, j) for j in range(size)] for i in range(size)]
    if "left" in sides:
        rows = [[name, *row] for name, row in zip(names, rows, strict=True)]
    if "top" in sides:
        rows.insert(0, [corner] * ("left" in sides) + names)
    return title + "".join(delimiter.join(row) + "\n" for row in rows)


def is_ambiguous(size, half, diagonal, unused, names, sides, corner, title, delimiter):
    """Layouts that are also a table of points, or that lose a cell's place."""
    bare = half != "square" and diagonal != "0"
    return any(
        [
            corner and sides != "top left",
            names == "numbers" and not sides,
            half == "square" and unused,
            half == "square" and not diagonal and delimiter == " ",
            size == 2 and sides != "top left" and (bare or sides == "top" or names == "numbers"),
            names == "numbers" and sides == "left" and bare,
            names == "numbers" and sides == "top" and bare and half == "upper",
        ]
    )


def layouts(size, half):
    every = product(
        [size],
        [half],
        ["0", "-", ""],
        ["", "-"],
        NAMES,
        ["top left", "top", "left", ""],
        ["", "km"],
        ["", "Table 1 Road distances\n"],
        [",", " ", "\t"],
    )
    return [layout for layout in every if not is_ambiguous(*layout)]


@pytest.mark.parametrize("half", ["square", "lower", "upper"])
@pytest.mark.parametrize("size", [2, 3, 5])
def test_every_layout(size, half):
    wrong = []
    for layout in layouts(size, half):
        text = written(*layout)
        # Finding the delimiter is slow, and is tested on a sample below.
        data = read(text, delimiter=layout[-1], encoding="ascii").outcome
        labels = NAMES[layout[4] if layout[5] else "numbers"][:size]
        found = isinstance(data, InputError) or (data.kind, list(data.labels), data.values.tolist())
        if found != ("distances", labels, distances(size).tolist()):
            wrong.append(text)
    assert not wrong


@pytest.mark.parametrize("half", ["square", "lower", "upper"])
def test_the_delimiter_of_a_matrix_is_found(half):
    for layout in (layouts(3, half) + layouts(15, half))[::41]:
        text = written(*layout)
        assert np.array_equal(read(text).data.values, distances(layout[0])), text


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("  A B\nB 3\nC 4 5\n", "ABC"),
        ("  1 2\n2 3\n3 4 5\n", "123"),
        (",B,C\nA,3,4\nB,,5\n", "ABC"),
        (",A,B\nA,,\nB,3,\nC,4,5\n", "ABC"),
        ('"","V1","V2","V3"\n"1",0,3,4\n"2",3,0,5\n"3",4,5,0\n', "123"),
        ('"A" "B" "C"\n"A" 0 3 4\n"B" 3 0 5\n"C" 4 5 0\n', "ABC"),
        ("     [,1] [,2] [,3]\n[1,] 0 3 4\n[2,] 3 0 5\n[3,] 4 5 0\n", ["[1,]", "[2,]", "[3,]"]),
        (",0,1,2\n0,0.0,3.0,4.0\n1,3.0,0.0,5.0\n2,4.0,5.0,0.0\n", "012"),
        ("0,1,2\n0.0,3.0,4.0\n3.0,0.0,5.0\n4.0,5.0,0.0\n", "012"),
        (",10,20,30\n10,0,3,4\n20,3,0,5\n30,4,5,0\n", ["10", "20", "30"]),
        (",C,A,B\nA,4,0,3\nB,5,3,0\nC,0,4,5\n", "ABC"),
        (",A,B,C\nA,0,3,4\nB,3,0,5\nC,4,5,0\nTotal,7,8,9\n", "ABC"),
        (",A,B,C\nA,0,0,0\nB,3,0,0\nC,4,5,0\n", "ABC"),
        ("A,B,C,\n0,3,4,A\n3,0,5,B\n4,5,0,C\n", "ABC"),
        ("Roads,,,,,\n,,,A,B,C\n,A,,0,3,4\n,B,,3,0,5\n,C,,4,5,0\n", "ABC"),
        (",A,B,C\nA,0,3 km,4 km\nB,3 km,0,5 km\nC,4 km,5 km,0\n", "ABC"),
        (";A;B;C\nA;0;3,0;4,0\nB;3,0;0;5,0\nC;4,0;5,0;0\n", "ABC"),
        (",A,B,C\nA,x,3,4\nB,3,x,5\nC,4,5,x\n", "ABC"),
        (",A,B,C\nA,＼,3,4\nB,,＼,5\nC,,,＼\n", "ABC"),
        ("[[0. 3. 4.]\n [3. 0. 5.]\n [4. 5. 0.]]\n", "123"),
        (",3,4\n3,,5\n4,5,\n", "123"),
        (",7,8,9\n7,,3,4\n8,3,,5\n9,4,5,\n", "789"),
        (",A,B,C\nA,1e-16,3,4\nB,3,0,5\nC,4,5,0\n", "ABC"),
        ("Table 1\n  A B C\nA 0\nB 3 0\nC 4 5 0\nSource: atlas 2020\n", "ABC"),
        ("|   | A | B | C |\n|---|---|---|---|\n| A | 0 | 3 | 4 |\n| B | 3 | 0 | 5 |\n"
         "| C | 4 | 5 | 0 |\n", "ABC"),
        ("New York 0 3 4\nParis 3 0 5\nLe Havre 4 5 0\n", ["New York", "Paris", "Le Havre"]),
        (",Ro,Mi,Na\nRome,-,3,4\nMilan,,-,5\nNaples,,,-\n", ["Rome", "Milan", "Naples"]),
    ],
)  # fmt: skip
def test_matrices_from_books_and_programs(text, labels):
    data = read(text).data
    assert data.kind == "distances"
    assert data.labels == tuple(labels)
    assert data.values.tolist() == [[0, 3, 4], [3, 0, 5], [4, 5, 0]]


def test_ones_beside_the_diagonal_are_not_similarities():
    assert read("1\n2 1\n3 2 1\n").data.values[0].tolist() == [0, 1, 2, 3]


def test_a_triangle_without_its_first_name_needs_to_be_declared():
    text = "B,3\nC,4,5\n"
    assert isinstance(read(text).outcome, InputError)
    assert read(text, kind="distances").data.labels == ("1", "B", "C")


@pytest.mark.parametrize(
    "text",
    ["x,y\n0,1\n1,0\n", "0,1\n2,0\n", "1,2\n2,5\n", "5,1,2\n1,7,8\n2,9,9\n", "1,0,3\n2,3,0\n"],
)
def test_points_that_resemble_a_matrix(text):
    assert read(text).data.kind == "points"


@pytest.mark.parametrize(
    "text", ["name,x,y\nA,,\nB,1,\nC,2,3\n", "name,x,y\nA,1,\nB,2,3\n", "x,y\n1,\n2,3\n"]
)
def test_missing_values_do_not_make_a_triangle(text):
    with pytest.raises(InputError, match="has no value"):
        _ = read(text).data


@pytest.mark.parametrize(
    "text", [",A,B,C\nA,0,3,4\nB,3,0,5\n", ",A,B,C,Total\nA,0,3,4,7\nB,3,0,5,8\nC,4,5,0,9\n"]
)
def test_a_matrix_that_is_not_square_does_not_pass_for_points(text):
    assert "do not match" in str(read(text).outcome)
    assert read(text, kind="points").data.kind == "points"


def phylip(names, half, per_line):
    values, lines = distances(len(names)), [f"{len(names):5}"]
    for i, name in enumerate(names):
        row = {"square": values[i], "lower": values[i, :i], "upper": values[i, i + 1 :]}[half]
        cells = [f"{value:.4f}" for value in row]
        parts = [" ".join(cells[at : at + per_line]) for at in range(0, len(cells), per_line)]
        lines.append(name.ljust(10) + "\n  ".join(parts))
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("half", ["square", "lower", "upper"])
@pytest.mark.parametrize("per_line", [3, 7, 100])
@pytest.mark.parametrize(
    "name", ["Sp{}", "Bacteriu{:02}", "Strain {}", "E. coli{}", "{}", "A_long_relaxed_name{} "]
)
def test_phylip(half, per_line, name):
    for size in (2, 3, 12):
        names = [name.format(number) for number in range(1, size + 1)]
        data = read(phylip(names, half, per_line)).data
        assert data.labels == tuple(map(str.strip, names))
        assert np.array_equal(data.values, distances(size))


@pytest.mark.parametrize("text", ["2\n6\t5\n10\t9\t4", "3\n6 5\n10 9 4\n7 8 3 2"])
def test_a_triangles_first_distance_is_no_count_of_items(text):
    values = read(text).data.values
    assert values[np.tril_indices(len(values), -1)].tolist() == list(map(float, text.split()))


def test_phylip_may_have_numbers_for_names():
    data = read("3\n101 0\n205 5 0.0\n307 9 4 0").data
    assert (data.labels, data.values[2].tolist()) == (("101", "205", "307"), [9, 4, 0])
