import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from app.explain.notation import as_text
from app.explain.sentence import plain
from app.lesson.beats import Beat
from app.lesson.lesson import Cut
from tests.ui.driver import LEFT, pixels
from ui.common.window_style import style_of
from ui.drawing.fonts import Font, metrics
from ui.drawing.theme import LIGHT


def formula(user):
    return as_text(user.replay.formula.working.lines[-1])


def test_four_keys_show_one_cell_under_four_methods(start):
    user = start()
    assert "Dendrostep" in user.window.windowTitle()
    user.press("PgDown PgDown Right Right")
    for key, value in zip("1234", ["20.0", "31.6", "25.8", "29.4"], strict=True):
        user.press(key)
        assert user.matrix[-1][:2] == ["CE", value]
        assert formula(user).endswith(value)
        assert value in user.said
    user.click("Single")
    assert user.matrix[-1][1] == "20.0"


def test_keys_move_through_the_beats_wherever_the_focus_is(start):
    user = start()
    steps = {
        "End": Beat("tree", 3),
        "Left": Beat("join", 3),
        "Shift+Left": Beat("join", 2),
        "PgUp": Beat("find", 2),
        "Shift+PgDown": Beat("find", 3),
        "Home": Beat(),
    }
    for widget in (
        user.replay.table,
        user.replay.tree,
        user.window.transport.timeline,
        user.window.toolbar.data,
    ):
        widget.setFocus()
        for key, beat in steps.items():
            user.press(key)
            assert user.lesson.beat == beat


def test_space_plays_to_the_end_and_a_step_pauses(start, qtbot):
    user = start("--example", "inversion")
    user.choose(user.window.transport.speed.menu(), "16")
    user.press("Space")
    assert user.window.transport.playing
    user.press("Right")
    assert not user.window.transport.playing
    user.press("Space")
    qtbot.waitUntil(lambda: not user.window.transport.playing)
    assert user.lesson.beat.stage == "tree"


def test_an_animation_never_delays_a_key(start):
    user = start()
    user.window.appearance.change(animated=True)
    user.press("Right " * 8)
    assert user.matrix[0] == ["", "A", "B", "CE", "D"]
    assert user.lesson.beat == Beat("find", 1)


def test_the_timeline_scrubs(start):
    user = start()
    timeline = user.window.transport.timeline
    x = timeline.axis().place(float(user.session.replay.beats.index(Beat("join", 2))))
    QTest.mouseClick(timeline, LEFT, pos=QPoint(round(x), 12))
    assert user.lesson.beat == Beat("join", 2)


def test_any_cell_opens_by_click_or_key(start):
    user = start()
    user.press("Right")
    user.click_at(user.replay.table, user.cell(0, 2))
    assert formula(user) == "= √((70 − 50)² + (90 − 90)²) = 20.0"
    user.press("Ctrl+Down")
    assert formula(user).endswith("51.0")


def test_a_click_follows_the_other_branch_of_a_tie(start):
    user = start("--method", "complete")
    user.press("Right Right Shift+Right Shift+Right")
    assert "2 pairs tie" in user.said
    user.click("A and CE")
    assert user.said.endswith("we follow A and CE.")
    user.click_at(user.replay.table, user.cell(0, 6))
    assert user.said.endswith("we follow A and BD.")
    user.press("T End")
    assert user.matrix[3][1:3] == ["A", "CE"]


def test_the_tree_is_really_drawn_and_its_leaves_hold_still(start):
    user, orders, ink = start(), set(), []
    user.press("Right")
    for _merge in range(4):
        user.press("Shift+Right")
        orders.add(tuple(user.replay.tree.dendrogram.layout.order))
        ink.append(pixels(user.replay.tree, LIGHT.merged))
    assert len(orders) == 1
    assert min(ink) > 300


