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
