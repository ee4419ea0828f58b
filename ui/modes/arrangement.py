"""Cards in columns, any one of which can have the whole room."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from app.language import N_
from ui.common.controls import Button, column, holder, row
from ui.panels.card import Card
from ui.panels.plot import PlotPanel

Stack = tuple[int, Sequence[tuple[Card, int]]]
"""A column's share of the width, and its cards with their shares of the height."""


class Arrangement(QWidget):
    def arrange(self, *stacks: Stack) -> None:
        self._stacks = [
            (holder(column(*cards)), [card for card, _ in cards]) for _, cards in stacks
        ]
        self._row = row(
            *((widget, stack[0]) for (widget, _), stack in zip(self._stacks, stacks, strict=True))
        )
        self.setLayout(self._row)
        self.enlarged: Card | None = None
        self._absent: set[Card] = set()
        for card in self.all_cards:
            card.enlarge.connect(lambda card=card: self.enlarge(card))

    @property
    def all_cards(self) -> list[Card]:
        return [card for _, cards in self._stacks for card in cards]

    @property
    def cards(self) -> list[Card]:
        return [card for card in self.all_cards if card not in self._absent]

    def widen(self, stack: int, share: int) -> None:
        self._row.setStretch(stack, share)

    def leave_out(self, *cards: Card) -> None:
        if set(cards) != self._absent:
            self._absent = set(cards)
            self.enlarge(None) if self.enlarged in cards else self._show_cards()

    def enlarge(self, card: Card | None) -> None:
        """Enlarging the enlarged card, or None, restores the rest."""
        old, self.enlarged = self.enlarged, None if card is self.enlarged else card
        self._show_cards()
        for each in filter(None, (old, self.enlarged)):
            each.magnify(each is self.enlarged)

    def _show_cards(self) -> None:
        shown = [self.enlarged] if self.enlarged else self.cards
        for visible in (False, True):
            for widget, cards in self._stacks:
                for card in cards:
                    if (card in shown) == visible:
                        card.setVisible(visible)
                widget.setVisible(any(card in shown for card in cards))

    def start_afresh(self) -> None:
        plot: PlotPanel
        for plot in self.findChildren(PlotPanel):
            plot.fit()


def fit_button(plot: PlotPanel) -> Button:
    """There only while the plot is zoomed."""
    button = Button(N_("Show all"), plot.fit, "tab")
    button.hide()
    plot.zoomed.connect(button.setVisible)
    return button
