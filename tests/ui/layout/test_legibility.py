"""A seeded sample of what `python -m tests.ui.layout.sweep` lays out in full."""

import random

import pytest

from app.lesson.beats import Beat
from tests.ui.layout.faults import faults
from tests.ui.layout.sweep import Shot, arguments_for, shots, show
from ui.drawing import canvas, leaf_names, point_labels, table
from ui.drawing.fonts import Font


@pytest.mark.parametrize(
    ("case", "language", "theme", "size"),
    [
        ("students", "ja", "light", (1280, 720)),
        ("geese", "en", "dark", (1366, 768)),
        ("8-long", "en", "light", (1272, 676)),
        ("14-japanese", "ja", "dark", (1366, 768)),
        ("25-duplicate", "ja", "light", (1272, 676)),
        ("50-long", "en", "dark", (1280, 720)),
    ],
)
def test_nothing_is_clipped_overlapping_or_small(start, tmp_path, case, language, theme, size):
    user, passed = start(*arguments_for(case, tmp_path), "--lang", language, size=size), set()
    user.window.appearance.change(theme=theme)
    user.settle()
    every = list(shots(user.session))
    for index in sorted(random.Random(case).sample(range(len(every)), 12)):
        show(user, every[index])
        assert list(faults(user.window, passed)) == [], every[index]


def test_the_recording_finds_planted_faults(start, monkeypatch):
    user = start()
    show(user, Shot(Beat("update"), "ward"))
    assert list(faults(user.window)) == []
    plants = {
        "PointsPanel: 12 px: '20.0'": (point_labels, "_FONT", Font(12)),
        "TablePanel: overlapping": (table, "Font", lambda size, bold=False: Font(3 * size, bold)),
        "DendrogramPanel: clipped": (canvas, "MIDDLE", 2),
        "DendrogramPanel: unnamed": (leaf_names.LeafNames, "draw", lambda *_: None),
    }
    for expected, plant in plants.items():
        with monkeypatch.context() as planted:
            planted.setattr(*plant)
            assert any(fault.startswith(expected) for fault in faults(user.window)), expected
