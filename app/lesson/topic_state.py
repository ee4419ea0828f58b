"""A finished tree at its cut, with the number that is opened."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from weakref import WeakKeyDictionary

import numpy as np

from algorithm.cut import largest_gap
from app.lesson.beat_state import BeatState, Cell
from app.lesson.findings import Findings
from app.lesson.lesson import Cut, Lesson
from app.lesson.numbers import Numbers, enough_decimals
from app.lesson.partition import Partition
from app.lesson.replay import Replay

_FINDINGS = WeakKeyDictionary[Replay, Findings]()


@lru_cache(maxsize=256)
def _decimals(typical: float) -> int:
    return enough_decimals(typical, np.zeros(1))


def suggested_cut(replay: Replay) -> Cut:
    """In the largest gap between the merge heights."""
    return Cut(replay.items - largest_gap(replay.heights))


@dataclass(frozen=True, eq=False)
class TopicState:
    """A finished tree and its cut, as `BeatState` is one beat."""

    replay: Replay
    lesson: Lesson
    rival: Replay | None = None
    """The other tree of a tanglegram."""
    opened: Cell | None = None
    """The number whose arithmetic is shown. Each topic says what its two indices are."""
    pointed: int | None = None

    @cached_property
    def findings(self) -> Findings:
        """They last as long as the replay, whatever the cut."""
        return _FINDINGS.setdefault(self.replay, Findings(self.replay.space, self.replay.history))

    @cached_property
    def finished(self) -> BeatState:
        """The replay's last beat, cut where the lesson says or else in the largest gap."""
        cut = self.lesson.cut or suggested_cut(self.replay)
        lesson = replace(self.lesson, beat=self.replay.beats.last, cut=cut)
        return BeatState(self.replay, lesson, pointed=self.pointed)

    @cached_property
    def partition(self) -> Partition:
        return self.findings.partition(self.replay.items - self.finished.merged)

    def opened_within(self, rows: int, columns: int) -> Cell | None:
        """The opened number, unless the cut has moved and it is no longer there."""
        cell = self.opened
        return cell if cell and 0 <= cell[0] < rows and 0 <= cell[1] < columns else None

    def numbers_for(self, typical: float) -> Numbers:
        """The chosen decimals, or three digits of a value of this size."""
        chosen = self.lesson.decimals
        return Numbers(_decimals(typical) if chosen is None else chosen)

    @cached_property
    def indices(self) -> Numbers:
        """For silhouettes, correlations and the like."""
        return Numbers(max(self.lesson.decimals or 0, 3))

    @cached_property
    def distances(self) -> Numbers:
        """For plain distances, whatever the scale."""
        replay = self.replay
        if replay.scale.squared:
            return self.numbers_for(float(np.median(replay.history.heights)))
        return replay.numbers
