"""Splits text into rows and cells, however a spreadsheet, an editor, Quizlet or Anki saved it."""

import csv
import html
import io
import re
import unicodedata
from math import inf

from charset_normalizer import from_bytes

from voicegame.decks.sheet import MAX_FILLED_ROWS, Record, is_full_header, require_few
from voicegame.errors import UserError

BULLET = re.compile(
    r"(?:\(?[0-9]{1,3}(?:\.(?![0-9])|\))|\(?[a-z]\)|[a-z]\.(?=\s|$)|-(?![0-9])"
    r"|[*+>](?=\s|$)|\[[ x]?\]|[•·◦▪■□●○►➢✓☐\u2013\u2014\u2043\u2023\uf0a7\uf0b7])\s*"
)

_ENCODINGS = ["utf_8", "cp1252", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_DELIMITERS = ",;\t|"
# Of two that are equally common in a text, the first is its separator.
_SEPARATORS = {
    "\t": "\t", ";": ";", "|": r"\|", ",": ",", "=": "=",
    "-": r"\s[-\u2013\u2014]\s", ":": r":\s+(?=\S)",
}  # fmt: skip
_THOUSANDS = re.compile(r"[0-9]{1,3}(,[0-9]{3})+")
_DIRECTIVE = re.compile(r"#(separator|html|tags|columns|notetype|deck|guid)( column)?:(.*)|sep=.$")
# A fence, the rule under a table's headings, and bold type: lists are copied from chats too.
_MARKDOWN = re.compile(r"^```\w*$|^\|[-:| ]+$|\*\*(\w[^*\n]{0,80})\*\*", re.MULTILINE)
_ANKI_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|"}
# Added as a last row. It ends up inside another cell if a quotation mark is never closed.
_END = "\uffff"
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\u00ad\x1a\0\uffff"))


def decode(data: bytes, name: str) -> str:
    # A list of words is too unlike prose to be refused as a mess, or to be ranked by its looks.
    # Only the wide encodings, which have zeros, need that.
    ranked = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    found = min(ranked, key=lambda m: 0 in data or _ENCODINGS.index(m.encoding), default=None)
    if found is None:
        raise UserError(f"{name} is not text that can be read. Save the deck as 'CSV UTF-8'.")
    return str(found)


def cleaned(text: str) -> str:
    return unicodedata.normalize("NFC", text).translate(_INVISIBLE)


def split(text: str, name: str) -> tuple[list[Record], str]:
    """The rows that are not empty, and what separates their cells. Raises `UserError`."""
    text = re.sub(r"\r\r\n|\r\n?", "\n", cleaned(text))
    for delimiter in _DELIMITERS:
        records = _records(text, delimiter, name)
        if any(is_full_header(cells) for _, cells in records):
            return _closed(records, name), delimiter
    text = _MARKDOWN.sub(lambda found: found[1] or "", text)
    lines = text.replace("\v", "\n").replace("\u2028", "\n").split("\n")
    anki = {}
    for n, line in enumerate(lines):
        if not line.strip(" \t,;"):
            continue
        if not (directive := _DIRECTIVE.match(line.strip())):
            break
        anki[f"{directive[1]}{directive[2] or ''}"], lines[n] = (directive[3] or "").lower(), ""
    filled = [line for line in lines if line.strip()]
    require_few(len(filled) // 2, name)
    separator = _ANKI_SEPARATORS.get(anki.get("separator", "")) or _separator(filled)
    if separator not in _DELIMITERS:
        return _pairs(lines, separator), separator
    text = "\n".join(lines)
    records = _records(text, separator or "\t", name)
    if separator in "\t" and not (anki or _is_quoted(text)):
        records = _records(text, "\t", name, quotes=False)  # as Quizlet writes it
    return _without_anki(_closed(records, name), anki), separator


def _separator(lines: list[str]) -> str:
    """What at least half of the lines have, or nothing."""
    bare = [without_bullet(line.strip()) for line in lines]
    bare = ["" if _THOUSANDS.fullmatch(line) else line for line in bare]
    counts = {
        separator: sum(bool(re.search(pattern, line)) for line in bare)
        for separator, pattern in _SEPARATORS.items()
    }
    counts["\t"] = sum("\t" in line for line in lines) * 2  # no word or clue has one
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] and 2 * counts[best] >= len(lines) else ""


def without_bullet(cell: str) -> str:
    bullet = BULLET.match(cell)
    return cell[bullet.end() :] if bullet else cell


def _is_quoted(text: str) -> bool:
    """Whether a spreadsheet could have written this: its quotation marks enclose whole cells."""
    try:
        list(csv.reader(io.StringIO(text), delimiter="\t", strict=True))
    except csv.Error:
        return False
    return True


def _pairs(lines: list[str], separator: str) -> list[Record]:
    cells = (re.split(_SEPARATORS[separator], line.strip(), maxsplit=1) for line in lines)
    return [(n, [cell.strip() for cell in row]) for n, row in enumerate(cells, 1) if any(row)]


def _records(text: str, delimiter: str, name: str, quotes: bool = True) -> list[Record]:
    """Stops once there are far too many."""
    lines, records, number = io.StringIO(f"{text}\n{_END}"), list[Record](), 0
    reader = csv.reader(
        lines,
        delimiter=delimiter,
        skipinitialspace=True,
        quoting=csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE,
    )
    try:
        for number, cells in enumerate(reader, 1):
            if any(cell.strip() for cell in cells):
                records.append((number, [cell.strip() for cell in cells]))
            if len(records) > 2 * MAX_FILLED_ROWS:
                break
    except csv.Error as error:
        raise UserError(
            f"{name}, row {number + 1}: a cell is far too long. "
            "Look for a quotation mark that is never closed."
        ) from error
    return records


def _closed(records: list[Record], name: str) -> list[Record]:
    require_few((len(records) + 1) // 2, name)
    if records[-1][1] != [_END]:
        raise UserError(
            f"{name}, row {records[-1][0]}: a quotation mark is never closed. Remove it."
        )
    return records[:-1]


def _without_anki(records: list[Record], anki: dict[str, str]) -> list[Record]:
    """Leave out the columns and the markup that the top of Anki's export announces."""
    if not anki:
        return records
    own = {value.strip() for key, value in anki.items() if key.endswith(" column")}

    def plain(cell: str) -> str:
        cell = re.sub(r"\[sound:[^][]*\]", "", cell)
        if anki.get("html") == "true":
            cell = re.sub(r"<(br|/?div|/?p|/?li)\b[^<>]*>", " ", cell)
            cell = html.unescape(re.sub(r"<[^<>]*>", "", cell))
        return " ".join(cell.split())

    rows = (
        (number, [plain(cell) for n, cell in enumerate(cells, 1) if str(n) not in own])
        for number, cells in records
    )
    return [(number, cells) for number, cells in rows if any(cells)]
