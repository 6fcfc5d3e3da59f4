"""Compares a call, step by step, with the players' own earlier calls of each word.

How Red says "four" tells a half-drowned "four" from "five".
"""

from collections.abc import Sequence

import numpy as np

from voicegame.hearing.dsp.layers import Floats
from voicegame.hearing.speakers.sample import TRACE_STEPS
from voicegame.hearing.speakers.space import Placed, fading

COMPARED_STEPS = 22  # fewer than a template has, since a call may be the quicker one
CHANGE_OF_PACE = 0.15
LIKE_EFFORT = 0.5
KEPT = 3  # of each player and word


class Templates:
    """Made of the newest exemplary calls. `seats` has each call's player."""

    def __init__(self, calls: Sequence[Placed], seats: Sequence[int]) -> None:
        groups: dict[tuple[int, str], list[Placed]] = {}
        for call, seat in zip(calls, seats, strict=True):
            if call.sample.exemplary:
                groups.setdefault((seat, call.sample.word), []).append(call)
        self._kept = [(key, call) for key, own in groups.items() for call in own[-KEPT:]]
        steps = np.arange(TRACE_STEPS)
        self._traces = np.array([call.trace.take(steps, 0, mode="clip") for _, call in self._kept])

    def distances(self, call: Placed) -> dict[tuple[int, str], float]:
        """For each seat and word of which there is a template at such an effort.

        A calm one says little about a shout, and would only favour the words that were shouted.
        """
        nearest: dict[tuple[int, str], float] = {}
        if self._kept and len(call.trace):
            for (key, kept), distance in zip(self._kept, self._warped(call).tolist(), strict=True):
                if abs(kept.effort - call.effort) < LIKE_EFFORT:
                    nearest[key] = min(distance, nearest.get(key, distance))
        return nearest

    def _warped(self, call: Placed) -> Floats:
        """Dynamic time warping. Each step of the call takes none, one or two of a template."""
        trace = call.trace[:COMPARED_STEPS]
        weights = fading(call.sample, len(trace))
        likeness = trace @ self._traces.reshape(-1, trace.shape[1]).T
        costs = (1 - likeness) * (weights / weights.sum())[:, None]
        costs = costs.reshape(len(trace), -1, TRACE_STEPS)
        totals = np.full((len(self._traces), TRACE_STEPS + 2), np.inf, np.float32)
        totals[:, 2:5] = costs[0, :, :3]
        for cost in costs[1:]:
            changed = np.minimum(totals[:, 2:], totals[:, :-2]) + CHANGE_OF_PACE / len(trace)
            totals[:, 2:] = cost + np.minimum(changed, totals[:, 1:-1])
        return np.asarray(totals.min(axis=1), np.float32)
