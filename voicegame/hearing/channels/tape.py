"""How the stages read a stream's sound back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from voicegame.audio.blocks import Samples

MOST_CHANNELS = 12  # a virtual device may have 128


class Channels(NamedTuple):
    """`sound` has a column for each microphone. `room` lists the live ones of the main device."""

    sound: Samples
    room: Sequence[int]


def live_part(sound: Samples, device: Sequence[int], live: Sequence[int]) -> Channels | None:
    """Silence those of the `device`'s channels that are not `live`. None if only one is left."""
    sound = sound[:, :MOST_CHANNELS]
    faulty = [channel for channel in device if channel not in live]
    if sound.shape[1] - len(faulty) < 2:
        return None
    is_kept = ~np.isin(np.arange(sound.shape[1]), faulty)
    return Channels(sound * is_kept, live)


@dataclass(frozen=True)
class Tape:
    """Gives the sound between two samples of a stream: as `mono`, and perhaps by `channels`."""

    mono: Callable[[int, int], Samples]
    channels: Callable[[int, int], Channels | None] = lambda first, end: None

    @classmethod
    def of(cls, sound: Samples) -> "Tape":
        """A whole recording on one channel."""
        return cls(lambda first, end: sound[first:end])
