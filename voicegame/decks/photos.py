"""Reads picture files: checks one by its header, and decodes it at the size of a card.

A `UserError` has the rest of a sentence that begins "the picture ...". Any thread.
`bitmaps` is imported only for a photo, because its libraries are slow to load.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from voicegame.decks.pictures import MISSING
from voicegame.errors import UserError

MAX_PHOTO_BYTES = 60_000_000
MAX_SVG_BYTES = 1_000_000
UNKNOWN_KIND = "is not a JPEG, PNG, WebP, GIF, HEIC or SVG file. Save it as one of those."


@dataclass(frozen=True, eq=False)
class Pixels:
    size: tuple[int, int]
    rgba: bytes


Picture = bytes | tuple[Pixels, ...]  # an SVG, or a photo within each of `bitmaps.SIDES`


def check_header(path: Path) -> None:
    with _opened(path) as file:
        if not isinstance(file, bytes):
            from voicegame.decks import bitmaps

            bitmaps.check_header(file)


def decode(path: Path) -> Picture:
    """A photo is made upright, in RGBA, and without its transparent margin."""
    with _opened(path) as file:
        if isinstance(file, bytes):
            return file
        from voicegame.decks import bitmaps

        return bitmaps.decode(file)


def undrawn_parts(svg: bytes) -> list[str]:
    """The elements that SDL's renderer leaves out without a word."""
    tags = ("text", "use", "image", "pattern", "clipPath", "mask")
    return [f"<{tag}>" for tag in tags if re.search(rb"<%b[\s>]" % tag.encode(), svg)]


@contextmanager
def _opened(path: Path) -> Iterator[BinaryIO | bytes]:
    """Yields the text of an SVG, and any other file open at its start."""
    try:
        if not path.is_file():
            raise UserError(MISSING)
        if path.stat().st_size > MAX_PHOTO_BYTES:
            raise UserError(f"is over {MAX_PHOTO_BYTES // 10**6} MB. Save a smaller copy.")
        with path.open("rb") as file:
            is_svg = re.match(rb"(\xef\xbb\xbf)?\s*<", file.read(4096))
            file.seek(0)
            yield _svg(file.read(MAX_SVG_BYTES + 1)) if is_svg else file
    except OSError as error:
        raise UserError(f"cannot be read ({error.strerror}). Check its permissions.") from error


def _svg(data: bytes) -> bytes:
    if b"<svg" not in data:
        raise UserError(UNKNOWN_KIND)
    if len(data) > MAX_SVG_BYTES:
        raise UserError(f"is an SVG of over {MAX_SVG_BYTES // 10**6} MB. Export it as a PNG.")
    # Lines are drawn solid: SDL never finishes a long line of tiny dashes.
    return data.replace(b"stroke-dasharray", b"ignored")
