"""The licences of everything in a package, traced from the files that really went into it."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from installers.tools import BUILD, HERE, PROJECT, ROOT, fresh

_LICENCE = re.compile(r"(?i)(^|/)(licen[cs]e|copying|notice|authors)|\.spdx$")
# These wheels carry only the terms of Qt's commercial licence, which is not the one used here.
_QT = ("pyside6_essentials", "shiboken6")

Texts = dict[str, Path]
"""Files, by the names that they get in the package."""


def write_notices(sources: Iterable[str | None], folder: Path) -> None:
    """Stops the build if a file belongs to nothing known, or its owner has no licence text."""
    files = {Path(source).resolve() for source in sources if source and Path(source).is_file()}
    components = {f"Python {platform.python_version()}": _python_texts()}
    for wheel in metadata.distributions():
        own = {Path(file.locate()).resolve() for file in wheel.files or ()}
        # PyInstaller's launcher is inside each program, and not among the files.
        if files & own or wheel.name.lower() == "pyinstaller":
            components[f"{wheel.name} {wheel.version}"] = _wheel_texts(wheel)
        files -= own
    # Where Python is the system's own, its prefix is shared with every other library.
    python = Path(sysconfig.get_path("stdlib") if sys.base_prefix == "/usr" else sys.base_prefix)
    homes = [home.resolve() for home in (ROOT, BUILD, python)]
    rest = [file for file in files if not any(map(file.is_relative_to, homes))]
    components |= _system_texts(rest)

    fresh(folder)
    for component, texts in components.items():
        if not texts:
            sys.exit(f"Found no licence for {component}.")
        for name, text in texts.items():
            target = folder / component / name
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(text, target)
    listed = "\n".join(f"  {name}" for name in sorted(components, key=str.lower))
    facts = {"version": PROJECT["version"], "qt": metadata.version("shiboken6"), "list": listed}
    summary = (HERE / "notices.txt").read_text("utf-8").format(**facts)
    (folder / "README.txt").write_text(summary, "utf-8")


def _python_texts() -> Texts:
    """With those of the libraries and the C runtime that come with the interpreter."""
    home = Path(sys.base_prefix)
    found = [*home.glob("LICENSE*.txt"), *Path(sysconfig.get_path("stdlib")).glob("LICENSE.txt")]
    libraries = home / "conda-licences"
    return {file.name: file for file in found} | {
        f"{file.parent.name}-{file.name}": file for file in libraries.glob("*/*") if file.is_file()
    }


def _wheel_texts(wheel: metadata.Distribution) -> Texts:
    texts = {
        "-".join(file.parts[1:]).removeprefix("licenses-"): Path(file.locate())
        for file in wheel.files or ()
        if file.parts[0].endswith(".dist-info") and _LICENCE.search(file.as_posix())
    }
    if wheel.name.lower().replace("-", "_") not in _QT:
        return texts
    standard = metadata.distribution("spdx")
    names = "LGPL-3.0.txt", "GPL-3.0.txt"
    return {name: file for name, file in texts.items() if "Commercial" not in name} | {
        name: Path(standard.locate_file(f"spdx/data/{name}")) for name in names
    }


def _system_texts(libraries: list[Path]) -> dict[str, Texts]:
    """Debian's copyright files, with the standard texts that they refer to."""
    components = {}
    for library in libraries:
        if not shutil.which("dpkg-query"):
            sys.exit(f"Found no licence for {library}.")
        # dpkg may know the file under /lib, though that is a link to /usr/lib.
        query = ["dpkg-query", "--search", "*" + str(library).removeprefix("/usr")]
        owner = subprocess.check_output(query, text=True).partition(":")[0]
        terms = Path("/usr/share/doc", owner, "copyright")
        cited = re.findall(r"/usr/share/common-licenses/[\w.+-]*\w", terms.read_text("utf-8"))
        components[owner] = {
            file.name: file for file in (terms, *map(Path, cited)) if file.exists()
        }
    return components
