"""A simulated student, who clusters, rounds and goes wrong with none of the product's code."""

import itertools
import math
import random
from dataclasses import dataclass
from decimal import Decimal

METHODS = ("single", "complete", "average", "ward", "weighted", "centroid", "median")
ON_SQUARES = ("ward", "centroid", "median")
# The methods under which each mistake can be made.
MISTAKES = {
    "other-method": METHODS,
    "unweighted": ("average",),
    "unsquared": ("ward",),
    "wrong-sign": ("ward",),
    "other-scale": METHODS,
    "wrong-cell": METHODS,
    "other-metric": METHODS,
    "not-closest": METHODS,
    "farthest-pair": ("complete",),
}
METRICS = {
    "euclidean": lambda gaps: math.sqrt(sum(gap**2 for gap in gaps)),
    "sqeuclidean": lambda gaps: sum(gap**2 for gap in gaps),
    "cityblock": sum,
    "chebyshev": max,
}


def scales_of(method):
    if method == "ward":
        return ["distance", "half", "squared", "sse", "cumulative"]
    return ["distance", "half", "squared"] if method in ON_SQUARES else ["distance", "half"]


def in_matrix(distance, scale):
    """What a matrix on this scale holds for a distance."""
    if scale in ("distance", "half"):
        return distance
    return distance**2 if scale == "squared" else distance**2 / 2


def combine(method, ka, kb, ab, na, nb, nk, sign=-1):
    """The update, without the squares and the root that three of the methods put around it."""
    match method:
        case "single":
            return min(ka, kb)
        case "complete":
            return max(ka, kb)
        case "average":
            return (na * ka + nb * kb) / (na + nb)
        case "weighted":
            return (ka + kb) / 2
        case "ward":
            return ((nk + na) * ka + (nk + nb) * kb + sign * nk * ab) / (nk + na + nb)
        case "centroid":
            return (na * ka + nb * kb) / (na + nb) + sign * na * nb * ab / (na + nb) ** 2
        case "median":
            return (ka + kb) / 2 + sign * ab / 4


class Stuck(Exception):
    """A mistake has led to the root of a negative number, so the student hands in what there is."""


def update(method, scale, cells, sizes, sign=-1):
    if method not in ON_SQUARES or scale not in ("distance", "half"):
        return combine(method, *cells, *sizes, sign)
    square = combine(method, *(cell**2 for cell in cells), *sizes, sign)
    if square < 0:
        raise Stuck
    return math.sqrt(square)


@dataclass(frozen=True)
class Style:
    """The ways in which correct students differ."""

    scale: str
    decimals: int | None  # None for three significant figures
    rounding: str
    carries: bool  # goes on from the rounded values
    picks_from_paper: bool  # sees ties in the rounded matrix even when calculating exactly
    drops_zeros: bool
    writes_updates: bool
    writes_first_distances: bool

    def rounded(self, value):
        number = Decimal(f"{value:.13g}")
        place = number.adjusted() - 2 if self.decimals is None else -self.decimals
        return number.quantize(Decimal(1).scaleb(place), self.rounding)

    def kept(self, value):
        return float(self.rounded(value)) if self.carries else value

    def written(self, value):
        text = f"{self.rounded(value):f}"
        return text.rstrip("0").rstrip(".") if self.drops_zeros and "." in text else text


@dataclass(frozen=True)
class Plant:
    """A mistake, made at one opportunity for it or at every one from there on."""

    name: str
    start: int
    habit: bool
    using: str = ""  # the other method, scale or metric


