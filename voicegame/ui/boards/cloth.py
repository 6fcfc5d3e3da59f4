"""The pattern that a game is played on."""

import io
from functools import lru_cache

import pygame
from pygame import Surface

from voicegame.ui.drawing import theme
from voicegame.ui.drawing.canvas import Canvas

TILE = 240  # logical units


def spread(canvas: Canvas, pattern: str) -> None:
    """Tile the whole window, under all that is drawn. `pattern` is SVG, in a square of `TILE`."""
    side = canvas.pixels(TILE)
    tile = _tile(pattern, side)
    left, top = canvas.to_logical((0, 0))
    width = canvas.pixels(theme.STAGE.width - 2 * left)
    height = canvas.pixels(theme.STAGE.height - 2 * top)
    places = [(x, y) for y in range(0, height + 2, side) for x in range(0, width + 2, side)]
    canvas.lay_under([(tile, place, None) for place in places])


@lru_cache(maxsize=4)
def _tile(pattern: str, side: int) -> Surface:
    """Without transparency, it is quicker to repaint."""
    svg = f'<svg viewBox="0 0 {TILE} {TILE}">{pattern}</svg>'
    drawn = pygame.image.load_sized_svg(io.BytesIO(svg.encode()), (side, side))
    tile = Surface((side, side))
    tile.blit(pygame.transform.scale(drawn, tile.get_size()))
    return tile
