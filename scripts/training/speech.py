"""Cuts speech into calls, and makes them shouted, drawn out, faster or slower."""

from typing import Any

import numpy as np
import parselmouth
import soxr
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from parselmouth.praat import call as praat

from voicegame.audio.blocks import RATE, Samples

HOP = RATE // 100  # spans are counted in these frames
AUDIBLE_DB = 30  # a call begins and ends this far under its loudest frame
GRAIN = 384  # samples, in stretching
SEARCH = 110
MARGIN = GRAIN + SEARCH

Span = tuple[int, int]


def gain(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def levelled(sound: NDArray[np.floating[Any]]) -> Samples:
    return np.asarray(sound / np.sqrt(sound @ sound / len(sound) + 1e-12), np.float32)


def frame_levels(sound: Samples) -> Samples:
    """Each frame's level in dB, without rumble."""
    frames = sliding_window_view(np.pad(sound, 48), 256)[::HOP] * np.hanning(256)
    power = np.square(np.abs(np.fft.rfft(frames)[:, 4:])).sum(axis=1)
    return np.asarray(10 * np.log10(power + 1e-9), np.float32)


def audible(levels: Samples, span: Span) -> Span:
    own = levels[span[0] : span[1]]
    loud = span[0] + np.flatnonzero(own > own.max() - AUDIBLE_DB)
    return int(loud[0]), int(loud[-1]) + 1


def pieces(levels: Samples) -> list[Span]:
    """Spans of one to four syllables that begin and end in a dip of loudness."""
    smooth = 10 * np.log10(np.convolve(10 ** (levels / 10), np.hanning(7), "same"))
    around = sliding_window_view(np.pad(smooth, 12, "edge"), 25)
    is_dip = (smooth <= around[:, 8:17].min(axis=1)) & (smooth < around.max(axis=1) - 9)
    dips, usual, found = np.flatnonzero(is_dip), np.percentile(smooth, 95), set()
    for index, left in enumerate(dips):
        for right in dips[index + 1 : index + 7]:
            first, end = audible(levels, (int(left), int(right)))
            own = smooth[first:end]
            peak = own.max()
            if (
                18 <= end - first <= 115
                and peak > usual - 12
                and max(smooth[left], smooth[right] - 4) < peak - 12
                and own[:28].max() > peak - 8
                and np.count_nonzero(own > peak - 12) >= 8
                and np.diff(np.flatnonzero(own > peak - AUDIBLE_DB)).max() < 9
            ):
                found.add((first, end))
    return sorted(found)


def shouted(speech: Samples, rng: np.random.Generator) -> Samples:
    """The same speech, in step with it, at up to 2.6 times the pitch and with a flatter tone."""
    effort, sound = rng.uniform(0.4, 1), parselmouth.Sound(speech.astype(np.float64), RATE)
    pitch = sound.to_pitch(0.01, 70, 520)
    voiced = pitch.selected_array["frequency"]
    usual = np.median(voiced[voiced > 0]) if voiced.any() else 150
    raised = min(usual * 2.6**effort, rng.uniform(400, 540))
    praat_seed = int(rng.integers(1 << 30))
    parselmouth.praat.run(f"random_initializeWithSeedUnsafelyButPredictably ({praat_seed})")
    formants = 1 + effort * rng.uniform(0.03, 0.12)
    higher = praat([sound, pitch], "Change gender", formants, raised, 0.7, 1).values[0]
    size = 1 << len(speech).bit_length()
    hertz = np.fft.rfftfreq(size, 1 / RATE)
    tilt = np.interp(hertz, [0, 400, 1000, 3000, 5000, 8000], [-12, -7, 3, 6, -1, -6])
    tone = 10 ** (effort * rng.uniform(0.7, 1.4) * tilt / 20)
    return np.fft.irfft(np.fft.rfft(higher, size) * tone)[: len(speech)].astype(np.float32)


def faster(sound: Samples, speed: float) -> Samples:
    return np.asarray(soxr.resample(sound, RATE * speed, RATE, "LQ"), np.float32)


def from_its_vowel(word: Samples, threshold_db: float) -> Samples:
    """What a gate leaves, if it opens only when the voice nears its loudest."""
    voiced = np.convolve(np.square(np.convolve(word, np.hanning(16), "same")), np.ones(HOP), "same")
    return word[int(np.argmax(voiced > voiced.max() * gain(2 * threshold_db))) :]


def strained(word: Samples, rng: np.random.Generator) -> Samples:
    """A voice at its limit: it swoops in pitch, is hoarse, and is driven hard."""
    time = np.linspace(0, 1, len(word))
    swoop = rng.uniform(0, 0.16) * np.sin(np.pi * time ** rng.uniform(0.5, 1.2))
    clock = np.cumsum(1 + swoop - swoop.mean() + rng.uniform(-0.05, 0.2))
    swooping = np.interp(clock[clock < len(word)], np.arange(len(word)), levelled(word))
    knots = rng.normal(0, rng.uniform(0, 0.4), 2 + len(swooping) // int(rng.integers(30, 120)))
    hoarse = 1 + np.interp(np.linspace(0, len(knots) - 1, len(swooping)), range(len(knots)), knots)
    return levelled(np.tanh(swooping * hoarse * rng.uniform(0.1, 0.8)))


def slowed(word: Samples, factor: float) -> Samples:
    """The whole word, consonants too, `factor` times as long and at the same pitch."""
    padded = np.pad(word, MARGIN)
    count = int(factor * len(word)) // (GRAIN // 2) + 2
    return _overlapped(padded, np.linspace(-GRAIN // 2, len(word), count) + MARGIN)[0]


def _overlapped(sound: Samples, aims: NDArray[np.floating[Any]]) -> tuple[Samples, int]:
    """WSOLA: join a grain from near each aim. Also return where the last one was taken from."""
    taper = np.hanning(GRAIN + 1)[:-1].astype(np.float32)
    grains, places = sliding_window_view(sound, GRAIN), [int(aims[0])]
    for aim in aims[1:]:
        low = max(int(aim) - SEARCH, 0)
        options = grains[low : low + 2 * SEARCH]
        follows = grains[min(places[-1] + GRAIN // 2, len(grains) - 1)]
        fit = options @ follows / np.sqrt(np.einsum("ij,ij->i", options, options) + 1e-9)
        places.append(low + int(fit.argmax()))
    halves = (grains[places] * taper).reshape(len(places), 2, -1)
    return (halves[1:, 0] + halves[:-1, 1]).ravel(), places[-1]


def drawn_out(word: Samples, seconds: float, rng: np.random.Generator) -> tuple[Samples, Span]:
    """Hold the vowel. Also return the samples that a listener can do without."""
    half = int(rng.integers(400, 1300))
    margin = half + MARGIN
    padded = np.pad(word, margin)
    energy = np.cumsum(np.square(np.convolve(padded, [0.25, 0.5, 0.25], "same")))
    centre = int(np.argmax(energy[1200:] - energy[:-1200])) + 600
    first = min(max(centre - half, margin), margin + len(word) - 1)
    count = int(seconds * RATE + 2 * half) // (GRAIN // 2)
    aims = np.linspace(first, min(centre + half, margin + len(word)) - GRAIN, count)
    vowel, last = _overlapped(padded, aims)
    if rng.random() < 0.5:  # a live voice wavers in pitch and loudness
        time = np.linspace(0, 1, len(vowel))
        glide = rng.normal(0, 0.05) * np.sin(np.pi * time)
        glide += rng.normal(0, 0.012) * np.sin(2 * np.pi * rng.uniform(4, 7) * seconds * time)
        clock = np.cumsum(1 + glide)
        vowel = np.interp(clock * (len(vowel) - 1) / clock[-1], np.arange(len(vowel)), vowel)
        vowel *= 10 ** (rng.normal(0, 3) * np.sin(np.pi * time) / 20)
    before = padded[margin : first + GRAIN // 2]
    after = padded[last + GRAIN // 2 : -margin]
    spare = len(before) + half, len(before) + len(vowel) - half
    return np.concatenate([before, vowel, after]).astype(np.float32), spare
