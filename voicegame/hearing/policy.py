"""The one policy on doubt: do what costs least on average.

The listener and the referee both put their chances into `Odds`, and read the action off `COSTS`.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto


class Action(Enum):
    NAME = auto()
    GUESS = auto()  # name the favourite, show the doubt, and let the table object
    ASK = auto()  # stop, and ask who called
    AGAIN = auto()  # treat it as a shout that was not understood
    IGNORE = auto()
    CHARGE = auto()
    ASK_AFTERWARDS = auto()  # whose wrong call it was, once the round is decided
    FORGIVE = auto()
    OBEY = auto()
    OVERHEAR = auto()


# In questions to the table. The columns are what really happened:
#   first   the favourite said that word, and came first
#   beaten  they said it, but somebody who went unreported came first
#   other   somebody else said it
#   word    it was another legal word
#   shout   it was some other shout
#   none    it was no shout at all
# fmt: off
COSTS = {
    #                       first beaten other word  shout none
    Action.NAME:           (0,    3.2,   3.2,  8.3,  4.5,  4.5),
    Action.GUESS:          (0.5,  1.1,   1.1,  5.3,  4.5,  4.5),
    Action.ASK:            (1,    1.3,   1,    5.3,  4.5,  4.5),
    Action.AGAIN:          (3.3,  3.3,   3.3,  3.3,  0,    0.4),
    Action.IGNORE:         (4,    4,     4,    4,    0.5,  0),
    Action.CHARGE:         (0,    11,    11,   9,    9,    9),
    Action.ASK_AFTERWARDS: (1,    2,     1,    4,    4,    4),
    Action.FORGIVE:        (1.5,  0,     1.5,  0,    0,    0),
    Action.OBEY:           (0,    0,     0,    4,    4,    4),
    Action.OVERHEAR:       (1,    1,     1,    0,    0,    0),
}
# fmt: on
ON_A_CALL = (Action.NAME, Action.GUESS, Action.ASK)
ON_A_SOUND = (*ON_A_CALL, Action.AGAIN, Action.IGNORE)
ON_A_MISS = (Action.CHARGE, Action.FORGIVE)
ON_A_COMMAND = (Action.OBEY, Action.OVERHEAR)

# The share of a call's worth that is left after another call, which may have taken the round.
AFTER_ANOTHER_WORD = 0.6
AFTER_THE_SAME_WORD = 0.15

DECODING = 0.3  # the price of another decoding
DECODING_LATER = 0.7  # and that once a call has been reported in the race
WAITING = 1  # and that of waiting while a sound goes on
LET_PASS = 0.3  # the share of wrong guesses to which a table does not object


@dataclass(frozen=True)
class Odds:
    """The chances of what a sound was.

    `word` is the chance of the likeliest word, `legal` of any legal word, and `shout` of any shout.
    Given that word, `caller` is the chance that the favourite said it, and `first` that nobody beat
    them to it. `stake` is the share of a call's worth that hangs on it.
    """

    word: float = 1
    legal: float = 1
    shout: float = 1
    caller: float = 1
    first: float = 1
    stake: float = 1

    def cost(self, action: Action) -> float:
        """The expected cost of an action."""
        said = self.stake * self.word
        truths = (
            said * self.caller * self.first,
            said * self.caller * (1 - self.first),
            said * (1 - self.caller),
            self.legal - self.word,
            self.shout - self.legal,
            1 - self.shout,
        )
        return sum(cost * chance for cost, chance in zip(COSTS[action], truths, strict=True))

    def choose(self, actions: Iterable[Action]) -> Action:
        return min(actions, key=self.cost)

    def is_worth(self, price: float) -> bool:
        """Whether knowing the word for sure would save more than `price`."""
        known = replace(self, word=1, legal=1, shout=1)
        if_known = self.legal * known.cost(known.choose(ON_A_SOUND))
        return self.cost(self.choose(ON_A_SOUND)) - if_known > price


def favourite(chances: Mapping[str, float]) -> str | None:
    """The likeliest player, or None if no one is ahead."""
    most = max(chances.values(), default=0)
    ahead = [player for player, chance in chances.items() if chance == most]
    return ahead[0] if len(ahead) == 1 else None


def reweighted(
    chances: Mapping[str, float], factors: Mapping[str, float], rest: float = 1
) -> dict[str, float]:
    """Bayes' rule: multiply each chance by its factor, if it has one, and normalise.

    `rest` is the factor for what the chances leave of 1.
    """
    odds = {name: chance * factors.get(name, 1) for name, chance in chances.items()}
    total = sum(odds.values()) + rest * max(1 - sum(chances.values()), 0)
    return {name: each / total for name, each in odds.items()}


def unopposed(chances: Mapping[str, float], guess: str) -> dict[str, float]:
    """The players' chances once the table has let `guess` stand."""
    return reweighted(chances, {guess: 1 / LET_PASS})
