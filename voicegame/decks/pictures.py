"""Finds the picture that a cell names."""

import re
import unicodedata
from pathlib import Path, PurePosixPath, PureWindowsPath

from voicegame.decks.emoji import emoji_svg
from voicegame.errors import UserError

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".heic", ".heif", ".avif", ".bmp", ".svg")
MISSING = "is missing. Put the file next to the deck, or use an emoji."

_OUTSIDE = "is outside the deck's folder. Copy it next to the deck and give only its name."


def names_a_picture(cell: str) -> bool:
    return cell.lower().endswith(SUFFIXES) or (len(cell) < 20 and emoji_svg(cell) is not None)


def find_picture(cell: str, folder: Path) -> str:
    """The emoji or absolute path that a cell names. `folder` is the deck's, with links resolved.

    Raises `UserError` with the rest of a sentence that begins "the picture ...".
    """
    if emoji_svg(cell):
        return cell.replace("\ufe0e", "")
    if not cell.strip("?\ufffd _"):
        raise UserError("was an emoji, lost in saving. Put it back and save as 'CSV UTF-8'.")
    if re.match(r"[a-z]{2,}://", cell, re.IGNORECASE):
        raise UserError("is on the web. Save it next to the deck and give its file name.")
    if not any(char.isalnum() for char in cell):
        raise UserError("is not a single emoji. Give one emoji, or the name of a picture file.")
    try:
        path = _inside(folder, cell)
        if not path.is_file():
            raise UserError(MISSING)
    except (OSError, RuntimeError, ValueError) as error:
        raise UserError("is not a file that can be opened. Check its name.") from error
    return str(path)


def _inside(folder: Path, cell: str) -> Path:
    name = PurePosixPath(cell.replace("\\", "/"))
    if name.is_relative_to(folder.as_posix()):
        name = name.relative_to(folder.as_posix())
    # Judged by its spelling first: on Windows, merely looking at a network path connects to it.
    if ".." in name.parts or any(PureWindowsPath(part).anchor for part in name.parts):
        raise UserError(_OUTSIDE)
    path = folder
    for part in name.parts:
        path = _entry(path, part).resolve()
        if not path.is_relative_to(folder):
            raise UserError(_OUTSIDE)
    return path


def _entry(folder: Path, name: str) -> Path:
    """Names match in any letter case, so that a deck made on Windows or macOS works anywhere."""
    if (folder / name).exists() or not folder.is_dir():
        return folder / name

    def plain(text: str) -> str:
        return unicodedata.normalize("NFC", text).casefold()

    alike = sorted(entry for entry in folder.iterdir() if plain(entry.name) == plain(name))
    return alike[0] if alike else folder / name
