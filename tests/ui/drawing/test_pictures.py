import os
import tomllib
from itertools import combinations, product
from pathlib import Path
from random import Random

import numpy as np
import pygame
import pytest
from PIL import Image

from tests.support.decks import SVG, png_header
from voicegame.assets import ASSETS
from voicegame.decks import album
from voicegame.decks.reading import builtin_decks, load_deck
from voicegame.rules.deck import COLOURS, GROCERIES, Grocery
from voicegame.ui.drawing import pictures
from voicegame.ui.drawing.palette import CARD_COLOURS
from voicegame.ui.drawing.surface_cache import SurfaceCache


def fills(surface, px):
    return surface.get_size() == (px, px) and max(surface.get_bounding_rect().size) >= 0.9 * px


def hue_at(surface, x, y):
    return "rgb"[np.argmax(tuple(surface.get_at((x, y)))[:3])]


@pytest.mark.parametrize("px", [40, 300])
def test_every_picture_fills_its_square(px):
    refs = [item.picture for deck in builtin_decks() for item in load_deck(deck).items]
    assert [ref for ref in refs if not fills(pictures.picture(ref, px), px)] == []
    assert [name for name in pictures.ICONS if not fills(pictures.icon(name, px), px)] == []
    assert [name for name in pictures.SIGNS if not fills(pictures.sign(name, px), px)] == []


def test_every_call_sign_has_a_picture_and_an_unknown_one_a_question_mark():
    words = tomllib.loads((ASSETS / "words.toml").read_text(encoding="utf-8"))
    assert set(words["signs"]) == set(pictures.SIGNS)
    assert pictures.sign("gnome", 30) is pictures.icon("question", 30)


def test_a_small_grocery_is_mostly_its_colour():
    for colour, thing in product(COLOURS, GROCERIES):
        surface = pictures.grocery(Grocery(colour, thing), 40)
        pixels = pygame.surfarray.array3d(surface)[pygame.surfarray.array_alpha(surface) > 127]
        distance = np.linalg.norm(pixels - np.array(tuple(CARD_COLOURS[colour])[:3]), axis=1)
        assert (distance < 70).mean() > 0.4, (colour, thing)


def test_small_groceries_differ_in_outline():
    outlines = {
        thing: pygame.surfarray.array_alpha(pictures.grocery(Grocery("red", thing), 40)) > 127
        for thing in GROCERIES
    }
    for (first, a), (second, b) in combinations(outlines.items(), 2):
        assert (a & b).sum() / (a | b).sum() < 0.8, (first, second)


def saved(path, mode="RGB", **options):
    """Twice as wide as high: red on the left, blue on the right."""
    photo = Image.new("RGB", (80, 40), "red")
    photo.paste("blue", (40, 0, 80, 40))
    photo.convert(mode).save(path, **options)
    return str(path)


@pytest.mark.parametrize(
    ("name", "mode"),
    [("a.png", "RGB"), ("a.jpg", "RGB"), ("a.jpg", "CMYK"), ("a.webp", "RGBA"), ("a.gif", "P"),
     ("a.avif", "RGB"), ("a.bmp", "RGB")],
)  # fmt: skip
def test_a_photo_keeps_its_shape_and_colours(tmp_path, name, mode):
    surface = pictures.picture(saved(tmp_path / name, mode), 100)
    assert surface.get_bounding_rect() == (0, 25, 100, 50)
    assert hue_at(surface, 10, 50) + hue_at(surface, 90, 50) == "rb"


@pytest.mark.parametrize(
    ("orientation", "top_bottom"), [(5, "rb"), (6, "rb"), (7, "br"), (8, "br")]
)
@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.webp", "a.avif"])
def test_a_photo_from_a_phone_held_upright_is_turned(tmp_path, name, orientation, top_bottom):
    exif = Image.Exif()
    exif[0x0112] = orientation
    surface = pictures.picture(saved(tmp_path / name, exif=exif), 100)
    assert surface.get_bounding_rect() == (25, 0, 50, 100)
    assert hue_at(surface, 50, 10) + hue_at(surface, 50, 90) == top_bottom


