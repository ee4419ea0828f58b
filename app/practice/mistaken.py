"""What each usual mistake would give for an answer, from the student's own numbers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from algorithm.scales import SCALES, Scale
from app.practice import habits
from app.practice.ledger import AS_WRITTEN, Ledger
from app.practice.measuring import EXACTLY, SIMILARITY, full_similarity, wrong_ways
from app.practice.question import Question
from app.practice.ranges import Range, Ranges, Rounding, added, meets, root, scaled, square
from app.practice.routes import Habit, Route
from app.practice.rules import Rules
from app.practice.script import Script
from app.practice.student_matrix import Answer, Pair, pair_of
from app.practice.wrong_formulas import Mistake, method_used, variants

WRONG_CELL = Mistake("wrong-cell")

# Mistakes in Ward's definition are routes of their own, each an honest route gone wrong.
_DEFINITIONS: dict[Mistake, tuple[Route, Route]] = {
    Mistake("not-subtracted"): ("not-subtracted", "sums"),
    Mistake("no-size-factor"): ("no-size-factor", "centroids"),
}

# How much a fit counts for if it also takes an unusual way of rounding.
_UNUSUAL = 0.2
# These methods have coefficients such as 2/3, which many students take as 0.67.
_BY_SIZES = ("average", "centroid", "ward")
# Rounding while measuring seldom moves a result by more than this share.
_MEASURING_ERROR = 0.04
# Slips off the paper are looked for in at most this many updates.
_MOST_UNSEEN = 12


def route_of(mistake: Mistake) -> Route | None:
    """The honest route that a student who makes this mistake is on, if it tells."""
    if mistake in _DEFINITIONS:
        return _DEFINITIONS[mistake][1]
    return "update" if mistake.name in ("unsquared", "wrong-sign", "swapped-sizes") else None


@lru_cache(maxsize=64)
def _wrong_rules(question: Question, rules: Rules) -> dict[Mistake, Rules]:
    found = {
        variant.mistake: replace(
            rules, formula=variant.formula, method=method_used(variant.mistake, rules.method)
        )
        for variant in variants(rules.method, rules.scale)
        if method_used(variant.mistake, rules.method).name in question.lesson.usable_methods()
    }
    for way in wrong_ways(question.lesson.data, question.lesson.metric):
        if measured := question.measured(way, EXACTLY):
            other = replace(rules, distances=measured[0], points=(), way=way)
            found[Mistake("other-metric", way)] = other
    if rules.method.definition == "growth":
        found |= dict.fromkeys(_DEFINITIONS, rules)
    return found


def _share(spans: Ranges, span: Range) -> float:
    """Roughly the chance that a result somewhere in one of these ranges is rounded into `span`."""
    unit = span[1] - span[0]
    widths = [high - low for low, high in spans if meets([(low, high)], span)]
    # The result of a sum has no last place, and a fit is then as telling as any.
    return max((max(unit / (unit + width), 0.05) if width else 1.0 for width in widths), default=0)


def _in_line(ledger: Ledger, cell: Pair, clusters: list[int]) -> list[Range]:
    """The other cells of its row and its column."""
    others = [cluster for cluster in clusters if cluster not in cell]
    return [ledger.held(pair_of(end, other)) for end in cell for other in others]


class Mistaken:
    def __init__(self, script: Script) -> None:
        self._script, self._work = script, script.work
        self._honest = script.ledger(script.usual, "everything")
        self.rules = _wrong_rules(script.question, script.rules)

    def _ledger(self, habit: Habit | None) -> Ledger:
        return self._script.ledger(habit, "everything") if habit else self._honest

    def candidates(self, answer: Answer) -> list[Mistake]:
        """The mistakes that could change this answer, apart from a misread cell."""
        first = answer.entry.cell[0] < self._work.items
        on_first = ["other-metric"] + ["no-size-factor"] * self._script.setting.growth
        ruled = [mistake for mistake in self.rules if not first or mistake.name in on_first]
        if self._script.question.at_once and not first:
            # The first matrix is on the screen.
            ruled = [mistake for mistake in ruled if mistake.name != "other-metric"]
        return [*ruled, *self._other_scales(answer)]

    def ledger(self, mistake: Mistake, habit: Habit | None = None) -> Ledger:
        """That of a student who makes the mistake throughout."""
        habit = habit or self._script.usual
        if mistake in _DEFINITIONS:
            habit = habit._replace(route=_DEFINITIONS[mistake][0])
        elif mistake.name != "other-metric":
            habit = habit._replace(route="update")
        return self._script.ledger(habit, "everything", self.rules[mistake])

    def results(self, mistake: Mistake, answer: Answer, habit: Habit | None = None) -> Ranges:
        """Whether it is made at this step alone or off the paper too."""
        honest = self._ledger(habit)
        cell = answer.entry.cell
        if mistake.name == "other-scale":
            return tuple(self._rescaled(answer, SCALES[mistake.detail], honest))
        mistaken = self.ledger(mistake, habit)
        spans, method = [mistaken.derived(cell)], mistaken.rules.method
        if mistake in _DEFINITIONS and cell[0] < self._work.items and self._script.setting.growth:
            # Two single items may have been worked by the definition too.
            spans.insert(0, mistaken.defined(cell))
        question = self._script.question
        if mistake.detail == SIMILARITY:
            # Work that stays in similarities takes the largest, and so mirrors the right work.
            top = full_similarity(question.lesson.data, question.lesson.metric) or 0
            low, high = self._script.ledger(honest.habit, "nothing").derived(cell)
            spans.append((top - high, top - low))
        if mistake.name == "no-size-factor" and not honest.rules.scale.is_sum_of_squares:
            # The centroids' distance may be taken for d itself, and not for Δ.
            spans.append(scaled(spans[0], 0.5 if honest.rules.scale.squared else 0.5**0.5))
        elif cell[0] >= self._work.items and mistake.name == "other-metric":
            spans += self._one_distance_off(mistaken, honest, cell)
        elif cell[0] >= self._work.items and mistaken.rules.formula is not honest.rules.formula:
            spans.append(mistaken.updated(cell, honest.operands(cell)))
            if method is not honest.rules.method and method.definition and self._is_deep(cell):
                by_definition = honest.habit._replace(
                    route="centroids" if method.on_squares else "members"
                )
                spans.append(
                    self._script.ledger(by_definition, "everything", mistaken.rules).derived(cell)
                )
        return tuple(each for span in spans for each in honest.as_written(answer, span))

    def _one_distance_off(self, mistaken: Ledger, honest: Ledger, cell: Pair) -> list[Range]:
        """With each first distance that the update reads, if it is off the paper, mismeasured."""
        work, operands = self._work, honest.operands(cell)
        return [
            honest.updated(cell, operands | {role: mistaken.held(source)})
            for role, source in work.sources(cell).items()
            if source[0] < work.items and source not in work.written and role != "d_ab"
        ]

    def one_distance_chance(self, mistake: Mistake, answer: Answer) -> float:
        spans = self._one_distance_off(self.ledger(mistake), self._honest, answer.entry.cell)
        return max(
            (_share(self._honest.as_written(answer, s), answer.span) for s in spans), default=0
        )

    def _unseen_sources(self, cell: Pair) -> dict[str, Pair]:
        work = self._work
        sources = work.sources(cell) if cell[0] >= work.items else {}
        return {
            role: each
            for role, each in sources.items()
            if each[0] >= work.items and each not in work.written and each not in work.heights
        }

    def unseen_steps(self, cell: Pair) -> int:
        """How many updates that are not on the paper lead to this cell."""
        return sum(1 + self.unseen_steps(each) for each in self._unseen_sources(cell).values())

    def _slipped(self, mistake: Mistake, cell: Pair, honest: Ledger) -> Iterator[Range]:
        """The cell after one slip, in its own update or in any off the paper that leads to it."""
        operands = honest.operands(cell)
        if mistake == WRONG_CELL:
            yield from self._misread(cell, honest)
        elif mistake.name == "other-metric":
            yield from self._one_distance_off(self.ledger(mistake), honest, cell)
        else:
            yield self.ledger(mistake, honest.habit).updated(cell, operands)
        for role, source in self._unseen_sources(cell).items():
            for span in self._slipped(mistake, source, honest):
                yield honest.updated(cell, operands | {role: honest.habit.later(span)})

    def off_paper(self, answer: Answer, ways: Sequence[Habit] = ()) -> list[Mistake]:
        """The slips that give this value, if they are made in a row that was not handed in."""
        cell, usual = answer.entry.cell, self._script.usual
        if cell in self._work.written or not 0 < self.unseen_steps(cell) <= _MOST_UNSEEN:
            return []

        def gives(mistake: Mistake, habit: Habit) -> bool:
            honest = self._ledger(habit)
            spans = self._slipped(mistake, cell, honest)
            results = tuple(each for span in spans for each in honest.as_written(answer, span))
            return meets(self._distinct(results, answer, habit), answer.span)

        slips = [WRONG_CELL, *(each for each in self.rules if each not in _DEFINITIONS)]
        ways = ways or (usual, usual._replace(weights=Rounding(2)))
        return [each for each in slips if any(gives(each, habit) for habit in ways)]

    def _is_deep(self, cell: Pair) -> bool:
        """Whether a definition can differ from its update formula here."""
        return self._work.sizes[cell[0]] + self._work.sizes[cell[1]] > 3

    def _distinct(self, spans: Ranges, answer: Answer, habit: Habit | None = None) -> Ranges:
        """Without those that another decimal would not tell from the right value."""
        honest = self._ledger(habit)
        right = honest.as_written(answer, honest.derived(answer.entry.cell))
        near = 10.0**-answer.place / 20
        return tuple(
            (low, high)
            for low, high in spans
            if not any(abs(low - each[0]) < near > abs(high - each[1]) for each in right)
        )

    def changes(
        self, mistake: Mistake, answer: Answer, span: Range, habit: Habit | None = None
    ) -> bool:
        """Whether the mistake gives a number in `span`, and right work gives another."""
        if not meets(self._distinct(self.results(mistake, answer, habit), answer, habit), span):
            return False
        return self.matters(mistake, answer, Habit(first=AS_WRITTEN, later=AS_WRITTEN))

    def matters(self, mistake: Mistake, answer: Answer, habit: Habit) -> bool:
        """Whether a student with this habit gets another number by making the mistake."""
        return bool(self._distinct(self.results(mistake, answer, habit), answer, habit))

    def fitting(self, answer: Answer, span: Range, habit: Habit | None = None) -> list[Mistake]:
        return [each for each in self.candidates(answer) if self.changes(each, answer, span, habit)]

    def chance_with(
        self, mistake: Mistake, answer: Answer, span: Range, habit: Habit | None
    ) -> float:
        """As `chance`, under one habit. The results serve every value that a page asks about."""
        entry, recalled = answer.entry, self._script.recalled
        rounded = entry.value is not None and entry.value.decimals is not None
        asked = entry.action, entry.cell, answer.merged, answer.place, rounded
        if (key := (mistake, habit or self._script.usual, asked)) not in recalled:
            recalled[key] = (
                [self._distinct(each, answer, habit) for each in self.misreadings(answer, habit)]
                if mistake == WRONG_CELL
                else [self.results(mistake, answer, habit)]
            )
        results = recalled[key]
        return sum(_share(each, span) for each in results) / max(sum(map(bool, results)), 1)

    def chance(self, mistake: Mistake, answer: Answer, span: Range, thorough: bool) -> float:
        """Roughly how likely the mistake is to give a number in `span`.

        Only a `thorough` search allows for the unusual ways of rounding.
        """
        chance = self.chance_with(mistake, answer, span, None)
        by_sizes = self._script.rules.method.name in _BY_SIZES
        if not chance and by_sizes and not self._script.question.at_once:
            rough = self._script.usual._replace(weights=Rounding(2))
            chance = _UNUSUAL * self.chance_with(mistake, answer, span, rough)
        if chance or not thorough:
            return chance
        routes: list[Route] = ["update"]
        if mistake in _DEFINITIONS:
            routes = [_DEFINITIONS[mistake][1]]
        elif mistake.name in ("other-method", "unweighted", "other-scale"):
            routes += ["centroids", "sums"]
        reach = _MEASURING_ERROR * max(span[1], self._script.question.typical_distance)
        near = self.chance_with(mistake, answer, (span[0] - reach, span[1] + reach), None)
        for widest, *group in habits.accepted(self._script.setting):
            if widest.measuring != EXACTLY and not near:
                continue
            if widest.route in routes and self.chance_with(mistake, answer, span, widest):
                chances = (self.chance_with(mistake, answer, span, habit) for habit in group)
                if chance := next(filter(None, chances), 0):
                    return _UNUSUAL * chance
        return 0

    def _other_scales(self, answer: Answer) -> Iterator[Mistake]:
        """Of scales that would give the same number here, only the first."""

        def effect(scale: Scale) -> tuple[object, ...]:
            on_heights = scale.height_factor, scale.running and answer.merged > 0
            return scale.squared, scale.cell_factor, answer.entry.action == "merge" and on_heights

        seen = {effect(self._script.rules.scale)}
        for scale in SCALES.values():
            if scale.suits(self._script.rules.method) and effect(scale) not in seen:
                seen.add(effect(scale))
                yield Mistake("other-scale", scale.name)

    def _rescaled(self, answer: Answer, scale: Scale, honest: Ledger) -> list[Range]:
        """The right answer, put on another scale."""
        asked, cell = honest.rules.scale, answer.entry.cell
        sound = self._script.ledger(honest.habit, "nothing")

        def converted(span: Range) -> Range:
            if asked.squared != scale.squared:
                span = root(scaled(span, 1 / asked.cell_factor)) if asked.squared else square(span)
                return scaled(span, scale.cell_factor)
            return scaled(span, scale.cell_factor / asked.cell_factor)

        if answer.entry.action == "update":
            result = honest.derived(cell)
            return [converted(result), converted(honest.rounding(cell)(result))]
        earlier = map(self._work.merged_cell, range(answer.merged if scale.running else 0))
        below = added(honest.habit.later(converted(sound.held(each))) for each in earlier)
        spans = (converted(ledger.held(cell)) for ledger in (honest, sound))
        return [added([scaled(span, scale.height_factor), below]) for span in spans]

    def _misread(self, cell: Pair, honest: Ledger) -> list[Range]:
        """What the update gives with each neighbouring cell in place of an operand."""
        work = self._work
        clusters, operands = work.rows[cell[0] - work.items], honest.operands(cell)
        changes = [
            {role: span}
            for role, source in work.sources(cell).items()
            if role != "d_ab" or honest.rules.method.on_squares
            for span in _in_line(honest, source, clusters)
        ]
        # Or both distances came from another cluster's column.
        a, b = work.pairs[cell[0] - work.items]
        for k in set(clusters) - {a, b, cell[1]}:
            changes.append({"d_ka": honest.held(pair_of(k, a)), "d_kb": honest.held(pair_of(k, b))})
        return [honest.updated(cell, operands | change) for change in changes]

    def misreadings(self, answer: Answer, habit: Habit | None = None) -> list[Ranges]:
        """For each other cell of the same row or column, what reading it instead gives."""
        work, cell, honest = self._work, answer.entry.cell, self._ledger(habit)
        spans = []
        if answer.entry.action == "merge":
            spans = _in_line(honest, cell, work.rows[answer.merged])
        elif cell[0] < work.items:
            spans = _in_line(honest, cell, work.rows[0])
        if cell[0] >= work.items and (answer.entry.action == "update" or cell not in work.written):
            spans += self._misread(cell, honest)
        return [honest.as_written(answer, span) for span in spans]
