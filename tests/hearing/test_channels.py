"""Which channels reach the stages, and at what gains. No network takes part."""

import numpy as np
import pytest

from scripts.benchmarks.party import Party, gain
from voicegame.audio.blocks import RATE
from voicegame.decks.clips import VOICES
from voicegame.hearing.channels.microphones import Microphones, Origin
from voicegame.hearing.channels.selection import clearest
from voicegame.hearing.channels.tape import Channels
from voicegame.hearing.detection.clip import MARK
from voicegame.hearing.dsp.filter_bank import HOP


def recorded(sound, owners=(), phones=0):
    microphones = Microphones(sound.shape[1], owners, phones, known=())
    microphones.record(sound.astype(np.float32))
    return microphones


def one_call(channels, near=0, **room):
    party = Party(2, channels=channels, **room)
    return party, party.say("john", "five", 1, near=near)


@pytest.mark.parametrize(("channels", "room"), [(2, None), (3, [0, 2])])
def test_a_hissing_channel_tells_no_place(channels, room):
    party, _ = one_call(channels)
    party.sound[:, 1] = party.random.normal(0, gain(-30), len(party.sound))
    live = recorded(party.sound).tape(None).channels(RATE, 2 * RATE)
    assert (live and live.room) == room
    assert live is None or not live.sound[:, 1].any()


@pytest.mark.parametrize("db", [-20, -10, 0, 10, 20])
@pytest.mark.parametrize("near", [0, 1])
def test_a_call_belongs_to_the_nearest_microphone_whatever_its_gain(near, db):
    party, call = one_call(2, near)
    microphones = recorded(party.sound * [1, gain(db)], ("Red", "Blue"))
    assert microphones.origin(near, call.start, call.end) == ("Red", "Blue")[near]
    assert microphones.origin(1 - near, call.start, call.end) is Origin.CROSSTALK


def test_channels_behind_a_gate_are_taken_as_they_come():
    party, call = one_call(2, near=1, hiss_db=None)
    assert recorded(party.sound, ("Red", "Blue")).origin(1, call.start, call.end) == "Blue"


@pytest.mark.parametrize("seed", range(5))
def test_a_voice_between_the_microphones_belongs_to_neither(seed):
    far = [Party(2, seed=10 * seed + channel) for channel in range(2)]
    call, _ = (party.say("linda", "two", 1, db=db) for party, db in zip(far, (1, -1), strict=True))
    microphones = recorded(np.hstack([party.sound for party in far]), ("Red", "Blue"))
    origins = [microphones.origin(lane, call.start, call.end) for lane in range(2)]
    assert not any(isinstance(one, str) for one in origins)


@pytest.mark.parametrize("db", [-20, 0, 20])
def test_words_are_taken_from_a_near_phone_whatever_its_gain_unless_it_stalls(db):
    party, call = one_call(2, near=1)
    first = int(call.start * RATE) - MARK * HOP
    sound = (party.sound * np.float32([1, gain(db)]))[first:]
    assert np.array_equal(clearest(sound[:, 0], Channels(sound, [0]), MARK), sound[:, 1])
    assert np.array_equal(clearest(sound[:, 1], Channels(sound, [1]), MARK), sound[:, 1])
    sound[RATE // 2 :, 1] = 0
    assert np.array_equal(clearest(sound[:, 0], Channels(sound, [0]), MARK), sound[:, 0])


@pytest.mark.parametrize("error", [-0.08, 0, 0.08])
def test_own_microphones_date_a_close_race_though_the_detector_is_off(error):
    party = Party(2, channels=3)
    said = [party.say(voice, "one", 1 + 0.04 * n, near=n) for n, voice in enumerate(VOICES)]
    microphones = recorded(party.sound, VOICES)
    dated = [microphones.onset(lane, one.start + error) for lane, one in enumerate(said)]
    assert dated == sorted(dated)
    assert dated == pytest.approx([one.start for one in said], abs=0.04)
