"""Adds a column for each phone to the laptop's blocks."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from voicegame.audio.blocks import Block
from voicegame.phones.feed import Feed
from voicegame.phones.track import Track


class Column(NamedTuple):
    feed: Feed
    owner: str | None


class Mixer:
    """One thread pushes blocks; any may set `columns`. Its only clock is the laptop's sound."""

    def __init__(self) -> None:
        self.columns: tuple[Column, ...] = ()
        self._laptop = Track()
        self._held: deque[Block] = deque()
        self._owners: tuple[str | None, ...] = ()
        self._width = 1

    @property
    def phones(self) -> int:
        """How many of the last block's columns are phones'."""
        return len(self._owners)

    def push(self, block: Block) -> Iterator[Block]:
        """Yield the blocks that are complete now, or have waited long enough."""
        columns = self.columns
        self._held.append(block)
        if columns:
            loudest = np.abs(block.samples).sum(axis=0).argmax()
            self._laptop.write(block.first, block.samples[:, loudest])
        for feed, _ in columns:
            feed.follow(self._laptop)
        while self._held and not any(f.is_awaited(self._held[0], block.end) for f, _ in columns):
            yield self._release(columns)

    def flush(self) -> Iterator[Block]:
        while self._held:
            yield self._release(self.columns)

    def players(self, laptops: tuple[str | None, ...]) -> tuple[str | None, ...]:
        """The owner of each column of the last block, given those of the laptop's channels."""
        if not self._owners:
            return laptops
        return (*laptops, *[None] * self._width)[: self._width] + self._owners

    def _release(self, columns: Sequence[Column]) -> Block:
        block = self._held.popleft()
        self._width, self._owners = block.samples.shape[1], tuple(owner for _, owner in columns)
        if not columns:
            return block
        phones = [feed.column(block) for feed, _ in columns]
        return Block(block.first, np.column_stack([block.samples, *phones]))
