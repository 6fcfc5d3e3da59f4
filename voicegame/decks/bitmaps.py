"""Decodes a photo with Pillow, for `photos`."""

import io
import re
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

import pillow_heif
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from voicegame.decks.photos import UNKNOWN_KIND, Pixels
from voicegame.errors import UserError

MAX_PIXELS = 65_000_000
MAX_SIDE = 20_000
SIDES = (180, 720)  # scaling the large one to 84 thumbnails would take several frames

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF", "BMP")
_PNG = b"\x89PNG\r\n\x1a\n"
_SIGNATURES = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF....WEBP|....ftyp(hei|mif|avi)", re.DOTALL
)
_DAMAGED = "is damaged. Save it again."
_TOO_LARGE = (
    f"the limit is {MAX_PIXELS // 10**6} million, and {MAX_SIDE} a side. Save a smaller copy."
)
_MALFORMED = (
    OSError, SyntaxError, ValueError, EOFError, RuntimeError, TypeError, LookupError,
    ArithmeticError, struct.error,
)  # fmt: skip

pillow_heif.register_heif_opener()
warnings.filterwarnings("ignore", module="PIL")  # of damaged notes, and of sizes refused here


def check_header(file: BinaryIO) -> None:
    with _opened(file):
        pass


def decode(file: BinaryIO) -> tuple[Pixels, ...]:
    with _opened(file) as image:
        photo = _upright(image)
    box = photo.getchannel("A").getbbox()
    if box is None:
        raise UserError("is blank. Save it again.")
    photo, sizes = photo.crop(box), []
    for side in reversed(SIDES):
        photo.thumbnail((side, side))
        sizes.append(Pixels(photo.size, photo.tobytes()))
    return tuple(reversed(sizes))


@contextmanager
def _opened(file: BinaryIO) -> Iterator[Image.Image]:
    try:
        try:
            image = Image.open(file, formats=_FORMATS)
        except (UnidentifiedImageError, ValueError):
            file.seek(0)
            if not _SIGNATURES.match(data := file.read()):
                raise UserError(UNKNOWN_KIND) from None
            image = Image.open(_without_notes(data), formats=("PNG",))
        width, height = image.size
        if width * height > MAX_PIXELS or max(width, height) > MAX_SIDE:
            raise UserError(f"has {width} x {height} pixels; {_TOO_LARGE}")
        yield image
    except (Image.DecompressionBombError, MemoryError) as error:
        raise UserError(f"has too many pixels; {_TOO_LARGE}") from error
    except _MALFORMED as error:
        raise UserError(_DAMAGED) from error


def _without_notes(png: bytes) -> io.BytesIO:
    """Pillow refuses a PNG whose notes are damaged, although its pixels are good."""
    kept, at = io.BytesIO(), len(_PNG)
    kept.write(png[:at])
    while png.startswith(_PNG) and (kind := png[at + 4 : at + 8]).isalpha():
        end = at + 12 + int.from_bytes(png[at : at + 4])
        if kind[:1].isupper() or kind == b"tRNS":
            kept.write(png[at:end])
        at = end
    return kept


def _upright(image: Image.Image) -> Image.Image:
    """Small first and turned afterwards, so that a large photo is in memory only once."""
    side = 2 * SIDES[-1]  # enough to crop a margin from
    if image.format in ("JPEG", "MPO"):
        scale = SIDES[-1] / max(image.size)
        image.draft(None, (max(1, int(image.width * scale)), max(1, int(image.height * scale))))
    image.load()
    if image.mode.startswith("I"):
        image = image.convert("I").point(lambda value: value / 256).convert("L")
    if image.mode not in ("RGB", "CMYK", "L") or image.has_transparency_data:
        image = image if image.mode == "RGBA" else image.convert("RGBA")
    image.thumbnail((side, side), reducing_gap=1.0)
    with suppress(*_MALFORMED):  # The photo is still good without its notes.
        image = ImageOps.exif_transpose(image)
    if image.mode == "CMYK" and (profile := image.info.get("icc_profile")):
        with suppress(ImageCms.PyCMSError):
            screen = ImageCms.createProfile("sRGB")
            inks = io.BytesIO(profile)
            image = ImageCms.profileToProfile(image, inks, screen, outputMode="RGB") or image
    return image.convert("RGBA")
