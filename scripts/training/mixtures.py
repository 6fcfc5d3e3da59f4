"""Clips for the encoder and the extractor: one marked voice, among others, in a room."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto

import numpy as np

from voicegame.audio.blocks import RATE, Samples
from voicegame.hearing.dsp.filter_bank import HOP, WINDOW
from voicegame.hearing.speakers.encoder import LEAD_FRAMES, MOST_FRAMES

from .rooms import Room
from .scenes import Stock, Voice
from .speech import Span, gain

SPEEDS = (0.87, 1.0, 1.15)  # a speaker played slower or faster counts as another person
ROOMS = 100
CLIP = 8000  # where the network's view begins in a mixture
MARK = CLIP + WINDOW // 2 + LEAD_FRAMES * HOP
SIZE = CLIP + MOST_FRAMES * HOP + WINDOW


class Kind(Enum):
    ALONE = auto()
    FIRST = auto()  # others enter later
    LATER = auto()  # another is already calling
    TIE = auto()
    LEAD_IN = auto()  # the same voice says a word just before
    MID_WORD = auto()  # the mark is not at a start at all


@dataclass
class Truth:
    """`voices` has two in a tie. Times are in frames after the mark."""

    kind: Kind
    voices: list[Voice]
    start: float
    entries: list[float] = field(default_factory=list)


class Mixer:
    """`takes` has the labelled takes of each word. Set `rng` to draw from another stream."""

    def __init__(
        self, stock: Stock, sources: Mapping[str, float], rng: np.random.Generator
    ) -> None:
        self.rng, self._stock, self._sources = rng, stock, sources
        self._rooms = [Room(stock.responses, rng) for _ in range(ROOMS)]
        recordings = [one for source in sources for one in stock.by_source[source]]
        self._people = {name: n for n, name in enumerate(sorted({r.person for r in recordings}))}
        self.takes = defaultdict[str, list[tuple[Voice, Span]]](list)
        for one in recordings:
            for word, first, end in one.words:
                self.takes[word].append((Voice(one), (first, end)))

    @property
    def people(self) -> int:
        return len(self._people) * len(SPEEDS)

    def person(self, voice: Voice) -> int:
        return self._people[voice.recording.person] * len(SPEEDS) + SPEEDS.index(voice.speed)

    def take(self, word: str = "") -> tuple[Voice, Span]:
        """Somebody saying that word, or anything at all."""
        rng = self.rng
        if word:
            voice, span = self.takes[word][rng.integers(len(self.takes[word]))]
        else:
            source = rng.choice(list(self._sources), p=list(self._sources.values()))
            voice = self._stock.voice(source, False, rng)
            span = self.piece(voice)
        loud = rng.random() < 0.45 and replace(voice, loud=True).has(span)
        return replace(voice, loud=loud, speed=SPEEDS[rng.choice([0, 1, 1, 2])]), span

    def piece(self, voice: Voice) -> Span:
        return voice.pieces[self.rng.integers(len(voice.pieces))] if voice.pieces else (0, 20)

    def rival(self, voice: Voice, span: Span, same_word: bool) -> tuple[Voice, Samples]:
        said = {(first, end): word for word, first, end in voice.recording.words}
        rival, own = self.take(said.get(span, "") if same_word else "")
        if self.person(rival) == self.person(voice):
            rival = replace(rival, speed=SPEEDS[SPEEDS.index(rival.speed) - 1])
        return rival, rival.say(own, self.rng)

    def arrange(self, kind: Kind) -> tuple[Samples, Truth]:
        """Return the marked voice and everyone else, dry, and the truth about them."""
        rng, buses, (voice, span) = self.rng, np.zeros((2, SIZE), np.float32), self.take()
        word = voice.say(span, rng)
        late = rng.uniform(-0.03, 0.1) if rng.random() < 0.2 else rng.normal(0.005, 0.012)
        if kind in (Kind.FIRST, Kind.LATER, Kind.TIE):
            late = float(np.clip(late, -0.03, 0.035))
        if kind is Kind.MID_WORD:
            late = rng.uniform(0.14, max(len(word) / RATE - 0.02, 0.14))
        truth = Truth(kind, [voice], -100 * late)
        add(buses[0], word, -late)
        if kind is Kind.LEAD_IN:
            before = voice.say(self.piece(voice), rng) * gain(rng.uniform(-6, 2))
            add(buses[0], before, -late - len(before) / RATE - rng.uniform(-0.01, 0.08))
        if rng.random() < 0.12:
            after = voice.say(self.piece(voice), rng) * gain(rng.uniform(-4, 3))
            add(buses[0], after, -late + len(word) / RATE + rng.uniform(-0.02, 0.1))

        gaps, third = rng.uniform(0.075, 0.42, 2), rng.random() < 0.3
        starts: dict[Kind, list[float]] = {
            Kind.FIRST: [gaps[0], gaps.sum()][: 1 + third],
            Kind.LATER: [-gaps[0], gaps[1] if rng.random() < 0.5 else -gaps.sum()][: 1 + third],
            Kind.TIE: [rng.uniform(-0.055, 0.055)],
        }
        for at in starts.get(kind, []):
            rival, sound = self.rival(
                voice, span, rng.random() < (0.9 if kind is Kind.TIE else 0.5)
            )
            spread = 3 if kind is Kind.TIE else 5
            sound *= gain(float(np.clip(rng.normal(0, spread), -2 * spread, 13)))
            add(buses[0 if kind is Kind.TIE else 1], sound, at - late)
            if kind is Kind.TIE:
                truth.voices.append(rival)
                truth.start += 100 * min(at, 0)
            elif at > 0:
                truth.entries.append(100 * (at - late))
        if rng.random() < (0.4 if kind is Kind.ALONE else 0.12):
            buses[1] += self.party()
        return buses, truth

    def party(self) -> Samples:
        """Talk or music, to go behind a call."""
        if self.rng.random() < 0.3:
            return self.music() * gain(self.rng.uniform(-24, -9))
        return self.talk() * gain(self.rng.uniform(-24, -11))

    def music(self) -> Samples:
        return self._stock.noises.music(SIZE, self.rng)

    def talk(self) -> Samples:
        return np.resize(self._stock.talk(SIZE / RATE, self.rng), SIZE)

    def record(self, buses: Samples, frames: int) -> tuple[Samples, Samples, Samples]:
        """Return what the laptop hands over, and the marked voice and the rest as they reach it."""
        rng, room = self.rng, self._rooms[self.rng.integers(ROOMS)]
        marked, rest = (room.ring(bus)[:SIZE] for bus in buses)
        rest += self._stock.noises.steady(SIZE, rng) * gain(rng.triangular(-52, -36, -14))
        return seen(room.record(marked + rest), frames), seen(marked, frames), seen(rest, frames)


def seen(bus: Samples, frames: int) -> Samples:
    return bus[CLIP:][: (frames - 1) * HOP + WINDOW].copy()


def add(bus: Samples, sound: Samples, seconds: float) -> None:
    first = MARK + int(seconds * RATE)
    sound = sound[max(0, -first) : max(0, SIZE - first)]
    bus[max(0, first) : max(0, first) + len(sound)] += sound
