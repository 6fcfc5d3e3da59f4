import numpy as np
import pytest

from scripts.benchmarks.party import AISLES, Party, warm_up
from tests.support.listening import CHECK_OUT
from voicegame.hearing.enrolment import voices_in
from voicegame.hearing.reader import Reader
from voicegame.hearing.voices.sample import unpack_all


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


def test_legal_words_become_examples_and_others_do_not(speech_model):
    recording = warm_up("john", ("two", "mushroom", "check out"))
    found = unpack_all(voices_in(recording, Reader(speech_model, CHECK_OUT)))
    assert [one.word for one in found] == ["two", "", "check out"] * 2
    assert [one.exemplary for one in found] == [True, False, True] * 2
