"""The project's facts, and the programs that a build needs."""

import os
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Callable
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
BUILD = Path(os.environ.get("DENDROSTEP_BUILD", ROOT / "build")).absolute()
DIST = ROOT / "dist"
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
PROJECT = SETTINGS["project"]

# Later versions have not been seen to run on Wine 8, and what ships should be what was tried.
WINDOWS_QT = "PySide6-Essentials==6.9.3"
# spdx holds the texts of the LGPL and the GPL, which Qt's wheels lack.
BUILDERS = ["pyinstaller>=6.10", "pillow", "spdx==2.5.1"]


def run(*command: object, **options: object) -> None:
    subprocess.run([str(word) for word in command], check=True, **options)


def fresh(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def debian_packages(*names: str) -> None:
    """Installs those that are missing. Without apt, that is left to the user."""
    if shutil.which("apt-get"):
        run(ROOT / "scripts" / "apt-install", *names)


def environment(folder: Path, requirements: list[str]) -> Path:
    """The interpreter of an environment that holds only these, so nothing else is bundled."""
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    stamp, wanted = folder / "requirements.txt", "\n".join(requirements)
    if not stamp.exists() or stamp.read_text() != wanted:
        print(f"Installing Python packages into {folder}", flush=True)
        run(sys.executable, "-m", "venv", "--clear", folder)
        run(python, "-m", "pip", "install", "--quiet", "--no-compile", *requirements)
        stamp.write_text(wanted)
    return python


def pyinstaller_arguments(out: Path, spelled: Callable[[Path], str] = str) -> list[str]:
    places = f"--distpath={spelled(out)}", f"--workpath={spelled(out / 'work')}"
    return ["-m", "PyInstaller", "--log-level=WARN", *places, spelled(HERE / "dendrostep.spec")]
