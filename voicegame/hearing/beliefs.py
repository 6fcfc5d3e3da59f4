"""What the fusion believes of a candidate."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import nan


@dataclass(frozen=True)
class Callers:
    """`chances` is each player's of having called, with a tie shared between its two players.

    What is left of 1 is a stranger's. `best` is the one player, or the two of a tie, that can be
    named with the highest `chance`. It is empty if nobody is known well enough. Where it is two,
    `half` is the chance that just one of them called. `agreement` is how well the call's place
    bears its voice out.
    """

    chances: Mapping[str, float] = field(default_factory=dict)
    best: tuple[str, ...] = ()
    chance: float = 0
    tie: float = 0
    half: float = 0
    agreement: float = 1

    def likeness(self, other: "Callers") -> float:
        """The chance that both are one player's; NaN if no voices are known."""
        both = [chance * other.chances.get(player, 0) for player, chance in self.chances.items()]
        return sum(both) if both else nan


@dataclass(frozen=True)
class Beliefs:
    """`words` has each legal word's chance, and `shout` is that of any call at all, legal or not.

    `beaten` is the chance that somebody else called first, or with it, and went unreported.
    `crowded` is that of a dead heat.
    """

    words: Mapping[str, float]
    shout: float
    callers: Callers
    beaten: float
    crowded: float

    @property
    def word(self) -> str:
        return max(self.words, key=self.words.__getitem__, default="")

    @property
    def word_chance(self) -> float:
        return max(self.words.values(), default=0)

    @property
    def legal(self) -> float:
        return sum(self.words.values())

    @property
    def caller_chance(self) -> float:
        return self.callers.chance * (1 - self.beaten)
