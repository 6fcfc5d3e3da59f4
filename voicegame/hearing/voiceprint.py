"""What the rest of the game holds of a voice sample, without knowing what is in it."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # reading a profile must not load numpy
    from voicegame.hearing.channels.place import Signature


@dataclass(frozen=True)
class Voiceprint:
    """`data` is the packed sample. Its `place` is never stored: next time people sit elsewhere."""

    data: bytes = field(repr=False)
    place: "Signature | None" = field(default=None, compare=False, repr=False)
