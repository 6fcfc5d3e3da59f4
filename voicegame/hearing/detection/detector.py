"""Runs the detector's network over a stream, and says of each 20 ms whether a sound began."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from voicegame.audio.blocks import Samples
from voicegame.hearing.detection.features import Features
from voicegame.hearing.detection.network import LAG, Taps, Trunk
from voicegame.hearing.dsp.filter_bank import BANDS
from voicegame.hearing.dsp.layers import WEIGHTS, Floats, load_weights

DETECTOR = WEIGHTS / "detector.npz"
JUMP = 0.5  # a leap in level of about 9 dB, in the features' unit
JUMP_CHANCE = 0.08  # of an onset, for each frame of a step with such a leap
FADE_IN_STEPS = 5  # the stream's own start is no leap
LOUDEST_BANDS = BANDS // 4  # an "s" fills few
RECENT_STEPS = 2 * LAG


class Detection(NamedTuple):
    """The network's `state` now, and the chance of an onset in each frame `LAG` steps before."""

    state: Floats
    onsets: Floats


class Detector:
    """`peak` is that of `Features`, where the whole recording is known."""

    def __init__(self, peak: float = -np.inf) -> None:
        self._features = Features(peak)
        self._trunk = Trunk(load_weights(DETECTOR))
        self._levels = Taps(range(RECENT_STEPS + LAG), 1)
        self._sounding = Taps(range(RECENT_STEPS + 1), 1)
        self._steps = 0

    def push(
        self, sound: Samples, keep: Callable[[Floats], Floats] | None = None
    ) -> list[Detection]:
        """Take one or more further steps of sound, as `Features.push` does."""
        views = self._features.push(sound, keep)
        states, onsets, counts = self._trunk.run(views)
        numbers = self._steps + np.arange(len(views))
        self._steps += len(views)
        least = np.maximum(self._soft_starts(counts, numbers), self._jumps(views, numbers))
        return list(map(Detection, states, np.maximum(onsets, least[:, None])))

    def _soft_starts(self, counts: Floats, numbers: np.ndarray) -> Floats:
        """A soft start, as of "four", has no sharp onset. It shows as silence growing unlikely."""
        sounding = np.where(numbers >= LAG, 1 - counts[:, 0], 0)
        recent = self._sounding.push(sounding[:, None])
        return np.asarray((sounding - recent[:, :-1].max(axis=1)) / 2, np.float32)

    def _jumps(self, views: Floats, numbers: np.ndarray) -> Floats:
        """The network takes a few clear calls for talk, so a leap in level counts as well."""
        levels = np.sort(views[:, 1] - views[:, 2])[:, -LOUDEST_BANDS:].mean(axis=1)
        recent = self._levels.push(levels[:, None])
        earlier = numbers[:, None] - (RECENT_STEPS + LAG - 1) + np.arange(RECENT_STEPS - 1)
        is_heard = earlier >= FADE_IN_STEPS
        before = recent[:, : RECENT_STEPS - 1].max(axis=1, where=is_heard, initial=-np.inf)
        has_jumped = is_heard[:, -1] & (recent[:, RECENT_STEPS] - before > JUMP)
        return np.where(has_jumped, np.float32(JUMP_CHANCE), np.float32(0))
