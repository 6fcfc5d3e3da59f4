"""Draws one line of any text. `px` is the size of an em; a line is about 1.37 `px` high.

The surfaces are shared: copy one before drawing on it. For the main thread only.
"""

import contextlib
import math
import re
import unicodedata
from functools import lru_cache

import pygame
from pygame.typing import ColorLike

from voicegame.decks.emoji import emoji_svg
from voicegame.ui.drawing import pictures, typefaces
from voicegame.ui.drawing.surface_cache import SurfaceCache

MAX_CHARACTERS = 400

_ASCENT, _HEIGHT = 1.011, 1.364  # Nunito's, in ems. Other fonts stand on the same baseline.
_EMOJI_FONT = ""
_EMOJI_ADVANCE = 1.15
_EMOJI_PART = "[\u2300-\u23ff\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]"
_EMOJI_TAIL = "[\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*"
_TOKEN = re.compile(
    f"([\U0001f1e6-\U0001f1ff]{{2}}|"
    f"{_EMOJI_PART}{_EMOJI_TAIL}(?:\u200d{_EMOJI_PART}{_EMOJI_TAIL})*| +)"
)
# Scripts whose letters join or change places, by the tag that the text shaper knows them by.
_SHAPED = {
    "ARABIC": "Arab", "HEBREW": "Hebr", "DEVANAGARI": "Deva", "BENGALI": "Beng",
    "GURMUKHI": "Guru", "GUJARATI": "Gujr", "TAMIL": "Taml", "TELUGU": "Telu", "KANNADA": "Knda",
    "MALAYALAM": "Mlym", "SINHALA": "Sinh", "THAI": "Thai", "KHMER": "Khmr", "MYANMAR": "Mymr",
}  # fmt: skip
_RIGHT_TO_LEFT = ("Arab", "Hebr")

_cache = SurfaceCache(16_000_000)


def render(text: str, px: int, colour: ColorLike, bold: bool = False) -> pygame.Surface:
    px, ink = max(1, int(px)), pygame.Color(colour)
    return _cache.get((text, px, tuple(ink), bold), lambda: _draw(text, px, ink, bold))


@lru_cache(maxsize=4096)
def width(text: str, px: int, bold: bool = False) -> int:
    """The width of what `render` gives."""
    return sum(_run_width(file, run, max(1, int(px))) for file, run in _runs(text, bold))


def height(px: int) -> int:
    """The height of what `render` gives, whatever the text."""
    return math.ceil(max(1, int(px)) * _HEIGHT)


def _printable(text: str) -> str:
    kinds = ((char, unicodedata.category(char)) for char in text[:MAX_CHARACTERS])
    plain = (" " if kind in ("Cc", "Cs", "Zl", "Zp", "Zs") else char for char, kind in kinds)
    return unicodedata.normalize("NFC", "".join(plain))


@lru_cache(maxsize=2048)
def _runs(text: str, bold: bool) -> tuple[tuple[str, str], ...]:
    """The text in stretches of one font file each."""
    runs: list[tuple[str, str]] = []
    for token in _TOKEN.split(_printable(text)):
        if re.match(_EMOJI_PART, token) and emoji_svg(token):
            runs.append((_EMOJI_FONT, token))
            continue
        word = "".join(
            c for c in token if unicodedata.category(c) != "Cf" and c not in "\ufe0e\ufe0f"
        )
        # A space stays in the run before it, which keeps right-to-left words in order.
        continues = word.isspace() and runs and runs[-1][0] != _EMOJI_FONT
        for file, piece in [(runs[-1][0], word)] if continues else typefaces.pieces(word, bold):
            if runs and runs[-1][0] == file:
                runs[-1] = (file, runs[-1][1] + piece)
            elif piece:
                runs.append((file, piece))
    return tuple(_space_last(runs, bold))


def _space_last(runs: list[tuple[str, str]], bold: bool) -> list[tuple[str, str]]:
    """Split off the space that ends a right-to-left run, or it would be drawn on its left."""
    result = []
    for file, run in runs:
        if run.endswith(" ") and _SHAPED.get(typefaces.script_of(run)) in _RIGHT_TO_LEFT:
            result += [(file, run.rstrip()), (typefaces.shipped(bold)[0], " ")]
        else:
            result.append((file, run))
    return result


@lru_cache(maxsize=64)
def _open(file: str, px: int, script: str | None) -> pygame.font.Font:
    if not _open.cache_info().currsize:
        pygame.font.init()
        pygame.register_quit(_open.cache_clear)  # Fonts do not outlive pygame.quit.
    font = pygame.font.Font(file, px)
    if script:
        with contextlib.suppress(pygame.error):  # SDL_ttf may be built without a shaper.
            font.set_script(script)
            if script in _RIGHT_TO_LEFT:
                font.set_direction(pygame.DIRECTION_RTL)
    return font


def _font(file: str, run: str, px: int) -> pygame.font.Font:
    return _open(file, px, _SHAPED.get(typefaces.script_of(run)))


def _run_width(file: str, run: str, px: int) -> int:
    if file == _EMOJI_FONT:
        return math.ceil(px * _EMOJI_ADVANCE)
    try:
        return _font(file, run, px).size(run)[0]
    except (pygame.error, OSError):
        return 0


def _draw(text: str, px: int, ink: pygame.Color, bold: bool) -> pygame.Surface:
    line = pygame.Surface((width(text, px, bold), height(px)), pygame.SRCALPHA, 32)
    x = 0
    for file, run in _runs(text, bold):
        advance = _run_width(file, run, px)
        if file == _EMOJI_FONT:
            if emoji := pictures.picture(run, px):
                line.blit(emoji, (x + (advance - px) // 2, (height(px) - px) // 2))
        elif advance:
            with contextlib.suppress(pygame.error):
                font = _font(file, run, px)
                line.blit(
                    font.render(run, True, ink), (x, math.ceil(px * _ASCENT) - font.get_ascent())
                )
        x += advance
    return line
