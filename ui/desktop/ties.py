"""The candidates of a tie, beside the narration. A click follows that branch."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from app.explain.narration import pair_name
from app.language import N_, _
from app.session import Session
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

    def follow_next(self) -> None:
        if self._names:
            self._session.follow_tie((self._chosen + 1) % len(self._names))

    def refresh(self) -> None:
        state, replay = self._session.state, self._session.replay
        beat = state.lesson.beat
        tie = replay.history.ties.get(beat.merge)
        shown = (
            tie is not None
            and state.mode == "replay"
            and beat.stage in ("find", "join")
            and not state.held
        )
        self._names = (
            [pair_name(replay, pair) for pair in replay.tied_pairs(beat.merge)] if shown else []
        )
        self.setVisible(shown)
        if tie and shown:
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
