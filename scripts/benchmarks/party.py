"""Mixes the game's synthetic voices into a room, and plays the result to a listener."""

import functools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from voicegame.audio.blocks import BLOCK_FRAMES, RATE, Block, Samples
from voicegame.decks.clips import VOICES, load_clip, takes
from voicegame.hearing.calls import Call, Heard
from voicegame.hearing.enrolment import voices_in
from voicegame.hearing.listener import Listener
from voicegame.hearing.speakers.table import Voices, fit_voices
from voicegame.hearing.vocabulary import Vocabulary, Word
from voicegame.hearing.words.model import SpeechModel
from voicegame.hearing.words.spotter import Spotter

CALL_DB = -28
HISS_DB = -66
AISLES = ("one", "two", "three", "four", "five", "six")


@dataclass(frozen=True)
class Spoken:
    voice: str
    words: str
    start: float
    end: float


class Party:
    """A room that rings for `echo` seconds. With no echo and no hiss, it is digital silence."""

    def __init__(
        self,
        seconds: float,
        seed: int = 0,
        echo: float = 0.35,
        hiss_db: float | None = HISS_DB,
        channels: int = 1,
    ) -> None:
        self.random, self._echo = np.random.default_rng(seed), echo
        self.sound = np.zeros((round(seconds * RATE), channels), np.float32)
        if hiss_db is not None:
            self.sound += self.random.normal(0, gain(hiss_db), self.sound.shape)

    def say(
        self, voice: str, words: str, at: float, db: float = 0, take: int = 0, near: int = 0
    ) -> Spoken:
        """Add a clip, `db` louder than a usual call. Of several channels it is `near` one."""
        clip = clip_of(voice, words, take % takes(voice, words))
        self.play(clip, at, db, near)
        return Spoken(voice, words, at, at + len(clip) / RATE)

    def play(self, sound: Samples, at: float, db: float = 0, near: int = 0) -> None:
        """Add any sound with an RMS of 1."""
        first, channels = round(at * RATE), self.sound.shape[1]
        for channel in range(channels):
            direct = 1 if channel == near else gain(-15)
            heard = self._with_echo(sound, direct, gain(-3 if channels == 1 else -16))
            heard = heard[: max(0, len(self.sound) - first)]
            self.sound[first : first + len(heard), channel] += heard * gain(CALL_DB + db)

    def _with_echo(self, sound: Samples, direct: float, echo: float) -> Samples:
        if not self._echo:
            return sound * np.float32(direct)
        time = np.arange(round(self._echo * RATE)) / RATE
        response = self.random.normal(size=len(time)) * 10 ** (-3 * time / self._echo)
        response *= echo / np.linalg.norm(response)
        response[0] = direct
        length = len(sound) + len(response)
        size = 1 << length.bit_length()
        heard = np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(response, size))
        return heard[:length].astype(np.float32)


def gain(db: float) -> float:
    return float(10 ** (db / 20))


@functools.cache
def clip_of(voice: str, words: str, take: int = 0) -> Samples:
    """A clip with an RMS of 1, cut to what is within 30 dB of its loudest 10 ms."""
    clip = load_clip(voice, words, take)
    if clip is None:
        raise LookupError(f"{voice} has no take {take} of {words!r}")
    frames = clip[: len(clip) // 160 * 160].reshape(-1, 160) * np.hanning(160)
    power = (np.abs(np.fft.rfft(frames)[:, 3:]) ** 2).sum(axis=1)  # without any rumble
    loud = np.flatnonzero(power > power.max() / 1000)
    clip = clip[loud[0] * 160 : (loud[-1] + 1) * 160]
    return np.asarray(clip / clip.std(), np.float32)


def warm_up(voice: str, words: Sequence[str] = AISLES, echo: float = 0.35) -> Samples:
    """A recording of each word, called calmly and then loudly."""
    party = Party(2.6 * len(words) + 1, seed=99, echo=echo)
    for n, word in enumerate([*words, *words]):
        party.say(voice, word, 0.7 + 1.3 * n, take=n // len(words))
    return party.sound[:, 0]


def enrolled(model: SpeechModel, echo: float = 0.35) -> Voices:
    """Every synthetic voice as a player of the same name, who warmed up on the aisles."""
    reader = Spotter(model, Vocabulary(tuple(map(Word, AISLES))))
    return fit_voices({voice: voices_in(warm_up(voice, echo=echo), reader) for voice in VOICES})


def blocks(sound: Samples, first: int = 0) -> Iterator[Block]:
    for offset in range(0, len(sound), BLOCK_FRAMES):
        yield Block(first + offset, sound[offset : offset + BLOCK_FRAMES])


def hear(listener: Listener, sound: Samples) -> list[Heard]:
    return [*map(listener.feed, blocks(sound)), listener.finish()]


def calls_in(heard: Iterable[Heard]) -> list[Call]:
    """All the calls, in the order in which they began."""
    return sorted((call for news in heard for call in news.calls), key=lambda call: call.start)
