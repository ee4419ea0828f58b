import csv
import io
import json
import re
from pathlib import Path

import pytest
from PySide6.QtGui import QImage

from app.lesson.topics import TOPICS

TABLE = "name,cm,kg,kind\n<b>A,150,5,x\nB,160,7,x\nC,400,6,y\nD,420,9,y\nE,900,8,y\n"


@pytest.fixture
def described(command):
    Path("table.csv").write_text(TABLE)

    def run(*words):
        status, out, _err = command("describe", "--json", *words)
        assert status == 0
        return json.loads(out, parse_constant=pytest.fail)

    return run


def test_clusters_are_numbered_as_by_cut_with_means_in_the_datas_units(described, command):
    words = "table.csv", "--clusters", 3, "--standardize"
    facts, (_header, *rows) = described(*words), csv.reader(io.StringIO(command("cut", *words)[1]))
    numbers = {name: each["cluster"] for each in facts["clusters"] for name in each["members"]}
    assert numbers == {name: int(number) for name, number in rows}
    assert facts["columns"] == ["cm", "kg"]
    assert facts["clusters"][0] == {
        "cluster": 1,
        "size": 3,
        "members": ["<b>A", "B", "C"],
        "means": pytest.approx([710 / 3, 6]),
    }
    assert facts["silhouette"]["items"][3:] == [0, 0]
    [group] = facts["groups"]
    assert (group["name"], group["table"]) == ("kind", [[2, 1], [0, 1], [0, 1]])
    assert [choice["clusters"] for choice in facts["choices"]] == [2, 3, 4]


def test_undefined_values_are_null_and_explained(described):
    one = described("--clusters", 1)
    assert (one["silhouette"]["mean"], one["calinski_harabasz"]) == (None, None)
    assert "one cluster" in one["undefined"]["silhouette"]
    matrix = described("--example", "rrna", "--height", 30)
    assert (matrix["clusters"][0]["means"], matrix["calinski_harabasz"]) == (None, None)
    assert "no measurements" in matrix["undefined"]["within_ss"]


def test_the_text_shows_the_arithmetic(command):
    text = command("describe", "--clusters", 2)[1]
    assert "Cluster 2 (2): High in Maths. Low in Japanese.\n  B, D\n" in text
    assert "by the largest gap and the silhouette leaves 2 clusters" in text
    assert "(31.6 − 25.8) / max(25.8, 31.6) ≈ 0.184" in text
    assert "= 570 / (570 + 230) ≈ 0.713" in text
    tree = command("describe", "--example", "rrna", "--method", "average", "--clusters", 2)[1]
    assert "length(ab) = 11.0 − 8.5 = 2.5" in tree
    assert "  e  22.0  22.0  33.0  33.0     ·\n" in tree


def test_it_writes_a_file_but_never_its_input(described, command):
    assert command("describe", "table.csv", "--clusters", 2, "-o", "out.txt")[:2] == (0, "")
    assert "adjusted Rand index" in Path("out.txt").read_text(encoding="utf-8")
    assert command("describe", "table.csv", "--clusters", 2, "-o", "table.csv")[0] == 2
    assert Path("table.csv").read_text() == TABLE
    assert "--clusters" in command("describe")[2]


@pytest.mark.parametrize("rows", [[0.1] * 4, [1, 2], [1, 1, 5, 5], [1e-90, 2e-90, 7e-90]])
def test_degenerate_data_never_shows_nan(command, rows):
    lines = (f"i{item},{value},{value},g{item % 2}" for item, value in enumerate(rows))
    Path("flat.csv").write_text("\n".join(["name,x,y,kind", *lines]))
    for count in {1, 2, len(rows)}:
        words = "flat.csv", "--input", "points", "--method", "average", "--clusters", count
        status, text, _err = command("describe", *words)
        assert (status, command("export", *words, "-o", "flat.html")[0]) == (0, 0)
        page = re.sub(r"base64,[^\"]*", "", Path("flat.html").read_text(encoding="utf-8"))
        assert not re.search(r"\b(nan|inf)\b", text + page, re.IGNORECASE)


@pytest.mark.parametrize("topic", TOPICS)
def test_every_topic_is_a_figure(described, command, topic):
    words = "export", "table.csv", "--method", "average", "--clusters", 2, "--panel", topic
    assert command(*words, "-o", "figure.svg")[0] == 0
    figure = Path("figure.svg").read_text(encoding="utf-8")
    assert figure.count("<text") > 4
    assert "<b>" not in figure


def test_a_heat_map_has_the_colour_maps_ends(command):
    assert command("export", "--panel", "heatmap", "-o", "map.png")[0] == 0
    image = QImage("map.png")
    colours = {image.pixelColor(x, y).name() for x in (300, 1100) for y in range(0, 1300, 20)}
    assert {"#440154", "#fde725"} <= colours


def test_a_tanglegram_takes_two_methods(command):
    words = "export", "--panel", "tanglegram", "-o", "two.svg", "--compare"
    assert command(*words, "single,complete")[0] == 0
    figure = Path("two.svg").read_text(encoding="utf-8")
    assert figure.index("Single linkage") < figure.index("Complete linkage")
    assert "two methods" in command(*words, "single,complete,ward")[2]
    assert (
        "no measurements" in command("export", "--example=rrna", "--panel=profiles", "-oa.png")[2]
    )


def test_a_worked_solution_with_a_cut_says_what_the_clusters_are(command):
    for cut, expected in (((), False), (("--clusters", 2), True)):
        command("export", *cut, "-o", "report.tex")
        assert ("High in Maths" in Path("report.tex").read_text(encoding="utf-8")) == expected
