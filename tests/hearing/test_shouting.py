"""How people really shout, and what else a room holds."""

from itertools import product

import numpy as np
import pytest

from scripts.benchmarks.party import AISLES, Party, Spoken, blocks, calls_in, clip_of, gain
from tests.support.listening import (
    CHECK_OUT,
    calls,
    listen,
    players,
    share_heard,
    shouts,
    strays,
    words,
)
from voicegame.audio.blocks import RATE
from voicegame.decks.clips import TABLE_TALK, VOICES
from voicegame.hearing.fusion.budget import Budget
from voicegame.hearing.listener import Listener
from voicegame.hearing.pace import TOO_SLOW, Pace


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


def slowed(clip, factor):
    """Every part of the word is longer, at the same pitch: grains that fit are joined."""
    padded, taper, at = np.pad(clip, 800), np.hanning(401)[:-1], 600
    sound = np.zeros(int(factor * len(clip)) + 800)
    for first in range(0, len(sound) - 400, 200):
        near = 500 + int(first / factor)
        options = np.lib.stride_tricks.sliding_window_view(padded, 400)[near : near + 200]
        at = near + int((options @ padded[at + 200 :][:400]).argmax())
        sound[first : first + 400] += padded[at : at + 400] * taper
    return sound


def gated(clip):
    power = np.convolve(clip, np.hanning(16), "same") ** 2
    voiced = np.convolve(power, np.ones(160), "same")
    return clip[np.argmax(voiced > voiced.max() * gain(-30)) :]


MANNERS = {
    "its vowel held": (lambda clip: held(clip, 1), 2.4, {}),
    "slowed as a whole": (lambda clip: slowed(clip, 2), 2, {}),
    "its first sound eaten by a gate": (gated, 1.3, {"echo": 0, "hiss_db": None}),
}


@pytest.mark.parametrize(("manner", "every", "room"), MANNERS.values(), ids=MANNERS)
def test_a_word_is_one_call_dated_at_its_start(speech_model, manner, every, room):
    party, said = Party(1 + 18 * every, **room), []
    for n, (voice, word) in enumerate(product(VOICES, AISLES)):
        said.append(Spoken(voice, word, 0.7 + every * n, 0))
        party.play(manner(clip_of(voice, word, 2)), said[-1].start)
    heard = calls(speech_model, party.sound)
    assert share_heard(heard, said) >= 0.75 and strays(heard, said) <= 2


def test_talk_that_begins_after_quiet_makes_hardly_a_call(speech_model):
    false_calls = []
    for first in range(len(VOICES)):
        party, at = Party(12, seed=first), 3
        for n, sentence in enumerate(TABLE_TALK, first):
            party.say(VOICES[(n + 1) % 3], TABLE_TALK[(n + 2) % 4], at + 0.5, db=-8)
            at = party.say(VOICES[n % 3], sentence, at, db=-6).end
        false_calls += words(speech_model, party.sound)
    assert len(false_calls) <= 2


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
    party, said, work = Party(12), [], {}
    for n, sentence in enumerate(TABLE_TALK):
        party.say("linda", sentence, 0.5 + 2.7 * n, db=-12)
        said.append(party.say("john", AISLES[n], 1.5 + 2.7 * n, db=3, take=2))
    for behind in (0, 2):
        listener = Listener(speech_model, CHECK_OUT)
        heard = [listener.feed(block, behind) for block in blocks(party.sound)]
        assert share_heard(calls_in(heard), said) >= 0.75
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


def test_a_word_shouted_over_another_is_heard_or_doubted_within_half_a_second(speech_model):
    noticed = []
    for behind, (n, voice) in product([0.1, 0.2, 0.3], enumerate(VOICES)):
        party = Party(3)
        party.say(VOICES[n - 1], AISLES[n], 0.7, take=3)
        second = party.say(voice, AISLES[n + 3], 0.7 + behind, take=3)
        heard = listen(speech_model, party.sound, voices=players(speech_model))
        heard = [news for news in heard if news.now < second.end + 0.5]
        is_heard = second.words in [call.word for call in calls_in(heard)]
        is_doubted = any(call.player is None for call in calls_in(heard))
        noticed.append(is_heard or is_doubted or not all(s.understood for s in shouts(heard)))
    assert np.mean(noticed) >= 0.75
