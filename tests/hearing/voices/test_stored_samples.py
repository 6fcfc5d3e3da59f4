"""Profiles outlive releases. Never regenerate the file: see docs/voices.md."""

from pathlib import Path

from tests.support.callers import AISLES, sample
from voicegame.hearing.voices import fit_voices
from voicegame.hearing.voices.advice import readable


def test_samples_stored_by_the_first_release_still_name_their_owners():
    data = Path(__file__).with_name("samples-0.1.bin").read_bytes()
    size = len(data) // 12
    samples = [data[first : first + size] for first in range(0, len(data), size)]
    stored = {"linda": samples[:4], "john": samples[4:8], "cori": samples[8:]}
    assert all(map(readable, samples))
    voices = fit_voices(stored)
    for voice in stored:
        assert {voices.identify(sample(voice, word)).player for word in AISLES[:4]} == {voice}


def test_samples_of_the_second_format_still_name_their_owners_and_words():
    data, samples = Path(__file__).with_name("samples-2.bin").read_bytes(), []
    while data:
        end = 2 + int.from_bytes(data[:2], "little")
        samples.append(data[2:end])
        data = data[end:]
    stored = {"linda": samples[:3], "john": samples[3:6], "cori": samples[6:]}
    voices = fit_voices(stored)
    for voice in stored:
        for word in AISLES[:3]:
            assert voices.identify(sample(voice, word)).player == voice
            assert voices.familiarity(sample(voice, word), word) > 0.5
