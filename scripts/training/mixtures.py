"""Mixes the pieces that prepare.py cut into calls, races and ties, in rooms, with their truth."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from pathlib import Path

import numpy as np
import torch

from voicegame.audio.blocks import RATE
from voicegame.hearing.voices import pitch, spectra
from voicegame.hearing.voices.spectra import HOP, LEAD_FRAMES, WINDOW

from . import rooms
from .rooms import SIZE, Floats

SPEEDS = (0.87, 1.0, 1.15)  # a speaker played slower or faster counts as another person
EFFORTS = 3  # calm, raised, shouted
HELD_BACK = 14  # every so-manyth speaker is kept from the network, for calibration

_OVERSAMPLING = 2
CLIP = 8000  # where the network's view begins in a mixture
MARK = CLIP + WINDOW // 2 + LEAD_FRAMES * HOP
_ROOMS, _SEATS = 100, 12


class Kind(Enum):
    ALONE = auto()
    FIRST = auto()  # others enter later
    LATER = auto()  # another is already calling
    TIE = auto()
    LEAD_IN = auto()  # the same voice says a word just before
    MID_WORD = auto()  # the mark is not at a start at all


@dataclass(frozen=True)
class Voice:
    speaker: int
    speed: int
    effort: int

    @property
    def person(self) -> int:
        return self.speaker * len(SPEEDS) + self.speed


@dataclass(frozen=True)
class Setting:
    room: int
    microphone: int
    noise: int
    noise_db: float
    overdrive_db: float


@dataclass
class Truth:
    """`voices` has two in a tie. Times are in frames after the mark."""

    kind: Kind
    voices: list[Voice]
    start: float
    entries: list[float] = field(default_factory=list)


class Mixer:
    def __init__(self, bank: Path, seed: int, held_back: bool = False) -> None:
        self.rng = rng = np.random.default_rng(seed)
        self._speech = np.asarray(np.memmap(bank / "speech.i16", "<i2", "r"))
        with np.load(bank / "pieces.npz") as pieces:
            self._table, self._alikes = pieces["table"], pieces["alikes"]
            self._starts = pieces["starts"]
        owners, has_efforts = self._table[:, 0], self._table[:, 3] >= 0
        self.speaker_count = int(owners.max()) + 1
        self._calm = [np.flatnonzero(owners == one) for one in range(self.speaker_count)]
        self._loud = [rows[has_efforts[rows]] for rows in self._calm]
        self.speakers = [
            one
            for one in range(self.speaker_count)
            if (one % HELD_BACK == 0) == held_back and len(self._loud[one]) >= 8
        ]
        self._usable = np.isin(owners, self.speakers)
        self._seats = np.array(
            [
                [rooms.seat(rng, rt60, direct + rng.uniform(-4, 4)) for _ in range(_SEATS)]
                for rt60, direct in zip(
                    rng.uniform(0.2, 0.7, _ROOMS), rng.triangular(-7, 0, 16, _ROOMS), strict=True
                )
            ]
        )
        self._microphones = [rooms.microphone(rng) for _ in range(400)]
        self._noises = [rooms.noise(rng) for _ in range(100)]
        self._music = [rooms.music(rng) for _ in range(150)]

    def setting(self) -> Setting:
        rng = self.rng
        room, microphone, noise = (int(n) for n in rng.integers(0, [_ROOMS, 400, 100]))
        overdrive = rng.uniform(0, 22) if rng.random() < 0.12 else -20
        return Setting(room, microphone, noise, rng.triangular(-52, -36, -14), overdrive)

    def voice(self, effort: int | None = None) -> Voice:
        if effort is None:
            effort = (0, 0, 0, 0, 0, 1, 1, 2, 2, 2)[self.rng.integers(10)]
        speed = (0, 1, 1, 2)[self.rng.integers(4)]
        return Voice(self.speakers[self.rng.integers(len(self.speakers))], speed, effort)

    def piece(self, voice: Voice) -> int:
        rows = (self._loud if voice.effort else self._calm)[voice.speaker]
        return int(rows[self.rng.integers(len(rows))])

    def voice_of(self, piece: int) -> Voice:
        voice = replace(self.voice(), speaker=int(self._table[piece, 0]))
        return voice if self._table[piece, 3] >= 0 else replace(voice, effort=0)

    def add_pieces(self, spans: list[list[int]], alikes: list[list[int]]) -> range:
        """Take (speaker, first frame, end) and, for each, the places of those that sound like it.

        Return their numbers. `piece` never draws them.
        """
        known, rows, hop = len(self._table), [], HOP * _OVERSAMPLING
        for speaker, first, end in spans:
            calm, raised, shouted = self._starts[speaker]
            sound = self._speech[calm + first * hop : calm + end * hop].astype(np.float32)
            power = np.diff(sound, prepend=sound[0]).reshape(-1, hop).var(axis=1)
            audible = first + np.flatnonzero(power > power.max() * gain(-2 * 30))
            at, length = audible[0] * hop, max(audible[-1] + 1 - audible[0], 12) * hop
            louder = [raised + at, shouted + at] if at + length < shouted - raised else [-1, -1]
            rows.append([speaker, length, calm + at, *louder])
        drawn = [self.rng.choice(others, self._alikes.shape[1]) + known for others in alikes]
        self._table, self._alikes = np.vstack([self._table, rows]), np.vstack([self._alikes, drawn])
        self._usable = np.isin(self._table[:, 0], self.speakers)
        return range(known, len(self._table))

    def seconds(self, voice: Voice, piece: int) -> float:
        return float(self._table[piece, 1]) / _OVERSAMPLING / RATE / SPEEDS[voice.speed]

    def arrange(
        self, voice: Voice, piece: int, kind: Kind, rivals: list[Voice] | None = None
    ) -> tuple[Floats, Truth]:
        """Return the marked voice and everyone else, dry, and the truth about them."""
        rng, buses = self.rng, np.zeros((2, SIZE), np.float32)
        word = self._word(voice, piece)
        late = rng.uniform(-0.03, 0.1) if rng.random() < 0.2 else rng.normal(0.005, 0.012)
        if kind in (Kind.FIRST, Kind.LATER, Kind.TIE):
            late = float(np.clip(late, -0.03, 0.035))
        if kind is Kind.MID_WORD:
            late = rng.uniform(0.14, len(word) / RATE - 0.02)
        truth = Truth(kind, [voice], -100 * late)
        add(buses[0], word, -late)
        if kind is Kind.LEAD_IN:
            before = self._word(voice, self.piece(voice)) * gain(rng.uniform(-6, 2))
            add(buses[0], before, -late - len(before) / RATE - rng.uniform(-0.01, 0.08))
        if rng.random() < 0.12:
            after = self._word(voice, self.piece(voice)) * gain(rng.uniform(-4, 3))
            add(buses[0], after, -late + len(word) / RATE + rng.uniform(-0.02, 0.1))

        gaps = rng.uniform(0.075, 0.42, 2)
        third = rng.random() < 0.3
        starts: dict[Kind, list[float]] = {
            Kind.FIRST: [gaps[0], gaps.sum()][: 1 + third],
            Kind.LATER: [-gaps[0], gaps[1] if rng.random() < 0.5 else -gaps.sum()][: 1 + 2 * third],
            Kind.TIE: [rng.uniform(-0.055, 0.055)],
        }
        for number, at in enumerate(starts.get(kind, [])):
            same = rng.random() < (0.9 if kind is Kind.TIE else 0.5)
            rival, sound = self.rival(voice, piece, same, rivals[number] if rivals else None)
            spread = 3 if kind is Kind.TIE else 5
            sound *= gain(float(np.clip(rng.normal(0, spread), -2 * spread, 13)))
            add(buses[0 if kind is Kind.TIE else 1], sound, at - late)
            if kind is Kind.TIE:
                truth.voices.append(rival)
                truth.start += 100 * min(at, 0)
            elif at > 0:
                truth.entries.append(100 * (at - late))
        return buses, truth

    def add_party(self, buses: Floats) -> None:
        """Put talk or music behind a call."""
        rng = self.rng
        if rng.random() < 0.3:
            buses[1] += self.song() * gain(rng.uniform(-24, -9))
            return
        for _ in range(rng.integers(1, 3)):
            buses[1] += self.talk(self.voice(0)) * gain(rng.uniform(-24, -11))

    def song(self) -> Floats:
        return np.roll(self._music[self.rng.integers(len(self._music))], self.rng.integers(SIZE))

    def talk(self, voice: Voice) -> Floats:
        """Return running speech, as long as a mixture."""
        first = max(0, int(self._table[self.piece(voice), 2]) - SIZE)
        talk = np.resize(self._speech[first : first + 2 * SIZE : 2], SIZE).astype(np.float32)
        return np.asarray(talk / (talk.std() + 1), np.float32)

    def record(self, buses: Floats, settings: list[Setting], frames: int) -> tuple[Floats, Floats]:
        """Return what the microphone hears (clips, samples), and the marked voice's part of it."""
        rng, length = self.rng, (frames - 1) * HOP + WINDOW
        buses[..., CLIP + length :] = 0
        spectrum = torch.fft.rfft(torch.from_numpy(buses))
        for pair, setting in zip(spectrum.numpy(), settings, strict=True):
            for bus in pair:
                bus *= self._seats[setting.room, rng.integers(_SEATS)]
            pair *= self._microphones[setting.microphone]
        wet = torch.fft.irfft(spectrum).numpy()[..., CLIP : CLIP + length]
        heard, marked = wet[:, 0] + wet[:, 1], wet[:, 0]
        for clip, setting in zip(heard, settings, strict=True):
            first = rng.integers(SIZE - length)
            clip += self._noises[setting.noise][first : first + length] * gain(setting.noise_db)
            if setting.overdrive_db > -10:
                limit = 5 * gain(-setting.overdrive_db)
                np.clip(clip, -limit, limit, out=clip)
        return heard, marked

    def twice(self, voice: Voice, piece: int) -> tuple[Floats, Floats]:
        """Return a word, and the very same word without effort."""
        state = self.rng.bit_generator.state
        word = self._word(voice, piece)
        self.rng.bit_generator.state = state
        return word, self._word(replace(voice, effort=0), piece)

    def _word(self, voice: Voice, piece: int) -> Floats:
        rng = self.rng
        length, first = self._table[piece, 1], self._table[piece, 2 + voice.effort]
        speed = SPEEDS[voice.speed] * rng.uniform(0.965, 1.035)
        source = self._speech[first : first + length].astype(np.float32)
        places = np.arange(0, len(source) - 2, speed * _OVERSAMPLING, dtype=np.float64)
        whole = places.astype(np.intp)
        word: Floats = source[whole]
        word += (source[whole + 1] - word) * (places - whole).astype(np.float32)
        word[1:] -= np.float32(rng.uniform(-0.3, 0.6)) * word[:-1]
        rise, fall = rng.integers(40, 300), rng.integers(100, 1400)
        word[:rise] *= np.arange(rise, dtype=np.float32) / rise
        word[-fall:] *= np.arange(fall, 0, -1, dtype=np.float32) / fall
        word /= np.sqrt(word @ word / len(word)) + 1e-3
        return word

    def rival(
        self, voice: Voice, piece: int, same_word: bool, rival: Voice | None
    ) -> tuple[Voice, Floats]:
        rng = self.rng
        if rival is None:
            rival = self.voice(voice.effort if rng.random() < 0.75 else None)
            while rival.speaker == voice.speaker:
                rival = self.voice(rival.effort)
            alike = int(self._alikes[piece, rng.integers(self._alikes.shape[1])])
            exists = self._usable[alike] and self._table[alike, 2 + rival.effort] >= 0
            if exists and same_word and self._table[alike, 0] != voice.speaker:
                speed = voice.speed if rng.random() < 0.6 else rival.speed
                rival = Voice(int(self._table[alike, 0]), speed, rival.effort)
                return rival, self._word(rival, alike)
        return rival, self._word(rival, self.piece(rival))


