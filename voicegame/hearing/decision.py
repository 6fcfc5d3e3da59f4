"""One rule: do what costs least on average, unless finding out more is worth its price."""

from collections.abc import Collection
from dataclasses import replace
from enum import IntEnum

import numpy as np

from voicegame.hearing.beliefs import Beliefs
from voicegame.hearing.layers import Floats


class Action(IntEnum):
    NAME = 0
    ASK = 1  # report the word, and no player
    AGAIN = 2  # report a shout that was not understood
    IGNORE = 3


# In questions. The columns are what really happened: that word from that player, that word from
# someone else, another legal word, some other shout, and no shout at all.
COSTS = np.array(
    [
        [0, 4, 8.3, 4.5, 4.5],
        [1, 1, 5.3, 4.5, 4.5],
        [3.3, 3.3, 3.3, 0, 0.4],
        [4, 4, 4, 0.5, 0],
    ],
    np.float32,
)
# What is at stake in a call after another, which may have taken the round, and after the same word.
LATER, REPEATED = 0.6, 0.15
DECODING = 0.2  # the price of another decoding
WAITING = 0.5  # and that of waiting while a sound goes on


class Decision:
    """`called` has the words that were reported just before."""

    def __init__(self, beliefs: Beliefs, called: Collection[str] = ()) -> None:
        self._costs = COSTS.copy()
        if called:
            self._costs[:, :2] *= REPEATED if beliefs.word in called else LATER
        self._beliefs = beliefs
        # Naming two, of whom one did call, does half the harm.
        right = beliefs.caller_chance + beliefs.callers.half / 2 * (1 - beliefs.beaten)
        self._caller = np.array([right, 1 - right], np.float32)
        rest = np.diff([beliefs.word_chance, beliefs.legal, beliefs.shout, 1])
        self._expected: Floats = self._costs @ np.append(beliefs.word_chance * self._caller, rest)

    @property
    def action(self) -> Action:
        return Action(int(self._expected.argmin()))

    @property
    def doubt(self) -> float:
        """The value of perfect information about the word."""
        known_word = (self._costs[:, :2] @ self._caller).min()
        return float(self._expected.min() - self._beliefs.legal * known_word)


def caller_of(beliefs: Beliefs) -> str | None:
    """The one player who would be named if there were no doubt of the word."""
    sure = Decision(replace(beliefs, words={beliefs.word: 1}, shout=1))
    best = beliefs.callers.best
    return best[0] if sure.action is Action.NAME and len(best) == 1 else None
