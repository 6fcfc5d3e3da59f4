"""The ways to read rows that have no header: a list of words, or columns of words and clues."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise
from statistics import fmean

from voicegame.decks.pictures import names_a_picture
from voicegame.decks.sheet import LOOSE_HEADINGS, Problem, Record, Row, Sheet, heading, quoted
from voicegame.decks.text import without_bullet
from voicegame.match.pronunciation import pronunciation
from voicegame.match.spoken import in_words

# These head a column without saying whether it is to be shouted.
_HEADINGS = {
    "", "no", "no.", "nr", "number", "term", "terms", "front", "back", "answer", "word", "words",
    "vocabulary", "spelling", "spellings", "example", "sentence", "notes", *LOOSE_HEADINGS["clue"],
}  # fmt: skip
_TITLE = re.compile(
    r"\b(spellings?|vocab(ulary)?|words|word ?list)\b.|.\b(spellings?|vocab(ulary)?|words)\b"
    r"|\b(week|unit|lesson|list|year|grade|class|chapter|term) *[0-9]",
    re.IGNORECASE,
)
_BETWEEN_WORDS = re.compile(r"[;\t\n•\u3001\uff0c]|,(?![0-9]{3}\b)|(?<![0-9]),|\s(?=[0-9]+[.)]\s)")
_BARE_NUMBER = re.compile(r"([0-9]{1,3})\s*[-:]?\s+(?=[^\W\d])")
_LONGEST_CALL = 3  # words
_MOST_COLUMNS = 3  # that are tried as the words
_CLEAR_LEAD = 0.35  # in the share of a column that is English and short


def readings(records: list[Record], separator: str) -> list[Sheet]:
    """The likeliest first. A workbook's `separator` is a tab."""
    title, records, notes = _under_title(records, separator)
    columns, numbered = _columns(records), list[Sheet]()
    kept = set(columns)
    if _is_numbered(columns):
        numbered = [replace(sheet, likely=False) for sheet in _as_table(records, columns)][:1]
        kept.remove(min(columns))
    # A column that says the same on every row is a remark.
    kept = {n for n in kept if not _is_constant(columns[n])} or kept
    if kept != set(columns):
        columns = {place: column for place, column in columns.items() if place in kept}
        records = [(n, [cell * (at in kept) for at, cell in enumerate(row)]) for n, row in records]
    as_list = _as_list(records)
    sheets = [as_list]
    after_topics = separator == "," and all(": " in cells[0] for _, cells in records)
    if len(columns) > 1 and len(records) > 2 and not after_topics:
        tables = list(_as_table(records, columns))
        running_text = separator in ",;" and len(columns) > 2
        only_words = len(tables) > 1 and all(sheet.likely for sheet in tables)
        if only_words and running_text:
            sheets += [replace(sheet, likely=False) for sheet in tables]
        elif tables:
            sheets = [*tables, replace(as_list, likely=only_words)]
        if only_words and len(columns) > 2:
            sheets.append(replace(_by_column(records, columns), likely=not running_text))
    sheets = sorted(sheets + numbered, key=lambda sheet: not sheet.likely)
    return [replace(sheet, title=title, notes=(*notes, *sheet.notes)) for sheet in sheets]


def _under_title(records: list[Record], separator: str) -> tuple[str, list[Record], list[Problem]]:
    """The title, what is left below it and any headings, and a warning of each row taken away."""
    title, notes = "", list[Problem]()
    while len(records) > 1 and len(notes) < 4:
        (number, cells), below = records[0], records[1:]
        filled = [cell for cell in cells if cell]
        widths = [sum(map(bool, row)) for _, row in below]
        gaps = [after - before > 1 for (before, _), (after, _) in pairwise(records)]
        # One or two lines, and then the only empty one.
        set_off = len(gaps) > 3 and sum(gaps) == sum(gaps[:2]) == 1 and len(filled) < 3
        set_off = set_off and " " in filled[0] and without_bullet(filled[0]) == filled[0]
        over_columns = len(filled) == 1 and min(widths[2:] or widths) > 1 and separator != ""
        is_title = set_off or over_columns or (len(filled) == 1 and _TITLE.search(filled[0]))
        if filled[0].endswith(":") and any(row[0].endswith(":") for _, row in below):
            break  # the first of several topics
        if len(filled) == 1:
            is_heading = heading(filled[0]) in ("word", "words", "spellings", "vocabulary")
        else:
            is_heading = all(heading(cell) in _HEADINGS for cell in filled)
        if not (is_title or is_heading):
            break
        text = " ".join(filled)
        title = title or ("" if is_heading else text.strip(" :#"))
        message = f"{quoted(text)} is taken as a heading, and is no card."
        notes.append(Problem(message, number, warning=True))
        records = below
    return title, records, notes


def _columns(records: list[Record]) -> dict[int, list[str]]:
    """The filled columns by their place, without bullets."""
    columns: dict[int, list[str]] = {}
    for place in sorted({n for _, cells in records for n, cell in enumerate(cells) if cell})[:20]:
        column = [cells[place] if place < len(cells) else "" for _, cells in records]
        columns[place] = column if columns else [without_bullet(cell) for cell in column]
    return {place: column for place, column in columns.items() if any(column)}


