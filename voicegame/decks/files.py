"""Reads a file, or a pasted text, as a sheet of cards."""

import re
from dataclasses import replace
from pathlib import Path

from voicegame.decks.grid import UNCLEAR, Choices, Problem, quoted
from voicegame.decks.sheet import Sheet, sheet_of
from voicegame.decks.text import grid_of_cells, grid_of_text
from voicegame.errors import UserError

MAX_TEXT_BYTES = 1_000_000
MAX_WORKBOOK_BYTES = 10_000_000
SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".ods")

# What editors and spreadsheets save. Among rarer ones, a short list is often mistaken.
_ENCODINGS = (
    "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1250", "cp1251",
    "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp874", "cp932", "cp949", "gb18030",
    "big5", "mac-roman", "koi8-r", "cp850", "cp866", "iso8859-2",
)  # fmt: skip
_ZIP = b"PK\x03\x04"
_PASTE = "Open it, copy the words, and choose 'Paste a list' under Decks."
_OTHER_KINDS = {
    rb"\xd0\xcf\x11\xe0": "is in an old Office format, or has a password. Save it as .xlsx.",
    rb"%PDF-|\{\\rtf|(\xef\xbb\xbf)?\s*<(?i:!doctype|html|\?xml|svg)": f"is a document. {_PASTE}",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF|....ftyp": "is a picture or a recording, not a list.",
}
_FEWEST_IN_A_RIVAL = 5  # a few notes on a sheet of their own are no rival to the list


def read_file(path: Path, choices: Choices) -> Sheet:
    """Raises `UserError` for a file that is no list at all."""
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
    if is_workbook:
        return _read_workbook(data, name, choices)
    import chardet  # slow to load

    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=limit)["encoding"]
    if encoding is None:
        raise UserError(f"{name} is not text that can be read. Save the deck as 'CSV UTF-8'.")
    sheet = read_text(data.decode(encoding, "replace"), name, choices)
    if encoding.lower().startswith(("ascii", "utf")):
        return sheet
    advice = "If letters are wrong, use Save As and choose 'CSV UTF-8', or the encoding UTF-8."
    note = Problem(f"the file's encoding was guessed to be {encoding}. {advice}", warning=True)
    return replace(sheet, remarks=(note, *sheet.remarks))


def read_text(text: str, name: str, choices: Choices) -> Sheet:
    if len(text) > MAX_TEXT_BYTES:
        raise UserError(f"{name} is too long. Copy just the words.")
    grid = grid_of_text(text, name, choices.separator)
    if not grid.lines:
        raise _no_words(name)
    return sheet_of(grid, choices)


def _read_workbook(data: bytes, name: str, choices: Choices) -> Sheet:
    """The chosen sheet, or else the one with the most cards."""
    from voicegame.decks.workbook import read_workbook  # openpyxl is slow to load

    pages, hidden = read_workbook(data, name)
    sheets = {}
    for page, rows in pages.items():
        own = choices if choices.sheet == page or len(pages) == 1 else Choices()
        if (grid := grid_of_cells(rows, name, own.separator)).lines:
            sheets[page] = sheet_of(grid, own)
    if not sheets:
        raise _no_words(name)
    sizes = {page: len(sheet.rows) for page, sheet in sheets.items()}
    read = choices.sheet if choices.sheet in sheets else max(sizes, key=sizes.__getitem__)
    notes = [Problem(f"the hidden sheet {quoted(p)} is not read.", warning=True) for p in hidden]
    for page in (page for page in sheets if page != read):
        message = f"the sheet {quoted(page)} is not read, only {quoted(read)}."
        if read != choices.sheet and sizes[page] >= min(sizes[read], _FEWEST_IN_A_RIVAL):
            advice = "Choose one under Decks in the game, or keep one sheet."
            notes.append(Problem(f"{message} {advice}", label=UNCLEAR))
        else:
            notes.append(Problem(message, warning=True))
    sheet = sheets[read]
    return replace(sheet, remarks=(*notes, *sheet.remarks), name=read, names=tuple(sheets))


def _no_words(name: str) -> UserError:
    return UserError(f"{name} has no words in it. Write one on each line.")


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
