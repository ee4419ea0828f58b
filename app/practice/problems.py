"""Problems with friendly numbers, on which the usual mistakes give visibly different answers.

A code must mean the same problem everywhere and always. So the search draws only on
`random.random`, whose sequence Python keeps, and on arithmetic that IEEE 754 fixes.
"""

import math
import random
import re
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from algorithm.arrays import Floats, Ints
from algorithm.dataset import Dataset, Kind
from algorithm.expression import Evaluator, evaluator
from algorithm.history import Progress, unwatched
from algorithm.methods import METHODS, Method
from algorithm.scales import SCALES
from algorithm.ties import TOLERANCE
from app.errors import InputError
from app.files.tables.numerals import halfwidth
from app.language import _
from app.lesson.lesson import Lesson
from app.practice.question import Question
from app.practice.wrong_formulas import variants

ITEMS = range(4, 9)

_AIMS = {"unweighted": "U", "swapped-sizes": "U", "not-closest": "K", "farthest-pair": "K"}
_CODE = re.compile(r"([A-Z])([4-8])([PD])(T?)([UK]?)-([0-9]{1,12})")

# How far a value must be from the right one: from a wrong rule, and from a misread cell. There are
# far more cells to misread, so they get only what it takes to tell them from honest rounding.
_VISIBLE = 0.3
_DISTINCT = 0.2
# How far a rival pair must be from the closest, and an update's two distances from each other.
_CLEAR = 1.0
_LOWEST_MERGE = 8.0
_SAME = 1e-9

# A near tie, or missing what the recipe asks for, counts as this many flaws.
_UNFIT = 10
_BATCH = 48
_NUDGES = 0.6
_PATIENCE = 15
_ROUNDS_PER_FLAW = 70


@dataclass(frozen=True)
class Recipe:
    seed: int
    method: str = "ward"
    items: int = 5
    kind: Kind = "points"
    ties: bool = False
    aim: str = ""
    """U for more rows with unequal sizes; K for a closest cell that is easily overlooked."""

    @property
    def code(self) -> str:
        shape = f"{self.items}{self.kind[0].upper()}{'T' * self.ties}{self.aim}"
        return f"{METHODS[self.method].letter}{shape}-{self.seed}"

    @staticmethod
    def of(code: str) -> "Recipe":
        methods = {method.letter: name for name, method in METHODS.items()}
        match = _CODE.fullmatch(halfwidth(code).strip().upper().replace("ー", "-"))
        if not match or match[1] not in methods:
            raise InputError(
                _("“{code}” is not a problem code, such as W5P-1234.").format(code=code[:30])
            )
        kind: Kind = "points" if match[3] == "P" else "distances"
        return Recipe(
            int(match[6]), methods[match[1]], int(match[2]), kind, bool(match[4]), match[5]
        )


def aim_at(mistake: str) -> str:
    """Every problem shows up a wrong formula; only some mistakes need a special shape."""
    return _AIMS.get(mistake, "")


@cache
def _wrong_updates(method: Method) -> list[Evaluator]:
    return [evaluator(variant.formula) for variant in variants(method, SCALES["distance"])]


def _first_matrices(places: Floats, kind: Kind) -> list[Floats]:
    """The right matrix of each layout, then those that other metrics give."""
    across, up = (np.abs(axis[:, :, None] - axis[:, None, :]) for axis in places.transpose(2, 0, 1))
    euclidean = np.sqrt(across * across + up * up)
    if kind == "distances":
        return [np.floor(euclidean + 0.5)]
    return [euclidean, across + up, np.maximum(across, up)]


def _count_close(gaps: Floats, limit: float) -> Ints:
    """For each layout, how many gaps are too small to see but too large to be no gap at all."""
    gaps = np.abs(gaps).reshape(len(gaps), -1)
    return np.asarray(((gaps > _SAME) & (gaps < limit)).sum(axis=1))


