"""Cards with an article, and cards that sound the same, from the voice to the verdict."""

from dataclasses import replace

import pytest

from tests.support import listening
from tests.support.tables import Table
from voicegame.audio.blocks import RATE
from voicegame.match.homophones import same_sounds
from voicegame.match.words import deck_vocabulary, in_round
from voicegame.rules.deck import Deck, Item, Topic
from voicegame.rules.tomate import Tomate
from voicegame.session.narration import name_aloud

TOPICS = (
    ("night", "knight", "sun", "a spider"),
    ("flower", "to whisper", "a watch", "to watch"),
    ("flour", "the moon", "yes, please", "window"),
)
DECK = Deck("", tuple(Topic(words[0], tuple(map(Item, words))) for words in TOPICS))


def asking(hidden, revealed):
    game = Tomate.deal(DECK, ("Red", "Blue"), 1)
    laid = tuple(hidden if hidden in words else words[-1] for words in TOPICS)
    return replace(game, hidden=laid, pile=(revealed, "yes, please"))


def test_a_card_is_heard_with_and_without_its_article(speech_model):
    said = {
        "spider": "a spider", "a spider": "a spider", "whisper": "to whisper", "moon": "the moon",
        "knight": "night", "flour": "flower", "yes please": "yes, please",
    }  # fmt: skip
    words = deck_vocabulary(DECK)
    heard = [listening.best_reading(speech_model, name_aloud(one, RATE), words) for one in said]
    assert heard == [*said.values()]


@pytest.mark.parametrize(
    ("heard", "hidden", "revealed"),
    [("night", "night", "knight"), ("night", "knight", "night"), ("night", "knight", "sun"),
     ("flower", "flour", "the moon"), ("a watch", "to watch", "flower")],
)  # fmt: skip
def test_the_sound_wins_for_the_right_card(heard, hidden, revealed):
    game = asking(hidden, revealed)
    assert heard not in in_round(deck_vocabulary(DECK), game).unlikely
    table = Table(game).reveal()
    table.say(heard, "Red")
    assert table.winners == ("Red",) and table.game.hand("Red").cards == (hidden,)


@pytest.mark.parametrize(("revealed", "open_to"), [("knight", 2), ("a spider", 1)])
def test_the_sound_of_a_wrong_card_costs_nothing_if_it_is_also_the_revealed_one(revealed, open_to):
    table = Table(asking("sun", revealed)).reveal()
    table.say("night", "Red")
    table.wait(1)
    assert len(table.game.open_to) == open_to


def test_words_that_only_sound_alike_stay_apart():
    words = ("their", "there", "they're", "bear", "pear", "8", "ate", "were", "we're")
    groups = set(same_sounds(Deck("", (Topic("", tuple(map(Item, words))),))).values())
    assert {group for group in groups if len(group) > 1} == {words[:3], ("8", "ate")}
