"""Text in which some words take the colour of a role. It is never markup."""

from string import Formatter
from typing import NamedTuple


class Span(NamedTuple):
    text: str
    role: str = ""


Sentence = tuple[Span, ...]


def say(template: str, **values: Span | str | int) -> Sentence:
    """Fill in a translated template, keeping each value's role."""
    spans = []
    for literal, name, _spec, _conversion in Formatter().parse(template):
        spans.append(Span(literal))
        if name:
            value = values[name]
            spans.append(value if isinstance(value, Span) else Span(str(value)))
    return tuple(span for span in spans if span.text)


def plain(sentence: Sentence) -> str:
    return "".join(span.text for span in sentence)
