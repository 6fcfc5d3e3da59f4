"""Reads a deck's CSV file into rows, however a spreadsheet or an editor saved it."""

import csv
import io
import unicodedata
from dataclasses import dataclass
from math import inf
from pathlib import Path

from charset_normalizer import from_bytes

from voicegame.errors import UserError

MAX_FILE_BYTES = 1_000_000
MAX_FILLED_ROWS = 500

_HEADINGS = {
    "topic": ("topic", "topics"),
    "word": ("word", "words"),
    "also": ("also",),
    "picture": ("picture", "pictures", "image", "emoji"),
}
_COLUMNS = {heading: column for column, headings in _HEADINGS.items() for heading in headings}
_ENCODINGS = ["utf_8", "cp1252", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_DELIMITERS = ",;\t|"
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# Added as a last row. It ends up inside another cell if a quotation mark is never closed.
_END = "\uffff"
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\u00ad\x1a\0\uffff"))


@dataclass(frozen=True)
class Row:
    """`number` is the row's number in a spreadsheet. `overflow` is text that has no column."""

    number: int
    topic: str
    word: str
    also: str
    picture: str
    overflow: str


@dataclass(frozen=True)
class Sheet:
    header_row: int
    ignored_headings: tuple[str, ...]
    rows: tuple[Row, ...]


def read_sheet(path: Path) -> Sheet:
    """Raises `UserError` if the file cannot be read as a table with `topic` and `word`."""
    text = unicodedata.normalize("NFC", _decode(_read(path), path)).translate(_INVISIBLE)
    for delimiter in _DELIMITERS:
        records = _records(text, delimiter, path)
        for index, (number, cells) in enumerate(records):
            if {"topic", "word"} <= set(map(_column, cells)):
                return _sheet(number, cells, records[index + 1 :], path)
    raise UserError(
        f"{path} has no header. It needs a row with the headings topic and word above the cards. "
        "'voicegame deck new FILE' writes an example."
    )


def _read(path: Path) -> bytes:
    try:
        # Opening a pipe or a device could wait for ever.
        if not path.is_file():
            trouble = "is not a file" if path.exists() else "does not exist"
            raise UserError(f"The deck {path} {trouble}. Give the path of a CSV file.")
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise UserError(
            f"The deck {path} cannot be read ({error.strerror}). "
            "Check its permissions, and close any program that has it open."
        ) from error
    if data.startswith(_WORKBOOK_SIGNATURES):
        raise UserError(f"{path} is a workbook or an archive. Save the sheet as 'CSV UTF-8'.")
    if len(data) > MAX_FILE_BYTES:
        raise UserError(
            f"{path} is too big: a deck file may have {MAX_FILE_BYTES // 10**6} MB. "
            "Copy just the cards into a new sheet."
        )
    return data


def _decode(data: bytes, path: Path) -> str:
    # A list of words is too unlike prose to be refused as a mess, or to be ranked by its looks.
    # Only the wide encodings, which have zeros, need that.
    ranked = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    found = min(ranked, key=lambda m: 0 in data or _ENCODINGS.index(m.encoding), default=None)
    if found is None:
        raise UserError(f"{path} is not text that can be read. Save the deck as 'CSV UTF-8'.")
    return str(found)


def _records(text: str, delimiter: str, path: Path) -> list[tuple[int, list[str]]]:
    """The rows that are not empty, with their numbers. Stops once there are far too many."""
    lines = io.StringIO(text.replace("\r\r\n", "\n") + "\n" + _END, newline=None)
    records: list[tuple[int, list[str]]] = []
    number = 0
    try:
        for number, cells in enumerate(
            csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 1
        ):
            if any(cell.strip() for cell in cells):
                records.append((number, [cell.strip() for cell in cells]))
            if len(records) > 2 * MAX_FILLED_ROWS:
                break
    except csv.Error as error:
        raise UserError(
            f"{path}, row {number + 1}: a cell is far too long. "
            "Look for a quotation mark that is never closed."
        ) from error
    return records


def _column(heading: str) -> str | None:
    return _COLUMNS.get(heading.partition("(")[0].strip(" :*#'").casefold())


def _sheet(
    header_row: int, headings: list[str], records: list[tuple[int, list[str]]], path: Path
) -> Sheet:
    columns = [_column(heading) for heading in headings]
    for column in ("topic", "word", "picture"):
        if columns.count(column) > 1:
            raise UserError(f"{path}, row {header_row}: two columns are '{column}'. Keep one.")
    if len(records) > MAX_FILLED_ROWS + 1:
        raise UserError(
            f"{path} has more than {MAX_FILLED_ROWS} filled rows. Split it into several decks."
        )
    if records and records[-1][1] != [_END]:
        raise UserError(
            f"{path}, row {records[-1][0]}: a quotation mark is never closed. Remove it."
        )
    rows = []
    for number, cells in records[:-1]:
        if {"topic", "word"} <= set(map(_column, cells)):
            continue  # The header again, where two sheets were pasted together.
        filled = [(column, cell) for column, cell in zip(columns, cells, strict=False) if cell]
        row = {name: "|".join(cell for at, cell in filled if at == name) for name in _HEADINGS}
        overflow = " ".join(cells[len(columns) :]).strip()
        if overflow or any(row.values()):
            rows.append(Row(number, overflow=overflow, **row))
    ignored = (name for name, column in zip(headings, columns, strict=True) if name and not column)
    return Sheet(header_row, tuple(ignored), tuple(rows))
