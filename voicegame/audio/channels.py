"""Which of a device's channels carry the room. The listener and the microphone check both ask."""

from enum import Enum

import numpy as np
from numpy.typing import NDArray

from voicegame.audio.blocks import BLOCK_FRAMES, Samples

MEMORY_CHUNKS = 500  # ten seconds
SOUND_CHUNKS = 3  # a click is shorter
QUIETEST_DB = -80.0  # a lower floor is digital silence, and says nothing of the microphone
DEAD_DB = 30.0  # under the loudest channel
HISS_DB = 12.0  # over another channel's floor
AUDIBLE_HISS_DB = -50.0
STEADY_DB = 6.0  # over its own floor, hiss never rises so far
SOUND_DB = 20.0  # over its own floor, a channel has heard something

Flags = NDArray[np.bool_]


class Fault(Enum):
    DEAD = "dead"
    HISSING = "hissing"


Faults = tuple[Fault | None, ...]


class ChannelWatch:
    """Follows a stream of chunks of about 20 ms, frames by channels, without looking ahead.

    `faults` has an entry for each channel. At least one is None.
    """

    def __init__(self, channels: int) -> None:
        self.faults: Faults = (None,) * channels
        self._powers = np.zeros((channels, MEMORY_CHUNKS), np.float32)
        self._seen = 0
        self._suspects = np.ones(channels, bool)

    @property
    def live(self) -> list[int]:
        return live_channels(self.faults)

    def add(self, chunk: Samples) -> None:
        powers = np.einsum("fc,fc->c", chunk, chunk) / len(chunk)
        if not powers.any():  # lost sound
            return
        self._powers[:, self._seen % MEMORY_CHUNKS] = powers
        self._seen += 1
        self.faults, self._suspects = _judge(self._powers[:, : self._seen], self._suspects)


def channel_faults(sound: Samples) -> Faults:
    """The fault of each channel of a whole recording, frames by channels."""
    channels: int = sound.shape[1]
    chunks = sound[: len(sound) // BLOCK_FRAMES * BLOCK_FRAMES].reshape(-1, BLOCK_FRAMES, channels)
    powers = np.einsum("nfc,nfc->cn", chunks, chunks) / BLOCK_FRAMES
    if not powers.any():
        return (None,) * channels
    return _judge(powers[:, powers.any(axis=0)], np.zeros(channels, bool))[0]


def live_channels(faults: Faults) -> list[int]:
    return [channel for channel, fault in enumerate(faults) if fault is None]


def _judge(powers: Samples, suspects: Flags) -> tuple[Faults, Flags]:
    """`powers` is channels by chunks. `suspects` have yet to show that they hear the room.

    Returns the faults, and the channels that are still suspects.
    """
    chunks = powers.shape[1]
    ranked = np.sort(powers, axis=1)[:, [chunks // 10, max(0, chunks - SOUND_CHUNKS)]]
    floor_db, loud_db = 10 * np.log10(ranked.T + 1e-20)
    floor_db = np.maximum(floor_db, QUIETEST_DB)
    range_db = loud_db - floor_db
    if range_db.max() >= SOUND_DB:
        suspects = range_db < min(SOUND_DB, range_db.max() - HISS_DB)
        hissing = suspects & (floor_db > floor_db[range_db.argmax()] + HISS_DB)
    else:
        # Nobody has called lately. To wait for a call would cost that call.
        suspects = suspects & (range_db < STEADY_DB)
        quietest_db = floor_db[floor_db > QUIETEST_DB].min(initial=0)
        hissing = suspects & (floor_db > max(quietest_db + HISS_DB, AUDIBLE_HISS_DB))
    dead = loud_db < loud_db[~hissing].max() - DEAD_DB
    faults = tuple(
        Fault.HISSING if hisses else Fault.DEAD if is_dead else None
        for hisses, is_dead in zip(hissing, dead, strict=True)
    )
    return faults, suspects
