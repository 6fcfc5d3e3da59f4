"""A list as the game has split it. One click changes the separator, a column's role or a row."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from voicegame.decks.cells import words_in
from voicegame.decks.grid import Line, Problem, Role, Use, letter
from voicegame.decks.sheet import Sheet
from voicegame.session.deck_editor import DeckEditor
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import columns, rows, split_left
from voicegame.ui.input.focus import Action, Spot
from voicegame.ui.screens.decks.pages import Pages
from voicegame.ui.widgets import Ui

SPLITTING = FRect(theme.MARGIN, 126, 1232, 34)
ROLE_ROWS = FRect(theme.MARGIN, 170, 1232, 62)
LINES = FRect(theme.MARGIN, 240, 1232, 354)
LEFT, ACROSS, DOWN, LETTERS = 250, 4, 10, 70
SEPARATORS = {
    "tab": "Tab", "semicolon": ";", "comma": ",", "pipe": "|", "equals": "=", "dash": "a - b",
    "colon": ":", "gaps": "Gap", "hyphen": "a-b", "space": "Space", "lines": "Next line",
    "none": "Nothing",
}  # fmt: skip
ROLES = ((Role.WORD, "Word"), (Role.CLUE, "Clue"), (Role.TOPIC, "Topic"), (Role.PICTURE, "Picture"))
USES = {Use.CARD: "Card", Use.TOPIC: "Topic", Use.SKIPPED: "Skip"}
TOPIC_FILL: theme.Colour = (160, 205, 255)


class GridView:
    """`edit` opens the card with a key."""

    def __init__(self, editor: DeckEditor, edit: Callable[[str], object]) -> None:
        self._editor, self._edit = editor, edit
        self._pages = Pages(LINES, 1, DOWN, 4)
        self._first_column = 0

    def draw(self, ui: Ui, sheet: Sheet, turner: FRect) -> Problem | None:
        """Returns the trouble of the row that has the focus."""
        self._draw_splitting(ui, sheet)
        corner, heads = split_left(ROLE_ROWS, LEFT)
        shown = self._columns_shown(ui, sheet, corner)
        for n, place in zip(shown, columns(heads, len(shown), 8), strict=True):
            self._draw_roles(ui, sheet, n, place)
        troubles = {p.row: p for p in sorted(self._editor.problems, key=lambda p: not p.warning)}
        focused = None
        for line, place in self._pages.lay_out(ui, sheet.grid.lines, turner):
            self._draw_line(ui, sheet, line, shown, place, troubles.get(line.number))
            if (ui.focus.current or "").startswith(f"row {line.number} "):
                focused = troubles.get(line.number)
        return focused

    def _draw_splitting(self, ui: Ui, sheet: Sheet) -> None:
        """A workbook's columns need no separator."""
        if not sheet.grid.separator:
            return
        now = sheet.grid.separator
        if now == "none" and len(sheet.rows) > len(sheet.grid.lines):
            now = "comma"  # the words run on
        label, area = split_left(SPLITTING, LEFT)
        ui.canvas.text("Between the columns", label, theme.SMALL + 1, align="left")
        for name, place in zip(SEPARATORS, columns(area, len(SEPARATORS), 6), strict=True):
            action = partial(self._editor.split_at, name)
            chip(ui, place, SEPARATORS[name], f"split {name}", name == now, action)

    def _columns_shown(self, ui: Ui, sheet: Sheet, corner: FRect) -> Sequence[int]:
        places = sheet.grid.columns
        if len(places) <= ACROSS:
            ui.canvas.text("Each column is", corner, theme.SMALL + 1, align="left")
            return places
        groups = {n: places[n : n + ACROSS] for n in range(0, len(places), ACROSS)}
        first = self._first_column if self._first_column in groups else 0
        names = [(n, f"{letter(own[0])} to {letter(own[-1])}") for n, own in groups.items()]
        turn = partial(setattr, self, "_first_column")
        ui.choice(corner.inflate(0, -16), "See", names, first, turn)
        return groups[first]

    def _draw_roles(self, ui: Ui, sheet: Sheet, column: int, area: FRect) -> None:
        now = sheet.roles[column]
        # Only a heading makes a column say what to listen for.
        other = (now, "Listen for") if now is Role.SOUNDS_LIKE else (Role.ALSO, "Other names")
        labels = dict([*ROLES, other, (Role.UNUSED, "Unused")])
        upper, lower = rows(area, 2, 4)
        name, upper = split_left(upper, 26, 4)
        ui.canvas.text(letter(column), name, theme.SMALL + 1, bold=True)
        picture, rest = split_left(lower, 0.28 * lower.width, 4)
        places = [*columns(upper, 3, 4), picture, *split_left(rest, 0.58 * rest.width, 4)]
        for (role, label), place in zip(labels.items(), places, strict=True):
            action = partial(self._editor.set_role, column, role)
            chip(ui, place, label, f"column {letter(column)} {role}", role is now, action)

    def _draw_line(
        self,
        ui: Ui,
        sheet: Sheet,
        line: Line,
        shown: Sequence[int],
        area: FRect,
        trouble: Problem | None,
    ) -> None:
        left, cells = split_left(area, LEFT)
        number, uses = split_left(left, 46, 6)
        now = sheet.uses[line]
        ui.canvas.text(str(line.number), number, theme.SMALL - 1, theme.MUTED)
        for use, place in zip(USES, columns(uses, len(USES), 4), strict=True):
            action = partial(self._editor.set_use, line, use)
            chip(ui, place, USES[use], f"row {line.number} {use}", use is now, action)
        for n, place in zip(shown, columns(cells, len(shown), 8), strict=True):
            _draw_cell(ui, sheet, line, n, place)
        if trouble and trouble.label:
            band = FRect(cells.right - 154, cells.top + 3, 150, cells.height - 6)
            ui.canvas.box(band, theme.GOLD if trouble.warning else theme.ALARM, 8)
            ink = theme.INK if trouble.warning else theme.CREAM
            ui.canvas.text(trouble.label, band.inflate(-8, 0), theme.SMALL - 2, ink, bold=True)
        own = (card.key for card in self._editor.cards if card.row.number == line.number)
        if key := (trouble and trouble.card) or next(own, ""):
            ui.spot(Spot(f"row {line.number} cells", cells, partial(self._edit, key)), 8)


