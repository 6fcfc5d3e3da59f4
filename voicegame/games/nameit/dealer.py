"""The drill's endless pile, which favours the weak words and those not asked yet."""

from collections import deque

from voicegame.games.nameit.groups import groups_of
from voicegame.match.practice.dealer import Dealer, Weakness
from voicegame.rules.deck import Deck
from voicegame.rules.nameit import CARDS_BEFORE_A_RETURN, NameIt, without_words

_ASKED_AGAIN = 0.2  # of a card's weight, for each time that this run has asked it


def asking(deck: Deck, word: str) -> NameIt:
    """A position without players that asks for one word of the deck."""
    return NameIt(without_words(deck), hands=(), hidden=(), pile=(word,), groups=groups_of(deck))


class NameItDealer(Dealer):
    run_seconds = 30.0

    def __init__(self, deck: Deck, level: int, weakness: Weakness, seed: int) -> None:
        super().__init__(level, weakness, seed)
        self._deck = deck
        self._freshness = {item.word: 1.0 for item in deck.items}
        self._latest: deque[str] = deque(maxlen=min(CARDS_BEFORE_A_RETURN, len(deck.items) - 1))
        self.redraw()

    def play_on(self) -> bool:
        self.redraw()
        return False

    def redraw(self) -> None:
        words = [word for word in self._freshness if word not in self._latest]
        (word,) = self._random.choices(words, [self._weight(word) for word in words])
        self._freshness[word] *= _ASKED_AGAIN
        self._latest.append(word)
        self.game: NameIt = asking(self._deck, word)

    def _weight(self, word: str) -> float:
        return self.weakness.weight(word) if self.weakness.is_weak(word) else self._freshness[word]
