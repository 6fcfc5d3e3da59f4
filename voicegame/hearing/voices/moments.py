"""Compares each moment of a call with the most alike moments in each player's samples.

A print is an average over the word, and so depends on the word. The "n" of "one" is like the "n"
of the same player's "seven".
"""

from collections.abc import Sequence

import numpy as np

from voicegame.hearing.voices import network
from voicegame.hearing.voices.sample import Sample
from voicegame.hearing.voices.spectra import Floats, unit

_STEPS = 14  # of 20 ms; later ones are mostly the room and the other callers
_SHARPNESS = 22.0
_FADING = 0.1  # with each step, once another voice is likely to have joined in
_SHRINKAGE = 3.0  # directions in which the table's moments vary more than this count for less


class Moments:
    """Fitted to one or more players who each have at least one sample."""

    def __init__(self, players: Sequence[Sequence[Sample]]) -> None:
        each = [np.vstack([_moments(sample)[0] for sample in own]) for own in players]
        counts = np.array([len(own) for own in each])
        self._shares = np.repeat(np.diag(1 / counts), counts, axis=0).astype(np.float32)
        moments = np.vstack(each)
        self._centre, spread = moments.mean(axis=0), moments.std(axis=0)
        spread += 0.1 * spread.mean() + 1e-3
        scaled = (moments - self._centre) / spread
        variation = scaled.T @ scaled / len(scaled) + _SHRINKAGE * np.eye(len(spread))
        self._evening = (np.linalg.inv(np.linalg.cholesky(variation)) / spread).T.astype(np.float32)
        self._moments = self._evened(moments)

    def scores(self, call: Sample) -> Floats:
        """For each player, about the cosine to their nearest moment, averaged over the call."""
        moments, weights = _moments(call)
        nearness = np.exp(_SHARPNESS * self._evened(moments) @ self._moments.T) @ self._shares
        return np.asarray(weights @ np.log(nearness) / _SHARPNESS, np.float32)

    def summary(self, call: Sample) -> Floats:
        """Return a unit vector: how the call's moments differ from the table's, on average."""
        moments, weights = _moments(call)
        return unit(weights @ self._evened(moments))

    def _evened(self, moments: Floats) -> Floats:
        return unit((moments - self._centre) @ self._evening)


def _moments(sample: Sample) -> tuple[Floats, Floats]:
    """Return a print for each 40 ms, and weights by how much of the sound was the caller's."""
    states = sample.trace[:_STEPS] if len(sample.trace) > 1 else sample.parts
    prints, shares = ((rows[1:] + rows[:-1]) / 2 for rows in network.by_step(states))
    weights = (shares + 1e-3) * np.exp(-_FADING * sample.overlap * np.arange(len(shares)))
    return prints, np.asarray(weights / weights.sum(), np.float32)
