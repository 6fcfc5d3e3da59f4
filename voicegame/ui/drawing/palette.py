"""The seven card colours, spaced in lightness as well as hue so that colour blindness keeps them
apart. Each also has a symbol: see `pictures.colour_symbol`."""

import pygame

CARD_COLOURS = {
    "red": pygame.Color("#c8101f"),
    "blue": pygame.Color("#3580ff"),
    "green": pygame.Color("#12b36f"),
    "yellow": pygame.Color("#fff21f"),
    "orange": pygame.Color("#f58700"),
    "purple": pygame.Color("#7d1aa0"),
    "pink": pygame.Color("#ffaae6"),
}
DARK_INK = pygame.Color("#14181c")
LIGHT_INK = pygame.Color("#ffffff")
_DARK_COLOURS = ("red", "purple")


def ink_on(colour_name: str) -> pygame.Color:
    """The colour for text and symbols on a card colour."""
    return LIGHT_INK if colour_name in _DARK_COLOURS else DARK_INK
