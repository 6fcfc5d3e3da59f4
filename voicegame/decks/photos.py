"""Reads picture files: checks one by its header, and decodes it at the size of a card.

A `UserError` has the rest of a sentence that begins "the picture ...". Any thread.
"""

import io
import re
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import pillow_heif
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from voicegame.decks.pictures import MISSING
from voicegame.errors import UserError

MAX_PHOTO_BYTES = 60_000_000
MAX_SVG_BYTES = 1_000_000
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


@dataclass(frozen=True, eq=False)
class Pixels:
    size: tuple[int, int]
    rgba: bytes


Picture = bytes | tuple[Pixels, ...]  # an SVG, or a photo within each of `SIDES`


def check_header(path: Path) -> None:
    with _opened(path):
        pass


def decode(path: Path) -> Picture:
    """Upright, in RGBA, and without its transparent margin."""
    with _opened(path) as image:
        if isinstance(image, bytes):
            return image
        photo = _upright(image)
    box = photo.getchannel("A").getbbox()
    if box is None:
        raise UserError("is blank. Save it again.")
    photo, sizes = photo.crop(box), []
    for side in reversed(SIDES):
        photo.thumbnail((side, side))
        sizes.append(Pixels(photo.size, photo.tobytes()))
    return tuple(reversed(sizes))


def undrawn_parts(svg: bytes) -> list[str]:
    """The elements that SDL's renderer leaves out without a word."""
    tags = ("text", "use", "image", "pattern", "clipPath", "mask")
    return [f"<{tag}>" for tag in tags if re.search(rb"<%b[\s>]" % tag.encode(), svg)]


@contextmanager
def _opened(path: Path) -> Iterator[Image.Image | bytes]:
    try:
        if not path.is_file():
            raise UserError(MISSING)
        if path.stat().st_size > MAX_PHOTO_BYTES:
            raise UserError(f"is over {MAX_PHOTO_BYTES // 10**6} MB. Save a smaller copy.")
        file = path.open("rb")
    except OSError as error:
        raise UserError(f"cannot be read ({error.strerror}). Check its permissions.") from error
    with file:
        try:
            start = file.read(4096)
            if re.match(rb"(\xef\xbb\xbf)?\s*<", start):
                yield _svg(start + file.read(MAX_SVG_BYTES))
                return
            try:
                image = Image.open(file, formats=_FORMATS)
            except (UnidentifiedImageError, ValueError):
                if not _SIGNATURES.match(start):
                    raise _unknown_kind() from None
                image = Image.open(_without_notes(path.read_bytes()), formats=("PNG",))
            width, height = image.size
            if width * height > MAX_PIXELS or max(width, height) > MAX_SIDE:
                raise UserError(f"has {width} x {height} pixels; {_TOO_LARGE}")
            yield image
        except (Image.DecompressionBombError, MemoryError) as error:
            raise UserError(f"has too many pixels; {_TOO_LARGE}") from error
        except _MALFORMED as error:
            raise UserError(_DAMAGED) from error


def _unknown_kind() -> UserError:
    return UserError("is not a JPEG, PNG, WebP, GIF, HEIC or SVG file. Save it as one of those.")


def _svg(data: bytes) -> bytes:
    if b"<svg" not in data:
        raise _unknown_kind()
    if len(data) > MAX_SVG_BYTES:
        raise UserError(f"is an SVG of over {MAX_SVG_BYTES // 10**6} MB. Export it as a PNG.")
    # Lines are drawn solid: SDL never finishes a long line of tiny dashes.
    return data.replace(b"stroke-dasharray", b"ignored")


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
