"""Compares a call, moment by moment, with the players' own earlier calls of each word.

How Red says "four" tells Red from Blue, and a half-drowned "four" from "five".
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from voicegame.hearing.voices.evidence import effort_of
from voicegame.hearing.voices.sample import TRACE_STEPS, Sample
from voicegame.hearing.voices.spectra import Floats, unit

SHARPNESS = 30.0  # turns a distance into log odds
_COMPARED_STEPS = 22  # fewer than an example has, since a call may be the quicker one
_CHANGE_OF_PACE = 0.15
_FADING = 0.07  # with each step, once another voice is likely to have joined in
_FAR = 0.67  # the distance beyond which a call is no more like its example than another word is
_LIKE_EFFORT = 0.5

Likeness = Mapping[tuple[int, str], float]


class Examples:
    """Fitted to each player's samples. See `effort_of` for `effort`."""

    def __init__(self, players: Sequence[Sequence[Sample]], effort: Floats) -> None:
        examples = [(seat, one) for seat, own in enumerate(players) for one in own if one.exemplary]
        self._effort_weights = effort
        self._about = [(seat, one.word, effort_of(one, effort)) for seat, one in examples]
        self._last: tuple[bytes, Likeness] = b"", {}
        if examples:
            steps = np.arange(TRACE_STEPS)
            traces = np.array([one.trace.take(steps, 0, mode="clip") for _, one in examples])
            self._centre = traces[:, :20].mean(axis=(0, 1))
            spread = traces[:, :20].std(axis=(0, 1))
            self._spread = spread + 0.1 * spread.mean() + 1e-3
            self._traces = self._scaled(traces)

    def likeness(self, call: Sample) -> Likeness:
        """Return log odds for each seat and word of which there is an example at such an effort.

        A calm example says little about a shout, and would only favour the words that were shouted.
        """
        if not self._about or not len(call.trace):
            return {}
        last, key = self._last, call.parts.tobytes()
        if last[0] != key:  # one call is asked about many times
            last = self._last = key, self._likeness(call)
        return last[1]

    def _likeness(self, call: Sample) -> Likeness:
        effort = effort_of(call, self._effort_weights)
        odds = defaultdict(list)
        for (seat, word, own_effort), distance in zip(
            self._about, self._distances(call), strict=True
        ):
            if abs(own_effort - effort) < _LIKE_EFFORT:
                odds[seat, word].append(-SHARPNESS * distance)
        return {
            key: float(np.logaddexp.reduce(each) - np.log(len(each))) for key, each in odds.items()
        }

    def _distances(self, call: Sample) -> Floats:
        """Dynamic time warping. Each step of the call takes none, one or two of an example."""
        trace = self._scaled(call.trace[:_COMPARED_STEPS])
        weights = np.exp(-_FADING * call.overlap * np.arange(len(trace), dtype=np.float32))
        likeness = trace @ self._traces.reshape(-1, trace.shape[1]).T
        costs = (1 - likeness) * (weights / weights.mean())[:, None]
        costs = costs.reshape(len(trace), -1, TRACE_STEPS)
        totals = np.full((len(self._traces), TRACE_STEPS + 2), np.inf, np.float32)
        totals[:, 2:5] = costs[0, :, :3]
        for cost in costs[1:]:
            changed = np.minimum(totals[:, 2:], totals[:, :-2]) + _CHANGE_OF_PACE
            totals[:, 2:] = cost + np.minimum(changed, totals[:, 1:-1])
        return np.asarray(totals.min(axis=1) / len(trace), np.float32)

    def _scaled(self, trace: Floats) -> Floats:
        return unit((trace - self._centre) / self._spread)


def familiarity(likeness: Likeness, word: str) -> float:
    """A call is familiar if it is near an example of its word, and nearer than to any other."""
    own = [odds for (_, other), odds in likeness.items() if other == word]
    rival = max((odds for (_, other), odds in likeness.items() if other != word), default=max(own))
    nearness = float(np.interp(-max(own) / SHARPNESS, [0.53, _FAR, 0.72, 0.84], [1, 0, 0, -1]))
    return min(nearness, float(np.interp(max(own) - rival, [1.5, 4], [0, 1])))


def unlikeness(likeness: Likeness, word: str) -> float:
    own = [odds for (_, other), odds in likeness.items() if other == word]
    return float(np.interp(-max(own) / SHARPNESS, [0.6, 0.7], [0, 1])) if own else 0.0


def speaks_against(likeness: Likeness, seat: int, word: str) -> bool:
    """Whether a call is unlike this player's example of its word, or as like another player's."""
    own = likeness.get((seat, word))
    rivals = [odds for (other, said), odds in likeness.items() if said == word and other != seat]
    return own is not None and own < max([-SHARPNESS * _FAR, *(odds + 2 for odds in rivals)])


def shared_out(chances: Floats, odds: Floats) -> Floats:
    """Weigh chances by log odds. Where those are NaN a chance stays, and so does the total."""
    known = ~np.isnan(odds)
    if known.sum() < 2 or not chances[known].sum() > 0:
        return chances
    weighed = chances[known] * np.exp((odds[known] - odds[known].max()).clip(-30))
    result = chances.copy()
    result[known] = weighed * (chances[known].sum() / weighed.sum())
    return result
