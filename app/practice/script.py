"""A script being marked: the work, its ledgers, and how well each answer fits honest work."""

import math
from collections.abc import Hashable
from copy import copy
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from algorithm.scales import Scale
from algorithm.ties import tie_limit
from app.practice import habits
from app.practice.ledger import Carried, ExactLedger, Ledger
from app.practice.measuring import EXACTLY
from app.practice.precision import Precision
from app.practice.question import Question
from app.practice.ranges import Range, Ranges, Rounding, just, meets
from app.practice.report import Verdict
from app.practice.routes import Habit
from app.practice.rules import Rules
from app.practice.student_matrix import Answer, Pair, StudentMatrix

_FAR = 0.13


class Fit(IntEnum):
    """How a value, or a choice of pair, comes about."""

    NONE = 0
    SHORT = 1
    """Only if it is rounded more than the rest of the script."""
    HABIT = 2
    """By rounding along the way."""
    ROUNDED = 3
    """It is the exact value, rounded."""
    EXACT = 4


class Fits(NamedTuple):
    pair: Fit
    value: Fit


@dataclass(eq=False)
class Finding:
    """An answer, and what was so when it was given."""

    answer: Answer
    fits: Fits
    verdict: Verdict
    expected: float
    """Given the student's earlier errors."""
    sound: float
    """Without them."""
    closest: Pair | None
    operands: dict[str, float]
    repeats: bool
    """It is a height that copies its cell from the paper."""

    @property
    def carried(self) -> bool:
        return not math.isclose(self.expected, self.sound)


class Script:
    def __init__(self, question: Question, scale: Scale, precision: Precision) -> None:
        self.question, self.rules = question, question.rules(scale)
        self.work = StudentMatrix(question.replay.items)
        self.findings: list[Finding] = []
        self.unusual = False
        """Some value needed more than the usual roundings."""
        self.sound = ExactLedger(self.work, self.rules, "nothing")
        self.exact = ExactLedger(self.work, self.rules, "everything")
        self.recalled: dict[Hashable, list[Ranges]] = {}
        """What mistakes give, as the work now stands."""
        self._ledgers: dict[tuple[Rules | None, Habit, Carried], Ledger] = {}
        self._keep(precision)

    def _keep(self, precision: Precision) -> None:
        self.precision = precision
        self.setting = habits.Setting.of(self.question, self.rules, precision.kept)
        self.usual = habits.usual(self.setting)

    def at(self, precision: Precision) -> "Script":
        """The same work and ledgers, for judging one answer at its own precision."""
        other = copy(self)
        other.findings = []
        other._keep(precision)
        return other

    def new_ledger(self, habit: Habit, carried: Carried, rules: Rules | None = None) -> Ledger:
        rules = rules or self.rules
        if habit.measuring != EXACTLY:
            rules = self.question.remeasured(rules, habit.measuring)
        return Ledger(self.work, rules, habit, carried)

    def ledger(self, habit: Habit, carried: Carried, rules: Rules | None = None) -> Ledger:
        key = rules, habit, carried
        if (ledger := self._ledgers.get(key)) is None:
            ledger = self._ledgers[key] = self.new_ledger(habit, carried, rules)
        return ledger

    def _groups(self, answer: Answer | None = None, short: bool = False) -> list[list[Habit]]:
        """The honest habits, with those for rows that keep fewer decimals than the rest."""
        groups, value = habits.accepted(self.setting), answer.entry.value if answer else None
        places = {self.precision.shortest(answer.entry if answer else None)}
        if short and value and value.decimals:
            places.add(value.decimals)
        loose = (Rounding(place, or_finer=True) for place in places if place is not None)
        return groups + [[Habit(first=each, later=each)] * 2 for each in loose]

    def honest(self, carried: Carried) -> list[Ledger]:
        return [self.ledger(habit, carried) for group in self._groups() for habit in group[1:]]

    def _gives(
        self, groups: list[list[Habit]], answer: Answer, span: Range, carried: Carried
    ) -> bool:
        def gives(habit: Habit) -> bool:
            return meets(self.ledger(habit, carried).allowed(answer), span)

        return any(
            gives(group[1]) or (gives(group[0]) and any(map(gives, group[2:]))) for group in groups
        )

    def gives(self, answer: Answer, span: Range, carried: Carried) -> bool:
        """Whether any honest work has a result in `span`."""
        return self._gives(self._groups(answer), answer, span, carried)

    def _is_far(self, value: float, exact: float) -> bool:
        """Beyond all rounding, which saves trying each habit."""
        if self.rules.scale.squared:
            value, exact = (math.copysign(abs(each) ** 0.5, each) for each in (value, exact))
        unit = 10.0 ** -min(self.setting.coarsest, self.setting.decimals)
        return abs(value - exact) > _FAR * max(exact, self.question.typical_distance) + 2 * unit

    def value_fit(self, answer: Answer, carried: Carried) -> Fit:
        value = answer.entry.value
        exact = (self.sound if carried == "nothing" else self.exact).expected(
            answer.entry, answer.merged
        )
        if value is None or meets([just(exact)], just(value.value)):
            return Fit.EXACT
        if value.worked is not None and answer.entry.cell[0] < self.work.items:
            # “√199 = 14.1” ends in the right digits only by luck.
            worked = just(value.worked)
            if not self.gives(answer, worked, carried):
                return Fit.NONE
        if meets([just(exact)], answer.span):
            return Fit.ROUNDED
        if self._is_far(value.value, exact):
            return Fit.NONE
        usual = self.ledger(self.usual, carried)
        if not self.setting.copying and meets(usual.allowed(answer), answer.span):
            return Fit.HABIT
        if self.gives(answer, answer.span, carried):
            self.unusual |= not self.setting.copying
            return Fit.HABIT
        short = answer.typed_span != answer.span
        if short and self._gives(self._groups(answer, short), answer, answer.typed_span, carried):
            return Fit.SHORT
        return Fit.NONE

    def pair_fit(self, answer: Answer, carried: Carried) -> Fit:
        if answer.entry.action != "merge":
            return Fit.EXACT
        exact = self.sound if carried == "nothing" else self.exact
        least = exact.value(exact.closest(answer.merged))
        if exact.value(answer.entry.cell) <= max(least, tie_limit(least)):
            return Fit.EXACT

        def allows(habit: Habit) -> bool:
            return self.ledger(habit, carried).may_be_closest(answer)

        groups = self._groups()
        return (
            Fit.HABIT if any(allows(g[0]) and any(map(allows, g[1:])) for g in groups) else Fit.NONE
        )
