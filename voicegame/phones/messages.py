"""What a page and the game say to each other. assets/phone/link.js has the other side."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Seconds = Annotated[float, Meta(ge=0, le=1e9)]
Text = Annotated[str, Meta(max_length=100)]


class Action(Struct, frozen=True, tag_field="kind"):
    """A page sends each until it is answered, so they are numbered. `at` is when it was touched."""

    number: Annotated[int, Meta(ge=1, le=2**31)]
    at: Seconds


class Join(Action, frozen=True, tag="join"):
    """Asks for a new seat."""

    sign: Text
    name: Text = ""


class IAm(Action, frozen=True, tag="i am"):
    """Takes up the seat of somebody who has no phone."""

    sign: Text


class Confirm(Action, frozen=True, tag="confirm"):
    """Answers "Is that you?"."""

    is_me: bool


class NotMe(Action, frozen=True, tag="not me"): ...


class Leave(Action, frozen=True, tag="leave"): ...


class PlayBy(Action, frozen=True, tag="way"):
    way: Literal["voice", "buzzer", "keys"]


class Buzz(Action, frozen=True, tag="buzz"): ...


class Choose(Action, frozen=True, tag="choose"):
    word: Text


class ItWasMe(Action, frozen=True, tag="me"): ...


class Nudge(Action, frozen=True, tag="nudge"):
    """A touch on a dark button. It risks nothing, and is told why."""


class Vote(Action, frozen=True, tag="vote"):
    game: Text


class Refuse(Action, frozen=True, tag="refuse"):
    """The table says that a phone is not who it claims to be. No page can send this."""


AboutSeat = Join | IAm | Confirm | NotMe | Leave | PlayBy
Press = Buzz | Choose | ItWasMe | Nudge


class Sync(Struct):
    """All that was touched until `sent`, on the clock of one `visit` to the page.

    `echo` is the last reply's `now`, with the time at which that reply came.
    """

    visit: Text
    sent: Seconds
    echo: tuple[Seconds, Seconds] | None = None
    actions: Annotated[tuple[AboutSeat | Press | Vote, ...], Meta(max_length=8)] = ()


class Status(Struct, frozen=True):
    """What happened, or what to do. `tone` picks its colour and vibration; `sign` is a picture."""

    headline: str
    detail: str = ""
    tone: Literal["", "go", "taken", "right", "wrong", "late", "barred"] = ""
    sign: str = ""


class Option(Struct, frozen=True):
    """A button: a call sign that `is_on` offer, or an answer or a game that `is_on` if picked.

    A call sign's `label` is the name of whoever sits there.
    """

    word: str
    label: str = ""
    picture: str = ""
    colour: str = ""
    is_on: bool = False


class Standing(Struct, frozen=True):
    """A player, or a team."""

    signs: tuple[str, ...]
    name: str
    score: str


class Player(Struct, frozen=True):
    sign: str
    name: str = ""
    colour: str = ""
    score: str = ""
    way: str = ""
    can_disown: bool = False


class Pad(Struct, frozen=True):
    """The controls. The buzzer and the answers stay dark until `opens_at`, on the sample clock."""

    in_game: bool = False
    may_buzz: bool = False
    may_claim: bool = False
    may_answer: bool = False
    opens_at: float = 0.0
    answers: tuple[Option, ...] = ()
    votes: tuple[Option, ...] = ()
    standings: tuple[Standing, ...] = ()


class View(Struct, frozen=True):
    """All that a page shows. `step` names the part that lies under the status."""

    status: Status
    step: Literal["", "join", "confirm", "promised", "seat"] = ""
    signs: tuple[Option, ...] = ()
    player: Player | None = None
    pad: Pad = Pad()


class Reply(Struct):
    """The view `is_behind` until the game has dealt with everything that was touched."""

    now: float
    view: View
    hearing: Literal["off", "aligning", "on"] = "off"
    is_behind: bool = False
