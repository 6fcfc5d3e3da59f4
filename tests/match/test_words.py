from tests.support.tables import checkout, tomate
from voicegame.decks.sound_alike import sound_alike
from voicegame.games.catalogue import GAMES
from voicegame.hearing.vocabulary import Vocabulary, Word
from voicegame.match.words import (
    SIGNS,
    known_part,
    table_vocabulary,
    without_clashes,
)


def game_vocabulary(game):
    return GAMES[game.key].vocabulary(game.deck)


def test_the_listener_is_told_every_legal_word_and_nothing_of_the_answer():
    assert game_vocabulary(tomate(seed=1)) == game_vocabulary(tomate(seed=2))
    assert len(game_vocabulary(tomate()).words) == 49
    assert Word("check out", ("checkout",)) in game_vocabulary(checkout()).words


def test_the_model_knows_every_word_of_both_tables(speech_model):
    for game in (tomate(), checkout()):
        vocabulary = table_vocabulary(game_vocabulary(game), SIGNS)
        assert known_part(vocabulary, speech_model.knows) == vocabulary


def test_words_that_a_model_lacks_are_left_out():
    vocabulary = Vocabulary((Word("pferd", ("gaul",)), Word("rocket")), ("a",))
    assert known_part(vocabulary, {"pferd"}.__contains__) == Vocabulary((Word("pferd"),))


def test_only_a_sign_that_clashes_with_the_deck_is_swapped():
    deck = Vocabulary((Word("pocket"), Word("ship", ("pirate ship",)), Word("unicorn")))
    assert without_clashes(SIGNS[:3], deck, sound_alike) == ("dinosaur", "mermaid", "ninja")
    assert without_clashes(SIGNS, game_vocabulary(tomate()), sound_alike) == SIGNS
