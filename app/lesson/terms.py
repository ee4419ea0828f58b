"""What methods, metrics and scales are called."""

from collections.abc import Iterable

from algorithm.dataset import Dataset
from algorithm.measurements import Metric
from algorithm.metrics import METRICS
from algorithm.scales import SCALES
from app.language import N_, _, ngettext

# The short name, the full name, what the distance between two clusters is, and when to choose it.
_METHODS = {
    "single": (
        N_("Single"),
        N_("Single linkage"),
        N_("Two clusters are as far apart as their closest members."),
        N_(
            "Also called nearest neighbour. Choose it for long or curved clusters that are well "
            "apart. A few points in between are enough to chain two clusters together."
        ),
    ),
    "complete": (
        N_("Complete"),
        N_("Complete linkage"),
        N_("Two clusters are as far apart as their farthest members."),
        N_(
            "Also called farthest neighbour. Choose it when no two members of a cluster may be far "
            "apart. One outlier can change its result."
        ),
    ),
    "average": (
        N_("Average"),
        N_("Average linkage"),
        N_("Two clusters are as far apart as the mean over all pairs of members."),
        N_(
            "Also called group average or UPGMA. A middle way between single and complete, and a "
            "sound choice when the distances are not Euclidean."
        ),
    ),
    "ward": (
        N_("Ward"),
        N_("Ward’s method"),
        N_("Two clusters are close if joining them adds little to the sum of squares."),
        N_(
            "Also called minimum variance. Choose it for compact, roundish clusters in Euclidean "
            "data. It cuts long clusters into pieces."
        ),
    ),
    "weighted": (
        N_("Weighted"),
        N_("Weighted linkage"),
        N_("The two halves of a cluster count equally, whatever their sizes."),
        N_(
            "Also called WPGMA or McQuitty’s method. Choose it when a branch should not count for "
            "more just because it was sampled more."
        ),
    ),
    "centroid": (
        N_("Centroid"),
        N_("Centroid linkage"),
        N_("Two clusters are as far apart as their centroids."),
        N_(
            "Also called UPGMC. It is easy to picture, but a merge can be lower than the one "
            "before, "
            "which makes the tree hard to read."
        ),
    ),
    "median": (
        N_("Median"),
        N_("Median linkage"),
        N_("Each cluster stands midway between the two that formed it."),
        N_(
            "Also called WPGMC or Gower’s method. It is centroid linkage with the sizes ignored, "
            "and "
            "has the same inversions."
        ),
    ),
}

_ORDERS = {
    "default": N_("As in the data"),
    "ascending": N_("Lower branches first"),
    "descending": N_("Higher branches first"),
    "optimal": N_("Optimal (similar leaves adjacent)"),
}


def _method_words(method: str, index: int, default: str) -> str:
    """A method with no words yet goes by its name."""
    return _(_METHODS[method][index]) if method in _METHODS else default


def method_name(method: str) -> str:
    return _method_words(method, 0, method.capitalize())


def method_title(method: str) -> str:
    return _method_words(method, 1, method.capitalize())


def method_idea(method: str) -> str:
    return _method_words(method, 2, "")


def method_advice(method: str) -> str:
    return _method_words(method, 3, "")


def metric_name(metric: str) -> str:
    return _(METRICS[metric].title)


def metric_summary(metric: Metric) -> str:
    name = metric_name(metric.name) + f" (p = {metric.p:g})" * metric.kind.takes_p
    return _("{metric}, z-scores").format(metric=name) if metric.standardize else name


def scale_name(scale: str) -> str:
    return _(SCALES[scale].title)


def scale_users(scale: str) -> str:
    return _(SCALES[scale].users)


def short_scale_name(scale: str) -> str:
    return _(SCALES[scale].short_title)


def order_name(order: str) -> str:
    return _(_ORDERS[order])


def listing(things: Iterable[str]) -> str:
    """A, B and C."""
    *most, last = things
    return _("{most} and {last}").format(most=_(", ").join(most), last=last) if most else last


def shape(data: Dataset) -> str:
    if data.kind == "distances":
        return _("distances between {items} items").format(items=f"{len(data):,}")
    return ngettext(
        "{items} items × {columns} measurement",
        "{items} items × {columns} measurements",
        len(data.columns),
    ).format(items=f"{len(data):,}", columns=len(data.columns))
