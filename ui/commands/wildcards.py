"""`*` and `?` in file names, which Windows's shells leave to the program."""

import glob
import os
from collections.abc import Iterable

from app.errors import InputError
from app.files.disk import readable
from app.language import _


def expanded(names: Iterable[str]) -> list[str]:
    return [match for name in names for match in _matches(name)]


def _matches(name: str) -> list[str]:
    if os.path.lexists(name) or not {"*", "?"} & set(name):
        return [name]
    # As on Windows, a bracket is a letter like any other.
    if matches := sorted(glob.glob(name.replace("[", "[[]"))):
        return matches
    raise InputError(_("No file matches “{pattern}”.").format(pattern=readable(name)))
