"""What only a whole process shows: exit status, pipes, a real X server, what gets imported."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
COMMAND = [sys.executable, "-m", "ui.cli"]

x11 = pytest.mark.skipif(sys.platform != "linux", reason="needs X11")


def environment(**changes):
    kept = {
        k: v
        for k, v in os.environ.items()
        if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    }
    return kept | {"PYTHONPATH": str(ROOT)} | changes


def run(words, given=b"", **changes):
    done = subprocess.run(
        words, input=given, capture_output=True, env=environment(**changes), timeout=90, check=False
    )
    out, err = (text.decode().replace(os.linesep, "\n") for text in (done.stdout, done.stderr))
    return done.returncode, out, err


def test_standard_input_and_utf8_output_whatever_the_locale():
    table = "名前,数学\n髙橋,７０\n佐藤,－3\n".encode()
    status, out, _err = run(
        [*COMMAND, "cut", "-", "--clusters", "2"], table, LC_ALL="C", PYTHONIOENCODING="ascii"
    )
    assert (status, out) == (0, "label,cluster\n髙橋,1\n佐藤,2\n")


def test_the_system_language_is_followed():
    assert "5人の成績" in run([*COMMAND, "examples"], LANGUAGE="ja_JP")[1]


def test_steps_streams_and_ends_quietly_on_a_closed_pipe(tmp_path):
    (tmp_path / "t.csv").write_text("".join(f"{i * i}\n" for i in range(1500)))
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "steps", "t.csv"], env=environment(), **pipes) as process:
        assert b"Ward" in process.stdout.read(100)
        process.stdout.close()
        assert (process.wait(60), process.stderr.read().count(b"\n")) == (0, 1)


@x11
@pytest.mark.parametrize("changes", [{}, {"DISPLAY": ":4321"}])
def test_without_a_display_it_says_what_to_do(changes):
    status, out, err = run(COMMAND, **changes)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert "no display" in err


@x11
def test_with_a_qt_library_missing_it_says_what_to_install(tmp_path):
    (tmp_path / "libxcb-cursor.so.0").write_text("not a library")
    status, _out, err = run(COMMAND, DISPLAY=":4321", LD_LIBRARY_PATH=str(tmp_path))
    assert status == 2
    assert "libxcb-cursor.so.0" in err
    assert "apt install" in err


def test_exports_need_no_display_and_printing_needs_no_qt(tmp_path):
    assert run([*COMMAND, "export", "-o", "a.pdf"]) == (0, "", "")
    script = (
        "import sys; from ui.cli import main; main(['linkage']); print('PySide6' in sys.modules)"
    )
    assert run([sys.executable, "-c", script])[1].endswith("False\n")


@pytest.mark.skipif(
    not shutil.which("xdotool") or not shutil.which("xvfb-run"), reason="needs Xvfb"
)
def test_a_real_window_takes_real_keys_and_exits_cleanly():
    script = f"""
        {" ".join(COMMAND)} & program=$!
        window=$(timeout 40 xdotool search --sync --onlyvisible --name Dendrostep | head -1)
        for _ in $(seq 50); do
            xdotool windowfocus $window key Next 1 ctrl+q 2>/dev/null
            sleep 0.3
            kill -0 $program 2>/dev/null || break
        done
        kill $program 2>/dev/null
        wait $program
    """
    status, _out, err = run(["xvfb-run", "-a", "-s", "-screen 0 1280x800x24", "bash", "-c", script])
    assert (status, "Traceback" in err) == (0, False)
