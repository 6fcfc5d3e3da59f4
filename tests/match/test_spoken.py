import random

import pytest

from voicegame.match.spoken import in_words, spoken_forms, ways_to_say
from voicegame.rules.deck import Deck, Item, Topic


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("t-shirt", "t shirt"), ("yo-yo", "yoyo"), ("café", "cafe"), ("straße", "strasse"),
        ("mr", "mister"), ("st. paul's", "saint pauls"), ("a.m", "a m"), ("0", "zero"),
        ("13", "thirteen"), ("40", "forty"), ("105", "a hundred and five"),
        ("2,300", "two thousand three hundred"), ("1905", "nineteen oh five"),
        ("-3", "minus three"), ("0.25", "zero point two five"), ("2/3", "two thirds"),
        ("1/2", "half"), ("20th", "twentieth"), ("50%", "fifty percent"), ("3d", "three d"),
        ("1 050", "one thousand fifty"), ("1.050", "one thousand fifty"), ("12.0", "twelve"),
    ],
)  # fmt: skip
def test_a_spelling_has_the_way_it_is_said(name, said):
    assert said in spoken_forms(name)


def test_marks_that_change_a_word_are_kept():
    assert "were" not in spoken_forms("we're")
    assert spoken_forms("चाँद") == ("चाँद",)


def test_numbers_differ_in_words_and_the_model_knows_them_all(speech_model):
    numbers = {*range(130), *(random.Random(n).randrange(10 ** (n % 12 + 1)) for n in range(300))}
    said = {in_words(str(number)) for number in numbers}
    assert len(said) == len(numbers) and all(map(speech_model.knows, said))


def test_no_card_is_listened_for_by_another_cards_word():
    items = (Item("résumé"), Item("resume"), Item("quokka", sounds_like="kwok a"))
    ways = ways_to_say(Deck("", (Topic("", items),)))
    assert ways == {"résumé": ("résumé",), "resume": ("resume",), "quokka": ("quokka", "kwok a")}
