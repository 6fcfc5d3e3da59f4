"""Rooms, measured and invented, and the microphones and noise filters of laptops."""

from collections.abc import Sequence

import numpy as np
import soxr
from pyrnnoise import rnnoise

from voicegame.audio.blocks import RATE, Samples
from voicegame.hearing.dsp.stft import from_spectrum, to_spectrum

from . import noises, speech
from .speech import HOP, gain

RESPONSE = 10_000  # samples
SEATS = 8
FILTERS = {"none": 0.76, "wiener": 0.08, "neural": 0.07, "gate": 0.09}


class Room:
    """A room with its microphone. `measured` are impulse responses to draw from.

    `dry` is the chance that it has no echo.
    """

    def __init__(
        self, measured: Sequence[Samples], rng: np.random.Generator, dry: float = 0.05
    ) -> None:
        self._rng = rng
        rt60, direct_db = rng.uniform(0.2, 0.75), rng.triangular(-7, -1, 14)
        if rng.random() < dry:
            direct_db = 50  # a headset, or a recording without a room
        tail = measured[int(rng.integers(len(measured)))] if rng.random() < 0.5 else None
        hertz = np.fft.rfftfreq(RESPONSE, 1 / RATE)
        top = 3700 if rng.random() < 0.04 else rng.uniform(6500, 12_000)
        microphone = noises.tone(RESPONSE, rng.uniform(0, 3.5), rng) / (1 + (hertz / top) ** 40)
        microphone /= np.sqrt(1 + (rng.uniform(50, 170) / (hertz + 1)) ** 6)
        seats = [_response(tail, rt60, direct_db + rng.uniform(-3, 3), rng) for _ in range(SEATS)]
        heard = np.fft.irfft(np.fft.rfft(np.roll(seats, 32, 1)) * microphone)
        self._seats = (heard / np.linalg.norm(heard, axis=1).mean()).astype(np.float32)
        self.filter = str(rng.choice(list(FILTERS), p=list(FILTERS.values())))
        self._strength = rng.random()
        self._limit = 5 * gain(-rng.uniform(0, 24)) if rng.random() < 0.12 else np.inf

    def ring(self, sound: Samples) -> Samples:
        """A dry sound as the microphone hears it. Nobody sits still, so the echo always differs."""
        length = len(sound) + RESPONSE
        size = min(
            n for n in (1 << length.bit_length(), 3 << length.bit_length() - 2) if n >= length
        )
        response = np.fft.rfft(self._seats[self._rng.integers(SEATS)], size)
        return np.asarray(np.fft.irfft(np.fft.rfft(sound, size) * response)[32:length], np.float32)

    def record(self, sound: Samples) -> Samples:
        """What the laptop hands over, where a call has an RMS of 1."""
        sound = sound.clip(-self._limit, self._limit)
        if self.filter == "gate":
            return _gated(sound, -14 - 16 * self._strength, int(8 + 22 * self._strength))
        if self.filter == "wiener":
            return _wiener(sound, gain(-10 - 14 * self._strength))
        if self.filter == "neural":
            return _rnnoise(sound, gain(-32 + 18 * self._strength))
        return sound


def _response(
    measured: Samples | None, rt60: float, direct_db: float, rng: np.random.Generator
) -> Samples:
    time = np.arange(RESPONSE) / RATE
    if measured is None:
        white = np.fft.rfft(rng.normal(size=RESPONSE))
        treble = 1 / (1 + (2500 / (np.fft.rfftfreq(RESPONSE, 1 / RATE) + 1)) ** 2)
        tail = np.fft.irfft(white * (1 - treble)) * 10 ** (-3 * time / rt60)
        tail += np.fft.irfft(white * treble) * 10 ** (-3 * time / rt60 / rng.uniform(0.6, 1.1))
        echoes = rng.integers(0, 6)
        tail[rng.integers(10, 400, echoes)] += rng.normal(0, 0.25, echoes) * np.linalg.norm(tail)
    else:
        played = speech.faster(measured, rng.uniform(0.85, 1.1))
        tail = np.pad(played, (0, RESPONSE))[:RESPONSE] * 10 ** (-0.5 * time / rt60)
    tail *= time > rng.uniform(0.002, 0.008)
    tail /= np.linalg.norm(tail)
    tail[0] = gain(direct_db)
    return np.asarray(tail / np.linalg.norm(tail), np.float32)


def _gated(sound: Samples, threshold_db: float, hold: int) -> Samples:
    frames = np.pad(sound, (0, -len(sound) % HOP)).reshape(-1, HOP)
    is_open = np.convolve(frames.std(axis=1) > gain(threshold_db), np.ones(hold))[: len(frames)]
    return np.asarray((frames * (is_open[:, None] > 0)).ravel()[: len(sound)])


def _wiener(sound: Samples, floor: float) -> Samples:
    """A classic suppressor: a decision-directed Wiener filter."""
    spectrum = to_spectrum(sound)
    power = np.square(np.abs(spectrum))
    ratios, clean = power / (3 * np.percentile(power[::4], 30, axis=0) + 1e-12), 0
    for frame, ratio in zip(spectrum, ratios, strict=True):
        prior = 0.97 * clean + 0.03 * np.maximum(ratio - 1, 0)
        factor = np.maximum(prior / (1 + prior), floor)
        frame *= factor
        clean = factor**2 * ratio
    return from_spectrum(spectrum, len(sound))


def _rnnoise(sound: Samples, scale: float) -> Samples:
    """The neural suppressor of many laptops and chat programs, less its delay of two frames."""
    wide = soxr.resample(sound * scale, RATE, rnnoise.SAMPLE_RATE).clip(-1, 1)
    size, state = rnnoise.FRAME_SIZE, rnnoise.create()
    frames = np.pad(wide, (0, 3 * size - len(wide) % size)).reshape(-1, size)
    cleaned = np.concatenate([rnnoise.process_mono_frame(state, frame)[0] for frame in frames])
    rnnoise.destroy(state)
    narrow = soxr.resample(cleaned[2 * size :] / 32768 / scale, rnnoise.SAMPLE_RATE, RATE)
    return np.asarray(narrow[: len(sound)], np.float32)
