import threading

from tests.ui.monkey import Monkey


def test_a_short_run_of_the_monkey(qtbot, tmp_path):
    threads = set(threading.enumerate())
    Monkey(1, tmp_path).run(700)
    assert not set(threading.enumerate()) - threads
