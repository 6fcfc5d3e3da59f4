"""Prior adaptation: tables differ in their spectators, ties, other shouts and races."""

from typing import NamedTuple

import numpy as np

from voicegame.hearing.fusion.beliefs import Beliefs

TRAINED = np.array([0.09, 0.03, 0.11, 0.45])  # for each first shout of the training tables
MOST = np.array([0.2, 1, 1, TRAINED[-1]])  # a table of strangers is one whose warm-up does not fit
INERTIA = 3  # as many shouts at those shares
FADING = 0.95
COUNTED = 0.5  # a chance over this counts as a whole case


class Factors(NamedTuple):
    """For the odds on a stranger, a tie, a shout that is no legal word, and an unheard rival."""

    stranger: float = 1
    tie: float = 1
    other: float = 1
    race: float = 1


class Priors:
    """Estimates this table's shares from the fusion's own chances, by online hard EM.

    Each is counted whole or not at all. Talk behind the calls gives each a small chance, and
    summed chances would feed on themselves.
    """

    def __init__(self) -> None:
        self._sums = np.zeros_like(TRAINED)
        self._count = 0.0

    @property
    def factors(self) -> Factors:
        shares = np.minimum((self._sums + INERTIA * TRAINED) / (self._count + INERTIA), MOST)
        return Factors(*(shares / (1 - shares) / TRAINED * (1 - TRAINED)).tolist())

    def note(self, beliefs: Beliefs) -> None:
        """Take the first shout of a race."""
        callers = beliefs.callers
        stranger = 1 - sum(callers.chances.values()) if callers.chances else 0
        chances = np.array([stranger, callers.tie, 1 - beliefs.legal / beliefs.shout, 0])
        self._sums = FADING * self._sums + (chances > COUNTED)
        self._count = FADING * self._count + 1

    def note_follower(self) -> None:
        """Where nobody ever calls second, what sounds before a call is no rival but talk."""
        self._sums[-1] += 1
