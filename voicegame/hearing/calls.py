"""What a source of calls reports. All times are seconds on the sample clock."""

from collections.abc import Mapping
from dataclasses import dataclass, field

SURE_WORD = 0.8  # below this a word can win a round but never costs anything


@dataclass(frozen=True)
class Call:
    """One shouted word.

    `chances` holds each player's probability; what is left of 1 belongs to a stranger. `player` is
    None wherever the game must ask. `confidence` covers the word and the named player together.
    `voice` holds the features from which the voice model can learn this call, and `channel` the
    channel on which it was loudest. `words` has the chance of each legal word, where the listener
    gave the call; what is left of 1 is for no legal word at all. `caller` is who would be named if
    the word were sure, and `crowded` the chance that somebody else began at nearly the same moment.
    """

    id: int
    word: str
    start: float
    end: float
    decided_at: float
    word_confidence: float = 1.0
    player: str | None = None
    confidence: float = 1.0
    chances: Mapping[str, float] = field(default_factory=dict)
    voice: bytes | None = field(default=None, repr=False)
    channel: int = 0
    words: Mapping[str, float] = field(default_factory=dict, repr=False)
    caller: str | None = None
    crowded: float = 0


@dataclass(frozen=True)
class Shout:
    """A finished burst of voice, understood or not. `loudness` is its loudest part, in dBFS.

    One that began inside another has no `voice`, and is only reported if it was not understood.
    `guess` is the call that such a shout comes nearest to; its id is 0.
    """

    start: float
    end: float
    loudness: float
    understood: bool
    voice: bytes | None = field(default=None, repr=False)
    channel: int = 0
    guess: Call | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Heard:
    """The news from one block.

    No later report holds a call that starts before `settled`, which never goes back. `began` has
    the starts of shouts that have just been noticed.
    """

    now: float
    settled: float
    calls: tuple[Call, ...] = ()
    shouts: tuple[Shout, ...] = ()
    began: tuple[float, ...] = ()
