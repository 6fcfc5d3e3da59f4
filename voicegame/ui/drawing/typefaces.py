"""Chooses a font file for each piece of a text: ours where they have its letters, else the
system's."""

import unicodedata
import warnings
from collections.abc import Iterator
from functools import cache, lru_cache

import pygame
import pygame.freetype

from voicegame.assets import ASSETS

_FOLDER = ASSETS / "fonts"
# Nunito has no Greek, and only the last has every rare Latin and Cyrillic letter.
_WEIGHTS = {
    False: ("nunito-bold.ttf", "mplus-rounded-bold.ttf", "noto-sans-bold.ttf"),
    True: ("nunito-black.ttf", "mplus-rounded-black.ttf", "noto-sans-bold.ttf"),
}
# Parts of the names of wide-ranging fonts on Linux, macOS and Windows, to be tried first.
_LIKELY = (
    *("notosanscjk", "dejavusans", "wenquanyi", "droidsansfallback", "pingfang", "hiragino"),
    *("applesdgothic", "arialunicode", "segoeui", "yahei", "yugothic", "malgun", "nirmala"),
)
_MAX_SYSTEM_FONTS_TRIED = 300


@cache
def shipped(bold: bool) -> tuple[str, ...]:
    return tuple(str(_FOLDER / name) for name in _WEIGHTS[bold])


def script_of(text: str) -> str:
    """The first word of the first letter's Unicode name: LATIN, ARABIC, CJK and so on."""
    return next(
        (unicodedata.name(char, "").partition(" ")[0] for char in text if char.isalpha()), ""
    )


def pieces(word: str, bold: bool) -> Iterator[tuple[str, str]]:
    """Pairs of font file and text. A word keeps to one font where one has all of it."""
    ours = shipped(bold)
    whole = next((file for file in ours if all(has(file, char) for char in word)), None)
    if whole:
        yield whole, word
        return
    for char in word:
        file = next((file for file in ours if has(file, char)), None)
        yield file or _system_font(char) or ours[0], char


@lru_cache(maxsize=1024)
def can_draw(text: str) -> bool:
    """Whether this computer has a font for every letter."""
    letters = "".join(filter(str.isalpha, text))
    return all(has(file, char) for file, piece in pieces(letters, True) for char in piece)


@lru_cache(maxsize=16_384)
def has(file: str, char: str) -> bool:
    face = _face(file)
    try:
        return face is not None and face.get_metrics(char)[0] is not None
    except (pygame.error, RuntimeError, ValueError):
        return False


@lru_cache(maxsize=32)
def _face(file: str) -> pygame.freetype.Font | None:
    """Opened with freetype, as pygame.font cannot tell a missing glyph from a present one."""
    if not _face.cache_info().currsize:
        pygame.freetype.init()
        pygame.register_quit(_face.cache_clear)
    try:
        face = pygame.freetype.Font(file, 16, ucs4=True)
    except (OSError, pygame.error):
        return None
    return face if face.scalable else None


@cache
def _system_fonts() -> dict[str, str]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # pygame warns where there is no fontconfig.
        files = {name: pygame.font.match_font(name) for name in pygame.font.get_fonts()}
    # macOS's LastResort claims every character, and draws a box for each.
    return {name: file for name, file in files.items() if file and "lastresort" not in name}


_font_of_script: dict[str, str] = {}
_scripts_without_font: set[str] = set()


def _system_font(char: str) -> str | None:
    script = unicodedata.name(char, "").partition(" ")[0]
    if script in _font_of_script and has(_font_of_script[script], char):
        return _font_of_script[script]
    if script in _scripts_without_font:
        return None

    def rank(name: str) -> tuple[bool, bool, int]:
        return script.lower() not in name, not any(part in name for part in _LIKELY), len(name)

    fonts = _system_fonts()
    for name in sorted(fonts, key=rank)[:_MAX_SYSTEM_FONTS_TRIED]:
        if has(fonts[name], char):
            _font_of_script[script] = fonts[name]
            return fonts[name]
    _scripts_without_font.add(script)  # The search opens many files: fail only once.
    return None
