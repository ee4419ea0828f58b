"""Measure Dendrostep beside its baselines, and print the tables of docs/performance.md.

    python -m benchmarks [--orange PYTHON] [--seed S] [--repeats N] [PART...]

Every sample is a fresh process: Qt off screen at 1280×800, one BLAS thread.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from argparse import ArgumentParser
from pathlib import Path
from statistics import median

from algorithm.methods import METHODS
from benchmarks.answers import answers
from benchmarks.classes import classes
from benchmarks.freezes import freezes
from benchmarks.inputs import points, write_csv
from benchmarks.linkage import linkage
from benchmarks.marking import marking
from benchmarks.meaning import meaning
from benchmarks.page import page
from benchmarks.tables import tables

ROOT = Path(__file__).parent.parent
PAPER = (
    "action,first,second,value merge,C,E,14.1 update,CE,A,{} update,CE,B,65.8 update,CE,D,57.2 "
    "merge,B,D,28.3 update,BD,A,32.7 update,BD,CE,72.8 merge,A,CE,29.4 update,ACE,BD,67.3 "
    "merge,ACE,BD,67.3"
)


def spawn(*words, python=sys.executable):
    """The process's output, and how long it took."""
    settings = {
        "QT_QPA_PLATFORM": "offscreen",
        "OMP_NUM_THREADS": "1",
        "OPENBLAS_NUM_THREADS": "1",
        "LANGUAGE": "en",
        "PYTHONDONTWRITEBYTECODE": "",
    }
    with tempfile.TemporaryDirectory() as home:
        start = time.time()
        settings |= {"XDG_CONFIG_HOME": home, "SPAWNED": repr(start)}
        done = subprocess.run(
            [python, *map(str, words)],
            capture_output=True,
            text=True,
            cwd=ROOT,
            env=os.environ | settings,
            check=False,
        )
        seconds = time.time() - start
    if done.returncode and "Traceback" in done.stderr:
        sys.exit(done.stderr)
    return done.stdout, seconds


def probe(module, *words, **where):
    return json.loads(spawn("-m", f"benchmarks.{module}", *words, **where)[0].splitlines()[-1])


def shown(seconds):
    return (
        f"{seconds:.2f} s"
        if seconds >= 1
        else f"{seconds * 1000:.{0 if seconds >= 0.02 else 1}f} ms"
    )


