"""Guesses the header of a grid, and each column's role from its heading or else its cells."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from statistics import fmean, median

from voicegame.decks.cells import (
    HEADINGS,
    REMARK,
    SECTION,
    TITLE,
    case_of,
    counts_up,
    heading,
    names_a_topic,
    names_in,
    without_bullet,
    without_notes,
    words_in,
)
from voicegame.decks.grid import Grid, Line, Role, Roles, letter, quoted
from voicegame.decks.language import is_english, is_foreign
from voicegame.decks.pictures import names_a_picture
from voicegame.match.pronunciation import pronunciation
from voicegame.match.spoken import in_words, without_article

Columns = Mapping[int, Sequence[str]]  # the cells of each, by its place

_KNOWN = {name for kind in ("exact", "loose") for own in HEADINGS[kind].values() for name in own}
_OPEN = set(HEADINGS["loose"]["open"])
_SUM = re.compile(r"[0-9]\s*[-+*x:\u00d7÷\u2212]\s*[0-9]|[0-9] / [0-9]")
_PHONETIC = re.compile(r"[\u0250-\u02af\u02c8]")
_SAMPLE = 40  # cells that stand for a column
_CLEAR_LEAD = 0.25  # in `_fitness`
_LONGEST_CALL = 3  # words


def is_exact_header(cells: Sequence[str]) -> bool:
    names = set(map(heading, cells))
    return all(names.intersection(HEADINGS["exact"][role]) for role in ("topic", "word"))


def are_headings(cells: Sequence[str]) -> bool:
    """Whether there are several, and at least half are known as the names of columns."""
    names = [heading(cell) for cell in cells if cell]
    known = sum(name in _KNOWN for name in names)
    if len(names) > 1 and names[0] == "word" and all(map(case_of, filter(None, cells))):
        return True
    if known < len(names) and _KNOWN.intersection(names) <= _OPEN and not any(map(case_of, cells)):
        return False  # words of a list, such as "past, present, future"
    return len(names) > 1 and 2 * known >= len(names) and (known > 1 or "word" in names)


def is_header_again(cells: Sequence[str]) -> bool:
    """Whether a row further down names a column of words and one of clues."""
    roles = _by_headings(Line(0, tuple(cells))).values()
    is_loose = {Role.WORD, Role.CLUE} <= set(roles) and are_headings(cells)
    return is_exact_header(cells) or (is_loose and all(map(case_of, filter(None, cells))))


def are_topics(cells: Sequence[str]) -> bool:
    return fmean(map(names_a_topic, cells)) > 0.5


def header_of(grid: Grid) -> Line | None:
    """The row that names the columns. Only titles and remarks can be above a loose one."""
    lines = grid.lines[:-1]
    if exact := next((line for line in grid.lines if is_exact_header(line.cells)), None):
        return exact
    for n, line in enumerate(lines[:9]):
        if are_headings(line.cells):
            return line
        is_wide = len(line.filled) > 1 and 2 * len(line.filled) > len(grid.columns)
        if not is_wide or REMARK.search(line.text[:200]) or SECTION.match(line.text):
            continue
        below = grid.lines[n + 1 : n + _SAMPLE]
        if not are_headings(below[0].cells) and _is_unlike(line, below):
            return None if are_topics(line.filled) else line
        if below[0].number == line.number + 1 and not TITLE.search(line.text):
            break
    return None


def _is_unlike(line: Line, below: Sequence[Line]) -> bool:
    """Whether a row differs from those below in two ways, as headings in any language do."""
    signs = 0
    for n, cell in enumerate(line.cells):
        column = [each.cell(n) for each in below if each.cell(n)]
        if not cell or len(column) < 4:
            continue
        is_known = case_of(cell) > 0 and heading(cell) in _KNOWN
        signs += is_known or case_of(cell) > median(map(case_of, column))
        if is_foreign(without_notes(cell)) and _share(column, _is_call) > 0.8:
            signs += 1 if pronunciation(cell) else 2
    return signs > 1 and 2 * signs > len(line.filled)


def guess_roles(
    grid: Grid, header: Line | None, body: Sequence[Line], chosen: Roles, all_words: bool
) -> tuple[Roles, str]:
    """Each column's role, and why the guess is weak, if it is.

    `body` has the rows of cards. The user's `chosen` roles come first, then the headings, then what
    a column's cells show. Of the rest, one has the words and the next their clues, or with
    `all_words` each has words.
    """
    unused = dict.fromkeys(grid.columns, Role.UNUSED)
    named = _by_headings(header) if header and not all_words else {}
    if header and is_exact_header(header.cells):
        return unused | named | chosen, ""
    if Role.WORD in chosen.values() or Role.WORD not in named.values():
        named = {n: role for n, role in named.items() if role not in (Role.WORD, Role.CLUE)}
    columns = {n: [line.cell(n) for line in body] for n in grid.columns}
    # A "Lesson" with a word or two for each name is only a remark.
    too_varied = [n for n in named if named[n] is Role.TOPIC and not _has_few_names(columns[n])]
    too_varied = [] if any(map(are_lists, columns.values())) else too_varied
    roles = named | dict.fromkeys(too_varied, Role.UNUSED) | chosen
    free = {n: cells for n, cells in columns.items() if n not in roles and any(cells)}
    if Role.WORD in named.values():
        beside = (n for n in free if header and header.cell(n) and _is_clue(free[n]))
        free = {n: free[n] for n in beside}
    for n in list(free):
        if (len(free) > 1 or Role.WORD in roles.values()) and (role := _evident(n, free, roles)):
            roles[n] = Role.WORD if all_words and role is Role.TOPIC else role
            del free[n]
    doubt = ""
    if free and Role.WORD not in roles.values():
        full = {n: cells for n, cells in free.items() if not _has_other_names(cells, roles)}
        words, doubt = _with_the_words(full or free, grid.separator, header, all_words)
        roles |= words
    rest = [n for n in free if n not in roles]
    if all_words:
        return unused | roles | dict.fromkeys(rest, Role.WORD), ""
    if not chosen:
        rest.sort(key=lambda n: not _is_clue(free[n], header.cell(n) if header else ""))
    if Role.CLUE not in roles.values():
        for n in rest[: list(roles.values()).count(Role.WORD)]:
            roles[n] = Role.ALSO if _has_other_names(free[n], roles) else Role.CLUE
    return unused | roles, doubt


def _by_headings(header: Line) -> Roles:
    roles: Roles = {}
    # Beside `topic` and `word` the first release ignored the others, and such a deck stays so.
    for kind in ("exact",) if is_exact_header(header.cells) else ("exact", "loose"):
        for role in (role for role in Role if role not in roles.values()):
            names = HEADINGS[kind].get(role, ())
            named = [n for n, cell in enumerate(header.cells) if cell and heading(cell) in names]
            named = [n for n in named if n not in roles]
            if role is Role.TOPIC or (kind == "loose" and role is Role.CLUE):
                named = named[: max(1, list(roles.values()).count(Role.WORD))]
            roles |= dict.fromkeys(named, role)
    return roles


def _evident(n: int, free: Columns, roles: Roles) -> Role | None:
    """A role that a column's cells show, whichever of the others has the words."""
    column = free[n]
    filled = [cell for cell in column if cell]
    if _share(column, names_a_picture) > 0.5:
        return Role.UNUSED if Role.PICTURE in roles.values() else Role.PICTURE
    is_constant = len(filled) == len(column) > 4 and len(set(filled)) == 1
    if is_constant or _share(column, _is_pronunciation) > 0.5:
        return Role.UNUSED
    if counts_up(filled) and any(_are_words(free[at], column) for at in free if at > n):
        return Role.UNUSED
    if Role.TOPIC in roles.values():
        return None
    is_first = n == min(free)
    if is_first and len(free) > 3 and len(column) < 9 and _lead_their_rows(free):
        return Role.TOPIC
    if not _has_few_names(column):
        return None
    if _share(column, lambda cell: heading(cell).strip(".") in HEADINGS["word_classes"]) > 0.5:
        return Role.UNUSED if len(free) > 2 else Role.TOPIC
    if any(cell.isdigit() for cell in filled):  # the answers to sums repeat too, but not in runs
        return Role.TOPIC if is_first and len(list(groupby(filled))) == len(set(filled)) else None
    return Role.TOPIC if is_first or all(column) else None


