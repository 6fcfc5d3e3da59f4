"""Several microphones in a room with early reflections. Two pairs of the players sound alike."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from scripts.benchmarks.party import AISLES, Party, calls_in, hear, warm_up
from scripts.benchmarks.places import PLAYERS, ROUND, SETUPS, Table, outcomes
from voicegame.hearing.enrolment import voices_in
from voicegame.hearing.listener import Listener
from voicegame.hearing.speakers.sample import unpack
from voicegame.hearing.speakers.table import fit_voices
from voicegame.hearing.vocabulary import Vocabulary, Word
from voicegame.storage.profiles import list_profiles, new_profile, save_profile

WORDS = Vocabulary(tuple(map(Word, AISLES)))


def callers(model, sound, samples, owners=(), phones=0):
    listener = Listener(model, WORDS, fit_voices(samples), owners, phones=phones)
    return [(call.likeliest, call.word) for call in calls_in(hear(listener, sound))]


def in_turn(table, players):
    said = list(
        zip(players, ("one", "four", "three", "two", "six", "five", "one", "two"), strict=False)
    )
    calls = [(*call, 0.5 + ROUND * n) for n, call in enumerate(said)]
    return said, table.record(calls, ROUND * len(said))


@pytest.mark.parametrize("setup", ["stereo", "two-phones", "phones"])
def test_players_who_sound_alike_are_told_apart_by_their_places(speech_model, setup):
    table = Table(*SETUPS[setup], seed=1)
    samples = {player: table.warm_up(player) for player in PLAYERS}
    said, sound = in_turn(table, [*PLAYERS, *reversed(PLAYERS)])
    assert len(set(callers(speech_model, sound, samples, table.owners)) & set(said)) >= 7


def test_a_phone_that_stalls_leaves_the_call_to_the_voice(speech_model):
    table = Table(*SETUPS["two-phones"], seed=2)
    samples = {player: table.warm_up(player) for player in "AB"}
    said, sound = in_turn(table, "AB")
    sound[:, 1:] = 0
    assert callers(speech_model, sound, samples, table.owners, phones=2) == said


def test_after_a_change_of_seats_the_new_places_are_learned(speech_model):
    tables = [Table(*SETUPS["stereo"], seed=seed) for seed in (3, 4, 5)]
    late = [one for table in tables for one in list(outcomes(speech_model, table, "swap", 12))[-6:]]
    assert Counter(late)["right"] >= 2 / 3 * len(late)


@pytest.mark.parametrize("second", [1, 0, -1])
def test_an_identical_dead_or_inverted_channel_changes_nothing(speech_model, second):
    samples = {voice: voices_in(warm_up(voice)) for voice in ("john", "linda")}
    party = Party(3.5)
    party.say("linda", "three", 0.5)
    party.say("john", "one", 2)
    both = party.sound * np.float32([1, second])
    assert callers(speech_model, both, samples) == [("linda", "three"), ("john", "one")]


def test_a_player_without_a_channel_is_heard_on_the_unnamed_one(speech_model):
    party = Party(3.5, channels=2)
    party.say("linda", "three", 0.5, near=0)
    party.say("john", "one", 2, near=1)
    samples = {"Green": voices_in(warm_up("linda"))}
    heard = callers(speech_model, party.sound, samples, (None, "Red"))
    assert heard == [("Green", "three"), ("Red", "one")]


def test_a_place_is_not_stored_with_a_profile():
    samples = Table(*SETUPS["stereo"], seed=4).warm_up("A", 2)
    assert all(unpack(one).place for one in samples)
    save_profile(replace(new_profile("Ada", "rocket"), voice=tuple(samples)))
    [stored] = list_profiles()
    assert stored.voice == tuple(samples)
    assert not any(unpack(one).place for one in stored.voice)


def test_a_player_is_heard_when_others_own_every_channel(speech_model):
    party = Party(3.5, channels=2)
    party.say("john", "one", 2, near=1)
    between = Party(3.5)
    between.say("linda", "three", 0.5)
    samples = {"Green": voices_in(warm_up("linda"))}
    heard = callers(speech_model, party.sound + between.sound, samples, ("Blue", "Red"))
    assert heard == [("Green", "three"), ("Red", "one")]


def test_an_unnamed_channel_makes_no_calls_when_all_own_one(speech_model):
    skipped, own = Party(3.5), Party(3.5)
    skipped.say("linda", "three", 0.5)
    own.say("john", "one", 2)
    sound = np.column_stack([skipped.sound + own.sound / 3, own.sound + skipped.sound / 10])
    samples = {"Red": voices_in(warm_up("john"))}
    assert callers(speech_model, sound, samples, (None, "Red")) == [("Red", "one")]


def test_an_unnamed_channel_hears_a_player_whose_own_is_dead(speech_model):
    party = Party(2)
    party.say("john", "one", 0.5)
    sound, samples = party.sound * np.float32([1, 0]), {"Red": voices_in(warm_up("john"))}
    assert callers(speech_model, sound, samples, (None, "Red")) == [("Red", "one")]


def test_the_laptop_hears_a_player_who_never_warmed_up_and_whose_phone_is_silent(speech_model):
    party = Party(2)
    party.say("john", "one", 0.5)
    listener = Listener(speech_model, WORDS, None, (None, "Red"), phones=1)
    calls = calls_in(hear(listener, party.sound * np.float32([1, 0])))
    assert [call.word for call in calls] == ["one"]
