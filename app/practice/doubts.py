"""Doubting a value that honest work gives, because a usual mistake gives it too."""

from collections import Counter, defaultdict
from functools import cached_property

from app.practice.diagnosis import (
    NOT_CLOSEST,
    OUTWEIGHED,
    TOO_ROUGH,
    TRUNCATED,
    Diagnoser,
    commonness,
    is_too_rough,
)
from app.practice.entries import Typed
from app.practice.evidence import Evidence
from app.practice.ledger import AS_WRITTEN
from app.practice.mistaken import WRONG_CELL
from app.practice.ranges import Range, around, cut_to, just, meets
from app.practice.routes import Habit
from app.practice.script import Finding, Fit, Script
from app.practice.student_matrix import Answer
from app.practice.wrong_formulas import Mistake

# A value is doubted once its oddness times the commonness of the mistakes that give it is this.
_DOUBTFUL = 12
# The commonness of cutting off one number, and of a slip with no name that gives a certain number.
_CUT_ONCE, _STRAY = 0.45, 0.15
# That of a usual slip in a row that was not handed in.
_OFF_PAPER = 0.25
# That of a slip in the last digit alone.
_LAST_DIGIT = 0.07
# The slips that give an odd value are looked for under this many habits.
_MOST_HABITS = 4
# Cutting off every number is suspected if that makes the script this many times likelier.
_CUTTING_ODDS = 3
# Both limits are this much lower for whole numbers, which hide more.
_WHOLE = 0.15
# Across this many units of its last place, a value is more than misrounded; and no habit that is
# missing from the list moves it across that many.
_OFF, _FAR = 2, 8


