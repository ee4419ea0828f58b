# PyInstaller's recipe: one folder with the command line and the window, and the libraries that
# they share as separate files. With --twin, also a window that can run under Wine.
import os
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

sys.path.insert(0, str(Path(SPECPATH).parent))

from installers.contents import needed, own_modules, resource_files, unused_modules
from installers.notices import write_notices
from installers.tools import HERE, ROOT

out = Path(DISTPATH)
found = Analysis(
    [str(HERE / "start.py")],
    pathex=[str(ROOT)],
    hiddenimports=own_modules() + collect_submodules("chardet"),
    datas=resource_files() + collect_data_files("chardet"),
    excludes=unused_modules(),
)
files = needed(found.binaries + found.datas)
archive = PYZ(found.pure)


def program(name, console, hooks=()):
    icon = {"icon": str(out / "dendrostep.ico")} if os.name == "nt" else {}
    scripts = [*hooks, *found.scripts]
    return EXE(archive, scripts, name=name, console=console, exclude_binaries=True, **icon)


COLLECT(program("dendrostep", True), program("dendrostep-window", False), files, name="Dendrostep")
write_notices([source for _, source, _ in files + found.pure], out / "Dendrostep" / "licences")
if "--twin" in sys.argv:
    hook = "wine_hook", str(HERE / "wine_hook.py"), "PYSOURCE"
    twin = Path(program("dendrostep-window-twin", False, [hook]).name)
    twin.replace(out / twin.name)
