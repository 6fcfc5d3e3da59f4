"""Tells by the clock whether a listener keeps up with live sound."""

import time
from typing import TYPE_CHECKING

from voicegame.audio.blocks import Block
from voicegame.hearing.calls import Heard

if TYPE_CHECKING:
    from voicegame.hearing.listener import Listener

TOO_LATE = 0.5  # seconds
PATIENCE = 2  # seconds of sound for which it must be too late, or on time again
LONGEST_BACKLOG = 5  # a microphone keeps no more
TOO_SLOW = (
    "This computer cannot keep up with the sound, so calls come late. Close other programs, "
    "plug a laptop in, or turn off any TV or music."
)


class Pace:
    """With `yields`, the listener does less while it is behind. Calls then depend on the clock."""

    def __init__(self, yields: bool) -> None:
        self._yields, self._behind, self._changing = yields, 0.0, 0.0
        self.trouble: str | None = None

    def feed(self, listener: "Listener", block: Block) -> Heard:
        began = time.monotonic()
        heard = listener.feed(block, self._behind * self._yields)
        self.note(time.monotonic() - began, block.end - block.start)
        return heard

    def note(self, spent: float, heard: float) -> None:
        """So many seconds were `spent` on so many of sound."""
        self._behind = min(max(self._behind + spent - heard, 0), LONGEST_BACKLOG)
        is_late = self._behind > TOO_LATE
        self._changing = self._changing + heard if is_late != bool(self.trouble) else 0
        if self._changing > PATIENCE:
            self.trouble = TOO_SLOW if is_late else None
