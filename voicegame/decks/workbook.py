"""Reads the sheets of an .xlsx or .ods file, with each cell as the spreadsheet shows it."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from xml.etree import ElementTree

import openpyxl
from xlfmt import format_value

from voicegame.decks.grid import MAX_ROWS
from voicegame.decks.text import Rows, cleaned
from voicegame.errors import UserError

MAX_UNPACKED_BYTES = 4_000_000
MAX_SHEETS = 30

_MAX_CELLS = 1_000_000  # with the empty ones before a filled one, and one more for each letter
_MAX_FILLED_CELLS = 75_000  # counted in the bytes, since openpyxl would take seconds
_NEEDED = re.compile(r"content\.xml|\[Content_Types\]\.xml|xl/(_rels/.*|(worksheets/)?[^/]*\.xml)")
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"

Page = tuple[str, bool, Iterable[tuple[int, Sequence[str]]]]  # its name, if it is shown, its rows

warnings.filterwarnings("ignore", module="openpyxl")  # of styles and features that it lacks


def read_workbook(data: bytes, name: str) -> tuple[dict[str, Rows], list[str]]:
    """The sheets that are shown and not empty, and the names of hidden ones. Raises `UserError`."""
    shown, hidden, size = dict[str, Rows](), [], 0
    try:
        parts = _parts(data, name)
        filled = sum(part.count(b"</c>") for part in parts.values())
        _require(filled <= _MAX_FILLED_CELLS, f"{name} has too many cells.")
        pages = list(_ods(parts["content.xml"]) if "content.xml" in parts else _xlsx(parts))
        _require(len(pages) <= MAX_SHEETS, f"{name} has more than {MAX_SHEETS} sheets.")
        for sheet, is_shown, rows in pages:
            hidden += [sheet] * (not is_shown)
            kept = []
            for number, cells in rows if is_shown else ():
                size += len(cells) + sum(map(len, cells))
                _require(size <= _MAX_CELLS, f"{name} has too many cells.")
                if any(cells := [cleaned(cell).strip() for cell in cells]):
                    _require(number <= MAX_ROWS, f"{name} has a filled cell beyond row {MAX_ROWS}.")
                    kept.append((number, cells))
            if kept:
                shown[sheet] = kept
    except UserError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged part
        raise UserError(
            f"{name} is damaged, or has a password. Save it again as .xlsx, without one."
        ) from error
    return shown, hidden


def _require(is_small: bool, trouble: str) -> None:
    if not is_small:
        raise UserError(f"{trouble} Copy just the cards into a new workbook.")


def _parts(data: bytes, name: str) -> dict[str, bytes]:
    """Those that hold the cells, if they are small enough to unpack."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = archive.namelist()
        if any(each.startswith("collection.anki") for each in names):
            raise UserError(f"{name} is Anki's own package. Export it as 'Notes in Plain Text'.")
        kind = archive.open("mimetype").read(100) if "mimetype" in names else b""
        if b"spreadsheet" not in kind and "xl/workbook.xml" not in names:
            raise UserError(
                f"{name} is a document or an archive, but no .xlsx or .ods workbook. "
                "Open it, copy the words, and choose 'Paste a list' under Decks."
            )
        sizes = {each: archive.getinfo(each).file_size for each in names if _NEEDED.fullmatch(each)}
        trouble = f"{name} unpacks to more than {MAX_UNPACKED_BYTES // 10**6} MB."
        _require(sum(sizes.values()) <= MAX_UNPACKED_BYTES, trouble)
        return {each: archive.open(each).read(size) for each, size in sizes.items()}


def _xlsx(parts: dict[str, bytes]) -> Iterator[Page]:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    book = openpyxl.load_workbook(packed, read_only=True, data_only=True, keep_links=False)
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # some programs declare too few cells, and others billions
        rows = (
            (number, ["" if c.value is None else _shown(c.value, c.number_format) for c in cells])
            for number, cells in enumerate(sheet.iter_rows(), 1)
            if cells
        )
        yield sheet.title, sheet.sheet_state == "visible", rows


def _shown(value: object, number_format: str) -> str:
    if isinstance(value, str | datetime.timedelta):
        return str(value)
    return " ".join(format_value(value, number_format).split()) or str(value)


def _ods(content: bytes) -> Iterator[Page]:
    """Such a file holds the text that is shown."""
    root = ElementTree.fromstring(content)
    hidden = {
        style.get(f"{_STYLE}name")
        for style in root.iter(f"{_STYLE}style")
        if any(part.get(f"{_TABLE}display") == "false" for part in style)
    }
    for table in root.iter(f"{_TABLE}table"):
        is_shown = table.get(f"{_TABLE}style-name", "") not in hidden
        yield table.get(f"{_TABLE}name", ""), is_shown, _ods_rows(table)


def _ods_rows(table: ElementTree.Element) -> Iterator[tuple[int, list[str]]]:
    for space in table.iterfind(".//{*}s"):
        space.text = " "
    number = 1
    for row in table.iter(f"{_TABLE}table-row"):
        cells, place = list[str](), 0
        for cell in row:
            text = "\n".join("".join(each.itertext()) for each in cell.iterfind("{*}p"))
            repeats = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            if text:
                _require(place + repeats <= _MAX_CELLS, "A sheet has too many cells.")
                cells += [""] * (place - len(cells)) + [text] * repeats
            place += repeats
        repeats = int(row.get(f"{_TABLE}number-rows-repeated", 1))
        yield from ((number + n, cells) for n in range(repeats if cells else 0))
        number += repeats
