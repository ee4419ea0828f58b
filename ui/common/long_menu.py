"""A menu for a choice among very many names."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QMenu

from ui.common.controls import add_item, literal

_MOST_ENTRIES = 25


def add_names(
    menu: QMenu, names: Sequence[str], choose: Callable[[int], object], chosen: int | None
) -> None:
    """A long list becomes submenus of ranges, each filled only when it opens."""

    def fill(target: QMenu, places: range) -> None:
        if not target.isEmpty():
            return
        step = 1
        while len(places) > step * _MOST_ENTRIES:
            step *= _MOST_ENTRIES
        for part in (places[at : at + step] for at in range(0, len(places), step)):
            if len(part) == 1:
                add_item(target, names[part[0]], partial(choose, part[0]), part[0] == chosen)
            else:
                submenu = target.addMenu(literal(f"{names[part[0]]} … {names[part[-1]]}"))
                submenu.aboutToShow.connect(partial(fill, submenu, part))

    fill(menu, range(len(names)))
