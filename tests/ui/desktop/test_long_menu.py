"""Choosing among 50,000 measurements."""

from PySide6.QtWidgets import QMenu

from ui.common.long_menu import add_names


def test_a_long_list_opens_range_by_range(qtbot):
    top, chosen = QMenu(), []
    qtbot.addWidget(top)
    add_names(top, [f"g{n}" for n in range(50_000)], chosen.append, None)
    menu = top
    while deeper := [each for each in menu.children() if isinstance(each, QMenu)]:
        assert len(menu.actions()) <= 25
        menu = deeper[-1]
        menu.aboutToShow.emit()
    menu.actions()[-1].trigger()
    assert chosen == [49_999]


def test_an_axis_is_chosen_among_many_measurements(start, tmp_path):
    rows = [[f"g{c}" for c in range(60)], *([r * c % 7 + 0.5 for c in range(60)] for r in range(4))]
    text = "\n".join(",".join(map(str, row)) for row in rows)
    (path := tmp_path / "wide.csv").write_text(text, encoding="utf-8")
    user = start(path)
    user.choose(user.replay.view_menu.menu(), "Up", "g25 … g49", "g31")
    assert user.lesson.axes == (0, 31)
