"""Which single habit reproduces a script: that tells its route, and which values are odd."""

import heapq
from collections.abc import Iterator
from functools import cached_property
from itertools import count
from typing import NamedTuple

from app.practice import habits
from app.practice.ranges import cut_to, meets
from app.practice.routes import Habit, Route
from app.practice.script import Finding, Fit, Script

# The chance that an honest student's habit does not give a row, and that a row is typed short.
_ASTRAY = 0.003
_SHORT = 0.03
# This share of students have a habit that is not listed, and so stray at this share of rows.
_UNLISTED, _UNLISTED_ASTRAY = 0.03, 0.2
# A habit is dropped once it is this many times less likely than the best.
_HOPELESS = 3
# A search works out about this many cells at most.
_MOST_CELLS = 20_000


class _Explanation(NamedTuple):
    habit: Habit
    share: float
    """Of students who have the habit, and type short the rows that it needs."""
    misses: list[Finding]


class Evidence:
    def __init__(self, script: Script) -> None:
        self._script = script
        rows = [each for each in script.findings if each.verdict != "wrong" and not each.repeats]
        self._rows = sorted(rows, key=lambda each: min(each.fits))

    def _weight(self, share: float, misses: int) -> float:
        misses = min(max(misses, 0), 50)
        unlisted = _UNLISTED_ASTRAY**misses * (1 - _UNLISTED_ASTRAY) ** min(len(self._rows) - misses, 12)
        return share * (_ASTRAY**misses + _UNLISTED * unlisted)

    def _chance(self, habit: Habit, finding: Finding, cutting: bool) -> float:
        """That a student with the habit writes this row."""
        answer, ledger = finding.answer, self._script.ledger(habit, "everything")
        allowed = ledger.allowed(answer)
        value = answer.entry.value
        if cutting and value and value.decimals is not None:
            chance = float(meets(allowed, cut_to(answer.span)))
        elif meets(allowed, answer.span):
            chance = 1
        else:
            short = 0.8 if self._script.precision.varies(answer.entry) else _SHORT
            chance = short * meets(allowed, answer.typed_span)
        return chance and chance * (finding.fits.pair == Fit.EXACT or ledger.may_be_closest(answer))

    def _search(self, cutting: bool, best: float = 0) -> Iterator[_Explanation]:
        """Habits from the commonest on, for as long as one might do about as well as the best.

        One that misses a single row is kept if a slip there would make it the best.
        """
        setting, rows = self._script.setting, list(self._rows)
        families = habits.families(setting)
        turns = count()
        waiting = [(-share, next(turns), True, habit) for share, habit in families]
        heapq.heapify(waiting)
        best_but_one = best
        for _try in range(max(_MOST_CELLS // self._script.work.items**2, 12)):
            if not waiting or -waiting[0][0] < best / _HOPELESS:
                return
            bound, at, is_family, habit = heapq.heappop(waiting)
            share, misses = -bound, []
            tried = habits.bounding(setting, habit, cutting) if is_family else habit
            for row in rows[: (3 if at else 0) if is_family else None]:
                if chance := self._chance(tried, row, cutting):
                    share *= chance
                    continue
                misses.append(row)
                hopeless = self._weight(share, len(misses)) < best / _HOPELESS
                if hopeless and self._weight(share, len(misses) - 1) < best_but_one / _HOPELESS:
                    break
            else:
                if is_family:
                    for share, member in habits.members(setting, habit, cutting):
                        heapq.heappush(waiting, (bound * share, next(turns), False, member))
                    continue
                if (weight := self._weight(share, len(misses))) > best:
                    # The rows that the best habit misses are the quickest test of the others.
                    best, rows = weight, sorted(rows, key=lambda row: row not in misses)
                best_but_one = max(best_but_one, self._weight(share, len(misses) - 1))
                yield _Explanation(habit, share, misses)

    @cached_property
    def _found(self) -> list[_Explanation]:
        found = self._search(cutting=False)
        return sorted(found, key=lambda each: -self._weight(each.share, len(each.misses)))

    @cached_property
    def _total(self) -> float:
        return sum(self._weight(each.share, len(each.misses)) for each in self._found)

    def oddness(self, finding: Finding) -> float:
        """How much likelier the script is with a slip at this row, if that gives its number."""
        missing = (each for each in self._found if finding in each.misses)
        return sum(self._weight(each.share, len(each.misses) - 1) for each in missing) / self._total

    def habit_besides(self, finding: Finding) -> Habit:
        """The one that best gives the other rows."""

        def weight(each: _Explanation) -> float:
            return self._weight(each.share, len(each.misses) - (finding in each.misses))

        return max(self._found, key=weight).habit

    def is_cut_off(self, odds: float) -> bool:
        """Whether cutting off every number gives the script, and is so many times likelier."""
        least = self._total * odds
        found = self._search(cutting=True, best=least * _HOPELESS)
        return any(not each.misses and each.share > least for each in found)

    @cached_property
    def route(self) -> Route | None:
        """None unless the roundings give it away."""
        if self._script.setting.copying or all(min(row.fits) >= Fit.ROUNDED for row in self._rows):
            return None
        route = self._found[0].habit.route
        same = (each for each in self._found if each.habit.route == route)
        weight = sum(self._weight(each.share, len(each.misses)) for each in same)
        return route if weight > 0.6 * self._total else None
