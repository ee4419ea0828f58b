import csv
import io
import json
import os
import sys
import zipfile
from pathlib import Path

import openpyxl
import pytest

from app.classroom import submissions
from app.practice.script_report import percent

HEADER = "action,first,second,value\n"
RIGHT = HEADER + "merge,C,E,14.1\nmerge,B,D,28.3\nmerge,A,C+E,29.4\nmerge,A+C+E,B+D,67.3\n"
WRONG = HEADER + "merge,C,E,20\n"


def moodle(name, number, file):
    return f"{name}_{number}_assignsubmission_file/{file}"


def zipped(files, encoding=None):
    class Unflagged(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):
            return self.filename.encode(encoding), self.flag_bits

    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr((Unflagged if encoding else zipfile.ZipInfo)(name), text, 8)
    return content.getvalue()


CLASS = {
    moodle("Ann Lee", 1, "a.csv"): RIGHT,
    moodle("Ann Lee", 1, "~$a.xlsx"): "lock",
    moodle("Ann Lee", 1, "photo.jpg"): "photo",
    moodle("Bo", 2, "a.csv"): WRONG + "# name,=Bo Chen,,\n",
    moodle("Cy", 3, "scan.pdf"): "%PDF",
    moodle("Di", 4, "all.zip"): zipped({"deep/a.csv": RIGHT}),
    moodle("Ed", 5, ""): "",
    moodle("Eve", 8, ".DS_Store"): "",
    moodle("Flo", 6, "a.csv"): HEADER + "merge,C,Z,1\n# name: Flo Ray\n",
    moodle("能登 太郎", 7, "表.csv"): HEADER + "merge,C,E,14.1\n",
    "late/gus.csv": RIGHT,
    "__MACOSX/late/._gus.csv": "fork",
    ".DS_Store": "",
}
GRADES = [
    ("Ann Lee", "right", "1", ""),
    ("'=Bo Chen", "wrong", "0", "other-metric"),
    ("Cy", "unreadable", "0", ""),
    ("Di", "right", "1", ""),
    ("Ed", "unreadable", "0", ""),
    ("Eve", "unreadable", "0", ""),
    ("Flo Ray", "unreadable", "0", ""),
    ("gus.csv", "right", "1", ""),
    ("能登 太郎", "incomplete", "0.25", ""),
]


def unpack(files, folder="class"):
    for name, text in files.items():
        (path := Path(folder, name)).parent.mkdir(parents=True, exist_ok=True)
        if name.endswith("/"):
            path.mkdir()
        else:
            path.write_bytes(text.encode() if isinstance(text, str) else text)


def book(name="g.csv"):
    return list(csv.DictReader(Path(name).read_text("utf-8-sig").splitlines()))


@pytest.mark.parametrize("form", ["folder", None, "utf-8", "cp932"])
def test_every_submission_gets_a_row(command, form):
    if form == "folder":
        unpack(CLASS, "class.zip")
    else:
        Path("class.zip").write_bytes(zipped(CLASS, form))
    status, out, err = command("check", "--answers", "class.zip", "--grades", "g.csv", "--json")
    rows = book()
    assert [
        (r["student"], r["status"], r["score"], r["mistakes"].split(" ")[0]) for r in rows
    ] == GRADES
    assert all(row["note"] for row in rows if row["status"] == "unreadable")
    assert [json.loads(line)["file"] for line in out.splitlines()] == [row["file"] for row in rows]
    assert (status, "photo.jpg" in err, "Files: 9" in err) == (2, True, True)


def test_the_gradebook_may_lie_in_the_folder_but_never_replaces_answers(command):
    unpack({"a.csv": RIGHT, "b.csv": WRONG, "01-sheet.pdf": "%PDF", "01-data.csv": "x\n1\n"})
    for _again in range(2):
        assert command("check", "--answers", "class", "--grades", "class/g.csv")[0] == 1
        assert len(book("class/g.csv")) == 2
    status, out, err = command("check", "--answers", "class", "--grades", "class/b.csv")
    assert (status, out, "also an input" in err) == (2, "", True)
    assert Path("class/b.csv").read_text() == WRONG


