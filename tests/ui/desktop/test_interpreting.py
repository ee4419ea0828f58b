from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from app.explain.notation import as_text
from app.explain.sentence import plain
from app.files.lesson_file import encoded, read_lesson
from app.lesson.beats import Z_SCORES, Beat
from app.lesson.lesson import Cut, Lesson
from app.scenes.tables import as_rows
from tests.making import dataset
from tests.ui.driver import LEFT, pixels
from tests.ui.layout.recording import drawn_in
from ui.drawing.theme import LIGHT


def working(app):
    return [as_text(line) for line in app.window.shown.columns[0].formula.scene.lines]


def click_number(app, panel, cell):
    """Wherever the chart says that this number is."""
    chart = panel.chart
    spots = (QPointF(x, y) for y in range(4, 560, 6) for x in range(4, 700, 12))
    spot = next(spot for spot in spots if chart.picture.at(spot) == cell)
    QTest.mouseClick(chart, LEFT, pos=app.at(chart, spot))
    app.settle()


def click_cell(app, panel, row, column):
    table = panel.table.table
    app.click_at(panel.table, QPointF(dict(table.xs)[column], dict(table.ys)[row]))


def test_the_topics_follow_the_cut(start):
    app = start()
    app.click("Interpret")
    assert app.said == "The cut leaves 2 clusters, of 3 and 2 items."
    app.press("Down Right")
    assert as_rows(app.window.interpret.main.table.table.grid, 9)[2] == [
        "Cluster 2",
        "2",
        "90.0",
        "70.0",
    ]
    click_cell(app, app.window.interpret.main, 2, 2)
    assert working(app) == ["mean = (90 + 100) / 2 = 95.0"]
    app.press("Up Up Space Home")
    assert (app.lesson.cut, app.lesson.topic) == (Cut(1), "profiles")
    assert "one cluster" in app.said


def test_clicking_a_k_cuts_there_and_an_item_opens_to_its_silhouette(start):
    app = start()
    app.press("I")
    app.click("How many")
    assert "the largest gap and the silhouette leaves 2" in app.said
    main, points = app.window.interpret.main, app.window.interpret.points
    click_number(app, main, (2, 4))
    assert app.lesson.cut == Cut(4)
    assert working(app)[0].endswith("= (3100 / (4 − 1)) / (100 / (5 − 4)) ≈ 10.33")
    click_number(app, main, (1, 2))
    app.click("Silhouette")
    click_number(app, main, (3, 0))
    assert working(app) == [
        "a ≈ 28.3",
        "b ≈ (31.6 + 42.4 + 56.6) / 3 ≈ 43.5",
        "s = (b − a) / max(a, b) ≈ (43.5 − 28.3) / max(28.3, 43.5) ≈ 0.350",
    ]
    to_b = [link.start.tolist() for link in points.scatter.links if link.role == "union spoke"]
    assert to_b == [[70, 90], [50, 90], [40, 100]]
    app.press("Ctrl+Up")
    assert working(app)[-1].endswith("≈ 0.418")
    assert pixels(main, LIGHT.palette[0]) > 1000 < pixels(main, LIGHT.palette[1])


def test_a_biologists_tree(start):
    app = start("--example", "rrna")
    app.press("I")
    assert not app.window.topic_bar.tabs["profiles"].isVisible()
    app.click("Branches")
    assert working(app)[-1] == "length(ab) = 11.0 − 8.5 = 2.5"
    click_number(app, app.window.interpret.main, (7, 2))
    assert working(app)[-1] == "length(cd) = 16.5 − 14.0 = 2.5"
    app.click("Cophenetic")
    assert working(app)[0].endswith("338.1 / √(634.1 × 338.1) ≈ 0.730")
    click_cell(app, app.window.interpret.second, 0, 2)
    assert working(app)[:2] == ["c(a, c) = d(abe, cd) = 33.0", "d(a, c) = 21.0"]


