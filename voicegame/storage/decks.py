"""Every deck that was opened, with what was chosen and mended for it. Its file stays as it is."""

import re
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from voicegame.storage.files import Document, read_json, sensible, update_json
from voicegame.storage.folders import data_dir

VERSION = 2


@dataclass(frozen=True)
class Entry:
    """Only a pasted list has a `text`, and a `name`.

    `sheet`, `separator`, `roles` and `uses` are what the user has said about how it is read.
    `mends` has the cells that replace a card's own. It and `left_out` go by the cards' keys.
    """

    name: str = ""
    text: str = ""
    sheet: str = ""
    separator: str = ""
    roles: dict[str, str] = field(default_factory=dict)
    uses: dict[str, str] = field(default_factory=dict)
    shows: str = ""
    part: Annotated[int, Meta(ge=0)] = 0
    mends: dict[str, dict[str, str]] = field(default_factory=dict)
    left_out: tuple[str, ...] = ()


def shelf_file() -> Path:
    return data_dir() / "decks.json"


def load_shelf() -> dict[str, Entry]:
    """By the value that `Settings.deck` has for each, in the order of their first opening."""

    def parse(document: Document) -> dict[str, Entry]:
        return {source: sensible(Entry, entry) for source, entry in _decks(document).items()}

    return read_json(shelf_file(), VERSION, parse) or {}


def save_entry(source: str, entry: Entry | None) -> bool:
    """Store one deck, or with None forget it. A second game's decks are kept."""

    def change(document: Document) -> Document:
        decks = _decks({"decks": {}} | document) | {source: entry and asdict(entry)}
        return {"decks": {name: each for name, each in decks.items() if each}}

    return update_json(shelf_file(), VERSION, change)


def _decks(document: Document) -> Document:
    return {source: _migrated(entry) for source, entry in document["decks"].items()}


def _migrated(entry: object) -> object:
    """Version 1 had a `way`, such as "list" or "Week 2/column 1", in place of the choices."""
    if not isinstance(entry, dict) or "way" not in entry:
        return entry
    entry = dict(entry)
    entry["sheet"], _, way = str(entry.pop("way")).rpartition("/")
    if way in ("list", "topics on top"):
        entry["roles"] = {"*": "word"}
        entry["uses"] = {"": "topic"} if way == "topics on top" else {}
    elif column := re.fullmatch("column ([0-9]{1,2})", way):
        entry["roles"] = {chr(ord("A") + int(column[1]) - 1): "word"}
    return entry
