import itertools
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from app.errors import InputError
from app.files import unfinished
from app.files.disk import check_output, read_bytes, readable, write_atomically, write_together

posix = pytest.mark.skipif(os.name != "posix", reason="needs links, pipes and signals")


@pytest.fixture(params=["nameless", "named"])
def folder(request, tmp_path, monkeypatch):
    if request.param == "named":
        monkeypatch.setattr(unfinished, "_nameless", lambda *_: None)
    for name in "abc":
        (tmp_path / name).write_text("old")
    return tmp_path


def held(folder):
    return {path.name: path.is_dir() or path.read_text() for path in folder.iterdir()}


def change_all(folder):
    contents = {folder / name: b"new" for name in "abd"}
    write_together(contents, [folder / "c"], {folder / "a": folder / "kept" / "a"})


def test_files_change_together(folder):
    change_all(folder)
    assert held(folder) == {"a": "new", "b": "new", "d": "new", "kept": True}
    assert held(folder / "kept") == {"a": "old"}


@pytest.mark.parametrize("step", range(6))
def test_a_file_in_use_at_any_step_changes_nothing(folder, monkeypatch, step):
    before, steps = held(folder), itertools.count()

    def failing(real):
        def act(*arguments):
            if next(steps) == step:
                error = PermissionError(13, "in use")
                error.winerror = 32
                raise error
            return real(*arguments)

        return act

    monkeypatch.setattr(Path, "rename", failing(Path.rename))
    monkeypatch.setattr(Path, "unlink", failing(Path.unlink))
    monkeypatch.setattr(unfinished.Unfinished, "finish", failing(unfinished.Unfinished.finish))
    with pytest.raises(InputError, match="open in Excel"):
        change_all(folder)
    assert held(folder) == before


def test_a_read_only_file_is_refused(folder):
    (folder / "b").chmod(0o444)
    for write in (lambda: write_atomically(folder / "b", b"new"), lambda: change_all(folder)):
        with pytest.raises(InputError, match="read-only"):
            write()
    assert held(folder) == dict.fromkeys("abc", "old")


@posix
def test_a_link_is_followed_and_permissions_are_kept(folder):
    (folder / "a").chmod(0o640)
    (folder / "link").symlink_to("a")
    write_atomically(folder / "link", b"new")
    assert held(folder) == {"a": "new", "b": "old", "c": "old", "link": "new"}
    assert (folder / "a").stat().st_mode & 0o777 == 0o640


@posix
@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
def test_an_input_is_known_through_a_link(tmp_path, link):
    (tmp_path / "in").touch()
    link(tmp_path / "out", tmp_path / "in")
    with pytest.raises(InputError, match="also an input"):
        check_output(tmp_path / "out", [tmp_path / "missing", tmp_path / "in"])


@posix
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    reader = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    write_atomically(tmp_path / "pipe", b"new")
    assert os.read(reader, 9) == b"new"
    os.close(reader)


@pytest.mark.skipif(sys.platform != "linux", reason="needs files without names")
@pytest.mark.parametrize(
    ("stop", "named", "left"),
    [("SIGINT", True, "new"), ("SIGTERM", True, "new"), ("SIGKILL", False, "old")],
)
def test_a_stopped_write_leaves_one_whole_file(tmp_path, stop, named, left):
    (tmp_path / "a").write_text("old")
    script = f"""
import os, pathlib, signal, sys
from app.files import disk, unfinished
if {named}: unfinished._nameless = lambda *_: None
os.fsync = lambda _file: os.kill(os.getpid(), {int(getattr(signal, stop))})
signal.signal(2, signal.default_int_handler)
disk.write_atomically(pathlib.Path(sys.argv[1]), b"new")
"""
    root = Path(__file__).parents[3]
    done = subprocess.run(
        [sys.executable, "-c", script, tmp_path / "a"], cwd=root, capture_output=True
    )
    assert (done.returncode, held(tmp_path)) == (-getattr(signal, stop), {"a": left})


@pytest.mark.skipif(sys.platform != "linux", reason="needs files without names")
def test_a_kill_among_many_files_leaves_nothing_hidden(tmp_path):
    for number in range(40):
        (tmp_path / str(number)).write_text("old")
    script = """
import os, pathlib, resource, sys
from app.files import disk
resource.setrlimit(resource.RLIMIT_NOFILE, (30, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
os.link = lambda *_, **__: os.kill(os.getpid(), 9)
disk.write_together(dict.fromkeys(pathlib.Path(sys.argv[1]).iterdir(), b"new"), (), {})
"""
    done = subprocess.run([sys.executable, "-c", script, tmp_path], cwd=Path(__file__).parents[3])
    assert (done.returncode, list(tmp_path.glob(".*"))) == (-9, [])


def test_what_a_killed_program_left_is_swept_once_it_is_stale(tmp_path, monkeypatch):
    for name in (".0123456789ab.part", "film.part"):
        (tmp_path / name).touch()
    write_atomically(tmp_path / "a", b"")
    assert len(held(tmp_path)) == 3
    monkeypatch.setattr(unfinished, "_STALE_SECONDS", -1)
    write_atomically(tmp_path / "a", b"")
    assert set(held(tmp_path)) == {"a", "film.part"}


def test_the_limit_on_size_is_the_callers(tmp_path):
    (tmp_path / "a").write_bytes(bytes(10**6 + 1))
    assert len(read_bytes(tmp_path / "a", 2)) == 10**6 + 1
    with pytest.raises(InputError, match="larger than 1 MB"):
        read_bytes(tmp_path / "a", 1)


@posix
def test_a_name_in_shift_jis_is_read():
    assert readable(os.fsdecode("成績表.csv".encode("cp932"))) == "成績表.csv"
    assert readable(os.fsdecode(b"\xff\x81")).encode()
