"""Recordings as a microphone check meets them: a quiet room, then some calls."""

import numpy as np
import soxr

from voicegame.audio.blocks import RATE
from voicegame.decks.clips import load_clip

WORDS = ("one", "two", "three", "four", "five", "six", "check out")


def gain(decibels):
    return 10 ** (decibels / 20)


def hiss(seconds, level_db, seed=0):
    return np.random.default_rng(seed).normal(0, gain(level_db), round(seconds * RATE))


def calls(words=WORDS, voice="john", level_db=-22, pause=0.55):
    clips = [load_clip(voice, word) for word in words]
    rest = np.zeros(round(pause * RATE))
    return np.concatenate([np.r_[clip / clip.std() * gain(level_db), rest] for clip in clips])


def tune(seconds, level_db, seed=0):
    """Chords that change three times a second."""
    random = np.random.default_rng(seed)
    t = np.arange(RATE // 3) / RATE
    chords = [
        sum(
            np.sin(2 * np.pi * 220 * 2 ** (note / 12) * k * t) / k
            for note in notes
            for k in (1, 2, 3)
        )
        for notes in random.integers(0, 24, (round(3 * seconds) + 2, 3))
    ]
    music = np.concatenate(chords)[: round(seconds * RATE)]
    return music / music.std() * gain(level_db)


def heard_through(fault, speech, seed=0):
    """`speech` as a microphone with that fault delivers it."""
    seconds = len(speech) / RATE
    floor = hiss(seconds, -64, seed)
    if fault == "narrow":
        speech = soxr.resample(soxr.resample(speech, RATE, 8000), 8000, RATE)
        speech = np.resize(speech, len(floor))
    sound = speech + floor
    if fault == "noisy":
        sound += hiss(seconds, -31, seed + 1)
    if fault == "music":
        sound += tune(seconds, -31, seed)
    sound *= {"quiet": gain(-30), "clipped": gain(24), "silent": 0}.get(fault, 1)
    return sound.clip(-1, 1).astype(np.float32)


def recording(fault="good", quiet_seconds=3.0, seed=0, **how):
    return heard_through(fault, np.r_[np.zeros(round(quiet_seconds * RATE)), calls(**how)], seed)
