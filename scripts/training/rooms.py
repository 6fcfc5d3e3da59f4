"""Invented rooms, microphones, noise and music for training."""

import numpy as np
from numpy.typing import NDArray

from voicegame.audio.blocks import RATE

Floats = NDArray[np.float32]

SIZE = 24_576  # holds a training clip and half a second of reverberation
_HERTZ = np.fft.rfftfreq(SIZE, 1 / RATE)


def colour(rng: np.random.Generator, spread_db: float) -> Floats:
    """Return a smooth random frequency response."""
    place = np.log(_HERTZ + 300)
    knots = np.linspace(place[0], place[-1], rng.integers(4, 12))
    gain_db = rng.normal(0, spread_db, len(knots)) + rng.normal(0, spread_db / 2) * (knots - 7)
    return np.asarray(10 ** (np.interp(place, knots, gain_db) / 20), np.float32)


def microphone(rng: np.random.Generator) -> Floats:
    """Return a frequency response; one in twenty is a Bluetooth headset's."""
    top = 3700 if rng.random() < 0.05 else rng.uniform(6500, 12_000)
    low_cut = 1 / np.sqrt(1 + (rng.uniform(50, 170) / (_HERTZ + 1)) ** 6)
    return np.asarray(colour(rng, 3) * low_cut / (1 + (_HERTZ / top) ** 40), np.float32)


def seat(rng: np.random.Generator, rt60: float, direct_db: float) -> NDArray[np.complex64]:
    """Return the spectrum of a response: direct sound, some reflections, and a duller tail."""
    time = np.arange(RATE // 2) / RATE
    noise = np.fft.rfft(rng.normal(size=len(time)))
    treble = 1 / (1 + (2500 / (np.fft.rfftfreq(len(time), 1 / RATE) + 1)) ** 2)
    tail = np.fft.irfft(noise * (1 - treble)) * 10 ** (-3 * time / rt60)
    tail += np.fft.irfft(noise * treble) * 10 ** (-3 * time / rt60 / rng.uniform(0.6, 1.1))
    tail *= time > rng.uniform(0.002, 0.012)
    tail /= np.linalg.norm(tail)
    echoes = rng.integers(0, 6)
    tail[rng.integers(10, 400, echoes)] += rng.normal(0, 0.25, echoes)
    tail[0] = 10 ** (direct_db / 20)
    return np.fft.rfft(tail / np.linalg.norm(tail), SIZE).astype(np.complex64)


def noise(rng: np.random.Generator) -> Floats:
    """Return steady noise, from hiss to rumble."""
    shape = colour(rng, rng.uniform(0, 4)) / (_HERTZ + 100) ** (rng.random() ** 2)
    sound = np.fft.irfft(np.fft.rfft(rng.normal(size=SIZE)) * shape)
    return np.asarray(sound / sound.std(), np.float32)


def music(rng: np.random.Generator) -> Floats:
    """Return notes and drum beats."""
    sound = np.zeros(SIZE)
    time = np.arange(SIZE // 2) / RATE
    for _ in range(rng.integers(5, 14)):
        pitch = 55 * 2 ** (rng.integers(0, 48) / 12)
        if rng.random() < 0.25:
            note = noise(rng)[: len(time)] * np.exp(-time / rng.uniform(0.01, 0.08))
        else:
            shape = np.fft.irfft(rng.normal(size=129) / np.arange(1, 130) ** rng.uniform(1, 2))
            note = np.interp(time * pitch % 1 * 255, np.arange(256), shape - shape.mean())
            note *= np.exp(-time / rng.uniform(0.1, 0.5)) * np.minimum(time / 0.01, 1) / note.std()
        sound += np.roll(np.pad(note, (0, SIZE // 2)), rng.integers(SIZE)) * rng.uniform(0.2, 1)
    return np.asarray(sound / sound.std(), np.float32)
