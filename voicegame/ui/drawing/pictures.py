"""Every picture of the game, as a square surface of any size. Needs no display.

The surfaces are shared: copy one before drawing on it.
"""

import io
from functools import lru_cache

import pygame
from pygame.typing import ColorLike

from voicegame.assets import ASSETS
from voicegame.decks import album
from voicegame.decks.emoji import emoji_svg
from voicegame.decks.photos import Pixels
from voicegame.rules.deck import Grocery
from voicegame.ui.drawing.palette import CARD_COLOURS
from voicegame.ui.drawing.surface_cache import SurfaceCache

# An emoji, or the name of one of our own drawings.
SIGNS = {
    "rocket": "🚀", "pirate": "pirate.svg", "ninja": "🥷", "wizard": "wizard.svg",
    "robot": "🤖", "dragon": "🐉", "penguin": "🐧", "viking": "viking.svg",
    "unicorn": "🦄", "dinosaur": "🦖", "mermaid": "🧜‍♀️", "octopus": "🐙",
    "vampire": "🧛", "astronaut": "🧑‍🚀", "tornado": "tornado.svg", "cowboy": "🤠",
}  # fmt: skip
ICONS = {
    "tomato": "🍅", "cart": "cart.svg", "coin": "coin.svg", "trophy": "🏆", "crown": "👑",
    "medal": "🏅", "microphone": "microphone.svg", "mute": "mute.svg", "speaker": "speaker.svg",
    "megaphone": "📣", "whisper": "🤫", "lock": "🔒", "hourglass": "⏳", "stopwatch": "⏱️",
    "question": "question.svg", "tick": "✔️", "cross": "❌", "star": "⭐", "fire": "🔥",
    "pause": "pause.svg", "gamepad": "🎮", "bot": "bot.svg", "gear": "⚙️",
    "book": "📖", "chart": "📊", "cards": "cards.svg", "camera": "📷", "sleep": "😴",
    "warning": "⚠️", "party": "🎉", "target": "🎯", "people": "👥", "ear": "👂", "eyes": "👀",
}  # fmt: skip
# Solid shapes that differ in outline, so that they survive being small, blurred or upside down.
_SYMBOLS = {
    "red": "M36 66C8 46 4 34 4 25A16 16 0 0 1 36 21A16 16 0 0 1 68 25C68 34 64 46 36 66Z",  # heart
    "blue": "M28 2H60L46 26H66L22 70 30 42H8Z",  # lightning
    "green": "M36 6 69 64H3Z",  # triangle
    "yellow": "M36 3 44 26 69 27 49 42 56 66 36 52 16 66 23 42 3 27 28 26Z",  # star
    "orange": "M4 36A32 32 0 0 0 68 36A32 32 0 0 0 4 36Z",  # disc
    "purple": "M25 4H47V25H68V47H47V68H25V47H4V25H25Z",  # plus
    "pink": "M54 9A32 32 0 1 0 54 63A27 27 0 0 1 54 9Z",  # moon
}

_FOLDER = ASSETS / "pictures"
_GROCERY_PLACEHOLDER = b"#FF00FF"
_PROBE_PX = 96
_MAX_PAGE_PX = 3000

_cache = SurfaceCache(96_000_000)


def picture(ref: str, px: int) -> pygame.Surface | None:
    """A card's picture: an emoji or a path. None if there is none, or it cannot be drawn.

    It waits for a file that has no `version` yet.
    """
    if not album.is_file(ref):
        svg = _emoji(ref)
        return None if svg is None else _square(svg, px)
    file, px = album.decoded(ref), max(1, int(px))
    if isinstance(drawn := file.picture, tuple):
        return _cache.get((file.serial, px), lambda: _centred(_photo(drawn, px), (px, px)))
    return _square(drawn, px) if drawn and _inked_side(drawn) else None


def version(ref: str) -> int | None:
    """A number that changes with the picture's file. None while a photo is being decoded."""
    if not album.is_file(ref):
        return 0
    file = album.decoded(ref) if ref.lower().endswith(".svg") else album.at_hand(ref)
    return None if file is None else file.serial


def grocery(card: Grocery, px: int) -> pygame.Surface:
    svg = _drawing("groceries", card.thing.replace(" ", "-") + ".svg")
    return _square(svg.replace(_GROCERY_PLACEHOLDER, _hex(CARD_COLOURS[card.colour]).encode()), px)


def sign(name: str, px: int) -> pygame.Surface:
    """A call sign's picture; a question mark for a sign that this version does not have."""
    return _square(_drawing("signs", SIGNS[name]), px) if name in SIGNS else icon("question", px)


def icon(name: str, px: int) -> pygame.Surface:
    return _square(_drawing("icons", ICONS[name]), px)


def colour_symbol(colour_name: str, px: int, ink: ColorLike) -> pygame.Surface:
    """The shape that stands for a colour wherever the colour is shown."""
    path = f'<path d="{_SYMBOLS[colour_name]}" fill="{_hex(ink)}"/>'
    return _square(f'<svg viewBox="0 0 72 72">{path}</svg>'.encode(), px)


def _hex(colour: ColorLike) -> str:
    return "#{:02x}{:02x}{:02x}".format(*pygame.Color(colour))


@lru_cache(maxsize=128)
def _drawing(folder: str, name: str) -> bytes:
    return emoji_svg(name) or (_FOLDER / folder / name).read_bytes()


_emoji = lru_cache(maxsize=128)(emoji_svg)


def _photo(sizes: tuple[Pixels, ...], px: int) -> pygame.Surface:
    pixels = next((each for each in sizes if max(each.size) >= px), sizes[-1])
    return _fit(pygame.image.frombuffer(pixels.rgba, pixels.size, "RGBA"), px)


def _rasterise(svg: bytes, px: int) -> pygame.Surface:
    return pygame.image.load_sized_svg(io.BytesIO(svg), (px, px))


@lru_cache(maxsize=512)
def _inked_side(svg: bytes) -> int:
    """The longer side of what is drawn, on a page of `_PROBE_PX`."""
    try:
        return max(_rasterise(svg, _PROBE_PX).get_bounding_rect().size)
    except pygame.error:
        return 0


def _square(source: bytes, px: int) -> pygame.Surface:
    px = max(1, int(px))
    return _cache.get((source, px), lambda: _centred(_sized(source, px), (px, px)))


def _sized(source: bytes, px: int) -> pygame.Surface:
    # Draw the page larger, so that the drawing fills the square once its margin is cut off.
    zoom = min(max(1, _MAX_PAGE_PX / px), _PROBE_PX / max(1, _inked_side(source)))
    try:
        page = _rasterise(source, max(1, int((px - 1) * zoom)))
    except pygame.error:  # A very thin page has no pixels left at a small size.
        return pygame.Surface((0, 0), pygame.SRCALPHA)
    drawing = page.subsurface(page.get_bounding_rect())
    return _fit(drawing, px) if max(drawing.get_size()) > px else drawing


def _fit(surface: pygame.Surface, px: int) -> pygame.Surface:
    scale = px / max(surface.get_size())
    width, height = (max(1, round(side * scale)) for side in surface.get_size())
    return pygame.transform.smoothscale(surface, (width, height))


def _centred(surface: pygame.Surface, size: tuple[int, int]) -> pygame.Surface:
    canvas = pygame.Surface(size, pygame.SRCALPHA, 32)
    canvas.blit(
        surface, ((size[0] - surface.get_width()) // 2, (size[1] - surface.get_height()) // 2)
    )
    return canvas
