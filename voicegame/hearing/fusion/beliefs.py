"""What the fusion believes of a candidate."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from math import nan

from voicegame.hearing.policy import AFTER_ANOTHER_WORD, AFTER_THE_SAME_WORD, Odds, favourite

BARELY_KNOWN = 0.5  # the trust in a favourite who has too few samples to be named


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

    @property
    def caller(self) -> float:
        """The chance of the favourite, or of the two of a tie."""
        player = favourite(self.chances)
        return max(self._named, self.chances[player] if player else 0)

    @property
    def alone(self) -> float:
        """The share of that chance in which nobody else called with them."""
        return self._named / self.caller if self._named else BARELY_KNOWN

    @property
    def _named(self) -> float:
        return self.chance + self.half / 2  # naming two, of whom one called, does half the harm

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

    def odds(self, called: Collection[str] = ()) -> Odds:
        """These chances for the policy. `called` has the words that were reported just before."""
        stake = AFTER_THE_SAME_WORD if self.word in called else AFTER_ANOTHER_WORD if called else 1
        first = self.callers.alone * (1 - self.beaten)
        return Odds(self.word_chance, self.legal, self.shout, self.callers.caller, first, stake)
