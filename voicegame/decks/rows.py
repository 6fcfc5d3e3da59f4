"""Guesses which rows of a grid are cards, which name a topic, and which are to be skipped."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile
from statistics import fmean, median_low, mode

from voicegame.decks.cells import (
    HEADINGS,
    REMARK,
    SECTION,
    TITLE,
    case_of,
    heading,
    names_a_topic,
    without_notes,
    words_in,
)
from voicegame.decks.columns import are_topics, is_header_again
from voicegame.decks.grid import Grid, Line, Role, Roles, Use, quoted
from voicegame.decks.language import is_foreign

_LONGEST_TOPIC = 40  # letters
_OF_A_TITLE = ({"section"}, {"prose"}, {"name", "case"}, {"name", "plural"}, {"language", "case"})
_DECORATED = re.compile(r"#.*|.*:|\[.*\]|[-=*]{2}.*")


def listed(grid: Grid, header: Line | None) -> list[Line]:
    """All rows but the header, the header again, totals and the like."""

    def is_header(line: Line) -> bool:
        if header and line.text.casefold() == header.text.casefold():
            return True
        return len(line.filled) == len(grid.columns) and is_header_again(line.cells)

    return [line for line in grid.lines if not (is_header(line) or REMARK.search(line.text[:200]))]


def body_of(lines: Sequence[Line], header: Line | None) -> list[Line]:
    """The rows that show what the columns are: in a table, only those with several cells."""
    lines = [line for line in lines if not header or line.number > header.number]
    wide = [line for line in lines if len(line.filled) > 1]
    run_on = any(len(words_in(line.filled[-1])) > 2 for line in wide)
    return wide if 2 * len(wide) > len(lines) and not run_on else lines


def guess_uses(
    lines: Sequence[Line], header: Line | None, roles: Roles
) -> tuple[dict[Line, Use], str]:
    """What each of the `listed` rows is, and why the guess is weak, if it is."""
    uses = {}
    for line in lines:
        own = {roles[n] for n, cell in enumerate(line.cells) if cell} - {Role.UNUSED}
        uses[line] = Use.TOPIC if own == {Role.TOPIC} else Use.CARD if own else Use.SKIPPED
    if len(lines) < 2 or (header and Role.TOPIC in roles.values()):
        return uses | {line: Use.SKIPPED for line in lines if _is_above(line, header)}, ""
    looks = _Looks(lines, roles)
    headings = {line for line in lines if _is_above(line, header)}
    headings.update(takewhile(looks.is_title, lines[:4]) if header is None else ())
    headings.update(filter(looks.is_footer, lines[-1:]))
    if Role.TOPIC in roles.values():
        return uses | dict.fromkeys(headings, Use.SKIPPED), ""
    headings.update(filter(looks.is_heading, lines))
    openers, doubt = looks.openers(headings)
    headings.update(openers)
    uses |= dict.fromkeys(headings, Use.SKIPPED)
    topics = [a for a, b in pairwise(lines) if a in headings and b not in headings]
    cards = [line for line in lines if line not in headings]
    is_title = len(topics) == 1 and topics[0].number < cards[0].number
    if not is_title:
        uses |= {line: Use.TOPIC for line in topics if len(line.text) <= _LONGEST_TOPIC}
    if len(cards) > 3 and looks.has_topics_across(cards[0]):
        uses[cards[0]] = Use.TOPIC
    return uses, doubt


class _Looks:
    """How the rows of a list usually look, and so how a heading stands out from them."""

    def __init__(self, lines: Sequence[Line], roles: Roles) -> None:
        self._lines, self._roles = lines, roles
        cells = (line.cell(n) for line in lines[:200] for n in roles if roles[n] is Role.WORD)
        words = [word for cell in cells for word in words_in(cell)] or [""]
        self._case = median_low(map(case_of, words))
        self._length = median_low(len(word.split()) for word in words)
        self._are_plural = fmean(word.endswith("s") for word in words) > 0.4
        self._mark = mode(map(_kind_of_mark, lines))
        self._are_marked = fmean(bool(line.mark) for line in lines) > 0.6
        self._are_wide = fmean(not _is_lone(line) for line in lines) > 0.4
        self._have_clues = self._are_wide and Role.CLUE in roles.values()
        spacing = median_low(b.number - a.number for a, b in pairwise(lines))
        spacing = spacing if len(lines) > 3 else 1
        gaps = [(a, b) for a, b in pairwise(lines) if b.number - a.number > spacing]
        self._above_gaps = {above for above, _ in gaps}
        self._below_gaps = {below for _, below in gaps}

    def is_title(self, line: Line) -> bool:
        """Of a row at the top."""
        text, signs = line.text, self._signs(line)
        if self._are_marked and _kind_of_mark(line) == self._mark:
            return False
        if TITLE.search(text) and len(text.split()) > len(line.filled):
            return _is_lone(line) or (len(line.filled) < 3 and case_of(text) > self._case)
        if not _is_lone(line) or self._role(line) is Role.TOPIC:
            has_topics = Role.TOPIC in self._roles.values()
            is_long = _is_lone(line) and len(text.split()) > 3
            return is_long or ("section" in signs and not has_topics)
        if heading(text) in HEADINGS["over_words"]:
            return case_of(text) > 0 or text in ("word", "words")
        is_apart = self._have_clues or (line in self._above_gaps and len(self._above_gaps) < 4)
        is_marked_out = any(each <= signs for each in _OF_A_TITLE)
        return is_marked_out or (is_apart and bool(signs & {"case", "length"}))

    def is_footer(self, line: Line) -> bool:
        """Of the last row."""
        is_total = heading(line.text) in ("total", "sum") and case_of(line.text) > 0
        is_apart = self._have_clues or line in self._below_gaps
        return is_apart and _is_lone(line) and (is_total or "prose" in self._signs(line))

    def is_heading(self, line: Line) -> bool:
        """Whether it shows by itself that it is a title or a topic."""
        is_apart = line in self._above_gaps and line in self._below_gaps
        return len(line.filled) == 1 and (
            bool(_DECORATED.fullmatch(line.text))
            or self._role(line) is Role.UNUSED
            or (self._are_marked and not line.mark)
            or (is_apart and "prose" in self._signs(line))
        )

    def has_topics_across(self, line: Line) -> bool:
        """Whether the first row names a topic for each column of words."""
        cells = [line.cell(n) for n in self._roles if self._roles[n] is Role.WORD]
        stand_out = len(cells) > 2 and min(map(case_of, cells)) > self._case
        return len(cells) > 1 and (stand_out or are_topics(cells))

    def openers(self, headings: set[Line]) -> tuple[list[Line], str]:
        """Rows that open each group of cards. They all have one sign, and most have a second."""
        titles = list(takewhile(headings.__contains__, self._lines))
        lines = [line for line in self._lines if line not in headings]
        if len(headings) > len(titles) + 1:
            return [], ""  # the list has its own way to mark its topics
        if (
            titles
            and lines
            and not TITLE.search(titles[-1].text)
            and not self._signs(lines[0]) - {"gap"}
        ):
            lines.insert(0, titles[-1])  # it may be the first topic
        signs = [self._signs(line) for line in lines]
        if signs:
            signs[0].discard("gap")  # below a title, it says nothing
        marked = {
            sign: [n for n, own in enumerate(signs) if sign in own]
            for sign in ("section", "gap", "width", "mark", "case")
        }
        if signs and signs[0]:
            marked["gap"].insert(0, 0)  # nothing needs to set the first one off
        fewest = 1 if self._are_wide and not self._have_clues else 2  # rows in a group
        for sign, places in sorted(marked.items(), key=lambda each: -len(each[1])):
            sizes = [b - a - 1 for a, b in pairwise([*places, len(lines)])]
            if len(places) < 2 or places[0] > 0 or min(sizes) < fewest:
                continue
            found = [lines[n] for n in places]
            others = [signs[n] - {sign} for n in places]
            if fmean(bool(own - {"plural", "length"}) for own in others) > 0.5:
                return found, ""
            lack_clues = sign == "width" and self._have_clues and min(sizes) > 2
            if lack_clues or (len(found) > 2 and all(others)):
                return found, f"rows like {quoted(found[0].text)} could be topics, or cards."
        return [], ""

    def _signs(self, line: Line) -> set[str]:
        """The ways in which a row is like a heading."""
        text, case, length = line.text, case_of(line.text), len(line.text.split())
        is_section = case > 0 and bool(SECTION.search(text if _is_lone(line) else line.filled[0]))
        if not _is_lone(line):
            return {"section", "name"} if is_section and len(line.filled) == 2 else set()
        signs = {
            "section": is_section,
            "gap": line in self._below_gaps,
            "width": self._are_wide,
            "mark": self._are_marked and _kind_of_mark(line) != self._mark,
            "case": case > self._case,
            "capitals": case == 2 > self._case,
            "name": names_a_topic(text),
            "plural": text.endswith("s") and not self._are_plural,
            "length": length > self._length,
            "prose": case > 0 and length > self._length + 2 and not text.endswith("?"),
            "language": is_foreign(without_notes(text)),
        }
        return {name for name, has in signs.items() if has}

    def _role(self, line: Line) -> Role:
        return self._roles[line.cells.index(line.filled[0])]


def _is_above(line: Line, header: Line | None) -> bool:
    return header is not None and line.number < header.number


def _is_lone(line: Line) -> bool:
    return len(line.filled) == 1 and len(words_in(line.text)) < 3


def _kind_of_mark(line: Line) -> str:
    return re.sub("[0-9]+", "1", re.sub("[a-z]+", "a", re.sub("[A-Z]+", "A", line.mark.strip())))
