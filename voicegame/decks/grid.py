"""A list as rows and columns, what each of them can be, and what can be wrong with it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import cached_property

from voicegame.errors import UserError

MAX_CARDS = 500
MAX_ROWS = 2000
MAX_COLUMNS = 600  # a list may be one long row
EVERY_COLUMN = "*"
FIRST_ROW = ""
# The labels of problems with a whole list.
UNCLEAR, NOT_ENGLISH = "Unclear", "Not English"


class Role(StrEnum):
    """What a column holds."""

    WORD = auto()
    CLUE = auto()
    TOPIC = auto()
    PICTURE = auto()
    ALSO = auto()
    SOUNDS_LIKE = auto()
    UNUSED = auto()


class Use(StrEnum):
    """What a row is."""

    CARD = auto()
    TOPIC = auto()
    SKIPPED = auto()


Roles = dict[int, Role]  # by a column's place, from 0


@dataclass(frozen=True)
class Problem:
    """Something wrong with a deck. A warning needs no mending.

    `card` is the key of the card that it is about, and `label` its few words on that card.
    """

    message: str
    row: int | None = None
    warning: bool = False
    card: str = ""
    label: str = ""

    def __str__(self) -> str:
        return self.message if self.row is None else f"row {self.row}: {self.message}"


@dataclass(frozen=True)
class Line:
    """A row that is not empty, numbered as in a spreadsheet. `mark` was its bullet."""

    number: int
    cells: tuple[str, ...]
    mark: str = ""

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @cached_property
    def filled(self) -> tuple[str, ...]:
        return tuple(filter(None, self.cells))

    @cached_property
    def text(self) -> str:
        return " ".join(self.filled)


@dataclass(frozen=True)
class Grid:
    """`separator` names what was between the cells, and `notes` say what was left out of them."""

    lines: tuple[Line, ...]
    separator: str
    notes: tuple[Problem, ...] = ()

    @cached_property
    def columns(self) -> list[int]:
        """The places of those that are not empty."""
        return sorted({n for line in self.lines for n, cell in enumerate(line.cells) if cell})


@dataclass(frozen=True)
class Choices:
    """What the user has said about a list. All else is guessed.

    `roles` go by a column's heading or letter, and `uses` by a row's text, so that both outlast
    other edits of the file. `EVERY_COLUMN` and `FIRST_ROW` are keys too.
    """

    sheet: str = ""
    separator: str = ""
    roles: Mapping[str, str] = field(default_factory=dict)
    uses: Mapping[str, str] = field(default_factory=dict)


def letter(column: int) -> str:
    """As a spreadsheet names the column at this place: A for 0, and AA for 26."""
    return (letter(column // 26 - 1) if column > 25 else "") + chr(ord("A") + column % 26)


def quoted(text: str) -> str:
    """A cell for a message: short, and with nothing that a terminal would obey."""
    shown = "".join(" " if char < " " or "\x7f" <= char <= "\x9f" else char for char in text[:60])
    return f"'{shown}...'" if len(text) > len(shown) else f"'{shown}'"


def require_few(count: int, most: int, things: str, name: str) -> None:
    if count > most:
        limit = f"A deck may have {MAX_CARDS} cards. Split it into several."
        raise UserError(f"{name} has {count} {things}, which is too many. {limit}")
