"""How a drill is scored, and which level comes next."""

from collections.abc import Sequence
from dataclasses import dataclass

GUESS_SECONDS = 0.2  # nobody reads a card and answers sooner

RIGHT_TO_GO_UP = 5  # what 3 s a card allows in the shortest run
SHARE_TO_GO_UP = 0.8
_SHARE_TO_STAY = 0.4


@dataclass(frozen=True)
class Attempt:
    """One round of a drill. `card` is the word that was wanted, or the kind of position.

    `said` and `reaction` are None if there was no call.
    """

    card: str
    said: str | None
    right: bool
    reaction: float | None

    @property
    def guess(self) -> bool:
        return self.reaction is not None and self.reaction < GUESS_SECONDS

    @property
    def counts(self) -> bool:
        return self.right and not self.guess


def score(attempts: Sequence[Attempt]) -> int:
    return sum(attempt.counts for attempt in attempts)


def streak(attempts: Sequence[Attempt]) -> int:
    """Right calls since the last miss. A lucky guess neither adds to it nor ends it."""
    length = 0
    for attempt in attempts:
        length = length + attempt.counts if attempt.right else 0
    return length


def longest_streak(attempts: Sequence[Attempt]) -> int:
    return max((streak(attempts[: n + 1]) for n in range(len(attempts))), default=0)


def reactions(attempts: Sequence[Attempt]) -> list[float]:
    """The times that can set a record."""
    return [a.reaction for a in attempts if a.counts and a.reaction is not None]


def passes(attempts: Sequence[Attempt]) -> bool:
    return score(attempts) >= max(RIGHT_TO_GO_UP, SHARE_TO_GO_UP * len(attempts))


def next_level(levels: range, level: int, attempts: Sequence[Attempt]) -> int:
    """One up after a good run, one down after a run that was mostly wrong calls."""
    if passes(attempts):
        return min(level + 1, levels[-1])
    called = sum(attempt.said is not None for attempt in attempts)
    if called >= RIGHT_TO_GO_UP and score(attempts) < _SHARE_TO_STAY * called:
        return max(level - 1, levels[0])
    return level