class Student:
    def __init__(self, data, method, style, seed, plant=None):
        self.data, self.method, self.style, self.plant = data, method, style, plant
        self.ties = random.Random(seed)
        self.whims = random.Random(seed + 1)
        self.opportunities = 0
        self.clusters = [frozenset([label]) for label in data.labels]
        self.matrix = {}
        self.total = 0.0
        self.rows = []

    def work(self):
        """The rows handed in, each as (action, the pair of clusters, the value as written)."""
        self.first_distances()
        try:
            while len(self.clusters) > 1:
                self.merge(self.choose())
        except Stuck:
            pass
        return self.rows

    def errs(self, *names):
        """Whether the planted mistake is one of these and is made at this opportunity."""
        if self.plant is None or self.plant.name not in names:
            return False
        self.opportunities += 1
        late = self.opportunities - 1 - self.plant.start
        return late == 0 or (late > 0 and self.plant.habit)

    def write(self, action, pair, value):
        self.rows.append((action, pair, self.style.written(value)))

    def first_distances(self):
        values = self.data.values.tolist()
        for i, j in itertools.combinations(range(len(values)), 2):
            if self.data.kind == "points":
                metric = self.plant.using if self.errs("other-metric") else "euclidean"
                gaps = [abs(p - q) for p, q in zip(values[i], values[j], strict=True)]
                distance = METRICS[metric](gaps)
            else:
                distance = values[i][j]
            pair = frozenset([self.clusters[i], self.clusters[j]])
            self.matrix[pair] = self.style.kept(in_matrix(distance, self.style.scale))
            if self.style.writes_first_distances:
                self.write("update", pair, self.matrix[pair])

    def choose(self):
        seen = self.matrix
        if self.style.picks_from_paper:
            seen = {pair: float(self.style.rounded(value)) for pair, value in seen.items()}
        order = sorted(seen, key=seen.get)
        tied = [pair for pair in order if seen[pair] <= seen[order[0]] * (1 + 1e-10)]
        others = order[len(tied) :]
        if others and self.errs("farthest-pair"):
            return others[-1]
        if others and self.errs("not-closest"):
            return others[0] if self.whims.random() < 0.6 else self.whims.choice(others)
        return self.ties.choice(tied)

    def merge(self, pair):
        self.write("merge", pair, self.height(self.matrix[pair]))
        a, b = (cluster for cluster in self.clusters if cluster in pair)
        self.clusters = [cluster for cluster in self.clusters if cluster not in pair]
        row = {}
        for k in self.clusters:
            cell = frozenset([a | b, k])
            row[cell] = shown = self.style.kept(self.new_distance(a, b, k))
            if self.style.writes_updates:
                if self.method in ON_SQUARES and self.rescales_cells() and self.errs("other-scale"):
                    shown = self.style.kept(in_matrix(shown, self.plant.using))
                    # A change of scale for good is only in the writing; a slip is carried on.
                    if not self.plant.habit:
                        row[cell] = shown
                self.write("update", cell, shown)
        self.matrix = {cell: v for cell, v in self.matrix.items() if not cell & pair} | row
        self.clusters.append(a | b)

    def rescales_cells(self):
        return self.plant is not None and self.plant.using in ("squared", "sse")

    def height(self, value):
        self.total += value
        # From the first merge on, another scale would be a convention and no mistake.
        if len(self.clusters) < len(self.data.labels) and self.errs("other-scale"):
            return value / 2 if self.plant.using == "half" else in_matrix(value, self.plant.using)
        return {"half": value / 2, "cumulative": self.total}.get(self.style.scale, value)

    def new_distance(self, a, b, k):
        sources = [frozenset(pair) for pair in ((k, a), (k, b), (a, b))]
        if len(self.matrix) > 3 and self.errs("wrong-cell"):
            which = self.whims.randrange(3 if self.method in ON_SQUARES else 2)
            in_line = [cell for cell in self.matrix if len(cell & sources[which]) == 1]
            sources[which] = self.whims.choice(in_line)
        cells = [self.matrix[source] for source in sources]
        sizes = len(a), len(b), len(k)
        if self.errs("other-method"):
            return update(self.plant.using, self.style.scale, cells, sizes)
        if self.errs("unweighted"):
            return (cells[0] + cells[1]) / 2
        if self.errs("unsquared"):
            return combine("ward", *cells, *sizes)
        sign = 1 if self.errs("wrong-sign") else -1
        return update(self.method, self.style.scale, cells, sizes, sign)
