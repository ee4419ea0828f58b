from itertools import combinations, product

import numpy as np
import pytest

from ui.drawing.theme import DASHES, THEMES

# Machado, Oliveira and Fernandes (2009): full protanopia, deuteranopia and tritanopia.
VISIONS = [
    np.eye(3),
    [
        [0.152286, 1.052583, -0.204868],
        [0.114503, 0.786281, 0.099216],
        [-0.003882, -0.048116, 1.051998],
    ],
    [
        [0.367322, 0.860646, -0.227968],
        [0.280085, 0.672501, 0.047413],
        [-0.01182, 0.04294, 0.968881],
    ],
    [
        [1.255528, -0.076749, -0.178779],
        [-0.078411, 0.930809, 0.147602],
        [0.004733, 0.691367, 0.3039],
    ],
]
XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def linear(colour):
    channels = np.array(list(bytes.fromhex(colour[1:]))) / 255
    return np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)


def contrast(*colours):
    dark, light = sorted(XYZ[1] @ linear(colour) + 0.05 for colour in colours)
    return light / dark


def lab(colour, vision):
    ratio = XYZ @ (vision @ linear(colour)).clip(0, 1) / XYZ.sum(axis=1)
    x, y, z = np.where(ratio > 0.008856, np.cbrt(ratio), 7.787 * ratio + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_contrast_meets_wcag_aa(theme):
    for role in ("", "quiet", "a", "b", "d_ab", "new", "wrong"):
        for background in (theme.card, theme.page, theme.control, theme.pointed, theme.tint(role)):
            assert contrast(theme.colour(role), background) >= 4.5, (role, background)
    assert min(contrast(colour, theme.card) for colour in theme.palette) >= 3


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_colour_blind_viewers_can_tell_the_colours_apart(theme):
    for colours in (theme.palette, (theme.a, theme.b, theme.merged, theme.new)):
        for vision in map(np.array, VISIONS):
            for first, second in combinations(colours, 2):
                assert np.linalg.norm(lab(first, vision) - lab(second, vision)) > 14, (
                    first,
                    second,
                )
    assert len({DASHES[role] for role in ("d_ka", "d_kb", "d_ab")}) == 3


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_known_groups_have_colours_of_their_own(theme):
    assert min(contrast(colour, theme.card) for colour in theme.group_palette) >= 3
    others = (*theme.palette[:3], theme.a, theme.b, theme.merged, theme.new)
    for first, second in product(theme.group_palette[:4], others):
        assert np.linalg.norm(lab(first, np.eye(3)) - lab(second, np.eye(3))) > 25, (first, second)
    for vision in map(np.array, VISIONS):
        for first, second in combinations(theme.group_palette[:4], 2):
            assert np.linalg.norm(lab(first, vision) - lab(second, vision)) > 14, (first, second)
