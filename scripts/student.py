"""A simulated student, who clusters, rounds and goes wrong with none of the product's code.

Given distances are taken as they stand, and a minimum, a maximum or a merge's height copies its
cell as written. A student whose mistake leads to a negative square hands in what there is.
"""

import itertools
import random
from collections import defaultdict
from decimal import ROUND_DOWN, ROUND_HALF_DOWN
from typing import NamedTuple

from scripts.student_habits import Mistake, Precision
from scripts.student_routes import (
    METRICS,
    ON_DISTANCES,
    ON_SQUARES,
    from_square,
    to_square,
    weights,
)

NO_MISTAKE = Mistake("")


class Cell(NamedTuple):
    value: float  # what later calculations use
    seen: float  # the rounded value, among which the smallest is looked for
    text: str


class Row(NamedTuple):
    action: str
    clusters: frozenset  # two clusters or, for a cut, one; each is a frozenset of item numbers
    number: str  # the value as the student rounds it
    typed: str  # the same, or the sum that gives it
    count: str = ""  # the number of clusters in a cut


class Stuck(Exception):
    """A square came out negative."""


def pair(a, b):
    return frozenset([a, b])


class Student:
    def __init__(self, homework, habits, mistake=NO_MISTAKE, like=()):
        """At a tie, the student merges as the rows in `like` do."""
        self.homework, self.habits, self.mistake = homework, habits, mistake
        self.favourites = [row.clusters for row in like if row.action == "merge"]
        self.items = [frozenset([i]) for i in range(len(homework.values))]
        self.clusters, self.parts, self.matrix = list(self.items), {}, {}
        self.heights, self.partitions, self.total = [], [], 0.0
        self.place, self.handed_in = 0, True  # of the calculation in hand
        self.chances = defaultdict(list)  # the places at which each mistake could be made
        self.erred_unseen = self.dropped_decimals = False

    def rows(self):
        yield from self.first_distances()
        try:
            while len(self.clusters) > 1:
                yield from self.merge()
        except Stuck:
            return
        if self.habits.cut:
            yield from self.cut()

    def begin(self, handed_in):
        self.place, self.handed_in = self.place + 1, handed_in

    def errs(self, name):
        self.chances[name].append(self.place)
        erring = self.mistake.name == name and self.mistake.at in (None, self.place)
        self.erred_unseen |= erring and not self.handed_in
        return erring

    def scratch(self, what, value):
        decimals = dict(self.habits.scratch).get(what)
        if decimals is None:
            return value
        return float(Precision(decimals).round(value, self.habits.rule))

    def result(self, value, first=False):
        """A calculated value, as it is written down and gone on from."""
        habits = self.habits
        precision, rule = habits.first if first else habits.later, habits.rule
        if not habits.types_sums and (self.handed_in or self.mistake.at is None):
            if self.errs("truncated"):
                rule = ROUND_HALF_DOWN if self.mistake.using == "halves" else ROUND_DOWN
            if self.homework.code and self.errs("too-rough"):
                precision = Precision(0)
        if habits.carries == "a guard digit":  # so 2.449 is kept as 2.45, and written as 2.5
            value = float(precision._replace(digits=precision.digits + 1).round(value, rule))
        number = precision.round(value, rule)
        text = f"{number:f}"
        self.dropped_decimals |= "." not in text
        if habits.drops_zeros and "." in text:
            text = text.rstrip("0").rstrip(".")
        carried = habits.carries == "everything" or (first and habits.carries == "first distances")
        return Cell(float(number) if carried else value, float(number), text)

    def row(self, action, clusters, cell, as_sum=""):
        return Row(action, clusters, cell.text, (self.habits.types_sums and as_sum) or cell.text)

    def first_distances(self):
        values, scale = self.homework.values, self.habits.scale
        for i, j in itertools.combinations(range(len(values)), 2):
            self.begin(self.habits.writes_first)
            as_sum = ""
            if self.homework.has_points:
                gaps = [abs(p - q) for p, q in zip(values[i], values[j], strict=True)]
                square = sum(gap**2 for gap in gaps)
                if self.habits.route in ("formula", "members") and self.errs("other-metric"):
                    square = METRICS[self.mistake.using](gaps) ** 2
                elif scale in ON_DISTANCES:
                    as_sum = f"√{square:g}"
                cell = self.result(from_square(square, scale), first=True)
            elif scale in ON_DISTANCES:
                cell = Cell(values[i][j], values[i][j], f"{values[i][j]:g}")
            else:
                cell = self.result(from_square(values[i][j] ** 2, scale), first=True)
            self.matrix[pair(self.items[i], self.items[j])] = cell
            if self.handed_in:
                yield self.row("update", pair(self.items[i], self.items[j]), cell, as_sum)

    def choose(self):
        cells = {pair(*two): self.matrix[pair(*two)] for two in self.pairs()}
        on_paper = self.habits.picks_from_paper
        size = {key: cell.seen if on_paper else cell.value for key, cell in cells.items()}
        order = sorted(size, key=size.get)
        tied = [key for key in order if size[key] <= size[order[0]] * (1 + 1e-10)]
        larger = [key for key in order[len(tied) :] if cells[key].seen > cells[order[0]].seen]
        if larger and self.homework.method == "complete" and self.errs("farthest-pair"):
            return larger[-1]
        if larger and self.errs("not-closest"):
            return larger[self.mistake.using % len(larger)]
        liked = [key for key in self.favourites if key in tied]
        return liked[0] if liked else random.Random(self.habits.seed + self.place).choice(tied)

    def pairs(self):
        return itertools.combinations(self.clusters, 2)

    def merge(self):
        self.begin(True)
        chosen = self.choose()
        height = self.height(self.matrix[chosen])
        yield self.row("merge", chosen, height)
        a, b = (cluster for cluster in self.clusters if cluster in chosen)
        self.parts[a | b] = a, b
        others = [k for k in self.clusters if k not in chosen]
        for k in others:
            self.begin(self.habits.writes_updates)
            cell, as_sum = self.update(a, b, k)
            self.matrix[pair(a | b, k)] = cell
            if self.handed_in:
                yield self.row("update", pair(a | b, k), cell, as_sum)
        self.clusters = sorted([*others, a | b], key=min)
        self.heights.append(float(height.text))
        self.partitions.append(self.clusters)

    def height(self, cell):
        # From the first merge on, halving would be a convention and no mistake.
        if self.habits.scale == "half" or (
            self.heights and self.mistake.using in ("half", None) and self.errs("other-scale")
        ):
            return self.result(cell.value / 2)
        if self.habits.scale == "cumulative" and self.heights:
            cell = self.result(self.total + cell.value)
        self.total = cell.value
        return cell

    def update(self, a, b, k):
        """The new cell, and the sum that gives it if there is one to type."""
        method, scale, as_sum = self.homework.method, self.habits.scale, ""
        if self.errs("other-method"):
            method = self.mistake.using
        if method in ("average", "centroid") and self.errs("unweighted"):
            method = "weighted" if method == "average" else "median"
        if self.habits.route == "formula":
            value, as_sum = self.by_formula(method, a, b, k)
        elif self.habits.route == "members":
            value = self.by_members(method, a | b, k)
        else:
            by_centroids = self.habits.route == "centroids"
            square = self.by_centroids(method, a | b, k) if by_centroids else self.by_sums(a | b, k)
            value = from_square(self.checked(square), scale)
        cell = value if isinstance(value, Cell) else self.result(value)
        if method in ON_SQUARES and self.mistake.using != "half" and self.errs("other-scale"):
            other = self.result(from_square(to_square(value, scale), self.mistake.using))
            # A slip is carried on. A habit is only in the writing, or the numbers would explode.
            return (cell._replace(text=other.text) if self.mistake.at is None else other), ""
        return cell, as_sum

    def checked(self, square):
        if square < 0:
            raise Stuck
        return self.scratch("squares", square)

    def by_formula(self, method, a, b, k):
        sources = [(k, a), (k, b), (a, b)]
        if len(self.clusters) > 3 and self.errs("wrong-cell"):
            # The eye stays in the right row or column, and lands on another cell of it.
            which, where = divmod(self.mistake.using, 4)
            which %= 3 if method in ON_SQUARES else 2
            line = sources[which][where % 2]
            strays = [other for other in self.clusters if other not in sources[which]]
            at = self.clusters.index(sources[which][1 - where % 2])
            strays.sort(key=lambda other: abs(self.clusters.index(other) - at))
            sources[which] = line, strays[where // 2]
        cells = [self.matrix[pair(*source)] for source in sources]
        if method in ("single", "complete"):
            pick = min if method == "single" else max
            return pick(cells[:2]), f"{pick.__name__}({cells[0].text}, {cells[1].text})"
        sizes = len(a), len(b)
        if method in ("average", "ward", "centroid") and self.errs("swapped-sizes"):
            sizes = sizes[::-1]
        tops, bottom = weights(method, *sizes, len(k))
        if tops[2] and self.errs("wrong-sign"):
            tops[2] *= -1
        squares = method in ON_SQUARES and self.habits.scale in ON_DISTANCES
        squares = squares and not self.errs("unsquared")
        total, text = 0.0, ""
        for top, cell in zip(tops, cells, strict=True):
            operand = self.scratch("squares", cell.value**2) if squares else cell.value
            total += self.scratch("coefficients", top / bottom) * operand
            if top:
                text += f"{top:+}*{cell.text}{'^2' * squares}".replace("+1*", "+")
        text = f"({text.lstrip('+')})/{bottom}"
        square = self.checked(total)
        return (square**0.5, f"√({text})") if squares else (total, text)

    def shares(self, cluster, halving):
        """Each member's weight in a mean: equal, or halved at each merge."""
        if not halving or len(cluster) == 1:
            return dict.fromkeys(cluster, 1 / len(cluster))
        halves = (self.shares(part, True) for part in self.parts[cluster])
        return {i: share / 2 for half in halves for i, share in half.items()}

    def by_members(self, method, p, q):
        cells = {(i, j): self.matrix[pair(self.items[i], self.items[j])] for i in p for j in q}
        if method in ("single", "complete"):
            return (min if method == "single" else max)(cells.values())
        left, right = (self.shares(cluster, method == "weighted") for cluster in (p, q))
        return sum(left[i] * right[j] * cell.value for (i, j), cell in cells.items())

    def centre(self, cluster, midpoints=False):
        points = [self.homework.values[i] for i in cluster]
        if midpoints and len(cluster) > 1:
            points = [self.centre(part, True) for part in self.parts[cluster]]
        axes = zip(*points, strict=True)
        return [self.scratch("centroids", sum(axis) / len(points)) for axis in axes]

    def by_centroids(self, method, p, q):
        centres = (self.centre(cluster, method == "median") for cluster in (p, q))
        square = sum((x - y) ** 2 for x, y in zip(*centres, strict=True))
        if method != "ward":
            return square
        factor = len(p) * len(q) / (len(p) + len(q))
        if self.habits.scale in ("sse", "cumulative"):
            factor = 1 if self.errs("no-size-factor") else self.scratch("coefficients", factor)
            return 2 * factor * square
        return self.scratch("coefficients", 2 * factor) * square

    def sum_of_squares(self, cluster):
        centre, points = self.centre(cluster), (self.homework.values[i] for i in cluster)
        gaps = (x - c for point in points for x, c in zip(point, centre, strict=True))
        return self.scratch("sums", sum(gap**2 for gap in gaps))

    def by_sums(self, p, q):
        own = 0 if self.errs("not-subtracted") else self.sum_of_squares(p) + self.sum_of_squares(q)
        return 2 * (self.sum_of_squares(p | q) - own)

    def cut(self):
        """The clusters of the student's own tree, at a count or at a height in a clear gap."""
        self.begin(True)
        heights, rng = self.heights, random.Random(self.habits.seed)
        merges = range(1, len(heights))
        gaps = [n for n in merges if heights[n] > 1.2 * max(heights[:n])]
        done, count, level = rng.choice(merges), "", ""
        if self.habits.cut == "height" and gaps:
            done = rng.choice(gaps)
            level = f"{Precision(3, True).round((max(heights[:done]) + heights[done]) / 2):f}"
        else:
            count = str(len(self.items) - done)
        if self.errs("wrong-cut"):  # one merge too few or too many
            done += -1 if done > 1 else 1
        for cluster in self.partitions[done - 1]:
            yield Row("cut", frozenset([cluster]), level, level, count)
