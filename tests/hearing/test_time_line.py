"""What the listener promises about time, whatever it is fed."""

from dataclasses import replace

import numpy as np
import pytest

from scripts.benchmarks.party import AISLES, Party, blocks, calls_in, clip_of, hear
from tests.support.listening import CHECK_OUT, calls, check_promises, listen, players
from tests.support.rooms import tune
from voicegame.audio.blocks import RATE, Block
from voicegame.decks.clips import TABLE_TALK, VOICES
from voicegame.hearing.listener import Listener
from voicegame.hearing.vocabulary import Vocabulary, Word
from voicegame.hearing.words import recogniser


def saying(*words, seconds=None, **room):
    party = Party(seconds or 1 + 1.2 * len(words), **room)
    for n, word in enumerate(words):
        party.say("john", word, 0.6 + 1.2 * n, take=2)
    return party.sound


def random_party(seed, seconds=6, channels=1):
    party = Party(seconds, seed, echo=0.2 * (seed % 3), channels=channels)
    phrases = [*AISLES, *AISLES, "check out", "aisle four", "hammer", *TABLE_TALK[:2]]
    pick = party.random.integers
    for at in party.random.uniform(0, seconds, 6):
        phrase = phrases[pick(len(phrases))]
        party.say(VOICES[pick(3)], phrase, at, pick(-12, 6), pick(4), near=pick(channels))
    return party.sound


def test_sound_after_a_decision_does_not_change_it(speech_model):
    party = Party(4)
    party.say("john", "four", 0.6, take=2)
    party.say("cori", "six", 0.9, take=3)
    party.say("linda", "two", 2.5, take=2)
    heard = calls(speech_model, party.sound, voices=players(speech_model))
    assert len(heard) == 3
    for call in heard:
        changed, decided = party.sound.copy(), round(call.decided_at * RATE)
        changed[decided:] = random_party(call.id, seconds=4)[decided:] * 4
        assert call in calls(speech_model, changed, voices=players(speech_model))


@pytest.mark.parametrize("seed", range(6))
def test_no_call_ever_begins_before_what_was_settled(speech_model, seed):
    owners = ("Red", "Blue") if seed % 2 else ()
    sound = random_party(seed, channels=len(owners) or 1)
    heard = listen(speech_model, sound, channel_players=owners, voices=players(speech_model))
    assert calls_in(heard) and heard[-1].settled == 6


def test_a_call_and_its_tie_window_are_settled_as_it_is_reported(speech_model):
    heard = listen(speech_model, saying(*AISLES))
    assert sum(len(news.calls) for news in heard) == 6
    assert all(news.settled > call.start + 0.06 for news in heard for call in news.calls)


@pytest.mark.parametrize("din", ["talk", "music", "scream"])
def test_settled_keeps_up_through_sound_that_never_stops(speech_model, din):
    party, at = Party(7), 1.0
    while din == "talk" and at < 7:
        at = party.say("john", TABLE_TALK[int(at) % 4], at).end
    if din == "music":
        party.play(tune(6, 0), 1)
    if din == "scream":
        vowel = clip_of("linda", "five", 2)[2400:3200]
        party.play(np.resize(vowel, 6 * RATE), 1)
    assert max(news.now - news.settled for news in listen(speech_model, party.sound)) < 2.3


@pytest.mark.parametrize("lost", [37, RATE // 10, 3600 * RATE])
def test_lost_sound_does_not_shift_the_clock(speech_model, lost):
    listener, before, after = Listener(speech_model, CHECK_OUT), saying("two"), saying("six")
    resumes = len(before) + lost
    heard = [listener.feed(block) for block in (*blocks(before), *blocks(after, resumes))]
    check_promises(heard)
    assert [(call.word, call.start) for call in calls_in(heard)] == [
        ("two", pytest.approx(0.6, abs=0.03)),
        ("six", pytest.approx(resumes / RATE + 0.6, abs=0.03)),
    ]


def test_a_word_that_a_new_device_cuts_short_is_still_decided(speech_model):
    listener = Listener(speech_model, CHECK_OUT, channel_players=("Red", "Blue"))
    mono = saying("five")[: round(0.6 * RATE) + len(clip_of("john", "five", 2))]
    both = saying("one", channels=2)
    heard = [listener.feed(block) for block in (*blocks(mono), *blocks(both, len(mono)))]
    check_promises(heard)
    assert [(call.word, call.player) for call in calls_in(heard)] == [
        ("five", None),
        ("one", "Red"),
    ]


def test_words_and_voices_can_change_in_the_middle_of_a_shout(speech_model):
    listener, heard = Listener(speech_model, Vocabulary((Word("horse"),))), []
    for block in blocks(saying("four")):
        if block.first == 40 * 320:
            listener.set_vocabulary(CHECK_OUT)
            listener.set_voices(players(speech_model))
        heard.append(listener.feed(block))
    assert [(call.word, call.player) for call in calls_in(heard)] == [("four", "john")]


def test_with_no_words_it_still_reports_shouts(speech_model):
    heard = listen(speech_model, saying("four"), Vocabulary(()))
    assert [shout.understood for news in heard for shout in news.shouts] == [False]


def test_nonsense_samples_do_no_lasting_harm(speech_model):
    listener = Listener(speech_model, CHECK_OUT)
    first = Block(0, np.zeros((320, 1), np.float32))
    for n, value in enumerate([np.nan, np.inf, 1e30, -1, 1]):
        listener.feed(replace(first, first=n * 320, samples=first.samples + np.float32(value)))
    listener.feed(Block(1600, np.zeros((0, 1), np.float32)))
    heard = [listener.feed(block) for block in blocks(saying("one", "two"), 1600)]
    assert [call.word for call in calls_in(heard)] == ["one", "two"]


@pytest.mark.parametrize("call_db", [-105, -5])
def test_a_stale_calibration_does_no_harm(speech_model, call_db):
    heard = calls(speech_model, saying("one", "two"), call_db=call_db)
    assert [call.word for call in heard] == ["one", "two"]


def test_times_stay_true_as_vosk_is_reused_and_renewed(speech_model, monkeypatch):
    sound = saying("aisle four", "three", "number two", "one", "aisle six", "five")
    reused = calls(speech_model, sound)
    monkeypatch.setattr(recogniser, "CLIPS_PER_RECOGNISER", 1)
    assert len(reused) >= 3 and calls(speech_model, sound) == reused


def test_a_listener_that_heard_nothing_finishes_with_nothing(speech_model):
    [heard] = hear(Listener(speech_model, CHECK_OUT), np.zeros((0, 1), np.float32))
    assert (heard.now, heard.settled, heard.calls) == (0, 0, ())
