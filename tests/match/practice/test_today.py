import random
from collections import Counter

import pytest

from voicegame.games.nameit.dealer import asking
from voicegame.match.practice.memory import Memory, Review
from voicegame.match.practice.today import (
    MOST_TO_LEARN,
    MOST_TRIES,
    MOST_WORDS,
    WORDS_AHEAD,
    TodayDealer,
    words_in_play,
)
from voicegame.rules.deck import Deck, Item, Topic

WORDS = [f"word {n}" for n in range(30)]
DECK = Deck("words", (Topic("All", tuple(map(Item, WORDS))),))
TODAY = 740_000


def asked(reviews, knows, seed=1):
    """The words of a day in their order. `knows` is given a word, and how often it has come."""
    dealer = TodayDealer(lambda word: asking(DECK, word), WORDS, Memory(reviews, TODAY), seed)
    words = []
    while not dealer.finished:
        word = dealer.game.puzzle
        dealer.weakness.note(word, knows(word, words.count(word)))
        words.append(word)
        dealer.play_on()
    return words


def right(days_ago):
    return [Review(TODAY - days_ago, True, True)]


def test_due_words_come_first_the_most_forgotten_leading_and_then_the_new_ones():
    reviews = {"word 1": right(5), "word 2": right(50), "word 3": right(0)}
    words = asked(reviews, lambda *_: True)
    assert words[:2] == ["word 2", "word 1"]
    assert sorted(words) == sorted(set(WORDS) - {"word 3"})


def test_a_missed_word_comes_back_three_cards_later():
    words = asked({"word 1": right(5)}, lambda word, times: word != "word 1" or times > 0)
    assert [n for n, word in enumerate(words) if word == "word 1"] == [0, 4]


def test_a_deck_that_is_all_unknown_gives_only_a_few_words_a_day():
    times = Counter(asked({}, lambda *_: False))
    assert list(times.values()) == [MOST_TRIES] * MOST_TO_LEARN


def test_with_nothing_due_or_new_the_weakest_words_can_be_practised_ahead():
    reviews = {word: right(word == "word 7") for word in WORDS}
    words = asked(reviews, lambda *_: True)
    assert words[0] == "word 7" and len(words) == WORDS_AHEAD


def test_a_word_whose_round_was_struck_is_asked_again():
    dealer = TodayDealer(lambda word: asking(DECK, word), WORDS, Memory({}, TODAY), 1)
    dealer.weakness.note(dealer.game.puzzle, False)
    dealer.weakness.take_back(dealer.game.puzzle)
    dealer.play_on()
    assert dealer.words_left == len(WORDS)


def test_a_long_list_gives_its_due_words_and_then_its_first_new_ones():
    words = [f"word {n}" for n in range(500)]
    memory = Memory({"word 0": right(0), "word 400": right(5)}, TODAY)
    assert words_in_play(words, memory) == [*words[1:MOST_WORDS], "word 400"]


@pytest.mark.parametrize("seed", range(10))
def test_every_due_word_is_asked_however_the_day_goes(seed):
    chance = random.Random(seed)
    reviews = {word: right(chance.randrange(9)) for word in chance.sample(WORDS, 15)}
    times = Counter(asked(reviews, lambda *_: chance.random() < 0.4, seed))
    assert set(Memory(reviews, TODAY).due()) <= set(times) and max(times.values()) <= MOST_TRIES
