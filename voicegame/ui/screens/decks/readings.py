"""Shows each way in which a file can be read, by its first cards."""

from collections.abc import Callable, Sequence
from functools import partial

from voicegame.decks.sheet import Sheet
from voicegame.games.wording import counted
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import columns, rows, split_top
from voicegame.ui.input.focus import Spot
from voicegame.ui.screens.decks.pages import Pages
from voicegame.ui.widgets import Ui

SAMPLES, ACROSS, LETTERS = 6, 3, 28


class Readings:
    def __init__(self, sheets: Sequence[Sheet], pick: Callable[[Sheet], object]) -> None:
        self._sheets, self._pick = sheets, pick
        self._pages = Pages(theme.BODY, min(ACROSS, len(sheets)), 1, 24)

    def draw(self, ui: Ui) -> None:
        turner, _, _ = columns(theme.FOOTER.inflate(0, -8), 3)
        for sheet, place in self._pages.lay_out(ui, self._sheets, turner):
            ui.canvas.box(place, theme.RAISED, 24, shadow=True)
            about, rest = split_top(place.inflate(-40, -32), 76)
            table, count = split_top(rest, -36)
            ui.canvas.paragraph(sheet.about, about, theme.LARGE - 2, bold=True)
            lines = [["Clue", "Topic", "To shout"]]
            lines += [[row.clue, row.topic, row.word] for row in sheet.rows[:SAMPLES]]
            filled = [n for n in range(3) if n == 2 or any(line[n] for line in lines[1:])]
            for line, area in zip(lines, rows(table, SAMPLES + 1, 6), strict=False):
                for n, cell in zip(filled, columns(area, len(filled), 6), strict=True):
                    if line is not lines[0]:
                        ui.canvas.box(cell, theme.GOLD if n == 2 else theme.CREAM, 10)
                    ink = theme.CREAM if line is lines[0] else theme.INK
                    text = line[n][:LETTERS] + "…" * (len(line[n]) > LETTERS)
                    ui.canvas.text(text, cell.inflate(-12, 0), theme.TEXT - 2, ink, bold=n == 2)
            ui.canvas.text(counted(len(sheet.rows), "card"), count, theme.TEXT)
            first = sheet is self._sheets[0]
            ui.spot(Spot(f"read {sheet.way}", place, partial(self._pick, sheet), default=first), 24)
