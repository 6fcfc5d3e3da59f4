"""Name It!: see a picture or a clue, and shout its word."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from random import Random
from typing import ClassVar, Self

from voicegame.rules import actions
from voicegame.rules.actions import Judgement, Moved, Moves, Win, require
from voicegame.rules.deck import Deck
from voicegame.rules.game import Teams
from voicegame.rules.hands import CardRace, Hand

MOST_IN_A_GROUP = 7
CARDS_BEFORE_A_RETURN = 3

Groups = tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class NameIt(CardRace):
    """Each word of the deck is in one of the `groups`.

    `returned` has the cards that nobody knew, and that have gone back into the pile.
    """

    key: ClassVar[str] = "nameit"
    title: ClassVar[str] = "Name It!"
    revealer = None

    groups: Groups
    returned: tuple[str, ...] = ()

    @classmethod
    def deal(
        cls,
        deck: Deck,
        groups: Groups,
        players: tuple[str, ...],
        seed: int,
        spared: Collection[str] = (),
        teams: Teams = (),
    ) -> Self:
        """Shuffle every card of the deck. Raises `IllegalAction`."""
        actions.require_table(players, bool(teams))
        pile = Random(seed).sample([item.word for item in deck.items], len(deck.items))
        hands = tuple(Hand(name, spared=name in spared) for name in players)
        return cls(without_words(deck), hands, (), tuple(pile), groups, teams=teams)

    @property
    def answers(self) -> tuple[str, ...]:
        """The card's word, and then that of any card that looks the same."""
        asked = self.deck.item(self.card)
        face = asked.picture, asked.clue
        twins = (item.word for item in self.deck.items if (item.picture, item.clue) == face)
        return tuple(dict.fromkeys((self.card, *twins))) if asked.secret else (self.card,)

    @property
    def choices(self) -> tuple[str, ...]:
        """The card's group, which is the same for each of its words."""
        return next(group for group in self.groups if self.card in group)

    def taught(self, won: bool) -> tuple[str, ...]:
        return () if won else (self.card,)

    def judge(self, word: str) -> Judgement:
        """Any other card is wrong, also one of another group."""
        if word in self.answers:
            return Judgement.RIGHT
        is_a_card = any(word in group for group in self.groups)
        return Judgement.WRONG if is_a_card else Judgement.NO_CALL

    def check(self, players: tuple[str, ...]) -> None:
        super().check(players)
        grouped = sorted(word for group in self.groups for word in group)
        require(grouped == sorted(item.word for item in self.deck.items), "no such groups")
        require(all(len(group) <= MOST_IN_A_GROUP for group in self.groups), "no such group")

    def _win(self, win: Win) -> tuple[Self, Moves]:
        """In a tie the card counts for each, since every card of the pile is to be asked."""
        state = self._giving(dict.fromkeys(win.players, self.card))
        return state._next(self.pile[1:]), tuple(Moved(self.card, name) for name in win.players)

    def _nobody(self) -> tuple[Self, Moves]:
        state, pile = self, list(self.pile[1:])
        if self.card not in self.returned:
            state = replace(self, returned=(*self.returned, self.card))
            pile.insert(CARDS_BEFORE_A_RETURN, self.card)
        return state._next(tuple(pile)), (Moved(self.card),)


def without_words(deck: Deck) -> Deck:
    """The deck with the word of each card kept back, if it has a picture or a clue to show."""
    topics = []
    for topic in deck.topics:
        items = (replace(item, secret=bool(item.picture or item.clue)) for item in topic.items)
        topics.append(replace(topic, items=tuple(items)))
    return replace(deck, topics=tuple(topics))