def test_a_topic_is_copied_saved_and_reported(start):
    app = start("--example", "blobs")
    app.press("I")
    app.click("Tanglegram")
    app.choose(app.window.interpret.chooser.menu(), "Single")
    assert app.window.interpret.main.chart.chart.titles == ("Ward’s method", "Single linkage")
    app.click("Known groups")
    app.choose("Edit", "Copy the table")
    header, *rows = QApplication.clipboard().text().splitlines()
    assert header == "\tG1\tG2\tG3\tG4"
    assert sum(int(count) for row in rows for count in row.split("\t")[1:]) == 120
    saved = read_lesson(encoded(app.lesson))
    assert (saved.topic, saved.rival, saved.cut) == ("groups", "single", None)
    app.choose("File", "Handouts", "Worked solution")
    app.name_file("report.html")
    assert "What the clusters are" in Path("report.html").read_text(encoding="utf-8")


def test_slow_numbers_come_from_a_thread(start):
    points = np.random.default_rng(0).normal(size=(1300, 2))
    Path("many.dendrostep").write_bytes(encoded(Lesson(dataset(points), topic="silhouette")))
    app = start("many.dendrostep")
    app.session.set_mode("interpret")
    assert not app.window.shown.columns[0].is_complete
    app.settle()
    assert app.said.startswith("The mean silhouette is 0.")
    app.session.cut_by(1)
    assert app.window.shown.columns[0].is_complete


def test_z_scores_are_a_beat_that_takes_no_number(start, command):
    app = start("--example", "units", "--standardize")
    app.press("Right")
    assert app.lesson.beat == read_lesson(encoded(app.lesson)).beat == Z_SCORES
    app.click_at(app.replay.table, app.cell(5, 1))
    assert working(app)[-1] == "z = (x − m) / s ≈ (76 − 64) / 8.9219 ≈ 1.35"
    app.press("Right Left Left")
    assert app.lesson.beat == Beat()
    for beat, title in (("2", "Distance matrix"), ("z", "z-scores")):
        command("export", "--standardize", "--panel", "matrix", "--beat", beat, "-o", "beat.svg")
        assert f"<title>{title}</title>" in Path("beat.svg").read_text(encoding="utf-8")


def test_standardizing_changes_the_tree_in_mixed_units(command):
    words = "cut", "--example", "units", "--clusters", 2
    _status, out, err = command(*words)
    assert "“Weight (kg)” holds 99.97%" in err
    assert out.split()[1:] == ["A,1", "B,1", "C,2", "D,1", "E,2", "F,2"]
    assert command(*words, "--standardize")[1].split()[1:] == [
        "A,1",
        "B,1",
        "C,1",
        "D,2",
        "E,2",
        "F,2",
    ]


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_toolbar_keeps_to_one_line(start, language):
    toolbar = start("--lang", language, "--standardize").window.toolbar
    middles = (
        b.mapTo(toolbar, b.rect().center()).y() for b in (toolbar.data, toolbar.modes["homework"])
    )
    assert np.ptp(list(middles)) < 8


def test_heat_maps_are_in_leaf_order_and_their_tree_cuts(start):
    app = start()
    app.press("I Right Right")
    chart = app.window.interpret.main.chart
    assert chart.chart.shades.values[:, 0].tolist() == [70, 50, 40, 100, 80]
    app.press("Right")
    assert chart.chart.shades.values[1].round(1).tolist() == [20, 0, 14.1, 51, 42.4]
    click_number(app, app.window.interpret.main, (4, 1))
    assert working(app)[-1].endswith("63.2")
    spots = (QPointF(x, 200) for x in range(700))
    spot = next(spot for spot in spots if (chart.picture.cut_at(spot) or 0) > 20)
    QTest.mouseClick(chart, LEFT, pos=app.at(chart, spot))
    assert app.window.shared_cut.clusters.text() == "4"


