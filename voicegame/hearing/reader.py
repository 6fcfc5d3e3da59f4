"""Which legal word begins at a given moment of a clip, and how well it fits."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from voicegame.audio.blocks import RATE, Samples
from voicegame.hearing.grammar import Grammar, Kind, Said
from voicegame.hearing.levelling import cleaned_for_vosk, for_vosk, scale_for
from voicegame.hearing.model import BEAM, SpeechModel
from voicegame.hearing.recogniser import Reading, Recogniser
from voicegame.hearing.tape import FRAME_RATE
from voicegame.hearing.vocabulary import Vocabulary

READINGS = 24
TEMPERATURE = 1.7  # Vosk's scores are this much surer than they should be
NEAR = 0.2  # seconds; a word that begins later than this is not the one asked about
LEAD_IN_COST = 2.0
PLAIN_FIT, PLAIN_LEAD = 6.0, 3.0  # the most misfit of an example, and its least lead
UNLISTED = BEAM + 2  # about how far behind the best a reading is, if Vosk leaves it out

Weigh = Callable[[Mapping[str, float]], dict[str, float]]


@dataclass(frozen=True)
class Guess:
    """The likeliest legal word. Times are seconds into the clip.

    `chance` is against the other legal words, and `gain` is how much better it explains the sound
    than no word at all. `unfinished` says that a lead-in, or the opening of a phrase, would fit
    better, and `may_go_on` that this may be the first half of another word.
    """

    said: Said
    score: float
    chance: float
    gain: float
    led_in: bool
    unfinished: bool
    may_go_on: bool
    following: Said | None
    scores: Mapping[str, float]

    @property
    def is_clear(self) -> bool:
        """Whether another reading of the same sound could add little."""
        return self.chance >= 0.9 and self.gain >= 6

    @property
    def chances(self) -> dict[str, float]:
        """Of each legal word, by this clip alone."""
        odds = {word: math.exp(score / TEMPERATURE) for word, score in self.scores.items()}
        total = math.fsum(odds.values())
        return {word: value / total for word, value in odds.items()}

    def is_plain(self, misfit: float) -> bool:
        """Whether Vosk by itself leaves no real doubt that this word, and no more, was said."""
        rivals = [score for word, score in self.scores.items() if word != self.said.text]
        alone = not self.led_in and self.following is None
        return alone and misfit < PLAIN_FIT and max(rivals, default=-UNLISTED) < -PLAIN_LEAD


class Clip:
    """Sound with a voice that begins `start` seconds in, and a `pause` at its end.

    If it has been cleaned, `raw` is the sound from before. It keeps what was read in it.
    """

    def __init__(
        self,
        sound: Samples,
        start: float,
        pause: float,
        narrow_band: bool,
        raw: Samples | None = None,
    ) -> None:
        self.sound, self.start, self.end = sound, start, len(sound) / RATE - pause
        self.raw, frame = raw, round(start * FRAME_RATE)
        if raw is None:
            self.levelled = for_vosk(sound, frame, narrow_band)
        else:
            self.levelled = cleaned_for_vosk(sound, scale_for(raw, frame), narrow_band)
        self.readings: list[Reading] | None = None
        self.free: Reading | None = None


class Reader:
    def __init__(self, model: SpeechModel, vocabulary: Vocabulary) -> None:
        self._legal = Recogniser(model, Grammar(model, vocabulary), READINGS)
        self._free = Recogniser(model, Grammar(model, vocabulary, model.common_words), 1)
        self.word_count = len(vocabulary.words)
        self._spelled = {
            "".join(spelling.lower().split()): word.name
            for word in vocabulary.words
            for spelling in word.spellings
        }

    def guess(
        self, clip: Clip, opinions: Sequence[Guess] = (), weigh: Weigh | None = None
    ) -> Guess | None:
        """Choose among the legal words, even if silence or none of them fits better.

        `opinions` are guesses from other clips of the same voice. Each counts as much as this one.
        `weigh` may then change the words' chances.
        """
        if clip.readings is None:
            clip.readings = self._legal.read(clip.levelled)
        best: dict[str, tuple[float, Reading, int]] = {}
        rivals = {Kind.LEAD_IN: -math.inf, Kind.UNFINISHED: -math.inf, Kind.OTHER: -math.inf}
        for reading in clip.readings:
            index, lead_ins = _first_at(reading.said, clip.start)
            score = reading.score - LEAD_IN_COST * lead_ins
            if index is None:
                kind = Kind.LEAD_IN if lead_ins else Kind.OTHER
                rivals[kind] = max(rivals[kind], score)
            elif (said := reading.said[index]).kind is Kind.LEGAL:
                score -= _overrun(said, clip)
                if score > best.get(said.text, (-math.inf,))[0]:
                    best[said.text] = score, reading, index
            elif said.kind is Kind.UNFINISHED and index == len(reading.said) - 1:
                rivals[Kind.UNFINISHED] = max(rivals[Kind.UNFINISHED], score)
        if not best:
            return None
        top = max(score for score, _, _ in best.values())
        scores = {word: max(score - top, -UNLISTED) for word, (score, _, _) in best.items()}
        votes = [scores, *(opinion.scores for opinion in opinions)]
        pooled = {
            word: sum(vote.get(word, -UNLISTED) for vote in votes) / len(votes)
            for word in set().union(*votes)
        }
        odds = {word: math.exp(score / TEMPERATURE) for word, score in sorted(pooled.items())}
        odds = weigh(odds) if weigh else odds
        winner = max(best, key=lambda word: odds[word])
        score, reading, index = best[winner]
        lead_in = odds[winner] * math.exp(min(rivals[Kind.LEAD_IN] - score, UNLISTED) / TEMPERATURE)
        # Where no legal word fits well, Vosk lists few, and one that it left out may be close.
        left_out = math.exp((clip.readings[0].score - UNLISTED - top) / TEMPERATURE)
        return Guess(
            said=reading.said[index],
            score=reading.score,
            chance=odds[winner] / (math.fsum(odds.values()) + lead_in + left_out),
            gain=min(score - rivals[Kind.OTHER], UNLISTED),
            led_in=_first_at(reading.said, clip.start)[1] > 0,
            unfinished=max(rivals[Kind.UNFINISHED], rivals[Kind.LEAD_IN]) > score,
            may_go_on=any(
                _may_go_on(reading.said[index], other.said[place], behind=score - other.score)
                for _, other, place in best.values()
                if other.said[place].end > clip.end - 0.1
            )
            or self.opens_another(reading.said[index], winner),
            following=next(iter(reading.said[index + 1 :]), None),
            scores=scores,
        )

    def opens_another(self, said: Said, word: str) -> bool:
        """Whether a legal word other than `word` is spelled like this at its start."""
        spelled = "".join(said.tokens)
        return any(
            other.startswith(spelled) and name != word for other, name in self._spelled.items()
        )

    def freely(self, clip: Clip) -> Reading:
        """Read the clip as any of the language's common words, or a legal one."""
        if clip.free is None:
            clip.free = self._free.read(clip.levelled)[0]
        return clip.free


