"""Users' text made safe to show among ours."""

import re

_FIRST_STRONG_ISOLATE, _POP_ISOLATE = "\u2068", "\u2069"
_DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")
_RIGHT_TO_LEFT = (
    "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
_RUNS = re.compile(f"\u2068.*?\u2069|({_RIGHT_TO_LEFT}(?:[ \u200c\u200d]?{_RIGHT_TO_LEFT})*)")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def isolated(text: str) -> str:
    """Right-to-left text in a Unicode isolate, or it would reorder the words and numbers by it."""
    if text.isascii():
        return text
    text = without_isolates(text)
    return _FIRST_STRONG_ISOLATE + text + _POP_ISOLATE if re.search(_RIGHT_TO_LEFT, text) else text


def in_order(sentence: str) -> str:
    """A finished sentence of ours, with any right-to-left words in it isolated."""
    if sentence.isascii():
        return sentence
    return _RUNS.sub(lambda run: isolated(run[0]) if run[1] else run[0], sentence)


def without_isolates(text: str) -> str:
    """For text that a program will read, such as a spreadsheet's cell."""
    return _DIRECTION_CONTROLS.sub("", text)


def xml_safe(text: str) -> str:
    """With U+FFFD for each character that XML forbids even when escaped."""
    return _NOT_XML.sub("\ufffd", text)
