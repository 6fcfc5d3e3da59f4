"""Takes a list from the clipboard or the keyboard."""

from collections.abc import Callable

from pygame import FRect

from voicegame.decks.files import MAX_TEXT_BYTES
from voicegame.games.wording import counted
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import columns, rows
from voicegame.ui.input.controls import Press
from voicegame.ui.screen import Screen
from voicegame.ui.screens.decks.text_entry import TextEntry, clipboard
from voicegame.ui.widgets import Ui

ADVICE = FRect(theme.MARGIN, 76, 1232, 36)
PAPER = FRect(theme.MARGIN, 122, 1232, 494)
ACROSS, DOWN, LETTERS = 3, 13, 34
EMPTY = "Copy your words from any program, and choose Paste.\nOr type them here."


class PasteScreen(Screen):
    """It begins with what is on the clipboard, and stays under what `then` opens."""

    def __init__(self, then: Callable[[str], object]) -> None:
        super().__init__()
        self._then = then
        self._start(clipboard())

    def typed(self, text: str) -> None:
        self._entry.insert(text)
        self._typing = True

    def press(self, press: Press) -> bool:
        if press.button in ("up", "down", "tab"):
            self._typing = False
        elif press.button in ("return", "enter") and self._typing:
            self._entry.insert("\n")
            return True
        elif press.button == "v" and not self._typing and self._entry.text == clipboard():
            return True  # it is pasted already
        return press.button not in ("left", "right") and self._entry.press(press)

    def draw(self, ui: Ui) -> None:
        ui.header("Paste a list", self.back)
        advice = "One word on each line, or commas between them. A clue may follow: dog - chien"
        ui.canvas.text(advice, ADVICE, theme.TEXT - 2, theme.MUTED)
        ui.canvas.box(PAPER, theme.CREAM, shadow=True)
        text, inside = self._entry.text, PAPER.inflate(-48, -28)
        if text:
            places = [
                row for column in columns(inside, ACROSS, 24) for row in rows(column, DOWN, 0)
            ]
            for line, place in zip(_last_lines(text), places, strict=False):
                ui.canvas.text(line, place, theme.TEXT - 2, theme.INK, "left")
        else:
            ui.canvas.paragraph(EMPTY, inside, theme.LARGE, theme.SOFT_INK)
        paste, clear, make = columns(theme.FOOTER, 3, 20)
        ui.button(paste, "Paste", self._paste, primary=not text.strip())
        ui.button(clear, "Clear", lambda: self._start(""), enabled=bool(text))
        done, has_words = lambda: self._then(text), bool(text.strip())
        ui.button(make, "Make the cards", done, primary=True, enabled=has_words, size=theme.LARGE)

    def _start(self, text: str) -> None:
        # One more than may be read, so that a text that is too long is refused and not cut.
        self._entry = TextEntry(text, MAX_TEXT_BYTES + 1, lines=True)
        self._typing = False  # whether Enter starts a line, and presses no button

    def _paste(self) -> None:
        text, more = self._entry.text, clipboard()
        if more.strip() not in text:
            self._entry.insert("\n" * bool(text and not text.endswith("\n")) + more)
        self.focus.name = None


def _last_lines(text: str) -> list[str]:
    room = ACROSS * DOWN
    earlier, shown = text[: -room * LETTERS], f"{text[-room * LETTERS :]}|"
    lines = []
    for line in shown.replace("\t", "  ·  ").split("\n"):
        while len(line) > LETTERS:
            cut = line.rfind(" ", 1, LETTERS) + 1 or LETTERS
            lines.append(line[:cut])
            line = line[cut:]
        lines.append(line)
    if earlier or len(lines) > room:
        above = earlier.count("\n") + max(1, len(lines) - room + 1)
        return [f"… {counted(above, 'more line')} above", *lines[1 - room :]]
    return lines
