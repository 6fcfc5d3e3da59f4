"""Small decks and picture files for tests."""

import struct
import zlib

import pygame

from voicegame.rules.deck import Item, Topic

ROWS = [
    ["topic", "word", "also", "picture"],
    ["Pets", "dog", "puppy, hound", ""],
    ["Pets", "cat", "kitten|kitty", ""],
    ["Pets", "hamster", "", ""],
    ["Café", "pizza", "", ""],
    ["Café", "ice cream", "", ""],
    ["Café", "shepherd's pie", "", ""],
    ["Sky", "sun", "", ""],
    ["Sky", "cloud", "", ""],
    ["Sky", "rainbow", "", ""],
]
TOPICS = (
    Topic(
        "Pets",
        (
            Item("dog", ("puppy", "hound"), "🐕"),
            Item("cat", ("kitten", "kitty"), "🐈"),
            Item("hamster", (), "🐹"),
        ),
    ),
    Topic("Café", (Item("pizza", (), "🍕"), Item("ice cream", (), "🍨"), Item("shepherd's pie"))),
    Topic("Sky", (Item("sun", (), "☀"), Item("cloud", (), "☁"), Item("rainbow", (), "🌈"))),
)
EXTRA_ROW = len(ROWS) + 1
SVG = '<svg viewBox="0 0 100 100"><circle cx="50" cy="50" r="20" fill="red"/></svg>'


def table(rows=ROWS, delimiter=",", end="\n"):
    def cell(text):
        return f'"{text}"' if delimiter in text else text

    return "".join(delimiter.join(map(cell, row)) + end for row in rows)


def write_deck(folder, *extra_lines):
    """A good deck, and more lines from row `EXTRA_ROW` on."""
    folder.mkdir(exist_ok=True)
    path = folder / "deck.csv"
    path.write_text(table() + "\n".join(extra_lines), encoding="utf-8")
    return path


def write_photo(path):
    """A PNG or JPEG twice as wide as high: red on the left, blue on the right."""
    photo = pygame.Surface((80, 40))
    photo.fill("red")
    photo.fill("blue", (40, 0, 40, 40))
    pygame.image.save(photo, path)
    return path


def png_header(width, height):
    chunk = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    header = b"\0\0\0\x0d" + chunk + struct.pack(">I", zlib.crc32(chunk))
    return b"\x89PNG\r\n\x1a\n" + header + b"\0\0\0\x10IDAT"
