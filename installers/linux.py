"""The Linux bundle: a folder that runs where it is unpacked."""

import os
import platform
import shutil
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from installers import smoke
from installers.tools import BUILD, DIST, HERE, PROJECT, fresh, pyinstaller_arguments, run

_OUT = BUILD / "linux"
_ARCHIVE = DIST / f"Dendrostep-{PROJECT['version']}-linux-{platform.machine()}.tar.gz"


def build() -> None:
    run(sys.executable, *pyinstaller_arguments(fresh(_OUT)))
    for name in ("install.sh", "dendrostep.desktop", "dendrostep.xml"):
        shutil.copy(HERE / name, _OUT / "Dendrostep")
    with tarfile.open(_ARCHIVE, "w:gz", compresslevel=6) as archive:
        archive.add(_OUT / "Dendrostep", "Dendrostep")


def test() -> list[Path]:
    with TemporaryDirectory(prefix="dendrostep home ") as name:
        home = Path(name)
        run("tar", "--extract", "--file", _ARCHIVE, "--directory", home)
        folder = home / "Dendrostep"
        display = {name: os.environ[name] for name in ("DISPLAY", "XAUTHORITY")}
        variables = {"HOME": name, "PATH": "/nowhere", "LANG": "C.UTF-8", **display}
        program = smoke.Installed(
            [folder / "dendrostep"], [folder / "dendrostep-window"], variables, fresh(home / "work")
        )
        smoke.try_notices(folder)
        smoke.try_commands(program)
        smoke.try_window(program, _OUT / "window.png")

        entry = home / ".local/share/applications/dendrostep.desktop"
        variables = {"HOME": name, "PATH": os.defpath}
        run(folder / "install.sh", env=variables)
        command = f'Exec="{program.window[0]}" %f'
        smoke.require(command in entry.read_text().splitlines(), "the desktop entry")
        run(folder / "install.sh", "--remove", env=variables)
        smoke.require(not entry.exists(), "removing it")
    return [_ARCHIVE]
