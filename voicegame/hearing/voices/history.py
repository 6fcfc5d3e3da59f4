"""Compares a call with what each player would be expected to sound like, by all calls so far.

A Gaussian process takes each call as the sum of its word, its effort, its caller, and that caller's
way with the word and the effort. So Blue's "horse" is not drawn to Red because only Red has said
it before: what the two have in common is put down to the word.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from voicegame.hearing.voices.judge import shifted
from voicegame.hearing.voices.network import softmax
from voicegame.hearing.voices.portraits import Entry, Impression
from voicegame.hearing.voices.spectra import Floats

# How much each part varies, against the callers themselves.
_WORD, _OWN_WORD = 0.7, 0.5
_EFFORT, _OWN_EFFORT = 2.0, 0.5
_CHANCE = 2.5
_LIKE_EFFORT = 0.4

_TRUST_IN_ODDS, _TRUST_IN_SCORES, _TRUST_IN_FIT = 0.8, 9.0, 12.0
_STRANGER_SCORE = -0.05  # a call that scores less is likelier a spectator's than it had seemed
_HUMILITY = 0.45  # of a shout after a polite enrolment: its history holds only guesses


class History:
    """Fitted to one or more calls, each with every player's chance of having made it."""

    def __init__(self, calls: Sequence[tuple[Entry, Floats]]) -> None:
        entries = [entry for entry, _ in calls]
        self._points = np.array([entry.point for entry in entries])
        self._words = np.array([entry.word for entry in entries], object)
        self._efforts = np.array([entry.effort for entry in entries])
        self._callers = np.array([callers for _, callers in calls])
        common, own = self._kernels(self._words[:, None], self._efforts[:, None])
        covariance = common + own * (self._callers @ self._callers.T)
        np.fill_diagonal(covariance, 2 + _WORD + _OWN_WORD + _EFFORT + _OWN_EFFORT + _CHANCE)
        self._inverse = np.linalg.inv(covariance)

    def reweighed(self, call: Impression) -> Impression:
        """Weigh the players anew. All their odds fall if the call is like nobody's."""
        scores = self.scores(call.entry)
        odds = _TRUST_IN_ODDS * call.alone + _TRUST_IN_SCORES * scores
        odds *= 1 - _HUMILITY * call.strain
        fit = _TRUST_IN_FIT * (1 - call.strain) * (float(softmax(odds) @ scores) - _STRANGER_SCORE)
        alone = shifted(call.alone, odds - call.alone)
        return replace(call, alone=alone + fit, pairs=call.pairs + fit)

    def scores(self, call: Entry) -> Floats:
        """For each player, the log of how much nearer the call is to theirs than to anyone's."""
        common, own = self._kernels(np.array(call.word, object), np.array(call.effort))
        covariances = np.vstack([common, common + own * self._callers.T])
        expected = covariances @ self._inverse @ self._points
        distances = np.log(np.square(expected - call.point).sum(axis=1) + 1e-3)
        return np.asarray(distances[0] - distances[1:], np.float32)

    def _kernels(
        self, words: NDArray[np.object_], efforts: NDArray[np.float64]
    ) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Return what calls share with each entry: whoever made them, and if one player did."""
        same_word = (words == self._words) & (self._words != "")
        like_effort = np.exp(-np.square((efforts - self._efforts) / _LIKE_EFFORT))
        return (
            1 + _WORD * same_word + _EFFORT * like_effort,
            1 + _OWN_WORD * same_word + _OWN_EFFORT * like_effort,
        )
