"""All the cards with their names, a colour at a time. Choosing a card says its name."""

from functools import partial

from pygame import FRect

from voicegame.decks.reading import builtin_decks, load_deck
from voicegame.games.catalogue import GAMES
from voicegame.rules.deck import COLOURS
from voicegame.session.evening import Evening
from voicegame.ui.boards.board import board_of
from voicegame.ui.drawing import cards, palette, theme
from voicegame.ui.drawing.layout import centred, columns, rows
from voicegame.ui.input.focus import Spot
from voicegame.ui.screen import Screen
from voicegame.ui.screens.decks import deck_options, decks_button, drop_deck
from voicegame.ui.widgets import Ui

TABS = FRect(theme.MARGIN, 88, 1232, 56)
DECKS = FRect(theme.HEADER.right - 190, theme.HEADER.top, 190, 50)
CARDS = FRect(theme.MARGIN, 164, 1232, 456)


class GalleryScreen(Screen):
    def __init__(self, evening: Evening) -> None:
        super().__init__()
        self.evening = evening

    def enter(self) -> None:
        self._own = self.evening.deck()  # first, as it mends the setting if that deck has gone
        self._show(self.evening.settings.deck)

    def dropped(self, path: str) -> bool:
        return drop_deck(self.stack, self.evening, path)

    def draw(self, ui: Ui) -> None:
        ui.header("All the cards", self.back)
        decks_button(ui, DECKS, self.stack, self.evening)
        pages = board_of(self._game).gallery(self._deck)  # anew, as photos arrive one by one
        names = list(pages)
        for n, (name, tab) in enumerate(zip(names, columns(TABS, len(names), 14), strict=True)):
            ui.canvas.box(tab, palette.CARD_COLOURS[COLOURS[n]], 12, shadow=True)
            cards.symbol(ui.canvas, COLOURS[n], (tab.left + 22, tab.centery), 24)
            label = FRect(tab.left + 40, tab.top, tab.width - 48, tab.height)
            ui.canvas.text(name, label, theme.TEXT - 2, palette.ink_on(COLOURS[n]), bold=True)
            ui.spot(Spot(f"colour {n}", tab, partial(self._pick, n), default=n == 0), 12)
        shown = list(pages[names[self._colour]].items())
        across = -(-len(shown) // 2)
        lines = zip(rows(CARDS, 2, 20), (shown[:across], shown[across:]), strict=True)
        for line, some in lines:
            for (word, face), place in zip(some, columns(line, len(some), 20, 190), strict=True):
                face.draw(ui.canvas, place)
                ui.spot(Spot(f"card {word}", place, partial(self.evening.sounds.say, word)))
        own = [(key, kind.rules.title) for key, kind in GAMES.items() if not kind.uses_deck]
        near = {*builtin_decks(), self.evening.settings.deck}
        options = [*(each for each in deck_options(self.evening) if each[0] in near), *own]
        ui.choice(
            centred(theme.FOOTER.center, 560, 56), "Cards of", options, self._shown, self._show
        )

    def _pick(self, colour: int) -> None:
        self._colour = colour

    def _show(self, name: str) -> None:
        """`name` is that of a deck, or of a game that has cards of its own."""
        self._shown, self._colour = name, 0
        self._game = name if name in GAMES else next(key for key in GAMES if GAMES[key].uses_deck)
        other = name in builtin_decks() and name != self.evening.settings.deck
        self._deck = load_deck(name) if other else self._own
