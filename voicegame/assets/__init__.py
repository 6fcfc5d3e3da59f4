"""Decks, pictures, fonts, sounds and weights that ship with the game."""

from pathlib import Path

ASSETS = Path(__file__).parent
_BUILT_IN = "built-in:"


def portable_path(picture: str) -> str:
    """A picture as it is stored: the game's own ones move when it is installed anew."""
    path = Path(picture)
    inside = path.is_relative_to(ASSETS.resolve())
    return _BUILT_IN + path.relative_to(ASSETS.resolve()).as_posix() if inside else picture


def local_path(picture: str) -> str:
    """The reverse of `portable_path`."""
    inside = picture.startswith(_BUILT_IN)
    return str(ASSETS.resolve() / picture.removeprefix(_BUILT_IN)) if inside else picture
