"""What a match tells the world. Tags and fields are those of `--events`, which is released."""

import json
from dataclasses import dataclass

from msgspec import UNSET, Struct, UnsetType, structs

from voicegame.match.pacing import Pause
from voicegame.match.verdict import Outcome, Reason


class Waiting(Struct, tag="waiting"): ...


class Revealed(Struct, tag="reveal"):
    answers: tuple[str, ...]
    open_to: tuple[str, ...]


class Called(Struct, tag="call"):
    word: str
    player: str | None
    start: float
    outcome: Outcome


class Unclear(Struct, tag="unclear"):
    start: float


class Again(Struct, tag="again"): ...


class Asked(Struct, tag="question"):
    word: str
    signs: dict[str, str]
    disputed: tuple[str, ...]


class Decided(Struct, tag="verdict"):
    winners: tuple[str, ...]
    word: str | None
    reason: Reason
    guess: bool
    signs: dict[str, str] | UnsetType = UNSET


class Corrected(Struct, tag="correction"):
    winners: tuple[str, ...]
    undo: bool


class Pardoned(Struct, tag="pardon"):
    player: str


class Removed(Struct, tag="removed"):
    player: str


class Joined(Struct, tag="joined"):
    player: str


class SatOut(Struct, tag="sit_out"):
    player: str
    away: bool


class Invited(Struct, tag="invitation"):
    player: str
    sign: str


class Paused(Struct, tag="pause"):
    reason: Pause


class Resumed(Struct, tag="resume"): ...


class Phones(Struct, tag="phones"):
    url: str


class GameOver(Struct, tag="game_over"):
    winners: tuple[str, ...]


Event = (
    Waiting | Revealed | Called | Unclear | Again | Asked | Decided | Corrected | Pardoned
    | Removed | Joined | SatOut | Invited | Paused | Resumed | Phones | GameOver
)  # fmt: skip


@dataclass(frozen=True)
class News:
    t: float
    round: int
    event: Event

    def to_json(self) -> str:
        head = {"t": self.t, "round": self.round, "event": self.event.__struct_config__.tag}
        fields = structs.asdict(self.event)
        return json_line(head | {name: each for name, each in fields.items() if each is not UNSET})


def json_line(fields: dict[str, object]) -> str:
    return json.dumps({k: round(v, 3) if isinstance(v, float) else v for k, v in fields.items()})
