"""Turns placed chunks from any number of streams into one run of blocks that never goes back."""

import numpy as np

from voicegame.audio.blocks import BLOCK_FRAMES, RATE, Block
from voicegame.audio.capture.clock import Chunk
from voicegame.audio.capture.resampling import Resampler
from voicegame.audio.conditioning import BlockCutter, Conditioner

MOST_SILENCE = 5 * RATE  # after a night's sleep the clock jumps, and no hours of zeros are made


class _Run:
    """Chunks that follow each other without a gap."""

    def __init__(self, chunk: Chunk) -> None:
        self.end = chunk.start
        self.format = (chunk.rate, chunk.samples.shape[1])
        self._condition = Conditioner(chunk.samples.shape[1], keep_channels=True)
        self._resample = Resampler(chunk.rate, self._condition.channels)
        self.cutter = BlockCutter(self._condition.channels, round(chunk.start * RATE))

    def add(self, chunk: Chunk) -> None:
        self.cutter.add(self._resample(self._condition(chunk.samples)))
        self.end = chunk.end


class Assembler:
    def __init__(self) -> None:
        self._run: _Run | None = None
        self._next = 0

    def add(self, chunk: Chunk) -> None:
        """Call only when `take` has nothing left."""
        run, chunk_format = self._run, (chunk.rate, chunk.samples.shape[1])
        if run is None or run.format != chunk_format or abs(chunk.start - run.end) > 1e-6:
            run = self._run = _Run(chunk)
        run.add(chunk)

    def take(self) -> Block | None:
        while self._run and (block := self._run.cutter.take()):
            if block.first >= self._next:  # else silence has already stood in for it
                self._next = block.first + BLOCK_FRAMES
                return block
        return None

    def silence(self, until: float, channels: int) -> Block | None:
        """A block of silence, if a whole one fits before `until` seconds."""
        missing = round(until * RATE) - self._next
        if missing < BLOCK_FRAMES:
            return None
        first = self._next + (missing - BLOCK_FRAMES if missing > MOST_SILENCE else 0)
        self._next = first + BLOCK_FRAMES
        return Block(first, np.zeros((BLOCK_FRAMES, channels), np.float32))
