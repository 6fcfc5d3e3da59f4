"""Cuts a segment's sound out of its stream, with a drawn-out vowel at its usual length."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voicegame.audio.blocks import RATE, Samples
from voicegame.hearing.channels.tape import Channels, Tape
from voicegame.hearing.detection.segmenter import STEP_RATE, Segment
from voicegame.hearing.dsp.filter_bank import FRAME_RATE, HOP, LEAST_POWER, STEP, decibels

MARK = 25  # frames of a clip before the segment's start
MARK_SECONDS = MARK / FRAME_RATE
TAIL_SECONDS = 1 / STEP_RATE  # after its end, a segment is seen to have ended
LOUDEST_FRAMES = 10
MOMENT_SAMPLES = 32
LEAP_MOMENTS = 7  # longer than the period of a low voice
LEAP_FLOOR = 0.03  # of the loudest power: a leap in a faint part counts for little

_FADE = np.linspace(0, 1, HOP, dtype=np.float32)


@dataclass(frozen=True)
class Extent:
    """The samples of a stream from `first` to before `end`, less the steps in `skipped`."""

    first: int
    end: int
    skipped: tuple[int, ...]

    @classmethod
    def of(cls, segment: Segment, until: float) -> "Extent":
        """From `MARK` before the segment to the second `until`."""
        end = round(until * RATE)
        last_step = (end - 1) // STEP
        skipped = tuple(step for step in segment.held if step < last_step - 1)
        return cls(round(segment.start * RATE) - MARK * HOP, end, skipped)

    @property
    def samples(self) -> int:
        return self.end - self.first - STEP * len(self.skipped)

    @property
    def seconds(self) -> float:
        return self.samples / RATE

    def moment(self, seconds: float) -> float:
        """From seconds after the clip's mark to the stream's time."""
        place = min(max(MARK * HOP + round(seconds * RATE), 0), self.samples - 1) + self.first
        for step in self.skipped:
            if step * STEP <= place:
                place += STEP
        return place / RATE


class Levels(NamedTuple):
    """In dBFS: the sound just `before` a segment's start, and the `loudest` 100 ms after it.

    `sharpness` is the greatest leap within 4 ms, in dB: a clap's is far greater than a voice's.
    """

    before: float
    loudest: float
    sharpness: float


@dataclass(frozen=True, eq=False)
class Clip:
    """The segment begins at frame `MARK` of `sound`, and of the `channels` if there are several."""

    sound: Samples
    channels: Channels | None = None

    def levels(self) -> Levels:
        power = self.sound[: len(self.sound) // HOP * HOP].reshape(-1, HOP).var(axis=1)
        sums = np.convolve(power[MARK:], np.ones(LOUDEST_FRAMES))
        loudest = sums.max() / LOUDEST_FRAMES
        moments = len(self.sound) // MOMENT_SAMPLES
        fine = np.square(self.sound[: moments * MOMENT_SAMPLES]).reshape(moments, -1).mean(axis=1)
        recent = sliding_window_view(fine[:-2], LEAP_MOMENTS).max(axis=1)
        leaps = fine[LEAP_MOMENTS + 1 :] / (recent + LEAP_FLOOR * loudest + LEAST_POWER)
        return Levels(decibels(np.median(power[:MARK])), decibels(loudest), decibels(leaps.max()))


def cut(tape: Tape, extent: Extent) -> Clip:
    """What lies before the stream's start is silence."""
    first = max(extent.first, 0)
    missing = first - extent.first
    whole = np.pad(tape.mono(first, extent.end), (missing, 0))
    steps = (extent.first + np.arange(len(whole))) // STEP
    kept = np.flatnonzero(~np.isin(steps, extent.skipped))
    sound = whole[kept]
    for join in np.flatnonzero(np.diff(kept) > 1) + 1:
        after = sound[join : join + HOP]
        after += (1 - _FADE) * (whole[kept[join - 1] + 1 :][:HOP] - after)
    channels = tape.channels(first, extent.end)
    if channels is None:
        return Clip(sound)
    padded = np.pad(channels.sound, ((missing, 0), (0, 0)))
    return Clip(sound, Channels(padded[kept], channels.room))
