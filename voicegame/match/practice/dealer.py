"""Deals a drill's positions, so that what the player misses comes back more often."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from random import Random

from voicegame.rules.game import OwnGame

_REMEMBERED = 4  # results of each card
_EXTRA_FOR_A_MISS = 3.0
_FADING = 0.6  # each later result makes a miss count this much less


class Weakness:
    """How badly each card needs practice. `earlier` has each one's results, oldest first."""

    def __init__(self, earlier: Mapping[str, Sequence[bool]] | None = None) -> None:
        self._results = defaultdict(list, {card: [*seen] for card, seen in (earlier or {}).items()})

    def note(self, card: str, right: bool) -> None:
        self._results[card].append(right)

    def take_back(self, card: str) -> None:
        self._results[card].pop()

    def weight(self, card: str) -> float:
        latest = enumerate(reversed(self._results[card][-_REMEMBERED:]))
        return 1 + _EXTRA_FOR_A_MISS * sum(_FADING**age for age, right in latest if not right)


class Dealer:
    """Subclasses lay out the first `game`, and say how long a run is."""

    game: OwnGame
    run_seconds: float

    def __init__(self, level: int, weakness: Weakness, seed: int) -> None:
        self.level, self.weakness, self._random = level, weakness, Random(seed)

    def play_on(self) -> bool:
        """Go on to the next card, and say whether the table was laid anew for it."""
        raise NotImplementedError

    def redraw(self) -> None:
        """Put the revealed card back unplayed."""
        raise NotImplementedError
