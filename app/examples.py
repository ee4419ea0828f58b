"""The built-in examples."""

import json
import re
from dataclasses import dataclass, replace

import numpy as np

from algorithm import simulation
from algorithm.arrays import Floats, Ints
from algorithm.dataset import Dataset, Group
from app.language import N_, retranslated
from app.lesson.lesson import Lesson
from app.limits import check_size
from resources import FOLDER


@dataclass(frozen=True)
class Example:
    title: str
    watch_for: str
    columns: tuple[str, ...] = ("x", "y")
    group: str = ""
    method: str = "ward"
    """The method that makes its point."""


@dataclass(frozen=True)
class Blobs:
    groups: int = 4
    size: int = 30
    variance: float = 20.0
    seed: int = 123


EXAMPLES = {
    "students": Example(
        N_("Five students"),
        N_("Watch d(A, CE) change with the method, and the second merge with it."),
        (N_("Maths"), N_("Japanese")),
    ),
    "blobs": Example(
        N_("Gaussian groups"),
        N_("Simulated. A gap in the merge heights is one hint among several for where to cut."),
        group=N_("True group"),
    ),
    "chain": Example(
        N_("A chain"),
        N_(
            "Made up. Single linkage runs along the bridge and joins two groups that Ward keeps "
            "apart."
        ),
        method="single",
    ),
    "inversion": Example(
        N_("An inversion"),
        N_("Made up. Under centroid linkage the second merge is lower than the first."),
        method="centroid",
    ),
    "units": Example(
        N_("Mixed units"),
        N_(
            "Made up. Kilograms swamp metres, so the tree sorts by weight; standardize, and it "
            "sorts by height."
        ),
        (N_("Stature (m)"), N_("Weight (kg)")),
    ),
    "rrna": Example(
        N_("5S rRNA of five bacteria"),
        N_(
            "Average and weighted linkage differ in the last merge. From Wikipedia’s linkage "
            "articles."
        ),
        (),
        method="average",
    ),
    "cities": Example(
        N_("Six Italian cities"),
        N_(
            "Road distances in km: see whether Florence (FI) goes north or south. From SciPy’s "
            "test data."
        ),
        (),
        method="single",
    ),
    "geese": Example(
        N_("Skeins of geese"),
        N_(
            "Simulated. Which bird flies in which skein? Single linkage follows each V; Ward "
            "breaks them."
        ),
        (N_("x (m)"), N_("Depth (m)"), N_("Height (m)")),
        N_("Skein"),
        "single",
    ),
}


def _simulated(points: Floats, groups: Ints) -> Dataset:
    labels = tuple(str(item + 1) for item in range(len(points)))
    return Dataset(labels, points, groups=(Group("", tuple(f"G{g + 1}" for g in groups)),))


def example(name: str, blobs: Blobs | None = None) -> Lesson:
    if name == "blobs":
        blobs = blobs or Blobs()
        check_size(blobs.groups * blobs.size)
        data = _simulated(
            *simulation.gaussian_groups(blobs.groups, blobs.size, blobs.variance, blobs.seed)
        )
    elif name == "geese":
        data = _simulated(*simulation.geese())
    else:
        stored = json.loads((FOLDER / "examples" / f"{name}.json").read_bytes())
        values = np.array(stored.get("points") or stored["distances"], dtype=float)
        data = Dataset(
            tuple(stored["labels"]), values, "points" if "points" in stored else "distances"
        )
    words = EXAMPLES[name]
    groups = tuple(replace(group, name=words.group) for group in data.groups)
    data = replace(data, columns=words.columns, groups=groups)
    return in_current_language(Lesson(data, words.title, name, words.method))


def in_current_language(lesson: Lesson) -> Lesson:
    """An example's title and headers, and a problem's title, unless the user has changed them."""
    if not lesson.example:
        code = re.search(r"[A-Z]+\d[A-Z]+-\d+$", lesson.title)
        title = code and retranslated(lesson.title, N_("Problem {code}"), code=code[0])
        return replace(lesson, title=title) if title else lesson
    words, data = EXAMPLES[lesson.example], lesson.data
    groups = tuple(replace(g, name=retranslated(g.name, words.group)) for g in data.groups)
    columns = tuple(map(retranslated, data.columns, words.columns))
    title = retranslated(lesson.title or words.title, words.title)
    return replace(lesson, data=replace(data, columns=columns, groups=groups), title=title)
