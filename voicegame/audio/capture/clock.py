"""Places what devices deliver on one time line, and maps `perf_counter` onto that line.

Drivers' timestamps are not used: some are always zero. A chunk's *lag* is its arrival less its end
on the line. Delivery can be late but never early, so the smallest recent lag is the true one.
"""

from collections import deque
from dataclasses import dataclass

from voicegame.audio.blocks import Samples

RECENT_CHUNKS = 100
LATE = 0.05
LATE_AFTER_OVERFLOW = 0.008
STEADY_CHUNKS = 8  # a backlog shrinks over this many; after a loss, lateness is steady
JITTER = 0.01
WINDOW = 3 * STEADY_CHUNKS
LONGEST_BACKLOG = 1000  # chunks
MOST_LATENCY = 0.25  # some drivers report nonsense


@dataclass(frozen=True)
class Chunk:
    """Frames by channels at the device's rate, from `start` seconds on the time line."""

    start: float
    rate: int
    samples: Samples

    @property
    def end(self) -> float:
        return self.start + len(self.samples) / self.rate


class SampleClock:
    """`time_at` is for any thread. Only the placer of the open stream moves `origin`."""

    def __init__(self, origin: float) -> None:
        self.origin = origin

    def time_at(self, counter: float) -> float:
        return max(0.0, counter - self.origin)


class Placer:
    """Gives each chunk of one stream its place, leaving a gap where samples were lost.

    A late chunk is either a backlog or follows a loss. It is held until the next ones tell which.
    """

    def __init__(self, clock: SampleClock, rate: int) -> None:
        self.latency = 0.0
        self._clock, self._rate = clock, rate
        self._end = 0.0
        self._lags: deque[float] = deque(maxlen=RECENT_CHUNKS)
        self._held: deque[tuple[Samples, bool]] = deque()
        self._lateness: list[float] = []

    def place(self, samples: Samples, arrival: float, overflowed: bool = False) -> list[Chunk]:
        latency = min(max(self.latency, 0.0), MOST_LATENCY)
        if not self._lags:
            self._end = arrival - self._clock.origin - latency - len(samples) / self._rate
        self._held.append((samples, overflowed))
        lag = arrival - self._end - sum(len(held) for held, _ in self._held) / self._rate
        gap = self._gap(lag - min(self._lags, default=lag))
        if gap is None:  # a long backlog is let through as it comes
            return self._release(len(self._held) - WINDOW + 1, 0.0)
        self._lags.append(lag - gap)
        self._lateness.clear()
        self._clock.origin = min(self._lags) - latency
        return self._release(len(self._held), gap)

    def _release(self, count: int, gap: float) -> list[Chunk]:
        gap_at = next((n for n, (_, flagged) in enumerate(self._held) if flagged), 0)
        chunks = []
        for n in range(count):
            samples, _ = self._held.popleft()
            chunks.append(Chunk(self._end + (gap if n == gap_at else 0), self._rate, samples))
            self._end = chunks[-1].end
        return chunks

    def _gap(self, late: float) -> float | None:
        """Seconds lost before the held chunks, or None if it is too early to say."""
        flagged = any(overflowed for _, overflowed in self._held)
        if late <= (LATE_AFTER_OVERFLOW if flagged else LATE):
            return 0.0
        self._lateness.append(late)
        if len(self._lateness) < WINDOW:
            return None
        recent = self._lateness[-WINDOW:]
        least = [min(recent[n : n + STEADY_CHUNKS]) for n in range(0, WINDOW, STEADY_CHUNKS)]
        steady = max(least) - min(least) < JITTER
        return min(least) if steady or len(self._lateness) >= LONGEST_BACKLOG else None