def _has_few_names(column: Sequence[str]) -> bool:
    return 2.5 * len(set(column) - {""}) <= len(column)


def _lead_their_rows(free: Columns) -> bool:
    """Whether the first column has a topic for the words in each row."""
    first, *others = free.values()
    are_small = all(_share(column, case_of) < 0.3 for column in others)
    return all(first) and (are_topics(first) or (are_small and all(map(case_of, first))))


def _are_words(cells: Sequence[str], numbers: Sequence[str]) -> bool:
    """Whether a column beside 1, 2, 3 has words of its own, and no clues to those numbers."""
    is_spelt = any(in_words(a[:9]) == b.lower() for a, b in zip(numbers, cells, strict=True) if a)
    return not is_spelt and _share(cells, lambda cell: cell[0].isalpha() and _is_call(cell)) > 0.5


def _with_the_words(
    free: Columns, separator: str, header: Line | None, all_words: bool
) -> tuple[Roles, str]:
    """The columns to shout, and why the guess is weak, if it is."""
    first, *others = free
    height = len(free[first])
    if len(others) == 1 and are_lists(free[others[0]]):
        doubt = f"column {letter(first)} could have topics, or the words to shout."
        is_clear = height < 9 or separator == "colon"
        return {first: Role.TOPIC, others[0]: Role.WORD}, "" if is_clear else doubt
    fitness = {n: _fitness(cells) for n, cells in free.items()}
    best = max(fitness, key=fitness.__getitem__)
    rivals = [n for n in free if fitness[n] > fitness[best] - _CLEAR_LEAD]
    short = [n for n in rivals if _length(free[n]) <= _LONGEST_CALL]
    if len(short) == 1 and fitness[short[0]] > _CLEAR_LEAD and not _is_clue(free[short[0]]):
        best, rivals = short[0], short  # rare words beside their definitions
    are_short = len(free) > 2 and fmean(fitness.values()) > 0.6
    may_be_words = not header and not any(map(_is_clue, free.values()))
    are_words = are_short and may_be_words
    runs_on = separator in ("comma", "semicolon")
    pairs = zip(free[first], free[others[0] if others else first], strict=True)
    initials = ([without_article(cell)[:1] for cell in pair] for pair in pairs)
    begin_alike = fmean(a == b for a, b in initials) > 0.7  # as "go, went, gone" mostly do
    # As a table, it would have too few rows for a deck.
    is_wrapped = runs_on and height < 9 and len(rivals) == len(free) > 2 and may_be_words
    if height < 3 or all_words or (is_wrapped and not begin_alike):
        return dict.fromkeys(free, Role.WORD), ""
    if (are_words or (len(rivals) == len(free) > 1 and separator == "gaps")) and not begin_alike:
        is_even = all(all(cells) for cells in free.values()) and separator != "gaps"
        is_table = is_even and height > (8 if runs_on else 4)
        return dict.fromkeys(free, Role.WORD), _which_of(free, list(free)) * is_table
    if len(rivals) == 1 or fitness[best] < _CLEAR_LEAD:
        is_weak = separator == "space"
        return {best: Role.WORD}, "only a space parts the words from their clues." * is_weak
    if 2 * len(rivals) == len(free) and rivals in (list(free)[::2], list(free)[1::2]):
        return dict.fromkeys(rivals, Role.WORD), ""  # two lists side by side
    return {rivals[0]: Role.WORD}, _which_of(free, rivals)


