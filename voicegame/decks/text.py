"""Splits text into a grid, however a spreadsheet, an editor, Quizlet or Anki saved it."""

import csv
import html
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import product, zip_longest
from statistics import fmean, mode

from voicegame.decks.cells import cut, marks_of, without_bullet, without_notes, words_in
from voicegame.decks.columns import are_headings, are_lists, is_exact_header
from voicegame.decks.grid import MAX_COLUMNS, MAX_ROWS, Grid, Line, Problem, require_few
from voicegame.decks.language import is_english, is_foreign
from voicegame.errors import UserError

Rows = Sequence[tuple[int, Sequence[str]]]  # each with its number

_DELIMITERS = {"tab": "\t", "semicolon": ";", "comma": ",", "pipe": "|"}
# These part a line once, but for the gaps between the columns of a page.
_BETWEEN = {
    "equals": r"=+>?|-+>|[→⇒\uff1d]",
    "dash": r"\s[-\u2013\u2014]+(?![0-9])|(?<![0-9])[-\u2013\u2014]+\s|(?<![0-9])[\u2013\u2014]",
    "colon": r":\s+(?=\S)|(?<![0-9]):(?=\w)|\uff1a",
    "gaps": r"\s{2,}|\s*[._…]{4,}\s*(?=\S)",
    "hyphen": r"[-/\uff0c]",
    "space": r"\s",
}
SEPARATORS = (*_DELIMITERS, *_BETWEEN, "lines", "none")
# Of those that are in equally many lines the first wins. Prose has a space after its commas.
_SIGNS = (
    ("semicolon", r";(?! )"), ("comma", r",(?! |[0-9]{3}\b)|(?<![0-9]),(?! )"), ("pipe", r"\|"),
    *list(_BETWEEN.items())[:3], ("semicolon", ";"), ("gaps", _BETWEEN["gaps"]),
)  # fmt: skip
_DIRECTIVE = re.compile(r"#(separator|html|tags|columns|notetype|deck|guid)( column)?:(.*)|sep=.$")
# A fence, a rule and bold type: lists are copied from chats too.
_MARKDOWN = re.compile(r"^```\w*$|^[-=:| ]{3,}$|\*\*(\w[^*\n]{0,80})\*\*", re.MULTILINE)
_MARKUP = re.compile(r"<br ?/?>|</\w+>|<img |&nbsp;|\[sound:")
_TAG = re.compile(r"\[sound:[^][]*\]|<(br|/?div|/?p|/?li)\b[^<>]*>|<[^<>]*>")
_STRAY_QUOTE = re.compile(r'(^|\t)"(?!([^"]|"")*"(\t|$))', re.MULTILINE)
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\u00ad\x1a\0\uffff"))
_END = "\uffff"  # as a last row, it ends up in another cell if a quotation mark is never closed
_BLANK = " \t\xa0,;"
_LONGEST_LINE = 30_000  # letters
_LONGEST_PHRASE = 3  # words, in a list that is one line without commas


def cleaned(text: str) -> str:
    return unicodedata.normalize("NFC", text).translate(_INVISIBLE)


def grid_of_text(text: str, name: str, separator: str) -> Grid:
    """Without a `separator` it is guessed. Raises `UserError`."""
    if re.search(r"\{\{c[0-9]+::", text):
        raise UserError(f"{name} has Anki's cloze notes. Export notes with a front and a back.")
    text = re.sub(r"\r\r\n|\r\n?|[\v\f\u2028]", "\n", cleaned(text))
    lines = _MARKDOWN.sub(lambda found: found[1] or "", text).split("\n")
    anki = {}
    for n, line in enumerate(lines):
        if directive := _DIRECTIVE.match(line.strip(" \xa0").rstrip("\t")):
            anki[f"{directive[1]}{directive[2] or ''}"] = (directive[3] or "").strip().lower()
            lines[n] = ""
        elif line.strip(_BLANK):
            break
    grid = _grid(list(enumerate(lines, 1)), name, separator or anki.get("separator", ""))
    own = {value for key, value in anki.items() if key.endswith(" column")}
    if not (own or anki.get("html") == "true" or _MARKUP.search(text)):
        return grid
    plain = [
        (line.number, [_plain(cell) for n, cell in enumerate(line.cells, 1) if str(n) not in own])
        for line in grid.lines
    ]
    note = Problem("markup, and Anki's sounds, pictures and tags, are left out.", warning=True)
    return replace(_of_rows(plain, grid.separator, name), notes=(note,))


