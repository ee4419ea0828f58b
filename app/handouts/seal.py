"""A comment in each document of a set: which set that is, and a checksum that shows any edit."""

import re
import zlib
from typing import NamedTuple

_COMMENTS = {
    ".pdf": b"%%%s\n",
    ".tex": b"%% %s\n",
    ".html": b"<!-- %s -->\n",
    ".xml": b"<!-- %s -->\n",
}
_SEAL = re.compile(rb"(?:%|<!--) ?Dendrostep set (\S+) ([0-9a-f]{8})(?: -->)?\r?\n")
# Version 0.1 sealed nothing, but began each document with its problem's code.
_CODE = re.compile(rb"([A-Z][4-8][PD]T?-)(?:\\kern0pt\{\})?([0-9]{1,12})")
_QT_PDF = b"/Producer (\xfe\xff\0Q\0t"


class Seal(NamedTuple):
    identity: str
    """The set's or, in a document of version 0.1, its first problem's code."""
    edited: bool | None
    """None for text of version 0.1, in which nothing shows an edit."""


def sealed(content: bytes, suffix: str, identity: str) -> bytes:
    words = f"Dendrostep set {identity} {zlib.crc32(content):08x}".encode()
    # Nothing may follow a PDF's last lines, and nothing counts the bytes before them.
    at = content.rindex(b"startxref") if suffix == ".pdf" else len(content)
    return content[:at] + _COMMENTS[suffix] % words + content[at:]


def seal_of(content: bytes) -> Seal | None:
    if seals := list(_SEAL.finditer(content)):
        seal = seals[-1]
        rest = content[: seal.start()] + content[seal.end() :]
        return Seal(seal[1].decode(errors="replace"), zlib.crc32(rest) != int(seal[2], 16))
    if code := _CODE.search(content.replace(b"\0", b"")):
        resaved = content.count(b"%%EOF") != 1 or _QT_PDF not in content
        return Seal((code[1] + code[2]).decode(), resaved if content.startswith(b"%PDF") else None)
    return None
