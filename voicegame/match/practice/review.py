"""Which words of a game or a drill need more practice."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from voicegame.match.practice.scores import Attempt

NEVER_SLOW, ALWAYS_SLOW = 2.0, 4.0  # seconds
SLOW_FACTOR = 1.5  # between those, times the median


@dataclass(frozen=True)
class Weak:
    """`slowest` is the longest time to a right answer, if that was slow."""

    word: str
    missed: int
    slowest: float | None


def weak_words(attempts: Sequence[Attempt]) -> list[Weak]:
    """The most missed first, and then the slowest."""
    times = [(a.card, a.reaction) for a in attempts if a.right and a.reaction is not None]
    usual = median(seconds for _, seconds in times) if times else 0
    limit = min(ALWAYS_SLOW, max(NEVER_SLOW, SLOW_FACTOR * usual))
    slow = {word: seconds for word, seconds in sorted(times) if seconds > limit}
    missed = Counter(attempt.card for attempt in attempts if not attempt.right)
    weak = [Weak(word, missed[word], slow.get(word)) for word in {**missed, **slow}]
    return sorted(weak, key=lambda each: (-each.missed, -(each.slowest or 0)))