def grid_of_cells(rows: Rows, name: str, separator: str) -> Grid:
    """A workbook's sheet. Its cells are split further only if all are in one column."""
    if len({n for _, cells in rows for n, cell in enumerate(cells) if cell}) > 1:
        return _of_rows(rows, "", name)
    lines = [(number, "".join(cells).replace("\n", "; ")) for number, cells in rows]
    return _grid(lines, name, separator)


def _grid(lines: Sequence[tuple[int, str]], name: str, separator: str) -> Grid:
    texts = [(number, _unwrapped(line)) for number, line in lines if line.strip(_BLANK)]
    require_few(len(texts), MAX_ROWS, "filled rows", name)
    longest = max((len(text) for _, text in texts), default=0)
    require_few(longest, _LONGEST_LINE, "letters in a row", name)
    if len(texts) == 1 and (pairs := _pairs_in(texts[0][1])):
        return _grid(list(enumerate(pairs, 1)), name, separator)
    if texts and separator not in SEPARATORS:
        separator = _guessed([line for _, line in lines if line.strip(_BLANK)])
    if separator in _DELIMITERS:
        rows = _delimited([line for _, line in lines], _DELIMITERS[separator], name)
        return _of_rows([(lines[n][0], cells) for n, cells in enumerate(rows)], separator, name)
    if separator == "lines":
        below = zip_longest(texts[::2], texts[1::2], fillvalue=(0, ""))
        return _of_rows([(n, (first, second)) for (n, first), (_, second) in below], "lines", name)
    marks = marks_of([text for _, text in texts])
    parted = _parted([text for _, text in texts], marks, separator)
    require_few(max(map(len, parted), default=0), MAX_COLUMNS, "columns", name)
    grid = map(Line, (number for number, _ in texts), map(tuple, parted), marks)
    return Grid(tuple(line for line in grid if line.filled), separator)


def _pairs_in(text: str) -> list[str]:
    """The rows of a text that runs on in pairs: "dog,Hund;cat,Katze" or "dog - Hund, cat - ..."."""
    for between, inside in ((";", "[,\t]"), *product(";,", list(_BETWEEN.values())[:3])):
        parts = cut(text, between)
        if len(parts) > 3 and all(len(cut(part, inside)) == 2 for part in parts):
            return parts
    return []


def _of_rows(rows: Rows, separator: str, name: str) -> Grid:
    rows = [(number, [cell.strip() for cell in cells]) for number, cells in rows]
    rows = [(number, cells) for number, cells in rows if any(cells)]
    filled = {n for _, cells in rows for n, cell in enumerate(cells) if cell}
    require_few(len(filled), MAX_COLUMNS, "columns", name)
    first = min(filled, default=0)
    lines = []
    for (number, cells), mark in zip(rows, marks_of([c[first] for _, c in rows]), strict=True):
        bare = *cells[:first], cells[first].removeprefix(mark), *cells[first + 1 :]
        lines.append(Line(number, bare, mark))
    return Grid(tuple(line for line in lines if line.filled), separator)


def _guessed(lines: Sequence[str]) -> str:
    """The separator of a header, or else one that at least half of the lines have."""
    for is_header, top in (
        (is_exact_header, lines),
        (are_headings, [n for n in lines[:-1][:4] if ": " not in n]),
    ):
        for separator, delimiter in _DELIMITERS.items():
            if any(is_header(line.split(delimiter)) for line in top):
                return separator
    texts = [_unwrapped(line)[:500] for line in lines[:200]]
    bare = list(map(str.removeprefix, texts, marks_of(texts)))
    for each in (bare, list(map(without_bullet, texts))):
        if 4 * sum("\t" in text for text in each) >= len(each):
            return "tab"
        plain = [without_notes(re.sub(r'"[^"]*"', "x", text), "x") for text in each]
        counts = [(name, sum(bool(re.search(sign, t)) for t in plain)) for name, sign in _SIGNS]
        separator, count = max(counts, key=lambda pair: pair[1])
        if 2 * count >= len(plain) > 1:
            return separator
    if any(re.match(r"[^,:]+: .*,.*,", text) for text in bare):
        return "colon"
    width, count = Counter(len(words_in(text)) for text in bare).most_common(1)[0]
    has_commas = fmean(len(cut(text, ", ")) > 1 for text in bare)
    if count > 3 and has_commas > (0.6 if width > 1 and count > 0.6 * len(bare) else 0.95):
        return "comma"
    if len(bare) == width == 1 and len(bare[0].split()) > _LONGEST_PHRASE:
        return "space"
    marks = {"comma": ",", "hyphen": _BETWEEN["hyphen"], "space": _BETWEEN["space"]}
    ways = {name: [cut(text, mark, 1) for text in bare] for name, mark in marks.items()}
    ways["lines"] = [bare[n : n + 2] for n in range(0, len(bare), 2)]
    for separator, pairs in ways.items():
        if _are_translations(pairs):
            return separator
    has_tabs = any(line.startswith("\t") for line in lines) or "\t" in "".join(bare)
    return "tab" if has_tabs else "none"


