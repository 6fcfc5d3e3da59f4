import pytest

from tests.support.tables import checkout, tomate
from voicegame.decks.sound_alike import sound_alike
from voicegame.games.catalogue import GAMES
from voicegame.hearing.vocabulary import Vocabulary, Word
from voicegame.match.words import (
    SIGNS,
    deck_vocabulary,
    known_part,
    table_vocabulary,
    without_clashes,
)
from voicegame.rules.deck import Deck, Item, Topic


def game_vocabulary(game):
    return GAMES[game.key].vocabulary(game.deck)


def test_the_listener_is_told_every_legal_word_and_nothing_of_the_answer():
    assert game_vocabulary(tomate(seed=1)) == game_vocabulary(tomate(seed=2))
    assert len(game_vocabulary(tomate()).words) == 49
    assert Word("check out", ("checkout",)) in game_vocabulary(checkout()).words


def test_the_model_knows_every_word_of_both_tables(speech_model):
    for game in (tomate(), checkout()):
        vocabulary = table_vocabulary(game_vocabulary(game), SIGNS)
        known = known_part(vocabulary, speech_model.knows)
        assert known.lead_ins == vocabulary.lead_ins
        assert [word.name for word in known.words] == [word.name for word in vocabulary.words]
        for word in (
            (item for topic in game.deck.topics for item in topic.items) if game.deck else ()
        ):
            assert all(map(speech_model.knows, (word.word, *word.also)))


def test_words_that_a_model_lacks_are_left_out():
    vocabulary = Vocabulary((Word("pferd", ("gaul",)), Word("rocket")), ("a",))
    assert known_part(vocabulary, {"pferd"}.__contains__) == Vocabulary((Word("pferd"),))


def test_only_a_sign_that_clashes_with_the_deck_is_swapped():
    deck = Vocabulary((Word("pocket"), Word("ship", ("pirate ship",)), Word("unicorn")))
    assert without_clashes(SIGNS[:3], deck, sound_alike) == ("dinosaur", "mermaid", "ninja")
    assert without_clashes(SIGNS, game_vocabulary(tomate()), sound_alike) == SIGNS


def spellings(*words):
    deck = Deck("", (Topic("", tuple(map(Item, words))),))
    return {word.name: set(word.also) for word in deck_vocabulary(deck).words}


@pytest.mark.parametrize(
    "pair",
    [
        "dog dogs",
        "fox foxes",
        "puppy puppies",
        "leaf leaves",
        "knife knives",
        "mouse mice",
        "potato potatoes",
        "horse horses",
        "glass glasses",
    ],
)
def test_a_plural_counts_for_its_singular_and_the_other_way_round(pair):
    one, many = pair.split()
    assert many in spellings(one)[one] and one in spellings(many)[many]


def test_a_plural_that_is_another_card_stays_that_card():
    found = spellings("glass", "glasses")
    assert "glasses" not in found["glass"] and "glass" not in found["glasses"]
