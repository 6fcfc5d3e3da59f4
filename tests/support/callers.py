"""The synthetic voices calling in a room, encoded at known moments."""

from dataclasses import replace
from functools import cache

import numpy as np
import soxr

from tests.support.listening import listen
from voicegame.audio.blocks import RATE
from voicegame.decks.clips import load_clip
from voicegame.hearing.channels.tape import Tape
from voicegame.hearing.detection.clip import Extent, cut
from voicegame.hearing.detection.network import Tracking
from voicegame.hearing.detection.segmenter import Segment
from voicegame.hearing.speakers.description import describe, encoded
from voicegame.hearing.speakers.sample import pack, unpack
from voicegame.hearing.vocabulary import Vocabulary, Word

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


def room(*calls, seed=0, seconds=1.6):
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


def clip_at(sound, start=START):
    segment = Segment(start, 1, False, Tracking(1, 0, 1, 0, 0, 0))
    return cut(Tape.of(sound), Extent.of(segment, start + 0.8))


def outputs_at(sound, start=START):
    return encoded(clip_at(sound, start))


def voice_at(sound, start=START):
    clip = clip_at(sound, start)
    return describe(clip, encoded(clip))


def sample_of(sound, start=START):
    return pack(voice_at(sound, start).sample)


@cache
def alone(voice, word, take=CALM, seed=0):
    return room((said(voice, word, take), 0), seed=seed)


@cache
def sample(voice, word, take=CALM, seed=0):
    return sample_of(alone(voice, word, take, seed))


def with_word(data, word, exemplary=True):
    return pack(replace(unpack(data), word=word, exemplary=exemplary))


def callers(model, voices, sound):
    """What a new listener makes of each voice in the sound, understood or not, in order."""
    vocabulary = Vocabulary(tuple(map(Word, AISLES + NOUNS)))
    heard = listen(model, sound[:, None], vocabulary, voices=voices)
    calls = [call for news in heard for call in news.calls]
    guesses = [shout.guess for news in heard for shout in news.shouts if shout.guess]
    others = [guess for guess in guesses if gist(guess) not in map(gist, calls)]
    return sorted(calls + others, key=lambda call: call.start)


def gist(call):
    return call.word, max(call.chances, key=call.chances.get, default=None)


def caller(model, voices, sound):
    return callers(model, voices, sound)[0]


def enrolment(voice, takes=(CALM, SHOUTED), seed=100):
    return [sample(voice, w, take, seed + n) for n, take in enumerate(takes) for w in AISLES]
