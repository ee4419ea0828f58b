"""What goes into a package. The project's own files are found by folder, never listed."""

import pkgutil
import re
import sys
from importlib import import_module
from pathlib import Path

from app.language import LANGUAGES
from installers.tools import ROOT, SETTINGS

# Libraries import these if they happen to be installed.
_OPTIONAL = [
    *("PIL", "babel", "matplotlib", "pygments", "pytest", "setuptools", "tkinter", "readline"),
    "PySide6.QtNetwork",
]

_SCIPY_IMPORT = re.compile(r"(?m)^ *(?:from|import) (scipy[\w.]*)")

_UNUSED_FILES = re.compile(
    "|".join(
        (
            # Software OpenGL, 20 MB: nothing is drawn with OpenGL.
            r"opengl32sw\.dll",
            rf"PySide6/(.*/)?translations/(?!qtbase_({'|'.join(LANGUAGES)}))",
            r"/plugins/(egldeviceintegrations|generic|networkinformation|tls)/",
            r"/plugins/imageformats/(?!.*q(svg|ico))",
            r"q(direct2d|eglfs|linuxfb|minimal|vkkhrdisplay|vnc)\w*\.(dll|so)",
            r"Qt6(EglF|Network)",
            r"^pyqtgraph/(examples|colors/maps)/",
            # Every Linux desktop has these, and its drivers and font settings need its own.
            r"^lib(stdc\+\+|gcc_s|fontconfig|freetype)\.so",
        )
    )
)


def _packages() -> list[str]:
    return SETTINGS["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]


def _sources() -> list[Path]:
    return [file for package in _packages() for file in (ROOT / package).rglob("*.py")]


def unused_modules() -> list[str]:
    """With the parts of SciPy that our imports of it do not load, which are most of it."""
    for file in _sources():
        for name in _SCIPY_IMPORT.findall(file.read_text("utf-8")):
            import_module(name)
    parts = pkgutil.iter_modules(import_module("scipy").__path__, "scipy.")
    return _OPTIONAL + [part.name for part in parts if part.ispkg and part.name not in sys.modules]


def own_modules() -> list[str]:
    """All of them, since commands are imported by name."""
    dotted = (".".join(file.relative_to(ROOT).with_suffix("").parts) for file in _sources())
    return sorted(name.removesuffix(".__init__") for name in dotted)


def resource_files() -> list[tuple[str, str]]:
    """Each with the folder that it goes into."""
    return [
        (str(file), str(file.parent.relative_to(ROOT)))
        for package in _packages()
        for file in sorted((ROOT / package).rglob("*"))
        if file.is_file() and file.suffix not in (".py", ".pyc", ".po")
    ]


def is_needed(name: str) -> bool:
    return not _UNUSED_FILES.search(Path(name).as_posix())
