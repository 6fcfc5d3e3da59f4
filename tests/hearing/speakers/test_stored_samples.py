"""Profiles outlive releases. Never regenerate the files: see docs/models.md."""

from pathlib import Path

import numpy as np
import pytest

from tests.support.callers import AISLES, NOUNS, alone, caller, outputs_at, sample, voice_at
from voicegame.decks.clips import VOICES
from voicegame.hearing.dsp.layers import load_weights
from voicegame.hearing.speakers import bridge
from voicegame.hearing.speakers import sample as sample_module
from voicegame.hearing.speakers.advice import readable
from voicegame.hearing.speakers.encoder import ENCODER, VOICE
from voicegame.hearing.speakers.sample import unpack
from voicegame.hearing.speakers.table import fit_voices
from voicegame.hearing.voiceprint import Voiceprint


def first_format():
    data = Path(__file__).with_name("samples-0.1.bin").read_bytes()
    size = len(data) // 12
    samples = [Voiceprint(data[first : first + size]) for first in range(0, len(data), size)]
    return {"linda": samples[:4], "john": samples[4:8], "cori": samples[8:]}


def second_format():
    data, samples = Path(__file__).with_name("samples-2.bin").read_bytes(), []
    while data:
        end = 2 + int.from_bytes(data[:2], "little")
        samples.append(Voiceprint(data[2:end]))
        data = data[end:]
    return {"linda": samples[:3], "john": samples[3:6], "cori": samples[6:]}


def names_its_owners(model, stored):
    voices = fit_voices(stored)
    calls = [(voice, caller(model, voices, alone(voice, w))) for voice in stored for w in AISLES]
    assert all(readable(data) for own in stored.values() for data in own)
    assert np.mean([call.likeliest == voice for voice, call in calls]) >= 0.9
    assert all(call.player in (voice, None) for voice, call in calls)
    return np.mean([call.player == voice for voice, call in calls]) >= 0.5


@pytest.mark.parametrize("stored", [first_format, second_format])
def test_stored_samples_still_name_their_owners(speech_model, stored):
    assert names_its_owners(speech_model, stored())


def test_samples_of_the_second_format_are_still_templates_of_their_words():
    voices = fit_voices(second_format())
    for seat, voice in enumerate(voices.known):
        for word in AISLES[:3]:
            found = voices.models.likeness(unpack(sample(voice, word))).templates
            assert min(found, key=found.get) == (seat, word)


@pytest.mark.parametrize("stored", [first_format, second_format])
def test_a_bridge_carries_them_over_two_new_encoders(speech_model, stored, tmp_path, monkeypatch):
    """Each new encoder here has its embeddings turned, so that old ones no longer match them."""
    weights, rng = load_weights(ENCODER), np.random.default_rng(0)
    takes = [(take, seed) for take in (0, 1) for seed in (7, 8, 9)]
    sounds = [alone(v, w, t, seed) for v in VOICES for w in AISLES + NOUNS for t, seed in takes]
    monkeypatch.setattr(bridge, "WEIGHTS", tmp_path)
    monkeypatch.setattr(sample_module, "_own_mark", lambda: bridge.mark(weights))
    for _ in range(2):
        old, before = bridge.mark(weights), [outputs_at(sound) for sound in sounds]
        order = np.r_[
            rng.permutation(VOICE), VOICE + rng.permutation(len(weights["prints.bias"]) - VOICE)
        ]
        for name in ("prints", "prints.bias"):
            monkeypatch.setitem(weights, name, weights[name][..., order])
        assert bridge.leading_from(old) is None
        bridge.extend(tmp_path, old, bridge.fit(before, [outputs_at(sound) for sound in sounds]))
    assert names_its_owners(speech_model, stored())
    for voice, own in stored().items():
        assert unpack(own[0]).voice @ voice_at(alone(voice, AISLES[0])).sample.voice > 0.6
