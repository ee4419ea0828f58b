"""Cards that share the room, any one of which can have all of it."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QRectF
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from app.language import N_
from app.scenes.arrangement import Split, pruned, tiles
from ui.common.controls import Button
from ui.panels.card import Card
from ui.panels.plot import PlotPanel

_GAP = 8


class Arrangement(QWidget):
    def hold(self, split: Split, **cards: Card) -> None:
        """The cards that a split may name, in the order of the Tab key and of Alt+1 to Alt+5."""
        self._cards, self._split = cards, split
        self.enlarged: Card | None = None
        self._absent: set[Card] = set()
        for card in cards.values():
            card.setParent(self)
            card.enlarge.connect(lambda card=card: self.enlarge(card))
        self._place_cards()

    @property
    def all_cards(self) -> list[Card]:
        return list(self._cards.values())

    @property
    def cards(self) -> list[Card]:
        return [card for card in self.all_cards if card not in self._absent]

    def divide(self, split: Split, absent: Sequence[Card] = ()) -> None:
        """A card that is neither in the split nor absent can still be enlarged."""
        if (split, set(absent)) != (self._split, self._absent):
            self._split, self._absent = split, set(absent)
            self.enlarge(None) if self.enlarged in absent else self._place_cards()

    def enlarge(self, card: Card | None) -> None:
        """Enlarging the enlarged card, or None, restores the rest."""
        old, self.enlarged = self.enlarged, None if card is self.enlarged else card
        self._place_cards()
        for each in filter(None, (old, self.enlarged)):
            each.magnify(each is self.enlarged)

    def _place_cards(self) -> None:
        room = 0, 0, self.width(), self.height()
        split = pruned(self._split, lambda name: self._cards[name] not in self._absent)
        places = {self._cards[name]: place for name, place in tiles(split, room, _GAP)}
        if self.enlarged:
            places = {self.enlarged: room}
        for card in self.all_cards:
            if card in places:
                card.setGeometry(QRectF(*places[card]).toRect())
            card.setVisible(card in places)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_cards()

    def start_afresh(self) -> None:
        plot: PlotPanel[Any]
        for plot in self.findChildren(PlotPanel):
            plot.fit()


def fit_button(*plots: PlotPanel[Any]) -> Button:
    """There only while a plot is zoomed."""

    def fit() -> None:
        for plot in plots:
            plot.fit()

    button = Button(N_("Show all"), fit, "tab")
    button.hide()
    for plot in plots:
        plot.zoomed.connect(lambda: button.setVisible(any(each.is_zoomed for each in plots)))
    return button
