"""Makes an Alles Tomate! deck from a CSV file. docs/decks.md describes the format."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from voicegame.assets import ASSETS
from voicegame.decks.pictures import find_picture
from voicegame.decks.sheet import Row, read_sheet
from voicegame.errors import UserError
from voicegame.rules.deck import COLOURS, Deck, Item, Topic

TOPICS = range(3, len(COLOURS) + 1)
WORDS_IN_TOPIC = range(3, 13)
MAX_NAME_LENGTH = 40
MAX_OTHER_NAMES = 10

_BUILTIN_FOLDER = ASSETS / "decks"
_PROBLEMS_IN_MESSAGE = 5
_TYPOGRAPHY = str.maketrans("\u2018\u2019\u02bc\u2010\u2011\u2013", "'''---")


@dataclass(frozen=True)
class Problem:
    """Something wrong with a deck, and the row to mend. A warning does not stop the deck."""

    message: str
    row: int | None = None
    warning: bool = False

    def __str__(self) -> str:
        return self.message if self.row is None else f"row {self.row}: {self.message}"


@dataclass(frozen=True)
class DeckFile:
    """As much of a deck as was understood. `rows` has the row of each card, by its word."""

    deck: Deck
    rows: Mapping[str, int]
    problems: tuple[Problem, ...]


def builtin_decks() -> dict[str, Path]:
    return {name: _BUILTIN_FOLDER / f"{name}.csv" for name in ("farm", "holiday")}


def load_deck(source: str | Path) -> Deck:
    """Load a file, or a built-in deck by name. Raises `UserError`, naming the rows to mend."""
    return playable(read_deck(source), source)


def playable(found: DeckFile, source: str | Path) -> Deck:
    """The deck that was read from `source`. Raises `UserError`, naming the rows to mend."""
    faults = [str(problem) for problem in found.problems if not problem.warning]
    if len(faults) > _PROBLEMS_IN_MESSAGE:
        more = len(faults) - _PROBLEMS_IN_MESSAGE
        faults[_PROBLEMS_IN_MESSAGE:] = [f"and {more} more; 'voicegame deck check' lists them all."]
    if faults:
        raise UserError("\n".join([f"The deck {source} cannot be played:", *faults]))
    return found.deck


def read_deck(source: str | Path) -> DeckFile:
    """Collect every problem. Raises `UserError` only for a file that is no deck at all."""
    path = builtin_decks().get(str(source), Path(source))
    sheet = read_sheet(path)
    reader = _CardReader(path.parent.resolve())
    for heading in sheet.ignored_headings:
        message = (
            f"the column {quoted(heading)} is ignored; topic, word, also and picture are read."
        )
        reader.problems.append(Problem(message, sheet.header_row, warning=True))
    for row in sheet.rows:
        reader.add(row)
    reader.check_counts()
    topics = tuple(Topic(name, tuple(items)) for name, items in reader.topics.items())
    return DeckFile(Deck(path.stem, topics), reader.rows, by_row(reader.problems))


def by_row(problems: Iterable[Problem]) -> tuple[Problem, ...]:
    return tuple(sorted(problems, key=lambda problem: problem.row or 0))


def quoted(text: str) -> str:
    """A cell for a message: short, and with nothing that a terminal would obey."""
    shown = "".join(" " if unicodedata.category(char) == "Cc" else char for char in text[:60])
    return f"'{shown}...'" if len(text) > len(shown) else f"'{shown}'"


def _tidy(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text.translate(_TYPOGRAPHY))
    return " ".join(plain.split()).strip("'\"\u201c\u201d.!: ")


def _can_be_said(name: str) -> bool:
    return any(char.isalnum() for char in name) and all(
        char in " '-." or unicodedata.category(char)[0] in "LMN" for char in name
    )


class _CardReader:
    """Turns rows into cards, one after another, noting what is wrong with each."""

    def __init__(self, folder: Path) -> None:
        self.topics: dict[str, list[Item]] = {}
        self.rows: dict[str, int] = {}
        self.problems: list[Problem] = []
        self._folder = folder
        self._topic = ""
        # Faulty cards count too, so that one mistake is not reported as two.
        self._rows_of_topic: dict[str, list[int]] = {}
        self._row_of_name: dict[str, int] = {}
        self._lone_topics: list[tuple[str, int]] = []

    def add(self, row: Row) -> None:
        # An empty topic continues the one above, as merged cells are saved that way.
        self._topic = _tidy(row.topic).capitalize() or self._topic
        if row.overflow:
            self._fault(
                row,
                f"{quoted(row.overflow)} has no column. Separate other names with |, "
                "as in cockerel|chicken.",
            )
        if not row.word:
            if row.also or row.picture:
                self._fault(row, "the word is missing. Add it, or delete the row.")
            else:
                self._lone_topics.append((self._topic, row.number))
            return
        if not self._topic:
            self._fault(row, f"{quoted(row.word)} has no topic. Add one.")
            return
        if len(self._topic) > MAX_NAME_LENGTH or quoted(self._topic)[1:-1] != self._topic:
            self._fault(
                row,
                f"the topic {quoted(self._topic)} must be plain text of at most "
                f"{MAX_NAME_LENGTH} letters.",
            )
            return
        self._rows_of_topic.setdefault(self._topic, []).append(row.number)
        names, picture = self._names(row), self._picture(row)
        if names:
            self.topics.setdefault(self._topic, []).append(Item(names[0], names[1:], picture))
            self.rows[names[0]] = row.number

    def _fault(self, row: Row, message: str) -> None:
        self.problems.append(Problem(message, row.number))

    def _names(self, row: Row) -> tuple[str, ...]:
        """The word and its other names, leaving out those that are at fault."""
        word = " ".join(row.word.split())
        parts = (_tidy(part).lower() for part in re.split(r"[|;,/\n]", f"{word}|{row.also}"))
        # A dash is how people write "none".
        names = list(dict.fromkeys(part for part in parts if part.strip("-\u2014"))) or [word]
        if len(names) > 1 + MAX_OTHER_NAMES:
            self._fault(row, f"a card may have {MAX_OTHER_NAMES} other names. Remove some.")
        return tuple(name for name in names[: 1 + MAX_OTHER_NAMES] if self._claim(name, row))

    def _claim(self, name: str, row: Row) -> bool:
        if len(name) > MAX_NAME_LENGTH:
            self._fault(row, f"{quoted(name)} is over {MAX_NAME_LENGTH} letters. Shorten it.")
            return False
        if not _can_be_said(name):
            self._fault(row, f"{quoted(name)} cannot be said aloud. Use letters and spaces.")
            return False
        first_row = self._row_of_name.setdefault(re.sub(r"[ '.-]", "", name), row.number)
        if first_row != row.number:
            self._fault(
                row, f"{quoted(name)} is a duplicate of row {first_row}. Change one of them."
            )
        return first_row == row.number

    def _picture(self, row: Row) -> str:
        cell = row.picture.strip('"')
        try:
            return find_picture(cell, self._folder) if cell.strip("-\u2013\u2014") else ""
        except UserError as error:
            self._fault(row, f"the picture {quoted(cell)} {error}")
            return ""

    def check_counts(self) -> None:
        for topic, number in self._lone_topics:
            if topic not in self._rows_of_topic:
                message = f"{quoted(topic)} has no word beside or below it, and is ignored."
                self.problems.append(Problem(message, number, warning=True))
        for topic, rows in self._rows_of_topic.items():
            if len(rows) not in WORDS_IN_TOPIC:
                message = (
                    f"the topic {quoted(topic)} has {len(rows)} word{'s' * (len(rows) != 1)}, "
                    f"but needs {WORDS_IN_TOPIC[0]} to {WORDS_IN_TOPIC[-1]}."
                )
                too_many = rows[WORDS_IN_TOPIC[-1] :]
                self.problems.append(Problem(message, (too_many or rows)[0]))
        starts = [rows[0] for rows in self._rows_of_topic.values()]
        if len(starts) not in TOPICS:
            message = (
                f"the deck has {len(starts)} topic{'s' * (len(starts) != 1)}, "
                f"but needs {TOPICS[0]} to {TOPICS[-1]}."
            )
            self.problems.append(Problem(message, next(iter(starts[TOPICS[-1] :]), None)))
