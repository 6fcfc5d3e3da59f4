"""Finds a card's picture, and checks a picture file without decoding it."""

import re
import struct
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Literal

from voicegame.decks.emoji import emoji_svg
from voicegame.errors import UserError

MAX_PHOTO_BYTES = 10_000_000
MAX_SVG_BYTES = 1_000_000
MAX_PIXELS = 25_000_000
MAX_SIDE = 16_000

_PNG = b"\x89PNG\r\n\x1a\n"
_JPEG = b"\xff\xd8\xff"
_JPEG_END = b"\xff\xd9"
_CMYK_INKS = 4
_JPEG_FRAME_MARKERS = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_JPEG_EXIF_MARKER = 0xE1
_JPEG_SCAN_MARKER = 0xDA
_JPEG_MAX_SEGMENTS = 4096
_EXIF_ORIENTATION_TAG = 0x0112
_OUTSIDE = "is outside the deck's folder. Copy it next to the deck and give only its name."


@dataclass(frozen=True)
class PictureFile:
    """`orientation` is EXIF's: 1 is upright, and 2 to 8 say how a camera was held."""

    kind: Literal["png", "jpg", "svg"]
    data: bytes
    orientation: int = 1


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
    except (OSError, RuntimeError, ValueError) as error:
        raise UserError("is not a file that can be opened. Check its name.") from error
    read_picture(path)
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


def read_picture(path: Path) -> PictureFile:
    """Read a file that is within the limits. Raises `UserError` as `find_picture` does."""
    try:
        if not path.is_file():
            raise UserError("is missing. Put the file next to the deck, or use an emoji.")
        with path.open("rb") as file:
            data = file.read(MAX_PHOTO_BYTES + 1)
    except OSError as error:
        raise UserError(f"cannot be read ({error.strerror}). Check its permissions.") from error
    if len(data) > MAX_PHOTO_BYTES:
        raise UserError(f"is over {MAX_PHOTO_BYTES // 10**6} MB. Save a smaller copy.")
    try:
        if data.startswith(_PNG):
            _check_size(*struct.unpack_from(">II", data, 16))
            return PictureFile("png", data)
        if data.startswith(_JPEG):
            return _jpeg(data)
    except struct.error as error:
        raise UserError("is damaged. Save it again.") from error
    if not re.match(rb"(\xef\xbb\xbf)?\s*<", data) or b"<svg" not in data:
        raise UserError("is not a PNG, JPEG or SVG file. Save it as one of those.")
    if len(data) > MAX_SVG_BYTES:
        raise UserError(f"is an SVG of over {MAX_SVG_BYTES // 10**6} MB. Export it as a PNG.")
    # Lines are drawn solid: SDL never finishes a long line of tiny dashes.
    return PictureFile("svg", data.replace(b"stroke-dasharray", b"ignored"))


def _check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS or max(width, height) > MAX_SIDE:
        raise UserError(
            f"has {width} x {height} pixels; the limit is {MAX_PIXELS // 10**6} million, "
            f"and {MAX_SIDE} a side. Save a smaller copy."
        )


def _jpeg_segments(data: bytes) -> Iterator[tuple[int, bytes]]:
    at = 2
    for _ in range(_JPEG_MAX_SEGMENTS):
        lead, marker, length = struct.unpack_from(">BBH", data, at)
        if lead != 0xFF or marker == _JPEG_SCAN_MARKER:
            return
        if marker == 0xFF:  # Padding.
            at += 1
            continue
        yield marker, data[at + 4 : at + 2 + length]
        at += 2 + length


def _jpeg(data: bytes) -> PictureFile:
    orientation = 1
    for marker, body in _jpeg_segments(data):
        if marker == _JPEG_EXIF_MARKER and body.startswith(b"Exif\0\0"):
            orientation = _exif_orientation(body[6:])
        elif marker in _JPEG_FRAME_MARKERS:
            height, width, inks = struct.unpack_from(">HHB", body, 1)
            _check_size(width, height)
            if inks == _CMYK_INKS:  # SDL would show it in false colours.
                raise UserError("is in print colours (CMYK). Save it in RGB, or as a PNG.")
            if data.rfind(_JPEG_END) < data.rfind(body):
                break  # Cut short; SDL would fill the rest with grey.
            return PictureFile("jpg", data, orientation)
    raise UserError("is damaged. Save it again.")


def _exif_orientation(tiff: bytes) -> int:
    order = "<" if tiff.startswith(b"II") else ">"
    try:
        (start,) = struct.unpack_from(order + "I", tiff, 4)
        (count,) = struct.unpack_from(order + "H", tiff, start)
        for entry in range(count):
            tag, _, _, value = struct.unpack_from(order + "HHIH", tiff, start + 2 + 12 * entry)
            if tag == _EXIF_ORIENTATION_TAG and 1 <= value <= 8:
                return int(value)
    except struct.error:
        pass  # The photo is still good without its notes.
    return 1


def undrawn_parts(file: PictureFile) -> list[str]:
    """The elements of an SVG that SDL's renderer leaves out without a word."""
    tags = ("text", "use", "image", "pattern", "clipPath", "mask") if file.kind == "svg" else ()
    return [f"<{tag}>" for tag in tags if re.search(rb"<%b[\s>]" % tag.encode(), file.data)]
