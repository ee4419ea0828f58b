"""The tables about a cut, for the window, the clipboard, the report and `describe`."""

from collections.abc import Callable, Sequence

import numpy as np

from algorithm.arrays import Ints
from algorithm.cophenetic import branch_ends, cophenetic_distances
from algorithm.validity import Silhouettes, cross_counts
from app.explain.meaning.clusters import cluster_name, mean_numbers, traits
from app.explain.meaning.criteria import (
    CRITERIA,
    criterion_name,
    criterion_numbers,
    criterion_values,
)
from app.explain.meaning.sums import worked
from app.explain.meaning.trees import half_heights, length_numbers
from app.language import _
from app.lesson.numbers import percent
from app.lesson.results import Space
from app.lesson.shortening import name_among
from app.lesson.topic_state import TopicState
from app.scenes.model import Grid, Texts, by_cell
from app.scenes.tables import DIAGONAL

UNDEFINED = "–"


def _grid(
    title: str, rows: Ints, name: Callable[[int], str], headers: Sequence[str], texts: Texts
) -> Grid:
    columns = np.arange(len(headers))
    sample = texts(rows[:: len(rows) // 8 + 1], columns[:: len(columns) // 8 + 1])
    widest = max((text for row in sample for text in row), key=len, default="")
    return Grid(title, rows, columns, name, name_among(tuple(headers)), texts, widest)


def members_grid(state: TopicState) -> Grid:
    partition, labels = state.partition, state.replay.names.labels

    def text(cluster: int, column: int) -> str:
        if column == 2:
            return ", ".join(labels[item] for item in partition.members(cluster).tolist())
        return traits(state, cluster) if column else str(partition.sizes[cluster])

    headers = _("Size"), _("Description"), _("Members")
    return _grid(_("Members"), np.arange(partition.count), cluster_name, headers, by_cell(text))


def means_grid(state: TopicState) -> Grid:
    """Column 0 is the size, and the last row is all the items together."""
    replay, partition = state.replay, state.partition

    def text(cluster: int, column: int) -> str:
        everything = cluster == partition.count
        if not column:
            return str(replay.items if everything else partition.sizes[cluster])
        means = replay.space.moments[0] if everything else partition.means[cluster]
        return mean_numbers(state, column - 1).text(means[column - 1])

    return _grid(
        _("Cluster means"),
        np.arange(partition.count + 1),
        lambda cluster: _("All items") if cluster == partition.count else cluster_name(cluster),
        (_("Size"), *replay.data.columns),
        by_cell(text),
    )


def choices_grid(state: TopicState) -> Grid:
    values = [criterion_values(state, criterion) for criterion in CRITERIA]
    numbers = [criterion_numbers(state, criterion) for criterion in CRITERIA]

    def text(count: int, column: int) -> str:
        return numbers[column].text(values[column][count]) if count in values[column] else UNDEFINED

    counts, headers = np.array(state.findings.counts, np.intp), list(map(criterion_name, CRITERIA))
    return _grid(_("How many clusters"), counts, "k = {}".format, headers, by_cell(text))


def silhouette_order(state: TopicState, found: Silhouettes) -> Ints:
    return np.lexsort((-found.values, state.partition.labels))


def silhouette_grid(state: TopicState, found: Silhouettes) -> Grid:
    partition, numbers = state.partition, state.distances

    def text(item: int, column: int) -> str:
        cluster = partition.labels[item]
        return (
            str(cluster + 1),
            numbers.text(found.a[item]) if partition.sizes[cluster] > 1 else UNDEFINED,
            numbers.text(found.b[item]),
            str(found.neighbours[item] + 1),
            state.indices.text(found.values[item]),
        )[column]

    headers = _("Cluster"), "a", "b", _("Next nearest"), _("Silhouette")
    name = name_among(state.replay.data.labels)
    return _grid(_("Silhouettes"), silhouette_order(state, found), name, headers, by_cell(text))


def groups_grid(state: TopicState, group: int) -> Grid:
    partition, (numbers, values) = state.partition, state.replay.group_numbers(group)

    def texts(rows: Ints, columns: Ints) -> list[list[str]]:
        counts = cross_counts(partition.labels, numbers, rows, columns)
        return [list(map(str, row)) for row in counts.tolist()]

    title = _("Clusters by {group}").format(group=state.replay.data.groups[group].name)
    headers = [value or _("(blank)") for value in values]
    return _grid(title, np.arange(partition.count), cluster_name, headers, texts)


def shares_grid(space: Space) -> Grid:
    """The measurements in their own units, the weightiest first."""
    (means, deviations), shares = space.moments, space.shares

    def text(measurement: int, column: int) -> str:
        if column == 3:
            return UNDEFINED if shares is None else percent(shares[measurement])
        deviation = float(deviations[measurement])
        return worked((means[measurement], deviation, deviation * deviation)[column]).text

    headers = _("Mean"), _("Standard deviation"), _("Variance"), _("Share")
    rows, name = (-deviations).argsort(kind="stable"), name_among(space.data.columns)
    return _grid(_("Shares of the squared distances"), rows, name, headers, by_cell(text))


def branches_grid(state: TopicState) -> Grid:
    """In the order in which the merges make the branches."""
    replay, numbers = state.replay, length_numbers(state)
    tops, feet = branch_ends(replay.tree, half_heights(replay))

    def text(cluster: int, column: int) -> str:
        return numbers.text((tops[cluster], feet[cluster], tops[cluster] - feet[cluster])[column])

    headers = _("Node above"), _("Own height"), _("Length")
    rows = replay.tree.pairs.ravel()
    return _grid(_("Branch lengths"), rows, replay.names, headers, by_cell(text))


def pair_grid(state: TopicState, cophenetic: bool) -> Grid:
    """The items' distances, or the heights at which they join."""
    replay, items = state.replay, np.arange(state.replay.items)

    def texts(rows: Ints, columns: Ints) -> list[list[str]]:
        if cophenetic:
            block = cophenetic_distances(replay.tree, replay.history.heights, rows, columns)
        else:
            block = replay.history.initial.block(rows, columns)
        keys, text = columns.tolist(), state.distances.text
        return [
            [DIAGONAL if row == key else text(value) for key, value in zip(keys, line, strict=True)]
            for row, line in zip(rows.tolist(), block.tolist(), strict=True)
        ]

    title = _("Cophenetic matrix, c") if cophenetic else _("Distance matrix, d")
    widest = state.distances.text(replay.history.heights.max())
    return Grid(title, items, items, replay.names, replay.names.short, texts, widest)
