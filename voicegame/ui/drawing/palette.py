"""The seven card colours, spaced in lightness as well as hue so that colour blindness keeps them
apart. Each also has a symbol: see `pictures.colour_symbol`."""

from voicegame.ui.drawing.theme import Colour

CARD_COLOURS: dict[str, Colour] = {
    "red": (200, 16, 31),
    "blue": (53, 128, 255),
    "green": (18, 179, 111),
    "yellow": (255, 242, 31),
    "orange": (245, 135, 0),
    "purple": (125, 26, 160),
    "pink": (255, 170, 230),
}
DARK_INK: Colour = (20, 24, 28)
LIGHT_INK: Colour = (255, 255, 255)
_DARK_COLOURS = ("red", "purple")


def ink_on(colour_name: str) -> Colour:
    """The colour for text and symbols on a card colour."""
    return LIGHT_INK if colour_name in _DARK_COLOURS else DARK_INK
