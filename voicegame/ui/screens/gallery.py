"""All the cards with their names, a colour at a time. Choosing a card says its name."""

from functools import partial

from pygame import FRect

from voicegame.decks.reading import builtin_decks, load_deck
from voicegame.rules.deck import COLOURS, GROCERIES, Grocery
from voicegame.ui.app import App
from voicegame.ui.drawing import cards, theme
from voicegame.ui.drawing.layout import centred, columns, rows
from voicegame.ui.input.focus import Spot
from voicegame.ui.screen import Screen
from voicegame.ui.screens.decks import current_deck, deck_options, drop_deck
from voicegame.ui.widgets import Ui

TABS = FRect(theme.MARGIN, 88, 1232, 56)
CARDS = FRect(theme.MARGIN, 164, 1232, 456)
SHOP = ""  # the groceries, in place of a deck's name


class GalleryScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._deck = current_deck(app)
        self._shown, self._colour = app.settings.deck, 0

    def dropped(self, path: str) -> None:
        drop_deck(self.app, path, lambda: self._show(self.app.settings.deck))

    def draw(self, ui: Ui) -> None:
        ui.header("All the cards", self.back)
        names = COLOURS if self._shown == SHOP else [topic.name for topic in self._deck.topics]
        for n, (name, tab) in enumerate(zip(names, columns(TABS, len(names), 14), strict=True)):
            ui.canvas.box(tab, cards.fill_of(COLOURS[n]), 12, shadow=True)
            cards.symbol(ui.canvas, COLOURS[n], (tab.left + 22, tab.centery), 24)
            label = FRect(tab.left + 40, tab.top, tab.width - 48, tab.height)
            ui.canvas.text(name, label, theme.TEXT - 2, cards.ink_of(COLOURS[n]), bold=True)
            ui.spot(Spot(f"colour {n}", tab, partial(self._pick, n), default=n == 0), 12)
        shown = self._cards()
        across = -(-len(shown) // 2)
        lines = zip(rows(CARDS, 2, 20), (shown[:across], shown[across:]), strict=True)
        for line, some in lines:
            for (word, face), place in zip(some, columns(line, len(some), 20, 190), strict=True):
                face.draw(ui.canvas, place)
                ui.spot(Spot(f"card {word}", place, partial(self.app.sounds.say, word)))
        options = [*deck_options(self.app), (SHOP, "Check Out!")]
        ui.choice(
            centred(theme.FOOTER.center, 560, 56), "Cards of", options, self._shown, self._show
        )

    def _cards(self) -> list[tuple[str, cards.Face]]:
        if self._shown == SHOP:
            colour = COLOURS[self._colour]
            return [(thing, cards.grocery_card(Grocery(colour, thing))) for thing in GROCERIES]
        items = self._deck.topics[self._colour].items
        return [(item.word, cards.yard_card(self._deck, item.word)) for item in items]

    def _pick(self, colour: int) -> None:
        self._colour = colour

    def _show(self, name: str) -> None:
        self._shown, self._colour = name, 0
        if name != SHOP:
            self._deck = load_deck(name) if name in builtin_decks() else current_deck(self.app)
