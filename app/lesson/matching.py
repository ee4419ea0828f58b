"""Methods side by side, where the same cluster and the same distance must look the same."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from algorithm.arrays import Ints
from app.lesson.beat_state import BeatState
from app.lesson.replay import Replay


def with_equal_decimals(replays: Iterable[Replay]) -> list[Replay]:
    """Those on one scale get the most decimals that any of them needs."""
    replays = list(replays)
    return [
        one.with_decimals(max(each.numbers.decimals for each in replays if each.scale is one.scale))
        for one in replays
    ]


def _likenesses(own: Ints, other: Ints) -> list[tuple[float, int, int]]:
    """For each two clusters that share an item: the share of their items in both, and the two."""
    stride = int(other.max()) + 1
    keys, shared = np.unique(own * stride + other, return_counts=True)
    first, second = np.divmod(keys, stride)
    shares = shared / (np.bincount(own)[first] + np.bincount(other)[second] - shared)
    return list(zip(shares.tolist(), first.tolist(), second.tolist(), strict=True))


def _colours(state: BeatState, earlier: Sequence[Ints]) -> Ints:
    """Each cluster takes the colour of the most similar one in `earlier`, the items' colours."""
    candidates = [_likenesses(state.assignment, colours) for colours in earlier]
    identical = [each for each in candidates if all(share == 1 for share, _own, _other in each)]
    chosen: dict[int, int] = {}
    used = set()
    for _share, cluster, colour in sorted(
        (match for each in identical[:1] or candidates for match in each), key=lambda m: -m[0]
    ):
        if cluster not in chosen and colour not in used:
            chosen[cluster] = colour
            used.add(colour)
    unused = (colour for colour in count() if colour not in used)
    colours = state.replay.colours.copy()
    for cluster in np.unique(state.assignment).tolist():
        colours[cluster] = chosen[cluster] if cluster in chosen else next(unused)
    return colours


def matched(states: Sequence[BeatState]) -> list[BeatState]:
    """The last method keeps the colours of its own replay, and the others follow it."""
    if any(state.kept is None for state in states):
        return list(states)
    done = [states[-1]]
    for state in reversed(states[:-1]):
        earlier = [each.colours[each.assignment] for each in done]
        done.append(replace(state, matched_colours=_colours(state, earlier)))
    return done[::-1]
