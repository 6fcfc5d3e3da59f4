"""What sounds at a table besides calls: the corpus's noises and music, and imitated ones."""

from pathlib import Path

import numpy as np

from voicegame.audio.blocks import RATE, Samples

from . import speech
from .bank import read
from .speech import HOP, levelled

MUSIC_SECONDS = 10  # the corpus's other noises are shorter
KNOCK = 4096  # samples
STEADY_DB = 14  # between the loud and the quiet frames of a steady noise


class Noises:
    """Of the sudden noises it takes those whose place in the corpus is in `share`, of four."""

    def __init__(self, folder: Path, share: tuple[int, ...]) -> None:
        self._music, self._steady, self._sudden = [], [], []
        for number, path in enumerate(sorted(folder.iterdir())):
            sound = read(path)
            levels = speech.frame_levels(sound)
            if len(sound) > MUSIC_SECONDS * RATE:
                self._music.append(sound)
            elif np.ptp(np.percentile(levels, [15, 95])) < STEADY_DB:
                self._steady.append(sound[: -RATE // 4])
            elif number % 4 in share:
                self._sudden.append((sound, levels))

    def steady(self, length: int, rng: np.random.Generator) -> Samples:
        """From hiss to rumble, rain and engines."""
        if self._steady and rng.random() < 0.25:
            return _looped(self._steady[rng.integers(len(self._steady))], length, rng)
        return _looped(coloured(4 * RATE, rng), length, rng)

    def music(self, length: int, rng: np.random.Generator) -> Samples:
        sound = _looped(notes(int(rng.integers(2, 5)) * RATE, rng), length, rng)
        if self._music and rng.random() < 0.65:
            piece = self._music[rng.integers(len(self._music))]
            played = speech.faster(_looped(piece, 2 * length, rng), rng.uniform(0.7, 1.5))
            sound = levelled(played[:length]) + sound * rng.choice([0, 0.5])
        return levelled(sound)

    def sudden(self, rng: np.random.Generator) -> Samples:
        """A bark, a sneeze, a cry or a crow; or a beep."""
        if not self._sudden or rng.random() < 0.07:
            return levelled(note(rng))
        sound, levels = self._sudden[rng.integers(len(self._sudden))]
        loud = int(rng.choice(np.flatnonzero(levels > levels.max() - 10)))
        before = levels[max(loud - 40, 0) : loud + 1]
        quiet = np.flatnonzero(before < max(levels[loud] - 30, before.min() + 1))
        first = (loud - len(before) + 1 + quiet[-1]) * HOP
        cut = sound[first : (loud + rng.integers(20, 110)) * HOP]
        return levelled(faded(speech.faster(cut, rng.uniform(0.75, 1.3)), 80, 800))


def faded(sound: Samples, rise: int, fall: int) -> Samples:
    places = np.arange(len(sound), dtype=np.float32)
    return np.asarray(sound * np.minimum(np.minimum(places / rise, places[::-1] / fall), 1))


def tone(size: int, spread_db: float, rng: np.random.Generator) -> Samples:
    """A smooth random frequency response, for a transform of `size` samples."""
    place = np.log(np.fft.rfftfreq(size, 1 / RATE) + 300)
    knots = np.linspace(place[0], place[-1], rng.integers(4, 12))
    gain_db = rng.normal(0, spread_db, len(knots)) + rng.normal(0, spread_db / 2) * (knots - 7)
    return np.asarray(10 ** (np.interp(place, knots, gain_db) / 20), np.float32)


def coloured(length: int, rng: np.random.Generator) -> Samples:
    slope = (np.fft.rfftfreq(length, 1 / RATE) + 100) ** -(rng.random() ** 2)
    white = np.fft.rfft(rng.standard_normal(length, np.float32))
    return levelled(np.fft.irfft(white * tone(length, rng.uniform(0, 4), rng) * slope, length))


def note(rng: np.random.Generator) -> Samples:
    time = np.arange(RATE // 2 + RATE // 4) / RATE
    shape = np.fft.irfft(rng.normal(size=17) / np.arange(1, 18) ** rng.uniform(1, 3), 256)
    pitch = 55 * 2 ** (rng.integers(0, 54) / 12)
    wave = (shape - shape.mean())[(time * pitch % 1 * 256).astype(int)]
    return faded(levelled(wave * np.exp(-time / rng.uniform(0.08, 0.6))), 160, 800)


def knock(rng: np.random.Generator) -> Samples:
    """A clap, a slap or a thump on the table, with as much energy as half a second at RMS 1."""
    sound = clap(rng) if rng.random() < 0.55 else thump(rng)
    return np.asarray(sound * np.sqrt(RATE / 2 / (sound @ sound)), np.float32)


def clap(rng: np.random.Generator) -> Samples:
    """A burst of noise. Cupped hands ring at one pitch, and flat ones are bright."""
    octaves = np.log2((np.fft.rfftfreq(KNOCK, 1 / RATE) + 1) / _between(500, 4000, rng))
    resonance = 1 / (1 + np.square(octaves / rng.uniform(0.3, 2.5)))
    return _burst(resonance * tone(KNOCK, 2, rng), _between(0.002, 0.035, rng), rng)


def thump(rng: np.random.Generator) -> Samples:
    """The low modes of a table, the slap of the hand, and perhaps what rattles on it."""
    time = np.arange(KNOCK) / RATE
    modes = np.zeros(KNOCK)
    for _ in range(rng.integers(1, 6)):
        ringing = np.sin(2 * np.pi * _between(50, 450, rng) * time)
        modes += rng.uniform(0.2, 1) * ringing * np.exp(-time / _between(0.015, 0.12, rng))
    corner = _between(150, 2500, rng)
    dull = (1 + np.square(np.fft.rfftfreq(KNOCK, 1 / RATE) / corner)) ** -rng.uniform(0.4, 1)
    slap = _burst(dull, _between(0.003, 0.05, rng), rng)
    sound = levelled(modes) + slap * speech.gain(rng.uniform(-18, 8))
    for _ in range(rng.choice([0, 0, 3, 8])):
        delay = int(rng.integers(100, KNOCK // 2))
        sound[delay:] += clap(rng)[:-delay] * speech.gain(rng.uniform(-30, -14))
    return faded(sound, 4, 800)


def _burst(spectrum: np.ndarray, decay_seconds: float, rng: np.random.Generator) -> Samples:
    noise = np.fft.irfft(np.fft.rfft(rng.standard_normal(KNOCK)) * spectrum)
    return levelled(noise * np.exp(-np.arange(KNOCK) / RATE / decay_seconds))


def _between(low: float, high: float, rng: np.random.Generator) -> float:
    """Evenly on a scale of ratios."""
    return float(low * (high / low) ** rng.random())


def notes(length: int, rng: np.random.Generator) -> Samples:
    """Notes and drum beats, which loop."""
    sound = np.zeros(length, np.float32)
    for _ in range(rng.integers(3, 9) * length // RATE):
        one = (clap(rng) if rng.random() < 0.25 else note(rng))[:length]
        sound += np.roll(np.pad(one, (0, length - len(one))), rng.integers(length))
    return sound


def laughter(word: Samples, rng: np.random.Generator) -> Samples:
    """The vowel of a word in breathy bursts, about five a second, that fall in pitch."""
    energy = np.cumsum(np.square(np.pad(word, 1600)))
    vowel = np.pad(word, 1600)[int(np.argmax(energy[2400:] - energy[:-2400])) :][:2400]
    period, voiced, speed = rng.uniform(0.15, 0.26), rng.uniform(0.4, 0.7), rng.uniform(1, 1.45)
    turns = np.exp(2j * np.pi * rng.random(len(vowel) // 2 + 1))
    smooth = np.convolve(np.abs(np.fft.rfft(vowel)), np.ones(41), "same")
    breath, bursts = levelled(np.fft.irfft(smooth * turns)) * rng.uniform(0.03, 0.35), []
    for number in range(rng.integers(3, 10)):
        length = int(period * rng.uniform(0.9, 1.1) * RATE)
        ha = speech.faster(vowel, speed * rng.uniform(0.96, 1.04) * 0.98**number)
        ha = levelled(faded(ha[: int(voiced * length)], 250, 600))
        burst = np.resize(np.roll(breath, rng.integers(len(breath))), length)
        burst[-len(ha) :] += ha
        bursts.append(burst * rng.uniform(0.7, 1) * 0.92**number)
    return levelled(faded(np.concatenate(bursts), 400, 400))


def _looped(sound: Samples, length: int, rng: np.random.Generator) -> Samples:
    return levelled(np.resize(np.roll(sound, rng.integers(len(sound))), length))
