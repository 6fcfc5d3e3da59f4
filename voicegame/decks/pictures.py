"""Finds a card's picture, and checks a picture file without decoding it."""

import io
import re
import struct
import unicodedata
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Literal

from PIL import ExifTags, ImageFile
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile

from voicegame.decks.emoji import emoji_svg
from voicegame.errors import UserError

MAX_PHOTO_BYTES = 10_000_000
MAX_SVG_BYTES = 1_000_000
MAX_PIXELS = 25_000_000
MAX_SIDE = 16_000

_Header = Callable[[io.BytesIO], ImageFile.ImageFile]
_PHOTOS: dict[bytes, _Header] = {b"\x89PNG\r\n\x1a\n": PngImageFile, b"\xff\xd8\xff": JpegImageFile}
_JPEG_END = b"\xff\xd9"
_OUTSIDE = "is outside the deck's folder. Copy it next to the deck and give only its name."

# SDL draws a photo whose notes are damaged, so Pillow must neither refuse it nor complain.
ImageFile.LOAD_TRUNCATED_IMAGES = True
warnings.filterwarnings("ignore", module="PIL")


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
    for signature, header_of in _PHOTOS.items():
        if data.startswith(signature):
            return _photo(data, header_of)
    if not re.match(rb"(\xef\xbb\xbf)?\s*<", data) or b"<svg" not in data:
        raise UserError("is not a PNG, JPEG or SVG file. Save it as one of those.")
    if len(data) > MAX_SVG_BYTES:
        raise UserError(f"is an SVG of over {MAX_SVG_BYTES // 10**6} MB. Export it as a PNG.")
    # Lines are drawn solid: SDL never finishes a long line of tiny dashes.
    return PictureFile("svg", data.replace(b"stroke-dasharray", b"ignored"))


def _photo(data: bytes, header_of: _Header) -> PictureFile:
    stream = io.BytesIO(data)
    try:
        header = header_of(stream)
    except (SyntaxError, OSError, ValueError) as error:
        raise UserError("is damaged. Save it again.") from error
    width, height = header.size
    if width * height > MAX_PIXELS or max(width, height) > MAX_SIDE:
        raise UserError(
            f"has {width} x {height} pixels; the limit is {MAX_PIXELS // 10**6} million, "
            f"and {MAX_SIDE} a side. Save a smaller copy."
        )
    if header.format == "PNG":
        return PictureFile("png", data)
    if header.mode == "CMYK":  # SDL would show it in false colours.
        raise UserError("is in print colours (CMYK). Save it in RGB, or as a PNG.")
    if data.rfind(_JPEG_END) < stream.tell():  # Cut short; SDL would fill the rest with grey.
        raise UserError("is damaged. Save it again.")
    with suppress(SyntaxError, struct.error):  # The photo is still good without its notes.
        return PictureFile("jpg", data, header.getexif().get(ExifTags.Base.Orientation, 1))
    return PictureFile("jpg", data)


def undrawn_parts(file: PictureFile) -> list[str]:
    """The elements of an SVG that SDL's renderer leaves out without a word."""
    tags = ("text", "use", "image", "pattern", "clipPath", "mask") if file.kind == "svg" else ()
    return [f"<{tag}>" for tag in tags if re.search(rb"<%b[\s>]" % tag.encode(), file.data)]
