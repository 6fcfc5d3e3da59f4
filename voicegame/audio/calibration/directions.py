"""Whether a device tells where a voice comes from."""

from dataclasses import dataclass
from enum import Enum

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voicegame.audio.blocks import RATE, Samples
from voicegame.audio.channels import channel_faults, live_channels

OWN = 3e-3  # the share of a channel's power, -25 dB, that its neighbour must leave unexplained
WINDOW, HOP = 512, 128
FINER = 8  # steps to a sample, in which a delay is found
LONGEST_DELAY = 0.003  # a metre between the microphones
# Two bearings are told apart from either of these. Sound goes 2 cm in that time.
APART_SECONDS = 60e-6
APART_DB = 5.0


class Directions(Enum):
    NONE = "one channel, or copies of one"
    UNTESTED = "two channels that differ"
    ALIKE = "left and right sounded alike"
    TOLD = "left and right were told apart"


@dataclass(frozen=True)
class Bearing:
    """How much later, in seconds, and louder, in dB, a call is on the second channel."""

    delay: float
    louder_db: float

    def apart(self, other: "Bearing") -> float:
        """From 1 on, the two are told apart."""
        by_delay = abs(self.delay - other.delay) / APART_SECONDS
        return max(by_delay, abs(self.louder_db - other.louder_db) / APART_DB)


def differing_pair(calls: Samples) -> list[int] | None:
    """The first two live channels, which the listener compares. None if they are copies."""
    pair = live_channels(channel_faults(calls))[:2]
    if len(pair) < 2:
        return None
    (first, shared), (_, second) = np.cov(calls[:, pair].T)
    return pair if shared**2 < (1 - OWN) * first * second else None


def bearing(call: Samples) -> Bearing:
    """`call` is frames by two channels. The delay is by GCC-PHAT."""
    windows = sliding_window_view(call.T, WINDOW, axis=1)[:, ::HOP] * np.hanning(WINDOW)
    first, second = np.fft.rfft(windows)
    power = np.abs(first) ** 2 + np.abs(second) ** 2 + 1e-20
    # Where a band has just risen, the direct sound is not yet mixed with the walls'.
    rising = power[2:] > 3 * power[:-2]
    rising &= power[2:] > 1e-4 * power.max()
    cross = second[2:] * first[2:].conj()
    phases = (rising * cross / (np.abs(cross) + 1e-20)).sum(axis=0)
    match = np.abs(np.fft.irfft(phases, FINER * WINDOW))  # a channel may be inverted
    most = round(LONGEST_DELAY * RATE * FINER)
    lags = np.arange(-most, most + 1)
    heard = [(rising * np.abs(each[2:]) ** 2).sum() + 1e-20 for each in (first, second)]
    return Bearing(
        delay=float(lags[match[lags].argmax()]) / (RATE * FINER),
        louder_db=float(10 * np.log10(heard[1] / heard[0])),
    )
