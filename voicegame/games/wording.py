"""The parts that captions are made of."""

from dataclasses import dataclass

from voicegame.match.seats import EVERYBODY
from voicegame.rules.game import Game

MOST_NAMES = 3


@dataclass(frozen=True)
class Caption:
    headline: str
    detail: str = ""
    icon: str = "ear"


def listed(names: tuple[str, ...] | list[str], last: str = "and") -> str:
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def named(players: tuple[str, ...]) -> str:
    """Too many names for one line are counted; the seats show who they are."""
    return listed(players) if len(players) <= MOST_NAMES else f"{len(players)} players"


def side_name(game: Game, player: str) -> str:
    """What the player's side is called."""
    if game.together:
        return EVERYBODY
    return f"Team {team}" if (team := game.team(player)) else player


def clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(int(seconds), 60))


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


def seconds(value: float | None) -> str:
    return "-" if value is None else f"{value:.2f} s"


def shouted(word: str) -> str:
    return f"“{word.capitalize()}!”"