def test_a_heic_photo_is_turned_once():
    path = Path(__file__).parents[2] / "decks" / "saved_by" / "libheif-upright.heic"
    surface = pictures.picture(str(path), 100)
    assert surface.get_bounding_rect() == (25, 0, 50, 100)
    assert hue_at(surface, 50, 10) + hue_at(surface, 50, 90) == "rb"


def test_a_grey_png_of_16_bits_keeps_its_shade(tmp_path):
    Image.new("I;16", (8, 8), 0x4000).save(tmp_path / "scan.png")
    assert pictures.picture(str(tmp_path / "scan.png"), 8).get_at((4, 4))[0] in range(60, 68)


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.webp"])
def test_a_photo_that_is_cut_short_is_called_damaged(tmp_path, name):
    Image.effect_noise((200, 200), 50).save(tmp_path / name)
    os.truncate(tmp_path / name, 3000)
    assert "damaged" in album.decoded(str(tmp_path / name)).trouble


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.webp", "a.gif", "a.bmp"])
def test_a_mangled_photo_gives_a_picture_or_a_message(tmp_path, name):
    exif, chance, troubles = Image.Exif(), Random(1), set()
    exif[0x0112] = 6
    whole = Path(saved(tmp_path / name, exif=exif)).read_bytes()
    for n in range(40):
        data = bytearray(whole)
        data[chance.randrange(min(len(data), 200))] = chance.randrange(256)
        (tmp_path / f"{n}{name}").write_bytes(data)
        file = album.decoded(str(tmp_path / f"{n}{name}"))
        assert (file.picture is None) == bool(file.trouble)
        troubles.add(file.trouble)
    assert "" in troubles and len(troubles) > 1


def test_a_png_with_a_palette_is_drawn(tmp_path):
    photo = pygame.Surface((8, 8), depth=8)
    photo.fill("blue")
    pygame.image.save(photo, tmp_path / "old.png")
    assert hue_at(pictures.picture(str(tmp_path / "old.png"), 50), 25, 25) == "b"


def test_an_svg_is_cropped_and_read_again_when_asked(tmp_path):
    path = tmp_path / "dot.svg"
    path.write_text(SVG)
    assert fills(pictures.picture(str(path), 200), 200)
    path.write_text(SVG.replace("red", "blue"))
    assert hue_at(pictures.picture(str(path), 200), 100, 100) == "r"
    album.preload([str(path)])
    album.wait()
    assert hue_at(pictures.picture(str(path), 200), 100, 100) == "b"


def test_an_endless_dashed_line_is_drawn_solid(tmp_path):
    line = '<path d="M0 0L1e8 1e8" stroke="red" stroke-dasharray="0.001"/>'
    (tmp_path / "line.svg").write_text(SVG.replace("<circle", line + "<circle"))
    assert pictures.picture(str(tmp_path / "line.svg"), 50).get_at((25, 25)) == pygame.Color("red")


@pytest.mark.parametrize(
    "data", [None, b"", png_header(9, 9), png_header(9999, 9999), b"<svg/>"], ids=range(5)
)
def test_a_lost_or_damaged_file_gives_no_picture(tmp_path, data):
    if data is not None:
        (tmp_path / "picture").write_bytes(data)
    assert pictures.picture(str(tmp_path / "picture"), 50) is None
    assert pictures.picture("", 50) is None


def test_the_cache_keeps_recent_surfaces_within_its_budget():
    cache = SurfaceCache(100_000)

    def get(key):
        return cache.get(key, lambda: pygame.Surface((100, 100), depth=32))

    first, second = get(1), get(2)
    assert get(1) is first
    get(3)
    assert get(1) is first and get(2) is not second