@pytest.mark.parametrize(("word", "count"), [("Participant", 1), ("参加者", 1), ("Partaidea", 2)])
def test_anonymous_marking_neither_flags_nor_reveals_a_signed_name(command, word, count):
    unpack({moodle(word, n, "a.csv"): RIGHT + f"# name,Kim {n}\n" for n in range(count)})
    out = command("check", "--answers", "class", "--grades", "g.csv")[1]
    assert [row["student"] for row in book()] == [f"{word} {n}" for n in range(count)]
    assert "Kim" not in out + str(book())
    assert "another name" not in out


def test_one_huge_file_is_one_row_and_too_many_are_refused(command, monkeypatch):
    Path("c.zip").write_bytes(zipped({"a.csv": RIGHT, "b.csv": " " * 10**7 + " ", "c.zip": "no"}))
    command("check", "--answers", "c.zip", "--grades", "g.csv")
    assert [row["status"] for row in book()] == ["right", "unreadable", "unreadable"]
    assert "larger than 10 MB" in book()[1]["note"]
    for limit, value in (("MOST_FILES", 2), ("MOST_IN_ALL", 0)):
        with monkeypatch.context() as patch:
            patch.setattr(submissions, limit, value)
            status, out, err = command("check", "--answers", "c.zip")
        assert (status, out, "Mark it in parts" in err) == (2, "", True)


def test_answers_that_name_no_problem_say_what_they_were_marked_against(command):
    unpack({"a.csv": RIGHT, "b.csv": HEADER + "merge,A,B,3.217\n", "c.csv": HEADER + "merge,P,Q,1"})
    assert "taken to be for the five students" in command("check", "--answers", "class/a.csv")[1]
    assert (
        "taken to be"
        not in command("check", "--example", "students", "--answers", "class/a.csv")[1]
    )
    for name in ("class/b.csv", "class/c.csv"):
        status, out, err = command("check", "--answers", name)
        assert (status, out, "Give their data" in err) == (2, "", True)


@pytest.mark.skipif(sys.platform != "linux", reason="needs names that are any bytes")
@pytest.mark.parametrize(
    "words",
    ["export -o a.html", "export -o a.tex", "export -o a.svg", "sheet --format html -o w", "steps"],
)
def test_a_name_in_shift_jis_is_a_title_like_any_other(command, words):
    name = os.fsdecode("成績.csv".encode("cp932"))
    Path(name).write_text("name,x\nA,1\nB,2\nC,5\n")
    assert command(*words.split(), name)[0] == 0
    for path in [*Path().glob("a.[ht]*"), *Path().glob("w/*.html")]:
        assert "成績" in path.read_text("utf-8")


@pytest.mark.skipif(sys.platform != "linux", reason="needs names that are any bytes")
def test_answers_named_in_shift_jis_are_graded(command):
    unpack({os.fsdecode(moodle("山田", 1, "解答.csv").encode("cp932")): RIGHT}, "組")
    assert command("check", "--answers", "組", "--grades", "g.csv")[0] == 0
    assert (book()[0]["student"], book()[0]["file"]) == (
        "山田",
        "組/" + moodle("山田", 1, "解答.csv"),
    )


def test_a_template_moved_to_the_right_keeps_its_name_and_problem(command):
    rows = [HEADER, "# name,Kim,seen\n", "merge,A,B,1\n", "# problem W5P-7001\n"]
    unpack({"a.csv": "".join("," + row for row in rows)})
    command("check", "--answers", "class", "--grades", "g.csv", "--method", "single")
    assert (book()[0]["student"], book()[0]["problem"]) == ("Kim", "W5P-7001")
    assert (book()[0]["status"], "Single" in book()[0]["note"]) == ("wrong", True)


def test_an_uncalculated_formula_is_never_a_blank(command):
    for name, formula in (("a.xlsx", "=SQRT(400)"), ("b.xlsx", "=F1*2")):
        workbook = openpyxl.Workbook()
        for row in (HEADER.strip().split(","), ["merge", "C", "E", formula]):
            workbook.active.append(row)
        workbook.save(name)
    command("check", "--answers", "a.xlsx", "b.xlsx", "--grades", "g.csv")
    assert [row["status"] for row in book()] == ["wrong", "unreadable"]
    assert "has no result" in book()[1]["note"]


