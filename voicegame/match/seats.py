"""Who sits at a table, and the options of their match."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from voicegame.rules.game import Team, Teams

EVERYBODY = "Everybody"
LONGEST_NAME = 16
Wait = Annotated[float, Meta(ge=0, le=10)]


class Plays(StrEnum):
    """How the game knows that a call is this player's."""

    VOICE = "voice"
    BUZZER = "buzzer"
    CHANNEL = "channel"
    KEYS = "keys"


@dataclass(frozen=True)
class Seat:
    """`name` stands for the player in a position. `wait` is a handicap in seconds; `bot` a level.

    `button` names the player's own key or gamepad button. The others wait for a `little` one.
    Seats with the same `team` score together.
    """

    name: str
    sign: str
    plays: Plays = Plays.VOICE
    profile: str | None = None
    bot: str | None = None
    button: str = ""
    channel: Annotated[int, Meta(ge=0, lt=128)] | None = None
    wait: Wait = 0.0
    little: bool = False
    team: str = ""

    @property
    def id(self) -> str:
        """A person's is their profile's. A bot has none, and is never renamed."""
        return self.profile or self.name

    @property
    def is_crowd(self) -> bool:
        """Whether it stands for a whole room, in which nobody has a seat of their own."""
        return self.id == EVERYBODY

    @property
    def uses_button(self) -> bool:
        """Whether they call with it, or have taken one on a gamepad."""
        return self.plays in (Plays.BUZZER, Plays.KEYS) or len(self.button) > 1

    @property
    def shouts(self) -> bool:
        return not self.bot and self.plays is not Plays.KEYS


def teams_of(seats: Sequence[Seat]) -> Teams:
    """The teams that these seats form, for a deal."""
    names = dict.fromkeys(seat.team for seat in seats if seat.team)
    return tuple(Team(name, tuple(s.name for s in seats if s.team == name)) for name in names)


@dataclass(frozen=True)
class Allowance:
    """Seconds to wait for a little one: when `level` with them, and when `ahead` of them."""

    level: float = 0.0
    ahead: float = 0.0


@dataclass(frozen=True)
class Options:
    """Times are seconds. A `round_seconds` of 0 is no timer; a `pace` above 1 is slower.

    An `unattended` table is always ready and never pauses. A `forgiving` game does not ask
    whose a wrong call was.
    """

    round_seconds: float = 8.0
    tie_window: float = 0.06
    pace: float = 1.0
    unattended: bool = False
    forgiving: bool = False
    allowance: Allowance = Allowance()
