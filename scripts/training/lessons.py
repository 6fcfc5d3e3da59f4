"""Lessons for the extractor: a voice as a party's microphone hears it, and the same said calmly."""

from copy import deepcopy
from dataclasses import dataclass, replace

import numpy as np

from voicegame.audio.blocks import RATE, Samples
from voicegame.hearing.dsp.layers import Floats
from voicegame.hearing.speakers.encoder import LEAD_FRAMES, MOST_FRAMES, encode
from voicegame.hearing.words import extraction
from voicegame.match.pronunciation import pronunciation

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
LABELLED = 0.65
UNKNOWN, SILENCE = -1, 0  # as places among the words


@dataclass(frozen=True)
class Lesson:
    """`heard` is the microphone's sound, and `view` what the extractor sees of it.

    `own` is the marked voice without the room, and `calm` the same without any effort. Some lone
    voices stay `plain`, so that Vosk does not unlearn such sound.
    """

    frames: int
    heard: Samples
    view: Floats
    own: Samples
    calm: Samples
    plain: bool
    word: int


class Lessons:
    """`shares` say how often each of `words` is drawn: a common one less often than it was said."""

    def __init__(self, mixer: Mixer) -> None:
        self._mixer = mixer
        spellings = {pronunciation(word): word for word in mixer.takes if " " not in word}
        self.words = ["", *sorted(word for sounds, word in spellings.items() if sounds)]
        self.shares = np.array([0, *(len(mixer.takes[word]) ** 0.6 for word in self.words[1:])])
        self.shares /= self.shares.sum()

    def draw(self) -> Lesson:
        mixer, rng = self._mixer, self._mixer.rng
        situation = rng.choice(list(SITUATIONS), p=list(SITUATIONS.values()))
        word = rng.choice(len(self.words), p=self.shares) if rng.random() < LABELLED else UNKNOWN
        voice, span = mixer.take(self.words[max(word, SILENCE)])
        late = rng.uniform(-0.05, 0.1) if rng.random() < 0.2 else rng.normal(0.005, 0.012)
        buses = np.zeros((3, SIZE), np.float32)  # the marked voice, the others, and the calm one
        if situation in ("remains", "music"):
            word, seconds = SILENCE, rng.uniform(0.2, 0.5)
        else:
            seconds = self._speak(buses, voice, span, -late)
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
        view, plain = extraction.view(encode(heard, 0)), situation == "alone" and rng.random() < 0.6
        return Lesson(
            frames, heard, view, seen(buses[0], frames), seen(buses[2], frames), plain, word
        )

    def _speak(self, buses: Samples, voice: Voice, span: Span, at: float) -> float:
        """Add the marked voice, at times with a word before. Return for how long it sounds."""
        rng = self._mixer.rng
        add(buses[2], replace(voice, loud=False).say(span, deepcopy(rng)), at)
        add(buses[0], word := voice.say(span, rng), at)
        if rng.random() < 0.07:
            before = voice.say(self._mixer.piece(voice), rng) * gain(rng.uniform(-6, 2))
            add(buses[0], before, at - len(before) / RATE - rng.uniform(-0.01, 0.08))
        return len(word) / RATE
