"""Watches the level of one lane: what the room is like, when a voice rises out of it, and ends.

Times are frames, and levels are powers.
"""

from collections import deque
from dataclasses import dataclass

import numpy as np

from voicegame.hearing.ring import Floats, Ring
from voicegame.hearing.tape import BANDS, FRAME_RATE, HISS_BANDS, LEAST_POWER, VOWEL_BANDS, ratio

REMEMBERED = 8 * FRAME_RATE
FAINTEST = ratio(-85)
RISE = ratio(4)  # within 100 ms
ENDED = ratio(-17)  # of the word's peak; its echo stays about this loud as it ends
HOLDING = ratio(-0.5)  # over 40 ms, in which the echo of a room loses 3 dB or more
RINGING = 25
NOISY = ratio(6)
GATED = ratio(-64)  # under a call; no room is so silent, but a microphone's noise gate is
USUAL_FLOOR = ratio(-45)


@dataclass(frozen=True)
class Room:
    """What there is to hear besides calls.

    `floor` is the steady noise. A quarter of the last seconds were louder than `chatter`, and the
    peaks of any talk reach `loudest`. `lately` is the power of each band just before now.
    """

    floor: float
    chatter: float
    loudest: float
    lately: Floats

    @property
    def prominent(self) -> float:
        """A peak above this is not the talk or the music that has been going on."""
        return min(self.loudest * ratio(4), self.chatter * ratio(15))

    @property
    def is_noisy(self) -> bool:
        """Whether there is more than a steady noise."""
        return self.chatter > self.floor * NOISY

    def is_broken_by(self, power: Floats) -> bool:
        """Whether a sound is too brief and too loud to belong to the talk or the music."""
        if not self.is_noisy:
            return len(power) <= 100 and _peak(power) > self.chatter * ratio(20)
        brief = int(np.count_nonzero(power > self.chatter * ratio(4))) <= 150
        return brief and _peak(power) > max(self.chatter * ratio(12), self.loudest * ratio(3))

    @property
    def after_lull(self) -> float:
        """A peak above this begins something new, be it a call or a sentence."""
        return float(self.lately.sum()) * ratio(14)


class Gate:
    """`noise_db` stands in for the room until the room has been heard."""

    def __init__(self, noise_db: float | None = None) -> None:
        self._bands = Ring(REMEMBERED, (BANDS,))
        self._power = Ring(REMEMBERED)
        self._in_call = Ring(REMEMBERED)
        self._last: deque[float] = deque(maxlen=10)
        self._assumed = None if noise_db is None else ratio(noise_db)
        self._bar, self._bar_until = 0.0, 0  # spares most rises a new look at the room
        self._ringing, self._ringing_until = 0.0, 0

    @property
    def now(self) -> int:
        return self._power.end

    def add(self, bands: Floats) -> list[int]:
        """Take new frames by bands; return the frames at which the level is rising."""
        power = bands.sum(axis=1)
        rises = []
        for frame, level in enumerate(power.tolist(), self.now):
            if level > FAINTEST and level > RISE * min(self._last, default=level):
                rises.append(frame)
            self._last.append(level)
        self._bands.append(bands)
        self._power.append(power)
        self._in_call.append(np.zeros_like(power))
        return rises

    def opens(self, frame: int) -> Room | None:
        """Return the room as it was, if the rise at `frame` stands out of it."""
        bands = self.bands(frame)[0]
        level = float(bands.sum())
        if frame < self._bar_until and level < self._bar:
            return None
        if frame < self._ringing_until and bands[VOWEL_BANDS].sum() < self._ringing:
            return None  # the "ks" of a "six" that is already understood
        room = self.room(frame)
        self._bar = max(min(room.prominent, room.after_lull), room.floor * ratio(8))
        self._bar_until = frame + 8
        return room if level >= self._bar else None

    def room(self, frame: int) -> Room:
        """Describe the seconds before `frame`."""
        first, end = frame - REMEMBERED + 50, frame - 8
        free = self._in_call.read(first, end) == 0
        power = self.power(first, end)[free]
        if len(power) < 5:  # the sound has only just begun, or has been nothing but calls
            level = min(float(self.power(first, frame + 1).min()), self._assumed or 1.0)
            return Room(level, level, level, np.full(BANDS, level / BANDS, np.float32))
        ranked = np.sort(power)
        # A noise that has just been switched on is the floor after a second and a half.
        least = float(power[-150:].min())
        floor = max(float(ranked[len(ranked) // 10]), least)
        loudest_call = min(float(self.power(first, end).max()), 1)
        if floor < min(loudest_call * GATED, FAINTEST):  # or the faintest echo would be talk
            floor = loudest_call * USUAL_FLOOR
        known = max(len(ranked), REMEMBERED // 2)  # the first word of all is no chatter yet
        chatter, loudest = (
            max(float(ranked[max(len(ranked) - known * percent // 100, 0)]), floor)
            for percent in (25, 7)
        )
        return Room(floor, chatter, loudest, self.bands(first, end)[free][-30:].mean(axis=0))

    def was_call(self, first: int) -> None:
        """Keep a call, and its echo so far, out of what is known about the room."""
        self.leave_out(first)
        self._ringing, self._ringing_until = self.peak(first) * ratio(-16), self.now + RINGING

    def leave_out(self, first: int) -> None:
        """Forget that the room has had any sound since `first`."""
        self._in_call.read(first - 2)[:] = 1
        self._bar_until = 0

    def bands(self, first: int, end: int | None = None) -> Floats:
        return self._bands.read(first, end)

    def power(self, first: int, end: int | None = None) -> Floats:
        return self._power.read(first, end)

    def peak(self, first: int, end: int | None = None) -> float:
        """The power of the loudest 30 ms."""
        return _peak(self.power(first, end))

    def pause(self, first: int, room: Room) -> int:
        """For how many frames the sound that began at `first` has only been dying away."""
        power = self.power(first)
        if not len(power):
            return 0
        peak = float(power.max())
        noise = float(room.lately.sum())
        sounding = power > max(peak * ENDED, min(2.5 * noise, peak * ratio(-8)))
        # An echo keeps falling. What is faint but holds its level is still the word: a last "s".
        for bands in (slice(0, BANDS), HISS_BANDS):
            level = self.bands(first)[:, bands].sum(axis=1)
            audible = max(peak * ratio(-27), 4 * float(room.lately[bands].sum()))
            pairs = level[1:] + level[:-1]
            sounding[5:] |= (level[5:] > audible) & (pairs[4:] > HOLDING * pairs[:-4])
        return int(np.argmax(sounding[::-1]))


def _peak(power: Floats) -> float:
    return float(np.convolve(power, np.full(3, 1 / 3)).max()) if len(power) else LEAST_POWER
