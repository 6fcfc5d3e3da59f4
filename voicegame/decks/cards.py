"""Turns rows into cards, one after another, noting what is wrong with each."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from voicegame.decks.cells import names_in, without_notes
from voicegame.decks.grid import Problem, quoted
from voicegame.decks.pictures import find_picture
from voicegame.decks.sheet import Row
from voicegame.errors import UserError
from voicegame.match.spoken import ABBREVIATIONS, in_words
from voicegame.rules.deck import Item

MAX_NAME_LENGTH = 40
MAX_OTHER_NAMES = 10
MAX_CLUE_LENGTH = 120
MAX_CLUES = 4
ADDED = "+"  # begins the key of a card that is not in the file
NO_PICTURE = "none"
MENDABLE = ("word", "topic", "also", "picture", "clue", "sounds_like")

Mends = Mapping[str, Mapping[str, str]]  # by a card's key: what stands in place of its cells

_TYPOGRAPHY = str.maketrans("\u2018\u2019\u02bc\u2010\u2011\u2013\u2212\u2044", "'''----/")
_MARKS = "'\"\u201c\u201d.!: "
_MONTH = "(jan|feb|m[aä]r|mrz|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])"
# As spreadsheets write what they take for a date: 2027-01-02, 1/2/27, 02-Jan, Jan-50, 02. Jan
_DATE = re.compile(
    rf"[0-9]+([-/.])[0-9]+\1[0-9]+( [0-9:]+)?|[0-9]{{1,2}}(-|\. ){_MONTH}(-[0-9]+)?"
    rf"|{_MONTH}-[0-9]+",
    re.IGNORECASE,
)
_LOST = re.compile(r"[?\ufffd ]{2,}")
_FORMULA_ERROR = re.compile(r"#(N/A|NAME\?|REF!|VALUE!|DIV/0!|ERROR!)")
_OPTIONAL_ARTICLE = re.compile(r"^\((an?|the|to)\)(?= )")


@dataclass(frozen=True)
class Card:
    """`key` is the word as the file has it, so it lasts while other rows change.

    `row` has the mends in it. A card that is at fault or `left_out` is not `playable`.
    """

    key: str
    row: Row
    topic: str
    item: Item
    playable: bool
    left_out: bool = False

    def problem(self, label: str, message: str, warning: bool = False) -> Problem:
        return Problem(message, self.row.number or None, warning, self.key, label)


def tidy(text: str) -> str:
    return _plain(text).strip(_MARKS + "?")


def _topic_name(cell: str) -> str:
    return _plain(cell).strip(_MARKS).capitalize()


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY).split())


def _spelling(cell: str, word: str) -> str:
    """As written, with the marks at its ends only where they belong to the word."""
    written, whole = tidy(cell), _plain(cell)
    if whole.endswith(".") and ("." in written or word in ABBREVIATIONS):
        written += "."
    elif whole.endswith(("s'", "?")) and not whole.startswith("'"):
        written += whole[-1]
    return "" if written == word else written[: 2 * MAX_NAME_LENGTH]


def _can_be_said(name: str) -> bool:
    return any(char.isalnum() for char in name) and all(
        char in " '-.,/&%!?:\"\u201c\u201d\u2014" or unicodedata.category(char)[0] in "LMN"
        for char in name
    )


def _keyed(rows: Iterable[Row], mends: Mends, left_out: set[str]) -> Iterator[tuple[str, Row]]:
    seen: Counter[str] = Counter()
    for row in rows:
        seen[row.word] += 1
        marked = f"1 {row.mark}{row.word}"  # as stored where "A. " was read as part of the word
        is_stored = row.mark and (marked in mends or marked in left_out)
        yield marked if is_stored else f"{seen[row.word]} {row.word}", row
    yield from ((key, Row(0)) for key in mends if key.startswith(ADDED))


class CardReader:
    """`folder` is where the pictures are, with links resolved."""

    def __init__(
        self, rows: Iterable[Row], folder: Path, mends: Mends, left_out: Iterable[str]
    ) -> None:
        self.cards: list[Card] = []
        self.problems: list[Problem] = []
        self._folder, self._left_out = folder, set(left_out)
        self._owner: dict[str, int] = {}  # of each name: an index of `cards`
        keyed = list(_keyed(rows, mends, self._left_out))
        self._has_topics = any(row.topic for _, row in keyed)
        # Capitals throughout are a way of typing, and no spelling.
        self._in_capitals = "".join(row.word for _, row in keyed).isupper()
        topic = ""
        for key, row in keyed:
            mend = {name: cell for name, cell in mends.get(key, {}).items() if name in MENDABLE}
            topic = _topic_name(row.topic) or topic  # an added card is in the last one
            cells: dict[str, Any] = {"topic": topic, **mend}
            row = replace(row, **cells)
            if row.word or row.also or row.picture or row.clue or row.overflow:
                self._add(key, row, mend)

    def _add(self, key: str, row: Row, mend: Mapping[str, str]) -> None:
        cell = " ".join(row.word.split())
        parts = [*names_in(cell[:500]), *names_in(row.also[:2000])]
        parts += [_OPTIONAL_ARTICLE.sub(r"\1", part) for part in parts]
        # A dash is how people write "none".
        parts = [part for part in parts if tidy(part).strip("-\u2014")] or [cell]
        names = list(dict.fromkeys(tidy(without_notes(p)).lower() or tidy(p) for p in parts))
        spelling = _spelling(parts[0].lower() if self._in_capitals else parts[0], names[0])
        item = Item(names[0], spelling=spelling) if cell else Item("")
        card = Card(key, row, _topic_name(row.topic), item, False, key in self._left_out)
        known = len(self.problems)
        if row.overflow and not mend:
            advice = "Separate other names with |, as in cockerel|chicken."
            self._note(card, "Too many cells", f"{quoted(row.overflow)} has no column. {advice}")
        item = replace(item, picture=self._picture(card, "picture" in mend), clue=self._clue(card))
        card = replace(card, item=item, topic=self._topic(card))
        if card.left_out:
            del self.problems[known:]
        elif not cell:
            self._note(card, "No word", "the word is missing. Add it, or delete the row.")
        elif not self._joins_its_twin(card) and self._claim(card, item.word):
            if len(names) > 1 + MAX_OTHER_NAMES:
                message = f"a card may have {MAX_OTHER_NAMES} other names. Remove some."
                self._note(card, "Too many names", message)
            also = tuple(name for name in names[1 : 1 + MAX_OTHER_NAMES] if self._claim(card, name))
            like = tidy(row.sounds_like).lower()
            like = like if like and like != item.word and self._claim(card, like) else ""
            card = replace(card, item=replace(item, also=also, sounds_like=like), playable=True)
        self.cards.append(card)

    def _note(self, card: Card, label: str, message: str, warning: bool = False) -> None:
        self.problems.append(card.problem(label, message, warning))

    def _topic(self, card: Card) -> str:
        if self._has_topics and not card.topic and card.row.word:
            self._note(card, "No topic", f"{quoted(card.row.word)} has no topic. Add one.")
        elif len(card.topic) > MAX_NAME_LENGTH or quoted(card.topic)[1:-1] != card.topic:
            limit = f"plain text of at most {MAX_NAME_LENGTH} letters"
            self._note(card, "Odd topic", f"the topic {quoted(card.topic)} must be {limit}.")
            return ""
        return card.topic

    def _joins_its_twin(self, card: Card) -> bool:
        """A list may repeat a word, and two sums may have one answer: that makes one card."""
        index = self._owner.get(_identity(card.item.word))
        if index is None or (self._has_topics and not card.item.clue):
            return False
        twin = self.cards[index]
        clues = list(dict.fromkeys(filter(None, [*twin.item.clue.split("\n"), card.item.clue])))
        item = replace(twin.item, clue="\n".join(clues[:MAX_CLUES]))
        if item.written.lower() != card.item.written.lower() and "(" in item.written:
            item = replace(item, spelling="")  # the note is true of only one of them
        self.cards[index] = replace(twin, item=item)
        message = f"{quoted(card.item.written)} is there twice, and makes one card."
        message += f" It keeps only {MAX_CLUES} clues." * (len(clues) > MAX_CLUES)
        self._note(card, "Twice: one card", message, warning=True)
        return True

    def _claim(self, card: Card, name: str) -> bool:
        if len(name) > MAX_NAME_LENGTH:
            message = f"{quoted(name)} is over {MAX_NAME_LENGTH} letters. Shorten it."
            self._note(card, "Too long", message)
        elif _DATE.fullmatch(name):
            message = f"the spreadsheet has made a date, {quoted(name)}."
            self._note(card, "Became a date", f"{message} Format the cell as text, and retype it.")
        elif not _can_be_said(name) or "\ufffd" in name:
            message = f"{quoted(name)} cannot be said aloud. Use letters, digits and spaces."
            self._note(card, "Cannot be said", message)
        elif (index := self._owner.setdefault(_identity(name), len(self.cards))) < len(self.cards):
            first = self.cards[index].row.number
            where = f"row {first}" if first else "an added card"
            message = f"{quoted(name)} is a duplicate of {where}. Change one of them."
            self._note(card, "Duplicate", message)
        else:
            return True
        return False

    def _clue(self, card: Card) -> str:
        clue = " ".join(card.row.clue.split())
        if _DATE.fullmatch(clue):
            message = f"the spreadsheet has made a date, {quoted(clue)}. Is that the clue?"
            self._note(card, "Became a date", message, warning=True)
        elif _FORMULA_ERROR.fullmatch(clue):
            self._note(card, "Clue is lost", f"the clue is a formula's error, {quoted(clue)}.")
            return ""
        elif _LOST.fullmatch(clue):
            message = "the clue's letters were lost in saving. Save the file as 'CSV UTF-8'."
            self._note(card, "Clue is lost", message)
            return ""
        elif len(clue) > MAX_CLUE_LENGTH:
            message = f"the clue is over {MAX_CLUE_LENGTH} letters, and is cut short."
            self._note(card, "Long clue", message, warning=True)
            return clue[: MAX_CLUE_LENGTH - 1] + "…"
        return clue if clue.strip("-\u2013\u2014") else ""

    def _picture(self, card: Card, chosen: bool) -> str:
        """One that was `chosen` in the window may be anywhere."""
        cell = card.row.picture.strip('"')
        if not cell.strip("-\u2013\u2014") or cell.casefold() == NO_PICTURE:
            return ""
        try:
            anywhere = chosen and Path(cell).is_absolute()
            return find_picture(cell, Path(cell).parent if anywhere else self._folder)
        except UserError as error:
            self._note(card, "No picture", f"the picture {quoted(cell)} {error}")
            return ""


def _identity(name: str) -> str:
    """Equal for names that are the same call, such as "ice cream" and "ice-cream"."""
    return re.sub(r"[ .-]", "", in_words(name[: 2 * MAX_NAME_LENGTH]))
