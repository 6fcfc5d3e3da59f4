"""Deals a drill's positions, so that what needs practice comes up more often."""

from collections import defaultdict
from collections.abc import Collection
from random import Random

from voicegame.rules.game import OwnGame

_WEAK = 4.0  # times as likely as another card


class Weakness:
    """A card needs practice if it is `due`, or was missed in this run, until it has been right."""

    def __init__(self, due: Collection[str] = ()) -> None:
        self._due = frozenset(due)
        self._results: dict[str, list[bool]] = defaultdict(list)

    def note(self, card: str, right: bool) -> None:
        self._results[card].append(right)

    def take_back(self, card: str) -> None:
        self._results[card].pop()

    def is_weak(self, card: str) -> bool:
        results = self._results[card]
        return not results[-1] if results else card in self._due

    def weight(self, card: str) -> float:
        return _WEAK if self.is_weak(card) else 1.0


class Dealer:
    """Subclasses lay out the first `game`, and say how long a run is."""

    game: OwnGame
    run_seconds: float
    usual_seconds = 1.5  # a grown-up's time for a card, which speed is measured against
    finished = False  # set by a dealer that has run out of cards

    def __init__(self, level: int, weakness: Weakness, seed: int) -> None:
        self.level = level
        self.weakness = weakness
        self._random = Random(seed)

    def play_on(self) -> bool:
        """Go on to the next card, and say whether the table was laid anew for it."""
        raise NotImplementedError

    def redraw(self) -> None:
        """Put the revealed card back unplayed."""
        raise NotImplementedError
