"""Have simulated students hand in their work, and count how often the marker misjudges it.

The product only sets the generated problems, and marks files through `dendrostep check --json`.
Half of the students are honest and half make one mistake; student_scripts.py says what counts.
"""

import argparse
import csv
import io
import json
import random
import sys
import tempfile
from collections import Counter, defaultdict
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from scripts.student_data import any_homework
from scripts.student_scripts import honest_script, mistaken_script
from ui import cli

CLASS_SIZE = 20
# Each figure: what is counted, among whom, and the least and the most that its share may be.
TARGETS = [
    ("marked wrong", "honest", 0, 0.001),
    ("passed", "mistaken", 0, 0.001),
    ("unclear", "with decimals", 0, 0.01),
    ("named", "nameable", 0.98, 1),
    ("misnamed", "mistaken", 0, 0.01),
]
# "blamed" is a mistaken script in which a sound row, before or after a slip, is marked wrong.
FAULTS = ("marked wrong", "unclear", "passed", "unnamed", "misnamed", "blamed")
HONEST = ("honest", "marked wrong", "with decimals", "unclear")
MISTAKEN = ("mistaken", "passed", "excused", "nameable", "named", "misnamed", "blamed")


def as_csv(table):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(table)
    return text.getvalue()


def options_for(homework, data="data.csv"):
    kind = "points" if homework.has_points else "distances"
    source = ["--problem", homework.code] if homework.code else [data, "--input", kind]
    return [*source, "--method", homework.method, "--scale", homework.scale]


def check(homework, tables):
    """The product's report on each answers table."""
    with tempfile.TemporaryDirectory() as folder:
        data, *files = (str(Path(folder, f"{n}.csv")) for n in range(len(tables) + 1))
        for file, table in zip([data, *files], [homework.table(), *tables], strict=True):
            Path(file).write_text(as_csv(table), encoding="utf-8")
        words = ["check", *options_for(homework, data), "--lang", "en", "--json"]
        with redirect_stdout(io.StringIO()) as output, redirect_stderr(io.StringIO()) as notes:
            cli.main([*words, "--answers", *files])
    reports = {report["file"]: report for report in map(json.loads, output.getvalue().splitlines())}
    if len(reports) < len(files):
        raise RuntimeError(f"{homework}: {notes.getvalue()}")
    return [reports[file] for file in files]


def judge(script, report):
    """The columns in which this script counts."""
    marks, status = report["rows"], report["status"]
    if not script.mistake.name:
        right = status == "right" and report["score"] == 1
        faulted = any(mark["verdict"] == "wrong" for mark in marks)
        return {
            "honest": True,
            "marked wrong": faulted or (not right and status != "unclear"),
            "with decimals": script.keeps_decimal,
            "unclear": script.keeps_decimal and status == "unclear",
        }
    passed = status in ("right", "incomplete")
    if passed and script.looks_honest():
        return {"excused": True}
    silent = [[], ["not-closest"]] if script.unseen else [[]]
    telling = [m for at, m in enumerate(marks) if at >= script.changed or m["verdict"] != "unclear"]
    names = next((mark["mistakes"] for mark in telling if mark["mistakes"] not in silent), [])
    named = any(map(script.explained_by, names))
    one_row = (
        script.mistake.at is not None and not script.unseen and script.mistake.name != "wrong-cut"
    )
    sound = marks[: script.changed] + (marks[script.changed + 1 :] if one_row else [])
    return {
        "mistaken": True,
        "passed": passed,
        "nameable": script.nameable,
        "named": script.nameable and named,
        "unnamed": script.nameable and not names and not passed,
        "misnamed": bool(names) and not named,
        "blamed": any(mark["verdict"] == "wrong" for mark in sound),
        "diagnosed": bool(names),
        "names": len(names),
    }


def describe(number, faults, script, table, report):
    """All that is needed to mark a script again."""
    homework = script.homework
    lines = [f"== student {number}: {', '.join(faults)} ({report['status']}; {homework.source})"]
    lines += [" ".join(["dendrostep check", *options_for(homework)]), str(script.habits)]
    if script.mistake.name:
        lines.append(f"{script.mistake}, first seen in row {script.changed + 2}")
    notes = [f"{m['verdict']} {m['expected']} {' '.join(m['mistakes'])}" for m in report["rows"]]
    notes = [report.get("error", ""), *notes] + [""] * len(table)
    rows = zip(as_csv(table).splitlines(), notes, strict=False)
    lines += [as_csv(homework.table()), *(f"{row:40} {note}".rstrip() for row, note in rows)]
    return "\n".join(lines) + "\n"


class Results:
    def __init__(self):
        self.total, self.failures = Counter(), []
        self.groups = defaultdict(lambda: defaultdict(Counter))

    def add(self, script, counts):
        habits, mistake = script.habits, script.mistake
        groups = {"Route": habits.route, "Data": script.homework.source}
        groups["Method"] = script.homework.method
        if mistake.name:
            groups["Mistake"] = mistake.name + (", habit" if mistake.at is None else ", slip")
        counts = {column: int(count) for column, count in counts.items()}
        self.total.update(counts)
        for title, name in groups.items():
            self.groups[title][name].update(counts)

    def share(self, what, among):
        return self.total[what] / max(self.total[among], 1)

    @property
    def passed(self):
        return all(low <= self.share(what, among) <= high for what, among, low, high in TARGETS)

    def print(self):
        for title, groups in self.groups.items():
            columns = MISTAKEN if title == "Mistake" else HONEST + MISTAKEN
            print(f"{title:22}", *columns, sep="  ")
            for name, counts in sorted(groups.items()):
                print(f"{name:22}", *(f"{counts[c]:{len(c)}}" for c in columns), sep="  ")
            print()
        for what, among, low, high in TARGETS:
            goal = f"at least {low:.0%}" if low else f"at most {high:.1%}"
            counts = f"{self.total[what]} of {self.total[among]} {among}"
            print(f"{what:13}{self.share(what, among):7.2%}  {counts}; {goal}")
        excused = self.total["excused"]
        gross = (self.total["passed"] + excused) / max(self.total["mistaken"] + excused, 1)
        print(f"Excused: {excused}; with them, {gross:.2%} of mistaken scripts passed.")
        print(f"Names in a diagnosis: {self.share('names', 'diagnosed'):.2f}.")
        print("Passed." if self.passed else "Failed.")


def simulate(students, seed, faults=FAULTS):
    results = Results()
    for start in range(0, students, CLASS_SIZE):
        rng = random.Random(f"{seed}/{start}")
        homework = any_homework(rng)
        numbers = range(start, start + CLASS_SIZE)
        scripts = [(mistaken_script if n % 2 else honest_script)(rng, homework) for n in numbers]
        tables = [script.table(rng) for script in scripts]
        marked = zip(range(start, students), scripts, tables, check(homework, tables), strict=False)
        for number, script, table, report in marked:
            counts = judge(script, report)
            results.add(script, counts)
            if found := [fault for fault in faults if counts.get(fault)]:
                results.failures.append(describe(number, found, script, table, report))
    return results


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--failures",
        nargs="*",
        choices=[*FAULTS, "excused"],
        help="print each misjudged script, or those of the kinds given",
    )
    options = parser.parse_args()
    results = simulate(options.students, options.seed, options.failures or FAULTS)
    if options.failures is not None:
        print(*results.failures, sep="\n")
    results.print()
    return 0 if results.passed else 1


if __name__ == "__main__":
    sys.exit(main())