def powers(clips: Floats) -> Floats:
    """Return band powers (clips, frames, bands), as the game computes them."""
    frames = torch.from_numpy(clips).unfold(-1, WINDOW, HOP) * torch.from_numpy(spectra.TAPER)
    parts = torch.view_as_real(torch.fft.rfft(frames)).square_()
    power: Floats = ((parts[..., 0] + parts[..., 1]) @ torch.from_numpy(spectra.FILTERS)).numpy()
    return power


def pitches(clips: Floats) -> Floats:
    """Return pitch salience (clips, steps, pitches), as the game computes it."""
    padded = torch.nn.functional.pad(torch.from_numpy(clips), (pitch.MARGIN, pitch.MARGIN))
    steps = padded.unfold(-1, pitch.WINDOW, pitch.HOP) * torch.from_numpy(pitch.TAPER)
    parts = torch.view_as_real(torch.fft.rfft(steps)[..., : pitch.BINS]).square()
    return pitch.salience((parts[..., 0] + parts[..., 1]).numpy())


def gain(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def add(bus: Floats, sound: Floats, seconds: float) -> None:
    first = MARK + int(seconds * RATE)
    sound = sound[max(0, -first) : max(0, SIZE - first)]
    bus[max(0, first) : max(0, first) + len(sound)] += sound
