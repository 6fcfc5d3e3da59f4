"""People who shout together mostly shout the same word. Then each voice is a witness to it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

REMEMBERED = 20  # calls that overlapped the one before
SELDOM, NEARLY_ALWAYS, MOST = 0.17, 0.85, 0.95
MISHEARD = 0.01  # a witness's least chance of any word
MOST_CONFUSABLE = 20  # of a long list, only so many words are ever in question


@dataclass(frozen=True)
class Agreement:
    """The `share` of overlapping calls at this table that have lately been the same word."""

    share: float = 0.5
    calls: int = 3  # that it rests on; the first are imagined

    @property
    def is_usual(self) -> bool:
        return self.share >= SELDOM

    @property
    def is_the_rule(self) -> bool:
        """Whether a word that only the others heard clearly may be put in a caller's mouth."""
        return self.share >= NEARLY_ALWAYS

    @property
    def least_chance_to_differ(self) -> float:
        """Where all but every voice agrees, another word is more likely a misheard remnant."""
        return float(np.interp(self.share, [0.75, 0.92], [0.6, 0.92]))

    def after(self, same_word: bool) -> "Agreement":
        calls = min(self.calls + 1, REMEMBERED)
        return Agreement(self.share + (same_word - self.share) / calls, calls)

    def weigh(
        self, odds: Mapping[str, float], witnesses: Sequence[Mapping[str, float]], words: int
    ) -> dict[str, float]:
        """Raise the odds of words, of so many legal ones, by the witnesses' chances of them.

        They speak as one: if the callers differ, all may be repeating the later and louder word.
        """
        share = min(self.share, MOST)
        weight = min(words - 1, MOST_CONFUSABLE) * share / (1 - share)
        together = {
            word: math.prod(chances.get(word, 0) + MISHEARD for chances in witnesses)
            for word in sorted(set(odds).union(*witnesses))
        }
        weight /= math.fsum(together.values())
        return {word: value * (1 + weight * together[word]) for word, value in odds.items()}
