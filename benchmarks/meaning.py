"""Interpreting a tree: silhouettes, `describe`, and moving the cut with each topic open."""

import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np

from algorithm.cut import membership
from app.lesson.findings import Findings
from app.lesson.lesson import Cut, Lesson
from app.lesson.replay import Replay
from app.lesson.topics import topics_for
from benchmarks.inputs import dataset, points, write_csv
from benchmarks.probe import report


def silhouettes(seed):
    """Both measure the distances. Ours also cuts the tree and finds the other criteria."""
    from sklearn.metrics import silhouette_score

    values = points("clustered", 5000, 4, seed)
    replay = Replay.of(Lesson(dataset(values)))
    cuts = [membership(replay.tree, 5000 - count) for count in range(2, 21)]
    start = time.perf_counter()
    ours = [choice.silhouette for choice in Findings(replay.space, replay.history).choices()]
    middle = time.perf_counter()
    theirs = [silhouette_score(values, cut) for cut in cuts]
    end = time.perf_counter()
    assert np.allclose(ours, theirs)
    report(ours=middle - start, theirs=end - middle)


def cuts(items, seed):
    """For each topic: the median move with all panels repainted, and the longest freeze."""
    from benchmarks.ours import load, timed_window
    from benchmarks.waits import watched

    window, timed = timed_window()
    window.warm_up.start()
    timed(load, window, dataset(points("clustered", items, 4, seed)), "average")
    session, figures = window.session, {}
    _wait, opening = watched(window, partial(session.set_mode, "interpret"))
    for topic in topics_for(session.lesson.data, "average"):
        first = watched(window, partial(session.set_topic, topic))
        moves = [watched(window, partial(session.cut, Cut(k))) for k in (*range(2, 21), 50, 500, 3)]
        freeze = max(opening, *(longest for _wait, longest in (first, *moves)))
        figures[topic], opening = (median(wait for wait, _longest in moves), freeze), 0
    report(**figures)


def meaning(options):
    from benchmarks.__main__ import line, probe, shown, spawn, table

    table("Interpreting", "What", "Dendrostep", "Baseline", "Ratio")

    def compare(name, ours, theirs):
        line(name, shown(ours), shown(theirs), f"{ours / theirs:.3g}×")

    got = probe("meaning", "silhouettes", options.seed)
    compare("Silhouettes, k = 2 to 20, 5,000 items, beside scikit-learn", *got.values())
    with tempfile.TemporaryDirectory() as folder:
        for items in (50, 5000, 10_000):
            path = write_csv(Path(folder) / "t.csv", points("clustered", items, 4, options.seed))
            commands = ("cut",), ("describe",), ("describe", "--json")
            rounds = [
                [spawn("-m", "ui.cli", *words, path, "--clusters", 4)[1] for words in commands]
                for _round in range(options.repeats)
            ]
            cut, *described = np.median(rounds, axis=0)
            for words, seconds in zip(commands[1:], described, strict=True):
                compare(f"`{' '.join(words)}` beside `cut`, {items:,} items", seconds, cut)
    table("Moving the cut, with the longest freeze in brackets", "Topic", "1,000 items", "10,000")
    runs = [probe("meaning", "cuts", items, options.seed) for items in (1000, 10_000)]
    for topic in runs[0]:
        line(topic, *("{} ({})".format(*map(shown, run[topic])) for run in runs))


if __name__ == "__main__":
    {"silhouettes": silhouettes, "cuts": cuts}[sys.argv[1]](*map(int, sys.argv[2:]))
