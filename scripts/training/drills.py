"""Short scenes in the game's own voices, with the game's own vocabularies.

They have what the corpus lacks: long nouns, lead-ins in one breath, recitals, pauses in a phrase,
words behind a gate, ties, and a first call with nothing before it.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from voicegame.audio.blocks import RATE, Samples
from voicegame.decks.clips import VOICES, takes
from voicegame.decks.reading import load_deck
from voicegame.games.checkout.kind import checkout_vocabulary
from voicegame.hearing.enrolment import voices_in
from voicegame.hearing.vocabulary import Vocabulary, Word
from voicegame.hearing.words.levelling import plain_for_vosk
from voicegame.hearing.words.model import SpeechModel
from voicegame.hearing.words.spotter import Spotter
from voicegame.match.words import SIGNS, deck_vocabulary, table_vocabulary

from .scenes import Event
from .speech import HOP, gain
from .tables import Sitting

if TYPE_CHECKING:  # mypy takes each folder of scripts for a top-level package
    from benchmarks.party import AISLES, Party, clip_of, warm_up
else:
    from scripts.benchmarks.party import AISLES, Party, clip_of, warm_up

TAKES, SHOUTED = (0, 1, 2, 2, 3), (1,)
LEAD_INS = ("aisle", "number")
PHRASES = ("check out", "check out", "referee pause", "referee undo")
RHYMES = Vocabulary(tuple(map(Word, ["door", "sticks", "drive", "sun", "shoe", "tree"])))


def enrolments(model: SpeechModel) -> dict[str, list[bytes]]:
    spotter = Spotter(model, Vocabulary(tuple(map(Word, AISLES))))
    return {voice: voices_in(warm_up(voice), spotter) for voice in VOICES}


@cache
def _second_word(model: SpeechModel, voice: str, phrase: str) -> float:
    """Where Vosk puts it, in seconds."""
    spotter = Spotter(model, Vocabulary(tuple(map(Word, phrase.split()))))
    sound = plain_for_vosk(np.pad(clip_of(voice, phrase), RATE // 4), 25)
    return spotter.spot(sound, 0.25, fillers=False).said[-1].start + 0.04


class Drills:
    def __init__(self, model: SpeechModel, rng: np.random.Generator) -> None:
        self._model, self._rng, self._farm = model, rng, deck_vocabulary(load_deck("farm"))
        self._aisles = table_vocabulary(checkout_vocabulary(), SIGNS[:3])
        self._nouns = [word.name for word in self._farm.words]

    def sittings(self) -> Iterator[Sitting]:
        yield self._lone(self._farm, self._pick(self._nouns, 10))
        yield self._lone(self._aisles, self._pick([*AISLES, *self._pick(self._nouns, 3)], 5))
        yield self._lone(RHYMES, self._pick(list(AISLES), 1))
        yield self._lead_ins()
        yield self._recital()
        yield self._races(self._aisles, list(AISLES))
        yield self._races(self._farm, self._nouns)

    def odd_sittings(self) -> Iterator[Sitting]:
        long_nouns = [one for one in self._nouns if len(one) > 5]
        yield self._lone(self._farm, self._pick(long_nouns, 6))
        yield self._lone(self._farm, self._pick(long_nouns, 8), SHOUTED)
        yield self._gated()
        yield self._pauses()
        yield self._after_other_words()
        yield self._ties()

    def _pick(self, options: list[str], count: int) -> list[str]:
        return [options[n] for n in self._rng.permutation(len(options))[:count]]

    def _begin(self, seconds: float, dry: float = 0.3) -> None:
        rng, is_dry = self._rng, self._rng.random() < dry
        echo = 0 if is_dry else rng.uniform(0.25, 0.5)
        hiss = None if rng.random() < (0.7 if is_dry else 0.15) else rng.uniform(-70, -62)
        self._party = Party(seconds, int(rng.integers(100, 1 << 30)), echo, hiss)
        self._events: list[Event] = []

    def _say(
        self, voice: str, word: str, at: float, db: float = 0, among: Sequence[int] = TAKES
    ) -> float:
        said = self._party.say(voice, word, at, db, int(self._rng.choice(among)))
        self._events.append(Event(said.start, said.end, True, voice, word))
        return said.end

    def _play(self, voice: str, word: str, clip: Samples, at: float) -> None:
        self._party.play(clip, at)
        self._events.append(Event(at, at + len(clip) / RATE, True, voice, word))

    def _end(self, vocabulary: Vocabulary) -> Sitting:
        return Sitting(self._party.sound[:, 0], self._events, vocabulary, fresh=True)

    def _lone(
        self, vocabulary: Vocabulary, words: list[str], among: Sequence[int] = TAKES
    ) -> Sitting:
        every = self._rng.uniform(1.5, 1.9) if vocabulary is self._farm else 1.2
        self._begin(1.2 + every * len(words))
        for n, word in enumerate(words):
            self._say(str(self._rng.choice(VOICES)), word, 0.7 + every * n, among=among)
        return self._end(vocabulary)

    def _lead_ins(self) -> Sitting:
        self._begin(10)
        for n, word in enumerate(self._pick(list(AISLES), 5)):
            voice, at = str(self._rng.choice(VOICES)), 0.7 + 1.8 * n
            phrase = f"{self._rng.choice(LEAD_INS)} {word}"
            end = self._party.say(voice, phrase, at).end
            start = at + _second_word(self._model, voice, phrase)
            self._events.append(Event(start, end, True, voice, word))
        return self._end(self._aisles)

    def _gated(self) -> Sitting:
        """A gate opens only when the word has grown loud."""
        self._begin(8.5, dry=0.7)
        for n, word in enumerate(self._pick(list(AISLES), 6)):
            voice, at = str(self._rng.choice(VOICES)), 0.7 + 1.3 * n
            clip = clip_of(voice, word, int(self._rng.integers(takes(voice, word))))
            voiced = np.convolve(
                np.convolve(clip, np.hanning(16), "same") ** 2, np.ones(HOP), "same"
            )
            first = np.argmax(voiced > voiced.max() * gain(self._rng.uniform(-40, -15)))
            self._play(voice, word, clip[first:], at)
        return self._end(self._aisles)

    def _pauses(self) -> Sitting:
        self._begin(6.5)
        for n, phrase in enumerate(self._pick(list(PHRASES), 3)):
            voice = str(self._rng.choice(VOICES))
            clip = clip_of(voice, phrase, int(self._rng.integers(takes(voice, phrase))))
            level = np.convolve(clip**2, np.ones(2 * HOP), "same")[: 2 * len(clip) // 3]
            gap = len(clip) // 3 + int(level[len(clip) // 3 :].argmin())
            pause = np.zeros(int(self._rng.uniform(0.05, 0.3) * RATE), np.float32)
            self._play(voice, phrase, np.insert(clip, gap, pause), 0.7 + 1.9 * n)
        return self._end(self._aisles)

    def _after_other_words(self) -> Sitting:
        self._begin(9)
        for n, word in enumerate(self._pick(list(AISLES), 4)):
            voice, [other] = str(self._rng.choice(VOICES)), self._pick(self._nouns, 1)
            self._say(voice, word, self._say(voice, other, 0.7 + 2.1 * n))
        return self._end(self._aisles)

    def _ties(self) -> Sitting:
        self._begin(7)
        for n, word in enumerate(self._pick(list(AISLES), 4)):
            for voice in self._pick(list(VOICES), 2):
                self._say(voice, word, 0.7 + 1.6 * n + self._rng.uniform(0, 0.05))
        return self._end(self._aisles)

    def _recital(self) -> Sitting:
        self._begin(5.5)
        voice, at = str(self._rng.choice(VOICES)), 0.7
        for word in [*AISLES, *self._pick(list(SIGNS[:3]), 1)]:
            at = self._say(voice, word, at)
        return self._end(self._aisles)

    def _races(self, vocabulary: Vocabulary, words: list[str]) -> Sitting:
        rng = self._rng
        self._begin(5)
        for at in (0.6, 2.9):
            voices, said = self._pick(list(VOICES), 2), self._pick(words, 2)
            agrees = rng.random() < (0.8 if vocabulary is self._farm else 0.3)
            self._say(voices[0], said[0], at, rng.choice([0, -3, -12, -16]))
            self._say(voices[1], said[not agrees], at + rng.uniform(0.1, 0.3))
        return self._end(vocabulary)
