"""The pictures of the replay: the dendrogram, the points and the merge heights."""

from collections.abc import Iterator

import numpy as np

from algorithm.arrays import Floats, Ints
from algorithm.cut import largest_gap
from algorithm.definitions import extreme_pair
from app.language import _
from app.lesson.definition import Derivation
from app.lesson.moment import Moment
from app.lesson.replay import Replay
from app.lesson.scenes import Cell, Dendrogram, HeightPlot, Link, Scatter
from app.lesson.terms import method_title, short_scale_name
from app.lesson.working import roles_used

_MOST_OUTLINES = 16
_MOST_KEYS = 9
_MOST_SPOKES = 300


def _cut_height(moment: Moment) -> float | None:
    cut = moment.lesson.cut
    return moment.replay.cut_height(cut) if cut and moment.kept is not None else None


def _item_colours(moment: Moment) -> Ints | None:
    """A chosen group column comes first, so that it can be held against the cut's outlines."""
    if moment.group_colours:
        return moment.group_colours[0]
    return None if moment.kept is None else moment.replay.colours[moment.assignment]


def dendrogram(moment: Moment) -> Dendrogram:
    replay, beat, colours = moment.replay, moment.beat, None
    if (leaves := _item_colours(moment)) is not None:
        colours = np.append(leaves, np.full(replay.items - 1, -1))
    if colours is not None and moment.kept is not None:
        kept = slice(replay.items, replay.items + moment.kept)
        colours[kept] = replay.colours[moment.assignment[replay.tree.first[kept]]]
    return Dendrogram(
        replay.tree,
        replay.layout,
        replay.heights,
        beat.joined,
        float(replay.heights.max()),
        replay.data.labels if moment.lesson.sideways else replay.names.short_labels,
        replay.numbers.text,
        _("Height: {scale}").format(scale=short_scale_name(replay.scale.name)),
        moment.roles,
        beat.merge if beat.stage in ("join", "update", "shrink") else None,
        colours,
        _cut_height(moment),
        moment.lesson.sideways,
        moment.pointed,
    )


def dendrogram_title(replay: Replay) -> str:
    return _("Dendrogram: {method}").format(method=method_title(replay.method.name))


def height_plot(moment: Moment) -> HeightPlot:
    replay = moment.replay
    return HeightPlot(
        replay.heights,
        replay.numbers.text,
        replay.items - largest_gap(replay.heights),
        None if moment.kept is None else replay.items - moment.kept,
        _cut_height(moment),
    )


def projection(
    replay: Replay, axes: tuple[int, ...] | None, raw: bool = False
) -> tuple[Floats, tuple[str, ...], str]:
    """Coordinates, axis titles, and a note if the picture's distances are not the true ones."""
    data, space = replay.data, replay.space
    if data.kind == "distances":
        return space.mds, ("", ""), _("Classical MDS: approximate")
    count, titles = len(data.columns), data.columns
    points = data.values if raw else space.points
    if replay.metric.standardize and not raw:
        titles = tuple(_("{column} (z)").format(column=column) for column in titles)
    if count <= 2:
        return points, titles, ""
    if axes or raw:
        pair = list(axes or (0, 1))
        note = _("Projection: 2 of {count} measurements").format(count=count)
        return points[:, pair], tuple(titles[column] for column in pair), note
    if count == 3 and axes is None:
        return points, titles, _("Projection: drag to rotate")
    coordinates, shares = space.components
    titles = tuple(
        _("Component {number} ({share})").format(number=number, share=f"{share:.0%}")
        for number, share in enumerate(shares, 1)
    )
    return coordinates, titles, _("Projection: principal components")


def formula_cells(moment: Moment) -> dict[str, Cell]:
    """The distances that the working is about, by role."""
    sources = moment.sources
    if moment.cell_role == "d_ab":
        return {"d_ab": moment.cell} if moment.cell else {}
    return {r: (sources[r[2]], sources[r[3]]) for r in roles_used(moment.replay.method.rule)}


def _formula_links(moment: Moment, at: Floats) -> Iterator[Link]:
    replay = moment.replay
    kind = replay.method.definition
    for role, cell in formula_cells(moment).items():
        p, q = map(replay.tree.members, cell)
        if kind in ("closest", "farthest") and len(p) * len(q) <= 100_000:
            i, j, _distance = extreme_pair(replay.history.initial, p, q, kind == "farthest")
            p, q = np.array([i]), np.array([j])
        yield Link(at[p].mean(axis=0), at[q].mean(axis=0), role, replay.number(*cell).text)


def _derivation_links(moment: Moment, found: Derivation, at: Floats) -> Iterator[Link]:
    replay = moment.replay
    for i, j in found.pairs:
        if (i, j) != found.decisive:
            text = replay.number(i, j).text if len(found.pairs) <= 4 else ""
            yield Link(at[i], at[j], "pair", text)
    if found.decisive:
        i, j = found.decisive
        yield Link(at[i], at[j], "new", replay.number(i, j).text)
    centres = [weights @ at[items] for items, weights in found.centres]
    roles = ("spoke", "spoke", "union spoke")
    for (items, _weights), centre, role in zip(found.centres, centres, roles, strict=False):
        for item in items[:: len(items) // _MOST_SPOKES + 1]:
            yield Link(at[item], centre, role)
    if len(centres) == 2:
        yield Link(centres[0], centres[1], "new")


def legend(moment: Moment) -> list[tuple[int, str]]:
    """What the first colours stand for. Clusters are numbered as in the memberships."""
    if moment.group_colours:
        return list(enumerate(moment.group_colours[1][:_MOST_KEYS]))
    if moment.kept is None:
        return []
    replay, name = moment.replay, _("Cluster {number} ({size})")
    return [
        (int(replay.colours[cluster]), name.format(number=number, size=replay.tree.sizes[cluster]))
        for number, cluster in enumerate(replay.tree.clusters(moment.kept)[:_MOST_KEYS], 1)
    ]


def scatter(moment: Moment, derivation: Derivation | None = None, raw: bool = False) -> Scatter:
    replay, tree = moment.replay, moment.replay.tree
    at, titles, note = projection(replay, moment.lesson.axes, raw)
    shown = tree.clusters(moment.beat.joined if moment.kept is None else moment.kept)
    order = -tree.sizes[shown] * 2 * replay.items + shown
    largest = shown[
        order.argpartition(min(_MOST_OUTLINES, len(shown)) - 1)[:_MOST_OUTLINES]
    ].tolist()
    outlined = [c for c in {*largest, *moment.roles} if c >= replay.items]
    centres = []
    if derivation:
        links = list(_derivation_links(moment, derivation, at))
        centres = [
            (weights @ at[items], "new" if index == 2 else "centre")
            for index, (items, weights) in enumerate(derivation.centres)
            if len(items) > 1
        ]
    else:
        links = list(_formula_links(moment, at))
    # The union comes first, so that its two parts keep their own colours.
    by_size = sorted(moment.roles.items(), key=lambda entry: -tree.sizes[entry[0]])
    return Scatter(
        at,
        titles,
        replay.names.short_labels,
        moment.assignment,
        {cluster: tree.members(cluster) for cluster in sorted(outlined, reverse=True)},
        note,
        moment.roles,
        {role: tree.members(cluster) for cluster, role in by_size},
        links,
        centres,
        _item_colours(moment),
        legend(moment) if moment.group_colours or replay.items > 12 else (),
        moment.pointed_items,
        bool(moment.group_colours),
        moment.lesson.turn,
    )
