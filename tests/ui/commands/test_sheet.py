import csv
import json
import os
import shutil
from pathlib import Path

import pytest

from app.handouts.seal import seal_of

OWN = "name,x,y\nAmy,1,2\nBen,2,2.5\nCho,7,9\nDev,8,7.5\n"
LONG = (
    "name,x\nKita-Kyushu city,1\nHigashi-Osaka city,2.5\nNishinomiya city,7\nSagamihara city,15\n"
)
# As version 0.1 wrote it.
OLD_TEMPLATE = "action,first,second,value\nmerge,,,\nupdate,,,\nmerge,,,\n# problem {},,,\n"


@pytest.fixture
def sheet(command):
    def run(*words, folder="w"):
        return command("sheet", "--format", "tex", "-o", folder, *words)

    return run


def held(folder="w"):
    paths = sorted(Path(folder).rglob("*"))
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in paths if path.is_file()
    }


def edit(name, old, new):
    text = Path(name).read_text("utf-8")
    assert old in text
    Path(name).write_text(text.replace(old, new, 1), "utf-8")
    return Path(name).read_bytes()


@pytest.mark.parametrize("force", [[], ["--force"]])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("merge,,,", "merge,A,B,"),
        ("# name,", "# name,Kim"),
        ("A,B,", "A,B,3"),
        ("cut,3,", "cut,3,A"),
    ],
)
def test_more_variants_leave_a_filled_template_alone(sheet, old, new, force):
    sheet("--seed", 7)
    work = edit("w/01-answers-template.csv", old, new)
    status, _out, err = sheet("--seed", 7, "--variants", 2, *force)
    assert (status, held()["01-answers-template.csv"], len(held())) == (0, work, 8)
    assert "01-answers-template.csv" in err


def test_an_edited_sheet_is_left_alone_and_the_rest_renewed(sheet):
    sheet("--seed", 7, "--variants", 2)
    work = edit("w/01-sheet.tex", "Name", "Your name")
    assert "2 variants" in sheet("--seed", 7, "--title", "Week 5")[2]
    assert held()["01-sheet.tex"] == work
    assert all(b"Week 5" in held()[name] for name in ("01-key.tex", "02-sheet.tex"))


@pytest.mark.parametrize(
    "other", [[8], [7, "--method", "single"], [7, "--scale", "squared"], [7, "--items", 4]]
)
def test_other_problems_are_refused_or_replaced_whole(sheet, other):
    sheet("--seed", 7, "--variants", 2)
    Path("w/notes.txt").write_text("mine")
    Path("w/09-key.pdf").write_text("mine")
    work, before = edit("w/02-answers-template.csv", "merge,,,", "merge,A,B,1"), held()
    status, _out, err = sheet("--seed", *other, "--format", "html")
    assert (status, "--force" in err, held()) == (2, True, before)

    assert sheet("--seed", *other, "--format", "html", "--force")[0] == 0
    sheet("--seed", *other, "--format", "html", folder="fresh")
    kept = {"notes.txt": b"mine", "09-key.pdf": b"mine"}
    assert held() == held("fresh") | kept | {"earlier-work-1/02-answers-template.csv": work}


def test_a_folder_of_the_first_version_is_known(sheet):
    sheet("--seed", 7, folder="fresh")
    os.mkdir("w")
    shutil.copy("fresh/01-data.csv", "w")
    Path("w/01-answers-template.csv").write_text(OLD_TEMPLATE.format("W5P-7001"))
    Path("w/01-sheet.tex").write_text(r"\LARGE Problem 1 (W5P-\kern0pt{}7001)")
    assert sheet("--seed", 8)[0] == 2
    Path("w/02-answers-template.csv").write_text(OLD_TEMPLATE.format("W5P-9002"))
    assert sheet("--seed", 7)[0] == 2
    os.remove("w/02-answers-template.csv")
    perhaps_edited = {"earlier-work-1/01-sheet.tex": held()["01-sheet.tex"]}
    assert (sheet("--seed", 7)[0], held()) == (0, held("fresh") | perhaps_edited)


@pytest.mark.parametrize("name", ["01-data.csv", "01-key.tex", "01-answers-template.csv"])
def test_a_strangers_file_of_the_same_name_survives(sheet, name):
    os.mkdir("w")
    Path("w", name).write_bytes(b"a,b\n1,2\n")
    assert sheet("--seed", 7)[0] == 2
    assert sheet("--seed", 7, "--force")[0] == 0
    assert held()[f"earlier-work-1/{name}"] == b"a,b\n1,2\n"


def test_a_read_only_file_or_an_input_stops_even_force(sheet):
    sheet("--seed", 7, "--variants", 2)
    before = held()
    assert "also an input" in sheet("w/02-data.csv", "--force")[2]
    os.chmod("w/02-key.tex", 0o444)
    assert "read-only" in sheet("--seed", 8, "--force")[2]
    assert held() == before


def test_a_pdf_is_sealed_and_an_annotation_shows(sheet):
    sheet("--seed", 7, "--format", "pdf")
    pdf = held()["01-sheet.pdf"]
    assert (seal_of(pdf), seal_of(pdf + b"note").edited) == (("W5P-7/distance", False), True)
    assert pdf.rstrip().endswith(b"%%EOF")


