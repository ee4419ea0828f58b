"""Lays out every beat of every example and of made-up data, and prints what is not legible.

python -m tests.ui.layout.sweep [--sample N] [--only TEXT] [--beats] [--pictures FOLDER]
"""

import os
import random
import sys
import tempfile
from argparse import ArgumentParser
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from app.examples import EXAMPLES
from app.lesson.beats import Beat
from app.lesson.lesson import Cut
from tests.ui.driver import Driver
from tests.ui.layout.faults import faults
from ui.drawing.canvas import Canvas

# The smallest is what a 1280×720 screen leaves inside the window's frame.
SIZES = (1272, 676), (1366, 768)
SETTINGS = list(product(("en", "ja"), ("light", "dark"), SIZES))

_WORDS = {
    "long": "North South Upper Lower Greater Saint Mount Carolina Dakota Hampshire Wilhelmshaven",
    "japanese": "北海道 東京都 神奈川県 鹿児島県 さいたま市 中央区 髙橋 第二高等学校 山田",
    "duplicate": "Kim Lee 佐藤 Washington",
}
_MADE_UP = [
    *product((2, 3, 8, 9, 14), _WORDS),
    (24, "long"),
    (25, "duplicate"),
    (50, "long"),
    (50, "japanese"),
    (300, "mixed"),
]
CASES = [*EXAMPLES, *(f"{items}-{names}" for items, names in _MADE_UP)]


class Shot(NamedTuple):
    """One screen of a case."""

    beat: Beat
    method: str
    mode: str = "replay"
    explanation: str = "formula"
    clusters: int = 0
    grouped: bool = False


def _name(rng, kind):
    kind = rng.choice(list(_WORDS)) if kind == "mixed" else kind
    words = rng.sample(_WORDS[kind].split(), 1 if kind == "duplicate" else rng.randint(2, 3))
    return ("" if kind == "japanese" else " ").join(words)


def arguments_for(case, folder):
    """Made-up data goes through a file, as a lecturer's would."""
    if case in EXAMPLES:
        return "--example", case
    count, kind = case.split("-")
    rng, columns = random.Random(case), 2 + int(count) % 3
    centres = np.random.default_rng(int(count)).uniform(20, 90, (3, columns))
    names = [_name(rng, kind) for _item in range(int(count))]
    if kind in ("duplicate", "mixed"):
        names = [f"{name} {item}" for item, name in enumerate(names)]
        names[1::7] = names[:-1:7]
    lines = [",".join(["Name", *(f"Measurement {c + 1}" for c in range(columns)), "Kind"])]
    for item in range(int(count)):
        values = (f"{rng.gauss(mean, 9):.1f}" for mean in centres[item % 3])
        lines.append(",".join([names[item], *values, ("red", "green", "blue")[item % 3]]))
    (path := Path(folder) / f"{case}.csv").write_text("\n".join(lines), encoding="utf-8")
    return (path,)


def shots(session):
    """Every beat; for a few items also under each method and tab, and for more at intervals."""
    lesson, beats = session.lesson, list(session.beats)
    own, items = lesson.method, len(lesson.data)
    some = beats if items <= 9 else [*beats[: -1 : len(beats) // 16 * 4 + 1], *beats[-6:]]
    yield from (Shot(beat, own) for beat in beats)
    yield from (Shot(beat, own, "compare") for beat in some)
    others = [method for method in lesson.usable_methods() if method != own]
    for index, beat in enumerate(some):
        yield Shot(
            beat, others[index % len(others)], explanation=("formula", "definition")[index % 5 > 2]
        )
        if beat.in_merge and beat.stage != "shrink":
            yield Shot(beat, "ward", explanation=("definition", "scales")[index % 3 == 0])
    groupings = range(1 + bool(lesson.data.groups))
    for mode, clusters, grouped in product(("replay", "compare"), (2, 3, 9), groupings):
        yield Shot(beats[-1], own, mode, clusters=clusters, grouped=bool(grouped))


def show(user, shot):
    session, group = user.session, 0 if shot.grouped else None
    if (session.lesson.method, session.view.mode) != (shot.method, shot.mode):
        session.set_method(shot.method)
        session.set_mode(shot.mode)
        user.settle()
    if (session.view.explanation, session.lesson.group) != (shot.explanation, group):
        session.explain(shot.explanation)
        session.set_group(group)
    if shot.clusters or session.lesson.cut:
        session.cut(Cut(shot.clusters) if shot.clusters else None)
    session.go_to(shot.beat)
    # Laying out is enough: the recording draws each widget itself.
    for _round in range(3):
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument(
        "--sample", type=int, help="so many random screens of each case and setting"
    )
    parser.add_argument("--only", default="", help="cases and settings whose name has this in it")
    parser.add_argument("--beats", action="store_true", help="only the replay's beats: quicker")
    parser.add_argument("--pictures", type=Path, help="save the screens that have a fault here")
    arguments, screens, spoiled = parser.parse_args(), 0, 0
    folder = tempfile.TemporaryDirectory()
    os.environ.update(QT_QPA_PLATFORM="offscreen", XDG_CONFIG_HOME=folder.name)
    if not arguments.pictures:
        # Only text is judged, and the other strokes take a third of the time.
        for stroke in ("lines", "hairlines", "path", "box", "dots"):
            setattr(Canvas, stroke, lambda *_arguments, **_options: None)
    for (language, theme, size), case in product(SETTINGS, CASES):
        name = f"{case}-{language}-{theme}-{size[0]}"
        if arguments.only not in name:
            continue
        user = Driver(*arguments_for(case, folder.name), "--lang", language, size=size)
        user.window.appearance.change(theme=theme)
        user.settle()
        chosen, passed = list(shots(user.session)), set()
        chosen = chosen[: len(user.session.beats)] if arguments.beats else chosen
        if arguments.sample:
            chosen = random.Random(name).sample(chosen, min(arguments.sample, len(chosen)))
        for number, shot in enumerate(chosen):
            show(user, shot)
            found = list(faults(user.window, passed))
            screens, spoiled = screens + 1, spoiled + bool(found)
            if found:
                print(f"{name}-{number}", *shot.beat, *shot[1:], *found[:4], sep=" | ", flush=True)
            if found and arguments.pictures:
                user.window.grab().save(str(arguments.pictures / f"{name}-{number}.png"))
        user.dispose()
    print(f"{screens:,} screens, {spoiled:,} with a fault")
    return bool(spoiled)


if __name__ == "__main__":
    sys.exit(main())
