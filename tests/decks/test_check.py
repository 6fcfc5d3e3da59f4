import pytest

from voicegame.decks.check import check_words
from voicegame.decks.reading import builtin_decks, load_deck
from voicegame.decks.sound_alike import sound_alike
from voicegame.match.words import SIGNS
from voicegame.rules.deck import Deck, Item, Topic


def deck_of(*items):
    return Deck("test", (Topic("Things", items),))


@pytest.mark.parametrize("name", builtin_decks())
def test_the_model_knows_a_builtin_deck_and_nothing_in_it_sounds_alike(speech_model, name):
    deck = load_deck(name)
    with_signs = deck_of(*deck.items, *map(Item, SIGNS))
    assert check_words(with_signs, speech_model) == []


@pytest.mark.parametrize(
    ("word", "advice"),
    [
        ("snowglobe", "Try 'snow globe'"),
        ("toadstool", "Try 'toad stool'"),
        ("girafe", "Try 'giraffe'"),
        ("big elefant", "Try 'big elephant'"),
        ("dinosour", "Try 'dinosaur'"),
        ("jalapeño", "Try 'jalapeno'"),
        ("t-rex", "Try 't rex'"),
        ("7", "numbers as words"),
        ("xqzzyk", "Check the spelling"),
    ],
)
def test_an_unknown_word_gets_its_row_and_a_suggestion(speech_model, word, advice):
    [problem] = check_words(deck_of(Item(word)), speech_model, {word: 5})
    assert (problem.row, problem.warning) == (5, False)
    assert advice in problem.message


def test_other_names_are_checked_against_other_cards_only(speech_model):
    deck = deck_of(Item("pear", ("pears", "xqzzyk")), Item("couple", ("pair",)))
    unknown, alike = check_words(deck, speech_model, {"pear": 2, "couple": 3})
    assert str(unknown).startswith("row 2: the speech model does not know 'xqzzyk'")
    assert alike.warning
    assert str(alike).startswith("row 3: 'pair' sounds like 'pear' in row 2")


def test_a_word_like_a_command_is_warned_of(speech_model):
    [problem] = check_words(deck_of(Item("teddy")), speech_model)
    assert problem.warning
    assert "command 'ready'" in problem.message


@pytest.mark.parametrize(
    "pair",
    ["flower/flour", "knight/night", "bear/pear", "mouse/house", "cat/cats", "tomato/potato",
     "ice cream/i scream", "tasse/tasze"],
)  # fmt: skip
def test_words_that_sound_alike(pair):
    first, second = pair.split("/")
    assert sound_alike(first, second) and sound_alike(second, first)


@pytest.mark.parametrize("pair", ["dough/cough", "cat/dog", "horse/rooster", "луна/солнце"])
def test_words_that_do_not_sound_alike(pair):
    assert not sound_alike(*pair.split("/"))
