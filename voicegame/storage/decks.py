"""Every deck that was opened, with what was chosen and mended for it. Its file stays as it is."""

from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from voicegame.storage.files import Document, read_json, sensible, update_json
from voicegame.storage.folders import data_dir

VERSION = 1


@dataclass(frozen=True)
class Entry:
    """Only a pasted list has a `text`, and a `name`. `way` is how the file is read.

    `mends` has the cells that replace a card's own. It and `left_out` go by the cards' keys.
    """

    name: str = ""
    text: str = ""
    way: str = ""
    shows: str = ""
    part: Annotated[int, Meta(ge=0)] = 0
    mends: dict[str, dict[str, str]] = field(default_factory=dict)
    left_out: tuple[str, ...] = ()


def shelf_file() -> Path:
    return data_dir() / "decks.json"


def load_shelf() -> dict[str, Entry]:
    """By the value that `Settings.deck` has for each, in the order of their first opening."""

    def parse(document: Document) -> dict[str, Entry]:
        return {source: sensible(Entry, entry) for source, entry in document["decks"].items()}

    return read_json(shelf_file(), VERSION, parse) or {}


def save_entry(source: str, entry: Entry | None) -> bool:
    """Store one deck, or with None forget it. A second game's decks are kept."""

    def change(document: Document) -> Document:
        decks = document.get("decks", {}) | {source: entry and asdict(entry)}
        return {"decks": {name: each for name, each in decks.items() if each}}

    return update_json(shelf_file(), VERSION, change)
