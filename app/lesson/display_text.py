"""Users' text made safe to show among ours."""

import re
import unicodedata

_FIRST_STRONG_ISOLATE, _POP_ISOLATE = "\u2068", "\u2069"
_DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def isolated(text: str) -> str:
    """Right-to-left text in a Unicode isolate, or it would reorder the words and numbers by it."""
    if text.isascii():
        return text
    text = without_isolates(text)
    if any(unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in text):
        return _FIRST_STRONG_ISOLATE + text + _POP_ISOLATE
    return text


def without_isolates(text: str) -> str:
    """For text that a program will read, such as a spreadsheet's cell."""
    return _DIRECTION_CONTROLS.sub("", text)


def xml_safe(text: str) -> str:
    """With U+FFFD for each character that XML forbids even when escaped."""
    return _NOT_XML.sub("\ufffd", text)
