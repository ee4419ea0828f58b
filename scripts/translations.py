"""Bring the Japanese catalogues up to date with the source, and compile them.

    python scripts/translations.py [AREA...]

New messages get an empty msgstr in resources/translations/ja/AREA.po. Fill them in and run this
again. Naming areas leaves the other .po files as they are.
"""

import ast
import sys
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / "resources" / "translations"

# A source file belongs to the first area that has a prefix of its path.
AREAS = {
    "files": ("app/files/", "ui/data/"),
    "practice": ("app/practice/", "ui/practice/", "ui/commands/check"),
    "handouts": ("app/handouts/", "ui/export/", "ui/commands/export", "ui/commands/sheet"),
    "guide": ("app/guide",),
    "lesson": ("app/",),
    "window": ("ui/",),
}


def messages_in(path):
    """Babel's own extractor would miss the calls inside f-strings."""
    calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: call.lineno):
        count = {"_": 1, "N_": 1, "ngettext": 2}.get(getattr(call.func, "id", ""), 0)
        texts = tuple(arg.value for arg in call.args[:count] if isinstance(arg, ast.Constant))
        if texts:
            yield texts if count == 2 else texts[0]


def source_messages():
    """Each message id (a pair for plurals), with the first file that uses it."""
    found = {}
    for path in sorted([*ROOT.glob("app/**/*.py"), *ROOT.glob("ui/**/*.py")]):
        for message in messages_in(path):
            found.setdefault(message, path.relative_to(ROOT).as_posix())
    return found


def translations():
    """Each message id with its Japanese, from all areas."""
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


def main(areas):
    known, source = translations(), source_messages()
    for area in areas or AREAS:
        messages = {
            message: known.get(message, "")
            for message, path in source.items()
            if area == next(name for name, prefixes in AREAS.items() if path.startswith(prefixes))
        }
        with (FOLDER / "ja" / f"{area}.po").open("wb") as file:
            write_po(file, catalogue(messages), width=0)
        print(f"{area}: {sum(not text for text in messages.values())} of {len(messages)} missing")
    with (FOLDER / "ja.mo").open("wb") as file:
        write_mo(file, catalogue({key: known[key] for key in source if key in known}))


if __name__ == "__main__":
    main(sys.argv[1:])
