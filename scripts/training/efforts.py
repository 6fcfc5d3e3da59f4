"""Imitates a raised voice and a shout by resynthesising calm speech with the WORLD vocoder."""

from dataclasses import dataclass

import numpy as np
import pyworld
from numpy.typing import NDArray

from voicegame.audio.blocks import RATE

Wave = NDArray[np.float64]

_FRAME_MS = 10.0
_FFT = 1024
_HERTZ = np.fft.rfftfreq(_FFT, 1 / RATE)
_HIGHEST_PITCH = 560.0


@dataclass(frozen=True)
class Analysis:
    pitch: Wave
    envelope: Wave
    length: int


def analyse(speech: Wave) -> Analysis:
    pitch, times = pyworld.dio(speech, RATE, 65.0, 500.0, 2.0, _FRAME_MS, 4, 0.2)
    pitch = pyworld.stonemask(speech, pitch, times, RATE)
    envelope = pyworld.cheaptrick(speech, pitch, times, RATE, fft_size=_FFT)
    return Analysis(pitch, envelope, len(speech))


def with_effort(calm: Analysis, effort: float, rng: np.random.Generator) -> Wave:
    """Return the speech, aligned with the original, from its own voice (0) to a full shout (1).

    Pitch rises up to 2.8 times, the jaw opens and lifts the first formant, the spectrum flattens,
    and consonants fall behind the vowels. All of these wander, as they do from call to call.
    """
    frames, voiced = len(calm.pitch), calm.pitch > 0

    def wander(seconds: float) -> Wave:
        knots = rng.normal(size=int(frames * _FRAME_MS / 1000 / seconds) + 2)
        return np.interp(np.linspace(0, len(knots) - 1, frames), np.arange(len(knots)), knots)

    usual = float(np.median(calm.pitch[voiced]))
    raised = min(usual * 2.8**effort, _HIGHEST_PITCH * rng.uniform(0.7, 1))
    melody = np.log(np.where(voiced, calm.pitch, usual) / usual).clip(-0.4, 0.4)
    melody = 0.7 * melody + 0.09 * wander(0.6) + 0.04 * wander(0.12) + 0.008 * wander(0.015)
    pitch = np.where(voiced, raised * np.exp(melody), 0.0)

    jaw = effort * (rng.uniform(0.12, 0.3) + 0.05 * wander(0.5))[:, None]
    source = np.arange(len(_HERTZ)) / (1 + jaw * (0.1 + np.exp(-((_HERTZ / 1300) ** 2))))
    below = source.astype(int).clip(0, len(_HERTZ) - 2)
    level = np.log(calm.envelope)
    lower, upper = (np.take_along_axis(level, below + step, 1) for step in (0, 1))
    level = lower + (source - below).clip(0, 1) * (upper - lower)

    shape_db = np.interp(_HERTZ, [0, 400, 1000, 3000, 5000, 8000], [-12, -7, 2, 6, 1, -2])
    gain_db = effort * (rng.uniform(0.7, 1.4) + 0.3 * wander(0.5))[:, None] * shape_db
    gain_db -= np.convolve(~voiced, np.ones(3) / 3, "same")[:, None] * 7 * effort

    breath = np.interp(_HERTZ, [0, 2000, 4000, 8000], [-40, -24, -12, -3])
    breath = 10 ** ((breath + 5 * wander(0.5)[:, None]) / 20)
    aperiodicity = np.where(voiced[:, None], breath.clip(0.001, 0.99), 1 - 1e-9)
    envelope = np.ascontiguousarray(np.exp(level) * 10 ** (gain_db / 10))
    speech: Wave = pyworld.synthesize(pitch, envelope, aperiodicity, RATE, _FRAME_MS)
    return np.pad(speech, (0, calm.length))[: calm.length]
