"""Alles Tomate!: shout the hidden card of the revealed card's colour."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from random import Random
from typing import ClassVar, Self

from voicegame.rules import actions
from voicegame.rules.actions import Judgement, Moved, Moves, Win, require
from voicegame.rules.deck import COLOURS, Deck
from voicegame.rules.game import Rename, Teams
from voicegame.rules.hands import CardRace, Hand

SHORT_PILE_PER_TOPIC = 3


@dataclass(frozen=True)
class Tomate(CardRace):
    """A position. The top of `pile` is the revealed card."""

    key: ClassVar[str] = "tomate"
    title: ClassVar[str] = "Alles Tomate!"

    revealer: str
    seed: int
    strict: bool = False
    discards: bool = False  # a card that nobody knew leaves the game

    @classmethod
    def deal(
        cls,
        deck: Deck,
        players: tuple[str, ...],
        seed: int,
        *,
        topics: int = 7,
        short_pile: bool = False,
        strict: bool = False,
        spared: Collection[str] = (),
        teams: Teams = (),
    ) -> Self:
        """Lay out the first `topics` topics. The first player reveals. Raises `IllegalAction`."""
        actions.require_table(players, bool(teams))
        random = Random(seed)
        deck = replace(deck, topics=deck.topics[:topics])
        hidden: list[str] = []
        pile: list[str] = []
        for topic in deck.topics:
            first, *rest = random.sample([item.word for item in topic.items], len(topic.items))
            hidden.append(first)
            pile += rest[:SHORT_PILE_PER_TOPIC] if short_pile else rest
        random.shuffle(pile)
        hands = tuple(Hand(name, spared=name in spared) for name in players)
        seed = random.getrandbits(32)
        return cls(deck, hands, tuple(hidden), tuple(pile), players[0], seed, strict, teams=teams)

    def shortened(self, topics: int, cards: int) -> Self:
        """This deal with so many topics and cards at most, and no card that comes round again."""
        pile = tuple(card for card in self.pile if self.topic_of(card) < topics)[:cards]
        deck = replace(self.deck, topics=self.deck.topics[:topics])
        return replace(self, deck=deck, hidden=self.hidden[:topics], pile=pile, discards=True)

    @property
    def topic(self) -> int:
        """The number of the topic that is asked for."""
        return self.topic_of(self.card)

    @property
    def answers(self) -> tuple[str, ...]:
        return (self.hidden[self.topic],)

    @property
    def choices(self) -> tuple[str, ...]:
        items = self.deck.topics[self.topic].items
        return tuple(item.word for item in items if item.word != self.card)

    @property
    def replacement(self) -> str:
        return self.card

    def renamed(self, rename: Rename) -> Self:
        return replace(super().renamed(rename), revealer=rename(self.revealer))

    def check(self, players: tuple[str, ...]) -> None:
        super().check(players)
        require(self.revealer in players, "players are missing")
        topics = self.deck.topics
        require(len(topics) <= len(COLOURS), "no such deck")
        require([*map(self.topic_of, self.hidden)] == [*range(len(topics))], "no such layout")

    def topic_of(self, word: str) -> int:
        topics = enumerate(self.deck.topics)
        return next(n for n, topic in topics if any(item.word == word for item in topic.items))

    def judge(self, word: str) -> Judgement:
        strictly = self.strict and any(item.word == word for item in self.deck.items)
        return Judgement.WRONG if strictly and word not in self.answers else super().judge(word)

    def _win(self, win: Win) -> tuple[Self, Moves]:
        first, *tied = win.players
        won = {first: win.word, **dict(zip(tied, self.pile[1:], strict=False))}
        moves = tuple(Moved(card, player) for player, card in won.items())
        return replace(self._giving(won)._next(self.pile[len(won) :]), revealer=first), moves

    def _nobody(self) -> tuple[Self, Moves]:
        random = Random(self.seed)
        pile, missed = list(self.pile[1:]), self.hidden[self.topic]
        if not self.discards:
            pile.insert(random.randint(0, len(pile)), missed)
        state = replace(self._next(tuple(pile)), seed=random.getrandbits(32))
        return state, (Moved(missed),)

    def _next(self, pile: tuple[str, ...]) -> Self:
        """The revealed card takes the hidden card's place, and everyone may call again."""
        hidden = list(self.hidden)
        hidden[self.topic] = self.card
        return replace(super()._next(pile), hidden=tuple(hidden))

    def _remove(self, player: str) -> Self:
        state = super()._remove(player)
        return replace(state, revealer=state.playing[0]) if self.revealer == player else state
