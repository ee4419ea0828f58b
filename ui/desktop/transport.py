"""The bar at the bottom: stepping, playing and the timeline."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMenu, QWidget

from app.language import N_
from app.lesson.beats import Beat
from app.session.session import Session
from ui.common.controls import MenuButton, add_item, row
from ui.common.icons import IconButton
from ui.desktop.preferences import SPEEDS, Preferences
from ui.panels.timeline import Timeline

_MILLISECONDS_A_BEAT = 2400


class Transport(QWidget):
    def __init__(self, session: Session, preferences: Preferences) -> None:
        super().__init__()
        self._session, self._preferences = session, preferences
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._advance)
        self.first = IconButton("first", N_("To the start (Home)"), self.to_start, "icon")
        self.back = IconButton("back", N_("Back (←)"), partial(self.step, -1), "icon")
        self.play = IconButton("play", N_("Play or pause (Space)"), self.toggle, "main icon")
        self.forward = IconButton("forward", N_("Forward (→)"), partial(self.step, 1), "icon")
        self.last = IconButton("last", N_("To the finished tree (End)"), self.to_end, "icon")
        self.timeline = Timeline()
        self.timeline.scrubbed.connect(self._go_to)
        self.speed = MenuButton(N_("Speed"), self._fill_speeds, "quiet")
        buttons = self.first, self.back, self.play, self.forward, self.last
        self.setLayout(row(*buttons, (self.timeline, 1), self.speed, spacing=6))

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    def _go_to(self, beat: Beat) -> None:
        self.pause()
        self._session.go_to(beat)

    def to_start(self) -> None:
        self._go_to(Beat())

    def to_end(self) -> None:
        self._go_to(self._session.beats.last)

    def step(self, by: int, whole_merge: bool = False, cutting: bool = False) -> None:
        self.pause()
        self._session.step(by, whole_merge, self._session.asking, cutting)

    def pause(self) -> None:
        self._timer.stop()
        self.play.show_shape("play")

    def toggle(self) -> None:
        if self.playing:
            self.pause()
            return
        finished = self._session.lesson.beat.stage == "tree"
        self.to_start() if finished else self._session.step(1)
        self._timer.start(self._interval())
        self.play.show_shape("pause")

    def _interval(self) -> int:
        """Nobody follows a hundred merges beat by beat, so larger data plays faster."""
        hurry = max(1, len(self._session.lesson.data) / 12)
        return max(30, round(_MILLISECONDS_A_BEAT / self._preferences.speed / hurry))

    def _advance(self) -> None:
        if self._session.replays:
            self._session.step(1, whole_merge=len(self._session.lesson.data) > 200)
        if self._session.lesson.beat.stage == "tree":
            self.pause()

    def _fill_speeds(self, menu: QMenu) -> None:
        for speed in SPEEDS:
            add_item(
                menu,
                f"{speed:g}×",
                partial(self._set_speed, speed),
                speed == self._preferences.speed,
            )

    def _set_speed(self, speed: float) -> None:
        self._preferences.speed = speed
        self._timer.setInterval(self._interval())
        self.refresh()

    def refresh(self) -> None:
        beat = self._session.lesson.beat
        self.timeline.show_beat(self._session.beats, beat)
        self.speed.show_text(f"{self._preferences.speed:g}×")
