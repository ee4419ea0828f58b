"""What the pictures really draw, and where."""

import re
from dataclasses import replace
from math import hypot
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QRectF

from app.examples import example
from app.explain.narration import narration
from app.handouts.document import Document, Figure, Text, Together
from app.handouts.solution import solution
from app.jobs import unwatched
from app.lesson.lesson import Cut, Lesson
from app.lesson.replay import Replay
from app.lesson.results import compute
from app.lesson.topic_state import TopicState
from app.scenes.meaning.pages import page
from app.scenes.panels import ReplayPanels
from tests.making import dataset, moment
from tests.ui.layout.faults import clipped, overlapping
from tests.ui.layout.recording import drawn_by
from ui.drawing.canvas import Canvas
from ui.drawing.dendrogram import DendrogramPicture
from ui.drawing.heights import HeightsPicture
from ui.drawing.points import PointsPicture
from ui.drawing.prose import draw_sentence
from ui.drawing.table_layout import TableLayout
from ui.drawing.theme import LIGHT
from ui.export.figures import as_svg, draw_scene, figure_drawing, panels_drawing
from ui.export.pages import document_pdf

pytestmark = pytest.mark.usefixtures("qapp")

ROOM = QRectF(0, 0, 540, 300)


def drawn(drawing):
    return drawn_by(lambda painter: drawing(Canvas(painter, LIGHT)), 8000, 8000)


def lesson_of(items, seed=0, name="{}", **settings):
    points = np.random.default_rng(seed).normal(50, 20, (items, 2))
    return Lesson(dataset(points, [name.format(f"n{item}") for item in range(items)]), **settings)


def panels(lesson, *beat):
    return ReplayPanels(moment(lesson, *(beat or ("tree", len(lesson.data) - 2))))


def gap(first, second):
    apart = (
        max(first.left() - second.right(), second.left() - first.right(), 0),
        max(first.top() - second.bottom(), second.top() - first.bottom(), 0),
    )
    return hypot(*apart)


@pytest.mark.parametrize("sideways", [False, True])
def test_crowded_leaves_are_named_only_where_the_beat_touches_them(sideways):
    lesson, ways = lesson_of(50, sideways=sideways), set()
    for merge in range(0, 49, 4):
        shown = panels(lesson, "join", merge)
        state, picture = shown.state, DendrogramPicture(shown.dendrogram.scene, ROOM)
        names = {each.text for each in drawn(picture.draw) if each.text.startswith("n")}
        for cluster in state.pair:
            leaves = {f"n{item}" for item in state.replay.tree.members(cluster)}
            ways.add(leaves <= names)
            expected = leaves if leaves <= names else {state.replay.names(cluster)}
            assert expected <= names
            names -= expected
        assert not names
    assert ways == {True, False}


@pytest.mark.parametrize("sideways", [False, True])
def test_a_height_is_nearer_to_its_own_bar_than_to_any_other(sideways):
    checked = 0
    for seed in range(12):
        scene = panels(lesson_of(12, seed, sideways=sideways, decimals=2)).dendrogram.scene
        picture = DendrogramPicture(scene, ROOM)
        bars = {
            f"{height:.2f}": QRectF(*(picture.point(x, height) for x in scene.layout.x[pair]))
            for pair, height in zip(scene.tree.pairs, scene.heights, strict=True)
        }
        for label in (each for each in drawn(picture.draw) if each.text in bars):
            gaps = {text: gap(bar.normalized(), label.ink) for text, bar in bars.items()}
            assert gaps.pop(label.text) + 2 < min(gaps.values())
            checked += 1
    assert checked > 50


def test_a_points_name_is_nearer_to_it_than_to_any_other():
    checked = 0
    for seed in range(10):
        picture = PointsPicture(panels(lesson_of(25, seed)).points.scene, ROOM)
        for label in (each for each in drawn(picture.draw) if re.fullmatch(r"n\d+", each.text)):
            away = np.hypot(*(picture.places - label.ink.center().toTuple()).T)
            assert away.argmin() == int(label.text[1:])
            checked += 1
    assert checked > 120


def test_the_largest_gap_is_only_a_hint():
    texts = [
        each.text
        for each in drawn(HeightsPicture(panels(example("blobs")).heights.scene, ROOM).draw)
    ]
    assert texts[-1] == "One hint among several"
    no_gap = HeightsPicture(panels(example("inversion")).heights.scene, ROOM)
    assert not any("gap" in each.text for each in drawn(no_gap.draw))


@pytest.mark.parametrize("sideways", [False, True])
@pytest.mark.parametrize("items", [5, 50, 300])
def test_a_figure_grows_until_every_leaf_is_named_in_full(items, sideways):
    lesson = lesson_of(items, name="Saint Vincent and the Grenadines {}", sideways=sideways)
    drawing, size = panels_drawing([panels(lesson).dendrogram])
    texts = drawn(drawing)
    assert set(lesson.data.labels) <= {each.text for each in texts if each.size >= 16}
    assert [*clipped(texts, QRectF(0, 0, *size.toTuple())), *overlapping(texts)] == []