def line(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def table(title, *headers):
    print(f"\n### {title}\n")
    line(*headers)
    print("|---" * len(headers) + "|")


def window(options):
    table("Beside Orange", "What", "Dendrostep", "Orange", "Ratio")
    names = {
        "start": "Process start to five items painted",
        "tree": "Data to finished tree",
        "memory": "Peak memory",
        "cut": "Moving the cut",
    }
    for items in (5, 150, 1000, 5000):
        ours, theirs = [], []
        # The first round only warms the disk cache.
        for _round in range(options.repeats + (items == 5)):
            ours.append(probe("ours", items, options.seed))
            theirs += (
                [probe("orange", items, options.seed, python=options.orange)]
                if options.orange
                else []
            )
        for key in {5: ["start"], 5000: ["tree", "memory", "cut"]}.get(items, ["tree"]):
            figures = [
                median(run[key] for run in runs[-options.repeats :])
                for runs in (ours, theirs)
                if runs
            ]
            texts = [f"{value:.0f} MiB" if key == "memory" else shown(value) for value in figures]
            ratio = [f"{figures[0] / figures[1]:.2f}"] if theirs else ["–", "–"]
            line(names[key] + f", {items:,} items" * (items > 5), *texts, *ratio)


def frames(options):
    table("A step or a jump, 95th percentile", "Data", "Dendrostep", "Bare panels", "Ratio")
    cases = [("random", items, "ward") for items in (5, 100, 1000, 10_000)]
    for kind, items, method in [
        *cases,
        ("clustered", 10_000, "single"),
        ("survey", 10_000, "average"),
    ]:
        got = probe("frames", kind, items, method, options.seed)
        line(
            f"{items:,} {kind}, {method}",
            shown(got["ours"]),
            shown(got["bare"]),
            f"{got['ours'] / got['bare']:.2f}",
        )


def engine(options):
    table(
        "The engine, on random points in 2 dimensions",
        "Method",
        "Items",
        "Dendrostep",
        "SciPy",
        "Ratio",
        "Ratio to fastcluster",
    )
    for method in METHODS:
        for items in (5000, 10_000):
            got = probe("engine", "random", items, 2, method, options.seed, options.repeats, "all")
            ratios = (
                f"{got['ours'] / got[peer]:.2f}" if peer in got else "–"
                for peer in ("scipy", "fastcluster")
            )
            line(method, f"{items:,}", shown(got["ours"]), shown(got["scipy"]), *ratios)


def shapes(options):
    kinds = ("clustered", "sorted", "chain", "survey", "identical", "matrix")
    table(
        "Other inputs of 5,000 items, as multiples of random points",
        "Method",
        "Dimensions",
        "Random",
        "Ratio to SciPy",
        *kinds,
        "10,000 items",
        "SciPy at 10,000",
    )
    for method in METHODS:
        for dimensions in (2, 50):

            def run(kind, items=5000, peers="alone", method=method, dimensions=dimensions):
                words = kind, items, dimensions, method, options.seed, options.repeats, peers
                return probe("engine", *words)

            base, doubled = (run("random", items, "scipy") for items in (5000, 10_000))
            others = [*map(run, kinds), doubled]
            multiples = (f"{each['ours'] / base['ours']:.1f}" for each in others)
            line(
                method,
                dimensions,
                shown(base["ours"]),
                f"{base['ours'] / base['scipy']:.2f}",
                *multiples,
                f"{doubled['scipy'] / base['scipy']:.1f}",
            )


def commands(options):
    ours = ("-m", "ui.cli")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        large = write_csv(folder / "large.csv", points("random", 10_000, 4, options.seed))
        table("Other commands, as whole processes", "Command", "Five students", "10,000 × 4")
        for words in (
            "cut --clusters 3",
            *(f"export -o a.{end}" for end in ("pdf", "html", "tex", "png", "svg", "nwk")),
            "export --slides -o a.pdf",
        ):
            split = words.replace("a.", f"{folder}/a.").split()
            line(f"`{words}`", *(shown(spawn(*ours, *split, *given)[1]) for given in ([], [large])))
        line("`steps`", shown(spawn(*ours, "steps")[1]), "streams")
        line(
            "`sheet --variants 30`",
            shown(spawn(*ours, "sheet", "--seed", options.seed, "--variants", 30, "-o", folder)[1]),
            "–",
        )
        (answers := folder / "class").mkdir()
        for student in range(200):
            paper = PAPER.format(f"{29.4 + student % 5 * 0.3:.1f}").replace(" ", "\n")
            (answers / f"{student}.csv").write_text(paper)
        line("`check`, a class of 200", shown(spawn(*ours, "check", "--answers", answers)[1]), "–")


def waits(_options):
    sizes = (12, 300, 10_000)
    table(
        "Other waits in the window, with the longest freeze in brackets",
        "What",
        *(f"{items:,} items" for items in sizes),
    )
    runs = [probe("waits", items) for items in sizes]
    for name in runs[0]:
        line(
            name,
            *(
                f"{shown(run[name][0])} ({shown(run[name][1])})" if name in run else "–"
                for run in runs
            ),
        )


def memory(_options):
    got = probe("waits", "memory")
    table("Memory at 10,000 items", "What", "MiB")
    line("Peak, twice through the seven methods", f"{got['peak']:.0f}")
    line("Growth for each further hour of replay (1,500 beats)", f"{got['growth']:.1f}")


if __name__ == "__main__":
    parts = {
        part.__name__: part
        for part in (
            window,
            frames,
            engine,
            shapes,
            linkage,
            tables,
            commands,
            waits,
            freezes,
            memory,
            meaning,
            answers,
            meaning,
            classes,
            marking,
            page,
        )
    }
    parser = ArgumentParser("python -m benchmarks")
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument(
        "--orange", metavar="PYTHON", help="the Python of an environment with Orange 3"
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--repeats", type=int, default=3)
    chosen = parser.parse_args()
    for part in chosen.parts or parts:
        parts[part](chosen)
