import numpy as np
import pytest

from tests.support.rooms import gain, hiss, recording
from voicegame.audio.blocks import BLOCK_FRAMES, RATE
from voicegame.audio.channels import Fault, channel_faults
from voicegame.audio.conditioning import Downmixer, mono

CLEAN = recording(quiet_seconds=1)
SECONDS = len(CLEAN) / RATE
NOISY = CLEAN + hiss(SECONDS, -32, seed=1)
CLICK = np.r_[np.zeros(RATE), np.full(40, 0.8), np.zeros(len(CLEAN) - RATE - 40)]
PAIRS = {
    "two good ones": (CLEAN, np.roll(CLEAN, 3), None),
    "gains that differ": (CLEAN * gain(-18), CLEAN, None),
    "a noisy room": (NOISY, np.roll(NOISY, 3), None),
    "hiss alone": (CLEAN, hiss(SECONDS, -28), Fault.HISSING),
    "hiss over the calls": (CLEAN, NOISY, Fault.HISSING),
    "mains hum": (CLEAN, CLEAN + 0.1 * np.sin(np.arange(len(CLEAN)) / 51), Fault.HISSING),
    "zeros": (CLEAN, 0 * CLEAN, Fault.DEAD),
    "crosstalk alone": (NOISY, NOISY * gain(-45), Fault.DEAD),
}


def streamed(sound):
    mixer = Downmixer(sound.shape[1])
    chunks = np.split(sound, range(BLOCK_FRAMES, len(sound), BLOCK_FRAMES))
    return np.concatenate([mixer(chunk) for chunk in chunks])[:, 0], mixer.live


@pytest.mark.parametrize("pair", PAIRS)
def test_a_stream_and_a_whole_recording_agree_on_the_bad_channel(pair):
    good, other, fault = PAIRS[pair]
    sound = np.c_[other, good].astype(np.float32)
    assert channel_faults(sound) == (fault, None)
    assert streamed(sound)[1] == ([1] if fault else [0, 1])


def test_a_hissing_channel_stays_out_through_a_long_silence():
    good = np.r_[CLEAN, hiss(15, -64)]
    sound = np.c_[good, hiss(len(good) / RATE, -28, seed=2)].astype(np.float32)
    assert np.array_equal(streamed(sound)[0][2 * RATE :], sound[2 * RATE :, 0])
    assert np.array_equal(mono(sound), sound[:, 0])


def test_a_click_on_a_dead_channel_does_not_put_the_good_one_out():
    assert channel_faults(np.c_[NOISY, CLICK + hiss(SECONDS, -75)])[0] is None


def test_loud_hiss_is_left_out_before_the_first_call():
    assert streamed(np.c_[hiss(1, -28), hiss(1, -60, seed=1)].astype(np.float32))[1] == [1]


def test_a_noisy_room_beside_a_dead_channel_is_taken_for_hiss_only_until_somebody_calls():
    room = np.r_[NOISY, hiss(15, -32)]
    sound = np.c_[room, hiss(len(room) / RATE, -70, seed=2)].astype(np.float32)
    assert np.corrcoef(streamed(sound)[0][2 * RATE :], room[2 * RATE :])[0, 1] > 0.99
