"""The honest ways to work a question: each route, with the roundings that people make on it."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from app.practice.ledger import AS_WRITTEN
from app.practice.precision import Kept
from app.practice.question import Question
from app.practice.ranges import UNROUNDED, Rounding, Rule
from app.practice.routes import Habit
from app.practice.rules import Rules

_FINEST = 4
_ALL = 12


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
            rules.scale.heights_are_cells,
            bool(rules.points),
            question.lesson.metric.standardize and question.lesson.data.kind == "points",
            max(1 - math.floor(math.log10(question.typical_distance)), 0),
            max(1 - math.floor(2 * math.log10(question.typical_distance)), 0),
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
        fewest = max(self.coarsest, self.kept.first or 0)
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


_WEIGHTS = [(1, UNROUNDED), (0.15, Rounding(2)), (0.07, Rounding(3)), (0.01, Rounding(4))]


def _by_definition(setting: Setting) -> Iterator[tuple[float, Habit]]:
    ward = setting.definition == "growth"
    if not setting.on_squares:
        yield 0.6, Habit("members")
        return
    yield 0.05, Habit("sums" if ward else "members", by_pairs=True)
    centroids = [(0.5, UNROUNDED), *((0.1, each) for each in setting.places())]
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
    scores = (1, 2, 3) if setting.standardized else ()
    return found + [(p / 2, habit._replace(scores=each)) for p, habit in found for each in scores]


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


def _scratched(setting: Setting, habit: Habit) -> Habit:
    fewest = min(setting.coarsest_square, setting.decimals)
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
        firsts = [UNROUNDED, kept, *(Rounding(setting.decimals + more) for more in (1, 2, 3)), *coarser]
    habits = []
    for _share, family in families(setting):
        for first in firsts if _reads_first_cells(family) else firsts[:1]:
            habit = family._replace(first=first, later=main.later)
            habits += dict.fromkeys([habit, _scratched(setting, habit)])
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


@lru_cache(maxsize=256)
def _carrying(setting: Setting, cutting: bool) -> list[tuple[float, Rounding, Rounding]]:
    """How first cells and later ones are carried, and how common that is beside carrying none."""
    kept, finer = setting.kept.later, Rounding(setting.decimals + 1)
    found = [(1, kept, kept), (0.25, kept, UNROUNDED), (0.05, UNROUNDED, kept), (0.03, finer, finer)]
    typed = setting.kept.first or 0
    finest = [Rounding(typed)] if typed > setting.decimals else [finer, Rounding(setting.decimals + 2)]
    for first in [*setting.coarser_firsts(), *finest]:
        share = 0.8 if first.decimals in setting.kept.rough else 0.05
        found += [(share, first, kept), (share / 3, first, UNROUNDED)]
    # A script seldom says whether decimals or digits were counted.
    if digits := setting.kept.later.digits:
        by_decimals = Rounding(setting.decimals)
        found += [(0.2, by_decimals, by_decimals), (0.05, by_decimals, UNROUNDED)]
        for first, later in product((digits, digits + 1, 3), (Rounding(_ALL, digits), UNROUNDED)):
            found.append((0.1 if first == digits else 0.02, Rounding(_ALL, first), later))

    def ruled(rounding: Rounding, rule: Rule) -> Rounding:
        return rounding if rounding == UNROUNDED else rounding._replace(rule=rule)

    rules: list[tuple[float, Rule]] = [(1, "cut")] if cutting else [(1, "half up"), (0.04, "nearest")]
    return [
        (1, UNROUNDED, UNROUNDED),
        (0.1, AS_WRITTEN, AS_WRITTEN),
        *((p * q, ruled(first, r), ruled(later, r)) for p, first, later in found for q, r in rules),
    ]


@lru_cache(maxsize=1024)
def members(setting: Setting, family: Habit, cutting: bool) -> list[tuple[float, Habit]]:
    """The habits of a family that give one number for each cell, and how common each is in it.

    With `cutting`, they cut their cells off instead of rounding them.
    """
    fewest = min(setting.coarsest_square, setting.decimals)
    forms = {family: 1.0}
    for place in {*range(fewest, fewest + 4), setting.decimals} if setting.on_squares else ():
        scratch = Rounding(place, rule="half up")
        forms[family._replace(squares=scratch, sums=scratch)] = 0.08
        forms[family._replace(sums=scratch)] = 0.06
        forms[family._replace(squares=scratch)] = 0.02
        forms.setdefault(_with_scratch(setting, family, scratch, UNROUNDED), 0.01)
    kept = setting.kept.later._replace(rule="half up")
    forms.setdefault(_with_scratch(setting, family, kept, kept), 0.02)
    shares: dict[Habit, float] = {}
    carrying = _carrying(setting, cutting)
    if not _reads_first_cells(family) and setting.heights_are_cells:
        carrying = carrying[:1] + [each for each in carrying if each[0] >= 0.2][1:2]
    for (habit, p), (q, first, later) in product(forms.items(), carrying):
        habit = habit._replace(first=first, later=later)
        shares[habit] = max(shares.get(habit, 0), p * q)
    return [(share, habit) for habit, share in shares.items()]


@lru_cache(maxsize=4096)
def bounding(setting: Setting, family: Habit, cutting: bool) -> Habit:
    """One habit whose ranges hold those of all the family's members."""
    carried = _widest([usual(setting), *(Habit(first=each) for each in setting.coarser_firsts())])
    first, later = carried.first, carried.later
    if cutting:
        first, later = first._replace(rule="cut"), later._replace(rule="cut")
    return _scratched(setting, family._replace(first=first, later=later, bounding=True))
