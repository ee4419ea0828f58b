import html
import re
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import pdist, squareform
from scipy.stats import zscore

from algorithm.measurements import Metric
from app.handouts.page.problem import Problem
from app.language import set_language
from app.lesson.lesson import Lesson
from app.practice.question import Question
from tests.cloze import parsed
from tests.making import dataset, students
from ui.export.online import moodle_questions

pytestmark = pytest.mark.usefixtures("qapp")


def cloze(lesson):
    """The question's text, its fields and its general feedback."""
    content = moodle_questions([Problem(Question(lesson))], "", lambda _done: None)
    _category, question = ElementTree.fromstring(content)
    return *parsed(question.findtext("questiontext/text")), question.findtext(
        "generalfeedback/text"
    )


def shown(markup):
    return html.unescape(re.sub("<[^>]*>", "", markup))


def right(field):
    return [shown(answer.text) for answer in field.answers if answer.credit == 1]


def test_sheet_writes_a_category_of_questions_whose_heights_are_scipys(command, tmp_path):
    words = "--seed", 7, "--variants", 2, "--method", "average", "--title", "Week 5/6"
    assert command("sheet", *words, "--format", "moodle", "-o", "set")[0] == 0
    content = (tmp_path / "set/questions.xml").read_bytes()
    assert content.startswith(b"<?xml")
    category, *questions = ElementTree.fromstring(content)
    assert category.get("type") == "category"
    assert category.findtext("category/text").startswith("$course$/top/Week 5//6")
    assert [question.get("type") for question in questions] == ["cloze"] * 2
    for number, question in enumerate(questions, 1):
        lines = (tmp_path / f"set/0{number}-data.csv").read_text("utf-8").splitlines()[1:]
        heights = linkage([list(map(float, line.split(",")[1:])) for line in lines], "average")[
            :, 2
        ]
        text, fields = parsed(question.findtext("questiontext/text"))
        for field, height in zip((fields[at] for at in (11, 16, 20, 22)), heights, strict=True):
            assert field.graded(height).credit == field.graded(round(height, 1)).credit == 1
            assert field.graded(height + 0.5).credit == 0
        # With the code, a student could print the key.
        assert "A5P" not in text


def test_each_usual_mistake_has_its_feedback_and_the_solution_follows():
    _text, fields, solution = cloze(students())
    first_distance, pair, a_to_ce = fields[8], fields[10], fields[12]
    assert right(pair) == ["C and E"]
    assert "Another cell is smaller" in pair.answers[0].feedback
    assert a_to_ce.answers[0].text == "29.4:0.05"
    assert [a_to_ce.graded(value).credit for value in (29.4, 29.439, 29.7, 29)] == [1, 1, 0, 0]
    for value, words in {
        29.7: "without squaring",
        866.7: "square root",
        25.8: "Average linkage",
        29: "one decimal place",
        12345: "None of the usual mistakes",
    }.items():
        assert words in shown(a_to_ce.graded(value).feedback), value
    assert "Manhattan" in first_distance.graded(20).feedback
    assert "ACE and BD join at height 67.3" in shown(solution)
    assert "<svg" in solution
    assert "class=" not in solution


def test_nothing_in_view_depends_on_which_pairs_merge():
    def in_view(points):
        text, fields, _solution = cloze(Lesson(dataset(points, "ABCD"), method="single"))
        menus = [[a.text for a in each.answers] for each in fields if each.kind == "MULTICHOICE"]
        return re.sub("(?s)<table.*</table>", "", text), menus

    assert in_view([10, 21, 45, 99]) == in_view([70, 10, 99, 22])


def test_any_member_names_its_cluster_and_a_tie_is_told():
    _text, fields, _solution = cloze(Lesson(dataset([0, 10, 20, 50], "ABCD"), method="single"))
    first, second = (field for field in fields if field.kind == "MULTICHOICE")
    assert right(first) == ["A and B", "B and C"]
    assert "later fields follow the first" in first.answers[3].feedback
    assert right(second) == ["A and C", "B and C"]


@pytest.mark.parametrize(
    "labels",
    [
        ("=1}", "%9%~a#b", "<b>&lt;", "\\}$$\\"),
        ("{1:NUMERICAL:=1}", "]]><script>", "{#1}", "髙橋\x01"),
    ],
)
def test_labels_stay_text(labels):
    text, fields, solution = cloze(Lesson(dataset([0, 11, 35, 70], labels), method="single"))
    assert len(fields) == 6 + 4 + 3 + 1
    assert not re.search(r"[{}\\$]|<b>|<script", text + solution)
    assert all(label.rstrip("\x01") in shown(text) for label in labels)
    if len(labels[0]) < 4:
        assert right(fields[6]) == ["=1} and %9%~a#b"]
        assert shown(fields[6].answers[-1].text) == "<b>&lt; and \\}$$\\"


def test_japanese_questions_ask_for_half_width_digits():
    set_language("ja")
    assert "半角" in cloze(Lesson(dataset([0, 11, 35]), method="single"))[0]


def by_hand(points, method, scale, decimals):
    """Each number of a student who goes on from what they wrote, in the order of the fields."""
    cells = squareform(pdist(points)).round(decimals)
    live, sizes = list(range(len(points))), np.ones(len(points))
    yield from cells[np.triu_indices(len(points), 1)]
    while len(live) > 1:
        a, b = min(combinations(live, 2), key=cells.__getitem__)
        yield round(cells[a, b] / (2 if scale == "half" else 1), decimals)
        weights = sizes[[a, b], None] + sizes * (method == "ward")
        if method == "ward":
            squares = (weights * cells[[a, b]] ** 2).sum(axis=0) - sizes * cells[a, b] ** 2
            row = np.sqrt(abs(squares) / (sizes + sizes[a] + sizes[b]))
        else:
            row = (weights * cells[[a, b]]).sum(axis=0) / weights.sum(axis=0)
        cells[a] = cells[:, a] = row.round(decimals)
        sizes[a] += sizes[b]
        live.remove(b)
        yield from (cells[a, other] for other in live if other != a)


@pytest.mark.parametrize(
    ("method", "standardize", "scale"),
    [("ward", True, "distance"), ("average", True, "half"), ("average", False, "distance")],
)
def test_a_student_who_goes_on_from_their_own_rounded_numbers_earns_every_field(
    method, standardize, scale
):
    points = np.random.default_rng(4).integers(10, 99, (4, 3))
    lesson = Lesson(
        dataset(points, "ABCD"),
        method=method,
        metric=Metric(standardize=standardize),
        decimals=3,
        scale=scale,
    )
    _text, fields, _solution = cloze(lesson)
    fields = [field for field in fields if field.kind == "NUMERICAL"]
    worked = by_hand(zscore(points, ddof=1).round(2) if standardize else points, method, scale, 3)
    for field, value in zip(fields, worked, strict=True):
        assert field.graded(value).credit == 1
        assert field.graded(value * 1.07).credit == 0
