"""Which words are heard, and which are not. Each limit is a rate, with room for another fit."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
import soxr

from scripts.benchmarks.party import AISLES, Party, calls_in, clip_of, gain
from tests.support.listening import calls, listen, players, share_heard, shouts, strays, words
from tests.support.rooms import tune
from voicegame.audio.blocks import RATE
from voicegame.decks.clips import TABLE_TALK, VOICES
from voicegame.decks.reading import load_deck
from voicegame.hearing.speakers.sample import unpack
from voicegame.hearing.vocabulary import Vocabulary, Word
from voicegame.match.words import deck_vocabulary

ROOMS = {"living room": {}, "digital silence": {"echo": 0, "hiss_db": None}}
FARM = deck_vocabulary(load_deck("farm"))
COMPOUNDS = ("rain bow", "cow boy", "sun flower", "butter fly", "wind mill", "water melon")
rooms = pytest.mark.parametrize("room", ROOMS.values(), ids=ROOMS)


def only(*names):
    return Vocabulary(tuple(map(Word, names)))


def by_each_voice(phrases, every=1.3, take=2, **room):
    """Return a party in which every voice says every phrase, and what was said."""
    lines = list(product(phrases, VOICES))
    party = Party(1 + every * len(lines), **room)
    said = [
        party.say(voice, phrase, 0.7 + every * n, take=take)
        for n, (phrase, voice) in enumerate(lines)
    ]
    return party, said


@rooms
@pytest.mark.parametrize("take", [2, 3], ids=["spoken", "shouted"])
def test_calls_are_heard_once_dated_and_decided_at_once(speech_model, room, take):
    party, said = by_each_voice([*AISLES, "check out"], take=take, **room)
    heard = calls(speech_model, party.sound)
    assert share_heard(heard, said, within=0.04) >= 0.85 and strays(heard, said) <= 1
    ends = [min(said, key=lambda one: abs(one.start - call.start)).end for call in heard]
    assert np.median([call.decided_at - end for call, end in zip(heard, ends, strict=True)]) < 0.12
    assert all(call.player is None for call in heard)


@rooms
def test_a_word_with_a_gap_in_it_is_one_call_among_fifty(speech_model, room):
    nouns = ["tractor", "pitchfork", "scarecrow", "doghouse", "strawberry", "cat", "caterpillar"]
    party, said = by_each_voice(nouns, every=1.7, take=0, **room)
    heard = calls(speech_model, party.sound, FARM)
    assert share_heard(heard, said) >= 0.85 and strays(heard, said) <= 2


def test_a_word_is_reported_by_its_first_name_as_that_is_spelled(speech_model):
    vocabulary = Vocabulary((Word("Rooster", ("cockerel",)), Word("CheckOut"), Word("horse")))
    party, _ = by_each_voice(["cockerel", "check out"], every=1.6, take=0)
    assert set(words(speech_model, party.sound, vocabulary)) == {"Rooster", "CheckOut"}


def with_a_pause(clip, seconds):
    level = np.convolve(clip**2, np.ones(320), "same")
    gap = len(clip) // 3 + int(np.argmin(level[len(clip) // 3 : len(clip) * 3 // 5]))
    return np.insert(clip, gap, np.zeros(round(seconds * RATE)))


@pytest.mark.parametrize("cards", [("four",), ("check", "out")], ids=["alone", "beside its parts"])
def test_a_phrase_is_one_call_even_with_a_pause_in_it(speech_model, cards):
    takes = list(product(VOICES, (0, 0.1, 0.25)))
    party = Party(1 + 2 * len(takes))
    for n, (voice, pause) in enumerate(takes):
        party.play(with_a_pause(clip_of(voice, "check out"), pause), 0.7 + 2 * n)
    heard = words(speech_model, party.sound, only("check out", *cards))
    assert heard.count("check out") >= 7 and len(heard) - heard.count("check out") <= 2


def test_a_card_that_opens_a_phrase_still_counts_by_itself(speech_model):
    party, said = by_each_voice(["referee", "four"], every=1.8, take=0)
    vocabulary = only("referee", "referee pause", "four", "four leaves")
    assert share_heard(calls(speech_model, party.sound, vocabulary), said) >= 0.8


def test_a_longer_word_is_no_call_of_the_card_that_it_begins_with(speech_model):
    party, said = by_each_voice([one.replace(" ", "") for one in COMPOUNDS], every=1.6, take=0)
    vocabulary = only(*(one.split()[0] for one in COMPOUNDS))
    assert len(calls(speech_model, party.sound, vocabulary)) <= len(said) / 4


@rooms
def test_a_call_begins_at_its_word_and_not_at_a_lead_in(speech_model, room):
    phrases = ["aisle four", "number two", "aisle six", "number five"]
    party, said = by_each_voice(phrases, every=1.8, take=0, **room)
    heard = calls(speech_model, party.sound)
    late = [
        any(
            one.words.endswith(call.word) and one.start + 0.15 < call.start < one.end
            for call in heard
        )
        for one in said
    ]
    assert np.mean(late) >= 0.75 and len(heard) <= len(said) + 1


def test_any_other_word_may_come_first(speech_model):
    lines = list(product(("mushroom", "banana", "pumpkin", "hedgehog", "tractor", "apple"), VOICES))
    party, said = Party(1 + 2 * len(lines)), []
    for n, (other, voice) in enumerate(lines):
        before = party.say(voice, other, 0.7 + 2 * n)
        said.append(party.say(voice, AISLES[(n + n // 6) % 6], before.end, take=2))
    heard = calls(speech_model, party.sound, voices=players(speech_model))
    assert share_heard(heard, said) >= 0.75 and strays(heard, said) <= len(said) / 9


@rooms
def test_reciting_gives_word_after_word(speech_model, room):
    party, said = Party(16, **room), []
    for n, voice in enumerate(VOICES):
        at = 0.7 + 5 * n
        for word in [*AISLES, "rocket"]:
            said.append(party.say(voice, word, at, take=2))
            at = said[-1].end
    heard = calls(speech_model, party.sound)
    assert share_heard(heard, said, within=0.2) >= 0.7 and strays(heard, said) <= 2


def test_a_repeated_word_begins_at_its_first_time_and_stays_with_its_caller(speech_model):
    party, firsts = Party(10), []
    for n, voice in enumerate(VOICES):
        firsts.append(party.say(voice, "four", 0.7 + 3 * n, take=2))
        party.say(voice, "four", party.say(voice, "four", firsts[-1].end, take=2).end, take=2)
    heard = calls(speech_model, party.sound, voices=players(speech_model))
    assert share_heard(heard, firsts) == 1
    assert all(call.player in (VOICES[int(call.start // 3)], None) for call in heard)


@rooms
def test_talk_makes_hardly_a_call(speech_model, room):
    party, _ = by_each_voice(TABLE_TALK, every=2.6, take=0, **room)
    assert len(words(speech_model, party.sound)) <= 1


def test_a_word_that_only_rhymes_is_seldom_clear(speech_model):
    party, said = by_each_voice(["four", "six", "five", "one", "two"])
    heard = calls(speech_model, party.sound, only("door", "sticks", "drive", "sun", "shoe"))
    assert sum(call.is_clear for call in heard) <= len(said) / 5


def test_a_shout_that_is_no_legal_word_is_reported_at_once_as_not_understood(speech_model):
    party, said = by_each_voice(["hedgehog", "banana", "pumpkin"], every=1.6, take=1)
    heard = listen(speech_model, party.sound)
    reported = [
        any(
            not shout.understood and shout.voice and abs(shout.start - one.start) < 0.1
            for news in heard
            if news.now < one.end + 0.5
            for shout in news.shouts
        )
        for one in said
    ]
    assert np.mean(reported) >= 0.75 and len(calls_in(heard)) <= 1
    began = np.array([start for news in heard for start in news.began])
    assert np.mean([abs(began - one.start).min() < 0.15 for one in said]) >= 0.75


def clap(random):
    burst = random.normal(size=1600) * np.exp(-np.arange(1600) / random.uniform(80, 300))
    return burst / burst.std()


def thump(random):
    time = np.arange(3200) / RATE
    ringing = np.sin(2 * np.pi * random.uniform(70, 200) * time) * np.exp(-time / 0.04)
    return ringing / ringing.std() + np.pad(clap(random), (0, 1600)) / 5


@pytest.mark.parametrize("knock", [clap, thump])
def test_knocks_are_no_calls_and_seldom_shouts(speech_model, knock):
    party = Party(9)
    for at in np.cumsum(party.random.uniform(0.25, 1, 12)):
        party.play(knock(party.random), at)
    heard = listen(speech_model, party.sound)
    assert not calls_in(heard) and len(shouts(heard)) <= 1


@pytest.mark.parametrize("knock", [clap, thump])
def test_a_call_is_heard_through_the_knock_that_comes_with_it(speech_model, knock):
    party, said = by_each_voice(AISLES, every=1.6)
    for one in said:
        party.play(knock(party.random), one.start + party.random.uniform(-0.1, 0.25), db=4)
    heard = calls(speech_model, party.sound)
    assert share_heard(heard, said, within=0.2) >= 0.7 and strays(heard, said) <= 2


def over_music(party):
    party.sound[:, 0] += tune(len(party.sound) / RATE, -43)
    return party.sound


def getting_louder(party):
    party.sound[5 * RATE :] += party.random.normal(0, gain(-46), party.sound[5 * RATE :].shape)
    return party.sound


def as_16_bits(db, party):
    return np.float32(np.round(np.clip(party.sound * gain(db), -1, 1) * 32767) / 32767)


def by_headset(party):
    return soxr.resample(soxr.resample(party.sound, RATE, 8000), 8000, RATE)


def beside_a_hissing_channel(party):
    return np.float32(np.c_[party.sound, party.random.normal(0, gain(-28), len(party.sound))])


TROUBLES = {
    "music": over_music,
    "a room that gets louder": getting_louder,
    "very quiet": lambda party: as_16_bits(-42, party),
    "clipped": lambda party: as_16_bits(26, party),
    "8 kHz": by_headset,
    "a hissing channel": beside_a_hissing_channel,
}


@pytest.mark.parametrize("trouble", TROUBLES.values(), ids=TROUBLES)
def test_calls_are_heard_through_a_poor_microphone_or_room(speech_model, trouble):
    party, said = by_each_voice(AISLES, every=1.2)
    heard = calls(speech_model, trouble(party))
    assert share_heard(heard, said) >= 0.8 and strays(heard, said) <= 1


def test_a_file_may_begin_and_end_with_its_word(speech_model):
    heard = [
        words(speech_model, np.float32(clip_of(voice, word, 2)[:, None] * gain(-25))) == [word]
        for voice, word in product(VOICES, ("five", "one"))
    ]
    assert np.mean(heard) >= 0.8


def test_loud_noises_over_music_neither_drown_nor_delay_the_next_call(speech_model):
    party, said = by_each_voice(AISLES[:3], every=2.6)
    for one in said[1:]:
        party.play(party.random.normal(size=round(0.6 * RATE)), one.start - 1.2, db=6)
    heard = listen(speech_model, over_music(party))
    in_time = [
        share_heard(calls_in(news for news in heard if news.now < one.end + 0.3), [one])
        for one in said
    ]
    assert np.mean(in_time) >= 0.75 and strays(calls_in(heard), said) <= 1


def test_calls_are_heard_in_unbroken_talk(speech_model):
    party, said = by_each_voice(AISLES[:4], every=1.9)
    at = 0
    for n in range(100):
        if at < said[-1].end:
            at = party.say(VOICES[n % 3], TABLE_TALK[n % 4], at, db=-18).end
    heard = calls(speech_model, party.sound)
    assert share_heard(heard, said) >= 0.75 and strays(heard, said) <= 2


@pytest.mark.parametrize("hiss_db", [-66, None], ids=["hiss", "a noise gate"])
def test_lone_calls_leave_templates_of_their_words(speech_model, hiss_db):
    party, said = by_each_voice(AISLES[:4], every=1.1, echo=0.5, hiss_db=hiss_db)
    voices = [unpack(one.voice) for one in shouts(listen(speech_model, party.sound)) if one.voice]
    assert sum(one.exemplary for one in voices) >= 0.6 * len(said)
    assert {one.word for one in voices if one.exemplary} <= set(AISLES[:4])


def test_a_word_counts_for_its_plural(speech_model):
    deck = load_deck("farm")
    items = tuple(replace(item, word=f"{item.word}s", also=()) for item in deck.topics[0].items)
    plurals = deck_vocabulary(replace(deck, topics=(replace(deck.topics[0], items=items),)))
    party, _ = by_each_voice(["horse", "duck", "cow"], take=0)
    assert set(words(speech_model, party.sound, plurals)) == {"horses", "ducks", "cows"}


@pytest.mark.parametrize(("likely", "unlikely"), [("two", "too"), ("too", "two")])
def test_the_words_of_the_round_decide_between_near_rhymes(speech_model, likely, unlikely):
    party, _ = by_each_voice(["two"])
    both = replace(only("two", "too", "five"), unlikely=frozenset([unlikely]))
    assert set(words(speech_model, party.sound, both)) == {likely}


def test_a_word_that_is_not_in_play_is_still_heard_when_it_is_clear(speech_model):
    party, said = by_each_voice(["tractor", "banana", "hammer"], every=1.6, take=0)
    animals = {item.word for item in load_deck("farm").topics[0].items}
    others = frozenset(word.name for word in FARM.words) - animals
    heard = calls(speech_model, party.sound, replace(FARM, unlikely=others))
    assert share_heard(heard, said) >= 0.75
