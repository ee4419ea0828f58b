"""Naming the mistake behind a wrong value, if it is unlikely to fit by chance."""

from functools import cached_property

from app.practice.mistaken import WRONG_CELL, Mistaken
from app.practice.question import Question
from app.practice.ranges import Range, around, cut_to, just, meets
from app.practice.script import Finding, Script
from app.practice.student_matrix import Answer, Pair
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
# A slip that no row shows must be this many times likelier than a stray one to be named.
_UNSEEN = 6
# Mistakes that are this many times less likely than the likeliest are not named.
OUTWEIGHED = 12
# To keep marking quick, only so many wrong values are named, and unusual roundings are only tried
# for the first few: this number over the count of cells.
_MOST_NAMED, _CLOSER_LOOKS = 60, 400


def commonness(mistake: Mistake) -> float:
    return _COMMONNESS.get(mistake.name, 1) / (2.5 if mistake.detail in _RARE_METHODS else 1)


def is_too_rough(answer: Answer, question: Question) -> bool:
    value, least = answer.entry.value, question.least_decimals
    return bool(value and value.decimals is not None and least and value.decimals < least)


class Diagnoser:
    """For a whole script, because the rows after one help to tell what it was."""

    def __init__(self, script: Script, thorough: bool = False) -> None:
        self._thorough = thorough
        self._script, self.mistaken = script, Mistaken(script)
        self.rows = [each for each in script.findings if not each.repeats]
        self.wrong = [each for each in self.rows if not each.fits.value]
        self._found: dict[Finding, tuple[Mistake, ...]] = {}
        self._habitual: dict[Mistake, bool] = {}
        self._chances: dict[tuple[Mistake, Finding], float] = {}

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
            return is_too_rough(answer, self._script.question) and self._script.gives(
                answer, rough, "everything"
            )
        if mistake == TRUNCATED:
            cut, reach = cut_to(span), 0.03 * abs(value.value) + 3 * (span[1] - span[0])
            if value.decimals is None or abs(finding.expected - value.value) > reach:
                return 0
            usual = self._script.ledger(self._script.usual, "everything")
            if meets([just(finding.expected), *usual.allowed(answer)], cut):
                return 1
            return 0.2 * self._script.gives(answer, cut, "everything")
        return self.mistaken.chance(
            mistake, answer, span, self._thorough and not finding.fits.value
        )

    def is_habit(self, mistake: Mistake) -> bool:
        """Whether making the mistake throughout gives every row, the right ones too."""
        if mistake not in self._habitual:
            one_off = WRONG_CELL, TOO_ROUGH, NOT_CLOSEST, FARTHEST_PAIR
            self._habitual[mistake] = mistake not in one_off and all(
                self._chance(mistake, each) and self._picks(mistake, each) for each in self.rows
            )
        return self._habitual[mistake]

    def _picks(self, mistake: Mistake, finding: Finding) -> bool:
        answer = finding.answer
        if answer.entry.action != "merge" or mistake not in self.mistaken.rules:
            return True
        return self.mistaken.ledger(mistake).may_be_closest(answer)

    def _support(self, mistake: Mistake, own: Finding) -> int:
        """How many other wrong values it gives, as far as that matters."""
        others = [each for each in self.wrong if each is not own][:12]
        return min(sum(self._chance(mistake, each) > 0 for each in others), 3)

    def _weight(self, mistake: Mistake, finding: Finding) -> float:
        weight = commonness(mistake) * self._chance(mistake, finding)
        if not weight:
            return 0
        if mistake == WRONG_CELL:
            return weight * 4.0 ** self._support(mistake, finding) / _REFUTED
        weight *= float(_SUPPORTED) ** self._support(mistake, finding)
        if self.is_habit(mistake):
            return weight
        weight /= 4.0 ** min(sum(not self._chance(mistake, each) for each in self.wrong[:12]), 3)
        if (
            mistake.name == "other-metric"
            and finding.answer.entry.cell[0] >= self._script.work.items
        ):
            # It has spared the distances that are right, so it was a slip in just one.
            weight *= self.mistaken.one_distance_chance(mistake, finding.answer) + 0.01
        return weight / _REFUTED

    def _stray(self, finding: Finding) -> float:
        """How likely a slip with no name is to give the value."""
        low, high = finding.answer.span
        unit = max(high - low, 10.0 ** -(finding.answer.place + 1))
        near = abs((low + high) / 2 - finding.expected) < 1.6 * unit
        # Any slip in a row that is not on the paper shows only here.
        unseen = 1 + self.mistaken.unseen_steps(finding.answer.entry.cell)
        spread = max(_SPREAD * abs((low + high) / 2 - finding.expected), 8 * unit)
        return min(unseen, 6) * unit / spread / _REFUTED + _LAST_DIGIT * near

    def _named(self, finding: Finding, candidates: list[Mistake]) -> tuple[Mistake, ...]:
        weights = {mistake: self._weight(mistake, finding) for mistake in candidates}
        least = max(self._stray(finding), max(weights.values(), default=0) / OUTWEIGHED)
        named = [mistake for mistake, weight in weights.items() if weight >= least]
        answer = finding.answer
        if named and answer.entry.action == "merge" and self._is_unseen(answer.entry.cell):
            named = self._of_unseen(finding, named, weights)
        looks = _CLOSER_LOOKS // self._script.work.items**2
        closest = (
            self._thorough or self._script.question.at_once or finding not in self.wrong[:looks]
        )
        if not closest and (not named or self._is_doubtful(finding, weights)):
            return self._closer_look._named(finding, candidates)
        return tuple(sorted(named, key=lambda mistake: -weights[mistake]))

    def _is_unseen(self, cell: Pair) -> bool:
        return cell[0] >= self._script.work.items and cell not in self._script.work.written

    def _of_unseen(
        self, finding: Finding, named: list[Mistake], weights: dict[Mistake, float]
    ) -> list[Mistake]:
        """Where a height is all that shows, one fit alone proves little."""
        if any(each != WRONG_CELL and self._support(each, finding) for each in named):
            return named
        if self.mistaken.unseen_steps(finding.answer.entry.cell):
            chance = _UNSEEN * self._stray(finding)
            named = [each for each in named if self.is_habit(each) or weights[each] > chance]
        return [each for each, weight in weights.items() if weight] if named else []

    def with_rivals(self, finding: Finding, named: tuple[Mistake, ...]) -> tuple[Mistake, ...]:
        """If no other row bears a name out, a slip off the paper that fits is listed beside it."""
        values = [each for each in named if each not in (NOT_CLOSEST, FARTHEST_PAIR)]
        if not values or any(
            each != WRONG_CELL and self._support(each, finding) for each in values
        ):
            return named
        return tuple(dict.fromkeys([*named, *self.mistaken.off_paper(finding.answer)]))

    def _is_doubtful(self, finding: Finding, weights: dict[Mistake, float]) -> bool:
        """A fit that no other row supports may be chance, if the student rounds unusually."""
        return max(weights.values()) < 0.5 and self._script.unusual

    @cached_property
    def _closer_look(self) -> "Diagnoser":
        return Diagnoser(self._script, thorough=True)

    def mistakes(self, finding: Finding) -> tuple[Mistake, ...]:
        """For a wrong answer: those that give it and are unlikely to do so by chance."""
        if finding not in self._found:
            self._found[finding] = self.with_rivals(finding, self._mistakes(finding))
        return self._found[finding]

    def _mistakes(self, finding: Finding) -> tuple[Mistake, ...]:
        answer = finding.answer
        if finding.fits.pair:
            if finding not in self.wrong[:_MOST_NAMED]:
                return ()
            return self._named(
                finding, [*self.mistaken.candidates(answer), TOO_ROUGH, TRUNCATED, WRONG_CELL]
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
            for mistake in self.mistaken.rules
            if self._chance(mistake, finding) and (low or self._picks(mistake, finding))
        ]
        if finding.fits.value:
            # Many rules would make some other pair the closest, so it takes more to name one.
            causes = [
                each for each in causes if self._support(each, finding) and self.is_habit(each)
            ]
            return choice, *causes
        return choice, *self._named(finding, causes + [WRONG_CELL] * low)
