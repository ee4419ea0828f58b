"""Which single habit reproduces a script. That tells its route, and how odd each value is for it."""

from collections import Counter
from functools import cached_property

from app.practice import habits
from app.practice.ranges import meets
from app.practice.routes import Habit, Route
from app.practice.script import Finding, Fit, Script

# The chance of a row that an honest student's habit does not give, and of one that is too short.
_ASTRAY = 0.003
_SHORT = 0.03

# Habits this common are followed through the whole script. A rare one is dropped once it is this
# many times less likely than the best.
_COMMON = 0.01
_HOPELESS = 30
_MOST_CELLS = 60_000


class Evidence:
    def __init__(self, script: Script) -> None:
        self._script = script
        rows = [each for each in script.findings if each.verdict != "wrong" and not each.repeats]
        self._rows = sorted(rows, key=lambda each: min(each.fits))

    def _chance(self, habit: Habit, finding: Finding) -> float:
        answer, ledger = finding.answer, self._script.ledger(habit, "everything")
        if finding.fits.pair != Fit.EXACT and not ledger.may_be_closest(answer):
            return _ASTRAY
        allowed = ledger.allowed(answer)
        if meets(allowed, answer.span):
            return 1
        if meets(allowed, answer.typed_span):
            return 0.8 if self._script.precision.varies(answer.entry) else _SHORT
        return _ASTRAY

    @cached_property
    def _habits(self) -> list[tuple[Habit, float, dict[Finding, float]]]:
        """Each likely habit with its weight, and the chance of each row that it does not give."""
        found, best = [], 0.0
        most = _MOST_CELLS // self._script.work.items**2
        for share, habit in habits.particular(self._script.setting)[:most]:
            if share < min(best / _HOPELESS, _COMMON):
                break
            weight, misses = share, {}
            for row in self._rows:
                if (chance := self._chance(habit, row)) < 1:
                    weight, misses[row] = weight * chance, chance
                    if share < _COMMON and weight < best / _HOPELESS:
                        break
            else:
                found.append((habit, weight, misses))
                best = max(best, weight)
        return found

    def oddness(self, finding: Finding) -> float:
        """How much likelier the script would be with a slip at this row, if that gave its number."""
        slipped = sum(w / misses[finding] for _, w, misses in self._habits if finding in misses)
        return slipped / max(sum(weight for _, weight, _ in self._habits), 1e-300)

    @cached_property
    def route(self) -> Route | None:
        """None unless the roundings give it away."""
        setting = self._script.setting
        if setting.definition in (None, "closest", "farthest"):
            return None
        if all(min(each.fits) >= Fit.ROUNDED for each in self._rows):
            return None
        routes = Counter[Route]()
        for habit, weight, _misses in self._habits:
            routes[habit.route] += weight  # type: ignore[assignment]
        route, weight = routes.most_common(1)[0]
        return route if weight > 0.7 * routes.total() else None
