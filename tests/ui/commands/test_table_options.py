"""Reading tables on the command line."""

import json
import re
import shlex

import pytest

SQUARES = ",P,Q,R\nP,0,9,16\nQ,9,0,25\nR,16,25,0\n"


@pytest.mark.parametrize(
    "text",
    [
        "1 3 41\n2 9 17\n3 4 58\n",
        "name,Year,age\nP,2001,3\nQ,2005,9\nR,2002,4\n",
        "name,a,b\nP,3,41\nQ,9,17\nR,4,58\nTotal,300,900\n",
        "P,1980,2005\nQ,1990,2015\nR,1975,1999\n",
        "Heights of my class\n1,5\n2,5\n4,7\n",
        "name\tx\nP\t1,234\nQ\t2,500\n",
        "1,.9,.2\n.9,1,.4\n.2,.4,1\n",
        "Squared distances\n" + SQUARES,
    ],
)
def test_a_doubt_is_refused_with_an_option_for_each_reading(command, tmp_path, text):
    (tmp_path / "t.csv").write_text(text)
    status, out, error = command("linkage", "t.csv")
    assert (status, out) == (2, "")
    results = [
        command("linkage", "t.csv", *shlex.split(o)) for o in re.findall(r"--\S+ \S+", error)
    ]
    assert [result[0] for result in results] == [0, 0]
    assert results[0][1] != results[1][1]


def test_squares_are_not_squared_again(command, tmp_path):
    (tmp_path / "t.csv").write_text(SQUARES)
    status, out, _error = command("steps", "t.csv", "--input", "squared")
    assert status == 0
    assert "The file holds squared distances" in out
    # Ward: (2 × 16 + 2 × 25 − 9) / 3 = 24.33, whose root is 4.933.
    (tmp_path / "a.csv").write_text("action,first,second,value\nmerge,P,Q,3\nmerge,P+Q,R,4.93\n")
    status, out, _error = command(
        "check", "t.csv", "--input", "squared", "--answers", "a.csv", "--json"
    )
    assert (status, json.loads(out)["correct"]) == (0, True)


def test_items_that_are_skipped_are_named(command, tmp_path):
    (tmp_path / "t.csv").write_text("test,P,Q,R\nage,3,,6\npulse,41,17,45\n")
    assert "--skip-incomplete" in command("linkage", "t.csv", "--transpose")[2]
    _status, out, error = command("linkage", "t.csv", "--transpose", "--skip-incomplete")
    assert out.splitlines()[1:] == ["0,1,5.0,2"]
    assert "“Q”" in error
