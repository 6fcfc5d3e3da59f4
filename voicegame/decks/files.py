"""Finds the ways in which a file, or a pasted text, can be read as cards."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from voicegame.decks import text, word_list
from voicegame.decks.sheet import MAX_FILLED_ROWS, Record, Sheet, quoted, require_few, under_header
from voicegame.errors import UserError

MAX_TEXT_BYTES = 1_000_000
MAX_WORKBOOK_BYTES = 10_000_000
SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".ods")

_ZIP = b"PK\x03\x04"
_PASTE = "Open it, copy the words, and choose 'Paste a list' under Decks."
_OTHER_KINDS = {
    rb"\xd0\xcf\x11\xe0": "is in an old Office format, or has a password. Save it as .xlsx.",
    rb"%PDF-|\{\\rtf|(\xef\xbb\xbf)?\s*<(?i:!doctype|html|\?xml|svg)": f"is a document. {_PASTE}",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF|....ftyp": "is a picture or a recording, not a list.",
}


def read_file(path: Path) -> list[Sheet]:
    """The readings, the likeliest first. Raises `UserError` for a file that is no list at all."""
    data, name = _read(path), str(path)
    for start, trouble in _OTHER_KINDS.items():
        if re.match(start, data, re.DOTALL):
            raise UserError(f"{name} {trouble}")
    is_workbook = data.startswith(_ZIP)
    if len(data) > (limit := MAX_WORKBOOK_BYTES if is_workbook else MAX_TEXT_BYTES):
        raise UserError(
            f"{name} is too big: such a file may have {limit // 10**6} MB. "
            "Copy just the cards into a new sheet."
        )
    if not is_workbook:
        return read_text(text.decode(data, name), name)
    try:
        from voicegame.decks.workbook import read_workbook  # Wine 8 cannot load its library
    except ImportError as error:
        raise UserError(f"Workbooks cannot be read here ({error}). Save it as CSV.") from error
    pages = read_workbook(data, name)
    sheets: list[Sheet] = []
    for page, records in pages.items():
        for sheet in _readings(records, "\t", name):
            about = f"Sheet {quoted(page)}: {sheet.about}" if len(pages) > 1 else sheet.about
            sheets.append(replace(sheet, way=f"{page}/{sheet.way}", about=about))
    return _usable(sheets, name)


def read_text(words: str, name: str) -> list[Sheet]:
    if len(words) > MAX_TEXT_BYTES:
        raise UserError(f"{name} is too long. Copy just the words.")
    return _usable(_readings(*text.split(words, name), name), name)


def pick(sheets: Sequence[Sheet], way: str = "") -> Sheet | None:
    """The reading called `way`, or else the only likely one. None if somebody must choose."""
    chosen = [sheet for sheet in sheets if sheet.way == way] or [s for s in sheets if s.likely]
    return chosen[0] if len(chosen) == 1 else None


def _read(path: Path) -> bytes:
    try:
        # Opening a pipe or a device could wait for ever.
        if not path.is_file():
            trouble = "is not a file" if path.exists() else "does not exist"
            raise UserError(f"The deck {path} {trouble}. Choose a word list or a workbook.")
        with path.open("rb") as file:
            return file.read(MAX_WORKBOOK_BYTES + 1)
    except OSError as error:
        raise UserError(
            f"The deck {path} cannot be read ({error.strerror}). "
            "Check its permissions, and close any program that has it open."
        ) from error


def _readings(records: list[Record], separator: str, name: str) -> list[Sheet]:
    if sheet := under_header(records, name):
        return [sheet]
    require_few(len(records) - 1, name)
    if sum(len(cells) for _, cells in records) > 60 * MAX_FILLED_ROWS:
        require_few(MAX_FILLED_ROWS + 1, name)
    sheets = word_list.readings(records, separator) if records else []
    for sheet in sheets[:1]:
        require_few(len(sheet.rows), name)
    return [sheet for sheet in sheets if len(sheet.rows) <= MAX_FILLED_ROWS]


def _usable(sheets: list[Sheet], name: str) -> list[Sheet]:
    sheets = [sheet for sheet in sheets if sheet.rows]
    if not sheets:
        raise UserError(f"{name} has no words in it. Write one on each line.")
    # A few notes on a sheet of their own are no rival to the list.
    most = max(len(sheet.rows) for sheet in sheets if sheet.likely or sheet is sheets[0])
    sheets = [replace(s, likely=s.likely and len(s.rows) >= min(most, 5)) for s in sheets]
    return sorted(sheets, key=lambda sheet: not sheet.likely)
