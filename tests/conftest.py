import os

import pytest

from app.language import set_language

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["LANGUAGE"] = "en"
if os.name == "nt":
    # Off screen, Qt does not ask Windows for fonts.
    os.environ["QT_QPA_FONTDIR"] = os.path.join(os.environ["WINDIR"], "Fonts")


@pytest.fixture(autouse=True)
def _english():
    set_language("en")
    yield
    set_language("en")
