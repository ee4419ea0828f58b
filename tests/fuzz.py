"""A seeded fuzzer for everything that we parse, under a cap on time and memory.

    python -m tests.fuzz CASES [SEED]

Each case damages a good file and hands it to a command, which must give a result or one plain
message. A failing input is left in the current folder.
"""

import io
import random
import signal
import sys
import tempfile
import traceback
import warnings
import zipfile
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from openpyxl import Workbook

from app.files.lesson_file import encoded
from app.files.spreadsheet import csv_file
from app.lesson.lesson import Cut
from app.practice.answers_file import Origin
from tests.making import students
from ui.cli import main as dendrostep

SECONDS, MEMORY = 10, 4 * 2**30
PIECES = [
    *["0", "1", "-1", "1e308", "1e-320", "nan", "inf", "NA", "**", "..", "A", "C+E", "合計"],
    *"\"',;#%()[]{}+-*/^√²=≒.",
    *["\t", "\n", "\r", "\n\n", " ", "\0", "\ufeff", "\u202e", "\ufffe", "９", "٣", "9" * 400],
    *["(" * 150, "9^9^9", "null", "true", "[]", "merge", "cut", "Total", "@attribute", "@data"],
]
ANSWERS = (
    "action,first,second,value\ndistance,C,E,√200=14.1\nmerge,C,E,14.1\n"
    "update,C+E,A,sqrt((2*20^2+2*31.6^2-14.1^2)/3)\nupdate,C+E,B,65.8\nmerge,B,D,28.3\n"
    "merge,A,C+E,29.4\nmerge,A+C+E,B+D,67.3\ncut,2,A+C+E,\ncut,,B+D,40\n"
).encode()
TABLES = [
    "Scores\nNo,name,x,y,class\n1,Ann,70,90,a\n2,李,100,80,b\n3,Cy,50,90,a\n,Total,220,260,\n",
    "name;x;y\nA;1,5;40%\nB;2,5;1.000,5\nC;3;7\n",
    "\tA\tB\tC\nA\t0\t1\t4\nB\t1\t0\t3\nC\t4\t3\t0\n",
    "9\n3 7\n6 5 9\n11 10 2 8\n",
    "   A  B\nB  9   \nC  3  7\n",
    "3\nAlpha 0 1 4\nBeta 1 0 3\nGamma 4 3 0\n",
    "from,to,d\nA,B,1\nA,C,4\nB,C,3\n",
    "A(1, 2), B(3, 4), C(9, 9)",
    "@relation r\n@attribute x numeric\n@attribute c {1,2}\n@data\n1,1\n2,2\n5,1\n",
    "name\tx\tc\nstring\tcontinuous\tdiscrete\nmeta\t\tclass\nA\t1\t1\nB\t3\t2\nC\t9\t2\n",
    "3\tlabelled\nA\t0\nB\t1\t0\nC\t4\t3\t0\n",
    "#mega\n!Format DataType=Distance;\n[1] #A\n[2] #B\n[3] #C\n[1]\n[2] 1\n[3] 4 3\n",
]
TABLE_OPTIONS = [
    *[[]] * 6,
    *(["--input", kind] for kind in ("points", "distances", "pairs", "similarities", "squared")),
    ["--transpose"],
    ["--skip-incomplete"],
    ["--standardize"],
    ["--header", "2"],
    ["--labels", "3"],
]


def damaged(content, draw):
    content = bytearray(content)
    for _change in range(draw.choice([1, 1, 2, 4])):
        at = draw.randrange(len(content) + 1)
        end = at + draw.choice([0, 1, 1, 2, 5, 30])
        piece, source = draw.choice(PIECES).encode(), draw.randrange(len(content) + 1)
        content[at:end] = draw.choice(
            [
                piece,
                piece,
                b"",
                draw.randbytes(1),
                content[source : source + 20] * draw.choice([1, 40]),
            ]
        )
    return bytes(content)


def zipped(members):
    with zipfile.ZipFile(output := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return output.getvalue()


def damaged_zip(members, draw):
    """The container itself, or one of its members."""
    if draw.random() < 0.5:
        return damaged(zipped(members), draw)
    name = draw.choice([name for name in members if "theme" not in name])
    return zipped(members | {name: damaged(members[name], draw)})


def workbook_members():
    book = Workbook()
    for row in (["name", "x", "y"], ["A", 1, 2.5], ["B", 3, 4], ["C", 9, "=1+1"], ["D", 4, 4]):
        book.active.append(row)
    book.save(output := io.BytesIO())
    with zipfile.ZipFile(output) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def cases(draw):
    """A file's name and content, and the command that reads it, for ever."""
    book, lesson = workbook_members(), encoded(students(cut=Cut(2)))
    saved = ANSWERS + csv_file(Origin(lesson=students(), exercise=("homework",)).rows())
    handed_in = {"Ann_1_assignsubmission_file/a.csv": ANSWERS, "b.csv": saved}
    check = ["check", "--json", "--answers"]
    while True:
        table = draw.choice(TABLES).encode(draw.choice(["utf-8"] * 4 + ["cp932", "utf-16"]))
        command = draw.choice(["linkage", "steps"])
        yield "table.csv", damaged(table, draw), [command, *draw.choice(TABLE_OPTIONS)]
        yield "book.xlsx", damaged_zip(book, draw), ["linkage"]
        yield "a.dendrostep", damaged(lesson, draw), [draw.choice(["steps", "cut", "describe"])]
        yield "answers.csv", damaged(draw.choice([ANSWERS, saved]), draw), check
        total = "".join(draw.choices([*PIECES, "2", "3.5", "sqrt", "min"], k=draw.randint(1, 7)))
        rows = [["action", "first", "second", "value"], ["merge", "C", "E", total]]
        yield "sum.csv", csv_file(rows), ["check", "--example", "students", "--answers"]
        yield "class.zip", damaged_zip(handed_in, draw), check


def failure(path, words):
    """What is wrong with the command's response to the file, if anything."""
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("error", RuntimeWarning)
                status = dendrostep([*words, str(path)])
        except Exception:
            return traceback.format_exc()
    if status == 2 and not err.getvalue().strip():
        return "refused with no message"
    return "" if status == 2 or out.getvalue() else "no result"


def failures(count, seed, folder, before_each=lambda: None):
    for _number, (name, content, words) in zip(
        range(count), cases(random.Random(seed)), strict=False
    ):
        (path := folder / name).write_bytes(content)
        before_each()
        if problem := failure(path, words):
            yield name, content, words, problem


def main(count, seed=0):
    import resource

    def too_slow(*_details):
        raise RuntimeError(f"more than {SECONDS} s")

    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    signal.signal(signal.SIGALRM, too_slow)
    seen = set()
    with tempfile.TemporaryDirectory() as folder:
        found = failures(count, seed, Path(folder), lambda: signal.alarm(SECONDS))
        for name, content, words, problem in found:
            if (place := tuple(problem.splitlines()[-4:-1])) not in seen:
                seen.add(place)
                Path(kept := f"failure-{len(seen)}-{name}").write_bytes(content)
                print("dendrostep", *words, kept, f"\n{problem[-700:]}")
    print(f"{count} cases: {len(seen)} kinds of failure")
    return bool(seen)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
