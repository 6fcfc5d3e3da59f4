"""Several people shout at once, into one microphone or into one each."""

import numpy as np
import pytest

from scripts.benchmarks.party import AISLES, Party, calls_in
from tests.support.listening import calls, listen, players, shouts
from voicegame.decks.clips import VOICES
from voicegame.decks.reading import load_deck
from voicegame.hearing.vocabulary import Vocabulary, Word
from voicegame.match.words import deck_vocabulary

PAIRS = [(first, second) for first in VOICES for second in VOICES if first != second]


def race(first, second, words, behind, db=0):
    party = Party(3)
    party.say(first, words[0], 0.7, db, take=2)
    party.say(second, words[1], 0.7 + behind, take=2)
    return party.sound


@pytest.mark.parametrize(("first", "second"), PAIRS)
def test_a_wrong_first_call_does_not_bury_a_right_second_one(speech_model, first, second):
    heard = calls(
        speech_model, race(first, second, ("two", "five"), 0.3), voices=players(speech_model)
    )
    assert [(call.word, call.player) for call in heard] == [("two", first), ("five", second)]
    assert [call.start for call in heard] == pytest.approx([0.7, 1.0], abs=0.08)


@pytest.mark.parametrize(("first", "second"), PAIRS)
def test_a_quiet_player_keeps_a_race_that_they_began_first(speech_model, first, second):
    sound = race(first, second, ("five", "three"), 0.25, db=-12)
    winner = calls(speech_model, sound, voices=players(speech_model))[0]
    assert (winner.word, winner.start) == ("five", pytest.approx(0.7, abs=0.03))
    assert winner.player in (first, None)


def test_the_same_word_goes_to_whoever_began_it_or_is_asked_about(speech_model):
    named = 0
    for first, second in PAIRS:
        winner = calls(
            speech_model, race(first, second, ("one", "one"), 0.2), voices=players(speech_model)
        )[0]
        assert winner.word == "one" and winner.player in (first, None)
        named += winner.player == first
    assert named > len(PAIRS) / 2


def test_a_half_drowned_word_is_known_by_the_next_caller_saying_it_too(speech_model):
    party, word = Party(2.2), "scarecrow"
    party.say("linda", word, 0.7, take=1)
    party.say("john", word, 0.85, db=3, take=1)
    winner = calls(speech_model, party.sound, deck_vocabulary(load_deck("farm")))[0]
    assert (winner.word, winner.start) == (word, pytest.approx(0.7, abs=0.03))


def test_a_long_word_that_began_first_is_ordered_before_a_short_one(speech_model):
    vocabulary = Vocabulary(tuple(map(Word, ["wheelbarrow", "cow", "duck", "horse"])))
    winner = calls(speech_model, race("john", "cori", ("wheelbarrow", "duck"), 0.2), vocabulary)[0]
    assert (winner.word, winner.start) == ("wheelbarrow", pytest.approx(0.7, abs=0.03))


def test_a_dead_heat_is_never_given_to_one_of_the_two(speech_model):
    for first, second in PAIRS[:3]:
        heard = calls(
            speech_model, race(first, second, ("five", "five"), 0.01), voices=players(speech_model)
        )
        assert {call.player for call in heard} in ({None}, {first, second})


def test_no_word_is_dated_earlier_than_the_others(speech_model):
    party = Party(1.2 * 18 + 1)
    said = [party.say(VOICES[n // 6], AISLES[n % 6], 0.7 + 1.2 * n, take=2) for n in range(18)]
    heard = calls(speech_model, party.sound)
    errors = [call.start - one.start for call, one in zip(heard, said, strict=True)]
    assert np.ptp(np.reshape(errors, (3, 6)).mean(axis=0)) < 0.02


@pytest.mark.parametrize("behind", [0.03, 0.15, 0.35])
@pytest.mark.parametrize("channels", [2, 3])
def test_with_a_microphone_each_every_call_has_its_owner(speech_model, channels, behind):
    party = Party(3, channels=channels)
    said = list(zip(("four", "six", "one"), VOICES, strict=True))[:channels]
    for n, (word, voice) in enumerate(said):
        party.say(voice, word, 0.7 + n * behind, take=2, near=n)
    heard = calls(speech_model, party.sound, channel_players=VOICES[:channels])
    assert [(call.word, call.player) for call in heard] == said
    assert [call.channel for call in heard] == list(range(channels))


@pytest.mark.parametrize(("behind", "db"), [(0.13, -8), (0.2, 0)])
def test_a_later_call_is_not_dated_from_the_crosstalk_before_it(speech_model, behind, db):
    party = Party(2, channels=2)
    party.say("john", "two", 0.5, near=0)
    later = party.say("linda", "five", 0.5 + behind, db, near=1)
    heard = calls(speech_model, party.sound, channel_players=("Red", "Blue"))
    assert [(call.player, call.word) for call in heard] == [("Red", "two"), ("Blue", "five")]
    assert heard[1].start == pytest.approx(later.start, abs=0.05)


@pytest.mark.parametrize("words", [("two", "one"), ("one", "five")])
def test_a_soft_first_call_on_its_own_microphone_outlasts_a_loud_second(speech_model, words):
    party = Party(2, channels=2)
    party.say("john", words[0], 0.5, db=-14, near=0)
    party.say("linda", words[1], 0.57, near=1)
    heard = calls(speech_model, party.sound, channel_players=("Red", "Blue"))
    assert {call.player: call.word for call in heard} == {"Red": words[0], "Blue": words[1]}


def test_crosstalk_is_no_call_and_no_shout_and_nor_is_an_unused_channel(speech_model):
    party = Party(4, channels=3)
    party.say("john", "five", 0.7, db=8, take=3, near=2)
    party.say("cori", "two", 2.2, take=2, near=1)
    heard = listen(speech_model, party.sound, channel_players=("Red", None, "Blue"))
    assert [(call.word, call.player) for call in calls_in(heard)] == [("five", "Blue")]
    assert [shout.channel for shout in shouts(heard)] == [2]


def test_channels_that_are_copies_give_one_call_and_name_nobody(speech_model):
    party = Party(2.5)
    party.say("john", "five", 0.7, take=2)
    heard = calls(speech_model, np.tile(party.sound, 2), channel_players=("Red", "Blue"))
    assert [(call.word, call.player) for call in heard] == [("five", None)]


def test_a_microphone_can_be_claimed_by_shouting_into_it(speech_model):
    party = Party(4, channels=4)
    party.say("john", "rocket", 0.7, near=3)
    party.say("cori", "mushroom", 2.2, near=1)
    heard = listen(speech_model, party.sound)
    assert [shout.channel for shout in shouts(heard)] == [3, 1]
    assert calls_in(heard)[0].channel == 3


def test_whoever_called_last_round_can_call_into_another_voice(speech_model):
    party = Party(6)
    party.say("john", "two", 0.7, take=2)
    party.say("linda", "mushroom", 3.2)
    party.say("john", "five", 3.5, take=2)
    last = calls(speech_model, party.sound, voices=players(speech_model))[-1]
    assert (last.word, max(last.chances, key=last.chances.get)) == ("five", "john")