def _which_of(free: Columns, rivals: Sequence[int]) -> str:
    samples = {n: [cell for cell in free[n] if cell][:2][-1] for n in rivals[:4]}
    named = (f"{letter(n)} ({quoted(sample)})" for n, sample in samples.items())
    return f"the words to shout could be in column {' or '.join(named)}."


def are_lists(column: Sequence[str]) -> bool:
    """Whether most cells have three short English words or more."""

    def is_list(cell: str) -> bool:
        words = words_in(cell)
        short = [len(word.split()) < 3 and not is_foreign(word) for word in words]
        return len(words) > 2 and fmean(short) > 0.7

    return _share(column, is_list) > 0.6


def _fitness(column: Sequence[str]) -> float:
    """From 0 to 1: how English and how short its cells are."""
    sample = [without_bullet(cell[:200]) for cell in column if cell][:_SAMPLE]
    lengths = (len(without_article(without_notes(cell).lower()).split()) for cell in sample)
    brevity = (0.4 + 0.6 / max(1, length) ** 2 for length in lengths)
    return fmean(short * _is_call(cell) for cell, short in zip(sample, brevity, strict=True))


def _length(column: Sequence[str]) -> float:
    """How many words its cells usually have."""
    return median(len(cell.split()) for cell in [*filter(None, column)][:_SAMPLE])


def _is_pronunciation(cell: str) -> bool:
    return (cell[0] in "/[" and cell[-1] in "/]") or bool(_PHONETIC.search(without_notes(cell)))


def _has_other_names(column: Sequence[str], roles: Roles) -> bool:
    """As in the documented table, saved without its header."""
    return Role.TOPIC in roles.values() and len(column) > 8 and fmean(map(bool, column)) <= 0.5


def _is_clue(column: Sequence[str], title: str = "") -> bool:
    return heading(title) in HEADINGS["loose"]["clue"] or _share(column, is_foreign) > 0.5


def _is_call(cell: str) -> bool:
    name = without_notes(names_in(cell[:200])[0]).strip()
    return 0 < len(name) <= 40 and not _SUM.search(name) and is_english(name)


def _share(column: Sequence[str], test: Callable[[str], object]) -> float:
    sample = [cell[:200] for cell in column if cell][:_SAMPLE]
    return fmean(bool(test(cell)) for cell in sample) if sample else 0
