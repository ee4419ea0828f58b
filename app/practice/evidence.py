"""Which single habit reproduces a script: that tells its route, and which values are odd."""

import heapq
import math
from collections.abc import Iterator
from functools import cached_property
from itertools import count
from typing import NamedTuple

from app.practice import habits
from app.practice.ledger import Ledger
from app.practice.ranges import Ranges, Rounding, Rule, cut_to, meets
from app.practice.routes import Habit, Route
from app.practice.script import Finding, Fit, Script
from app.practice.student_matrix import Answer

# The chance that an honest student's habit does not give a row, and that one whose precision varies
# types it short.
_ASTRAY = 0.003
_SHORT = 0.8
# This share of students have a habit that is not listed, and so stray at this share of rows.
_UNLISTED, _UNLISTED_ASTRAY = 0.03, 0.2
# A habit is dropped once it is this many times less likely than the best.
_HOPELESS = 3
# A search works out about this many cells at most, and taking up a habit costs as much as these.
_MOST_CELLS, _SETTING_UP = 50_000, 6
# Halves that go down by a rule look cut off, so it takes this much more to suspect that.
_HALVES_DOWN = 6
# A group of habits is tried on this many rows before its members are.
_TELLING = 4
# The stages of a search. From 0 up, they count the ways of carrying cells.
_FAMILY, _FORM, _WHOLE = -3, -2, -1


class _Explanation(NamedTuple):
    habit: Habit
    share: float
    """Of students who have the habit, and type short the rows that it needs."""
    misses: list[Finding]


def _keeps_to(rule: Rule, answer: Answer, results: Ranges) -> bool:
    """Whether a result that the answer fits is no half, or was rounded by this rule."""
    value = answer.entry.value
    if value is None or value.decimals is None or rule == "nearest":
        return True
    rounding = Rounding(answer.place, rule=rule)
    return meets((rounding(each) for each in results), answer.span)


