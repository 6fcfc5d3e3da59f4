"""Where a voice comes from: its signature over the microphones, and each player's usual one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import cast

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voicegame.audio.blocks import Samples
from voicegame.hearing.channels.tape import MOST_CHANNELS
from voicegame.hearing.dsp.filter_bank import FILTERS, HOP, LEAST_POWER, TAPER, WINDOW, power
from voicegame.hearing.dsp.layers import WEIGHTS, Floats, named_weights

PLACE = WEIGHTS / "place.npz"
PARTS = ("phases", "levels")
PHASES, LEVELS = 64, 4  # bands for each
# A signature has the cosines and sines between two microphones, then each channel's log level.
_PART_OF = np.repeat([0, 1], [2 * PHASES, MOST_CHANNELS * LEVELS])
_CHANNELS = np.r_[np.full(2 * PHASES, -1), np.arange(MOST_CHANNELS).repeat(LEVELS)]
ECHO = 3  # frames; what has not risen since then is mostly the room
FADING = 0.93  # with each frame of a call, and with each of a player's later calls
NEAR = 2  # how much higher a log level is at first expected to be on a player's own channel
FLOOR = 0.03


@dataclass(frozen=True, eq=False)
class Signature:
    """`weights` say how well each value was heard. Later places have higher `number`s."""

    values: Floats
    weights: Floats
    number: int = field(default_factory=count().__next__)


def locate(sound: Samples, own: Floats, room: Sequence[int]) -> Signature:
    """`sound` has a column for each channel, and `own` the voice's share of each frame and band.

    `room` lists the channels of one device. Only those keep in step closely enough for phases.
    """
    windows = sliding_window_view(sound[:, :MOST_CHANNELS].T, WINDOW, -1)[:, ::HOP][:, : len(own)]
    spectra = np.fft.rfft(windows * TAPER)[..., 1:]
    powers = power(spectra) + LEAST_POWER
    heard = powers[list(room)].mean(axis=0)
    before = sliding_window_view(np.pad(heard, ((ECHO, 0), (0, 0)), "edge"), ECHO, 0)[:-1].max(-1)
    trust = np.square(
        own[: len(heard)] @ (FILTERS[1:] > 0).T / np.maximum((FILTERS[1:] > 0).sum(1), 1)
    )
    trust *= np.maximum(1 - 2 * before / heard, 0) * np.sqrt(np.sqrt(heard))
    trust *= FADING ** np.cumsum(own[: len(heard)].max(axis=1) > 1 / 2)[:, None]
    trust /= trust.sum() + LEAST_POWER

    def mean(cells: np.ndarray, bands: int) -> tuple[Floats, Floats]:
        weights = trust.reshape(len(trust), bands, -1).sum(axis=(0, 2))
        sums = (cells * trust).reshape(*cells.shape[:-1], bands, -1).sum(axis=(-3, -1))
        return sums / (weights + LEAST_POWER), weights

    values, weights = np.zeros((2, len(_PART_OF)), np.float32)
    if len(room) > 1:
        turns = np.angle(spectra[room[1]] * spectra[room[0]].conj())
        found, heard_well = mean(np.array([np.cos(turns), np.sin(turns)]), PHASES)
        values[_CHANNELS < 0], weights[_CHANNELS < 0] = found.ravel(), np.tile(heard_well, 2)
    found, heard_well = mean(np.log(powers / heard), LEVELS)
    for channel in set(range(len(powers))) - set(room):
        is_live = windows[channel].any(axis=1).all()  # a phone that stalls gives zeros
        values[channel == _CHANNELS] = found[channel]
        weights[channel == _CHANNELS] = heard_well * is_live
    return Signature(values, weights)


class UsualSignatures:
    """`owners` has a row for each place, with each player's chance. `channels` are their own."""

    def __init__(
        self, places: Sequence[Signature], owners: Floats, channels: Sequence[int]
    ) -> None:
        values, weights = (np.array([getattr(p, n) for p in places]) for n in ("values", "weights"))
        shares = owners * FADING ** (owners.sum(axis=0) - owners.cumsum(axis=0))
        totals, sums = shares.T @ weights, shares.T @ (weights * values)
        prior = weights.mean(axis=0) / 2 + LEAST_POWER
        expected = NEAR * (np.array(channels)[:, None] == _CHANNELS) * (_CHANNELS >= 0)
        usual = (sums - totals * expected).sum(axis=0) / (totals.sum(axis=0) + LEAST_POWER)
        self._means = (sums + prior * (usual + expected)) / (totals + prior)
        self._known = weights.any(axis=0)

    def evidence(self, place: Signature) -> Floats:
        """How near each of the `PARTS` is: to a player on the diagonal, and to a tie off it.

        The tails are heavy, so a signature that other voices have spoilt says little.
        """
        misses = np.square((self._means[:, None] + self._means) / 2 - place.values)
        weights = (place.weights * self._known)[:, None] * np.eye(len(PARTS))[_PART_OF]
        amounts = weights.sum(axis=0)
        distances = misses @ weights / (amounts + LEAST_POWER) + FLOOR
        return np.asarray(-np.log(distances) * np.sqrt(amounts))

    def factors(self, place: Signature) -> Floats:
        """Likelihood ratios, laid out as the `evidence`."""
        odds = np.exp(self.evidence(place) @ named_weights(PLACE, PARTS))
        return np.asarray(odds / odds.diagonal().mean(), np.float32)


class SeatTracker:
    """Notices that places and voices disagree, by a hidden Markov model, and starts afresh.

    `moved` is the chance that the signatures no longer hold. `owners` are the channels'.
    """

    HAZARD = 0.01  # for each call
    SURE = 0.7

    def __init__(self, owners: Sequence[str | None] = ()) -> None:
        self.moved, self._oldest, self._owners = self.HAZARD, 0, list(owners)

    def factors(
        self,
        place: Signature,
        known: Sequence[Signature | None],
        owners: Floats,
        players: Sequence[str],
    ) -> Floats:
        """As `UsualSignatures.factors`, given each call's signature and its players' chances."""
        rows = [n for n, one in enumerate(known) if one and one.number >= self._oldest]
        if not rows:
            return np.ones((len(players), len(players)), np.float32)
        rows.sort(key=lambda row: cast(Signature, known[row]).number)
        channels = [self._owners.index(one) if one in self._owners else -1 for one in players]
        return UsualSignatures(
            [cast(Signature, known[n]) for n in rows], owners[rows], channels
        ).factors(place)

    def note(self, place: Signature, agreement: float) -> None:
        """`agreement` is how much likelier the place was if nobody has moved, given the voice."""
        moved = self.moved / (self.moved + (1 - self.moved) * agreement)
        if moved > self.SURE:
            moved, self._oldest = 0, place.number + 1
        self.moved = moved + self.HAZARD * (1 - moved)
