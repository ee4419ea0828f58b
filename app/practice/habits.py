"""The honest ways to work a question: each route, with the roundings that people make on it."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from app.lesson.numbers import Z_NUMBERS
from app.practice.ledger import AS_WRITTEN
from app.practice.measuring import Measuring
from app.practice.precision import Kept
from app.practice.question import Question
from app.practice.ranges import UNROUNDED, Rounding, Rule
from app.practice.routes import Habit
from app.practice.rules import Rules

_FINEST = 4
_ALL = 12
# How common each way with halves is.
_HALVES: dict[Rule, float] = {"half up": 1, "half even": 0.08, "float": 0.1, "nearest": 0.015}
# How common a guard digit is.
_GUARD = 0.25
# Only families as common as this are also tried with rounded means and divisors. With
# feedback at once only the update formula is, since a page asks about every number.
_COMMON = 0.05


class Setting(NamedTuple):
    """All that decides which habits are worth trying."""

    definition: str | None
    on_squares: bool
    squared: bool
    growth: bool
    """The cells are Δ."""
    heights_are_cells: bool
    points: bool
    standardized: bool
    coarsest: int
    """The decimals that leave a typical distance two digits."""
    coarsest_square: int
    at_once: bool
    coarsest_divisor: int | None
    given_decimals: int | None
    large: bool
    """Distances are in the hundreds, so that a centroid may well be kept to whole numbers."""
    shown: int
    on_screen: bool
    kept: Kept

    @staticmethod
    def of(question: Question, rules: Rules, kept: Kept) -> "Setting":
        # With the matrix in front of them, nobody rounds it further than their own answer.
        least = question.shown_decimals if question.at_once else 0
        # No other row can cast doubt on such an answer, so even the smallest cell keeps two digits.
        size = question.least_distance if question.at_once else question.typical_distance
        magnitude = math.log10(size)
        standardized = question.lesson.metric.standardize and question.lesson.data.kind == "points"
        # Squared z-scores are small and many, so tenths would blur their sum beyond all use.
        square = max(1 - math.floor(2 * magnitude), min(least - 1, 2), 2 * standardized)
        square = min(square, (kept.later.decimals or 0) * (2 if question.at_once else 1))
        # A length's error goes twice into every cosine, so it keeps a digit more than a deviation.
        divisor, digits = (
            question.divisor_magnitude,
            2 if standardized and not question.at_once else 3,
        )
        return Setting(
            rules.method.definition,
            rules.method.on_squares,
            rules.scale.squared,
            rules.scale.is_sum_of_squares,
            rules.scale.heights_are_cells,
            bool(rules.points),
            standardized,
            max(1 - math.floor(magnitude), least),
            0 if question.given_decimals == 0 else square,
            question.at_once,
            None if divisor is None else max(digits - 1 - divisor, 1),
            question.given_decimals,
            question.typical_distance >= 100,
            question.shown_decimals,
            question.on_screen,
            kept,
        )

    @property
    def copying(self) -> bool:
        return self.definition in ("closest", "farthest")

    @property
    def decimals(self) -> int:
        return self.kept.later.decimals or 0

    def places(self, most: int = _FINEST - 1) -> list[Rounding]:
        """The roundings that are made of something the size of a distance."""
        fewest = min(self.coarsest, self.decimals)
        return [Rounding(place) for place in range(fewest, max(most, fewest + 2) + 1)]

    def coarser_firsts(self) -> list[Rounding]:
        """Roundings of the first matrix that keep less than the later results do."""
        # With no first cell typed, they are taken to be as shown, unless the heights hide them.
        unknown = self.shown if self.heights_are_cells else 1
        fewest = max(self.coarsest, unknown if self.kept.first is None else self.kept.first)
        places = {
            *range(fewest, min(self.decimals, fewest + _FINEST)),
            self.shown,
            *self.kept.rough,
        }
        found = [Rounding(place) for place in sorted(places, reverse=True) if place < self.decimals]
        # Three digits are the other common way.
        return found + [Rounding(self.decimals, 3)] * ((self.kept.later.digits or 0) > 3)


def _loosened(rounding: Rounding) -> Rounding:
    return rounding._replace(or_finer=rounding.decimals is not None)


def usual(setting: Setting) -> Habit:
    """The update formula, from numbers kept at least as precisely as the results are written."""
    kept = _loosened(setting.kept.later)
    return Habit(first=kept, later=kept)


_WEIGHTS = [(1, UNROUNDED), (0.3, Rounding(2)), (0.15, Rounding(3)), (0.01, Rounding(4))]


def _by_definition(setting: Setting) -> Iterator[tuple[float, Habit]]:
    ward = setting.definition == "growth"
    if not setting.on_squares:
        yield 0.6, Habit("members")
        return
    yield 0.05, Habit("sums" if ward else "members", by_pairs=True)
    places = [
        each for each in setting.places() if each.decimals or not setting.decimals or setting.large
    ]
    centroids = [(0.5, UNROUNDED), *((0.1, each) for each in places)]
    for p, centroid in centroids if setting.points else ():
        habit = Habit("centroids", centroids=centroid)
        if ward:
            yield p / 2, habit._replace(route="sums")
        for (q, weights), stepwise, by_growth in product(
            _WEIGHTS[: 3 if ward else 1],
            (False, True)[: 1 + (centroid != UNROUNDED)],
            (False, True)[: 1 + (ward and not setting.growth)],
        ):
            share = p * q * (0.5 if stepwise and setting.definition != "midpoints" else 1)
            yield share, habit._replace(weights=weights, stepwise=stepwise, by_growth=by_growth)
        for roots in setting.places() if ward or setting.squared else ():
            yield 0.02 * p, habit._replace(roots=roots)


def _measurings(setting: Setting) -> Iterator[tuple[float, Measuring]]:
    """The roundings of z-scores, means and divisors, and how common each is."""
    coarsest = Z_NUMBERS.decimals if setting.at_once else 1
    places = range(coarsest, _FINEST) if setting.standardized else ()
    yield from ((0.5, Measuring(scores=Rounding(place))) for place in places)
    if (fewest := setting.coarsest_divisor) is None:
        return
    scores = [(0.2, Rounding(2)), (0.08, Rounding(3))] * setting.standardized
    divisors = [*map(Rounding, range(fewest, fewest + 3 - setting.at_once)), Rounding(_ALL, 3)]
    for divisor, (p, score) in product(divisors, [*scores, (0.08 if scores else 0.3, UNROUNDED)]):
        yield p, Measuring(divisor if not divisor.digits else Rounding(fewest), divisor, score)
        yield p / 2, Measuring(UNROUNDED, divisor, score)


@lru_cache(maxsize=256)
def families(setting: Setting) -> list[tuple[float, Habit]]:
    """Each route with the roundings that move a result most, and roughly how common that is.

    The members of a family differ in how they carry cells, and in how they round squares.
    """
    found: list[tuple[float, Habit]] = [(1, Habit())]
    if not setting.copying:
        found += [(share, Habit(weights=weights)) for share, weights in _WEIGHTS[1:]]
        for roots, stepwise in product(setting.places() if setting.squared else (), (False, True)):
            found.append((0.02 if stepwise else 0.06, Habit(roots=roots, stepwise=stepwise)))
        found += _by_definition(setting) if setting.definition else ()
    return found + [
        (p * q, habit._replace(measuring=measuring))
        for p, habit in found
        for q, measuring in _measurings(setting)
        if p >= (1 if setting.at_once else _COMMON) or measuring.divisors == UNROUNDED
    ]


def _reads_first_cells(habit: Habit) -> bool:
    return habit.route in ("update", "members") or habit.by_pairs


def _with_scratch(setting: Setting, habit: Habit, scratch: Rounding, terms: Rounding) -> Habit:
    """Squares arise under a root, and between points; terms wherever there are weights."""
    if setting.on_squares or setting.points:
        habit = habit._replace(squares=scratch, sums=scratch)
    if habit.route == "update" and not setting.copying:
        under_root = setting.on_squares and not setting.squared
        habit = habit._replace(terms=scratch if under_root else terms)
    return habit


def any_form(setting: Setting, habit: Habit) -> Habit:
    """The habit with roundings whose ranges hold all of its `forms`."""
    fewest = setting.coarsest_square
    scratch = Rounding(fewest, 3 if fewest == 0 else None, or_finer=True)
    return _with_scratch(setting, habit, scratch, _loosened(setting.kept.later))


@lru_cache(maxsize=256)
def accepted(setting: Setting) -> list[list[Habit]]:
    """Habits whose ranges hold every honest result between them, in groups.

    The first of each group only bounds the others, so a value that it misses needs no more tries.
    """
    main, coarser = usual(setting), setting.coarser_firsts()
    firsts = [main.first, *coarser]
    if setting.copying:
        # A copy is some rounding of a first distance, and none of the numbers between.
        kept, main = setting.kept.later, Habit()
        firsts = [
            UNROUNDED,
            kept,
            _guarded(kept),
            *(Rounding(setting.decimals + more) for more in (1, 2, 3)),
            *coarser,
        ]
    habits: list[Habit] = []
    for _share, family in families(setting):
        for first in firsts if _reads_first_cells(family) else firsts[:1]:
            habit = family._replace(first=first, later=main.later)
            habits += dict.fromkeys([habit, any_form(setting, habit)])
    if setting.on_screen and not setting.copying:
        # Hints, and the students' page, go on from the true values as the screen shows them.
        shown = Rounding(setting.shown, or_finer=True)
        habits.append(Habit(first=shown, later=shown, afresh=True))
    groups: dict[object, list[Habit]] = {}
    for habit in habits:
        key = habit._replace(**dict.fromkeys(_ROUNDINGS, UNROUNDED))  # type: ignore[arg-type]
        groups.setdefault(key, []).append(habit)
    return [[_widest(group), *group] for group in groups.values()]


_ROUNDINGS = [name for name, default in Habit._field_defaults.items() if default == UNROUNDED]


def _widest(group: list[Habit]) -> Habit:
    def coarsest(roundings: set[Rounding]) -> Rounding:
        places = [each.decimals for each in roundings if each.decimals is not None]
        digits = min((each.digits for each in roundings if each.digits), default=None)
        return Rounding(min(places), digits, or_finer=True) if places else UNROUNDED

    widest = {name: coarsest({getattr(habit, name) for habit in group}) for name in _ROUNDINGS}
    return group[0]._replace(bounding=True, **widest)  # type: ignore[arg-type]


def with_halves(habit: Habit) -> list[tuple[float, Habit]]:
    """The habit with each way of rounding halves, and how common that is."""
    made = {name: each for name in _ROUNDINGS if (each := getattr(habit, name)) != UNROUNDED}
    made["later"] = habit.later
    return [
        (share, habit._replace(**{name: each._replace(rule=rule) for name, each in made.items()}))
        for rule, share in _HALVES.items()
    ]


def _guarded(rounding: Rounding) -> Rounding:
    if rounding.digits:
        return rounding._replace(digits=rounding.digits + 1)
    return UNROUNDED if rounding.decimals is None else Rounding(rounding.decimals + 1)


@lru_cache(maxsize=256)
def _carrying(setting: Setting, cutting: bool) -> list[tuple[float, Rounding, Rounding]]:
    """How first cells and later ones are carried, the commonest first, and how common that is.

    With `cutting`, they are cut off instead of rounded.
    """
    kept, decimals = setting.kept, setting.decimals
    laters = {Rounding(decimals): 0.2 if kept.by_digits else 1}
    firsts = {
        Rounding(place): 0.04 for place in (decimals + 1, decimals + 2, kept.first or decimals)
    }
    for first in setting.coarser_firsts():
        firsts[first] = 0.04
    for first in firsts:
        firsts[first] = 0.8 if first.decimals in kept.rough and not first.digits else firsts[first]
    if digits := kept.later.digits:
        laters[Rounding(_ALL, digits)] = (1 if kept.by_digits else 0.1) * (1 if digits < 5 else 0.1)
        firsts |= {Rounding(_ALL, each): 0.2 if kept.by_digits else 0.03 for each in (3, 4)}
    found = {(UNROUNDED, later): 0.04 * p for later, p in laters.items()}
    # With a guard digit, everything is kept to one place more than is written.
    for later, p in laters.items():
        for first, q in ((later, 1), (Rounding(kept.first), 0.5), *((f, 0.1) for f in firsts)):
            found.setdefault((_guarded(first), _guarded(later)), _GUARD * p * q)
    for (first, p), (later, q) in product(firsts.items(), [*laters.items(), (UNROUNDED, 0.4)]):
        found[first, later] = max(p * q, found.get((first, later), 0))
    for later, p in laters.items():
        found[later, later], found[later, UNROUNDED] = p, 0.4 * p

    found |= {(UNROUNDED, UNROUNDED): 1, (AS_WRITTEN, AS_WRITTEN): 0.1}
    rule: Rule = "cut" if cutting else "nearest"
    ways = [(p, a._replace(rule=rule), b._replace(rule=rule)) for (a, b), p in found.items()]
    return sorted(ways, key=lambda each: -each[0])


@lru_cache(maxsize=4096)
def ways_to_carry(
    setting: Setting, habit: Habit, cutting: bool
) -> list[tuple[float, Rounding, Rounding]]:
    """For a habit that reads no cells back, only a guard digit matters."""
    ways = _carrying(setting, cutting)
    if _reads_first_cells(habit) or not setting.heights_are_cells:
        return ways
    finer = [way for way in ways if way[1] == way[2] and way[2].decimals != setting.decimals]
    return [way for way in finer if way[2].decimals != AS_WRITTEN.decimals]


def _plausibility(setting: Setting, place: int) -> float:
    """Few round the square of a given distance to no more decimals than the distance has."""
    return 0.25 if setting.given_decimals and place <= setting.given_decimals else 1


@lru_cache(maxsize=4096)
def forms(setting: Setting, family: Habit) -> list[tuple[float, Habit]]:
    """The ways in which a family rounds squares and terms, and how common each is in it."""
    fewest, found = setting.coarsest_square, {family: 1.0}
    for place in {*range(fewest, fewest + 4), setting.decimals} if setting.on_squares else ():
        scratch, p = Rounding(place), _plausibility(setting, place)
        found[family._replace(squares=scratch, sums=scratch)] = 0.12 * p
        found[family._replace(sums=scratch)] = 0.08 * p
        found[family._replace(squares=scratch)] = 0.02 * p
        if setting.definition == "growth" and not _reads_first_cells(family):
            found[family._replace(sums=scratch, at_end=True)] = 0.15 * p
        found.setdefault(_with_scratch(setting, family, scratch, UNROUNDED), 0.01 * p)
    kept = setting.kept.later
    found.setdefault(_with_scratch(setting, family, kept, kept), 0.02)
    return [(share, habit) for habit, share in found.items()]


@lru_cache(maxsize=256)
def any_carrying(setting: Setting, cutting: bool) -> tuple[Rounding, Rounding]:
    """For first cells and later ones, roundings whose ranges hold all the `ways_to_carry`."""
    widest = _widest([usual(setting), *(Habit(first=each) for each in setting.coarser_firsts())])
    rule: Rule = "cut" if cutting else "nearest"
    return widest.first._replace(rule=rule), widest.later._replace(rule=rule)
