"""A drill's ladder: the game's own levels, then Lightning ones, in which each card has a fuse."""

from collections.abc import Sequence
from dataclasses import dataclass

from voicegame.match.practice.scores import Score

LIGHTNING = 100  # level 101 is Lightning 1, however many levels a game and a deck have
# For each of them, the fuse in usual times for a card, and the goal in cards without a bonus.
# `scripts/benchmarks/levels.py` shows where they leave each bot.
_LIGHTNING_LEVELS = ((2.2, 26), (1.6, 32), (1.2, 40), (0.9, 50), (0.7, 60))

SHARE_TO_GO_UP = 0.8
_SHARE_TO_STAY = 0.4
_CARDS_TO_GO_DOWN = 5
_FIRST_WORTH = 100
_WORTH_A_RUNG = 20
_FIRST_GOAL = 10
_GOAL_A_RUNG = 3


@dataclass(frozen=True)
class Level:
    """`number` is what the records hold, and `dealt_as` the game's own level, for its dealer.

    `rung` counts from 0. A higher one pays more, so that all levels can share a table of runs.
    """

    number: int
    dealt_as: int
    rung: int
    goal_in_cards: int
    fuse: float | None = None

    @property
    def worth(self) -> int:
        """The points for a right card, before any bonus."""
        return _FIRST_WORTH + _WORTH_A_RUNG * self.rung

    @property
    def goal(self) -> int:
        """The points that pass this level."""
        return round(self.worth * self.goal_in_cards, -2)

    def is_passed(self, score: Score) -> bool:
        return score.points >= self.goal and score.accuracy >= SHARE_TO_GO_UP


def ladder(own: Sequence[int]) -> list[Level]:
    """Every level of a game whose own ones are `own`, the easiest first."""
    levels = [
        Level(number, number, rung, _FIRST_GOAL + _GOAL_A_RUNG * rung)
        for rung, number in enumerate(own)
    ]
    for n, (fuse, goal) in enumerate(_LIGHTNING_LEVELS, 1):
        levels.append(Level(LIGHTNING + n, own[-1], len(levels), goal, fuse))
    return levels


def nearest(levels: Sequence[Level], number: int | None) -> Level:
    """The level of that number, or the next below it if this deck lacks it. None is the first."""
    return next((level for level in levels[::-1] if level.number <= (number or 0)), levels[0])


def next_level(levels: Sequence[Level], level: Level, score: Score) -> Level:
    """One up after a run that passes, and one down after a run that was mostly misses."""
    if level.is_passed(score):
        return levels[min(level.rung + 1, len(levels) - 1)]
    if score.cards >= _CARDS_TO_GO_DOWN and score.accuracy < _SHARE_TO_STAY:
        return levels[max(level.rung - 1, 0)]
    return level
