"""Lessons in words: a voice as a party's microphone hears it, and the same said calmly."""

from collections import defaultdict, deque
from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from voicegame.audio.blocks import RATE, Samples
from voicegame.hearing.dsp.filter_bank import FRAME_RATE
from voicegame.hearing.speakers.encoder import LEAD_FRAMES, MOST_FRAMES
from voicegame.match.pronunciation import pronunciation

from . import noises, speech
from .mixtures import SIZE, Mixer, add, seen
from .scenes import Voice
from .speech import Span, gain

LENGTHS = (46, 58, 70, 82, MOST_FRAMES)  # few, so that they form batches
# Who else sounds. In the last two nobody begins at the mark, and the lesson is to hear nothing.
SITUATIONS = {
    "alone": 0.24,
    "party": 0.22,
    "first": 0.35,
    "later": 0.11,
    "remains": 0.04,
    "music": 0.04,
}
LONGEST_SECONDS = (MOST_FRAMES - LEAD_FRAMES) / FRAME_RATE
UNKNOWN, SILENCE = -1, 0  # as places among the words
SILENT_SHARE = 0.12  # of the labelled lessons
REUSE = 3  # making a lesson costs as much as learning from it
KEPT = 300  # batches

Batch = TypeVar("Batch")


class Stretch(NamedTuple):
    """Between `start` and `end`, in seconds after the mark, a word was made `added` longer."""

    start: float = 0
    end: float = 1
    added: float = 0


@dataclass(frozen=True)
class Lesson:
    """`heard` is the microphone's sound, and `own` the marked voice without the room.

    `calm` is the same without any effort or `stretch`. Some lone voices stay `plain`, so that Vosk
    does not unlearn such sound.
    """

    frames: int
    heard: Samples
    own: Samples
    calm: Samples
    plain: bool
    word: int
    stretch: Stretch


class Lessons:
    """`shares` say how often each word is drawn: a common one less often than it was said.

    The `recipe` has the share of lessons that are `labelled`, and that of each of the `mishaps`.
    """

    def __init__(self, mixer: Mixer, recipe: Mapping[str, Any]) -> None:
        self._mixer = mixer
        self._labelled = recipe["labelled"]
        self._mishaps = recipe["mishaps"]
        spellings = {pronunciation(word): word for word in mixer.takes if " " not in word}
        self._words = ["", *sorted(word for sounds, word in spellings.items() if sounds)]
        self._chances = np.array([0, *(len(mixer.takes[word]) ** 0.6 for word in self._words[1:])])
        self._chances /= self._chances.sum()
        self.shares = dict(zip(self._words, self._chances.tolist(), strict=True))
        self.shares[""] = SILENT_SHARE

    def draw(self, rng: np.random.Generator) -> Lesson:
        mixer = self._mixer
        mixer.rng = rng
        situation = rng.choice(list(SITUATIONS), p=list(SITUATIONS.values()))
        is_labelled = rng.random() < self._labelled
        word = rng.choice(len(self._words), p=self._chances) if is_labelled else UNKNOWN
        voice, span = mixer.take(self._words[max(word, SILENCE)])
        late = rng.uniform(-0.05, 0.1) if rng.random() < 0.2 else rng.normal(0.005, 0.012)
        buses = np.zeros((3, SIZE), np.float32)  # the marked voice, the others, and the calm one
        if situation in ("remains", "music"):
            word, seconds = SILENCE, rng.uniform(0.2, 0.5)
            stretch = Stretch()
        else:
            seconds, stretch = self._speak(buses, voice, span, -late)
        if self._befalls("knock"):
            knock = noises.knock(rng) * gain(rng.uniform(-12, 7))
            add(buses[1], knock, rng.triangular(-0.2, 0.03, 0.45))
        gaps = rng.uniform(0.075, [rng.choice([0.18, 0.42]), 0.42])
        starts = {
            "first": [gaps[0], gaps.sum()],
            "later": [-gaps[0], gaps[1]],
            "remains": [-gaps[0] - 0.1, -gaps.sum() - 0.1],
        }
        for at in starts.get(situation, [])[: 1 + (rng.random() < 0.3)]:
            louder = rng.uniform(7, 15) if at > 0 and rng.random() < 0.1 else rng.normal(0, 4.5)
            add(
                buses[1], mixer.rival(voice, span, rng.random() < 0.35)[1] * gain(louder), at - late
            )
        if situation == "music":
            buses[1] += mixer.music() * gain(rng.uniform(-12, 0))
        elif situation == "party" or rng.random() < 0.1:
            buses[1] += mixer.party()

        needed = LEAD_FRAMES + 100 * (seconds - late + rng.uniform(0, 0.1))
        frames = min((length for length in LENGTHS if length > needed), default=MOST_FRAMES)
        heard = mixer.record(buses[:2], frames)[0]
        plain = situation in ("alone", "party") and rng.random() < 0.4
        own = seen(buses[0], frames)
        return Lesson(frames, heard, own, seen(buses[2], frames), plain, word, stretch)

    def _befalls(self, mishap: str) -> bool:
        return bool(self._mixer.rng.random() < self._mishaps.get(mishap, 0))

    def _speak(self, buses: Samples, voice: Voice, span: Span, at: float) -> tuple[float, Stretch]:
        """Add the marked voice, at times with a word before. Return for how long it sounds."""
        rng = self._mixer.rng
        add(buses[2], replace(voice, loud=False).say(span, deepcopy(rng)), at)
        word, stretch = self._stretched(voice.say(span, rng), at)
        if self._befalls("gate"):
            rest = speech.from_its_vowel(word, rng.uniform(-30, -12))
            word[: len(word) - len(rest)] = 0
        add(buses[0], word, at)
        if rng.random() < 0.07:
            before = voice.say(self._mixer.piece(voice), rng) * gain(rng.uniform(-6, 2))
            add(buses[0], before, at - len(before) / RATE - rng.uniform(-0.01, 0.08))
        return len(word) / RATE, stretch

    def _stretched(self, word: Samples, at: float) -> tuple[Samples, Stretch]:
        """Perhaps hold the word's vowel, or slow all of it, as far as a lesson has room."""
        seconds = len(word) / RATE
        more = (LONGEST_SECONDS - at - seconds) * self._mixer.rng.uniform(0.4, 1)
        if more > 0 and self._befalls("held"):
            longer, (first, _) = speech.drawn_out(word, more, self._mixer.rng)
            start = at + first / RATE
            added = len(longer) / RATE - seconds
            return longer, Stretch(start, start + abs(added), added)
        if more > 0 and self._befalls("slowed"):
            longer = speech.slowed(word, 1 + more / seconds)
            return longer, Stretch(at, at + len(longer) / RATE, len(longer) / RATE - seconds)
        return word, Stretch()


class Pool(Generic[Batch]):
    """Gathers lessons of one length, has `make` turn them into a batch, and reuses that."""

    def __init__(self, lessons: Lessons, size: int, make: Callable[[list[Lesson]], Batch]) -> None:
        self._lessons = lessons
        self._size = size
        self._make = make
        self._waiting = defaultdict[int, list[Lesson]](list)
        self._kept = deque[Batch](maxlen=KEPT)

    def draw(self, rng: np.random.Generator) -> Batch:
        if len(self._kept) >= KEPT // 10 and rng.random() > 1 / REUSE:
            return self._kept[rng.integers(len(self._kept))]
        while True:
            lesson = self._lessons.draw(rng)
            self._waiting[lesson.frames].append(lesson)
            if len(self._waiting[lesson.frames]) == self._size:
                self._kept.append(self._make(self._waiting.pop(lesson.frames)))
                return self._kept[-1]
