"""Keyword spotting: how well each legal word fits the sound that begins at a given moment."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace

from voicegame.hearing.vocabulary import Vocabulary
from voicegame.hearing.words.grammar import Grammar, PhraseKind, Said
from voicegame.hearing.words.model import SpeechModel
from voicegame.hearing.words.preparation import BEAM
from voicegame.hearing.words.recogniser import Recogniser

HYPOTHESES = 16
UNLISTED = BEAM + 2  # about how far behind the best a hypothesis is, if Vosk leaves it out
UNLIKELY = 3  # what a word that is not in play loses of its log-likelihood
OVER_SECONDS = 0.08  # a word that ends sooner after the mark belongs to the sound before it
NEAR_SECONDS = 0.2  # and one that begins later is not the one asked about


@dataclass(frozen=True)
class Spotting:
    """One decoding of a clip. Times are seconds after its mark.

    `keywords` has the legal words that may begin at the mark, each with its best log-likelihood.
    `rivals` has the same for anything else there, under None for silence. `said` is the best
    hypothesis from the mark on, and `best` its log-likelihood.
    """

    keywords: Mapping[str, tuple[float, Said]]
    rivals: Mapping[PhraseKind | None, float]
    said: Sequence[Said]
    best: float

    @property
    def keyword(self) -> Said | None:
        """The legal word that the best hypothesis begins with, if it does."""
        first = next(iter(self.said), None)
        return (
            first
            if first and first.kind is PhraseKind.LEGAL and first.start <= NEAR_SECONDS
            else None
        )


class Spotter:
    """`words` says of each legal word whether it is in play.

    Raises `UserError` for a word of which the model knows no spelling.
    """

    def __init__(self, model: SpeechModel, vocabulary: Vocabulary) -> None:
        self._model, self._vocabulary = model, replace(vocabulary, unlikely=frozenset())
        grammar = Grammar(model, vocabulary, model.fillers)
        self._fillers = Recogniser(model, grammar, HYPOTHESES)
        self._attend(vocabulary)

    def listening_for(self, vocabulary: Vocabulary) -> "Spotter":
        """A new round with the same words keeps the large grammar, which is slow to build."""
        if replace(vocabulary, unlikely=frozenset()) != self._vocabulary:
            return Spotter(self._model, vocabulary)
        spotter = copy(self)
        spotter._attend(vocabulary)
        return spotter

    def _attend(self, vocabulary: Vocabulary) -> None:
        self.words = {word.name: word.name not in vocabulary.unlikely for word in vocabulary.words}
        likely = replace(vocabulary, words=tuple(w for w in vocabulary.words if self.words[w.name]))
        self._keywords = Recogniser(self._model, Grammar(self._model, likely), HYPOTHESES)

    def spot(self, clip: bytes, mark: float, fillers: bool) -> Spotting:
        """Decode with the words in play alone, or among all legal and all common ones."""
        readings = [
            replace(one, score=one.score - UNLIKELY * sum(map(self._is_unlikely, one.said)))
            for one in (self._fillers if fillers else self._keywords).read(clip)
        ]
        readings.sort(key=lambda one: -one.score)
        keywords: dict[str, tuple[float, Said]] = {}
        rivals: dict[PhraseKind | None, float] = {}
        for reading in readings:
            first = next(iter(_from(mark, reading.said)), None)
            if first is None or first.start > NEAR_SECONDS:
                rivals.setdefault(None, reading.score)
            elif first.kind is PhraseKind.LEGAL:
                keywords.setdefault(first.text, (reading.score, first))
            else:
                rivals.setdefault(first.kind, reading.score)
        return Spotting(keywords, rivals, _from(mark, readings[0].said), readings[0].score)

    def _is_unlikely(self, said: Said) -> bool:
        return said.kind is PhraseKind.LEGAL and not self.words[said.text]


def _from(mark: float, said: Sequence[Said]) -> list[Said]:
    return [
        replace(one, start=one.start - mark, end=one.end - mark)
        for one in said
        if one.end > mark + OVER_SECONDS
    ]