class Evidence:
    def __init__(self, script: Script, effort: float = 1) -> None:
        self._script = script
        self._most_cells = effort * _MOST_CELLS
        rows = [each for each in script.findings if each.verdict != "wrong" and not each.repeats]
        self._rows = sorted(rows, key=lambda each: min(each.fits))

    def _weight(self, share: float, misses: int) -> float:
        misses = min(max(misses, 0), 50)
        unlisted = _UNLISTED_ASTRAY**misses * (1 - _UNLISTED_ASTRAY) ** min(
            len(self._rows) - misses, 12
        )
        return share * (_ASTRAY**misses + _UNLISTED * unlisted)

    def _chance(self, ledger: Ledger, finding: Finding, cutting: bool) -> float:
        """That a student who works as in the ledger writes this row."""
        answer, allowed = finding.answer, ledger.allowed(finding.answer)
        value = answer.entry.value
        if cutting and value and value.decimals is not None:
            chance = float(meets(allowed, cut_to(answer.span)))
        elif meets(allowed, answer.span):
            chance = float(_keeps_to(ledger.habit.later.rule, answer, allowed))
        else:
            chance = (
                _SHORT
                * self._script.precision.varies(answer.entry)
                * meets(allowed, answer.typed_span)
            )
        return chance and chance * (finding.fits.pair == Fit.EXACT or ledger.may_be_closest(answer))

    def _search(self, rows: list[Finding], cutting: bool, best: float) -> Iterator[_Explanation]:
        """Habits from the commonest on, for as long as one might do about as well as the best.

        A family is tried as a whole, then each of its forms, each way of carrying cells, and each
        way with halves. A habit that misses one row is kept if a slip there would make it the best.
        """
        setting, turns = self._script.setting, count()
        first, later = habits.any_carrying(setting, cutting)
        waiting: list[tuple[float, int, int, float, Habit]] = []

        def wait(share: float, stage: int, habit: Habit, base: float = 0) -> None:
            heapq.heappush(waiting, (-share, next(turns), stage, base or share, habit))

        for p, habit in habits.families(setting):
            wait(p, _FAMILY, habit)
        best_but_one, cells = 0.0, 0
        while waiting and -waiting[0][0] >= best / _HOPELESS:
            if best and cells > self._most_cells:
                return
            bound, _turn, stage, base, habit = heapq.heappop(waiting)
            tried, bounding = habit, stage in (_FAMILY, _FORM)
            if bounding:
                tried = habit._replace(first=first, later=later, bounding=True)
                tried = habits.any_form(setting, tried) if stage == _FAMILY else tried
            elif stage != _WHOLE:
                ways = habits.ways_to_carry(setting, habit, cutting)
                tried = habit._replace(first=ways[stage][1], later=ways[stage][2])
                if stage + 1 < len(ways):
                    wait(base * ways[stage + 1][0], stage + 1, habit, base)
            ledger, share, misses = self._script.new_ledger(tried, "everything"), -bound, []
            for row in rows[: (_TELLING if best else 0) if bounding else None]:
                if chance := self._chance(ledger, row, cutting):
                    share *= chance
                    continue
                misses.append(row)
                hopeless = self._weight(share, len(misses)) < best / _HOPELESS
                if cutting or (
                    hopeless and self._weight(share, len(misses) - 1) < best_but_one / _HOPELESS
                ):
                    # The row that has just failed is the quickest test of the next habit.
                    rows = [*misses, *(each for each in rows if each not in misses)]
                    break
            else:
                if stage == _FAMILY:
                    for p, form in habits.forms(setting, habit):
                        wait(base * p, _FORM, form)
                elif stage == _FORM:
                    wait(base, 0, habit)
                elif stage != _WHOLE and not cutting:
                    for p, whole in habits.with_halves(tried):
                        wait(-bound * p, _WHOLE, whole)
                else:
                    best = max(best, self._weight(share, len(misses)))
                    best_but_one = max(best_but_one, self._weight(share, len(misses) - 1))
                    yield _Explanation(tried, share, misses)
            cells += ledger.cells_worked + _SETTING_UP

    @cached_property
    def _found(self) -> list[_Explanation]:
        found = self._search(self._rows, cutting=False, best=0)
        return sorted(found, key=lambda each: -self._weight(each.share, len(each.misses)))

    @cached_property
    def _total(self) -> float:
        return sum(self._weight(each.share, len(each.misses)) for each in self._found)

    def slips_at(self, finding: Finding) -> list[tuple[float, Habit]]:
        """The habits that miss this row, best first, each with how much likelier the script is
        under it and a slip that gives the row's number."""
        missing = (each for each in self._found if finding in each.misses)
        odds = [(self._weight(e.share, len(e.misses) - 1) / self._total, e.habit) for e in missing]
        return sorted(odds, key=lambda each: -each[0])

    def oddness(self, finding: Finding) -> float:
        return sum(odds for odds, _habit in self.slips_at(finding))

    @property
    def unexplained(self) -> list[Finding]:
        """The rows that the likeliest habit does not give."""
        return self._found[0].misses

    @property
    def rounds_results(self) -> bool:
        """Whether it takes a habit that rounds its last sum to a whole number."""
        return self._found[0].habit.sums.decimals == 0

    def _only_cuts_off(self, found: _Explanation) -> bool:
        """Whether the habit misses several rows, and each is too low, as cutting off leaves it."""
        ledger = self._script.new_ledger(found.habit, "everything")
        return len(found.misses) > 2 and all(
            row.answer.span[1] < low
            for row in found.misses
            for low, _high in ledger.allowed(row.answer)
        )

    def is_cut_off(self, odds: float) -> bool:
        """Whether cutting off every number gives the script, and is so many times likelier."""
        best, least = self._found[0], self._total * odds
        if best.habit.later.rule in ("half even", "float") and not best.misses:
            least *= _HALVES_DOWN
        if least >= 1:
            return False
        if self._only_cuts_off(best) and best.share > least:
            return True
        rows = sorted(
            self._rows,
            key=lambda row: (
                row.expected - sum(row.answer.span) / 2 if row.answer.entry.value else math.inf
            ),
        )
        found = self._search(rows, cutting=True, best=least * _HOPELESS)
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
