"""Deals a drill's positions, so that what the player misses comes back more often."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from voicegame.match.practice.scores import LEVELS
from voicegame.rules.checkout import AISLES, Aisle, Checkout, clashes
from voicegame.rules.deck import COLOURS, GROCERIES, Deck, Grocery
from voicegame.rules.game import Game
from voicegame.rules.tomate import Tomate

SEVERAL_FIT = "several aisles fit"
COLOUR_TRAPS = "one fits, colours clash"
OBJECT_TRAPS = "one fits, objects clash"
NONE_FITS = "no aisle fits"
_USUAL_SHARE = {SEVERAL_FIT: 0.45, COLOUR_TRAPS: 0.2, OBJECT_TRAPS: 0.2, NONE_FITS: 0.15}
CARDS_A_SHOP = 6

_REMEMBERED = 4  # results of each card
_EXTRA_FOR_A_MISS = 3.0
_FADING = 0.6  # each later result makes a miss count this much less
_SAME_TOPIC_AGAIN = 0.25  # asking for the card that was just laid down is too easy
_ALL_GROCERIES = tuple(Grocery(colour, thing) for colour in COLOURS for thing in GROCERIES)


def kind_of(game: Game) -> str:
    """What a round is recorded under: the word that is wanted, or the kind of position."""
    if isinstance(game, Tomate):
        return game.answers[0]
    fitting = sum(not clashes(aisle, game.card) for aisle in game.aisles)
    if fitting != 1:
        return SEVERAL_FIT if fitting else NONE_FITS
    held = [card for aisle in game.aisles for card in aisle]
    colours = sum(card.colour == game.card.colour for card in held)
    things = sum(card.thing == game.card.thing for card in held)
    return COLOUR_TRAPS if colours > things else OBJECT_TRAPS


def levels_of(game: str, deck: Deck) -> range:
    levels = LEVELS[game]
    return levels[: len(deck.topics) - levels[0] + 1] if game == Tomate.key else levels


class Weakness:
    """How badly each card needs practice. `earlier` has each one's results, oldest first."""

    def __init__(self, earlier: Mapping[str, Sequence[bool]] | None = None) -> None:
        self._results = defaultdict(list, {card: [*seen] for card, seen in (earlier or {}).items()})

    def note(self, card: str, right: bool) -> None:
        self._results[card].append(right)

    def take_back(self, card: str) -> None:
        self._results[card].pop()

    def weight(self, card: str) -> float:
        latest = enumerate(reversed(self._results[card][-_REMEMBERED:]))
        return 1 + _EXTRA_FOR_A_MISS * sum(_FADING**age for age, right in latest if not right)


class TomateDealer:
    """An endless pile. The level is the number of topics."""

    def __init__(self, deck: Deck, level: int, weakness: Weakness, seed: int) -> None:
        self.level, self.weakness, self._random = level, weakness, Random(seed)
        self._deck = replace(deck, topics=deck.topics[:level])
        self._last_topic: int | None = None
        hidden = [self._pick(topic, None) for topic in range(len(self._deck.topics))]
        self.game: Tomate = self._position(tuple(hidden))

    def play_on(self) -> None:
        """The revealed card takes the hidden one's place."""
        hidden = list(self.game.hidden)
        self._last_topic = self.game.topic
        hidden[self.game.topic] = self.game.card
        self.game = self._position(tuple(hidden))

    def redraw(self) -> None:
        """Put the revealed card back unplayed."""
        self.game = self._position(self.game.hidden)

    def _position(self, hidden: tuple[str, ...]) -> Tomate:
        weights = [self.weakness.weight(word) for word in hidden]
        if self._last_topic is not None:
            weights[self._last_topic] *= _SAME_TOPIC_AGAIN
        (topic,) = self._random.choices(range(len(hidden)), weights)
        return Tomate(self._deck, (), hidden, (self._pick(topic, hidden[topic]),), "", 0)

    def _pick(self, topic: int, hidden: str | None) -> str:
        words = [item.word for item in self._deck.topics[topic].items if item.word != hidden]
        return self._random.choices(words, [self.weakness.weight(word) for word in words])[0]


class CheckoutDealer:
    """A shop that stays for a few cards. Each aisle holds one card more than the level."""

    def __init__(self, level: int, weakness: Weakness, seed: int) -> None:
        self.level, self.weakness, self._random = level, weakness, Random(seed)
        self._unplayed = self._new_shop()
        self._played = 0
        self.game: Checkout = self._position()

    def play_on(self) -> None:
        self._played += 1
        self.redraw()

    def redraw(self) -> None:
        if self._played >= CARDS_A_SHOP or sum(map(len, self._unplayed.values())) == 0:
            self._unplayed, self._played = self._new_shop(), 0
        self.game = self._position()

    def _position(self) -> Checkout:
        kinds = [kind for kind, positions in self._unplayed.items() if positions]
        weights = [_USUAL_SHARE[kind] * self.weakness.weight(kind) for kind in kinds]
        return self._unplayed[self._random.choices(kinds, weights)[0]].pop()

    def _new_shop(self) -> dict[str, list[Checkout]]:
        """Positions by kind, for a shop that has every kind in it."""
        while True:
            cards = self._random.sample(_ALL_GROCERIES, len(_ALL_GROCERIES))
            aisles = tuple(self._stock(cards) for _ in AISLES)
            by_kind: dict[str, list[Checkout]] = defaultdict(list)
            for card in cards:
                position = Checkout((), aisles, (), card)
                by_kind[kind_of(position)].append(position)
            if len(by_kind) == len(_USUAL_SHARE) and all(len(a) > self.level for a in aisles):
                return by_kind

    def _stock(self, cards: list[Grocery]) -> Aisle:
        aisle: Aisle = ()
        for card in tuple(cards):
            if len(aisle) <= self.level and not clashes(aisle, card):
                aisle += (card,)
                cards.remove(card)
        return aisle


Dealer = TomateDealer | CheckoutDealer
