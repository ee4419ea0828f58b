"""The candidates of a tie, beside the narration. A click follows that branch."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from app.explain.narration import pair_name
from app.language import N_, _
from app.session.screen import ReplayScreen, Screen
from app.session.session import Session
from ui.common.controls import Choice, MenuButton, add_item, literal, row

_MOST_BUTTONS = 3
_LONGEST_BUTTONS = 42


class TieChooser(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._names: list[str] = []
        self._chosen = 0
        self.buttons = [
            Choice("", partial(session.follow_tie, pair), "tie") for pair in range(_MOST_BUTTONS)
        ]
        self.more = MenuButton(N_("Follow another tied pair"), self._fill_menu, "tie")
        self.setLayout(row(*self.buttons, self.more, spacing=6))

    def _fill_menu(self, menu: QMenu) -> None:
        for pair, name in enumerate(self._names):
            add_item(menu, name, partial(self._session.follow_tie, pair), pair == self._chosen)

    def show_screen(self, screen: Screen) -> None:
        state = screen.columns[0].state if isinstance(screen, ReplayScreen) else None
        choosing = state and state.beat.stage in ("find", "join") and not state.held
        tie = state.replay.history.ties.get(state.beat.merge) if state and choosing else None
        self.setVisible(tie is not None)
        if state and tie:
            pairs = state.replay.tied_pairs(state.beat.merge)
            self._names = [pair_name(state.replay, pair) for pair in pairs]
            self._chosen = tie.choice
            few = (
                len(self._names) <= _MOST_BUTTONS and sum(map(len, self._names)) <= _LONGEST_BUTTONS
            )
            for pair, button in enumerate(self.buttons):
                button.setVisible(few and pair < len(self._names))
                button.setText(literal("".join(self._names[pair : pair + 1])))
                button.setToolTip(_("Follow another tied pair") + " (T)")
                button.setChecked(pair == tie.choice)
            self.more.show_text(_("Tied pairs"))
            self.more.setVisible(not few)
