"""What goes into a package. The project's own files are found by folder, never listed."""

import re
from pathlib import Path

from installers.tools import ROOT, SETTINGS

# Libraries import these if they happen to be installed.
UNUSED_MODULES = [
    *("PIL", "babel", "matplotlib", "pygments", "pytest", "setuptools", "tkinter", "readline"),
    "PySide6.QtNetwork",
]

_UNUSED_FILES = re.compile(
    "|".join(
        (
            # Software OpenGL, 20 MB: nothing is drawn with OpenGL.
            r"opengl32sw\.dll",
            r"PySide6/(.*/)?translations/(?!qtbase_)",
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


def own_modules() -> list[str]:
    """All of them, since commands are imported by name."""
    files = (file for package in _packages() for file in (ROOT / package).rglob("*.py"))
    dotted = (".".join(file.relative_to(ROOT).with_suffix("").parts) for file in files)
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
