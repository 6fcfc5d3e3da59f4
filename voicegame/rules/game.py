"""What a game's rules are."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Self, TypeAlias

from voicegame.rules.actions import Action, Judgement, Moves, Pardon, Seating, SitOut, require
from voicegame.rules.deck import Deck

OwnGame: TypeAlias = Any  # a `Game`, which code for one game narrows to that game's class


class Game(ABC):
    """A position, as a frozen dataclass whose fields are its saved form."""

    key: ClassVar[str]
    title: ClassVar[str]
    deck: Deck  # empty if the game has cards of its own
    hidden: tuple[str, ...]  # the face-down cards that players must remember
    revealer: str | None

    @property
    @abstractmethod
    def over(self) -> bool: ...

    @property
    @abstractmethod
    def answers(self) -> tuple[str, ...]: ...

    @property
    @abstractmethod
    def choices(self) -> tuple[str, ...]:
        """The words in play this round: any of them might be the answer."""

    @property
    @abstractmethod
    def standings(self) -> dict[str, tuple[int, ...]]:
        """A score for everyone still at the table; higher is better."""

    @property
    def playing(self) -> tuple[str, ...]:
        return tuple(self.standings)

    @property
    def away(self) -> tuple[str, ...]:
        """Those who sit out for now. They are still `playing`."""
        return ()

    @property
    def present(self) -> tuple[str, ...]:
        return tuple(name for name in self.playing if name not in self.away)

    @property
    def open_to(self) -> tuple[str, ...]:
        return self.present

    @property
    def match_point(self) -> tuple[str, ...]:
        """Those who make sure of the game if they win this round."""
        return ()

    @property
    def pardonable(self) -> tuple[str, ...]:
        return ()

    @property
    def replacement(self) -> str | None:
        """The card that joins the hidden ones when this round ends."""
        return None

    @property
    def puzzle(self) -> str:
        """What a round is recorded and practised under."""
        return self.answers[0]

    def taught(self, won: bool) -> tuple[str, ...]:
        """The answers that are said aloud with the verdict of this round."""
        return tuple(filter(self.deck.hides, self.answers))

    def score(self, player: str) -> int:
        """A score in which a won round counts one."""
        return self.standings[player][0]

    def lead(self, player: str) -> float:
        """By how many cards a player is ahead, if a wait can make up for that."""
        return 0

    def judge(self, word: str) -> Judgement:
        if word in self.answers:
            return Judgement.RIGHT
        return Judgement.WRONG if word in self.choices else Judgement.NO_CALL

    def apply(self, action: Action) -> tuple[Self, Moves]:
        """Return the next position and the cards that moved. Raises `IllegalAction`."""
        # A pardon can bring back the player whose penalty ended the game.
        require(not self.over or isinstance(action, Pardon | Seating), "the game is over")
        return self._apply(action)

    def _may_sit_out(self, action: SitOut) -> None:
        name = action.player
        can = name in self.present and len(self.present) > 2 if action.away else name in self.away
        require(can, f"{name} cannot {'sit out' if action.away else 'come back'}")

    @abstractmethod
    def _apply(self, action: Action) -> tuple[Self, Moves]: ...

    @abstractmethod
    def check(self, players: tuple[str, ...]) -> None:
        """Raise `ValueError` unless these players could have reached this stored position."""


def ranking(game: Game) -> list[tuple[int, str]]:
    """Places and players, the best first. Equal scores share a place."""
    scores = game.standings
    places = {
        name: 1 + sum(other > own for other in scores.values()) for name, own in scores.items()
    }
    return [(places[name], name) for name in sorted(scores, key=places.__getitem__)]


def leaders(game: Game) -> tuple[str, ...]:
    """Who wins if the game ends now."""
    return tuple(name for place, name in ranking(game) if place == 1)
