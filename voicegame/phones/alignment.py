"""Finds where a phone's samples lie on the laptop's sample clock. All times are in samples.

The *offset* is added to a phone's position to give the laptop's. Arrivals give its drift, also in
silence, but cannot see the phone's input delay. Sound that both microphones heard gives that.
"""

from collections import deque
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voicegame.audio.blocks import RATE, Samples
from voicegame.phones.track import Track

LEAST_DELAY, MOST_DELAY = -RATE // 10, RATE // 2  # below 0 if the laptop's input is the slower
USUAL_DELAY = RATE // 8
WINDOW = RATE
HOP = RATE // 2
SIZE = 32_768
BAND = slice(200 * SIZE // RATE, 5000 * SIZE // RATE)
CLEAR_PEAK = 8.0  # standard deviations; unrelated sounds seldom reach 7
DISSENTS = 3  # measures in a row that agree on another offset, before they are believed
ACROSS_A_ROOM = 15 * RATE // 1000  # two measures may differ by the way that their sounds took
SPAN = 2 * RATE  # of arrivals, of which the quickest counts
MOST_DRIFT = 400e-6
FADE = RATE // 10


def _spectrum(sound: Samples) -> NDArray[np.complexfloating[Any, Any]]:
    """Faded in and out, since a cut is a click that would match any other."""
    length = len(sound)
    fade = np.interp(np.arange(length), (0, FADE, length - FADE, length), (0, 1, 1, 0))
    return np.fft.rfft(sound * fade, SIZE)[BAND]


def locate(part: Samples, whole: Samples, expected: int | None) -> int | None:
    """Where `part` begins in `whole`, by GCC-PHAT. None if they have no sound in common.

    A sound that is played twice matches twice, so a peak near the `expected` place is preferred.
    """
    product = _spectrum(whole) * _spectrum(part).conj()
    phases = np.zeros(SIZE // 2 + 1, product.dtype)
    phases[BAND] = product / (np.abs(product) + 1e-20)
    match = np.abs(np.fft.irfft(phases)[: len(whole) - len(part) + 1])
    peaks = np.flatnonzero(match > CLEAR_PEAK * np.sqrt(np.mean(match**2)))
    if expected is not None and (is_near := np.abs(peaks - expected) <= ACROSS_A_ROOM).any():
        peaks = peaks[is_near]
    return int(peaks[match[peaks].argmax()]) if len(peaks) else None


class Alignment:
    def __init__(self) -> None:
        self._lags: deque[tuple[int, float]] = deque(maxlen=60)  # the least of each span
        self._measures: deque[tuple[int, int]] = deque(maxlen=48)  # a position and its offset
        self._dissents: list[int] = []
        self._drift = self._intercept = 0.0
        self._measured_until = 0

    @property
    def is_measured(self) -> bool:
        return bool(self._measures)

    def offset(self, position: int) -> float:
        """Until it is measured, a guess."""
        if not self._measures:
            return self._lag - USUAL_DELAY
        return self._intercept + self._drift * position

    def delay(self, position: int) -> float:
        """From a sound to its arrival, at the quickest."""
        return self._lag - self.offset(position)

    def arrived(self, end: int, at: float) -> None:
        """The phone's sound up to `end` was here `at` that place on the laptop's clock."""
        lags = self._lags
        if not lags or lags[-1][0] // SPAN != end // SPAN:
            self._fit()
            lags.append((end, at - end))
        elif at - end < lags[-1][1]:
            lags[-1] = end, at - end
        if self._measures and not LEAST_DELAY <= self.delay(end) <= MOST_DELAY:
            self._forget()  # a recording was interrupted

    def measure(self, phone: Track, laptop: Track) -> int | None:
        """Compare the newest second that both have, unless that was done a moment ago.

        Return where that second begins in the phone's track.
        """
        earliest = round(self._lag) - MOST_DELAY
        end = min(phone.end, laptop.end - round(self._lag) + LEAST_DELAY)
        if end < self._measured_until + HOP:
            return None
        self._measured_until, first = end, end - WINDOW
        whole = laptop.read(first + earliest, WINDOW + MOST_DELAY - LEAST_DELAY)
        expected = round(self.offset(first)) - earliest if self._measures else None
        found = locate(phone.read(first, WINDOW), whole, expected)
        if found is not None:
            self._take(end - WINDOW // 2, earliest + found)
        return first

    @property
    def _lag(self) -> float:
        """The offset, plus the input delay and the quickest way through the network."""
        return min(self._lags[-n][1] for n in (1, 2)[: len(self._lags)])

    def _take(self, position: int, offset: int) -> None:
        """A measure far from the rest is an echo. Several alike mean that samples were dropped."""
        if self._measures and abs(offset - self.offset(position)) > ACROSS_A_ROOM:
            alike = (each for each in self._dissents if abs(each - offset) <= ACROSS_A_ROOM)
            self._dissents = [*alike, offset]
            if len(self._dissents) < DISSENTS:
                return
            self._forget()
        self._dissents = []
        self._measures.append((position, offset))
        self._fit()

    def _forget(self) -> None:
        self._measures.clear()
        while len(self._lags) > 2:
            self._lags.popleft()

    def _fit(self) -> None:
        if len(self._lags) >= 6:
            lags, step = np.array(self._lags)[:-1], min(5, len(self._lags) // 2)
            run, rise = (lags[step:] - lags[:-step]).T
            self._drift = float(np.clip(np.median(rise / run), -MOST_DRIFT, MOST_DRIFT))
        if self._measures:
            # The laptop's sounds reach the phone as late as its owner's calls reach the laptop, so
            # the truth is midway between the extremes, however many there are of each.
            positions, offsets = np.array(self._measures).T
            self._intercept = float(
                np.percentile(offsets - self._drift * positions, (5, 95)).mean()
            )
