"""What goes into a package. The project's own files are found by folder, never listed."""

import pkgutil
import re
import sys
from importlib import import_module
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports

from app.language import LANGUAGES
from installers.tools import ROOT, SETTINGS

Entry = tuple[str, str, str]
"""PyInstaller's: the name in the package, the source and the kind."""

_LINKED = "BINARY", "EXTENSION"
_SYSTEM_LIBRARY = re.compile(r"(/usr)?/lib/[\w-]+-linux-gnu/lib(?!python)[^/]+")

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
            # A bundled GTK would clash with the desktop's. The portal gives its file dialogs.
            r"libqgtk3",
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


def needed(found: list[Entry]) -> list[Entry]:
    """Without the unused files, and on Linux the system libraries that only they asked for."""
    kept = [entry for entry in found if not _UNUSED_FILES.search(Path(entry[0]).as_posix())]
    borrowed = {name for name, source, _kind in kept if _SYSTEM_LIBRARY.fullmatch(source)}
    if not borrowed:
        return kept
    own = [source for name, source, kind in kept if kind in _LINKED and name not in borrowed]
    unused = borrowed - {name for source in own for name, _path in get_imports(source)}
    return [entry for entry in kept if entry[0] not in unused]
