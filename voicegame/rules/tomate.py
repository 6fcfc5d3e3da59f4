"""Alles Tomate!: shout the hidden card of the revealed card's colour."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from random import Random
from typing import ClassVar, Self

from voicegame.rules import actions
from voicegame.rules.actions import Action, Judgement, Moved, Moves, Win, require
from voicegame.rules.deck import COLOURS, Deck
from voicegame.rules.game import Game

SHORT_PILE_PER_TOPIC = 3


@dataclass(frozen=True)
class Hand:
    """`given` cards are a newcomer's, and are only counted.

    One who is `spared` has a second try in each round, once they have `missed`.
    """

    name: str
    cards: tuple[str, ...] = ()
    locked_out: bool = False
    removed: bool = False
    given: int = 0
    away: bool = False
    spared: bool = False
    missed: bool = False

    @property
    def score(self) -> int:
        return len(self.cards) + self.given


@dataclass(frozen=True)
class Tomate(Game):
    """A position. Cards are named by their word; the top of `pile` is the card being played."""

    key: ClassVar[str] = "tomate"
    title: ClassVar[str] = "Alles Tomate!"

    deck: Deck
    hands: tuple[Hand, ...]
    hidden: tuple[str, ...]
    pile: tuple[str, ...]
    revealer: str
    seed: int
    strict: bool = False
    over: bool = False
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
    ) -> Self:
        """Lay out the first `topics` topics. The first player reveals. Raises `IllegalAction`."""
        actions.require_table(players)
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
        return cls(deck, hands, tuple(hidden), tuple(pile), players[0], seed, strict)

    def shortened(self, topics: int, cards: int) -> Self:
        """This deal with so many topics and cards at most, and no card that comes round again."""
        pile = tuple(card for card in self.pile if self.topic_of(card) < topics)[:cards]
        deck = replace(self.deck, topics=self.deck.topics[:topics])
        return replace(self, deck=deck, hidden=self.hidden[:topics], pile=pile, discards=True)

    @property
    def card(self) -> str:
        return self.pile[0]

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

    @property
    def away(self) -> tuple[str, ...]:
        return tuple(hand.name for hand in self.hands if hand.away and not hand.removed)

    @property
    def open_to(self) -> tuple[str, ...]:
        return tuple(name for name in self.present if not self.hand(name).locked_out)

    @property
    def match_point(self) -> tuple[str, ...]:
        def margin(name: str) -> int:
            best = max(self.score(other) for other in self.playing if other != name)
            return self.score(name) - best - len(self.pile)

        # A win adds a card to the lead and takes one from the pile.
        return () if self.over else tuple(n for n in self.present if -2 < margin(n) <= 0)

    @property
    def pardonable(self) -> tuple[str, ...]:
        return tuple(hand.name for hand in self.hands if hand.locked_out and not hand.removed)

    @property
    def standings(self) -> dict[str, tuple[int, ...]]:
        return {hand.name: (hand.score,) for hand in self.hands if not hand.removed}

    def lead(self, player: str) -> float:
        others = [self.score(name) for name in self.playing if name != player]
        return self.score(player) - sum(others) / len(others)

    def check(self, players: tuple[str, ...]) -> None:
        require(tuple(hand.name for hand in self.hands) == players, "other players")
        require(self.revealer in players and len(self.playing) > 1, "players are missing")
        require(all(0 <= hand.given <= len(self.deck.items) for hand in self.hands), "no such gift")
        require(bool(self.present), "everyone sits out")
        words, topics = [item.word for item in self.deck.items], self.deck.topics
        require(len(set(words)) == len(words) and len(topics) <= len(COLOURS), "no such deck")
        laid = (*self.hidden, *self.pile)
        require(len(set(laid) & set(words)) == len(laid), "no such cards")
        require([*map(self.topic_of, self.hidden)] == [*range(len(topics))], "no such layout")

    def hand(self, player: str) -> Hand:
        return next(hand for hand in self.hands if hand.name == player)

    def topic_of(self, word: str) -> int:
        topics = enumerate(self.deck.topics)
        return next(n for n, topic in topics if any(item.word == word for item in topic.items))

    def judge(self, word: str) -> Judgement:
        strictly = self.strict and any(item.word == word for item in self.deck.items)
        return Judgement.WRONG if strictly and word not in self.answers else super().judge(word)

    def _apply(self, action: Action) -> tuple[Self, Moves]:
        match action:
            case Win():
                return self._win(action)
            case actions.Wrong(player, word):
                require(player in self.open_to, f"{player} may not call")
                require(self.judge(word) is Judgement.WRONG, f"{word} is not a wrong call")
                hand = self.hand(player)
                is_free = hand.spared and not hand.missed
                return self._with(replace(hand, locked_out=not is_free, missed=hand.spared)), ()
            case actions.Nobody():
                return self._nobody()
            case actions.Pardon(player):
                require(player in self.pardonable, f"{player} is not locked out")
                return self._with(replace(self.hand(player), locked_out=False)), ()
            case actions.Remove(player):
                return self._remove(player), ()
            case actions.Join(player, spared):
                actions.require_table((*(hand.name for hand in self.hands), player))
                hand = Hand(player, given=min(map(self.score, self.playing)), spared=spared)
                return replace(self, hands=(*self.hands, hand)), ()
            case actions.SitOut(player, away):
                self._may_sit_out(action)
                return self._with(replace(self.hand(player), away=away)), ()
            case actions.End():
                return replace(self, over=True), ()

    def _win(self, win: Win) -> tuple[Self, Moves]:
        # The table may give a round to someone who is locked out, so `open_to` is not the limit.
        actions.require_winners(win, self.playing, self.answers)
        first, *tied = win.players
        won = {first: win.word, **dict(zip(tied, self.pile[1:], strict=False))}
        state = self
        for player, card in won.items():
            hand = self.hand(player)
            state = state._with(replace(hand, cards=(*hand.cards, card)))
        moves = tuple(Moved(card, player) for player, card in won.items())
        return replace(state._next(self.pile[len(won) :]), revealer=first), moves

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
        hands = tuple(replace(hand, locked_out=False, missed=False) for hand in self.hands)
        return replace(self, hands=hands, hidden=tuple(hidden), pile=pile, over=not pile)

    def _remove(self, player: str) -> Self:
        require(player in self.playing and len(self.playing) > 1, f"{player} cannot leave")
        state = self._with(replace(self.hand(player), removed=True))
        revealer = state.playing[0] if self.revealer == player else self.revealer
        over = self.over or len(state.playing) < 2 or not state.present
        return replace(state, revealer=revealer, over=over)

    def _with(self, changed: Hand) -> Self:
        hands = tuple(changed if hand.name == changed.name else hand for hand in self.hands)
        return replace(self, hands=hands)
