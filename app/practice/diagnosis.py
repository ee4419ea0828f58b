"""Naming the mistake behind a wrong value, and doubting a right one that a mistake also gives."""

from functools import cached_property

from app.practice.entries import Typed
from app.practice.evidence import Evidence
from app.practice.ledger import AS_WRITTEN
from app.practice.mistaken import WRONG_CELL, Mistaken
from app.practice.ranges import Range, around, cut_to, just, meets
from app.practice.routes import Habit
from app.practice.script import Finding, Fit, Script
from app.practice.student_matrix import Answer
from app.practice.wrong_formulas import Mistake

TRUNCATED, TOO_ROUGH = Mistake("truncated"), Mistake("too-rough")
NOT_CLOSEST, FARTHEST_PAIR = Mistake("not-closest"), Mistake("farthest-pair")

# How common each mistake is at one step, beside a stray slip's 1. These are judgements, not counts.
_COMMONNESS = {"wrong-cell": 3, "other-method": 0.5, "other-metric": 0.6, "too-rough": 10}
_RARE_METHODS = ("weighted", "centroid", "median")
# A slip in the last digit is this common, and others spread over this many times their error.
_LAST_DIGIT = 0.1
_SPREAD = 6
# A mistake is this many times likelier for each other wrong row that it gives, and this many times
# less likely if some row shows that it is no habit.
_SUPPORTED = 20
_REFUTED = 2.5
# Mistakes that are this many times less likely than the likeliest are not named.
_OUTWEIGHED = 12
# A value is doubted if the chance that a mistake gives it, times its oddness, is above this.
_DOUBTFUL = 20
# Cutting off one number is this common, and cutting off all is suspected at these odds.
_CUT_ONCE = 0.3
_STRAY = 0.15
# No habit that is missing from the list moves a value across this many units of its last place.
_FAR = 8
_CUTTING_ODDS = 5


def _commonness(mistake: Mistake) -> float:
    return _COMMONNESS.get(mistake.name, 1) / (2.5 if mistake.detail in _RARE_METHODS else 1)