def test_a_given_matrix_of_squares_is_marked_with_ward(command, tmp_path):
    (tmp_path / "d.csv").write_text(",A,B,C\nA,0,2,20\nB,2,0,35\nC,20,35,0\n", encoding="utf-8")
    for value, status in (("36", "right"), ("37.3", "wrong")):
        rows = f"action,first,second,value\nmerge,A,B,2\nmerge,A+B,C,{value}\n"
        (tmp_path / "a.csv").write_text(rows, encoding="utf-8")
        words = [
            "--input",
            "squared",
            "--method",
            "ward",
            "--json",
            "--answers",
            tmp_path / "a.csv",
        ]
        result = json.loads(command("check", str(tmp_path / "d.csv"), *map(str, words))[1])
        assert (result["status"], result["scale"]) == (status, "squared")
    assert result["rows"][1]["mistakes"] == ["wrong-sign"]


def test_a_copied_file_stays_under_the_name_of_whoever_handed_it_in(command):
    signed = RIGHT + "# name: Amy Müller\n"
    folders = enumerate(["Amy Muller", "Dev Patel"])
    unpack({moodle(name, number, "a.csv"): signed for number, name in folders})
    _status, printed, noted = command("check", "--answers", "class", "--grades", "g.csv")
    assert [row["student"] for row in book()] == ["Amy Müller", "Dev Patel"]
    assert ["“Amy Müller”" in row["note"] for row in book()] == [False, True]
    assert "With a warning: 1" in printed
    assert "“Amy Müller”" in noted


def test_a_name_that_is_also_a_classmates_gives_way_to_the_folders(command):
    signed = {"Ann Lee": "Ann", "Ann Wu": "Ann", "Li Wei": "Li Wei Chen", "Li Wei Chen": ""}
    folders = enumerate(signed.items())
    unpack({moodle(name, at, "a.csv"): f"{RIGHT}# name,{own}\n" for at, (name, own) in folders})
    command("check", "--answers", "class", "--grades", "g.csv")
    assert sorted((row["student"], "name in the file" in row["note"]) for row in book()) == [
        (name, bool(own)) for name, own in signed.items()
    ]


def test_scores_that_should_not_be_taken_on_trust_bring_a_warning(command):
    pairs = HEADER + "merge,C,E,{0}\nmerge,B,D,{0}\nmerge,A,C+E,{0}\n# problem W5P-1234\n"
    files = {moodle("Al", 1, "a.csv"): RIGHT, moodle("Al", 1, "a (1).csv"): WRONG}
    files |= {moodle("Bo", 2, "a.csv"): pairs.format(""), moodle("Cy", 3, "a.csv"): pairs.format(0)}
    unpack(files | {"d/answers.csv": RIGHT, "e/answers.csv": RIGHT})
    command("check", "--answers", "class", "--grades", "g.csv")
    warnings = "Another row", "no heights", "None of its numbers"
    assert [[each for each in warnings if each in row["note"]] for row in book()] == [
        *([warnings[at]] for at in (0, 0, 1, 2)),
        [],
        [],
    ]


def test_no_student_is_lost_for_naming_a_file_like_one_of_the_set(command):
    unpack({"Hal/01-data.csv": RIGHT, "Ivy/01-sheet.pdf": "%PDF", "01-data.csv": "x\n1\n2\n"})
    command("check", "--answers", "class", "--grades", "g.csv")
    assert [(Path(row["file"]).parent.name, row["status"]) for row in book()] == [
        ("Hal", "right"),
        ("Ivy", "unreadable"),
    ]


def test_a_score_is_a_short_number_and_a_rounded_percentage(command):
    Path("t.csv").write_text("name,x\nP,0\nQ,1\nR,5\nS,20\n")
    Path("a.csv").write_text(HEADER + "merge,P,Q,1\nmerge,P+Q,R,4\n")
    words = "check", "t.csv", "--method", "single", "--answers", "a.csv", "--grades", "g.csv"
    assert "67%" in command(*words)[1]
    assert book()[0]["score"] == "0.6667"
    assert [percent(score) for score in (0.125, 0.999, 1)] == [13, 99, 100]


def test_a_zips_member_without_a_name_is_one_unreadable_row(command):
    content = zipped({"a.csv": RIGHT, "zz.csv": RIGHT})
    Path("c.zip").write_bytes(content.replace(b"zz.csv", b"\0z.bin"))
    command("check", "--answers", "c.zip", "--grades", "g.csv")
    assert sorted(row["status"] for row in book()) == ["right", "unreadable"]
