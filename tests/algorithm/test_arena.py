from types import SimpleNamespace

import pytest

from algorithm.arena import Arena


def late_thread(target, args):
    """As late as a thread can be: it works only when it is waited for."""
    return SimpleNamespace(start=lambda: None, join=lambda: target(*args))


@pytest.mark.parametrize("late", [False, True])
@pytest.mark.parametrize("count", [300, 2500])
def test_touching_pages_ahead_never_overwrites_a_piece(late, count, monkeypatch):
    monkeypatch.setattr("algorithm.arena._STRETCH", 1024)
    if late:
        monkeypatch.setattr("algorithm.arena.Thread", late_thread)
    arena = Arena(20 * count)
    for _piece in range(20):
        start = arena.allot(count)
        arena.values[start : start + count] = 1
    assert arena.values.sum() == 20 * count
