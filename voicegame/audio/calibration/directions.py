"""Whether a device's channels differ enough to tell where a voice comes from."""

import numpy as np

from voicegame.audio.blocks import Samples
from voicegame.audio.channels import channel_faults

OWN = 3e-3  # the share of a channel's power, -25 dB, that its neighbour must leave unexplained


def tells_directions(calls: Samples) -> bool:
    """`calls` has a column for each channel. The listener compares the first two."""
    if calls.shape[1] < 2:
        return False
    (first, shared), (_, second) = np.cov(calls[:, :2].T)
    both_live = not any(channel_faults(calls)[:2])
    return bool(both_live and shared**2 < (1 - OWN) * first * second)
