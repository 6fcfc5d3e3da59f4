"""One way to read a file as cards, and the way for a table that has a header."""

from dataclasses import dataclass

from voicegame.errors import UserError

MAX_FILLED_ROWS = 500

_HEADINGS = {
    "topic": ("topic", "topics"),
    "word": ("word", "words"),
    "also": ("also",),
    "picture": ("picture", "pictures", "image", "emoji"),
    "clue": ("clue", "clues"),
    "sounds_like": ("sounds like",),
}
LANGUAGES = (
    "arabic", "chinese", "dutch", "english", "french", "german", "greek", "hindi", "italian",
    "japanese", "korean", "polish", "portuguese", "russian", "spanish", "turkish", "ukrainian",
    "urdu", "vietnamese", "welsh",
)  # fmt: skip
# Beside `topic` the first release ignored these, and such a deck must stay as it is.
LOOSE_HEADINGS = {
    "topic": ("category", "group", "theme"),
    "clue": ("translation", "definition", "meaning", "hint", "question", "sum", *LANGUAGES),
}

Record = tuple[int, list[str]]  # a row that is not empty, with its number in a spreadsheet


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
class Row:
    """A card as it is written. `overflow` is text that has no column."""

    number: int
    word: str = ""
    topic: str = ""
    also: str = ""
    picture: str = ""
    clue: str = ""
    sounds_like: str = ""
    overflow: str = ""


@dataclass(frozen=True)
class Sheet:
    """`way` names this reading for good, and `about` describes it. `likely` ones are offered."""

    way: str
    about: str
    rows: tuple[Row, ...]
    notes: tuple[Problem, ...] = ()
    title: str = ""
    likely: bool = True


def quoted(text: str) -> str:
    """A cell for a message: short, and with nothing that a terminal would obey."""
    shown = "".join(" " if char < " " or "\x7f" <= char <= "\x9f" else char for char in text[:60])
    return f"'{shown}...'" if len(text) > len(shown) else f"'{shown}'"


def heading(cell: str) -> str:
    return cell.partition("(")[0].strip(" :*#'").casefold()


def is_full_header(cells: list[str]) -> bool:
    return {"topic", "word"} <= set(_columns(cells, _HEADINGS))


def require_few(count: int, name: str) -> None:
    if count > MAX_FILLED_ROWS:
        raise UserError(
            f"{name} has more than {MAX_FILLED_ROWS} filled rows. Split it into several decks."
        )


def under_header(records: list[Record], name: str) -> Sheet | None:
    """The cards below a header, or None if there is none. Raises `UserError`."""
    for index, (_, cells) in enumerate(records):
        if is_full_header(cells):
            return _sheet(records[index:], _columns(cells, _HEADINGS), name)
    # A list of words may well have "word" in it, so this header must be on top of its columns.
    for index, (_, cells) in enumerate(records[:-1]):
        columns = _columns(cells, _HEADINGS, LOOSE_HEADINGS)
        named, filled = len(list(filter(None, columns))), len(list(filter(None, cells)))
        if "word" in columns and filled > 1 and 2 * named >= filled:
            return _sheet(records[index:], columns, name)
        if filled > 1 and records[index + 1][0] == records[index][0] + 1:
            break
    return None


def _columns(cells: list[str], *headings: dict[str, tuple[str, ...]]) -> list[str | None]:
    """What each column holds. A later set of `headings` only names what no earlier one has."""
    columns: list[str | None] = [None] * len(cells)
    for each in headings:
        of_heading = {name: key for key in each.keys() - set(columns) for name in each[key]}
        columns = [
            column or of_heading.get(heading(cell))
            for column, cell in zip(columns, cells, strict=True)
        ]
    return columns


def _sheet(records: list[Record], columns: list[str | None], name: str) -> Sheet:
    (header_row, headings), *records = records
    for column in ("topic", "word", "picture"):
        if columns.count(column) > 1:
            raise UserError(f"{name}, row {header_row}: two columns are '{column}'. Keep one.")
    require_few(len(records), name)
    rows = []
    for number, cells in records:
        if cells == headings or is_full_header(cells):
            continue  # The header again, where two sheets were pasted together.
        filled = [(column, cell) for column, cell in zip(columns, cells, strict=False) if cell]
        row = {
            key: ("\n" if key == "clue" else "|").join(cell for at, cell in filled if at == key)
            for key in _HEADINGS
        }
        overflow = " ".join(cells[len(columns) :]).strip()
        if overflow or any(row.values()):
            rows.append(Row(number, overflow=overflow, **row))
    read = "topic, word, also, picture, clue and sounds like are read"
    notes = (
        Problem(f"the column {quoted(cell)} is ignored; {read}.", header_row, warning=True)
        for cell, column in zip(headings, columns, strict=True)
        if cell and not column
    )
    return Sheet("header", "As the headings say", tuple(rows), tuple(notes))
