"""What the boards of the games with a deck of words have in common."""

from pygame import FRect

from voicegame.rules.deck import Deck
from voicegame.storage.progress import Progress
from voicegame.ui.boards.board import Board
from voicegame.ui.drawing import cards, theme
from voicegame.ui.drawing.canvas import Canvas
from voicegame.ui.drawing.layout import centred, columns, split_top
from voicegame.ui.widgets import Ui

WEAK_PLACES = 5


class DeckBoard(Board):
    def face(self, deck: Deck, word: str) -> cards.Face:
        return cards.yard_card(deck, word, answer=True)

    def draw_choice(self, canvas: Canvas, deck: Deck, word: str, place: FRect) -> None:
        cards.choice_card(deck, word).draw(canvas, place)

    def gallery(self, deck: Deck) -> dict[str, dict[str, cards.Face]]:
        return {t.name: {i.word: self.face(deck, i.word) for i in t.items} for t in deck.topics}

    def draw_weakest(self, ui: Ui, area: FRect, deck: Deck, progress: Progress) -> None:
        words = {item.word for item in deck.items}
        for weak, place in zip(progress.weakest, columns(area, WEAK_PLACES), strict=False):
            card, count = split_top(centred(place.center, place.width, 190), -36, 8)
            if weak.card in words:
                cards.yard_card(deck, weak.card, answer=True).draw(ui.canvas, card)
            else:  # from another deck
                ui.canvas.box(card, theme.CREAM, 10, shadow=True)
                ui.canvas.paragraph(weak.card, card.inflate(-10, -10), 22, theme.INK, bold=True)
            ui.canvas.text(f"{weak.missed} of {weak.asked}", count, theme.SMALL + 1)