def spoken_from(said: Sequence[Said], start: float) -> list[Said]:
    """Leave out what belongs to the sound before `start`."""
    return [one for one in said if one.end > start + 0.08]


def _may_go_on(said: Said, rival: Said, behind: float) -> bool:
    """Whether a rival could still overtake with more sound: "duck", or "dog-house"?"""
    spelled, other = "".join(said.tokens), "".join(rival.tokens)
    if rival.text == said.text or other[0] != spelled[0] or len(other) < len(spelled):
        return False
    return behind < (UNLISTED if len(other) >= len(spelled) + 3 else UNLISTED / 2)


def _overrun(said: Said, clip: Clip) -> float:
    """Vosk can hear the soft half of a long word in the quiet around a short one."""
    return 15 * max(0, clip.start - said.start - 0.12) + 25 * max(0, said.end - clip.end - 0.14)


def _first_at(said: Sequence[Said], start: float) -> tuple[int | None, int]:
    """Return the place of the word that begins at `start` or after lead-ins, and their number."""
    lead_ins = 0
    for index in range(len(said) - len(spoken_from(said, start)), len(said)):
        if said[index].start > start + NEAR:
            break
        if said[index].kind is not Kind.LEAD_IN:
            return index, lead_ins
        lead_ins, start = lead_ins + 1, said[index].end
    return None, lead_ins
