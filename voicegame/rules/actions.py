"""What can happen to a game, and which cards then move."""

from dataclasses import dataclass
from enum import Enum, auto

from voicegame.rules.deck import Grocery

FEWEST_PLAYERS, MOST_PLAYERS = 2, 8


class IllegalAction(ValueError):
    """The rules do not allow this action in this state."""


class Judgement(Enum):
    RIGHT = auto()
    WRONG = auto()
    NO_CALL = auto()


@dataclass(frozen=True)
class Win:
    """`players` called correctly, the earliest first; several are a tie. `word` is the first's."""

    players: tuple[str, ...]
    word: str


@dataclass(frozen=True)
class Wrong:
    """In a game with fines, a call can be charged `afterwards`, when its round has ended."""

    player: str
    word: str
    afterwards: bool = False


@dataclass(frozen=True)
class Nobody:
    """The round ends without a winner."""


@dataclass(frozen=True)
class Pardon:
    """The table refunds a coin or lifts a lock-out."""

    player: str


@dataclass(frozen=True)
class Remove:
    """A player leaves the table."""

    player: str


@dataclass(frozen=True)
class Join:
    """A newcomer starts level with whoever is last. A little one is `spared` some penalties.

    One who joins a `team` shares what it has. One who was removed has again what they left.
    """

    player: str
    spared: bool = False
    team: str = ""


@dataclass(frozen=True)
class SitOut:
    """A player steps `away` and keeps their score, or comes back."""

    player: str
    away: bool = True


@dataclass(frozen=True)
class Spare:
    """A player is marked as a little one, or is one no longer."""

    player: str
    spared: bool


@dataclass(frozen=True)
class End:
    """The table ends the game on its current standings."""


Seating = Join | SitOut | Remove | Spare  # no undo takes these back
Action = Win | Wrong | Nobody | Pardon | Seating | End


@dataclass(frozen=True)
class Moved:
    """A card that left its place, and who won it. It is `placed` if it stays on the table."""

    card: str | Grocery
    player: str | None = None
    placed: bool = False


Moves = tuple[Moved, ...]


def require(condition: bool, otherwise: str) -> None:
    if not condition:
        raise IllegalAction(otherwise)


def require_table(names: tuple[str, ...], has_teams: bool = False) -> None:
    """One seat is enough for a team, which plays against the clock."""
    require(
        (1 if has_teams else FEWEST_PLAYERS) <= len(names) <= MOST_PLAYERS,
        f"a game needs {FEWEST_PLAYERS} to {MOST_PLAYERS} players",
    )
    require(len(set(names)) == len(names), "two players have the same name")


def require_winners(win: Win, eligible: tuple[str, ...], answers: tuple[str, ...]) -> None:
    require(len(set(win.players)) == len(win.players) > 0, "name each winner once")
    require(set(win.players) <= set(eligible), "only someone who is in the game can win a round")
    require(win.word in answers, f"{win.word} is not a correct answer")
