"""The scene of the items as points."""

from collections.abc import Iterable

from algorithm.arrays import Floats, Ints
from app.explain.definition import Derivation
from app.explain.working import roles_used
from app.language import _
from app.lesson.beat_state import BeatState, Cell
from app.lesson.replay import Replay
from app.lesson.shortening import Name, name_among
from app.scenes.links import Links
from app.scenes.model import Scatter
from app.scenes.trees import cluster_numbers

_MOST_OUTLINES = 16
_MOST_KEYS = 9


def projection(
    replay: Replay, axes: tuple[int, ...] | None, raw: bool = False
) -> tuple[Floats, tuple[str, ...], str]:
    """Coordinates, axis titles, and a note if the picture's distances are not the true ones."""
    data, space = replay.data, replay.space
    if data.kind == "distances":
        return space.mds, ("", ""), _("Classical MDS: approximate")
    count, points = len(data.columns), data.values if raw else space.points
    title = _("{column} (z)") if replay.metric.standardize and not raw else "{column}"

    def titled(columns: Iterable[int]) -> tuple[str, ...]:
        names = map(name_among(data.columns), columns)
        return tuple(Name(title.format(column=name), parts=[name]) for name in names)

    if count <= 2:
        return points, titled(range(count)), ""
    if axes or raw:
        pair = list(axes or (0, 1))
        note = _("Projection: 2 of {count} measurements").format(count=count)
        return points[:, pair], titled(pair), note
    if count == 3 and axes is None:
        return points, titled(range(count)), _("Projection: drag to rotate")
    coordinates, shares = space.components
    titles = tuple(
        _("Component {number} ({share})").format(number=number, share=f"{share:.0%}")
        for number, share in enumerate(shares, 1)
    )
    return coordinates, titles, _("Projection: principal components")


def formula_cells(state: BeatState) -> dict[str, Cell]:
    """The distances that the working is about, by role."""
    sources = state.sources
    if state.cell_role == "d_ab":
        return {"d_ab": state.cell} if state.cell else {}
    return {r: (sources[r[2]], sources[r[3]]) for r in roles_used(state.replay.method.rule)}


def legend(state: BeatState) -> list[tuple[int, str]]:
    """What the first colours stand for. Clusters are numbered as in the memberships."""
    if state.group_colours:
        return list(enumerate(state.group_colours[1][:_MOST_KEYS]))
    if state.kept is None:
        return []
    replay, name = state.replay, _("Cluster {number} ({size})")
    return [
        (int(state.colours[cluster]), name.format(number=number, size=replay.tree.sizes[cluster]))
        for number, cluster in enumerate(replay.tree.clusters(state.kept)[:_MOST_KEYS], 1)
    ]


def _item_colours(state: BeatState) -> Ints | None:
    """A chosen group column comes first, so that it can be held against the cut's outlines."""
    if state.group_colours:
        return state.group_colours[0]
    return None if state.kept is None else state.colours[state.assignment]


def scatter(state: BeatState, derivation: Derivation | None = None, raw: bool = False) -> Scatter:
    replay, tree = state.replay, state.replay.tree
    at, titles, note = projection(replay, state.lesson.axes, raw)
    shown = tree.clusters(state.merged)
    order = -tree.sizes[shown] * 2 * replay.items + shown
    largest = shown[
        order.argpartition(min(_MOST_OUTLINES, len(shown)) - 1)[:_MOST_OUTLINES]
    ].tolist()
    outlined = [c for c in {*largest, *state.roles} if c >= replay.items]
    stretched = raw and replay.metric.standardize
    links = Links(replay, at, as_clustered=not stretched)
    if derivation:
        links.add_derivation(derivation)
    else:
        for role, cell in formula_cells(state).items():
            links.add_cell(*cell, role)
    # The union comes first, so that its two parts keep their own colours.
    by_size = sorted(state.roles.items(), key=lambda entry: -tree.sizes[entry[0]])
    return Scatter(
        at,
        titles,
        replay.names.short_labels,
        state.assignment,
        {cluster: tree.members(cluster) for cluster in sorted(outlined, reverse=True)},
        note,
        state.roles,
        {role: tree.members(cluster) for cluster, role in by_size},
        links.lines,
        links.centres,
        _item_colours(state),
        legend(state) if state.group_colours or replay.items > 12 else (),
        state.pointed_items,
        bool(state.group_colours),
        state.lesson.turn,
        replay.names.labels,
        links.key,
        cluster_numbers(state),
        stretched,
    )
