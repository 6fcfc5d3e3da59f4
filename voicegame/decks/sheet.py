"""Turns a grid into the rows of cards, by the roles of its columns and the uses of its rows."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from voicegame.decks import columns, rows
from voicegame.decks.cells import HEADINGS, heading, without_bullet, words_in
from voicegame.decks.grid import (
    EVERY_COLUMN,
    FIRST_ROW,
    UNCLEAR,
    Choices,
    Grid,
    Line,
    Problem,
    Role,
    Roles,
    Use,
    letter,
    quoted,
)

_ADVICE = "Choose under Decks in the game, or head the columns word, clue and topic."
_DECORATION = "#*[]=- "
_OF_A_CARD = (Role.CLUE, Role.PICTURE, Role.ALSO, Role.SOUNDS_LIKE)


@dataclass(frozen=True)
class Row:
    """A card as it is written. `overflow` is text that has no column, and `mark` its bullet."""

    number: int
    word: str = ""
    topic: str = ""
    also: str = ""
    picture: str = ""
    clue: str = ""
    sounds_like: str = ""
    overflow: str = ""
    mark: str = ""


@dataclass(frozen=True)
class Sheet:
    """A grid as it is read. In one that `runs_on`, a cell may have the words of several cards.

    `remarks` are about the file, or a weak guess. `name` is one of a workbook's `names`.
    """

    grid: Grid
    header: Line | None
    roles: Roles
    uses: Mapping[Line, Use]
    runs_on: bool
    remarks: tuple[Problem, ...]
    name: str = ""
    names: tuple[str, ...] = ()

    @cached_property
    def rows(self) -> tuple[Row, ...]:
        found = tuple(self._rows())
        if Role.TOPIC not in self.roles.values() and any(row.topic for row in found):
            return tuple(replace(row, topic=row.topic or "Others") for row in found)
        return found

    @cached_property
    def notes(self) -> tuple[Problem, ...]:
        """The remarks, and a warning of each row and column that is left out or split."""
        return *self.remarks, *self._skipped_rows(), *self._unused_columns(), *self._split_rows()

    @property
    def title(self) -> str:
        top = self.grid.lines[0]
        return top.text.strip(" :#") if self.uses[top] is Use.SKIPPED and top != self.header else ""

    def _rows(self) -> Iterator[Row]:
        shouted = self._places(Role.WORD)
        topics = dict.fromkeys(shouted, "")
        cards = [line for line, use in self.uses.items() if use is Use.CARD]
        are_lists = self.runs_on and columns.are_lists([c.cell(n) for c in cards for n in shouted])
        for line, use in self.uses.items():
            if use is Use.TOPIC:
                is_across = len(shouted) > 1 and len(line.filled) > 1
                own = {n: line.cell(n) if is_across else line.text for n in shouted}
                topics = {n: self._beside(line, n, Role.TOPIC) or own[n] for n in shouted}
            for n in shouted if use is Use.CARD else ():
                # An empty topic continues the one above, as merged cells are saved that way.
                topics[n] = self._beside(line, n, Role.TOPIC) or topics[n]
                cells = {role.value: self._beside(line, n, role) for role in _OF_A_CARD}
                cells["overflow"] = self._overflow(line)
                words = (self.runs_on and words_in(line.cell(n), are_lists)) or [line.cell(n)]
                for word in map(without_bullet, words):
                    if word or any(cells.values()):
                        topic = topics[n].strip(_DECORATION)
                        yield Row(line.number, word, topic, mark=line.mark, **cells)

    def _places(self, role: Role) -> list[int]:
        return [n for n in self.roles if self.roles[n] is role]

    def _beside(self, line: Line, word: int, role: Role) -> str:
        """Several columns of words share out those of another role, if there are as many."""
        shouted, own = self._places(Role.WORD), self._places(role)
        if len(own) == len(shouted):
            own = [own[shouted.index(word)]]
        elif role is not Role.TOPIC and word != shouted[0]:
            own = []
        return ("|" if role is Role.ALSO else " ").join(filter(None, map(line.cell, own)))

    def _overflow(self, line: Line) -> str:
        beyond = range(len(self.header.cells), len(line.cells)) if self.header else ()
        return " ".join(line.cells[n] for n in beyond if self.roles.get(n) is Role.UNUSED).strip()

    def _skipped_rows(self) -> Iterator[Problem]:
        topics = {row.topic for row in self.rows if row.topic}
        documented = {name for names in HEADINGS["exact"].values() for name in names}
        for line, use in self.uses.items():
            text = quoted(", ".join(line.filled))
            if line == self.header:
                if documented.isdisjoint(map(heading, line.cells)):
                    yield _warning(f"{text} is taken as the headings, and is no card.", line)
            elif use is Use.SKIPPED:
                yield _warning(f"{text} is skipped, and is no card.", line)
            elif use is Use.TOPIC and topics.isdisjoint(
                each.strip(_DECORATION) for each in (line.text, *line.cells)
            ):
                yield _warning(f"{text} has no word beside or below it, and is skipped.", line)

    def _unused_columns(self) -> Iterator[Problem]:
        cards = [line for line, use in self.uses.items() if use is Use.CARD]
        for n in self._places(Role.UNUSED):
            if self.header and self.header.cell(n):
                yield _warning(f"the column {quoted(self.header.cell(n))} is ignored.", self.header)
            elif sample := next((line.cell(n) for line in cards if line.cell(n)), ""):
                yield _warning(f"column {letter(n)}, with {quoted(sample)}, is ignored.")

    def _split_rows(self) -> Iterator[Problem]:
        """Only where most rows are one card each."""
        cards = [line for line, use in self.uses.items() if use is Use.CARD and self.runs_on]
        split = [line for line in cards if any(len(words_in(c)) > 1 for c in line.filled)]
        for line in split if 2 * len(split) < len(cards) else ():
            yield _warning(f"{quoted(line.text)} makes a card of each part.", line)


def sheet_of(grid: Grid, choices: Choices) -> Sheet:
    """Guess whatever `choices` leave open."""
    header = columns.header_of(grid)
    if FIRST_ROW in choices.uses or (header and choices.uses.get(header.text) in ("card", "topic")):
        header = None
    lines = rows.listed(grid, header)
    body = rows.body_of(lines, header)
    chosen = _chosen(grid, header, choices)
    all_words = EVERY_COLUMN in choices.roles
    roles, of_columns = columns.guess_roles(grid, header, body, chosen, all_words)
    guessed, of_rows = rows.guess_uses(lines, header, roles)
    if FIRST_ROW in choices.uses and body:
        guessed[body[0]] = Use.TOPIC
    told = {text: Use(use) for text, use in choices.uses.items() if use in list(Use)}
    uses = {line: told.get(line.text, guessed.get(line, Use.SKIPPED)) for line in grid.lines}
    if Role.WORD not in roles.values():
        of_columns = "no column has the words to shout."
    doubts = filter(None, (of_columns, of_rows * (not choices.uses)))
    remarks = *grid.notes, *(Problem(f"{doubt} {_ADVICE}", label=UNCLEAR) for doubt in doubts)
    words = [line.cell(n) for line in body for n in roles if roles[n] is Role.WORD]
    runs_on = choices.separator != "none" and set(roles.values()).isdisjoint(_OF_A_CARD)
    runs_on = runs_on and (not header or columns.are_lists(words))
    return Sheet(grid, header, roles, uses, runs_on, remarks)


def as_shown(sheet: Sheet, choices: Choices) -> Choices:
    """The choices with every guess confirmed."""
    uses = {line.text: use.value for line, use in sheet.uses.items() if use is Use.TOPIC}
    roles = _by_keys(sheet, sheet.roles)
    return replace(choices, sheet=sheet.name, roles=roles, uses={**uses, **choices.uses})


def with_role(sheet: Sheet, choices: Choices, column: int, role: Role) -> Choices:
    """The other columns stay, but that one of them has words and only one has topics."""
    roles = sheet.roles | _chosen(sheet.grid, sheet.header, choices)
    rivals = [n for n in roles if roles[n] is role and n != column]
    roles[column] = role
    if Role.WORD not in roles.values():
        heirs = rivals or [n for n in roles if roles[n] is Role.CLUE and n != column]
        roles |= dict.fromkeys(heirs[:1], Role.WORD)
    elif role is Role.TOPIC:
        roles |= dict.fromkeys(rivals, Role.UNUSED)
    return replace(choices, sheet=sheet.name, roles=_by_keys(sheet, roles))


def _chosen(grid: Grid, header: Line | None, choices: Choices) -> Roles:
    found = {
        n: choices.roles.get(_key(header, n), choices.roles.get(letter(n))) for n in grid.columns
    }
    return {n: Role(role) for n, role in found.items() if role and role in list(Role)}


def _by_keys(sheet: Sheet, roles: Roles) -> dict[str, str]:
    return {_key(sheet.header, n): role.value for n, role in roles.items()}


def _key(header: Line | None, column: int) -> str:
    """A column's heading, if it has one of its own, and else its letter."""
    name = header.cell(column) if header else ""
    return f"{name}:" if header and name and header.cells.count(name) == 1 else letter(column)


def _warning(message: str, line: Line | None = None) -> Problem:
    return Problem(message, line.number if line else None, warning=True)
