"""What a game's rules are."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self, TypeAlias

from voicegame.rules.actions import (
    MOST_PLAYERS,
    Action,
    Join,
    Judgement,
    Moves,
    Pardon,
    Seating,
    SitOut,
    Win,
    require,
)
from voicegame.rules.deck import Deck

OwnGame: TypeAlias = Any  # a `Game`, which code for one game narrows to that game's class


@dataclass(frozen=True)
class Team:
    name: str
    players: tuple[str, ...]


Teams = tuple[Team, ...]
Rename = Callable[[str], str]


def side_of(player: str, teams: Teams) -> tuple[str, ...]:
    """The players who score together with `player`: their team, or else they alone."""
    return next((team.players for team in teams if player in team.players), (player,))


class Game(ABC):
    """A position, as a frozen dataclass whose fields are its saved form."""

    key: ClassVar[str]
    title: ClassVar[str]
    has_fines: ClassVar[bool] = False  # does a wrong call cost its side more than the round?
    teams: Teams = ()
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
        """The score of their side, for everyone still at the table; higher is better."""

    @property
    def playing(self) -> tuple[str, ...]:
        return tuple(self.standings)

    @property
    def sides(self) -> tuple[tuple[str, ...], ...]:
        """The teams and lone players who are still playing."""
        return tuple(dict.fromkeys(map(self.side, self.playing)))

    @property
    def together(self) -> bool:
        """Whether the whole table is one team, which plays against the clock."""
        return len(self.teams) == 1 and set(self.standings) <= set(self.teams[0].players)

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

    def side(self, player: str) -> tuple[str, ...]:
        return side_of(player, self.teams)

    def team(self, player: str) -> str:
        """The name of their team, if they have one."""
        return next((team.name for team in self.teams if player in team.players), "")

    def rivals(self, player: str) -> tuple[str, ...]:
        """One player of each other side."""
        others = (name for name in self.playing if name not in self.side(player))
        return tuple({self.side(name): name for name in others}.values())

    def score(self, player: str) -> int:
        """A score in which a won round counts one."""
        return self.standings[player][0]

    def is_ahead(self, player: str) -> bool:
        """Whether their side leads alone."""
        scores = [self.score(rival) for rival in self.rivals(player)]
        return player in self.playing and bool(scores) and self.score(player) > max(scores)

    def judge(self, word: str) -> Judgement:
        if word in self.answers:
            return Judgement.RIGHT
        return Judgement.WRONG if word in self.choices else Judgement.NO_CALL

    def apply(self, action: Action) -> tuple[Self, Moves]:
        """Return the next position and the cards that moved. Raises `IllegalAction`."""
        # A pardon can bring back the player whose penalty ended the game.
        require(not self.over or isinstance(action, Pardon | Seating), "the game is over")
        if isinstance(action, Win):
            sides = set(map(self.side, action.players))
            require(len(sides) == len(set(action.players)), "team-mates never tie")
        return self._apply(action)

    @property
    def _has_a_race(self) -> bool:
        return bool(self.present) and (self.together or len(self.sides) > 1)

    def _teams_with(self, join: Join) -> Teams:
        """The teams once a newcomer has joined theirs."""
        if join.team and all(team.name != join.team for team in self.teams):
            return (*self.teams, Team(join.team, (join.player,)))
        return tuple(
            replace(team, players=(*team.players, join.player)) if team.name == join.team else team
            for team in self.teams
        )

    def _renamed_teams(self, rename: Rename) -> Teams:
        return tuple(Team(team.name, tuple(map(rename, team.players))) for team in self.teams)

    def _may_join(self, player: str) -> None:
        require(player not in self.standings, "two players have the same name")
        require(len(self.standings) < MOST_PLAYERS, "the table is full")

    def _check_teams(self, players: tuple[str, ...]) -> None:
        members = [player for team in self.teams for player in team.players]
        require(len(set(members) & set(players)) == len(members), "no such teams")

    def _may_sit_out(self, action: SitOut) -> None:
        name = action.player
        can = name in self.present and len(self.present) > 2 if action.away else name in self.away
        require(can, f"{name} cannot {'sit out' if action.away else 'come back'}")

    @abstractmethod
    def _apply(self, action: Action) -> tuple[Self, Moves]: ...

    @abstractmethod
    def renamed(self, rename: Rename) -> Self:
        """The same position, with each player under the name that `rename` gives them."""

    @abstractmethod
    def check(self, players: tuple[str, ...]) -> None:
        """Raise `ValueError` unless these players could have reached this stored position."""


def ranking(game: Game) -> list[tuple[int, str]]:
    """Places and players, the best first. Team-mates, and sides with equal scores, share one."""
    scores = game.standings
    sides = {game.side(name): score for name, score in scores.items()}.values()
    places = {name: 1 + sum(other > own for other in sides) for name, own in scores.items()}
    return [(places[name], name) for name in sorted(scores, key=places.__getitem__)]


def leaders(game: Game) -> tuple[str, ...]:
    """Who wins if the game ends now."""
    return tuple(name for place, name in ranking(game) if place == 1)
