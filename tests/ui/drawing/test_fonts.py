import random
import unicodedata

import pygame
import pytest

from voicegame.ui.drawing import fonts, typefaces


def pixels(text):
    return pygame.image.tobytes(fonts.render(text, 30, "white"), "RGBA")


@pytest.mark.parametrize("bold", [False, True])
def test_every_latin_greek_and_cyrillic_letter_is_shipped(bold):
    letters = [char for char in map(chr, range(0xFF00)) if char.isalpha()]
    wanted = [
        char for char in letters if typefaces.script_of(char) in ("LATIN", "GREEK", "CYRILLIC")
    ]
    files = typefaces.shipped(bold)
    assert len(wanted) > 1800
    assert [char for char in wanted if not any(typefaces.has(file, char) for file in files)] == []
    assert not any(typefaces.has(file, "ש") for file in files)


def test_letters_of_each_shipped_font_are_drawn_as_themselves():
    letters = "ễệЖїλξɔɛ←→"
    assert len({pixels(letter) for letter in letters}) == len(letters)


def test_a_decomposed_name_looks_the_same():
    assert pixels(unicodedata.normalize("NFD", "Nguyễn")) == pixels("Nguyễn")


def test_another_script_uses_a_system_font_that_has_it(monkeypatch):
    """A shipped font stands in for the system's, so that the test needs none installed."""
    nunito, mplus, _ = typefaces.shipped(False)
    monkeypatch.setattr(typefaces, "shipped", lambda bold: (nunito,))
    monkeypatch.setattr(
        typefaces, "_system_fonts", lambda: {"a": "gone.ttf", "b": nunito, "c": mplus}
    )
    monkeypatch.setattr(typefaces, "_font_of_script", {})
    monkeypatch.setattr(typefaces, "_scripts_without_font", set())
    assert list(typefaces.pieces("aξש", False)) == [(nunito, "a"), (mplus, "ξ"), (nunito, "ש")]


def test_an_emoji_is_drawn_in_its_own_colours():
    red, green, *_ = pygame.transform.average_color(fonts.render("🍅", 30, "green"))
    assert red > green


def test_any_text_is_drawn_at_the_size_that_was_promised():
    chance = random.Random(1)
    odd = "\0\n\t\ud800\u200b\u200d\u202e\ufe0f\u0301\U0010ffff aễЖξשم太र🦄🏽🇩"
    texts = ["".join(chance.choices(odd, k=chance.randint(0, 8))) for _ in range(300)]
    for text in [*texts, "W" * 100_000]:
        px, bold = chance.choice([0, 13, 40]), chance.random() < 0.5
        surface = fonts.render(text, px, "white", bold)
        assert surface.get_size() == (fonts.width(text, px, bold), fonts.height(px))
        assert fonts.render(text, px, (255, 255, 255), bold) is surface


def test_text_is_still_drawn_after_pygame_was_restarted():
    for text in ("before", "after", "and again ξ"):
        assert fonts.render(text, 31, "white").get_bounding_rect().width > 50
        pygame.quit()
        pygame.font.init()
