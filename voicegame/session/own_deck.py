"""A deck as its owner has it: a file or a pasted list, with her choices and mends. Any thread."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from voicegame.decks import check, files
from voicegame.decks.grid import Choices, Problem
from voicegame.decks.reading import Changes, Draft, builtin_decks, by_row, draft_of, path_of
from voicegame.decks.respelling import Knows
from voicegame.decks.sheet import Sheet
from voicegame.storage.decks import Entry
from voicegame.storage.folders import data_dir

PASTED = "pasted:"


@dataclass(frozen=True)
class Examined:
    """`draft` listens for the `stand_ins`. `unknown` are the problems that only a model has."""

    draft: Draft
    problems: tuple[Problem, ...]
    unknown: tuple[Problem, ...]
    stand_ins: Mapping[str, str]


def source_of(deck: str) -> str:
    """What the settings and the shelf call a deck."""
    return deck if deck in builtin_decks() else str(Path(deck).resolve())


def name_of(source: str, entry: Entry) -> str:
    return entry.name or Path(source).stem


def choices_of(entry: Entry) -> Choices:
    return Choices(entry.sheet, entry.separator, entry.roles, entry.uses)


def read(source: str, entry: Entry) -> Sheet:
    """Raises `UserError`."""
    if source.startswith(PASTED):
        return files.read_text(entry.text, "The list", choices_of(entry))
    return files.read_file(path_of(source), choices_of(entry))


def draft(source: str, entry: Entry, sheet: Sheet, stand_ins: Mapping[str, str]) -> Draft:
    folder = data_dir() if source.startswith(PASTED) else path_of(source).parent.resolve()
    changes = Changes(entry.mends, entry.left_out, entry.shows, stand_ins)
    return draft_of(sheet, name_of(source, entry), folder, changes)


def examine(source: str, entry: Entry, sheet: Sheet, knows: Knows | None) -> Examined:
    """Too slow for a frame."""
    plain = draft(source, entry, sheet, {})
    if knows and (foreign := check.not_english(plain.cards, knows)):
        return Examined(plain, by_row((foreign, *plain.problems)), (), {})
    unknown = tuple(check.unknown_words(plain.cards, knows)) if knows else ()
    stand_ins = check.stand_ins(plain.cards, knows) if knows else {}
    heard = draft(source, entry, sheet, stand_ins) if stand_ins else plain
    found = *heard.problems, *check.unreadable_pictures(heard.cards), *check.alike_words(heard)
    return Examined(heard, by_row((*unknown, *found)), unknown, stand_ins)