def _is_numbered(columns: dict[int, list[str]]) -> bool:
    """Whether the first column only counts the rows, and has no answers to the second."""
    if len(columns) < 2:
        return False
    first, second, *_ = columns.values()
    spelt_out = any(in_words(a[:9]) == b.lower() for a, b in zip(first, second, strict=True) if a)
    return _counts(first) and not spelt_out and not any(map(_is_sum, second))


def _is_constant(column: list[str]) -> bool:
    return len(column) > 4 and all(column) and len(set(column[1:])) == 1


def _counts(cells: list[str]) -> bool:
    numbers = [int(cell) if re.fullmatch("[0-9]{1,4}", cell) else -9 for cell in cells if cell]
    return len(numbers) > 1 and all(after == before + 1 for before, after in pairwise(numbers))


def _is_sum(cell: str) -> bool:
    return bool(re.search(r"[0-9]\s*[-+*/x:\u00d7÷\u2212]\s*[0-9]", cell))


def _as_list(records: list[Record]) -> Sheet:
    """Every cell is a word. A line that ends in a colon, or lacks the bullet, names a topic."""
    lines = [(number, "\t".join(filter(None, cells))) for number, cells in records]
    marked = [without_bullet(line) != line for _, line in lines]
    numbers = [_BARE_NUMBER.match(line) for _, line in lines]
    counted = all(numbers) and _counts([number[1] for number in numbers if number])
    rows, topic = [], ""
    for (number, line), has_mark, bare in zip(lines, marked, numbers, strict=True):
        line = line[bare.end() :] if counted and bare else line
        start, colon, rest = line.partition(":")
        if colon and not (start[-1:].isdigit() and rest[:1].isdigit()):
            topic, line = without_bullet(start).strip(" #"), rest
        elif line.startswith("#") or (not has_mark and fmean(marked) >= 0.7):
            topic, line = line.strip(" #"), ""
        words = [without_bullet(part.strip()) for part in _BETWEEN_WORDS.split(line)]
        if len(lines) == len(words) == 1 and len(line.split()) > _LONGEST_CALL:
            words = line.split()
        elif len(words) > 2:
            words[-1] = words[-1].removeprefix("and ")
        rows += [Row(number, word, topic) for word in words if word]
    topics = list(dict.fromkeys(row.topic for row in rows))
    rows = [replace(row, topic=(row.topic or "Others") * (len(topics) > 1)) for row in rows]
    return Sheet("list", "Each one is a word to shout", tuple(rows))


def _as_table(records: list[Record], columns: dict[int, list[str]]) -> Iterator[Sheet]:
    """A reading for each column that could be the words. The next one has their clues."""
    texts, fixed = dict(columns), {}
    for n, (place, column) in enumerate(columns.items()):
        filled = [cell for cell in column if cell]
        if "picture" not in fixed and fmean(map(names_a_picture, filled)) > 0.5:
            fixed["picture"] = texts.pop(place)
        elif "topic" not in fixed and n < 2 and len(texts) > 1 and _are_topics(column, n == 0):
            fixed["topic"] = texts.pop(place)
    tried = list(texts)[:_MOST_COLUMNS]
    shares = {place: _share_of_calls(texts[place]) for place in tried}
    fullest = max((sum(map(bool, texts[place])) for place in tried), default=0)
    for place in tried:
        fields = {**fixed, "word": texts[place]}
        about = f"Shout column {list(columns).index(place) + 1}"
        for other in [each for each in tried if each != place][:1]:
            few = "topic" in fixed and 2 * sum(map(bool, texts[other])) <= fullest
            fields["also" if few else "clue"] = texts[other]
            about += "" if few else f"; column {list(columns).index(other) + 1} is the clue"
        rows = [
            Row(number, **{name: column[n] for name, column in fields.items()})
            for n, (number, _) in enumerate(records)
        ]
        likely = shares[place] > max(shares.values()) - _CLEAR_LEAD
        yield Sheet(f"column {place + 1}", about, tuple(rows), likely=likely)


def _are_topics(column: list[str], is_first: bool) -> bool:
    """A few names: repeated, or on the left and written only where they change."""
    filled = [cell for cell in column if cell]
    if 2.5 * len(set(filled)) > len(column):
        return False
    if any(cell.isdigit() for cell in filled):  # the answers to sums repeat too, but not in runs
        return is_first and len(list(groupby(filled))) == len(set(filled))
    return is_first or all(column)


def _share_of_calls(column: list[str]) -> float:
    def is_call(cell: str) -> bool:
        name = re.split(r"[|;,/(]", cell[:80])[0].strip(" .!?")
        short = 0 < len(name.split()) <= _LONGEST_CALL
        return short and '"' not in name and not _is_sum(name) and pronunciation(name) is not None

    return fmean(map(is_call, column))


def _by_column(records: list[Record], columns: dict[int, list[str]]) -> Sheet:
    rows = (
        Row(number, word, column[0])
        for column in columns.values()
        for (number, _), word in zip(records[1:], column[1:], strict=True)
        if word
    )
    return Sheet("topics on top", "The top row has the topics", tuple(rows))
