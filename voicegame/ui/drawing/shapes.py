"""Smooth shapes at real pixel sizes."""

from functools import lru_cache

import pygame
from pygame import Surface

from voicegame.ui.drawing.theme import Colour

SUPERSAMPLING = 4


@lru_cache(maxsize=128)
def _disc(radius: int, colour: Colour, border: int) -> Surface:
    big = Surface((2 * radius * SUPERSAMPLING,) * 2, pygame.SRCALPHA)
    big.fill((*colour[:3], 0))  # or the edge would fade towards black
    centre = big.get_rect().center
    pygame.draw.circle(big, colour, centre, radius * SUPERSAMPLING, border * SUPERSAMPLING)
    return pygame.transform.smoothscale(big, (2 * radius, 2 * radius))


def rounded_box(size: tuple[int, int], colour: Colour, radius: int, border: int) -> Surface:
    """A filled box, or only its outline if `border` is above 0."""
    box = Surface(size, pygame.SRCALPHA)
    area = box.get_rect()
    box.fill(colour)
    if border:
        box.fill((0, 0, 0, 0), area.inflate(-2 * border, -2 * border))
    radius = min(radius, area.width // 2, area.height // 2)
    if radius > 0:
        disc = _disc(radius, colour, border if border < radius else 0)
        for x, from_x in ((0, 0), (area.width - radius, radius)):
            for y, from_y in ((0, 0), (area.height - radius, radius)):
                box.fill((0, 0, 0, 0), (x, y, radius, radius))
                box.blit(disc, (x, y), (from_x, from_y, radius, radius), pygame.BLEND_RGBA_MAX)
    return box
