"""The language of every sentence, switchable while the program runs."""

import gettext
from contextvars import ContextVar
from functools import cache

from algorithm.translatable import N_ as N_
from resources import FOLDER

LANGUAGES = {"en": "English", "ja": "日本語"}

# A job on a thread keeps the language that it began in.
_current = ContextVar("language", default="en")


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    with (FOLDER / "translations" / f"{code}.mo").open("rb") as file:
        return gettext.GNUTranslations(file)


def set_language(code: str) -> None:
    _current.set(code)


def language() -> str:
    return _current.get()


def supported(locale_name: str) -> str:
    """Our language for a locale such as ja_JP.UTF-8, ja-JP or Japanese_Japan."""
    code = locale_name[:2].lower()
    return code if code in LANGUAGES else "en"


def _(message: str) -> str:
    return _catalogue(language()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue(language()).ngettext(singular, plural, count)


def retranslated(text: str, message: str, **fields: str) -> str:
    """`text` in the current language if it is `message` in any; otherwise as it is."""
    forms = (_catalogue(code).gettext(message).format(**fields) for code in LANGUAGES if message)
    return _(message).format(**fields) if text in forms else text


def gap() -> str:
    """What stands between two sentences."""
    return "" if language() == "ja" else " "


def joined(*sentences: str) -> str:
    return gap().join(filter(None, sentences))
