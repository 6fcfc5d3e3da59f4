"""Turns sound as a file or device delivers it into clean blocks. Nothing here looks ahead."""

import numpy as np

from voicegame.audio.blocks import BLOCK_FRAMES, Block, Samples

OFFSET_CHUNKS = 25  # half a second of 20 ms chunks
MIX_MEMORY = 0.998  # for each chunk: about ten seconds
DEAD = 1e-3  # a channel 30 dB under the loudest carries nothing
INVERTED = -0.5  # correlation


def _glide(before: Samples, after: Samples, frames: int) -> Samples:
    """One row for each frame, moving between two settings: a step would be heard as a click."""
    steps = np.arange(1, frames + 1, dtype=np.float32)[:, None] / np.float32(frames)
    return before + (after - before) * steps


class OffsetRemover:
    """Takes a DC offset out of each channel, and leaves digital silence silent."""

    def __init__(self, channels: int) -> None:
        self._means = np.zeros((OFFSET_CHUNKS, channels), np.float32)
        self._seen = 0
        self._offset: Samples | None = None

    def __call__(self, chunk: Samples) -> Samples:
        self._means[self._seen % OFFSET_CHUNKS] = chunk.mean(axis=0)
        self._seen += 1
        recent = self._means[: self._seen]
        offset = np.sort(recent, axis=0)[(len(recent) - 1) // 2]
        before, self._offset = self._offset, offset
        return chunk - (offset if before is None else _glide(before, offset, len(chunk)))


class Downmixer:
    """Averages channels, so that an inverted one does not cancel and a dead one does not dilute."""

    def __init__(self, channels: int) -> None:
        self._products = np.zeros((channels, channels))
        self._weights: Samples | None = None

    def __call__(self, chunk: Samples) -> Samples:
        if chunk.shape[1] == 1:
            return chunk
        self._products = MIX_MEMORY * self._products + chunk.T @ chunk
        power = self._products.diagonal()
        if not power.any():
            return chunk[:, :1]
        live = power >= DEAD * power.max()
        lead = int(live.argmax())
        inverted = self._products[lead] < INVERTED * np.sqrt(power * power[lead])
        weights = (np.where(inverted, -1, 1) / live.sum()).astype(np.float32)
        before = weights if self._weights is None else self._weights
        self._weights = weights
        mixed: Samples = (chunk * _glide(before, weights, len(chunk))).sum(axis=1, keepdims=True)
        return mixed


def mono(sound: Samples) -> Samples:
    """A whole recording's channels as one, with one dimension."""
    return Downmixer(sound.shape[1])(sound)[:, 0]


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