def test_clicking_a_branch_goes_to_its_merge_and_pointing_marks_it_everywhere(start):
    user = start()
    user.press("End")
    tree = user.replay.tree
    branch = tree.picture.point(3.3, 28.284)
    user.hover(tree, branch)
    assert (
        min(pixels(panel, LIGHT.pointed) for panel in (tree, user.replay.points, user.replay.table))
        > 100
    )
    assert user.replay.points.scatter.pointed.tolist() == [1, 3]
    user.click_at(tree, branch)
    assert user.lesson.beat == Beat("join", 1)


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_numbers_are_at_least_20_pixels_high(start, size):
    user = start(size=size)
    digit = metrics(Font(100)).tightBoundingRect("0").height() / 100 * style_of(user.window).scale
    for key in "1234":
        user.press(f"{key} Home")
        while user.lesson.beat.stage != "tree":
            assert user.replay.table.table.size * digit >= 20
            assert not any(user.replay.table.table.overflows)
            if user.lesson.beat.stage in ("distances", "find", "update"):
                assert user.replay.formula.picture().number_size * digit >= 20, user.lesson.beat
            user.press("Right")


def test_the_wheel_zooms_dragging_pans_and_names_appear(start):
    user = start("--example", "blobs")
    user.press("End")
    tree = user.replay.tree
    assert not tree.picture.naming.every
    middle, none = tree.picture.area.center(), Qt.MouseButton.NoButton
    wheel = QWheelEvent(
        middle,
        middle,
        QPoint(),
        QPoint(0, 1200),
        none,
        Qt.KeyboardModifier.NoModifier,
        Qt.ScrollPhase.NoScrollPhase,
        False,
    )
    QApplication.sendEvent(tree, wheel)
    assert tree.picture.naming.every
    first = tree.picture.leaves.low
    user.drag(tree, middle, middle - QPointF(150, 0))
    assert tree.picture.leaves.low > first + 1
    user.click("Show all")
    assert tree.shown == ((0, 1), (0, 1))


def test_points_keep_equal_aspect_and_three_dimensions_rotate(start):
    user = start("--example", "geese")
    points = user.replay.points
    before, middle = points.picture.places, points.picture.area.center()
    user.drag(points, middle, middle + QPointF(60, 0))
    assert not np.allclose(points.picture.places, before)
    user.choose(user.replay.view_menu.menu(), "x (m) × Depth")
    points.setFocus()
    for keys in ("+ +", "- - - - - - - - - -", "0"):
        user.press(keys)
        assert points.picture.x.unit == pytest.approx(-points.picture.y.unit)


def test_cutting_by_dragging_typing_and_keys(start):
    user = start("--example", "blobs")
    user.press("End")
    picture, fields = user.replay.tree.picture, user.replay.cut_fields
    user.drag(user.replay.tree, picture.point(20, picture.resting_cut), picture.point(20, 80))
    assert user.said.endswith("leaves 3 clusters.")
    QTest.mouseClick(fields.level, LEFT)
    user.press("Ctrl+A")
    user.type("40")
    assert (user.lesson.method, user.lesson.cut, fields.clusters.text()) == (
        "ward",
        Cut(height=40),
        "4",
    )
    user.choose("Edit", "Copy the memberships")
    lines = QApplication.clipboard().text().splitlines()
    assert (lines[0], len(lines), len({line[-1] for line in lines[1:]})) == (
        "label\tcluster",
        121,
        4,
    )
    user.press("Down")
    assert user.lesson.cut == Cut(5)


def test_the_definition_view(start):
    user = start()
    user.press("Right Right Right Right D")
    assert [as_text(line)[-5:] for line in user.replay.formula.working.lines[-3:]] == [
        "433.3",
        "433.3",
        " 29.4",
    ]
    assert len(user.replay.points.scatter.centres) == 2
    user.press("2")
    assert "farthest pair of members is A and E" in plain(user.replay.formula.working.caption)


def test_comparing_steps_all_four_together(start):
    user = start()
    user.click("Compare")
    user.press("Right Right Right Right")
    columns = user.window.compare.columns
    assert [as_text(each.formula.working.lines[-1])[-4:] for each in columns] == [
        "20.0",
        "31.6",
        "25.8",
        "29.4",
    ]
    user.choose(columns[0].chooser.menu(), "Centroid")
    assert as_text(columns[0].formula.working.lines[-1]).endswith("25.5")
    user.press("End")
    assert plain(columns[3].summary.sentence).split("\n") == [
        "Cophenetic correlation 0.763",
        "● A, C, E",
        "■ B, D",
    ]


