import json

import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage

from app.examples import EXAMPLES
from app.files.lesson_file import encoded
from app.lesson.lesson import Cut, TieChoice
from tests.making import students


def test_steps_prints_every_matrix_and_update(command):
    status, out, _err = command("steps", "--method", "complete")
    assert status == 0
    assert out.count("≈ max(") == 6
    assert "  CE  31.6  63.2     ·  56.6\n" in out
    assert "Tied: A and BD; A and CE." in out
    assert "距離" in command("--lang", "ja", "steps")[1]


def test_steps_as_json(command):
    result = json.loads(command("steps", "--json")[1])
    assert (result["labels"], result["method"], result["scale"]) == (
        list("ABCDE"),
        "ward",
        "distance",
    )
    first = result["merges"][0]
    assert first | {"updates": first["updates"][:1]} == {
        "a": 2,
        "b": 4,
        "height": 14.142135623730951,
        "size": 2,
        "ties": [],
        "updates": [{"other": 0, "distance": 29.43920288775949}],
    }
    tied = json.loads(command("steps", "--json", "--method", "complete", "--tie", "3:2")[1])[
        "merges"
    ][2]
    assert (tied["a"], tied["b"], tied["ties"]) == (0, 5, [[0, 6]])


def test_at_most_20_ties_are_listed(command, tmp_path):
    (tmp_path / "same.csv").write_text("1,1\n" * 30)
    assert len(json.loads(command("steps", "same.csv", "--json")[1])["merges"][0]["ties"]) == 20


def test_linkage_is_scipys_at_full_precision(command, tmp_path):
    np.savetxt(tmp_path / "p.txt", points := np.random.default_rng(0).normal(size=(40, 3)))
    status, out, err = command("linkage", "p.txt", "--method", "average", "--metric", "manhattan")
    assert (status, out.splitlines()[0], err) == (
        0,
        "a,b,height,size",
        "40 items × 3 measurements\n",
    )
    result = np.loadtxt(out.splitlines()[1:], delimiter=",")
    np.testing.assert_allclose(result, linkage(points, "average", "cityblock"), rtol=1e-14)


def test_cut(command, tmp_path):
    assert command("cut", "--clusters", 2)[1] == "label,cluster\nA,1\nB,2\nC,1\nD,2\nE,1\n"
    assert (
        command("cut", "--height", 400, "--scale", "sse")[1]
        == "label,cluster\nA,1\nB,2\nC,3\nD,2\nE,3\n"
    )
    (tmp_path / "t.csv").write_text("name,x\n=1+1,0\nb,1\nb,2\n-3,3\n")
    _status, out, err = command("cut", "t.csv", "--clusters", 2, "--method", "single")
    assert out == "label,cluster\n'=1+1,1\nb #1,1\nb #2,1\n-3,2\n"
    assert "splits a tie" in err


def test_every_command_takes_a_lesson_and_options_overrule_it(command, tmp_path):
    lesson = students(method="complete", ties=(TieChoice("complete", 2, 1),), cut=Cut(2))
    (tmp_path / "l.dendrostep").write_bytes(encoded(lesson))
    assert command("cut", "l.dendrostep")[1].split()[1:] == ["A,1", "B,2", "C,1", "D,2", "E,1"]
    assert command("cut", "l.dendrostep", "--tie", "3:1")[1].split()[1:3] == ["A,1", "B,1"]
    assert command("linkage", "l.dendrostep", "--method", "ward")[1] == command("linkage")[1]
    assert command("export", "l.dendrostep", "-o", "l.nwk")[0] == 0


def test_examples_are_listed_and_run(command):
    assert [line.split()[0] for line in command("examples")[1].splitlines()] == list(EXAMPLES)
    assert {command("steps", "--json", "--example", name)[0] for name in EXAMPLES} == {0}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("linkage missing.csv", "There is no file"),
        ("linkage .", "Cannot read"),
        ("steps --method nearest", "invalid choice"),
        ("steps --metric cosine", "needs Euclidean"),
        ("steps --method single --scale sse", "only for Ward’s method"),
        ("steps --tie 1:2", "does not have 2 tied pairs"),
        ("steps --tie 9:1", "no merge 9"),
        ("steps --tie x", "not STEP:N"),
        ("steps --p 3", "only for --metric minkowski"),
        ("steps --example rrna --standardize", "is a distance matrix"),
        ("steps --skip-rows 2", "do not apply"),
        ("cut", "Say where to cut"),
        ("cut --clusters 6", "cannot make 6"),
        ("cut --height nan", "not a number"),
        ("export -o a.docx", "must end in"),
        ("export -o nowhere/a.pdf", "Cannot write"),
        ("sheet --seed 1 --items 9 -o d", "from 4 to 8"),
        ("check --answers missing.csv", "There is no file"),
    ],
)
def test_bad_input_is_one_plain_message(command, words, message):
    status, out, err = command(*words.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_check_marks_a_class_past_an_unreadable_file(command, tmp_path):
    (folder := tmp_path / "class").mkdir()
    for name, value in (("a", "29.4"), ("b", "what"), ("c", "29.7")):
        (folder / f"{name}.csv").write_text(
            f"action,first,second,value\nmerge,C,E,14.1\nupdate,C+E,A,{value}\n"
        )
    assert [command("check", "--answers", folder / name)[0] for name in ("a.csv", "c.csv")] == [
        0,
        1,
    ]
    status, out, err = command("check", "--answers", folder, "--json")
    results = [json.loads(line) for line in out.splitlines()]
    assert (status, [each["correct"] for each in results]) == (2, [True, False, False])
    assert (
        results[2]["rows"][1].items()
        >= {"verdict": "wrong", "expected": 29.43920288775949, "mistakes": ["unsquared"]}.items()
    )
    assert "Row 3" in results[1]["error"]
    assert "1  Distances not squared" in err


@pytest.mark.parametrize("words", [["linkage"], ["cut", "--clusters", "2"]])
def test_linkage_and_cut_write_to_a_file_but_never_over_their_input(command, tmp_path, words):
    table, result = tmp_path / "in.csv", tmp_path / "out.csv"
    table.write_text(text := "name,x,y\nA,0,1\nB,4,1\nC,5,3\n")
    assert command(*words, str(table), "-o", str(result))[:2] == (0, "")
    assert result.read_text() == command(*words, str(table))[1]
    assert command(*words, str(table), "-o", str(table))[0] == 2
    assert table.read_text() == text
