"""Windows programs on Linux: a Wine prefix, and one with Windows's CPython in it."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from installers.tools import BUILD, BUILDERS, HERE, PROJECT, WINDOWS_QT, debian_packages, fresh, run

_PYTHON = "3.12"
# pip reads environment markers on the host, so it would miss what only Windows needs.
_WINDOWS_ONLY = ["colorama", "pefile", "pywin32-ctypes"]
_LINTERS = re.compile("ruff|mypy|import-linter|types-|.*-stubs")
_TESTERS = [name for name in PROJECT["optional-dependencies"]["dev"] if not _LINTERS.match(name)]
# These stand in for Segoe UI and Yu Gothic, which come only with Windows.
_FONTS = ["truetype/dejavu/DejaVuSans.ttf", "opentype/noto/NotoSansCJK-*.ttc"]
_FONT_KEY = r"HKLM\Software\Microsoft\Windows NT\CurrentVersion\Fonts"


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


class Prefix:
    """A Windows installation of its own."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.drive = folder, folder / "drive_c"
        self.fonts = self.drive / "windows" / "Fonts"

    def variables(self, **more: str) -> dict[str, str]:
        given = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | more
        return {
            # Wine passes a QT_ variable on only if it is given as WINEQT_.
            **{"WINE" * name.startswith("QT_") + name: value for name, value in given.items()},
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(self.folder),
            "WINEDEBUG": "-all",
            # Wine's own C runtime lacks functions that NumPy calls. The rest would open dialogs.
            "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree=;mshtml=;winedbg.exe=;winemenubuilder.exe=",
        }

    def create(self) -> None:
        debian_packages("wine", "wine64", "fonts-wine", "fonts-dejavu-core", "fonts-noto-cjk")
        fresh(self.folder)
        run("wine", "winecfg", "-v", "win10", env=self.variables(DISPLAY=""), capture_output=True)
        for pattern in _FONTS:
            for font in Path("/usr/share/fonts").glob(pattern):
                shutil.copy(font, self.fonts)
                # DirectWrite, and so Qt, sees only the fonts that are registered.
                entry = _FONT_KEY, "/v", f"{font.stem} (TrueType)", "/d", font.name, "/f"
                run("wine", "reg", "add", *entry, env=self.variables(), capture_output=True)
        self.wait()

    def wait(self) -> None:
        run("wineserver", "--wait", env=self.variables())

    def stop(self) -> None:
        """Ends the programs of this prefix alone."""
        subprocess.run(["wineserver", "--kill"], env=self.variables(), check=False)


class Python(Prefix):
    def __init__(self) -> None:
        super().__init__(BUILD / "wine")
        self.home = self.drive / "python"

    def set_up(self) -> None:
        requirements = [*PROJECT["dependencies"], WINDOWS_QT, *BUILDERS, *_TESTERS, *_WINDOWS_ONLY]
        stamp, wanted = self.home / "requirements.txt", "\n".join(requirements)
        packages = self.home / "Lib" / "site-packages"
        if not stamp.exists() or stamp.read_text() != wanted:
            print(f"Installing Python for Windows into {self.folder}", file=sys.stderr)
            self._install_interpreter()
            platform = [
                "--platform=win_amd64",
                f"--python-version={_PYTHON}",
                "--only-binary=:all:",
            ]
            pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile"]
            run(*pip, *platform, "--target", packages, *requirements)
            stamp.write_text(wanted)
        shutil.copy(HERE / "wine_hook.py", packages / "sitecustomize.py")

    def _install_interpreter(self) -> None:
        if not shutil.which("micromamba"):
            sys.exit("Python for Windows comes from conda-forge. Install micromamba first.")
        self.create()
        create = ["micromamba", "create", "--yes", "--quiet", "--platform=win-64"]
        run(*create, "--channel=conda-forge", "--prefix", self.home, f"python={_PYTHON}")
        # To Windows, lib and Lib are one folder. _wmi calls a function that Wine 8 lacks.
        shutil.rmtree(self.home / "lib", ignore_errors=True)
        (self.home / "DLLs" / "_wmi.pyd").unlink()
        # conda leaves the licences in its cache.
        for record in (self.home / "conda-meta").glob("*.json"):
            package = json.loads(record.read_text())
            texts = Path(package["extracted_package_dir"], "info", "licenses")
            if texts.is_dir():
                shutil.copytree(texts, self.home / "conda-licences" / package["name"])

    def run(self, *arguments: object, **variables: str) -> int:
        """Under Wine, Python starts only if no standard stream is a plain file: hence the pipe."""
        path = r"C:\python;C:\python\Library\bin"
        with subprocess.Popen(
            ["wine", self.home / "python.exe", *map(str, arguments)],
            env=self.variables(WINEPATH=path, **variables),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        ) as process:
            while output := process.stdout.read1():
                sys.stdout.buffer.write(output)
                sys.stdout.flush()
        return process.returncode