def test_ask_first_holds_each_answer_for_one_key(start):
    user = start()
    user.press("A Right Right")
    assert user.said.endswith("Which two clusters merge next?")
    user.press("Right Right Right")
    assert (user.matrix[-1][1], "29.4" in user.replay.formula.accessibleDescription()) == (
        "?",
        False,
    )
    user.press("Right")
    assert user.matrix[-1][1] == "29.4"


def test_ward_refuses_another_metric_and_offers_methods_that_work(start):
    user = start()
    user.choose(user.window.toolbar.metrics.menu(), "Manhattan")
    assert user.dialog.text().startswith("Ward’s method is built on centroids")
    assert "work with Manhattan: Single, Complete, Average and Weighted." in user.dialog.text()
    user.click("Average")
    user.press("4")
    assert (user.lesson.method, user.lesson.metric.name) == ("average", "cityblock")
    assert "needs Euclidean" in user.window.notice.text.text()


def test_compared_methods_come_back_with_the_metric_that_allows_them(start):
    user = start("--method", "single")
    user.session.compare(0, "centroid")
    user.choose(user.window.toolbar.metrics.menu(), "Manhattan")
    user.click("Compare")
    assert list(user.session.replays) == ["single", "complete", "average", "weighted"]
    user.session.compare(1, "average")
    user.choose(user.window.toolbar.metrics.menu(), "Euclidean")
    assert list(user.session.replays) == ["centroid", "average", "complete", "ward"]


@pytest.mark.parametrize(
    ("metric", "words", "suited"),
    [
        ("Jaccard", "zero against non-zero", "0,7 3,0 2,5 0,1"),
        ("Hamming", "equal", "1,2 1,3 2,3 3,3"),
    ],
)
def test_a_counting_metric_is_explained_on_measurements(
    start, command, tmp_path, metric, words, suited
):
    for rows, noted in (("1.5,3 2,5 8,9 9.5,7", True), (suited, False)):
        lines = map(",".join, zip("ABCD", rows.split(), strict=True))
        (tmp_path / "t.csv").write_text("\n".join(["name,x,y", *lines]))
        user = start("t.csv", "--method", "single")
        user.choose(user.window.toolbar.metrics.menu(), metric)
        notice = user.window.notice
        assert (notice.isVisible() and words in notice.text.text()) == noted
        user.press("End")
        assert (words in user.said) == noted
        err = command("linkage", "t.csv", "--method", "single", "--metric", metric.lower())[2]
        assert (words in err) == noted


def test_thousands_of_items_run_off_the_window_thread_and_scroll_to_the_action(start, tmp_path):
    np.savetxt(
        path := tmp_path / "many.csv", np.random.default_rng(0).random((3000, 2)), delimiter=","
    )
    user = start(path)
    user.press("2", wait=False)
    assert (user.session.busy, user.lesson.method) == (True, "complete")
    user.press("Esc")
    assert (user.lesson.method, user.replay.tree.isVisible()) == ("complete", False)
    user.click("Compute again")
    user.press("Right Right Shift+Right Right Right")
    table, moment = user.replay.table.table, user.session.beat_state()
    assert [row for row, _y in table.ys[-3:]] == [*moment.pair, moment.union]
    assert moment.cell[1] in dict(table.xs)
    other = next(column for column, _x in table.xs if column not in (*moment.pair, moment.cell[1]))
    user.click_at(user.replay.table, user.cell(moment.union, other))
    assert formula(user).endswith(moment.replay.number(moment.union, other).text)
    user.press("3 End Left Left Left Left D")
    assert "definition" in user.replay.formula_card.heading.words[0]


def test_stepping_away_drops_a_half_typed_cut(start):
    user = start()
    user.press("End")
    user.replay.cut_fields.clusters.setFocus()
    user.press("3 PgUp")
    assert (user.lesson.beat.stage, user.lesson.cut) == ("join", None)
    assert user.replay.table.table.grid.is_matrix


@pytest.mark.parametrize("size", [(1280, 720), (1272, 676)])
def test_wards_formula_is_on_one_line_on_the_first_screen(start, size):
    picture = start(size=size).replay.formula.picture()
    [(box, _remark)] = picture._rows
    assert box.above + box.below < 3.4 * picture.number_size
