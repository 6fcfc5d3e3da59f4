import numpy as np
import pytest

from tests.support.callers import AISLES, CALM, enrolment, room, said, sample, sample_of
from voicegame.decks.clips import VOICES
from voicegame.hearing.speakers import advice
from voicegame.hearing.voiceprint import Voiceprint


@pytest.mark.parametrize("voice", VOICES)
def test_speaking_and_then_shouting_is_one_voice(voice):
    assert not advice.second_voice(enrolment(voice))


def test_someone_calling_along_is_a_second_voice():
    sounds = [room((said("john", word), 0), (said("linda", word), 0.15)) for word in AISLES]
    assert advice.second_voice([sample_of(sound) for sound in sounds])


def test_one_person_in_two_seats_is_too_alike():
    table = {voice: enrolment(voice) for voice in VOICES} | {"twin": enrolment("john", seed=7)}
    assert advice.too_alike(table) == [("john", "twin")]


def test_a_profile_fits_its_owner_in_the_same_room_only():
    stored = enrolment("linda")
    assert advice.still_fits(stored, [sample("linda", word) for word in AISLES[:3]])
    assert not advice.still_fits(stored, [sample("john", word) for word in AISLES[:3]])
    muffled = [
        np.convolve(room((said("linda", word, CALM), 0)), np.hanning(24) / 12, "same")
        for word in AISLES[:3]
    ]
    hiss = np.random.default_rng(0).normal(0, 0.01, len(muffled[0]))
    assert not advice.still_fits(stored, [sample_of(sound + hiss) for sound in muffled])


def test_too_few_calls_raise_no_alarm():
    one = [sample("john", "one")]
    assert not advice.second_voice([])
    assert not advice.second_voice(one)
    assert advice.too_alike({"a": one, "b": one, "c": []}) == []
    assert advice.still_fits(enrolment("john"), [])
    assert not advice.still_fits([Voiceprint(b"from an older version")] * 12, one)


def test_damaged_samples_are_unreadable():
    good = sample("john", "one").data
    assert advice.readable(Voiceprint(good))
    other_weights = good[:4] + bytes(4) + good[8:]
    not_a_number = good[:600] + b"\xff\xff" + good[602:]
    zeroed = good[:8] + bytes(len(good) - 8)
    for bad in (
        b"",
        good[:-1],
        good + b"00",
        b"VGV\x01" + good[4:],
        b"VGV\x03" + good[4:],
        other_weights,
        not_a_number,
        zeroed,
    ):
        assert not advice.readable(Voiceprint(bad))