def test_a_solution_names_every_leaf_over_several_pages():
    lesson = lesson_of(130, name="South Carolina {}")
    blocks = solution(lesson, compute(lesson, ["ward"]), ["ward"]).blocks
    parts = [
        part
        for block in blocks
        for part in (block.parts if isinstance(block, Together) else [block])
    ]
    trees = [part for part in parts if isinstance(part, Figure) and hasattr(part.scene, "tree")]
    names = [
        each.text for tree in trees for each in drawn(figure_drawing(tree)) if "South" in each.text
    ]
    assert sorted(names) == sorted(lesson.data.labels)
    assert max(tree.height for tree in trees) < 950


def test_a_pdf_breaks_its_pages():
    def pages(paragraphs):
        document = Document("", [Text(narration(moment(example("students"))))] * paragraphs)
        return len(re.findall(rb"/Type /Page\b", document_pdf([document], "a4", unwatched)))

    # A paragraph takes 32 units of a page's 1,196.
    assert [pages(count) for count in (30, 45, 100)] == [1, 2, 3]


@pytest.mark.parametrize("character", "\ufffe\uffff\x01\x0b\x1b")
def test_no_label_makes_an_invalid_svg(character):
    lesson = Lesson(dataset([0, 1, 5], [f"a{character}b", "c", "<d&"]))
    for name in ("dendrogram", "points", "matrix", "formula"):
        svg = as_svg(*panels_drawing([panels(lesson, "update")[name]]), character)
        assert "<d&" in "".join(ElementTree.fromstring(svg).itertext())


def test_right_to_left_names_leave_the_sentence_in_order():
    lesson = Lesson(dataset([0, 1, 5], ["שלום", "سلام", "עולם"]))
    for beat, roles in (("join", "a b d_ab new"), ("find", "d_ab a b")):
        sentence = narration(moment(replace(lesson, method="single"), beat))[1:]
        texts = drawn(lambda canvas: draw_sentence(canvas, sentence, QRectF(0, 0, 900, 50), 20))  # noqa: B023
        colours = [each.colour for each in sorted(texts, key=lambda each: each.ink.left())]
        order = [colour for colour in dict.fromkeys(colours) if colour != LIGHT.ink]
        assert order == [LIGHT.colour(role) for role in roles.split()]
    union = [
        each
        for each in drawn(
            lambda canvas: draw_sentence(
                canvas, narration(moment(lesson, "join")), ROOM.adjusted(0, 0, 900, 0), 20
            )
        )
        if each.colour == LIGHT.new
    ]
    assert "שלום" in min(union, key=lambda each: each.ink.left()).text


def survey():
    first = ["Alexandra", "Benjamin", "Charlotte", "Dmitri", "Eleanor", "Francisco", "Gwen", "Hiro"]
    points = np.random.default_rng(0).normal(50, 20, (8, 4))
    data = dataset(points, [f"{name} Montgomery-Smithson" for name in first])
    columns = "Height (m)", "Weight (kg)", "Resting pulse (bpm)", "Daily steps"
    return Lesson(replace(data, columns=columns), decimals=3)


@pytest.mark.parametrize("topic", ["profiles", "heatmap", "distances", "silhouette", "tanglegram"])
def test_charts_keep_long_names_to_whole_words(topic):
    lesson = survey()
    rival = Replay.of(replace(lesson, method="single"))
    scene = page(TopicState(Replay.of(lesson), lesson, rival=rival), topic).figure()[0].scene
    texts = drawn(lambda canvas: draw_scene(canvas, scene, QRectF(0, 0, 540, 380)))
    assert len(texts) > 16
    assert [each.text for each in texts if "…" in each.text] == []


def test_long_names_do_not_push_columns_out_of_a_small_matrix():
    table = TableLayout(panels(survey(), "find", 0).matrix.scene, QRectF(0, 0, 670, 280), 30)
    assert len(table.xs) == 8


@pytest.mark.parametrize("sideways", [False, True])
@pytest.mark.parametrize("method", ["single", "ward"])
def test_every_cluster_has_its_badge_even_in_a_narrow_panel(method, sideways):
    for seed in range(4):
        shown = panels(lesson_of(120, seed, method=method, cut=Cut(4), sideways=sideways))
        room = QRectF(0, 0, 295, 220)
        for picture in (
            DendrogramPicture(shown.dendrogram.scene, room),
            PointsPicture(shown.points.scene, room),
        ):
            texts = drawn(picture.draw)
            badges = [each.text for each in texts if each.colour == LIGHT.ink]
            assert (sorted(badges), list(overlapping(texts))) == (list("1234"), [])


def test_a_tree_is_drawn_wherever_it_is_zoomed_to():
    scene = panels(lesson_of(12), "join", 0).dendrogram.scene
    for start in np.linspace(0, 0.9, 4):
        window = (start, start + 0.05), (0.9, 0.95)
        assert drawn(DendrogramPicture(scene, ROOM, window).draw)
