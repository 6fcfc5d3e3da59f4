"""Mixes the bank's voices into what a table sounds like, and keeps the truth about it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from voicegame.audio.blocks import RATE, Samples

from . import bank, noises, speech
from .bank import Recording
from .rooms import Room
from .speech import HOP, Span, gain, levelled

TREBLE = np.array([1, -4, 6, -4, 1], np.float32) / 16
LONGEST_CALL = 1.7 * RATE  # samples
BACKGROUNDS = {"quiet": 0.48, "talk": 0.36, "music": 0.16}


@dataclass(frozen=True)
class Voice:
    """A recording's calm or shouted track. Played slower or faster, it is another person."""

    recording: Recording
    loud: bool = False
    speed: float = 1

    def has(self, span: Span) -> bool:
        return span[1] * HOP <= len(self.recording.tracks[self.loud])

    @cached_property
    def pieces(self) -> list[Span]:
        frames = len(self.recording.tracks[self.loud]) // HOP
        return [span for span in self.recording.pieces if span[1] <= frames]

    def say(self, span: Span, rng: np.random.Generator) -> Samples:
        """A dry call with an RMS of 1, never twice alike."""
        cut = self.recording.tracks[self.loud][span[0] * HOP : span[1] * HOP]
        word = speech.faster(cut, self.speed * rng.uniform(0.965, 1.035))
        word[1:] -= np.float32(rng.uniform(-0.3, 0.65)) * word[:-1]
        if rng.random() < 0.3:  # a sharp "s" can be louder than its vowel
            word += np.convolve(word, TREBLE, "same") * np.float32(rng.uniform(0, 4))
        return levelled(noises.faded(word, int(rng.integers(20, 200)), int(rng.integers(60, 700))))


@dataclass(frozen=True)
class Event:
    """Times are seconds. `held` is the middle of a vowel that is drawn out."""

    start: float
    end: float
    is_call: bool
    player: str | None = None
    word: str | None = None
    held: tuple[float, float] = (0, 0)


class Stock:
    """Everything that scenes are made of. See `Noises` for `share`."""

    def __init__(
        self, corpus: Path, recordings: Sequence[Recording], share: tuple[int, ...]
    ) -> None:
        self.noises = noises.Noises(corpus / "noises", share)
        self.responses = [bank.read(path) for path in sorted((corpus / "rooms").iterdir())]
        self.by_source: dict[str, list[Recording]] = defaultdict(list)
        for one in recordings:
            if one.pieces:
                self.by_source[one.source].append(one)
        self._fluent = [one for one in recordings if one.source in bank.FLUENT]

    def voice(self, source: str, loud: bool, rng: np.random.Generator) -> Voice:
        one = self.by_source[source][rng.integers(len(self.by_source[source]))]
        can_shout = Voice(one, True).has(one.pieces[0])
        return Voice(one, loud and can_shout, rng.uniform(0.86, 1.18))

    def talk(self, seconds: float, rng: np.random.Generator) -> Samples:
        """Running speech by one person."""
        track = self._fluent[rng.integers(len(self._fluent))].tracks[0]
        first = rng.integers(max(len(track) - int(seconds * RATE), 1))
        talk = speech.faster(track[first:][: int(seconds * RATE)], rng.uniform(0.88, 1.15))
        return levelled(noises.faded(talk, 160, 800))


class Place:
    """A room with its steady noise, and perhaps talk or music. Levels are against a call's."""

    def __init__(self, stock: Stock, rng: np.random.Generator, clean: float = 0.05) -> None:
        """`clean` is the chance of no echo, and that of no steady noise."""
        self.stock, self.rng, self.room = stock, rng, Room(stock.responses, rng, clean)
        self.background = str(rng.choice(list(BACKGROUNDS), p=list(BACKGROUNDS.values())))
        self.background_db = rng.triangular(-30, -17, -7)
        self.noise_db = rng.triangular(-60, -38, -18) if rng.random() < 1 - clean else -np.inf
        self.noise_seed = int(rng.integers(1 << 30))
        self.knocking = rng.choice([0, 0.25, 0.8], p=[0.55, 0.25, 0.2])  # of calls
        self.slowing = rng.choice([0, 0.15, 0.6], p=[0.75, 0.18, 0.07])
        self.straining = rng.choice([0, 0.7], p=[0.75, 0.25])
        self.gating = rng.choice([0, 0.8], p=[0.95, 0.05])


