import numpy as np
import pytest

from scripts.benchmarks.party import AISLES, Party, warm_up
from tests.support.listening import CHECK_OUT
from tests.support.rooms import tune
from voicegame.audio.blocks import RATE
from voicegame.decks.clips import TABLE_TALK, VOICES
from voicegame.hearing.enrolment import voices_in
from voicegame.hearing.speakers.sample import unpack_all
from voicegame.hearing.words.spotter import Spotter


@pytest.mark.parametrize("echo", [0, 0.6])
def test_each_call_gives_one_sample(echo):
    assert len(voices_in(warm_up("cori", (*AISLES, "check out"), echo))) == 14


def test_silence_hiss_and_knocks_give_none():
    party = Party(3)
    party.play(party.random.normal(size=300), 1)
    for sound in (np.zeros(0, np.float32), np.zeros(16_000, np.float32), party.sound[:, 0]):
        assert voices_in(sound) == []


def test_indoor_calls_count_beside_shouts_but_a_distant_voice_does_not():
    party = Party(9, hiss_db=-90)
    for n, db in enumerate([-10, -10, 10, 10, 10]):
        party.say("john", AISLES[n], 0.7 + 1.3 * n, db)
    party.say("cori", "two", 7.5, db=-28)
    assert len(voices_in(party.sound[:, 0])) == 5


def test_legal_words_become_templates_and_others_do_not(speech_model):
    recording = warm_up("john", ("two", "mushroom", "check out"))
    found = unpack_all(voices_in(recording, Spotter(speech_model, CHECK_OUT)))
    assert [one.word for one in found] == ["two", "", "check out"] * 2
    assert [one.exemplary for one in found] == [True, False, True] * 2


@pytest.mark.parametrize("din", ["talk", "music"])
@pytest.mark.parametrize("voice", VOICES)
def test_calls_are_found_over_talk_or_music(voice, din):
    sound = warm_up(voice)
    party, at = Party(len(sound) / RATE, hiss_db=None), 0
    while din == "talk" and at < len(sound) / RATE:
        at = party.say(VOICES[VOICES.index(voice) - 1], TABLE_TALK[int(at) % 4], at, db=-18).end
    music = tune(len(sound) / RATE, -46) * (din == "music")
    assert 11 <= len(voices_in((sound + party.sound[:, 0] + music).astype(np.float32))) <= 13
