"""The ways in which simulated students differ: route, rounding, what they write, and mistakes."""

import itertools
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_EVEN, ROUND_HALF_UP, Decimal
from typing import NamedTuple

from scripts.student_routes import METRICS, ON_DISTANCES, ON_SQUARES, ROUTES, routes_of, scales_of

# Each habit, and the percentage of students who have it. The shares are guesses.
CARRIES = {"nothing": 30, "first distances": 15, "everything": 45, "a guard digit": 10}
# At a prompt, the binary float decides a half. Python's `round` and any `sprintf` take it as it is
# stored, so 2.675 gives 2.67, and R's `round` mostly agrees. NumPy and pandas scale it first.
RULES = {ROUND_HALF_UP: 78, ROUND_HALF_EVEN: 7, "float": 10, "scaled float": 5}


class Precision(NamedTuple):
    digits: int
    significant: bool = False

    def round(self, value, rule=ROUND_HALF_UP):
        number = Decimal(f"{value:.13g}")
        place = number.adjusted() + 1 - self.digits if self.significant else -self.digits
        if rule == "scaled float":
            return Decimal(round(value * 10**-place)).scaleb(place)
        if rule == "float":
            number, rule = Decimal(value), ROUND_HALF_EVEN
        return number.quantize(Decimal(1).scaleb(place), rule)


@dataclass(frozen=True)
class Habits:
    scale: str
    route: str
    first: Precision  # of first distances that have to be calculated
    later: Precision  # of every other result
    carries: str = "nothing"  # which rounded values replace the calculator's
    scratch: tuple = ()  # (what, decimals) for each thing that is rounded on the way
    rule: str = ROUND_HALF_UP
    drops_zeros: bool = False
    types_sums: bool = False
    picks_from_paper: bool = False  # sees ties in the rounded matrix, whatever is carried
    writes_updates: bool = True
    writes_first: bool = False
    cut: str = ""  # "clusters" or "height"
    seed: int = 0  # for ties and the cut


class Mistake(NamedTuple):
    name: str
    using: object = None  # the other method, metric or scale, or which cell or pair
    at: int | None = None  # the one calculation that a slip spoils; None for a habit


def precisions(homework, scale):
    """What people keep on such data, the commoner choices more than once."""
    figures = [Precision(3, True), Precision(4, True)]
    if homework.source == "generated":  # its sheet asks for at least one decimal
        return [Precision(n) for n in (1, 1, 2, 2, 3)]
    if homework.source == "two-decimal matrix":
        return [*map(Precision, (2, 2, 2, 3, 3, 4) if scale in ON_DISTANCES else (3, 4)), *figures]
    whole = [] if homework.source == "small grid" else [Precision(0)]
    return [*whole, *map(Precision, (1, 1, 1, 2, 2, 2, 3)), *figures]


def scratch_choices(homework, scale, route):
    """What can be rounded on the way along this route, and to how many decimals."""
    squares = {"two-decimal matrix": (3, 4), "small grid": (1, 2)}.get(homework.source, (0, 1, 2))
    choices = {}
    if homework.method in ON_SQUARES and scale in ON_DISTANCES and route != "sums":
        choices["squares"] = squares
    if route in ("centroids", "sums"):
        choices["centroids"] = (1, 2, 2, 3)
    if route == "sums":
        choices["sums"] = (1, 2)
    elif (homework.method, route) == ("ward", "centroids") or (
        route == "formula" and homework.method in ("average", "ward", "centroid")
    ):
        choices["coefficients"] = (2, 2, 3)
    return choices


def any_habits(rng, homework):
    scale = homework.scale if rng.random() < 0.85 else rng.choice(scales_of(homework.method))
    route = rng.choice(routes_of(homework.method, homework.has_points))
    first = rng.choice(precisions(homework, scale))
    others = [p for p in precisions(homework, scale) if p.significant == first.significant]
    choices = scratch_choices(homework, scale, route).items()
    scratch = tuple((what, rng.choice(digits)) for what, digits in choices if rng.random() < 0.4)
    [carries], [rule] = (rng.choices([*each], each.values()) for each in (CARRIES, RULES))
    can_type = route == "formula" and carries == "everything" and not scratch
    return Habits(
        scale=scale,
        route=route,
        first=first,
        later=first if rng.random() < 0.7 else rng.choice(others),
        carries=carries,
        scratch=scratch,
        rule=rule,
        drops_zeros=rng.random() < 0.6,
        types_sums=can_type and rng.random() < 0.3,
        picks_from_paper=rng.random() < 0.5,
        writes_updates=rng.random() < 0.7,
        writes_first=(homework.has_points or scale not in ON_DISTANCES) and rng.random() < 0.4,
        # A height means something only on the scale that was asked for.
        cut=rng.choice(["", "", "", "clusters", "height" if scale == homework.scale else ""]),
        seed=rng.getrandbits(32),
    )


def classmates(homework, habits):
    """Honest habits that lay a script out alike, and are no coarser than one decimal or these."""
    kept = {p for p in precisions(homework, habits.scale) if p.digits and not p.significant}
    pairs = {*itertools.product(kept, kept), (habits.first, habits.later)}
    for route in routes_of(homework.method, homework.has_points):
        choices = scratch_choices(homework, habits.scale, route).items()
        options = [[None, *((what, n) for n in set(digits))] for what, digits in choices]
        for (first, later), carries, *scratch in itertools.product(pairs, CARRIES, *options):
            other = replace(habits, route=route, first=first, later=later, carries=carries)
            other = replace(other, scratch=tuple(filter(None, scratch)), picks_from_paper=True)
            yield from (replace(other, rule=rule) for rule in RULES)


def variants(name, homework, habits):
    """The forms that a mistake can take."""
    method = homework.method
    if name == "other-method":
        return [other for other in ROUTES[habits.route] if other != method]
    if name == "other-metric":  # where a method has a squared scale, squares are no mistake
        return [metric for metric in METRICS if metric != "sqeuclidean" or method not in ON_SQUARES]
    if name == "other-scale":
        own = {"half": "distance", "cumulative": "sse"}.get(habits.scale, habits.scale)
        unfit = {own, "cumulative", "half" if habits.scale != "distance" else ""}
        return [scale for scale in scales_of(method) if scale not in unfit]
    return {"wrong-cell": range(12), "not-closest": (0, 0, 0, 1, 2)}.get(name, [None])
