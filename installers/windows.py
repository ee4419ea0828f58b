"""The Windows installer and the portable zip, built on Windows or under Wine."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageQt
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from installers import smoke, wine
from installers.tools import BUILD, DIST, HERE, PROJECT, ROOT, fresh, pyinstaller_arguments, run

_NATIVE = os.name == "nt"
_OUT = BUILD / "windows"
_SETUP = DIST / f"Dendrostep-{PROJECT['version']}-setup.exe"
_PORTABLE = DIST / f"Dendrostep-{PROJECT['version']}-portable.zip"
_TWIN = _OUT / "dendrostep-window-twin.exe"
_MOST_MEGABYTES = 80


def _write_icon(path: Path) -> None:
    reader = QImageReader(str(ROOT / "resources" / "icon.svg"))
    reader.setScaledSize(QSize(256, 256))
    image: Image.Image = ImageQt.fromqimage(reader.read())
    image.save(path)


def _makensis() -> str:
    """NSIS does not put itself on Windows's PATH."""
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS", "makensis.exe")
    if not shutil.which("makensis") and not usual.exists():
        run("winget", "install", "--exact", "--id", "NSIS.NSIS")
    return shutil.which("makensis") or str(usual)


def build() -> None:
    makensis, icon = _makensis(), fresh(_OUT) / "dendrostep.ico"
    _write_icon(icon)
    if _NATIVE:
        run(sys.executable, *pyinstaller_arguments(_OUT))
    else:
        python = wine.Python()
        python.set_up()
        if python.run(*pyinstaller_arguments(_OUT, wine.windows_path), "--", "--twin"):
            sys.exit("PyInstaller failed.")
    shutil.make_archive(str(_PORTABLE.with_suffix("")), "zip", _OUT, "Dendrostep")
    names = {"VERSION": PROJECT["version"], "SOURCE": _OUT / "Dendrostep", "ICON": icon}
    defines = [f"-D{name}={value}" for name, value in (names | {"OUT": _SETUP}).items()]
    # A 64-bit Wine cannot run the usual 32-bit installer.
    defines += ["-DWIN64"] * (not _NATIVE)
    run(makensis, "-V2", "-INPUTCHARSET", "UTF8", *defines, HERE / "windows.nsi")


def test() -> list[Path]:
    size = _SETUP.stat().st_size
    smoke.require(size < _MOST_MEGABYTES * 10**6, f"the installer is under {_MOST_MEGABYTES} MB")
    with TemporaryDirectory(prefix="dendrostep-", ignore_cleanup_errors=True) as name:
        shutil.unpack_archive(_PORTABLE, name)
        portable, work = Path(name, "Dendrostep"), fresh(Path(name, "work"))
        smoke.try_notices(portable)
        if _NATIVE:
            _test_portable(portable, work)
        else:
            prefix = wine.Prefix(Path(name, "wine"))
            prefix.create()
            try:
                _test_installer(prefix, portable, work)
            finally:
                prefix.stop()
    return [_SETUP, _PORTABLE]


def _test_portable(folder: Path, work: Path) -> None:
    """The installer is not run on Windows, where it would replace the builder's own copy."""
    variables = {name: value for name, value in os.environ.items() if "PYTHON" not in name}
    variables |= {"PATH": os.environ["SYSTEMROOT"] + r"\System32"}
    program = smoke.Installed(
        [folder / "dendrostep.exe"], [folder / "dendrostep-window.exe"], variables, work
    )
    smoke.try_commands(program)
    smoke.try_window(program, _OUT / "window.png")


def _test_installer(prefix: wine.Prefix, portable: Path, work: Path) -> None:
    variables = prefix.variables()

    def registered(key: str) -> str:
        query = ["wine", "reg", "query", rf"HKCU\Software\{key}", "/s"]
        answer = subprocess.run(query, env=variables, capture_output=True, check=False)
        return "" if answer.returncode else answer.stdout.decode(errors="replace")

    def traces() -> list[object]:
        return [
            list(prefix.drive.glob("users/*/AppData/Roaming/**/Dendrostep.lnk")),
            registered(r"Classes\.dendrostep"),
            "dendrostep-window.exe" in registered(r"Classes\Dendrostep.Lesson\shell\open"),
            registered(r"Microsoft\Windows\CurrentVersion\Uninstall\Dendrostep"),
        ]

    run("wine", _SETUP, "/S", env=variables, capture_output=True)
    (folder,) = prefix.drive.glob("users/*/AppData/Local/Programs/Dendrostep")
    smoke.require(all(traces()), "the Start menu, the association and the list of programs")
    # Windows has this runtime in System32. Wine has an incomplete one, and ignores the package's.
    shutil.copy(folder / "_internal" / "ucrtbase.dll", prefix.drive / "windows" / "system32")

    twin = Path(shutil.copy(_TWIN, folder))
    program = smoke.Installed(["wine", folder / "dendrostep.exe"], ["wine", twin], variables, work)
    smoke.try_commands(program)
    smoke.try_window(program, _OUT / "window.png")
    unzipped = smoke.Installed(["wine", portable / "dendrostep.exe"], [], variables, work)
    smoke.require(unzipped.output("linkage") == program.output("linkage"), "the portable zip")

    twin.rename(kept := folder / "the user's own file")
    run("wine", folder / "uninstall.exe", "/S", env=variables, capture_output=True)
    # The uninstaller hands over to a copy of itself.
    deadline = time.monotonic() + 60
    while any(traces()) and time.monotonic() < deadline:
        time.sleep(1)
    smoke.require(not any(traces()) and list(folder.iterdir()) == [kept], "uninstalling")
