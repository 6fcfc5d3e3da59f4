"""What is inside a cell: its numbering, its notes, and several names or words."""

import re
import tomllib
from collections.abc import Sequence
from itertools import pairwise

from voicegame.assets import ASSETS

HEADINGS = tomllib.loads((ASSETS / "lists" / "headings.toml").read_text(encoding="utf-8"))
REMARK, SECTION, TITLE = (
    re.compile(HEADINGS[key], re.VERBOSE | re.IGNORECASE) for key in ("remark", "section", "title")
)

_BULLET = re.compile(
    r"(?:\(?[0-9]{1,3}(?:\.(?![0-9])[-)]?|\))|\(?[a-z]\)|[a-z]\.(?=\s|$)|-(?![-0-9])|[*+>](?=\s|$)"
    r"|\[[ x]?\]|o\t|[•·◦▪■□●○►➢✓✔☐★→\u2013\u2014\u2043\u2023\uf020-\uf0ff])\s*"
)
_LETTER = re.compile(r"\(?([A-Z]{1,2}|[IVX]+|[ivx]+)[.)](?:\s+|$)")
_BARE_NUMBER = re.compile(r"([0-9]{1,3})(?:\s*[-:]\s*|\s+)(?=[^\W\d]\D*$)")
# Brackets, a pronunciation, a dictionary's "somebody" and "something", and a part of speech.
_NOTE = re.compile(
    r"\([^()]*\)|\[[^][]*\]|(?<=\s)/[^/\s][^/]*/(?!\w)"
    r"|/?\bs\.?(?:b|th)\b\.?(?:'s)?|\s(?:n|v|adj|adv)\.$"
)
_COMMA = r",(?![0-9]{3}\b)|(?<![0-9]),"
_BETWEEN_NAMES = r"[|;\n]|(?<![0-9])/|/(?![0-9])"
_BETWEEN_WORDS = r"[;\t\n•\u3001\uff0c]|\s(?=[0-9]+[.)]\s)"
_CLAUSE = re.compile(r"(i|you|he|she|it|we|they|that|what|how|let)['\u2019 ]")
_ORDER = re.compile(r" .* | (up|down|in|out|on|off|here|there|me|again|now)$")


def heading(cell: str) -> str:
    """As `HEADINGS` would have it."""
    return cell.partition("(")[0].strip(" :*#'\"\xa0[]-=").casefold()


def names_a_topic(text: str) -> bool:
    return heading(text) in HEADINGS["topics"] or bool(SECTION.search(text))


def case_of(text: str) -> int:
    """2 for capitals, 1 for a capital at the start, and else 0."""
    return 2 if text.isupper() and len(text) > 3 else int(text.lstrip("#*[-= ")[:1].isupper())


def without_bullet(text: str) -> str:
    bullet = _BULLET.match(text)
    return text[bullet.end() :] if bullet else text


def marks_of(texts: Sequence[str]) -> list[str]:
    """The bullet of each, or "". Capitals and bare numbers are one only if they count the rows."""
    patterns = [_BULLET]
    letters = {mark[1].upper() for text in texts if (mark := _LETTER.match(text))}
    if letters >= {"A", "B"} or letters >= {"I", "II"}:
        patterns.insert(0, _LETTER)
    numbered = [mark for text in texts if (mark := _BARE_NUMBER.match(text))]
    different = {mark.string[mark.end() :] for mark in numbered}  # not "1 o'clock", "2 o'clock"
    if 2 * len(different) > len(texts) and counts_up([mark[1] for mark in numbered]):
        patterns.append(_BARE_NUMBER)
    return [next((m[0] for each in patterns if (m := each.match(text))), "") for text in texts]


def counts_up(cells: Sequence[str]) -> bool:
    """Whether these number the rows of a list, which may begin again or skip a few."""
    bare = (cell.rstrip(".)") for cell in cells)
    numbers = [int(cell) if re.fullmatch("[0-9]{1,4}", cell) else -9 for cell in bare]
    steps = [after == before + 1 for before, after in pairwise(numbers) if after != 1]
    return len(steps) > 1 and sum(steps) > 0.7 * len(steps)


def without_notes(text: str, instead: str = "") -> str:
    return _NOTE.sub(instead, text)


def cut(text: str, separator: str, most: int | None = None) -> list[str]:
    """The parts between matches of a pattern, of which those inside a note do not count."""
    masked = _NOTE.sub(lambda note: "x" * len(note[0]), text)
    spans = [found.span() for found in re.finditer(separator, masked)][:most]
    edges = pairwise([(0, 0), *spans, (len(text), 0)])
    return [text[start:end].strip() for (_, start), (end, _) in edges]


def names_in(cell: str) -> list[str]:
    """The names of one card: two in "sofa, couch", and one in "Yes, please"."""
    return [name for part in cut(cell, _BETWEEN_NAMES) for name in _at_commas(part)]


def words_in(cell: str, among_lists: bool = False) -> list[str]:
    """The words of a list that runs on, each for a card of its own.

    `among_lists`, "Hello, goodbye" is two words like those of the other rows, and no phrase.
    """
    parts = cut(cell, _BETWEEN_WORDS)
    split = (cut(part, _COMMA) if among_lists else _at_commas(part) for part in parts)
    words = [word for each in split for word in each if word]
    if len(words) > 2:
        words[-1] = words[-1].removeprefix("and ")
    return words


def _at_commas(text: str) -> list[str]:
    """The parts between commas, or all of a phrase such as "Sit down, please"."""
    parts = cut(text, _COMMA)
    if ", " not in text or not all(parts) or len(parts) > 3:
        return parts
    bare = [part.lower().strip(" .!?") for part in parts]
    are_talk = [part in HEADINGS["talk"] or bool(_CLAUSE.match(part)) for part in bare]
    is_capital = text[:1].isupper()
    if len(parts) == 3:
        return [text] if is_capital and (sum(are_talk) > 1 or text.endswith("!")) else parts
    is_sentence = is_capital and (text.endswith(".") or bool(_ORDER.search(parts[0])))
    return [text] if any(are_talk) or is_sentence or text.endswith(("!", "?")) else parts