def _are_translations(rows: Sequence[Sequence[str]]) -> bool:
    """Whether most have two cells, with English always on one side and another language beside."""
    pairs = [[without_notes(cell).strip() for cell in row] for row in rows if len(row) == 2]
    return any(
        sum(len(p[n]) > 2 and is_english(p[n]) and is_foreign(p[1 - n]) for p in pairs)
        > 0.55 * max(4, len(rows))
        for n in (0, 1)
    )


def _unwrapped(line: str) -> str:
    """As a spreadsheet shows a row with one cell."""
    text = line.strip(_BLANK)
    return text[1:-1] if re.fullmatch(r'"[^"]*"', text) else text


def _parted(texts: Sequence[str], marks: Sequence[str], separator: str) -> list[list[str]]:
    bare = list(map(str.removeprefix, texts, marks))
    if separator == "none" or not texts:
        return [[text] for text in bare]
    pattern, most = _BETWEEN[separator], None if separator == "gaps" or len(texts) == 1 else 1
    if separator == "dash" and fmean(len(cut(text, pattern)) > 2 for text in bare) > 0.8:
        pattern, most = rf"\s*(?:{pattern})\s*|\s{{3,}}|\t", None  # a table, and not pairs
    # Nobody types one separator throughout, so a line without it may have another.
    patterns = (pattern, "\t", *list(_BETWEEN.values())[:3])
    rows = []
    for text, whole in zip(bare, map(without_bullet, texts), strict=True):
        tries = (cut(each, between, most) for each in (text, whole) for between in patterns)
        rows.append(next((cells for cells in tries if len(cells) > 1), [text]))
    # In "Pets: dog, cat, fish", a line with no topic goes on with the words.
    if are_lists([cells[1] for cells in rows if len(cells) == 2]):
        return [["", *cells] if len(cells) == 1 and "," in cells[0] else cells for cells in rows]
    return rows


def _delimited(lines: Sequence[str], delimiter: str, name: str) -> list[list[str]]:
    if delimiter == "," and not any('"' in line for line in lines):
        return _at_commas(lines)
    if delimiter == "\t" and all(re.fullmatch(r"[^\t]+\t+[^\t]+|[^\t]*", line) for line in lines):
        lines = [re.sub("\t+", "\t", line) for line in lines]  # typed, to line the clues up
    text, rows = "\n".join([*lines, _END]), list[list[str]]()
    is_quizlet = delimiter == "\t" and _STRAY_QUOTE.search(text)  # it quotes no cell
    reader = csv.reader(
        io.StringIO(text),
        delimiter=delimiter,
        skipinitialspace=True,
        quoting=csv.QUOTE_NONE if is_quizlet else csv.QUOTE_MINIMAL,
    )
    try:
        rows.extend(reader)
    except csv.Error:  # a cell is far too long
        rows.append([])
    if rows[-1] != [_END]:
        raise UserError(f"{name}, row {len(rows)}: a quotation mark is never closed. Remove it.")
    return rows[:-1]


def _at_commas(lines: Sequence[str]) -> list[list[str]]:
    """Typed text may have commas inside cells: in brackets, or the only ones before a space."""
    tight, loose = ([cut(line, comma) for line in lines] for comma in (",(?! )", ","))
    usual, all_told = (mode([len(c) for c in each if any(c)] or [1]) for each in (tight, loose))
    if usual == 1 and all_told == 2:
        return [cut(line, ",", 1) for line in lines]
    return [own if len(own) == usual > 1 else more for own, more in zip(tight, loose, strict=True)]


def _plain(cell: str) -> str:
    return " ".join(html.unescape(_TAG.sub(lambda tag: " " * bool(tag[1]), cell)).split())
