"""The drill's shop, which stays for a few cards. Each aisle holds one card more than the level."""

from collections import defaultdict

from voicegame.match.practice.dealer import Dealer, Weakness
from voicegame.rules import checkout
from voicegame.rules.checkout import AISLES, Aisle, Checkout, clashes
from voicegame.rules.deck import ALL_GROCERIES, Deck, Grocery

CARDS_A_SHOP = 6
_USUAL_SHARE = {
    checkout.SEVERAL_FIT: 0.45,
    checkout.COLOUR_TRAPS: 0.2,
    checkout.OBJECT_TRAPS: 0.2,
    checkout.NONE_FITS: 0.15,
}


class CheckoutDealer(Dealer):
    run_seconds = 60.0
    usual_seconds = 2.8

    def __init__(self, deck: Deck, level: int, weakness: Weakness, seed: int) -> None:
        super().__init__(level, weakness, seed)
        self._unplayed = self._new_shop()
        self._played = 0
        self.game: Checkout = self._position()

    def play_on(self) -> bool:
        self._played += 1
        self.redraw()
        return self._played == 0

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
            cards = self._random.sample(ALL_GROCERIES, len(ALL_GROCERIES))
            aisles = tuple(self._stock(cards) for _ in AISLES)
            by_kind: dict[str, list[Checkout]] = defaultdict(list)
            for card in cards:
                position = Checkout((), aisles, (), card)
                by_kind[position.puzzle].append(position)
            if len(by_kind) == len(_USUAL_SHARE) and all(len(a) > self.level for a in aisles):
                return by_kind

    def _stock(self, cards: list[Grocery]) -> Aisle:
        aisle: Aisle = ()
        for card in tuple(cards):
            if len(aisle) <= self.level and not clashes(aisle, card):
                aisle += (card,)
                cards.remove(card)
        return aisle