class Diagnoser:
    """For a whole script, because the rows after one help to tell what it was."""

    def __init__(self, script: Script, thorough: bool = False) -> None:
        self._thorough = thorough
        self._script, self._mistaken = script, Mistaken(script)
        self._rows = [each for each in script.findings if not each.repeats]
        self._wrong = [each for each in self._rows if not each.fits.value]
        self._found: dict[Finding, tuple[Mistake, ...]] = {}
        self._habitual: dict[Mistake, bool] = {}
        self._chances: dict[tuple[Mistake, Finding], float] = {}

    @cached_property
    def evidence(self) -> Evidence:
        return Evidence(self._script)

    def _chance(self, mistake: Mistake, finding: Finding) -> float:
        """That the mistake gives this row's value."""
        if (mistake, finding) not in self._chances:
            answer = finding.answer
            chance = self._chance_of(mistake, finding, answer.span)
            if not chance and answer.typed_span != answer.span:
                varies = self._script.precision.varies(answer.entry)
                chance = self._chance_of(mistake, finding, answer.typed_span) * (
                    1 if varies else 0.05
                )
            self._chances[mistake, finding] = chance
        return self._chances[mistake, finding]

    def _chance_of(self, mistake: Mistake, finding: Finding, span: Range) -> float:
        answer, value = finding.answer, finding.answer.entry.value
        if value is None:
            return 1
        if mistake == TOO_ROUGH:
            rough = around(value.value, value.decimals or 0)
            return self._is_too_rough(answer) and self._script.gives(answer, rough, "everything")
        if mistake == TRUNCATED:
            cut = cut_to(span)
            if value.decimals is None or abs(finding.expected - value.value) > 0.03 * abs(
                value.value
            ) + 3 * (span[1] - span[0]):
                return 0
            usual = self._script.ledger(self._script.usual, "everything")
            if meets([just(finding.expected), *usual.allowed(answer)], cut):
                return 1
            return 0.2 * self._script.gives(answer, cut, "everything")
        return self._mistaken.chance(
            mistake, answer, span, self._thorough and not finding.fits.value
        )

    def _is_habit(self, mistake: Mistake) -> bool:
        """Whether making the mistake throughout gives every row, the right ones too."""
        if mistake not in self._habitual:
            self._habitual[mistake] = mistake not in (WRONG_CELL, TOO_ROUGH) and all(
                self._chance(mistake, each) and self._picks(mistake, each) for each in self._rows
            )
        return self._habitual[mistake]

    def _picks(self, mistake: Mistake, finding: Finding) -> bool:
        answer = finding.answer
        if answer.entry.action != "merge" or mistake not in self._mistaken.rules:
            return True
        return self._mistaken.ledger(mistake).may_be_closest(answer)

    def _support(self, mistake: Mistake, own: Finding) -> int:
        """How many other wrong values it gives, as far as that matters."""
        others = [each for each in self._wrong if each is not own][:12]
        return min(sum(self._chance(mistake, each) > 0 for each in others), 3)

    def _weight(self, mistake: Mistake, finding: Finding) -> float:
        weight = _commonness(mistake) * self._chance(mistake, finding)
        if not weight:
            return 0
        if mistake == WRONG_CELL:
            return weight * 4.0 ** self._support(mistake, finding) / _REFUTED
        weight *= float(_SUPPORTED) ** self._support(mistake, finding)
        if self._is_habit(mistake):
            return weight
        weight /= 4.0 ** min(sum(not self._chance(mistake, each) for each in self._wrong[:12]), 3)
        if (
            mistake.name == "other-metric"
            and finding.answer.entry.cell[0] >= self._script.work.items
        ):
            # It has spared the distances that are right, so it was a slip in just one.
            weight *= self._mistaken.one_distance_chance(mistake, finding.answer) + 0.01
        return weight / _REFUTED

    def _stray(self, finding: Finding) -> float:
        """How likely a slip with no name is to give the value."""
        low, high = finding.answer.span
        unit = max(high - low, 10.0 ** -(finding.answer.place + 1))
        near = abs((low + high) / 2 - finding.expected) < 1.6 * unit
        # Any slip in a row that is not on the paper shows only here.
        unseen = 1 + self._mistaken.unseen_steps(finding.answer.entry.cell)
        spread = max(_SPREAD * abs((low + high) / 2 - finding.expected), 8 * unit)
        return min(unseen, 6) * unit / spread / _REFUTED + _LAST_DIGIT * near

    def _named(self, finding: Finding, candidates: list[Mistake]) -> tuple[Mistake, ...]:
        weights = {mistake: self._weight(mistake, finding) for mistake in candidates}
        least = max(self._stray(finding), max(weights.values(), default=0) / _OUTWEIGHED)
        named = [mistake for mistake, weight in weights.items() if weight >= least]
        closest = self._thorough or self._script.question.at_once
        if not closest and (not named or self._is_doubtful(finding, weights)):
            return self._closer_look._named(finding, candidates)
        return tuple(sorted(named, key=lambda mistake: -weights[mistake]))

    def _is_doubtful(self, finding: Finding, weights: dict[Mistake, float]) -> bool:
        """A fit that no other row supports may be chance, if the student rounds unusually."""
        return max(weights.values()) < 0.5 and self._script.unusual

    @cached_property
    def _closer_look(self) -> "Diagnoser":
        return Diagnoser(self._script, thorough=True)

    def mistakes(self, finding: Finding) -> tuple[Mistake, ...]:
        """For a wrong answer: those that give it and are unlikely to do so by chance."""
        if finding not in self._found:
            self._found[finding] = self._mistakes(finding)
        return self._found[finding]

    def _mistakes(self, finding: Finding) -> tuple[Mistake, ...]:
        answer = finding.answer
        if finding.fits.pair:
            return self._named(
                finding, [*self._mistaken.candidates(answer), TOO_ROUGH, TRUNCATED, WRONG_CELL]
            )
        usual = self._script.ledger(self._script.usual, "everything")
        low = not finding.fits.value and answer.span[0] <= finding.expected
        by_farthest = self._script.rules.method.definition == "farthest"
        farthest = by_farthest and not low and usual.may_be_farthest(answer)
        choice = FARTHEST_PAIR if farthest else NOT_CLOSEST
        if all(cell in usual.work.written for cell in usual.work.cells(answer.merged)):
            return (choice,)
        # When the matrix is not written down, a wrong rule may show as a wrong pair.
        causes = [
            mistake
            for mistake in self._mistaken.rules
            if self._chance(mistake, finding) and (low or self._picks(mistake, finding))
        ]
        if finding.fits.value:
            # Many rules would make some other pair the closest, so it takes more to name one.
            causes = [
                each for each in causes if self._support(each, finding) and self._is_habit(each)
            ]
            return choice, *causes
        return choice, *self._named(finding, causes + [WRONG_CELL] * low)

    def is_mistake_in_full(self, answer: Answer) -> bool:
        """Whether a usual mistake gives the value at the precision of the rest of the script."""
        mistaken = self._mistaken
        return any(
            mistaken.changes(each, answer, answer.span) for each in mistaken.candidates(answer)
        )

    def doubts(self, finding: Finding) -> tuple[Mistake, ...] | None:
        """For an answer that honest work gives: the mistakes that it is too coarse to rule out."""
        value = finding.answer.entry.value
        if self._script.question.at_once:
            return self._on_its_own(finding) or None
        if self._wrong or any(not each.fits.pair for each in self._rows):
            return self._made_elsewhere(finding) or None
        if finding.fits.pair != Fit.EXACT and self.evidence.oddness(finding) > _DOUBTFUL:
            return (NOT_CLOSEST,)
        if finding.fits.value == Fit.EXACT or value is None:
            return None
        if finding.fits.value == Fit.ROUNDED:
            return self._hidden_by_rounding(finding) or None
        return self._unsettled(finding) + (TRUNCATED,) * self._is_cut_off or self._odd(
            finding, value
        )

    def _odd(self, finding: Finding, value: Typed) -> tuple[Mistake, ...] | None:
        """Some rounding gives the value, but the habit that gives the other rows may not."""
        answer, mistaken, evidence = finding.answer, self._mistaken, self.evidence
        oddness, unexplained = evidence.oddness(finding), finding in evidence.unexplained
        if oddness < _DOUBTFUL and not unexplained:
            return None
        habit, span = evidence.habit_besides(finding), answer.typed_span
        weights = {
            each: _commonness(each)
            for each in mistaken.candidates(answer)
            if mistaken.changes(each, answer, span, habit)
        }
        weights[WRONG_CELL] = _commonness(WRONG_CELL) * mistaken.misread_chance(answer, span, habit)
        own = self._script.ledger(habit, "everything").allowed(answer)
        if value.decimals is not None:
            weights[TRUNCATED] = _CUT_ONCE * meets(own, cut_to(answer.span))
            rough = self._is_too_rough(answer) and meets(own, around(value.value, value.decimals))
            weights[TOO_ROUGH] = float(rough)
        total, last = sum(weights.values()), answer.place
        # A slip that has no name may hide among the roundings of an unusual habit.
        off = not meets(own, span) and not meets(own, around(value.value, last, units=2))
        far = off and unexplained and not meets(own, around(value.value, last, units=_FAR))
        if (total + _STRAY * off) * oddness < _DOUBTFUL and not far:
            return None
        return tuple(m for m, weight in weights.items() if weight and weight * _OUTWEIGHED >= total)

    @cached_property
    def _is_cut_off(self) -> bool:
        return self.evidence.is_cut_off(_CUTTING_ODDS)

    def _is_too_rough(self, answer: Answer) -> bool:
        value, least = answer.entry.value, self._script.question.least_decimals
        return bool(value and value.decimals is not None and least and value.decimals < least)

    def _habitual_at(self, answer: Answer, span: Range) -> tuple[Mistake, ...]:
        """The mistakes that give this value, and that nothing else in the script rules out."""
        candidates = self._mistaken.candidates(answer)
        return tuple(
            m for m in candidates if self._is_habit(m) and self._mistaken.changes(m, answer, span)
        )

    def _unsettled(self, finding: Finding) -> tuple[Mistake, ...]:
        """Habitual mistakes that account for every value that is not the exact one rounded."""
        answer, changes = finding.answer, self._mistaken.changes
        astray = [each.answer for each in self._rows if each.fits.value < Fit.ROUNDED]
        found = tuple(
            each
            for each in self._habitual_at(answer, answer.typed_span)
            if answer.place <= 0 or all(changes(each, row, row.typed_span) for row in astray)
        )
        inexact = (each.answer for each in self._rows if each.fits.value != Fit.EXACT)
        return found + (TOO_ROUGH,) * all(map(self._is_too_rough, inexact))

    def _on_its_own(self, finding: Finding) -> tuple[Mistake, ...]:
        """With no other rows to settle it, only a rounding as fine as the screen's is trusted."""
        answer, fit = finding.answer, finding.fits.value
        fine = fit == Fit.ROUNDED and answer.place >= max(self._script.question.shown_decimals, 1)
        value = answer.entry.value
        if fit == Fit.EXACT or fine or value is None or value.decimals is None:
            return ()
        candidates = self._mistaken.candidates(answer)
        return tuple(m for m in candidates if self._mistaken.changes(m, answer, answer.typed_span))

    def _made_elsewhere(self, finding: Finding) -> tuple[Mistake, ...]:
        """In work that has errors, a value is only doubted for a mistake that is made elsewhere."""
        answer = finding.answer
        if finding.fits.value not in (Fit.SHORT, Fit.HABIT):
            return ()
        candidates = (each for each in self._mistaken.candidates(answer) if each in self._made)
        return tuple(m for m in candidates if self._mistaken.changes(m, answer, answer.typed_span))

    @cached_property
    def _made(self) -> set[Mistake]:
        return {mistake for each in self._wrong[:12] for mistake in self.mistakes(each)[:1]}

    def _finer(self, answer: Answer) -> Range:
        """What the value stands for if zeros were dropped from it, as from every other."""
        coarse = answer.place < max(self._script.precision.most_decimals, 1)
        return around(sum(answer.span) / 2, answer.place + (1 if coarse else 3))

    def _hidden_by_rounding(self, finding: Finding) -> tuple[Mistake, ...]:
        """The value is the right one rounded, but whole, or the only sign that any is rounded."""
        answer, mistaken = finding.answer, self._mistaken
        found = list(self._habitual_at(answer, answer.span)) if answer.place <= 0 else []
        others = [
            each.answer
            for each in self._rounded
            if self._script.precision.same_kind(each.answer.entry, answer.entry)
            and each.answer.span != answer.span
        ]
        if found or len(others) > 2:
            return tuple(found)

        plain = Habit(first=AS_WRITTEN, later=AS_WRITTEN)
        if meets([just(finding.expected)], self._finer(answer)):
            return ()
        found = [
            each
            for each in mistaken.candidates(answer)
            if all(
                mistaken.changes(each, row, self._finer(row), plain) for row in [answer, *others]
            )
        ]
        misread = (
            not others
            and answer.place <= 0
            and mistaken.misread_chance(answer, self._finer(answer))
        )
        return (*found, WRONG_CELL) if misread else tuple(found)

    @cached_property
    def _rounded(self) -> list[Finding]:
        """The rows that would read otherwise with another decimal, worked from what is written."""
        ledger = self._script.ledger(Habit(first=AS_WRITTEN, later=AS_WRITTEN), "everything")
        inexact = [each for each in self._rows if each.fits.value not in (Fit.EXACT, Fit.NONE)]
        return [
            each
            for each in inexact
            if not meets(ledger.allowed(each.answer), self._finer(each.answer))
        ]
