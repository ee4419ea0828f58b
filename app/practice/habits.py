"""The honest ways to work a question: each route, with the roundings that people make on it."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from app.practice.ledger import AS_WRITTEN
from app.practice.precision import Kept
from app.practice.question import Question
from app.practice.ranges import UNROUNDED, Rounding
from app.practice.routes import Habit, Route
from app.practice.rules import Rules

_FINEST = 4


class Setting(NamedTuple):
    """All that decides which habits are worth trying."""

    definition: str | None
    on_squares: bool
    squared: bool
    growth: bool
    """The cells are Δ."""
    points: bool
    standardized: bool
    coarsest: int
    """The decimals that leave a typical distance two digits."""
    shown: int
    on_screen: bool
    kept: Kept

    @staticmethod
    def of(question: Question, rules: Rules, kept: Kept) -> "Setting":
        return Setting(
            rules.method.definition,
            rules.method.on_squares,
            rules.scale.squared,
            rules.scale.is_sum_of_squares,
            bool(rules.points),
            question.lesson.metric.standardize and question.lesson.data.kind == "points",
            max(1 - math.floor(math.log10(question.typical_distance)), 0),
            question.shown_decimals,
            question.on_screen,
            kept,
        )

    @property
    def decimals(self) -> int:
        return self.kept.later.decimals or 0

    def places(self, most: int = _FINEST - 1) -> list[Rounding]:
        """The roundings that are made of something the size of a distance."""
        fewest = min(self.coarsest, self.decimals)
        return [Rounding(place) for place in range(fewest, max(most, fewest + 2) + 1)]

    def coarser_firsts(self) -> list[Rounding]:
        """Roundings of the first matrix that keep less than the later results do."""
        fewest = max(self.coarsest, self.kept.first or 0)
        places = {*range(fewest, min(self.decimals, fewest + _FINEST)), self.shown, *self.kept.rough}
        found = [Rounding(place) for place in sorted(places, reverse=True) if place < self.decimals]
        # Three digits are the other common way.
        return found + [Rounding(self.decimals, 3)] * ((self.kept.later.digits or 0) > 3)


def _loosened(rounding: Rounding) -> Rounding:
    return rounding._replace(or_finer=rounding.decimals is not None)


def usual(setting: Setting) -> Habit:
    """The update formula, from numbers kept at least as precisely as the results are written."""
    kept = _loosened(setting.kept.later)
    return Habit(first=kept, later=kept)


def _scratch(setting: Setting, loose: bool) -> list[tuple[float, Rounding]]:
    """How squares and their sums are rounded, with the share of students who do so."""
    fewest = min(max(2 * setting.coarsest - 1, 0), setting.decimals)
    if loose:
        return [(1, UNROUNDED), (1, Rounding(fewest, 3 if fewest == 0 else None, True))]
    places = sorted({fewest, fewest + 1, fewest + 2, setting.decimals})
    return [(0.7, UNROUNDED), *((0.3 / len(places), Rounding(place)) for place in places)]


_WEIGHTS = [(0.85, UNROUNDED), (0.1, Rounding(2)), (0.04, Rounding(3)), (0.01, Rounding(4))]


def _by_update(setting: Setting, loose: bool) -> Iterator[tuple[float, Habit]]:
    if setting.definition in ("closest", "farthest"):
        yield 1, Habit()
        return
    # Squares are rounded under a root, and in first distances between points with decimals.
    squaring = setting.on_squares or setting.points
    scratches = _scratch(setting, loose)[: None if squaring else 1]
    terms = _loosened(setting.kept.later) if loose else setting.kept.later
    for (p, scratch), (q, weights) in product(scratches, _WEIGHTS):
        habit = Habit(squares=scratch, sums=scratch, weights=weights)
        yield p * q, habit
        if not loose and scratch != UNROUNDED:
            yield p * q / 2, habit._replace(squares=UNROUNDED)
            yield p * q / 2, habit._replace(sums=UNROUNDED)
        under_root = setting.on_squares and not setting.squared
        if not under_root or scratch != UNROUNDED:
            yield p * q / 8, habit._replace(terms=scratch if under_root else terms)
    if setting.squared:
        for roots, stepwise in product(setting.places(), (False, True)):
            yield 0.01 if stepwise else 0.04, Habit(roots=roots, stepwise=stepwise)


def _by_definition(setting: Setting, loose: bool) -> Iterator[tuple[float, Habit]]:
    if setting.definition in (None, "closest", "farthest"):
        return
    scratches = _scratch(setting, loose)
    if not setting.on_squares:
        yield 0.6, Habit("members")
        return
    ward = setting.definition == "growth"
    for p, scratch in scratches:
        yield 0.1 * p, Habit("sums" if ward else "members", squares=scratch, sums=scratch)
    if not setting.points:
        return
    centroids = [(0.3, UNROUNDED), *((0.2, each) for each in setting.places())]
    for (p, scratch), (q, centroid) in product(scratches, centroids):
        habit = Habit("centroids", squares=scratch, sums=scratch, centroids=centroid)
        forms = [habit]
        if not loose and scratch != UNROUNDED:
            forms += [habit._replace(squares=UNROUNDED), habit._replace(sums=UNROUNDED)]
        for form in forms:
            if ward:
                yield 0.3 * p * q, form._replace(route="sums")
            for (r, weights), stepwise, by_growth in product(
                _WEIGHTS[: 3 if ward else 1],
                (False, True)[: 1 + (centroid != UNROUNDED)],
                (False, True)[: 1 + (ward and not setting.growth)],
            ):
                changed = form._replace(weights=weights, stepwise=stepwise, by_growth=by_growth)
                yield 0.4 * p * q * r * (0.3 if stepwise else 1), changed
        if scratch == UNROUNDED and (ward or setting.squared):
            for roots in setting.places():
                yield 0.01 * q, habit._replace(roots=roots)


def _from_coordinates(setting: Setting, habit: Habit) -> bool:
    return setting.points and habit.route in ("centroids", "sums")


def _with_scores(setting: Setting, habit: Habit) -> list[Habit]:
    return [habit._replace(scores=scores) for scores in (1, 2, 3) if setting.standardized]


@lru_cache(maxsize=256)
def accepted(setting: Setting) -> list[list[Habit]]:
    """Habits whose ranges hold every honest result between them, in groups.

    The first of each group has the coarsest rounding of every kind that the others have, so its
    ranges hold theirs, and a value that it misses needs no more tries. It is no habit of its own.
    """
    main, coarser = usual(setting), setting.coarser_firsts()
    firsts = [main.first, *coarser]
    if setting.definition in ("closest", "farthest"):
        firsts = [UNROUNDED, setting.kept.later, Rounding(setting.decimals + 1), *coarser]
    habits = []
    for _share, habit in [*_by_update(setting, True), *_by_definition(setting, True)]:
        for first in firsts if habit.centroids == UNROUNDED and habit.route != "centroids" else ():
            habits.append(habit._replace(first=first, later=main.later))
        if _from_coordinates(setting, habit):
            habits.append(habit._replace(later=main.later))
    if setting.definition in ("closest", "farthest"):
        habits = [habit._replace(later=UNROUNDED) for habit in habits]
        scratch = _scratch(setting, True)[1][1]
        habits += [Habit(squares=scratch, sums=scratch)] * setting.points
    elif setting.on_screen:
        # Hints, and the students' page, go on from the true values as the screen shows them.
        shown = Rounding(setting.shown, or_finer=True)
        habits.append(Habit(first=shown, later=shown, afresh=True))
    habits += [scored for habit in habits for scored in _with_scores(setting, habit)]
    groups: dict[object, list[Habit]] = {}
    for habit in habits:
        by_pairs = habit.route == "sums" and habit.first != UNROUNDED
        groups.setdefault((habit.route, by_pairs, *habit[-4:]), []).append(habit)
    return [[_widest(group), *group] for group in groups.values()]


def _widest(group: list[Habit]) -> Habit:
    def coarsest(roundings: list[Rounding]) -> Rounding:
        places = [each.decimals for each in roundings if each.decimals is not None]
        digits = min((each.digits for each in roundings if each.digits), default=None)
        return Rounding(min(places), digits, True) if places else UNROUNDED

    fields = [name for name in Habit._fields if isinstance(getattr(group[0], name), Rounding)]
    widest = {name: coarsest([getattr(habit, name) for habit in group]) for name in fields}
    return group[0]._replace(**widest)  # type: ignore[arg-type]


@lru_cache(maxsize=256)
def particular(setting: Setting) -> list[tuple[float, Habit]]:
    """Habits that give one number for each cell, the commonest first, with rough shares."""
    kept, typed = setting.kept.later, setting.kept.first
    firsts = [*setting.coarser_firsts(), Rounding(max(typed or 0, setting.decimals + 1))]
    carrying = [(0.35, UNROUNDED, UNROUNDED), (0.35, kept, kept), (0.05, AS_WRITTEN, AS_WRITTEN), (0.05, kept, UNROUNDED)]
    carrying += [(0.02, UNROUNDED, kept), (0.02, firsts[-1], Rounding(setting.decimals + 1))]
    for first in firsts:
        share = 0.3 if first.decimals in setting.kept.rough else 0.03
        carrying += [(share, first, kept), (share / 3, first, UNROUNDED)]
    if kept.digits:
        # The script does not say whether decimals or digits were counted.
        for rounding in (Rounding(kept.decimals), Rounding(setting.decimals + 3, kept.digits)):
            carrying.append((0.1, rounding, rounding))
    shares: dict[Habit, float] = {}
    routes = [*_by_update(setting, False), *_by_definition(setting, False)]
    for (p, habit), (q, first, later) in product(routes, carrying):
        if _from_coordinates(setting, habit) and (habit.route, habit.centroids) != ("sums", UNROUNDED):
            first = UNROUNDED
        habit = habit._replace(first=first, later=later)
        for each in (habit, *_with_scores(setting, habit)):
            shares[each] = shares.get(each, 0) + p * q
    total = sum(shares.values())
    return sorted(((p / total, habit) for habit, p in shares.items()), key=lambda each: -each[0])