class _Trial:
    """Clusters a batch of layouts side by side, counting the flaws of each as a problem.

    Beside the right matrices it keeps those of students who make one mistake all the way through.
    """

    def __init__(self, recipe: Recipe, places: Floats) -> None:
        self._recipe, self._method = recipe, METHODS[recipe.method]
        self._wrong = _wrong_updates(self._method)
        right, *metrics = _first_matrices(places, recipe.kind)
        self._by_metric = slice(1, 1 + len(metrics))
        self._right = evaluator(self._method.formula)
        self._updates = [self._right] * (1 + len(metrics)) + self._wrong
        # Student × layout × row × column, with the correct student first.
        self._matrices = np.array([right, *metrics, *[right] * len(self._wrong)])
        self._matrices[..., range(recipe.items), range(recipe.items)] = np.nan
        self._layouts = np.arange(len(places))[:, None]
        self._sizes = np.ones((len(places), recipe.items))
        self._flaws = np.zeros(len(places), np.intp)
        self._tied = np.zeros(len(places), bool)

    def flaws(self) -> Ints:
        recipe, newest = self._recipe, None
        low_start = np.nanmin(self._matrices[0], axis=(1, 2)) < _LOWEST_MERGE
        old_cell_wins = np.zeros_like(self._tied)
        unequal_cells = np.zeros_like(self._flaws)
        for others in range(recipe.items - 2, 0, -1):
            a, b = self._closest()
            unequal = self._sizes[self._layouts, a] != self._sizes[self._layouts, b]
            unequal_cells += others * unequal[:, 0]
            if newest is not None:
                old_cell_wins |= ((a != newest) & (b != newest))[:, 0]
            heights = self._matrices[:, self._layouts, a, b]
            self._count_blurred(heights[1:], heights[0], _VISIBLE)
            self._merge(a, b)
            newest = a
        last = self._matrices[:, :, 0, 1]
        self._count_blurred(last[1:], last[0], _VISIBLE)
        wanted = min(3, recipe.items - 3) if recipe.aim == "U" else 1
        off_aim = ~old_cell_wins if recipe.aim == "K" else unequal_cells < wanted
        unfit = np.sum([low_start, off_aim, self._tied != recipe.ties], axis=0)
        return np.asarray(self._flaws + _UNFIT * unfit)

    def _count_blurred(self, wrong: Iterable[Floats], right: Floats, limit: float) -> None:
        for values in wrong:
            self._flaws += _count_close(values - right, limit)

    def _closest(self) -> tuple[Ints, Ints]:
        """The row and column to merge in each layout, by the tie rule."""
        rows, columns = np.triu_indices(self._sizes.shape[1], 1)
        cells = self._matrices[0][:, rows, columns]
        smallest = cells.min(axis=1, keepdims=True)
        tied = cells <= smallest * (1 + TOLERANCE)
        self._tied |= tied.sum(axis=1) > 1
        self._flaws += _UNFIT * _count_close(cells - smallest, _CLEAR)
        first = tied.argmax(axis=1, keepdims=True)
        return rows[first], columns[first]

    def _merge(self, a: Ints, b: Ints) -> None:
        matrices, sizes, each = self._matrices, self._sizes, self._layouts
        positions = np.arange(sizes.shape[1] - 1)
        k = positions[:-1] + (positions[:-1] >= a)
        k += k >= b
        sources = {"d_ka": (k, a), "d_kb": (k, b), "d_ab": (a, b)}
        cells = {role: matrices[:, each, *at] for role, at in sources.items()}
        counts = {"n_k": sizes[each, k], "n_a": sizes[each, a], "n_b": sizes[each, b]}
        operands = [
            {role: values[student] for role, values in cells.items()} | counts
            for student in range(len(matrices))
        ]
        rows = np.array([update(own) for update, own in zip(self._updates, operands, strict=True)])

        slips = [update(operands[0]) for update in self._wrong]
        self._count_blurred([*rows[self._by_metric], *slips], rows[0], _VISIBLE)
        self._flaws += (np.abs(cells["d_ka"][0] - cells["d_kb"][0]) < _CLEAR).sum(axis=1)
        stretched = {role: values[..., None] for role, values in operands[0].items()}
        misread = [
            self._right(stretched | {role: matrices[0][each, end]})
            for role, ends in sources.items()
            for end in ends
        ]
        self._count_blurred(misread, rows[0][..., None], _DISTINCT)

        matrices[:, each, k, a] = matrices[:, each, a, k] = rows
        sizes[each, a] += sizes[each, b]
        kept = positions + (positions >= b)
        self._matrices = matrices[:, each[..., None], kept[:, :, None], kept[:, None, :]]
        self._sizes = sizes[each, kept]


class _Layout(NamedTuple):
    places: Floats
    flaws: float


def _search(recipe: Recipe, progress: Progress) -> Floats:
    """Move one point at a time, by the best of a batch of moves. When stuck, start afresh."""
    draw = random.Random(zlib.crc32(recipe.code.encode())).random

    def place() -> list[float]:
        return [5.0 * int(draw() * 20 + 1) for _axis in "xy"]

    def nudged(point: Floats) -> list[float]:
        return [min(max(axis + 5.0 * (int(draw() * 5) - 2), 5), 100) for axis in point.tolist()]

    def moved(layout: Floats) -> Floats:
        layout, item = layout.copy(), int(draw() * recipe.items)
        layout[item] = nudged(layout[item]) if draw() < _NUDGES else place()
        return layout

    current = best = _Layout(np.zeros(0), math.inf)
    rounds, stuck = 0, _PATIENCE
    # A perfect layout of eight items can be rare, so a long search settles for a flaw or two.
    while best.flaws > min(rounds // _ROUNDS_PER_FLAW, _UNFIT - 1):
        progress(0)
        if afresh := stuck >= _PATIENCE:
            batch = np.array([[place() for _item in range(recipe.items)] for _try in range(_BATCH)])
        else:
            batch = np.array([moved(current.places) for _try in range(_BATCH)])
        with np.errstate(invalid="ignore"):
            flaws = _Trial(recipe, batch).flaws()
        found = _Layout(batch[flaws.argmin()].copy(), float(flaws.min()))
        rounds, stuck = rounds + 1, 0 if afresh or found.flaws < current.flaws else stuck + 1
        if afresh or found.flaws <= current.flaws:
            current = found
        if found.flaws < best.flaws:
            best = found
    return best.places


def problem(recipe: Recipe, progress: Progress = unwatched) -> Question:
    labels, places = tuple("ABCDEFGH"[: recipe.items]), _search(recipe, progress)
    if recipe.kind == "points":
        data = Dataset(labels, places, "points", ("x", "y"))
    else:
        data = Dataset(labels, _first_matrices(places[None], "distances")[0][0], "distances")
    title = _("Problem {code}").format(code=recipe.code)
    return Question(Lesson(data, title, method=recipe.method, decimals=1), least_decimals=1)
