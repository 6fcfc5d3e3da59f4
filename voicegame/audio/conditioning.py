"""Turns sound as a file or device delivers it into clean blocks. Nothing here looks ahead."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from voicegame.audio.blocks import BLOCK_FRAMES, Block, Samples
from voicegame.audio.channels import ChannelWatch, Fault, Faults, channel_faults, live_channels

OFFSET_CHUNKS = 25  # half a second of 20 ms chunks
MIX_MEMORY = 0.998  # for each chunk: about ten seconds
INVERTED = -0.5  # correlation


def _glide(before: Samples, after: Samples, frames: int) -> Samples:
    """One row for each frame, moving between two settings: a step would be heard as a click."""
    steps = np.arange(1, frames + 1, dtype=np.float32) / np.float32(frames)
    return (before[:, None] + (after - before)[:, None] * steps).T


class OffsetRemover:
    """Takes a DC offset out of each channel, and leaves digital silence silent."""

    def __init__(self, channels: int) -> None:
        self._means = np.zeros((OFFSET_CHUNKS, channels), np.float32)
        self._seen = 0
        self._offset: Samples | None = None

    def __call__(self, chunk: Samples) -> Samples:
        channels = np.ascontiguousarray(chunk.T)  # numpy is slow along the short axis
        self._means[self._seen % OFFSET_CHUNKS] = channels.mean(axis=1)
        self._seen += 1
        recent = self._means[: self._seen]
        offset = np.sort(recent, axis=0)[(len(recent) - 1) // 2]
        before, self._offset = self._offset, offset
        return chunk - _glide(offset if before is None else before, offset, len(chunk))


def _mix_weights(products: NDArray[np.floating], faults: Faults) -> Samples:
    """`products` holds the sum over the frames of each channel times each other."""
    live = live_channels(faults)
    power = products.diagonal()
    inverted = products[live[0]] < INVERTED * np.sqrt(power * power[live[0]])
    weights = np.where(inverted, -1, 1) / len(live)
    # A dead channel stays in: it adds nothing, and may be the first to hear the next call.
    weights[[fault is Fault.HISSING for fault in faults]] = 0
    return weights.astype(np.float32)


class Downmixer:
    """Averages the channels of chunks of about 20 ms.

    An inverted channel does not cancel, a dead one does not dilute, and a hissing one is left out.
    """

    def __init__(self, channels: int) -> None:
        self._watch = ChannelWatch(channels)
        self._products = np.zeros((channels, channels))
        self._weights: Samples | None = None

    @property
    def live(self) -> list[int]:
        """The channels that carry the room, as far as is known by now."""
        return self._watch.live

    def __call__(self, chunk: Samples) -> Samples:
        if chunk.shape[1] == 1:
            return chunk
        self._watch.add(chunk)
        self._products = MIX_MEMORY * self._products + chunk.T @ chunk
        weights = _mix_weights(self._products, self._watch.faults)
        before = weights if self._weights is None else self._weights
        self._weights = weights
        mixed: Samples = (chunk * _glide(before, weights, len(chunk))).sum(axis=1, keepdims=True)
        return mixed


def joined(blocks: Sequence[Block]) -> Samples:
    """Frames by the channels that all have: a device that was opened again may have fewer."""
    width = min(block.samples.shape[1] for block in blocks)
    return np.concatenate([block.samples[:, :width] for block in blocks])


def mono(sound: Samples) -> Samples:
    """A whole recording's channels, mixed as by `Downmixer`, with one dimension."""
    if sound.shape[1] == 1:
        return sound[:, 0]
    return sound @ _mix_weights(sound.T @ sound, channel_faults(sound))


class Conditioner:
    """Cleans chunks of about 20 ms, frames by channels, at any rate."""

    def __init__(self, channels: int, keep_channels: bool) -> None:
        self.channels = channels if keep_channels else 1
        self._remove_offset = OffsetRemover(channels)
        self._downmix = None if keep_channels else Downmixer(channels)

    def __call__(self, chunk: Samples) -> Samples:
        if not np.isfinite(chunk).all():
            chunk = np.nan_to_num(chunk, nan=0, posinf=1, neginf=-1)
        chunk = self._remove_offset(chunk.clip(-1, 1))
        return self._downmix(chunk) if self._downmix else chunk


class BlockCutter:
    """Cuts chunks of any length into blocks, and counts them on the sample clock."""

    def __init__(self, channels: int, first: int = 0) -> None:
        self._first = first
        self._rest: Samples = np.zeros((0, channels), np.float32)

    def add(self, chunk: Samples) -> None:
        self._rest = np.concatenate([self._rest, chunk.clip(-1, 1)])

    def take(self, last: bool = False) -> Block | None:
        """Return the next whole block, or with `last` whatever is left."""
        if len(self._rest) < (1 if last else BLOCK_FRAMES):
            return None
        block = Block(self._first, self._rest[:BLOCK_FRAMES])
        self._first += len(block.samples)
        self._rest = self._rest[BLOCK_FRAMES:]
        return block