def test_a_peak_among_lone_items_is_not_offered_as_the_number_of_clusters(start, tmp_path):
    values = 0, 0.001, 3, 7, 40, 44, 49, 55
    (tmp_path / "t.csv").write_text("name,x\n" + "".join(f"p{v},{v}\n" for v in values))
    user = start("t.csv")
    user.click("Interpret")
    user.click("How many")
    assert "leaves 2 clusters" in user.said
    assert "Calinski–Harabasz peaks only where most items are alone" in user.said


def test_a_criterion_that_is_still_rising_chooses_nothing(start):
    np.savetxt("t.csv", np.random.default_rng(0).random(200))
    user = start("t.csv")
    user.click("Interpret")
    user.click("How many")
    chosen, aside = user.said.split("\n")
    assert "Calinski" not in chosen
    assert aside.startswith("Calinski–Harabasz is still rising at 20 clusters")


def test_the_opened_name_lies_beside_the_silhouettes_of_many_items(start, tmp_path):
    points = np.random.default_rng(0).random((200, 2))
    rows = (f"Sample {item},{x},{y}" for item, (x, y) in enumerate(points))
    (tmp_path / "t.csv").write_text("\n".join(["name,x,y", *rows]))
    user = start("t.csv")
    user.click("Interpret")
    user.click("Silhouette")
    drawn = drawn_in(user.window.mode.main.currentWidget())
    [name] = [each for each in drawn if each.text.startswith("Sample")]
    ticks = [each for each in drawn if each.ink.top() > max(e.ink.top() for e in drawn) - 8]
    assert name.ink.right() < min(each.ink.center().x() for each in ticks)


def test_criteria_that_disagree_are_each_named(start, tmp_path):
    values = 0, 1, 2, 10, 11, 12, 40, 41, 42
    (tmp_path / "t.csv").write_text("name,x\n" + "".join(f"p{v},{v}\n" for v in values))
    user = start("t.csv")
    user.click("Interpret")
    user.click("How many")
    assert user.said.startswith("The criteria disagree: 2 clusters by the largest gap; 3 by")


PEOPLE = (
    "name,height,weight,age\nAnn,1.62,55,21\nBob,1.8,82,25\nCara,1.7,60,34\nDev,1.75,90,41\n"
    "Eve,1.55,50,29\nFinn,1.91,85,22\nGus,1.68,77,50\n"
)


def test_a_column_of_data_has_one_number_of_decimals(start, tmp_path):
    (tmp_path / "t.csv").write_text(PEOPLE)
    assert start("t.csv").matrix[1:3] == [["Ann", "1.62", "55", "21"], ["Bob", "1.80", "82", "25"]]


def test_no_line_runs_into_a_profiles_number_and_no_name_into_anothers_point(start, tmp_path):
    (tmp_path / "t.csv").write_text(PEOPLE)
    user = start("t.csv", "--standardize")
    user.session.cut(Cut(3))
    user.click("Interpret")
    user.click("Profiles")
    chart, points = user.window.interpret.second.chart, user.window.interpret.points
    ink = next(each.ink for each in drawn_in(chart) if each.text == "1.62")
    before = chart.grab().toImage().pixelColor(round(ink.left()) - 3, round(ink.center().y()))
    assert before.name() == "#ffffff"
    bob = next(each.ink for each in drawn_in(points) if each.text == "Bob")
    assert not bob.adjusted(-16, -8, 16, 8).contains(QPointF(*points.picture.places[6]))


def test_the_rand_index_uses_no_items_letter(start):
    user = start()
    user.click("Interpret")
    user.click("Tanglegram")
    caption = plain(user.window.shown.columns[0].formula.scene.caption)
    assert caption.startswith("Of n = 10 pairs of items, u = 4 share")


def test_values_too_large_to_square_still_have_their_working(start, tmp_path):
    (path := tmp_path / "huge.csv").write_text("name,x,y\nA,1e200,1\nB,0,2\nC,0,7\n")
    user = start(path, "--standardize")
    user.press("I")
    user.session.set_topic("shares")
    assert "Share of x" in user.window.shown.columns[0].formula.scene.title
