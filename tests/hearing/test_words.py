"""Which words are heard, and which are not."""

import numpy as np
import pytest
import soxr

from scripts.benchmarks.party import AISLES, Party, calls_in, clip_of, gain
from tests.support.listening import CHECK_OUT, calls, listen, players, shouts, words
from tests.support.rooms import tune
from voicegame.audio.blocks import RATE
from voicegame.decks.clips import TABLE_TALK, VOICES
from voicegame.decks.reading import load_deck
from voicegame.hearing.speakers.sample import unpack
from voicegame.hearing.vocabulary import Vocabulary, Word
from voicegame.match.words import deck_vocabulary

ROOMS = {"living room": {}, "digital silence": {"echo": 0, "hiss_db": None}}
FARM = deck_vocabulary(load_deck("farm"))
rooms = pytest.mark.parametrize("room", ROOMS.values(), ids=ROOMS)


def one_by_one(phrases, every=1.6, take=0, **room):
    party = Party(1 + every * len(phrases), **room)
    said = [
        party.say(VOICES[n % 3], phrase, 0.7 + every * n, take=take)
        for n, phrase in enumerate(phrases)
    ]
    return party.sound, said


@rooms
@pytest.mark.parametrize("take", [2, 3], ids=["spoken", "shouted"])
def test_each_call_is_heard_once_dated_and_decided_at_once(speech_model, room, take):
    sound, said = one_by_one([*AISLES, "check out"], take=take, **room)
    heard = calls(speech_model, sound)
    assert [call.word for call in heard] == [one.words for one in said]
    for call, one in zip(heard, said, strict=True):
        assert call.start == pytest.approx(one.start, abs=0.03)
        assert call.decided_at < one.end + 0.25
        assert call.player is None
    assert np.median([c.decided_at - one.end for c, one in zip(heard, said, strict=True)]) < 0.1


@rooms
def test_a_word_with_a_gap_in_it_is_one_call_among_fifty(speech_model, room):
    nouns = ["tractor", "pitchfork", "scarecrow", "doghouse", "wheelbarrow", "cat", "caterpillar"]
    assert words(speech_model, one_by_one(nouns, every=1.8, **room)[0], FARM) == nouns


@pytest.mark.parametrize("take", [0, 1])
def test_no_part_of_a_word_is_a_second_call(speech_model, take):
    nouns = ["scarecrow", "strawberry", "sheep", "tomato", "broccoli"]
    party = Party(8, echo=0)
    for n, noun in enumerate(nouns):
        party.say("john", noun, 0.6 + 1.4 * n, db=8, take=take)
    assert words(speech_model, party.sound, FARM) == nouns


def test_a_word_is_reported_by_its_first_name_as_that_is_spelled(speech_model):
    vocabulary = Vocabulary((Word("Rooster", ("cockerel",)), Word("CheckOut"), Word("horse")))
    sound, _ = one_by_one(["cockerel", "rooster", "check out"])
    assert words(speech_model, sound, vocabulary) == ["Rooster", "Rooster", "CheckOut"]


