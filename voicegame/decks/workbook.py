"""Reads the sheets of an .xlsx or .ods file.

Calamine unpacks whatever it is given, and keeps a sheet as a full rectangle, so that one far cell
would take all memory. It therefore gets only parts that have been measured.
"""

import datetime
import io
import re
import zipfile
import zlib
from xml.parsers import expat

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from voicegame.decks.sheet import Record
from voicegame.decks.text import cleaned
from voicegame.errors import UserError

MAX_UNPACKED_BYTES = 4_000_000
MAX_SHEETS = 30
MAX_ROW, MAX_COLUMN = 2000, 52

_MAX_PARTS = 1000
_MAX_ELEMENTS = 150_000
_MAX_LETTERS = 1_000_000
_NEEDED = re.compile(
    r"mimetype|content\.xml|META-INF/manifest\.xml|(xl/)?_rels/.*|xl/(worksheets/)?[^/]*\.xml",
    re.IGNORECASE,
)
_PLACE = re.compile(r"([A-Z]+)([0-9]+)", re.IGNORECASE)
_SMALLER = "Copy just the cards into a new workbook."


class _TooBig(Exception):
    """With the rest of a sentence that begins with the file's name."""


def read_workbook(data: bytes, name: str) -> dict[str, list[Record]]:
    """The visible sheets that are not empty, by name. Raises `UserError`."""
    try:
        book = CalamineWorkbook.from_filelike(_measured(data, name))
        if len(book.sheet_names) > MAX_SHEETS:
            raise _TooBig(f"has more than {MAX_SHEETS} sheets")
        shown = (s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible)
        grids = {s: book.get_sheet_by_name(s).to_python(skip_empty_area=False) for s in shown}
        if sum(len(str(c)) for grid in grids.values() for row in grid for c in row) > _MAX_LETTERS:
            raise _TooBig("has too much text")
    except _TooBig as error:
        raise UserError(f"{name} {error}. {_SMALLER}") from None
    except (
        *(CalamineError, zipfile.BadZipFile, zlib.error, expat.ExpatError),
        *(EOFError, LookupError, OSError, RuntimeError, ValueError),
    ) as error:
        raise UserError(
            f"{name} is damaged, or has a password. Save it again as .xlsx, without one."
        ) from error
    sheets = {}
    for sheet, grid in grids.items():
        rows = enumerate(([_text(cell) for cell in row] for row in grid), 1)
        if records := [(number, cells) for number, cells in rows if any(cells)]:
            sheets[sheet] = records
    return sheets


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.12g}"
    if isinstance(cell, datetime.datetime):
        cell = cell.date()
    return cleaned(str(cell)).strip()


def _measured(data: bytes, name: str) -> io.BytesIO:
    """The workbook packed again, with only the parts that hold its cells."""
    packed, extent = io.BytesIO(), _Extent()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(packed, "w") as copy:
        if len(source.filelist) > _MAX_PARTS:
            raise _TooBig("has too many parts")
        names = dict.fromkeys(filter(_NEEDED.fullmatch, source.namelist()))
        parts = [source.getinfo(each) for each in names]
        if "mimetype" in names:
            with source.open("mimetype") as file:
                is_workbook = b"spreadsheet" in file.read(100)
        else:
            is_workbook = "xl/workbook.xml" in names
        if not is_workbook:
            raise UserError(
                f"{name} is a document or an archive, but no .xlsx or .ods workbook. "
                "Open it, copy the words, and choose 'Paste a list' under Decks."
            )
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise _TooBig(f"unpacks to more than {MAX_UNPACKED_BYTES // 10**6} MB")
        for part in parts:
            with source.open(part) as file:
                content = file.read(part.file_size)  # never more than it declares
            if part.filename != "mimetype":
                extent.measure(content)
            copy.writestr(part.filename, content)
    packed.seek(0)
    return packed


class _Extent:
    """Follows the cells of either format, and raises `_TooBig` at a filled one that is too far."""

    def __init__(self) -> None:
        self._row = self._column = self._elements = self._repeated = 0

    def measure(self, xml: bytes) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._element
        parser.Parse(xml, True)

    def _element(self, tag: str, attributes: dict[str, str]) -> None:
        self._elements += 1
        if self._elements > _MAX_ELEMENTS:
            raise _TooBig("has too many cells")
        tag, filled = tag.rpartition(":")[2], False
        if tag == "c":
            place = _PLACE.fullmatch(attributes.get("r", ""))
            self._column += 1
            if place:
                letters = enumerate(reversed(place[1][:4].upper()))
                self._column = sum((ord(letter) - 64) * 26**n for n, letter in letters)
                self._row = int(place[2])
        elif tag in ("v", "is"):
            filled = True
        elif tag == "row":
            self._row, self._column = int(attributes.get("r", self._row + 1)), 0
        elif tag == "table-row":
            self._row += abs(int(attributes.get("table:number-rows-repeated", 1)))
            self._column = 0
        elif tag in ("table-cell", "covered-table-cell"):
            self._column += abs(int(attributes.get("table:number-columns-repeated", 1)))
            filled = any(key.startswith("office:") or key == "table:formula" for key in attributes)
        elif tag == "s":  # a run of spaces
            self._repeated += abs(int(attributes.get("text:c", 1)))
        elif tag in ("table", "sheetData"):
            self._row = 0
        if self._repeated > _MAX_LETTERS:
            raise _TooBig("has too much text")
        if filled and (self._row > MAX_ROW or self._column > MAX_COLUMN):
            raise _TooBig(f"has a filled cell beyond row {MAX_ROW} or column {MAX_COLUMN}")
