"""Turns a vocabulary into Vosk's lists of phrases, and Vosk's tokens back into words."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import zip_longest

from voicegame.errors import UserError
from voicegame.hearing.vocabulary import Vocabulary
from voicegame.hearing.words.model import SpeechModel
from voicegame.hearing.words.word_list import Fillers

Tokens = tuple[str, ...]

WORD_COST = 5.0  # what each further word must add to a reading's score, in any grammar
LEGAL_REPEATS = 12  # among common words, this lets "two" win over "to"
MOST_LONGER = 600


class PhraseKind(Enum):
    LEGAL = auto()
    LEAD_IN = auto()
    UNFINISHED = auto()  # "check", of "check out"
    LONGER = auto()  # "snowman", where "snow" is legal
    OTHER = auto()


@dataclass(frozen=True)
class Said:
    """A word or a phrase of a reading. A legal one has its `Word.name` as `text`.

    It `may_go_on` if a longer legal phrase begins with it.
    """

    kind: PhraseKind
    text: str
    tokens: Tokens
    start: float
    end: float
    may_go_on: bool = False


class Grammar:
    """The legal words and lead-ins alone, or among `fillers`. Raises `UserError`."""

    def __init__(
        self, model: SpeechModel, vocabulary: Vocabulary, fillers: Fillers | None = None
    ) -> None:
        self._legal: dict[Tokens, str] = {}
        for word in vocabulary.words:
            known = [_tokens(spelling) for spelling in word.spellings if model.knows(spelling)]
            if not known:
                raise UserError(f'The speech model does not know the word "{word.name}".')
            self._legal = dict.fromkeys(known, word.name) | self._legal
        lead_ins = [_tokens(lead_in) for lead_in in vocabulary.lead_ins if model.knows(lead_in)]
        self._lead_ins = {tokens for tokens in lead_ins if tokens not in self._legal}
        self._openings = {tokens[:n] for tokens in self._legal for n in range(1, len(tokens))}
        self._longest = max(map(len, [*self._legal, *self._lead_ins]), default=1)

        others = [(word,) for word in fillers.common] if fillers else []
        self._longer = _compounds(self._legal, fillers) if fillers else set()
        self._repeats = LEGAL_REPEATS if others else 1
        phrases = sorted([*self._legal, *self._longer]) * self._repeats
        phrases += sorted(self._lead_ins) + others
        self.phrases = [" ".join(tokens) for tokens in phrases]
        self._counts = Counter(token for tokens in phrases for token in tokens)
        self._total = self._counts.total() + len(phrases)

    def parse(self, tokens: Sequence[tuple[str, float, float]]) -> tuple[tuple[Said, ...], float]:
        """Group timed tokens into phrases, the longest first.

        Also return what to add to Vosk's score so that it no longer depends on the grammar's size.
        Vosk charges a phrase its share of all tokens, halved at each step from token to token.
        """
        said, refund = [], 0.0 if tokens else math.log(4)
        while tokens:
            for size in range(min(self._longest, len(tokens)), 0, -1):
                phrase = tuple(token for token, _, _ in tokens[:size])
                if (kind := self._kind(phrase)) is not PhraseKind.OTHER:
                    break
            text = self._legal.get(phrase, " ".join(phrase))
            start, end = tokens[0][1], tokens[size - 1][2]
            said.append(Said(kind, text, phrase, start, end, may_go_on=phrase in self._openings))
            share = max(self._counts[phrase[0]], 1) / self._total
            if kind in (PhraseKind.LEGAL, PhraseKind.LONGER):
                share /= self._repeats  # it keeps its advantage
            refund += (size + 1) * math.log(2) - math.log(share) - WORD_COST
            tokens = tokens[size:]
        return tuple(said), refund

    def _kind(self, phrase: Tokens) -> PhraseKind:
        if phrase in self._legal:
            return PhraseKind.LEGAL
        if phrase in self._lead_ins:
            return PhraseKind.LEAD_IN
        if phrase in self._longer:
            return PhraseKind.LONGER
        return PhraseKind.UNFINISHED if phrase in self._openings else PhraseKind.OTHER


def _compounds(legal: Collection[Tokens], fillers: Fillers) -> set[Tokens]:
    """Longer words with a legal one in them, unless they are legal in one word or in two."""
    spelled = {"".join(tokens) for tokens in legal}
    each = [fillers.compounds.get(tokens[0], []) for tokens in sorted(legal) if len(tokens) == 1]
    commonest_first = [word for words in zip_longest(*each) for word in words if word]
    return {(word,) for word in commonest_first[:MOST_LONGER] if word not in spelled}


def _tokens(spelling: str) -> Tokens:
    return tuple(spelling.lower().split())
