"""Marking classes of simulated students, beside the first release doing the same."""

import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from scripts.simulate_students import as_csv, options_for
from scripts.student_data import any_homework
from scripts.student_scripts import honest_script, mistaken_script

RELEASE = "b85f284"
STUDENTS = 200


def cpu_seconds(source, words):
    before = os.times()
    settings = os.environ | {"PYTHONPATH": str(source), "OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, "-m", "ui.cli", *words]
    subprocess.run(command, cwd=source, env=settings, capture_output=True, check=False)
    return sum(os.times()[2:4]) - sum(before[2:4])


def write_class(folder, method, seed):
    """The words of `check` for a class, half of it mistaken, on six of the lecturer's points."""
    rng = random.Random(seed)
    homeworks = iter(lambda: any_homework(rng), None)
    wanted = method, "test scores", 6
    homework = next(h for h in homeworks if (h.method, h.source, len(h.values)) == wanted)
    folder.mkdir()
    for student in range(STUDENTS):
        script = (mistaken_script if student % 2 else honest_script)(rng, homework)
        # The release reads no cuts.
        rows = [row for row in script.table(rng) if row[0] != "cut"]
        (folder / f"{student}.csv").write_text(as_csv(rows), encoding="utf-8")
    data = folder.with_suffix(".csv")
    data.write_text(as_csv(homework.table()), encoding="utf-8")
    return ["check", *options_for(homework, str(data)), "--answers", str(folder)]


def marking(options):
    from benchmarks.__main__ import ROOT, line, shown, table

    table(f"Marking a class of {STUDENTS}: CPU time", "Method", "Now", "First release", "Ratio")
    with tempfile.TemporaryDirectory() as name:
        (release := Path(name, "release")).mkdir()
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", release], input=archive, check=True)
        for method in ("average", "ward"):
            words = write_class(Path(name, method), method, options.seed)
            samples = [
                [cpu_seconds(source, words) for source in (ROOT, release)]
                for _repeat in range(options.repeats)
            ]
            now, then = map(median, zip(*samples, strict=True))
            line(method, shown(now), shown(then), f"{now / then:.2f}×")
