"""One phone's sound, from the packets that arrive to a channel on the laptop's sample clock."""

from collections import deque
from typing import NamedTuple

import numpy as np

from voicegame.audio.blocks import RATE, Block, Samples
from voicegame.audio.levels import meter_level
from voicegame.phones.alignment import WINDOW, Alignment
from voicegame.phones.gain import Gain
from voicegame.phones.limits import LONGEST_WAIT
from voicegame.phones.track import Track

SILENT_SECONDS = 0.6  # without a packet; then nobody waits for the phone
HICCUP = 0.16  # seconds: a packet and a usual stall of Wi-Fi, which a slow phone is allowed too
GUESS_AFTER = 4 * RATE  # with no sound in common, the delay is guessed
LARGEST_SLIP = RATE // 200  # a smaller correction is spread out, a sample to each block
LONGEST_STREAM = 2**32  # three days


class OutOfOrder(Exception):
    """Sound that was sent before, or that belongs before what has come."""


class Packet(NamedTuple):
    stream: int
    first: int
    samples: Samples
    arrived: float


class Feed:
    """`receive` is for the server's thread, and the other methods for the listener's."""

    def __init__(self) -> None:
        self.level = 0.0
        self._packets: deque[Packet] = deque(maxlen=150)
        self._received = 0, 0  # a stream, and its end
        self._arrived = float("-inf")
        self._stream: int | None = None
        self._track, self._alignment = Track(), Alignment()
        self._gain = Gain()
        self.offset = self._guess_from = 0

    @property
    def is_aligned(self) -> bool:
        return self._alignment.is_measured

    @property
    def is_usable(self) -> bool:
        is_overdue = self._stream is not None and self._track.end >= self._guess_from
        return self.is_aligned or is_overdue

    def is_flowing(self, now: float) -> bool:
        return now - self._arrived < SILENT_SECONDS

    def receive(self, stream: int, first: int, pcm: bytes, now: float) -> None:
        """Take 16-bit sound at 16 kHz. Each new recording is a `stream` with a higher number.

        Raises `ValueError` and `OutOfOrder`. A gap is sound that was lost.
        """
        if not pcm or len(pcm) % 2 or not 0 <= first < LONGEST_STREAM:
            raise ValueError("not a packet of sound")
        if (stream, first) < self._received:
            raise OutOfOrder
        samples = np.frombuffer(pcm, "<i2").astype(np.float32) / np.float32(2**15)
        self._received, self._arrived = (stream, first + len(samples)), now
        self.level = meter_level(samples[:, None])
        self._packets.append(Packet(stream, first, samples, now))

    def follow(self, laptop: Track) -> None:
        """Take in what has arrived, and compare it with what the laptop heard."""
        has_news = bool(self._packets)
        while self._packets:
            stream, first, samples, arrived = self._packets.popleft()
            if stream != self._stream:
                self._stream, self._track, self._alignment = stream, Track(), Alignment()
            if self.is_aligned or not self._track.end:
                self._guess_from = first + GUESS_AFTER
            self._track.write(first, samples)
            self._alignment.arrived(self._track.end, arrived * RATE)
        compared = self._alignment.measure(self._track, laptop) if has_news else None
        if compared is not None and self.is_aligned:
            on_laptop = compared + round(self._alignment.offset(compared))
            self._gain.measure(self._track.read(compared, WINDOW), laptop.read(on_laptop, WINDOW))

    def is_awaited(self, block: Block, now: float) -> bool:
        """Whether its sound for this block is on the way, and still worth waiting for."""
        if not (self.is_usable and self.is_flowing(now)):
            return False
        patience = max(LONGEST_WAIT, self._alignment.delay(self._track.end) / RATE + HICCUP)
        if round((now - block.end) * RATE) >= patience * RATE:
            return False
        return block.first + len(block.samples) - self._next_offset() > self._track.end

    def column(self, block: Block) -> Samples:
        """What it heard during the next block. Zeros, if that is not here."""
        length = len(block.samples)
        if self.is_usable:
            self.offset = self._next_offset()
            if block.first + length - self.offset <= self._track.end:
                return self._gain.apply(self._track.read(block.first - self.offset, length))
        return np.zeros(length, np.float32)

    def _next_offset(self) -> int:
        change = round(self._alignment.offset(self._track.end)) - self.offset
        return self.offset + (change if abs(change) > LARGEST_SLIP else max(-1, min(1, change)))
