"""What a lane tells the listener. All times here are frames."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Found:
    """A legal word. It may have `entered` during another voice, or after one not understood."""

    word: str
    start: int
    end: int
    chance: float
    voice: bytes
    entered: bool
    after_unknown: bytes | None
    in_noise: bool
    may_be_lent: bool  # by a voice that entered so soon that it hid most of this one
    joined: bytes | None  # the voice that entered during it
    followed: bool  # by more sound, without a pause
    among_rivals: bool  # voices that overlap at this table seldom call the same word


@dataclass(frozen=True)
class Burst:
    start: int
    end: int
    loudness: float
    understood: bool
    voice: bytes


@dataclass
class News:
    found: list[Found] = field(default_factory=list)
    bursts: list[Burst] = field(default_factory=list)
    began: list[int] = field(default_factory=list)
