import os

import pytest

from app.language import set_language

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["LANGUAGE"] = "en"


@pytest.fixture(autouse=True)
def _english():
    set_language("en")
    yield
    set_language("en")
