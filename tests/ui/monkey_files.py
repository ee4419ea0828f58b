"""The files that the monkey finds, and a disk that can be made to fail."""

import errno
import os
import sys
import zipfile

import numpy as np

from tests.making import AWKWARD_LABELS


def write_tables(folder):
    draw = np.random.default_rng(0)
    tables = {
        "two": "1\n2\n",
        "same": "1,1\n" * 9,
        "bad": "name,x,y\na,1,2\nb,,3\nc,4,6\n",
        "matrix": "0,1,4\n1,0,3\n4,3,0\n",
        "tiny": "1e-30,0\n2e-30,0\n5e-30,1e-30\n",
        "awkward": "name,x,y,z,class\n"
        + "".join(
            f"{label} with a long tail,{n},{n * n},0,{'ab'[n % 2]}\n"
            for n, label in enumerate(AWKWARD_LABELS)
        ),
        "survey": "".join(",".join(map(str, row)) + "\n" for row in draw.integers(0, 4, (700, 7))),
        "many": "".join(f"{x},{y}\n" for x, y in draw.normal(size=(2100, 2))),
    }
    for name, text in tables.items():
        (folder / f"{name}.csv").write_text(text, encoding="utf-8")
    (folder / "answers.csv").write_text(
        "action,first,second,value\nmerge,C,E,14.1\nupdate,C+E,A,29.7\n"
    )
    (folder / "damaged.dendrostep").write_text("{")
    with zipfile.ZipFile(folder / "class.zip", "w") as archive:
        for name in ("answers.csv", "bad.csv", "damaged.dendrostep"):
            archive.write(folder / name, f"{name[:3]}_12_assignsubmission_file/{name}")
    return list(tables.values())


class Disk:
    TROUBLES = (errno.ENOSPC, errno.EROFS)

    def __init__(self, folder):
        self.trouble, self._folder = None, str(folder)
        sys.addaudithook(self._audit)

    def _audit(self, event, details):
        """A read-only disk refuses new files. A full one fails as they are put in place."""
        if not self.trouble:
            return
        if (
            self.trouble == errno.EROFS
            and event == "open"
            and details[2] & (os.O_WRONLY | os.O_RDWR)
        ):
            path = details[0]
        elif event in ("os.rename", "os.link"):
            path = details[1]
        else:
            return
        if str(path).startswith(self._folder) or not os.path.isabs(str(path)):
            raise OSError(self.trouble, os.strerror(self.trouble))
