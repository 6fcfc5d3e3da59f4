"""What a page and the game say to each other. assets/phone/page.js has the other side."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Seconds = Annotated[float, Meta(ge=0, le=1e9)]
Text = Annotated[str, Meta(max_length=100)]


class Action(Struct, frozen=True, tag_field="kind"):
    """A page sends each until it is answered, so they are numbered. `at` is when it was touched."""

    number: Annotated[int, Meta(ge=1, le=2**31)]
    at: Seconds


class Join(Action, frozen=True, tag="join"):
    """The sign of somebody who is seated and has no phone takes up that seat."""

    sign: Text
    name: Text = ""


class PlayBy(Action, frozen=True, tag="way"):
    way: Literal["voice", "buzzer", "keys"]


class Buzz(Action, frozen=True, tag="buzz"): ...


class Choose(Action, frozen=True, tag="choose"):
    word: Text


class ItWasMe(Action, frozen=True, tag="me"): ...


class Sync(Struct):
    """All that was touched until `sent`, on the clock of one `visit` to the page.

    `echo` is the last reply's `now`, with the time at which that reply came.
    """

    visit: Text
    sent: Seconds
    echo: tuple[Seconds, Seconds] | None = None
    actions: Annotated[tuple[Join | PlayBy | Buzz | Choose | ItWasMe, ...], Meta(max_length=8)] = ()


class Option(Struct, frozen=True):
    """A picture to join as, with the name of whoever sits there; or an answer, with its emoji."""

    word: str
    label: str = ""


class View(Struct, frozen=True):
    """All that a page shows. Without a `sign` it has no seat, and offers `signs`."""

    status: str
    signs: tuple[Option, ...] = ()
    sign: str = ""
    name: str = ""
    score: str = ""
    way: str = ""
    button: Literal["", "buzz", "me"] = ""
    answers: tuple[Option, ...] = ()


class Reply(Struct):
    now: float
    view: View
    hearing: Literal["off", "aligning", "on"] = "off"
