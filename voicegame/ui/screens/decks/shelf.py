"""The built-in decks and every deck opened before, and the two ways to add one."""

from functools import partial
from pathlib import Path

from pygame import FRect

from voicegame.decks import files
from voicegame.decks.reading import builtin_decks
from voicegame.games.wording import counted
from voicegame.session.deck_editor import DeckEditor
from voicegame.session.evening import Evening
from voicegame.session.own_deck import PASTED, source_of
from voicegame.storage.takes import count_takes, delete_all_takes
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import columns, split_left, split_top
from voicegame.ui.input.focus import Spot
from voicegame.ui.screen import Screen
from voicegame.ui.screens.decks.browser import BrowserScreen
from voicegame.ui.screens.decks.pages import Pages
from voicegame.ui.screens.decks.paste import PasteScreen
from voicegame.ui.screens.decks.preview import PreviewScreen
from voicegame.ui.screens.dialog import Dialog
from voicegame.ui.widgets import Ui

WAYS_IN = FRect(theme.MARGIN, 92, 1232, 84)
DECKS = FRect(theme.MARGIN, 202, 1232, 410)
HINT = "A file can also be dropped on the window."


class ShelfScreen(Screen):
    def __init__(self, evening: Evening) -> None:
        super().__init__()
        self.evening = evening
        self._pages = Pages(DECKS, 3, 4)
        self._takes = 0

    def enter(self) -> None:
        self._takes = count_takes()

    def dropped(self, path: str) -> bool:
        self._open(source_of(path))
        return True

    def draw(self, ui: Ui) -> None:
        ui.header("Decks", self.back)
        paste, file = columns(WAYS_IN, 2, 20)
        ui.button(paste, "Paste a list", self._paste, primary=True, size=theme.LARGE + 4)
        ui.button(file, "Open a file", self._browse, size=theme.LARGE + 4)
        turner, hint, takes = columns(theme.FOOTER.inflate(0, -8), 3, 20)
        for source, place in self._pages.lay_out(ui, self.evening.shelf.sources, turner):
            self._draw_deck(ui, source, place)
        ui.canvas.text(HINT, hint, theme.SMALL, theme.MUTED)
        if self._takes:
            ui.button(takes, f"Delete my {counted(self._takes, 'recording')}", self._ask_of_takes)

    def _draw_deck(self, ui: Ui, source: str, place: FRect) -> None:
        in_use = source == self.evening.settings.deck
        ui.canvas.box(place, theme.CREAM if in_use else theme.RAISED, shadow=True)
        picture, words = split_left(place.inflate(-28, -20), 48)
        name, about = split_top(words, 42, 0)
        ui.icon("tick" if in_use else "cards", picture.center, 44)
        ink, soft = (theme.INK, theme.SOFT_INK) if in_use else (theme.CREAM, theme.CREAM)
        ui.canvas.text(
            self.evening.shelf.name(source), name, theme.LARGE - 2, ink, "left", bold=True
        )
        ui.canvas.text("In use. " * in_use + _origin(source), about, theme.SMALL, soft, "left")
        ui.spot(Spot(f"deck {source}", place, partial(self._open, source)))

    def _open(self, source: str) -> None:
        self._preview(DeckEditor(self.evening, source))

    def _preview(self, editor: DeckEditor) -> None:
        self.stack.push(PreviewScreen(editor, self.stack[self.stack.index(self) - 1]))

    def _paste(self) -> None:
        self.stack.push(
            PasteScreen(lambda text: self._preview(DeckEditor.of_text(self.evening, text)))
        )

    def _browse(self) -> None:
        self.stack.push(BrowserScreen(self.evening, "Open a file", files.SUFFIXES, self.dropped))

    def _ask_of_takes(self) -> None:
        def delete() -> None:
            delete_all_takes()
            self.enter()

        message = "The game's own voice will say those words again."
        answers = (("Keep", None), ("Delete", delete))
        self.stack.push(Dialog(self.evening.ears, "Delete your recordings?", message, answers))


def _origin(source: str) -> str:
    if source in builtin_decks():
        return "Built in"
    path = Path(source)
    return "A pasted list" if source.startswith(PASTED) else f"{path.parent.name}/{path.name}"
