"""Compares a call with what each player would be expected to sound like, by all calls so far.

A Gaussian process takes each call as the sum of its word, its effort, its caller, and that caller's
way with the word and the effort. So Blue's "horse" is not drawn to Red because only Red has said
it before: what the two have in common is put down to the word.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from voicegame.hearing.dsp.layers import Floats
from voicegame.hearing.speakers.space import Placed

# How much each part varies, against the callers themselves.
WORD, OWN_WORD = 0.7, 0.5
EFFORT, OWN_EFFORT = 2, 0.5
CHANCE = 2.5
LIKE_EFFORT = 0.4


class GaussianProcess:
    """`owners` has a row for each call, with every player's chance of having made it."""

    def __init__(self, calls: Sequence[Placed], owners: Floats) -> None:
        self._points = np.array([call.point for call in calls])
        self._words = np.array([call.sample.word for call in calls], object)
        self._efforts = np.array([call.effort for call in calls])
        self._owners = owners
        common, own = self._kernels(self._words[:, None], self._efforts[:, None])
        covariance = common + own * (owners @ owners.T)
        np.fill_diagonal(covariance, 2 + WORD + OWN_WORD + EFFORT + OWN_EFFORT + CHANCE)
        self._inverse = np.linalg.inv(covariance)

    def scores(self, call: Placed, word: str) -> Floats:
        """For each player, the log of how much nearer the call is to theirs than to anyone's."""
        common, own = self._kernels(np.array(word, object), call.effort)
        expected = np.vstack([common, common + own * self._owners.T]) @ self._inverse @ self._points
        distances = np.log(np.square(expected - call.point).sum(axis=1) + 1e-3)
        return np.asarray(distances[0] - distances[1:], np.float32)

    def _kernels(self, words: ArrayLike, efforts: ArrayLike) -> tuple[Floats, Floats]:
        """What calls share with each one so far: whoever made them, and if one player did."""
        same_word = (self._words == words) & (self._words != "")
        like_effort = np.exp(-np.square(np.subtract(efforts, self._efforts) / LIKE_EFFORT))
        return (
            1 + WORD * same_word + EFFORT * like_effort,
            1 + OWN_WORD * same_word + OWN_EFFORT * like_effort,
        )
