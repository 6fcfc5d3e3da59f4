"""Measures the way from the speakers back into the microphone, with a chirp."""

from dataclasses import dataclass

import numpy as np

from voicegame.audio.blocks import RATE, Samples
from voicegame.audio.levels import decibels

CHIRP_SECONDS = 0.8
LOW_HZ, HIGH_HZ = 500, 3400  # what a small speaker and a headset both carry
AMPLITUDE = 0.4  # about as loud as the game's own sounds
LONGEST_TRIP = 1.0
EARLY = round(0.04 * RATE)
LEAST_MATCH = 0.2  # the share of the energy within `EARLY`; speech reaches 0.13, a living room 0.4


@dataclass(frozen=True)
class Echo:
    round_trip: float  # seconds from playing a sound to its place on the sample clock
    level_db: float


def chirp() -> Samples:
    t = np.arange(round(CHIRP_SECONDS * RATE)) / RATE
    phase = 2 * np.pi * (LOW_HZ * t + (HIGH_HZ - LOW_HZ) * t**2 / (2 * CHIRP_SECONDS))
    fade = np.minimum(1, np.minimum(t, CHIRP_SECONDS - t) / 0.02)
    sweep: Samples = (AMPLITUDE * fade * np.sin(phase)).astype(np.float32)
    return sweep


def find_echo(recording: Samples) -> Echo | None:
    """Look for the chirp in a recording that begins at the moment when it was played."""
    sweep = chirp()
    if len(recording) < 2 * len(sweep):
        return None
    size = len(recording) + len(sweep)
    product = np.fft.rfft(recording, size) * np.fft.rfft(sweep, size).conj()
    # With every frequency given the same weight, a voice or a hum cannot pass for the chirp.
    hertz = np.fft.rfftfreq(size, 1 / RATE)
    swept = (hertz > LOW_HZ) & (hertz < HIGH_HZ)
    phases = swept * product / (np.abs(product) + 1e-12)
    energy = np.fft.irfft(phases, size) ** 2
    # The chirp gathers into one short burst, even in a ringing room. Any other sound is smeared.
    running = np.cumsum(energy[: len(recording) - len(sweep) + EARLY])
    early = running[EARLY:] - running[:-EARLY]
    best = int(early.argmax())
    if early[best] <= LEAST_MATCH * energy.sum():
        return None
    burst = energy[best : best + EARLY + 1]
    first = best + int(np.argmax(burst >= burst.max() / 4))  # the direct sound, before any wall's
    return Echo(first / RATE, decibels(float(recording[first : first + len(sweep)].var())))
