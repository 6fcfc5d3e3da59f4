"""The base of games in which each round wins a card, and a wrong call locks its caller out."""

from abc import abstractmethod
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from voicegame.rules import actions
from voicegame.rules.actions import Action, Judgement, Moves, Win, require
from voicegame.rules.deck import Deck
from voicegame.rules.game import Game, Rename, Teams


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
class CardRace(Game):
    """A position. Cards are named by their word, and the top of `pile` is being played."""

    deck: Deck
    hands: tuple[Hand, ...]
    hidden: tuple[str, ...]
    pile: tuple[str, ...]
    over: bool = field(default=False, kw_only=True)
    teams: Teams = field(default=(), kw_only=True)

    @property
    def card(self) -> str:
        return self.pile[0]

    @property
    def away(self) -> tuple[str, ...]:
        return tuple(hand.name for hand in self.hands if hand.away and not hand.removed)

    @property
    def open_to(self) -> tuple[str, ...]:
        return tuple(name for name in self.present if not self.hand(name).locked_out)

    @cached_property
    def match_point(self) -> tuple[str, ...]:
        def margin(name: str) -> int:
            best = max(map(self.score, self.rivals(name)))
            return self.score(name) - best - len(self.pile)

        # A win adds a card to the lead and takes one from the pile.
        if self.over or self.together:
            return ()
        return tuple(n for n in self.present if -2 < margin(n) <= 0)

    @property
    def pardonable(self) -> tuple[str, ...]:
        return tuple(hand.name for hand in self.hands if hand.locked_out and not hand.removed)

    @cached_property  # a window asks in every frame, for every seat
    def standings(self) -> dict[str, tuple[int, ...]]:
        seated = (hand.name for hand in self.hands if not hand.removed)
        return {name: (sum(self.hand(n).score for n in self.side(name)),) for name in seated}

    def renamed(self, rename: Rename) -> Self:
        hands = tuple(replace(hand, name=rename(hand.name)) for hand in self.hands)
        return replace(self, hands=hands, teams=self._renamed_teams(rename))

    def check(self, players: tuple[str, ...]) -> None:
        require(tuple(hand.name for hand in self.hands) == players, "other players")
        self._check_teams(players)
        require(self._has_a_race, "players are missing")
        require(all(0 <= hand.given <= len(self.deck.items) for hand in self.hands), "no such gift")
        words = [item.word for item in self.deck.items]
        require(len(set(words)) == len(words), "no such deck")
        laid = (*self.hidden, *self.pile)
        require(len(set(laid) & set(words)) == len(laid), "no such cards")

    def hand(self, player: str) -> Hand:
        return next(hand for hand in self.hands if hand.name == player)

    def _apply(self, action: Action) -> tuple[Self, Moves]:
        match action:
            case Win():
                # The table may give a round to one who is locked out, so `open_to` is no limit.
                actions.require_winners(action, self.playing, self.answers)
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
            case actions.Join():
                return self._join(action), ()
            case actions.SitOut(player, away):
                self._may_sit_out(action)
                return self._with(replace(self.hand(player), away=away)), ()
            case actions.Spare(player, spared):
                return self._with(replace(self.hand(player), spared=spared)), ()
            case actions.End():
                return replace(self, over=True), ()

    @abstractmethod
    def _win(self, win: Win) -> tuple[Self, Moves]: ...

    @abstractmethod
    def _nobody(self) -> tuple[Self, Moves]: ...

    def _giving(self, won: dict[str, str]) -> Self:
        """Add a card to the hand of each of these players."""
        state = self
        for player, card in won.items():
            hand = self.hand(player)
            state = state._with(replace(hand, cards=(*hand.cards, card)))
        return state

    def _next(self, pile: tuple[str, ...]) -> Self:
        """Go on with this pile. Everyone may call again."""
        hands = tuple(replace(hand, locked_out=False, missed=False) for hand in self.hands)
        return replace(self, hands=hands, pile=pile, over=not pile)

    def _join(self, join: actions.Join) -> Self:
        self._may_join(join.player)
        if any(hand.name == join.player for hand in self.hands):
            return self._with(replace(self.hand(join.player), removed=False, away=False))
        has_mates = any(team.name == join.team for team in self.teams)
        given = 0 if has_mates else min(map(self.score, self.playing))
        hands = (*self.hands, Hand(join.player, given=given, spared=join.spared))
        return replace(self, hands=hands, teams=self._teams_with(join))

    def _remove(self, player: str) -> Self:
        require(player in self.playing and len(self.playing) > 1, f"{player} cannot leave")
        state = self._with(replace(self.hand(player), removed=True))
        return replace(state, over=self.over or not state._has_a_race)

    def _with(self, changed: Hand) -> Self:
        hands = tuple(changed if hand.name == changed.name else hand for hand in self.hands)
        return replace(self, hands=hands)
