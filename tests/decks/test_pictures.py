import os
import struct

import pytest

from tests.support.decks import EXTRA_ROW, SVG, png_header, write_deck, write_photo
from voicegame.decks.check import unreadable_pictures
from voicegame.decks.emoji import emoji_svg
from voicegame.decks.photos import decode
from voicegame.decks.reading import read_deck, require_sound
from voicegame.errors import UserError


def picture_of(folder, cell):
    draft = read_deck(write_deck(folder, f"Sky,moon,,{cell}"))
    require_sound([*draft.problems, *unreadable_pictures(draft.cards)], "deck")
    return draft.deck().items[-1].picture


def refusal(folder, cell):
    with pytest.raises(UserError, match=f"row {EXTRA_ROW}: the picture") as raised:
        picture_of(folder, cell)
    return str(raised.value)


def jpeg_header(width, height, inks):
    """All that comes before the first pixel."""
    frame = struct.pack(">HBHHB", 8 + 3 * inks, 8, height, width, inks) + b"\1\x11\0" * inks
    return b"\xff\xd8\xff\xc0" + frame + b"\xff\xda\0\2"


@pytest.mark.parametrize(
    "emoji", ["🌙", "☀", "☀\ufe0f", "👍🏽", "🇩🇪", "👨‍👩‍👧", "7\ufe0f\u20e3", "\u2139\ufe0f", "🪏"]
)
def test_any_emoji_is_a_picture(tmp_path, emoji):
    assert emoji_svg(picture_of(tmp_path, emoji)).startswith(b"<svg")


@pytest.mark.parametrize("cell", ["art/moon.png", "art\\moon.png", "./Art/MOON.PNG"])
def test_a_file_is_found_however_its_name_is_typed(tmp_path, cell):
    (tmp_path / "art").mkdir()
    assert write_photo(tmp_path / "art" / "moon.png").samefile(picture_of(tmp_path, cell))


def test_jpeg_svg_and_a_full_path_into_the_folder_are_accepted(tmp_path):
    folder = tmp_path.resolve()
    (folder / "moon.svg").write_text(SVG)
    photo = write_photo(folder / "moon.jpg")
    assert picture_of(folder, "moon.svg") == str(folder / "moon.svg")
    assert picture_of(folder, photo) == str(photo)


@pytest.mark.parametrize(
    "cell", ["../secret.png", "..\\secret.png", "a/../../secret.png", "C:\\secret.png", "{secret}"]
)
def test_a_path_cannot_leave_the_folder(tmp_path, cell):
    secret = write_photo(tmp_path / "secret.png")
    assert "outside the deck's folder" in refusal(tmp_path / "deck", cell.format(secret=secret))


def test_a_link_cannot_leave_the_folder(tmp_path):
    folder = tmp_path / "deck"
    folder.mkdir()
    (folder / "moon.png").symlink_to(write_photo(tmp_path / "secret.png"))
    (folder / "up").symlink_to(tmp_path)
    (folder / "loop.png").symlink_to(folder / "loop.png")
    assert "outside the deck's folder" in refusal(folder, "MOON.png")
    assert "outside the deck's folder" in refusal(folder, "up/secret.png")
    assert "'loop.png' is " in refusal(folder, "loop.png")


@pytest.mark.parametrize(
    ("cell", "message"),
    [("moon.png", "is missing"), ("??", "lost in saving"), ("🌙⭐", "not a single emoji"),
     ("https://example.invalid/moon.png", "on the web"), ("x" * 5000, "xxx...' is ")],
    ids=range(5),
)  # fmt: skip
def test_a_cell_that_names_no_picture_is_explained(tmp_path, cell, message):
    assert message in refusal(tmp_path, cell)


BAD_FILES = {
    "has 9000 x 9000 pixels": png_header(9000, 9000),
    "has 30000 x 1 pixels": png_header(30_000, 1),
    "has 12000 x 9000 pixels": jpeg_header(12_000, 9000, 3),
    "too many pixels": png_header(60_000, 60_000),
    "is damaged. Save": png_header(10, 10)[:12],
    "SVG of over 1 MB": SVG.encode() + b" " * 1_000_000,
    "not a JPEG, PNG": b"%PDF-1.7",
}


@pytest.mark.parametrize("message", BAD_FILES)
def test_a_file_past_the_limits_is_refused_by_its_header(tmp_path, message):
    (tmp_path / "moon.png").write_bytes(BAD_FILES[message])
    assert message in refusal(tmp_path, "moon.png")


def test_a_photo_may_have_50_megapixels_but_not_any_number_of_bytes(tmp_path):
    (tmp_path / "moon.jpg").write_bytes(jpeg_header(8192, 6144, 3))
    assert picture_of(tmp_path, "moon.jpg")
    os.truncate(tmp_path / "moon.jpg", 60_000_001)
    assert "over 60 MB" in refusal(tmp_path, "moon.jpg")


@pytest.mark.parametrize("name", ["moon.png", "moon.jpg"])
def test_a_photo_with_damaged_notes_is_accepted(tmp_path, name):
    path = write_photo(tmp_path / name)
    data = path.read_bytes()
    if name.endswith("png"):
        path.write_bytes(data[:33] + b"\0\0\0\3tEXta\0b" + b"oops" + data[33:])
    else:
        path.write_bytes(data[:2] + b"\xff\xe1\0\x10Exif\0\0nonsense" + data[2:])
    assert path.samefile(picture_of(tmp_path, name))
    assert decode(path)[0].size == (80, 40)
