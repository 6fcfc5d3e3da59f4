from itertools import combinations

import numpy as np
import pygame
import pytest

from voicegame.rules.deck import COLOURS
from voicegame.ui.drawing.palette import CARD_COLOURS, ink_on
from voicegame.ui.drawing.pictures import colour_symbol

# Machado, Oliveira and Fernandes (2009) at full severity, for linear RGB.
VISION = {
    "normal": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
RGB_TO_XYZ = np.array(
    [[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]]
)


def seen(colour, vision):
    """XYZ, with white at 1."""
    rgb = np.array(tuple(colour)[:3]) / 255
    linear = np.where(rgb < 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return RGB_TO_XYZ @ (VISION[vision] @ linear).clip(0, 1) / RGB_TO_XYZ.sum(axis=1)


def lab(xyz):
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("vision", VISION)
def test_the_colours_stay_far_apart(vision):
    assert tuple(CARD_COLOURS) == COLOURS
    for first, second in combinations(COLOURS, 2):
        a, b = (lab(seen(CARD_COLOURS[name], vision)) for name in (first, second))
        assert np.linalg.norm(a - b) > 20, (first, second)


@pytest.mark.parametrize("vision", VISION)
def test_the_ink_stands_out_on_each_colour(vision):
    for name in COLOURS:
        dark, light = sorted(seen(each, vision)[1] for each in (CARD_COLOURS[name], ink_on(name)))
        assert (light + 0.05) / (dark + 0.05) > 4, name


def test_the_symbols_are_bold_and_differ_without_any_colour():
    shapes = {
        name: pygame.surfarray.array_alpha(colour_symbol(name, 20, "black")) > 127
        for name in COLOURS
    }
    assert min(shape.mean() for shape in shapes.values()) > 0.2
    for (first, a), (second, b) in combinations(shapes.items(), 2):
        assert (a & b).sum() / (a | b).sum() < 0.75, (first, second)
