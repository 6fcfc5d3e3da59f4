"""Name It!'s groups of words, its bot, and its place among the games."""

from itertools import combinations
from random import Random

import pytest

from tests.support.tables import FARM, nameit
from voicegame.decks.sound_alike import sound_alike
from voicegame.games.catalogue import offered
from voicegame.games.nameit.bot import NameItBot
from voicegame.games.nameit.groups import groups_of
from voicegame.rules.deck import Deck, Item, Topic

RHYMES = "cat hat bat dog log frog sun bun run ship sheep chip tree three free bear pear chair"
OTHERS = "window castle elephant pencil garden yellow teacher morning bicycle umbrella kitchen"
WORDS = [*RHYMES.split(), *OTHERS.split()]


def deck_of(words, clue=""):
    return Deck("list", (Topic("Red", tuple(Item(word, clue=clue) for word in words)),))


@pytest.mark.parametrize("seed", range(20))
def test_each_word_is_in_one_group_of_four_to_seven_and_apart_from_those_like_it(seed):
    words = Random(seed).sample(WORDS, len(WORDS) - seed // 2)
    groups = groups_of(deck_of(words))
    assert sorted(word for group in groups for word in group) == sorted(words)
    assert all(4 <= len(group) <= 7 for group in groups)
    assert not any(sound_alike(*pair) for group in groups for pair in combinations(group, 2))


def test_an_article_does_not_hide_a_rhyme():
    words = ["a cat", "the hat", *OTHERS.split()]
    assert not any({"a cat", "the hat"} <= set(group) for group in groups_of(deck_of(words)))


def test_a_list_of_rhymes_has_no_group_so_small_that_it_gives_the_answer_away():
    groups = groups_of(deck_of(f"{start}at" for start in "bcfhmprsv"))
    assert sorted(map(len, groups)) == [4, 5]


def test_a_topic_stays_together():
    assert groups_of(FARM)[0] == tuple(sorted(item.word for item in FARM.topics[0].items))


def test_a_deck_with_clues_offers_it_first():
    assert offered(deck_of(WORDS, clue="?")) == ["nameit", "tomate", "checkout"]
    assert offered(FARM)[0] == "tomate"


def test_a_bot_learns_a_word_from_its_answer():
    game = nameit()

    def known(lessons):
        for seed in range(200):
            bot = NameItBot("beginner", seed)
            for _ in range(lessons):
                bot.round_over(game)
            yield bot.calls(game)[0][1] == game.card

    assert sum(known(0)) + 20 < sum(known(2))