def test_a_sheet_of_ones_own_has_its_title_marks_and_cut(sheet):
    Path("t.csv").write_text(OWN)
    words = ["t.csv", "--title", "<Week> 5", "--marks", "1,5,0,4", "--metric", "cityblock"]
    assert sheet(*words, "--method", "single", "--format", "html")[0] == 0
    blank, key = (held()[f"01-{name}.html"].decode() for name in ("sheet", "key"))
    for words in ("<h1>&lt;Week&gt; 5</h1>", "Manhattan distances (1 mark)", "Merge 3 (5 marks)"):
        assert words in blank
    assert all(words in blank for words in ("dendrogram</h3>", "/ 20", "into 2 clusters"))
    assert "11.0" not in blank.partition("<svg")[0]
    assert all(
        words in key for words in ("&lt;Week&gt; 5", "{Amy, Ben} and {Cho, Dev}", "at 11.0<")
    )


@pytest.mark.parametrize(("table", "names"), [(OWN, ["Amy", "Ben", "Cho", "Dev"]), (LONG, "ABCD")])
def test_a_template_of_ones_own_is_marked_by_itself(sheet, command, table, names):
    Path("t.csv").write_text(table)
    sheet("t.csv", "--method", "complete", "--clusters", 2)
    steps = json.loads(command("steps", "t.csv", "--method", "complete", "--json")[1])
    names, merges = list(names), []
    for merge in steps["merges"]:
        merges.append([names[merge["a"]], names[merge["b"]], f"{merge['height']:.2f}"])
        names.append("+".join(merges[-1][:2]))
    answers = {"merge": iter(merges), "cut": (["2", name, ""] for name in merges[-1][:2])}
    answers["# name"] = iter([["Kim Lee"]])
    rows = csv.reader(held()["01-answers-template.csv"].decode("utf-8-sig").splitlines())
    with open("a.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(
            [row[0], *next(answers[row[0]])] if row[0] in answers else row for row in rows
        )
    result = json.loads(command("check", "--answers", "a.csv", "--json")[1])
    assert (result["status"], result["student"], len(result["rows"])) == ("right", "Kim Lee", 5)


@pytest.mark.parametrize("items", [2, 3, 9, 12])
def test_any_size_up_to_twelve_has_every_merge(sheet, items):
    Path("t.csv").write_text("name,x\n" + "".join(f"p{i},{i * i}\n" for i in range(items)))
    assert sheet("t.csv")[0] == 0
    assert held()["01-sheet.tex"].count(b"(3 marks)") == items - 1


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "--seed"),
        (["--example", "blobs"], "at most 12"),
        (["--example", "students", "--variants", 2], "for generated problems"),
        (["--seed", 1, "--standardize"], "your own data"),
        (["--seed", 1, "--clusters", 6], "cannot make 6"),
    ],
)
def test_what_makes_no_sheet_is_refused(sheet, words, message):
    status, _out, err = sheet(*words)
    assert (status, message in err, os.path.exists("w")) == (2, True, False)


def test_fewer_variants_never_shrink_what_was_handed_out(sheet, monkeypatch):
    def questions(problems, _heading, _progress):
        return b"<quiz>%d</quiz>" % len(problems)

    monkeypatch.setattr("ui.export.sheets.moodle_questions", questions)
    sheet("--seed", 7, "--variants", 2, "--format", "moodle")
    before = held()
    assert (sheet("--seed", 7, "--format", "moodle")[0], held()) == (0, before)
    assert sheet("--seed", 8, "--format", "moodle")[0] == 2
    sheet("--seed", 8, "--format", "moodle", "--force")
    assert set(held()) == {"01-data.csv", "questions.xml"}


def test_a_key_tells_the_marker_about_rounding(sheet):
    sheet("--seed", 7, "--variants", 1, "--method", "average")
    working, scheme = Path("w/01-key.tex").read_text("utf-8").split("Marking scheme")
    assert "from unrounded values" in working
    assert "own rounded values" in scheme


@pytest.mark.parametrize(
    ("scale", "cell"), [("sse", "half the squared"), ("squared", "the squared")]
)
def test_the_sheet_and_its_template_ask_for_the_cells_that_are_marked(sheet, scale, cell):
    sheet("--seed", 3, "--scale", scale, "--variants", 1)
    texts = {name: " ".join(content.decode().split()) for name, content in held().items()}
    [template] = (text for name, text in texts.items() if "template" in name)
    [page] = (text for name, text in texts.items() if name.endswith("01-sheet.tex"))
    assert f"type {cell} distance" in template
    assert f"holds {cell} distance" in page
    assert "Euclidean distances" not in page


@pytest.mark.parametrize(
    ("settings", "rule"),
    [(("ward", "cumulative"), "plus the height of"), (("average", "half"), "half its cell")],
)
def test_a_quiz_says_what_a_height_is_where_that_is_not_the_cell(command, settings, rule):
    words = "--method", settings[0], "--scale", settings[1], "--variants", 1, "--items", 4
    command("sheet", "--format", "moodle", "--seed", 3, "-o", "w", *words)
    assert rule in held()["questions.xml"].decode()
