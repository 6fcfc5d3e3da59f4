"""How people really shout, and what else a room holds."""

from dataclasses import replace

import numpy as np
import pytest

from scripts.benchmarks.party import AISLES, Party, blocks, calls_in, clip_of, gain
from tests.support.listening import CHECK_OUT, calls, listen, players, shouts, words
from voicegame.audio.blocks import RATE
from voicegame.decks.clips import TABLE_TALK, VOICES
from voicegame.decks.reading import load_deck
from voicegame.hearing.fusion.budget import Budget
from voicegame.hearing.listener import Listener
from voicegame.hearing.pace import TOO_SLOW, Pace
from voicegame.hearing.vocabulary import Vocabulary, Word
from voicegame.match.words import deck_vocabulary

FARM = deck_vocabulary(load_deck("farm"))


def one_pitch_period(clip):
    """The loudest, and where it begins."""
    at = int(np.convolve(clip**2, np.ones(800), "same").argmax())
    length = 40 + int(
        np.argmax([clip[at : at + 300] @ clip[at + n :][:300] for n in range(40, 230)])
    )
    return clip[at : at + length], at


def held(clip, seconds):
    period, at = one_pitch_period(clip)
    vowel = np.tile(period, round(seconds * RATE / len(period)))
    return np.concatenate([clip[:at], vowel, clip[at:]])


def laughter(voice, seconds):
    period = one_pitch_period(clip_of(voice, "five", 3))[0]
    burst = np.pad(np.resize(period, 1800) * np.hanning(1800), (0, 1400))
    return np.resize(burst / burst.std(), seconds * RATE)


@pytest.mark.parametrize("voice", VOICES)
def test_a_held_vowel_is_one_call_dated_at_its_start(speech_model, voice):
    party, starts = Party(15), 0.7 + 2.4 * np.arange(6)
    for word, at in zip(AISLES, starts, strict=True):
        party.play(held(clip_of(voice, word, 2), 1), at)
    heard = calls(speech_model, party.sound)
    assert [call.word for call in heard] == list(AISLES)
    assert [call.start for call in heard] == pytest.approx(starts, abs=0.05)


def test_words_are_heard_through_a_gate_that_eats_their_first_sound(speech_model):
    heard = []
    for voice in VOICES:
        party = Party(9, echo=0, hiss_db=None)
        for n, word in enumerate(AISLES):
            clip = clip_of(voice, word, 2)
            power = np.convolve(clip, np.hanning(16), "same") ** 2
            voiced = np.convolve(power, np.ones(160), "same")
            party.play(clip[np.argmax(voiced > voiced.max() * gain(-30)) :], 0.7 + 1.3 * n)
        heard += calls(speech_model, party.sound)
    assert all(call.word == AISLES[round((call.start - 0.7) / 1.3)] for call in heard)
    assert 16 <= len(heard) <= 18  # without its "t", one voice's "two" is no word


def test_a_word_counts_for_its_plural(speech_model):
    deck = load_deck("farm")
    items = tuple(replace(item, word=f"{item.word}s", also=()) for item in deck.topics[0].items)
    plurals = deck_vocabulary(replace(deck, topics=(replace(deck.topics[0], items=items),)))
    party = Party(5)
    for n, word in enumerate(["horse", "duck", "cow"]):
        party.say(VOICES[n], word, 0.7 + 1.4 * n)
    assert words(speech_model, party.sound, plurals) == ["horses", "ducks", "cows"]


def test_talk_that_begins_after_quiet_makes_no_calls(speech_model):
    party, at = Party(12), 3
    for n, sentence in enumerate(TABLE_TALK):
        party.say(VOICES[(n + 1) % 3], TABLE_TALK[n - 1], at + 0.5, db=-8)
        at = party.say(VOICES[n % 3], sentence, at, db=-6).end
    assert words(speech_model, party.sound) == []


@pytest.mark.parametrize("voice", VOICES)
def test_laughter_is_no_call_and_stays_within_the_budget(speech_model, voice, monkeypatch):
    spent, spend = [], Budget.spend
    monkeypatch.setattr(
        Budget, "spend", lambda own, passes: spent.append(passes) or spend(own, passes)
    )
    party = Party(7)
    party.play(laughter(voice, 5), 1)
    assert words(speech_model, party.sound) == []
    assert sum(spent) < 15


def test_a_listener_that_is_behind_does_less_and_still_hears_the_calls(speech_model, monkeypatch):
    spent, spend = [], Budget.spend
    monkeypatch.setattr(
        Budget, "spend", lambda own, passes: spent.append(passes) or spend(own, passes)
    )
    party, work = Party(12), {}
    for n, sentence in enumerate(TABLE_TALK):
        party.say("linda", sentence, 0.5 + 2.7 * n, db=-12)
        party.say("john", AISLES[n], 1.5 + 2.7 * n, db=3, take=2)
    for behind in (0, 2):
        listener = Listener(speech_model, CHECK_OUT)
        heard = [listener.feed(block, behind) for block in blocks(party.sound)]
        assert [call.word for call in calls_in(heard)] == list(AISLES[: len(TABLE_TALK)])
        work[behind] = sum(spent)
        spent.clear()
    assert work[2] < work[0]


def test_a_computer_that_cannot_keep_up_says_so_until_it_has_caught_up():
    pace = Pace(yields=True)

    def trouble_after(seconds, share):
        for _ in range(50 * seconds):
            pace.note(0.02 * share, 0.02)
        return pace.trouble

    pace.note(0.9, 0.02)
    assert trouble_after(3, share=0.3) is None
    assert trouble_after(4, share=1.5) == TOO_SLOW
    assert trouble_after(6, share=0.3) is None


def test_the_words_of_the_round_decide_between_near_rhymes(speech_model):
    party = Party(2)
    party.say("john", "two", 0.7, take=2)
    for likely, unlikely in (("two", "too"), ("too", "two")):
        both = Vocabulary((Word("two"), Word("too"), Word("five")), unlikely=frozenset([unlikely]))
        assert words(speech_model, party.sound, both) == [likely]


def test_a_word_that_is_not_in_play_is_still_heard_when_it_is_clear(speech_model):
    party = Party(2)
    party.say("john", "tractor", 0.7)
    animals = {item.word for item in load_deck("farm").topics[0].items}
    others = frozenset(word.name for word in FARM.words) - animals
    assert words(speech_model, party.sound, replace(FARM, unlikely=others)) == ["tractor"]


@pytest.mark.parametrize("behind", [0.1, 0.2, 0.3])
def test_a_word_shouted_over_another_is_heard_or_reported_within_half_a_second(
    speech_model, behind
):
    for n, voice in enumerate(VOICES):
        party = Party(3)
        party.say(VOICES[n - 1], AISLES[n], 0.7, take=3)
        second = party.say(voice, AISLES[n + 3], 0.7 + behind, take=3)
        heard = [
            news
            for news in listen(speech_model, party.sound, voices=players(speech_model))
            if news.now < second.end + 0.5
        ]
        is_heard = second.words in [call.word for call in calls_in(heard)]
        is_asked = any(call.player is None for call in calls_in(heard))
        assert is_heard or is_asked or not all(shout.understood for shout in shouts(heard))
