"""Answering in the window at the end of a long Ward script, with every row written."""

import sys
from dataclasses import replace
from functools import partial

from app.practice.entries import Entry, typed
from app.practice.exercise import Exercise
from benchmarks.inputs import dataset, points
from benchmarks.probe import report

SIZES = 8, 20, 50


def script(replay):
    """Worked from cells rounded as on the screen, so that the marker has habits to search."""
    tree, text, entries = replay.tree, replay.numbers.text, []
    cells = {}

    def cell(a, b):
        return cells.get((max(a, b), min(a, b))) or float(text(replay.history.distance(a, b)))

    for merge in range(tree.items - 1):
        (a, b), union = tree.pair(merge), tree.items + merge
        entries.append(Entry("merge", a, b, typed(text(cell(a, b)))))
        for k in tree.clusters(merge + 1).tolist():
            if k != union:
                n_k, n_a, n_b = tree.sizes[[k, a, b]]
                total = (n_k + n_a) * cell(k, a) ** 2 + (n_k + n_b) * cell(k, b) ** 2
                value = typed(text(((total - n_k * cell(a, b) ** 2) / (n_k + n_a + n_b)) ** 0.5))
                cells[union, k] = value.value
                entries.append(Entry("update", union, k, value))
    return entries


def main(items, seed):
    from benchmarks.ours import load, timed_window
    from benchmarks.waits import watched

    window, timed = timed_window()
    timed(window.show)
    window.warm_up.start()
    timed(load, window, dataset((points("random", items, seed=seed) * 100).round()))
    *begun, update, last = script(window.session.replay)
    answering, figures = window.answering, {}

    def step(name, change):
        figures[name] = watched(window, partial(answering.do, change))

    def begin(mode):
        watched(window, partial(window.session.set_mode, mode))
        watched(window, partial(answering.do, lambda old: replace(old, entries=tuple(begun))))

    begin("practise")
    step("A wrong answer in practice", lambda old: old.answered(str(update.value.value + 7)))
    step("A right one", lambda old: old.answered(update.value.text))
    begin("homework")
    step("An entry of homework", lambda old: old.answered(update.value.text))
    step("Undo", Exercise.undone)
    step("Check", lambda old: replace(old, entries=(*begun, update, last)).checked())
    step("Move through the marks", lambda old: old.moved(-1, 0))
    figures["Switch scale"] = watched(window, partial(window.session.set_scale, "squared"))
    report(**figures)


def answers(options):
    from benchmarks.__main__ import line, probe, shown, table

    table("Answering, with the longest freeze in brackets", "What", *(f"{n} items" for n in SIZES))
    runs = [probe("answers", items, options.seed) for items in SIZES]
    for name in runs[0]:
        line(name, *("{} ({})".format(*map(shown, run[name])) for run in runs))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
