"""Bring the Japanese catalogues up to date with the source, and compile them.

    python scripts/translations.py

A new message gets an empty msgstr in resources/translations/ja/FOLDER.po, named after the first
source folder that uses it. Fill those in and run this again.
"""

import ast
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / "resources" / "translations"


def messages_in(path):
    """Babel's own extractor would miss the calls inside f-strings."""
    calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: call.lineno):
        count = {"_": 1, "N_": 1, "ngettext": 2}.get(getattr(call.func, "id", ""), 0)
        texts = tuple(arg.value for arg in call.args[:count] if isinstance(arg, ast.Constant))
        if texts:
            yield texts if count == 2 else texts[0]


def source_messages():
    """Each message id (a pair for plurals), with the first folder that uses it."""
    found = {}
    packages = ("algorithm", "app", "ui")
    for path in sorted(path for package in packages for path in ROOT.glob(f"{package}/**/*.py")):
        for message in messages_in(path):
            found.setdefault(message, "-".join(path.relative_to(ROOT).parent.parts))
    return found


def translations():
    """Each message id with its Japanese, from all catalogues."""
    found = {}
    for path in sorted((FOLDER / "ja").glob("*.po")):
        with path.open("rb") as file:
            for message in read_po(file):
                if message.id and any(message.string):
                    found[message.id] = message.string
    return found


class PlainCatalog(Catalog):
    # Without dates in the headers, the files stay the same from run to run.
    mime_headers = (
        ("Content-Type", "text/plain; charset=utf-8"),
        ("Language", "ja"),
        ("Plural-Forms", "nplurals=1; plural=0;"),
    )


def catalogue(messages):
    result = PlainCatalog(locale="ja", fuzzy=False, header_comment="")
    for message, text in messages.items():
        result.add(message, text).flags.clear()
    return result


def main():
    known, source = translations(), source_messages()
    for path in (FOLDER / "ja").glob("*.po"):
        path.unlink()
    for folder in sorted(set(source.values())):
        messages = {key: known.get(key, "") for key, own in source.items() if own == folder}
        with (FOLDER / "ja" / f"{folder}.po").open("wb") as file:
            write_po(file, catalogue(messages), width=0)
        if missing := sum(not text for text in messages.values()):
            print(f"{folder}.po: {missing} missing")
    with (FOLDER / "ja.mo").open("wb") as file:
        write_mo(file, catalogue({key: known[key] for key in source if key in known}))


if __name__ == "__main__":
    main()