class Scene:
    def __init__(self, place: Place, seconds: float) -> None:
        self.place, self.seconds = place, seconds
        self.events: list[Event] = []
        self._stock, self._rng = place.stock, place.rng
        self._sound = np.zeros(int(seconds * RATE), np.float32)
        noise = self._stock.noises.steady(len(self._sound), np.random.default_rng(place.noise_seed))
        self._sound += noise * gain(place.noise_db)
        if place.background == "music":
            self._play_music()
        elif place.background == "talk":
            for _ in range(talkers := self._rng.choice([1, 1, 2])):
                at = self._rng.uniform(-3, 3)
                while at < seconds:
                    at = self.talk(
                        at, self._rng.uniform(3, 9), place.background_db - 3 * talkers + 3
                    )
                    at += self._rng.choice([0, 0.3, 2]) * self._rng.random()

    def call(
        self,
        word: Samples,
        at: float,
        db: float,
        player: str | None = None,
        text: str | None = None,
        hold: float = 0,
    ) -> Event:
        """Add a dry call, with its vowel drawn out by `hold` seconds.

        In some places people strain or slow their words, or clap or thump the table as they call,
        or a gate cuts soft starts off.
        """
        rng, spare = self._rng, (0, 0)
        if rng.random() < self.place.straining:
            word = speech.strained(word, rng)
        if rng.random() < self.place.gating:
            word = speech.from_its_vowel(word, rng.uniform(-30, -12))
        if hold:
            word, spare = speech.drawn_out(word, hold, rng)
        elif rng.random() < self.place.slowing:
            word = speech.slowed(word, min(rng.uniform(1.3, 3), LONGEST_CALL / len(word)))
        end = self._add(levelled(word), at, db)
        is_first = all(one.end < at for one in self.events)
        if rng.random() < self.place.knocking * (1 if is_first else 0.3):
            self.knock(at + rng.triangular(-0.25, 0.05, 0.45), db + rng.uniform(-14, 7))
        held = at + spare[0] / RATE, at + spare[1] / RATE
        self.events.append(Event(at, end, True, player, text, held))
        return self.events[-1]

    def noise(self, at: float, db: float, laugher: Samples | None = None) -> float:
        """Add a sudden noise, or laughter in the voice of a word. Return its end."""
        rng = self._rng
        sound = self._stock.noises.sudden(rng) if laugher is None else noises.laughter(laugher, rng)
        end = self._add(sound, at, db)
        self.events.append(Event(at, end, False))
        return end

    def knock(self, at: float, db: float) -> float:
        """Add a clap or a thump, or a few. It is no event: nothing begins there. Return its end."""
        for _ in range(self._rng.choice([1, 2, 4], p=[0.8, 0.13, 0.07])):
            end = self._add(noises.knock(self._rng), at, db + self._rng.normal(0, 2))
            at += self._rng.uniform(0.13, 0.35)
        return end

    def conversation(self, at: float, seconds: float, db: float) -> float:
        """Add one to three people who talk, in turn or across each other. Return its end."""
        rng, end = self._rng, at
        for _ in range(rng.choice([1, 2, 3], p=[0.5, 0.3, 0.2])):
            end = max(end, self.talk(at, seconds, db + rng.normal(0, 2)))
            at += rng.uniform(0.2, 1) * seconds
        return end

    def talk(self, at: float, seconds: float, db: float) -> float:
        return self._add(self._stock.talk(seconds, self._rng), at, db)

    def recorded(self) -> Samples:
        return self.place.room.record(self._sound)

    def _play_music(self) -> None:
        rng, db = self._rng, self.place.background_db
        self._add(self._stock.noises.music(len(self._sound), rng), 0, db)
        singer, at = self._stock.voice("readers", rng.random() < 0.6, rng), rng.uniform(0, 3)
        spans = singer.pieces
        sings, line = rng.random() < 0.5, []
        while sings and at < self.seconds:
            for _ in range(rng.integers(3, 7)):
                word = speech.faster(
                    singer.say(spans[rng.integers(len(spans))], rng), 1.12 ** rng.integers(-2, 3)
                )
                line.append(speech.drawn_out(word, rng.exponential(0.15), rng)[0])
            at = self._add(np.concatenate(line), at, db - 2) + rng.uniform(0.1, 1.5)
            line = []

    def _add(self, sound: Samples, at: float, db: float) -> float:
        first = round(at * RATE)
        heard = self.place.room.ring(sound)[max(-first, 0) : max(len(self._sound) - first, 0)]
        self._sound[max(first, 0) :][: len(heard)] += heard * gain(db)
        return at + len(sound) / RATE


def race(first: float, most: int, rng: np.random.Generator, ties: float = 0.08) -> list[float]:
    """When the callers of a round begin. Now and then two begin together."""
    count = min(most, rng.choice([1, 2, 3, 4], p=[0.33, 0.35, 0.2, 0.12]))
    gaps = 0.06 + rng.gamma(1.25, 0.15, count - 1)
    if count > 1 and rng.random() < ties:
        gaps[0] = rng.uniform(0, 0.05)
    return [first + after for after in np.cumsum([0, *gaps]).tolist()]
