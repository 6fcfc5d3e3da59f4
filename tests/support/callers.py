"""The synthetic voices calling in a room, studied at known moments."""

from functools import cache

import numpy as np
import soxr

from voicegame.audio.blocks import RATE
from voicegame.decks.clips import load_clip
from voicegame.hearing.voices import study

AISLES = ("one", "two", "three", "four", "five", "six")
NOUNS = (
    "horse",
    "apple",
    "banana",
    "barn",
    "basket",
    "beehive",
    "boots",
    "bridge",
    "tomato",
    "pig",
)
START = 0.4
CALM, SHOUTED = 0, 1


def said(voice, word, take=CALM, speed=1.0):
    clip = soxr.resample(load_clip(voice, word, take), RATE * speed, RATE)
    return 0.04 * clip / clip.std()


def room(*calls, seed=0, seconds=1.2):
    """Mix (clip, seconds after START) pairs, each with its own reverberation, over hiss."""
    rng = np.random.default_rng(seed)
    sound = rng.normal(0, 6e-4, round(seconds * RATE))
    for clip, delay in calls:
        response = rng.normal(size=6400) * 10 ** (-3 * np.arange(6400) / 6400)
        response *= 0.7 / np.linalg.norm(response)
        response[0] = 1
        wet = np.fft.irfft(np.fft.rfft(clip, 32768) * np.fft.rfft(response, 32768))
        place = sound[round((START + delay) * RATE) :]
        place += wet[: len(place)]
    return sound.astype(np.float32)


@cache
def sample(voice, word, take=CALM, seed=0):
    return study(room((said(voice, word, take), 0), seed=seed), START).sample


def enrolment(voice, takes=(CALM, SHOUTED), seed=100):
    return [sample(voice, w, take, seed + n) for n, take in enumerate(takes) for w in AISLES]
