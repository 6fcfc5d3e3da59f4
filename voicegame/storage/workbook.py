"""Saves tables as an .xlsx workbook. Unlike CSV, it can say of each cell that it is text."""

import io
import re
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from voicegame.errors import UserError
from voicegame.storage.export import printable
from voicegame.storage.folders import reports_dir

if TYPE_CHECKING:
    from openpyxl.worksheet.worksheet import Worksheet

Cell = str | int | float | None
Table = Sequence[Sequence[Cell]]  # the first row is its header

_NOT_IN_A_FILE_NAME = re.compile(r'[\\/:*?"<>|]')
_LONGEST_NAME = 60  # letters, of up to four bytes each
_COLUMN_WIDTHS = (9, 40)  # letters


def save_workbook(name: str, sheets: Mapping[str, Table]) -> Path:
    """Write it among the reports, over no other file, and return its path. Raises `UserError`."""
    stem = _NOT_IN_A_FILE_NAME.sub(" ", printable(name))[:_LONGEST_NAME].strip(" .…")
    folder = reports_dir()
    paths = (folder / (f"{stem} ({n}).xlsx" if n > 1 else f"{stem}.xlsx") for n in count(1))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path = next(each for each in paths if not each.exists())
        _write(path, _packed(sheets))
    except OSError as error:
        raise UserError(
            f"Could not save in {folder}: {error.strerror}. "
            "Make room there or allow writing, and save again."
        ) from error
    return path


def _write(path: Path, content: bytes) -> None:
    path.touch(exist_ok=False)
    try:
        path.write_bytes(content)
    except OSError:
        path.unlink()  # half a workbook opens nowhere
        raise


def _packed(sheets: Mapping[str, Table]) -> bytes:
    from openpyxl import Workbook  # slow to load

    book = Workbook()
    book.remove(book.worksheets[0])
    for title, table in sheets.items():
        _fill(book.create_sheet(title), table)
    packed = io.BytesIO()
    book.save(packed)
    return packed.getvalue()


def _fill(sheet: "Worksheet", table: Table) -> None:
    from openpyxl.styles import Font

    for row in table:
        sheet.append([printable(value) if isinstance(value, str) else value for value in row])
    for column in sheet.iter_cols():
        column[0].font = Font(bold=True)
        for cell in column:
            if isinstance(cell.value, str):
                cell.data_type = "s"  # or "=1+1" would be a formula
                cell.number_format = "@"  # which keeps it text when it is edited
            elif isinstance(cell.value, float):
                cell.value = round(cell.value, 3)
                cell.number_format = "0.00"
        letters = max(len(cell.value) for cell in column if isinstance(cell.value, str))
        narrowest, widest = _COLUMN_WIDTHS
        width = min(max(letters + 2, narrowest), widest)
        sheet.column_dimensions[column[0].coordinate.removesuffix("1")].width = width
    sheet.freeze_panes = "B2"
