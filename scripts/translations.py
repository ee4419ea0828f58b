"""Bring the Japanese catalogues up to date with the source, and compile them.

    python scripts/translations.py [AREA...]

New messages get an empty msgstr in resources/translations/ja/AREA.po. Fill them in and run this
again. Naming areas leaves the other .po files as they are.
"""

import sys
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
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


def source_messages():
    """Each message id (a pair for plurals), with the first file that uses it."""
    found = {}
    for path in sorted([*ROOT.glob("app/**/*.py"), *ROOT.glob("ui/**/*.py")]):
        for _line, message, _comments, _context in extract_from_file("python", path):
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


def catalogue(messages):
    result = Catalog(locale="ja", fuzzy=False, header_comment="")
    # Fixed headers keep the files the same from run to run.
    headers = [
        ("Content-Type", "text/plain; charset=utf-8"),
        ("Language", "ja"),
        ("Plural-Forms", "nplurals=1; plural=0;"),
    ]
    result.__class__ = type("Plain", (Catalog,), {"mime_headers": headers})
    for message, text in messages.items():
        result.add(message, text)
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
