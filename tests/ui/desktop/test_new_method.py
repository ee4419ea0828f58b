import pytest

from algorithm.methods import METHODS, Method, d_ab, d_ka, d_kb
from app.explain.notation import as_text


def test_a_new_method_takes_one_entry(start, command, monkeypatch):
    flexible = Method("flexible", "F", (d_ka + d_kb) / 2 + (d_ka + d_kb) / 8 - d_ab / 4)
    monkeypatch.setitem(METHODS, "flexible", flexible)
    user = start()
    user.press("8 Right Right Right Right D F1")
    assert as_text(user.replay.formula.working.lines[-1]).endswith("28.7")
    assert user.session.replay.cell(0, 5) == pytest.approx(0.625 * (20 + 1000**0.5) - 200**0.5 / 4)
    for words in ("export --method flexible -o a.html", "sheet --method flexible --seed 1 -o d"):
        assert command(*words.split())[0] == 0
