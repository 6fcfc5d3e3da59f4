"""The drill's endless pile. The level is the number of topics."""

from dataclasses import replace

from voicegame.match.practice.dealer import Dealer, Weakness
from voicegame.rules.deck import Deck
from voicegame.rules.tomate import Tomate


class TomateDealer(Dealer):
    run_seconds = 30.0

    def __init__(self, deck: Deck, level: int, weakness: Weakness, seed: int) -> None:
        super().__init__(level, weakness, seed)
        self._deck = replace(deck, topics=deck.topics[:level])
        self._last_topic: int | None = None
        hidden = [self._pick(topic, None) for topic in range(len(self._deck.topics))]
        self.game: Tomate = self._position(tuple(hidden))

    def play_on(self) -> bool:
        """The revealed card takes the hidden one's place."""
        hidden = list(self.game.hidden)
        self._last_topic = self.game.topic
        hidden[self.game.topic] = self.game.card
        self.game = self._position(tuple(hidden))
        return False

    def redraw(self) -> None:
        self.game = self._position(self.game.hidden)

    def _position(self, hidden: tuple[str, ...]) -> Tomate:
        weights = [self.weakness.weight(word) for word in hidden]
        # A change of colour shows that a new card is up, and the card just seen is too easy.
        if self._last_topic is not None and len(hidden) > 1:
            weights[self._last_topic] = 0
        (topic,) = self._random.choices(range(len(hidden)), weights)
        return Tomate(self._deck, (), hidden, (self._pick(topic, hidden[topic]),), "", 0)

    def _pick(self, topic: int, hidden: str | None) -> str:
        words = [item.word for item in self._deck.topics[topic].items if item.word != hidden]
        return self._random.choices(words, [self.weakness.weight(word) for word in words])[0]
