"""Several people shout at once, into one microphone or into one each."""

import numpy as np
import pytest

from scripts.benchmarks.party import AISLES, Party, calls_in, gain
from tests.support.listening import calls, listen, players, share_heard, shouts, strays
from voicegame.decks.clips import VOICES
from voicegame.decks.reading import load_deck
from voicegame.match.words import deck_vocabulary

PAIRS = [(first, second) for first in VOICES for second in VOICES if first != second]


def races(model, words, behind, db=0, take=2, **options):
    """Return what each pair of voices said in a race, and the calls that were heard in it."""
    found = []
    for first, second in PAIRS:
        party = Party(2.5, seed=len(found))
        said = (
            party.say(first, words[0], 0.7, db, take),
            party.say(second, words[1], 0.7 + behind, take=take),
        )
        found.append((said, calls(model, party.sound, **options)))
    return found


def outcomes(found):
    """The shares of races that go to their first caller, and that are named for another."""
    winners = [(said[0], heard[0]) for said, heard in found if heard]
    right = sum(share_heard([call], [one]) and call.likeliest == one.voice for one, call in winners)
    stolen = sum(call.player not in (one.voice, None) for one, call in winners)
    return right / len(found), stolen / len(found)


def test_a_wrong_first_call_does_not_bury_a_right_second_one(speech_model):
    found = [
        race
        for words in (("two", "five"), ("six", "one"))
        for race in races(speech_model, words, 0.3, voices=players(speech_model))
    ]
    right, stolen = outcomes(found)
    assert right >= 0.8 and stolen <= 0.1
    assert np.mean([share_heard(heard, said[1:]) for said, heard in found]) >= 0.7


def test_a_quiet_player_keeps_a_race_that_they_began_first(speech_model):
    options = {"voices": players(speech_model)}
    found = races(speech_model, ("five", "three"), 0.25, db=-12, **options)
    found += races(speech_model, ("one", "four"), 0.25, db=-16, **options)
    right, stolen = outcomes(found)
    assert right >= 0.7 and stolen <= 0.1


def test_the_same_word_goes_to_whoever_began_it(speech_model):
    options = {"voices": players(speech_model)}
    found = races(speech_model, ("one", "one"), 0.2, **options)
    found += races(speech_model, ("six", "six"), 0.15, **options)
    right, stolen = outcomes(found)
    assert right >= 0.75 and stolen <= 0.1


def test_a_long_noun_is_known_and_comes_first_though_another_call_drowns_half_of_it(speech_model):
    options = {"take": 1, "vocabulary": deck_vocabulary(load_deck("farm"))}
    found = races(speech_model, ("scarecrow", "scarecrow"), 0.15, db=-3, **options)
    found += races(speech_model, ("wheelbarrow", "duck"), 0.2, **options)
    assert np.mean([share_heard(heard[:1], said[:1]) for said, heard in found]) >= 0.65


def test_a_dead_heat_is_seldom_named_for_just_one_of_the_two(speech_model):
    found = [
        race
        for word in ("five", "two")
        for race in races(speech_model, (word, word), 0.01, voices=players(speech_model))
    ]
    named = [{call.player for call in heard} - {None} for _, heard in found]
    assert np.mean([len(players) == 1 for players in named]) <= 0.25


def test_no_word_is_dated_earlier_than_the_others(speech_model):
    party = Party(1.2 * 18 + 1)
    said = [party.say(VOICES[n // 6], AISLES[n % 6], 0.7 + 1.2 * n, take=2) for n in range(18)]
    starts = np.array([call.start for call in calls(speech_model, party.sound)])
    errors = [min(starts - one.start, key=abs) for one in said]
    assert np.ptp(np.median(np.reshape(errors, (3, 6)), axis=0)) < 0.025


@pytest.mark.parametrize("gains_db", [(0, 0), (0, 0, 0), (0, -20), (10, 0, -10)])
def test_with_a_microphone_each_calls_have_their_owners_whatever_the_gains(speech_model, gains_db):
    owners = VOICES[: len(gains_db)]
    party, said = Party(11, channels=len(owners)), []
    for number, behind in enumerate([0.03, 0.07, 0.15, 0.35]):
        for place, near in enumerate(np.roll(range(len(owners)), number)):
            word, at = AISLES[(number + 2 * place) % 6], 0.7 + 2.5 * number + place * behind
            said.append(party.say(owners[near], word, at, -4 * (place == 0), 2, near))
    sound = party.sound * np.float32([gain(db) for db in gains_db])
    heard = calls(speech_model, sound, channel_players=owners)
    own = [share_heard([c for c in heard if c.player == one.voice], [one], 0.06) for one in said]
    assert np.mean(own) >= 0.8 and strays(heard, said) <= 1
    assert all(call.player in (owners[call.channel], None) for call in heard)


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


def test_a_microphone_can_be_claimed_by_shouting_anything_into_it(speech_model):
    words = ("rocket", "mushroom", "banana", "hedgehog")
    party = Party(19, channels=4)
    said = [
        party.say(VOICES[n % 3], words[n // 3], 0.7 + 1.5 * n, take=1, near=n % 4)
        for n in range(12)
    ]
    heard = listen(speech_model, party.sound)
    reports = [*shouts(heard), *calls_in(heard)]
    channels = [
        {report.channel for report in reports if one.start - 0.2 < report.start < one.end}
        for one in said
    ]
    assert all(found <= {n % 4} for n, found in enumerate(channels))
    assert np.mean(list(map(bool, channels))) >= 0.8


def test_whoever_called_last_round_can_call_into_another_voice(speech_model):
    named = []
    for caller, other in PAIRS:
        party = Party(5)
        party.say(caller, "two", 0.7, take=2)
        party.say(other, "mushroom", 3.2)
        party.say(caller, "five", 3.5, take=2)
        last = calls(speech_model, party.sound, voices=players(speech_model))[-1]
        named.append((last.word, last.likeliest) == ("five", caller))
    assert np.mean(named) >= 0.65