def _draw_cell(ui: Ui, sheet: Sheet, line: Line, column: int, place: FRect) -> None:
    role, use, text = sheet.roles[column], sheet.uses[line], line.cell(column)
    is_word = use is Use.CARD and role is Role.WORD
    if use is Use.SKIPPED or (use is Use.CARD and role is Role.UNUSED) or not text:
        fill, ink = theme.PANEL, theme.MUTED
    elif use is Use.TOPIC or role is Role.TOPIC:
        fill, ink = TOPIC_FILL, theme.INK
    else:
        fill, ink = (theme.CREAM, theme.INK) if is_word else (theme.RAISED, theme.CREAM)
    if is_word and sheet.runs_on:
        text = "  ·  ".join(words_in(text[: 2 * LETTERS]))
    text = " ".join(text[: 2 * LETTERS].split())
    ui.canvas.box(place, fill, 8)
    text = text[:LETTERS] + "…" * (len(text) > LETTERS)
    ui.canvas.text(text, place.inflate(-20, 0), theme.SMALL + 1, ink, "left", bold=is_word)


def chip(
    ui: Ui,
    area: FRect,
    label: str,
    name: str,
    is_on: bool,
    action: Action,
    size: float = theme.SMALL - 2,
) -> None:
    """One of several buttons, of which the one that `is_on` is gold."""
    ui.canvas.box(area, theme.GOLD if is_on else theme.PANEL, 8)
    ink = theme.INK if is_on else theme.MUTED
    ui.canvas.text(label, area.inflate(-6, 0), size, ink, bold=is_on)
    ui.spot(Spot(name, area, action), 8)
