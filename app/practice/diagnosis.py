"""Naming a mistake, by finding the wrong ways of working that give the student's number."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from algorithm.scales import SCALES, Scale
from app.practice.question import Question
from app.practice.ranges import Range, Ranges, around, covered, hull, meets, within
from app.practice.student_matrix import Answer, Ledger, Pair, Rules, StudentMatrix, pair_of
from app.practice.wrong_formulas import Mistake, variants

WRONG_CELL = Mistake("wrong-cell")

# If misread cells could give more than this share of the numbers near an answer, a fit is chance.
_BY_CHANCE = 0.4


class Check(NamedTuple):
    """Which parts of an answer are acceptable."""

    pair: bool
    value: bool


@dataclass(frozen=True)
class _Finding:
    answer: Answer
    check: Check
    fitting: tuple[Mistake, ...] = ()
    """For a wrong answer, the mistakes that lead to it."""
    choice: Mistake | None = None
    """For a wrong pair, what is wrong with it."""


class Diagnoser:
    def __init__(self, question: Question, work: StudentMatrix, rules: Rules) -> None:
        self._question, self._work, self._rules = question, work, rules
        self._method = question.replay.method
        self._findings: list[_Finding] = []

    def examine(self, answer: Answer, check: Check, expected: float) -> None:
        """Call for every answer, before it is recorded in the work."""
        finding = _Finding(answer, check)
        if not check.pair:
            finding = _Finding(answer, check, tuple(self._causes(answer)), self._choice(answer))
        elif not check.value:
            habits = [*self._wrong_rules, *self._other_scales(answer)]
            fitting = [habit for habit in habits if self._gives(habit, answer)]
            fitting += _misrounded(answer, expected)
            if self._misread(answer):
                fitting.append(WRONG_CELL)
            finding = _Finding(answer, check, tuple(fitting))
        self._findings.append(finding)

    def mistakes(self, index: int) -> tuple[Mistake, ...]:
        """The mistakes that fit an answer, narrowed by the answers that go with it."""
        own = self._findings[index]
        if not own.fitting:
            return (own.choice,) if own.choice else ()
        rest = self._company(own)
        wrong_values = [each for each in rest if not each.check.value]
        support = {m: sum(m in each.fitting for each in wrong_values) for m in own.fitting}
        most = max(support.values())
        likeliest = [mistake for mistake in own.fitting if support[mistake] == most]
        if len(likeliest) == 1 and not own.choice:
            return tuple(likeliest)
        throughout = [mistake for mistake in likeliest if self._kept_to(mistake, rest)]
        if own.choice and own.check.value:
            # Many rules would make some other pair the closest, so it takes more to name one.
            return own.choice, *(throughout if most else ())
        remaining = tuple(throughout or likeliest)
        return (own.choice, *remaining) if own.choice else remaining

    def _company(self, own: _Finding) -> list[_Finding]:
        """The rest of an update's row, or of the first matrix. A merge has the whole paper."""

        def row(finding: _Finding) -> int | None:
            entry = finding.answer.entry
            return max(entry.cell[0], self._work.items - 1) if entry.action == "update" else None

        worked = [each for each in self._findings if each is not own and not each.answer.copied]
        return [each for each in worked if row(own) in (None, row(each))]

    def _kept_to(self, mistake: Mistake, rest: list[_Finding]) -> bool:
        """Whether one way of working gives all of these answers, the right ones too."""
        if not rest or not (mistake in self._wrong_rules or mistake.name == "other-scale"):
            return False
        return all(
            self._gives(mistake, each.answer) if all(each.check) else mistake in each.fitting
            for each in rest
        )

    def _carried(self, answer: Answer, rules: Rules | None = None) -> Ledger:
        return self._work.ledger(rules or self._rules, answer.precision, follow=True)

    @cached_property
    def _wrong_rules(self) -> dict[Mistake, Rules]:
        rules = self._rules
        found = {
            variant.mistake: replace(rules, formula=variant.formula)
            for variant in variants(self._method, rules.scale)
        }
        for name, distances in self._question.other_metrics.items():
            found[Mistake("other-metric", name)] = replace(rules, distances=distances)
        return found

    def ranges(self, answer: Answer) -> dict[Mistake, Ranges]:
        habits = [*self._wrong_rules, *self._other_scales(answer)]
        return {habit: self._results(habit, answer) for habit in habits}

    def _gives(self, habit: Mistake, answer: Answer) -> bool:
        return meets(self._results(habit, answer), answer.span)

    def _results(self, habit: Mistake, answer: Answer) -> Ranges:
        if habit.name == "other-scale":
            return tuple(self._rescaled(answer, SCALES[habit.detail]))
        cell, carried = answer.entry.cell, self._carried(answer)
        mistaken = self._carried(answer, self._wrong_rules[habit])
        if cell[0] < self._work.items:
            spans = mistaken.derived(cell)
        else:
            spans = tuple(mistaken.outcomes(cell, carried.operands(cell)))
            if not all(map(self._work.on_paper, self._work.sources(cell).values())):
                # The work off the paper may have been done this way too.
                spans += mistaken.derived(cell)
        if answer.entry.action == "merge":
            spans = carried.rounded(spans)
        return carried.as_written(answer, spans)

    def _choice(self, answer: Answer) -> Mistake:
        by_farthest = self._method.definition == "farthest"
        if by_farthest and self._carried(answer).may_be_farthest(answer.entry.cell):
            return Mistake("farthest-pair")
        return Mistake("not-closest")

    def _causes(self, answer: Answer) -> Iterator[Mistake]:
        """When the matrix is not written down, a wrong rule may show as a wrong pair."""
        if all(map(self._work.on_paper, self._work.cells())):
            return
        for mistake, rules in self._wrong_rules.items():
            mistaken = self._carried(answer, rules)
            fits = meets(mistaken.allowed(answer), answer.span)
            if fits and mistaken.may_be_closest(answer.entry.cell):
                yield mistake

    def _other_scales(self, answer: Answer) -> Iterator[Mistake]:
        """Of scales that would give the same number here, only the first."""

        def effect(scale: Scale) -> tuple[object, ...]:
            on_heights = scale.height_factor, scale.running and answer.merged > 0
            return scale.squared, scale.cell_factor, answer.entry.action == "merge" and on_heights

        seen = {effect(self._rules.scale)}
        for scale in SCALES.values():
            if scale.suits(self._method) and effect(scale) not in seen:
                seen.add(effect(scale))
                yield Mistake("other-scale", scale.name)

    def _rescaled(self, answer: Answer, scale: Scale) -> list[Range]:
        """The right answer, put on another scale."""
        asked, cell, carried = self._rules.scale, answer.entry.cell, self._carried(answer)

        def converted(span: Range) -> Range:
            low, high = (
                scale.cells(math.sqrt(max(end, 0) / asked.cell_factor) if asked.squared else end)
                for end in span
            )
            return answer.precision.widened((low, high))

        if answer.entry.action == "update":
            return [converted(span) for span in carried.rounded(carried.derived(cell))]
        under, over = 0.0, 0.0
        sound = self._work.ledger(self._rules, answer.precision, follow=False)
        for merge in range(answer.merged if scale.running else 0):
            if earlier := sound.held(self._work.merged_cell(merge)):
                low, high = converted(hull(earlier))
                under, over = under + low, over + high
        return [
            (low * scale.height_factor + under, high * scale.height_factor + over)
            for low, high in map(converted, carried.held(cell) + sound.held(cell))
        ]

    def _misread(self, answer: Answer) -> bool:
        """Whether reading another cell of the same row or column gives the number."""
        results = list(self._misreadings(answer))
        if not meets(results, answer.span):
            return False
        value, slack = sum(answer.span) / 2, (answer.span[1] - answer.span[0]) / 2
        reach = max(abs(value) / 4, 4 * slack)
        fits = [(low - slack, high + slack) for low, high in results]
        return covered(within(fits, (value - reach, value + reach))) <= _BY_CHANCE * 2 * reach

    def _misreadings(self, answer: Answer) -> Iterator[Range]:
        work, cell, carried = self._work, answer.entry.cell, self._carried(answer)

        def in_line(source: Pair, clusters: list[int]) -> Ranges:
            others = [cluster for cluster in clusters if cluster not in source]
            cells = [pair_of(end, other) for end in source for other in others]
            return tuple(span for each in cells for span in carried.held(each))

        if answer.entry.action == "merge" or cell[0] < work.items:
            for span in in_line(cell, work.live):
                yield from carried.as_written(answer, (span,))
            return
        clusters, operands = work.clusters_before(cell[0]), carried.operands(cell)
        for role, source in work.sources(cell).items():
            yield from carried.outcomes(cell, operands | {role: in_line(source, clusters)})
        # Or both distances came from another cluster's column.
        a, b = work.pairs[cell[0] - work.items]
        for k in set(clusters) - {a, b, cell[1]}:
            column = {"d_ka": carried.held(pair_of(k, a)), "d_kb": carried.held(pair_of(k, b))}
            yield from carried.outcomes(cell, operands | column)


def _misrounded(answer: Answer, expected: float) -> Iterator[Mistake]:
    value = answer.entry.value
    if value and value.decimals is not None:
        low, high = around(value.value, value.decimals)
        if low <= expected <= high:
            yield Mistake("too-rough")
        elif value.decimals > 0 and high < expected < high + (high - low) / 2:
            yield Mistake("truncated")
