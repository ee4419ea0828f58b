import re
from string import Formatter

from app.language import _, ngettext, set_language, supported
from scripts.translations import source_messages, translations


def placeholders(text):
    return {name for _literal, name, _spec, _conversion in Formatter().parse(text) if name}


def test_every_message_is_translated_with_the_same_placeholders():
    known, source = translations(), source_messages()
    assert [message for message in source if message not in known] == []
    assert [message for message in known if message not in source] == []
    for message, text in known.items():
        english, japanese = (message, text) if isinstance(message, str) else (message[1], text[0])
        assert placeholders(japanese) == placeholders(english), english
        assert set(re.findall(r"--[a-z-]+", japanese)) == set(re.findall(r"--[a-z-]+", english))


def test_the_compiled_catalogue_is_up_to_date():
    set_language("ja")
    for message, text in translations().items():
        assert (_(message) if isinstance(message, str) else (ngettext(*message, 2),)) == text


def test_system_languages():
    names = ["ja_JP.UTF-8", "ja-JP", "Japanese_Japan", "en_GB", "de_DE", "C", ""]
    assert list(map(supported, names)) == ["ja"] * 3 + ["en"] * 4