def test_a_phrase_may_have_a_pause_in_it(speech_model):
    clip = clip_of("john", "check out", 0)
    level = np.convolve(clip**2, np.ones(320), "same")
    gap = len(clip) // 3 + int(np.argmin(level[len(clip) // 3 : len(clip) * 3 // 5]))
    party = Party(3)
    party.play(np.concatenate([clip[:gap], np.zeros(RATE // 4), clip[gap:]]), 0.7)
    assert words(speech_model, party.sound) == ["check out"]


@rooms
def test_a_call_begins_at_its_word_and_not_at_a_lead_in(speech_model, room):
    sound, said = one_by_one(["aisle four", "number two", "aisle six"], every=2, **room)
    heard = calls(speech_model, sound)
    assert [call.word for call in heard] == ["four", "two", "six"]
    assert all(c.start > one.start + 0.2 for c, one in zip(heard, said, strict=True))


@pytest.mark.parametrize("voice", VOICES)
def test_any_other_word_may_come_first(speech_model, voice):
    party = Party(3)
    call = party.say(voice, "three", party.say(voice, "mushroom", 0.7).end, take=2)
    [heard] = calls(speech_model, party.sound, voices=players(speech_model))
    assert (heard.word, heard.start) == ("three", pytest.approx(call.start, abs=0.08))


@rooms
@pytest.mark.parametrize("voice", ["linda", "john"])
def test_reciting_gives_every_word(speech_model, room, voice):
    party, at = Party(5, **room), 0.7
    for word in [*AISLES, "rocket"]:
        at = party.say(voice, word, at, take=2).end
    assert words(speech_model, party.sound) == [*AISLES, "rocket"]


def test_a_repeated_word_begins_at_its_first_time_and_stays_with_its_caller(speech_model):
    party, at = Party(4), 0.7
    for _ in range(3):
        at = party.say("john", "four", at, take=2).end
    heard = calls(speech_model, party.sound, voices=players(speech_model))
    assert heard[0].start == pytest.approx(0.7, abs=0.03)
    assert {(call.word, call.player) for call in heard} == {("four", "john")}


@rooms
def test_talk_makes_no_calls(speech_model, room):
    sound, _ = one_by_one(TABLE_TALK, every=2.8, **room)
    assert words(speech_model, sound) == []


def test_a_word_that_only_rhymes_is_never_sure(speech_model):
    rhymes = Vocabulary(tuple(map(Word, ["door", "sticks", "drive", "sun", "shoe"])))
    sound, _ = one_by_one(["four", "six", "five", "one", "two"], take=2)
    assert not any(call.is_clear for call in calls(speech_model, sound, rhymes))


def test_a_shout_that_is_no_legal_word_is_reported_at_once_as_not_understood(speech_model):
    sound, [other, call] = one_by_one(["hedgehog", "six"])
    heard = listen(speech_model, sound)
    assert [call.word for call in calls_in(heard)] == ["six"]
    assert [shout.understood for shout in shouts(heard)] == [False, True]
    assert all(shout.voice for shout in shouts(heard))
    assert next(news.now for news in heard if news.shouts) < other.end + 0.4
    began = [start for news in heard for start in news.began]
    assert began == pytest.approx([other.start, call.start], abs=0.15)  # as noticed, not yet dated


def test_claps_are_neither_calls_nor_shouts(speech_model):
    party = Party(4)
    for at in (0.7, 1.5, 1.8, 2.1):
        clap = party.random.normal(size=800) * np.exp(-np.arange(800) / 150)
        party.play(clap / clap.std(), at)
    heard = listen(speech_model, party.sound)
    assert not calls_in(heard) and not shouts(heard)


def test_calls_are_heard_over_music(speech_model):
    sound, _ = one_by_one(AISLES, every=2, take=2)
    sound = np.pad(sound, ((2 * RATE, 0), (0, 0)))
    sound[:, 0] += tune(len(sound) / RATE, -43)
    assert words(speech_model, sound) == list(AISLES)


def test_it_follows_a_room_that_gets_louder(speech_model):
    party = Party(12)
    party.say("john", "two", 1, db=-10, take=2)
    party.sound[3 * RATE :] += party.random.normal(0, gain(-40), (9 * RATE, 1))
    party.say("john", "five", 7, db=6, take=3)
    party.say("cori", "four", 10, db=6, take=3)
    assert words(speech_model, party.sound) == ["two", "five", "four"]


@pytest.mark.parametrize("db", [-42, 26], ids=["very quiet", "clipped"])
def test_the_level_does_not_matter(speech_model, db):
    sound, _ = one_by_one(AISLES, take=2)
    as_16_bits = np.round(np.clip(sound * gain(db), -1, 1) * 32767) / 32767
    assert words(speech_model, as_16_bits.astype(np.float32)) == list(AISLES)


def test_a_headset_at_8_khz_is_understood(speech_model):
    sound, _ = one_by_one(AISLES * 2, every=1.2, take=2)
    narrow = soxr.resample(soxr.resample(sound, RATE, 8000), 8000, RATE)
    assert words(speech_model, narrow)[6:] == list(AISLES)


def test_a_file_may_begin_and_end_with_its_word(speech_model):
    clip = clip_of("john", "five", 2) * gain(-25)
    assert words(speech_model, clip[:, None].astype(np.float32), CHECK_OUT) == ["five"]


def test_a_first_word_is_found_under_a_much_louder_voice(speech_model):
    party = Party(1.2)
    party.say("linda", "five", 0.25, db=-16, take=2)
    party.say("john", "three", 0.5, take=2)
    assert words(speech_model, party.sound)[0] == "five"


def test_loud_noises_over_music_do_not_drown_the_next_call(speech_model):
    party = Party(12)
    party.sound[:, 0] += tune(12, -43)
    for at in np.arange(4, 9.5, 1.1):
        party.play(party.random.normal(size=RATE // 3), at, db=10)
    call = party.say("john", "one", 10.2, take=2)
    [heard] = calls(speech_model, party.sound)
    assert (heard.word, heard.start) == ("one", pytest.approx(call.start, abs=0.06))


def test_a_lone_call_leaves_a_template_of_its_word_and_a_race_does_not(speech_model):
    party = Party(5)
    party.say("john", "five", 0.7, take=2)
    party.say("cori", "two", 2.7, take=2)
    party.say("linda", "one", 2.9, take=2)
    heard = listen(speech_model, party.sound)
    voices = [unpack(shout.voice) for shout in shouts(heard)]
    assert [(one.word, one.exemplary) for one in voices] == [("five", True), ("two", False)]


def test_echoes_are_no_talk_to_a_microphone_with_a_noise_gate(speech_model):
    sound, _ = one_by_one(AISLES * 2, every=1.1, take=2, echo=0.5, hiss_db=None)
    voices = [unpack(shout.voice) for shout in shouts(listen(speech_model, sound))]
    assert len(voices) == 12
    assert sum(one.exemplary for one in voices) >= 10


@pytest.mark.parametrize("at", [2.56, 2.64, 2.72])
def test_a_call_is_heard_in_unbroken_talk(speech_model, at):
    party, talks_until = Party(9), 0.6
    for n, sentence in enumerate(TABLE_TALK):
        talks_until = party.say(VOICES[n % 3], sentence, talks_until - 0.1, db=-16).end
    party.say("john", "two", at, db=3, take=2)
    assert words(speech_model, party.sound) == ["two"]


def test_a_word_after_half_a_lead_in_is_dated_at_its_own_start(speech_model):
    for voice, word in zip(VOICES, ("one", "two", "six"), strict=True):
        party = Party(3)
        party.play(clip_of(voice, "aisle four")[: RATE // 4], 0.7)
        call = party.say(voice, word, 0.95, take=2)
        [heard] = calls(speech_model, party.sound)
        assert (heard.word, heard.start) == (word, pytest.approx(call.start, abs=0.04))


def test_a_call_does_not_wait_behind_a_noise_whose_end_the_music_hides(speech_model):
    party = Party(8)
    beats = np.resize(np.geomspace(1, 0.25, RATE // 3), 8 * RATE)
    party.sound[:, 0] += tune(8, -38) * beats
    party.play(party.random.normal(size=round(0.8 * RATE)), 4, db=3)
    call = party.say("john", "two", 5.25, take=2)
    [heard] = calls(speech_model, party.sound)
    assert (heard.word, heard.start) == ("two", pytest.approx(call.start, abs=0.06))
    assert heard.decided_at < call.end + 0.25