class Doubter:
    def __init__(self, script: Script, diagnoser: Diagnoser) -> None:
        self._script, self._diagnoser, self._evidence = script, diagnoser, Evidence(script)
        self._mistaken, self._rows = diagnoser.mistaken, diagnoser.rows
        self._trust = 1 if script.setting.decimals else _WHOLE

    def doubts(self, finding: Finding) -> tuple[Mistake, ...] | None:
        """For an answer that honest work gives: None, or the mistakes that it cannot rule out."""
        value = finding.answer.entry.value
        if self._script.question.at_once:
            return self._on_its_own(finding) or None
        if self._diagnoser.wrong or any(not each.fits.pair for each in self._rows):
            return self._made_elsewhere(finding) or None
        if finding.fits.pair != Fit.EXACT and self._evidence.oddness(finding) > _DOUBTFUL:
            return (NOT_CLOSEST,)
        if finding.fits.value == Fit.EXACT or value is None:
            return None
        if finding.fits.value == Fit.ROUNDED:
            return self._hidden_by_rounding(finding) or None
        habitual = self._unsettled(finding) + (TRUNCATED,) * self._is_cut_off
        return habitual or self._odd(finding, value)

    def _odd(self, finding: Finding, value: Typed) -> tuple[Mistake, ...] | None:
        """Some rounding gives the value, but the habits that give the other rows may not."""
        answer, evidence = finding.answer, self._evidence
        oddness, unexplained = evidence.oddness(finding), finding in evidence.unexplained
        if oddness < _DOUBTFUL * self._trust and not unexplained:
            return None
        likeliest = evidence.slips_at(finding)[:_MOST_HABITS]
        weights: dict[Mistake | None, float] = defaultdict(float)
        for odds, habit in likeliest:
            for slip, weight in self._slips(finding, value, habit).items():
                weights[slip] += weight * odds / sum(odds for odds, _habit in likeliest)
        named = {slip: weight for slip, weight in weights.items() if slip and weight}
        # What no habit gives is doubted if it is far off, or if it is off and a mistake gives it.
        own = self._script.ledger(likeliest[0][1], "everything").allowed(answer)
        reach = around(value.value, answer.place, _OFF if named else _FAR)
        astray = unexplained and not (meets(own, answer.typed_span) or meets(own, reach))
        if sum(weights.values()) * oddness < _DOUBTFUL * self._trust and not astray:
            return None
        total = sum(named.values())
        return tuple(slip for slip, weight in named.items() if weight * OUTWEIGHED >= total)

    def _slips(self, finding: Finding, value: Typed, habit: Habit) -> dict[Mistake | None, float]:
        """How common the slips are by which this habit gives the value. None has no name."""
        answer, span, mistaken = finding.answer, finding.answer.typed_span, self._mistaken
        weights: dict[Mistake | None, float] = {}
        weights |= dict.fromkeys(mistaken.off_paper(answer, [habit]), _OFF_PAPER)
        weights |= {each: commonness(each) for each in mistaken.fitting(answer, span, habit)}
        if chance := mistaken.chance_with(WRONG_CELL, answer, span, habit):
            weights[WRONG_CELL] = commonness(WRONG_CELL) * chance
        own = self._script.ledger(habit, "everything").allowed(answer)
        if value.decimals is not None:
            weights[TRUNCATED] = _CUT_ONCE * meets(own, cut_to(answer.span))
            weights[TOO_ROUGH] = float(self._is_rough(answer, habit))
        # A slip that has no name may hide among the roundings of an unusual habit.
        off = not meets(own, span) and not meets(own, around(value.value, answer.place, _OFF))
        weights[None] = _STRAY if off else _LAST_DIGIT * (finding in self._evidence.unexplained)
        return weights

    @cached_property
    def _is_cut_off(self) -> bool:
        return self._evidence.is_cut_off(_CUTTING_ODDS * self._trust)

    def _habitual_at(self, answer: Answer, span: Range) -> tuple[Mistake, ...]:
        """The mistakes that give this value, and that nothing else in the script rules out."""
        candidates = self._mistaken.candidates(answer)
        return tuple(
            m
            for m in candidates
            if self._diagnoser.is_habit(m) and self._mistaken.changes(m, answer, span)
        )

    def _unsettled(self, finding: Finding) -> tuple[Mistake, ...]:
        """Habitual mistakes that account for every value that is not the exact one rounded."""
        answer, changes = finding.answer, self._mistaken.changes
        astray = [each.answer for each in self._rows if each.fits.value < Fit.ROUNDED]
        found = tuple(
            each
            for each in self._habitual_at(answer, answer.typed_span)
            if (answer.place <= 0 or all(changes(each, row, row.typed_span) for row in astray))
            and self._mistaken.matters(each, answer, Habit(afresh=True))
        )
        return found + (TOO_ROUGH,) * self._is_too_rough

    @cached_property
    def _is_too_rough(self) -> bool:
        """Whether every result that needs rounding is rounded further than the problem allows."""
        inexact = [each.answer for each in self._rows if each.fits.value != Fit.EXACT]
        if not all(is_too_rough(row, self._script.question) for row in inexact):
            return False
        if all(self._is_rough(row, self._script.usual) for row in inexact):
            return True
        return len(inexact) > 3 or self._evidence.rounds_results

    def _is_rough(self, answer: Answer, habit: Habit) -> bool:
        """Whether the value is the habit's result, rounded further than the problem allows."""
        value = answer.entry.value
        if value is None or not is_too_rough(answer, self._script.question):
            return False
        own = self._script.ledger(habit, "everything").allowed(answer)
        exact = self._script.sound.expected(answer.entry, answer.merged)
        return meets([just(exact), *own], around(value.value, value.decimals or 0))

    def _on_its_own(self, finding: Finding) -> tuple[Mistake, ...]:
        """With no other rows to settle it, only a rounding as fine as the screen's is trusted."""
        answer, fit = finding.answer, finding.fits.value
        fine = fit == Fit.ROUNDED and answer.place >= max(self._script.question.shown_decimals, 1)
        value = answer.entry.value
        if fit == Fit.EXACT or fine or value is None or value.decimals is None:
            return ()
        return tuple(self._mistaken.fitting(answer, answer.typed_span))

    def _made_elsewhere(self, finding: Finding) -> tuple[Mistake, ...]:
        """In work that has errors, a value is only doubted for a mistake that is made elsewhere."""
        answer = finding.answer
        if finding.fits.value not in (Fit.SHORT, Fit.HABIT):
            return ()
        candidates = (each for each in self._mistaken.candidates(answer) if each in self._made)
        return tuple(m for m in candidates if self._mistaken.changes(m, answer, answer.typed_span))

    @cached_property
    def _made(self) -> set[Mistake]:
        """The mistakes that may well recur. One slip casts no doubt on the other rows."""
        diagnoser = self._diagnoser
        made = Counter(each for row in diagnoser.wrong[:12] for each in diagnoser.mistakes(row)[:1])
        return {each for each, count in made.items() if count > 1 or diagnoser.is_habit(each)}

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
            and mistaken.chance_with(WRONG_CELL, answer, self._finer(answer), None)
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
