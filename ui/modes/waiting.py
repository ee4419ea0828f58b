"""What stands in for the panels while there are no results."""

from PySide6.QtCore import Qt

from algorithm.measurements import Metric
from app.language import _
from app.session.screen import EmptyScreen
from app.session.session import Session
from ui.common.controls import Button, column, holder, label, row
from ui.panels.card import Card


class WaitingCard(Card):
    def __init__(self, session: Session) -> None:
        reason, button = label(kind="heading", wrap=True), Button(pressed=self._remedy, kind="main")
        reason.setAlignment(Qt.AlignmentFlag.AlignCenter)
        super().__init__(holder(column(None, reason, row(None, button, None), None, spacing=18)))
        self._session, self._screen = session, EmptyScreen()
        self.reason, self.button = reason, button
        self.enlarger.hide()

    def show_screen(self, screen: EmptyScreen) -> None:
        self._screen = screen
        self.reason.setText(screen.reason)
        again = screen.remedy == "compute again"
        self.button.setText(_("Compute again") if again else _("Use the default metric and ties"))
        self.button.setVisible(again or screen.remedy == "default settings")

    def _remedy(self) -> None:
        if self._screen.remedy == "compute again":
            self._session.compute_again()
        else:
            self._session.set_metric(Metric())
