"""Compares a call with each player's most alike calls, as a whole and frame by frame.

An embedding is an average over the word, and so depends on the word. But the "n" of "one" is like
the "n" of the same player's "seven".
"""

from collections.abc import Sequence

import numpy as np

from voicegame.hearing.dsp.layers import Floats
from voicegame.hearing.speakers.space import Placed

SHARPNESS = 22


class Neighbours:
    """`owners` has a row for each call, with its weight for each player. Each has a call."""

    def __init__(self, calls: Sequence[Placed], owners: Floats) -> None:
        self._shares = owners / owners.sum(axis=0)
        self._voices = np.array([call.sample.voice for call in calls])
        self._persons = np.array([call.sample.person for call in calls])
        self._frames = np.vstack([call.frames for call in calls])
        by_frame = np.repeat(owners, [len(call.frames) for call in calls], axis=0)
        self._frame_shares = by_frame / by_frame.sum(axis=0)

    def scores(self, call: Placed) -> dict[str, Floats]:
        """Cosines, for each player."""
        voice, person = self._voices @ call.sample.voice, self._persons @ call.sample.person
        frames = _nearest(call.frames @ self._frames.T, self._frame_shares)
        return {
            "nearest voice": _nearest(voice, self._shares),
            "nearest person": _nearest(person, self._shares),
            "nearest frames": call.weights @ frames,
        }


def _nearest(cosines: Floats, shares: Floats) -> Floats:
    """A soft maximum, which does not favour the player with the most calls."""
    return np.asarray(np.log(np.exp(SHARPNESS * cosines) @ shares) / SHARPNESS, np.float32)
