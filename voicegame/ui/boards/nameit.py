"""The cards of Name It! on the table: one at a time, and large enough for the back of a class."""

from functools import partial
from typing import cast

from pygame import FRect

from voicegame.match.pacing import Phase, verdict_shown
from voicegame.match.verdict import Verdict
from voicegame.rules.deck import Deck, Item
from voicegame.rules.nameit import NameIt
from voicegame.ui.boards.deck_board import DeckBoard
from voicegame.ui.boards.scene import BOARD, FLIGHT, OPEN_CARD, PILE_LABEL, Scene
from voicegame.ui.drawing import cards, pictures, theme
from voicegame.ui.drawing.canvas import Canvas
from voicegame.ui.drawing.layout import centred, columns, split_top
from voicegame.ui.drawing.motion import between

CARD = centred((theme.STAGE.centerx, BOARD.centery), 680, BOARD.height)
PILE = centred(OPEN_CARD.center, 200, 200 * CARD.height / CARD.width)
FRAME: theme.Colour = (214, 58, 132)
TURNING = 0.3


class NameItBoard(DeckBoard):
    cloth = (  # a stage under the stars
        '<path fill="#38215e" d="M-1-1h242v242h-242z"/><g fill="#4d3280">'
        '<path d="M60 30l7 19 20 1-16 12 6 20-17-11-17 11 6-20-16-12 20-1z"/>'
        '<path d="M180 150l7 19 20 1-16 12 6 20-17-11-17 11 6-20-16-12 20-1z"/>'
        '<circle cx="180" cy="58" r="7"/><circle cx="60" cy="178" r="7"/></g>'
    )

    def draw_cards(self, canvas: Canvas, game: NameIt, scene: Scene) -> None:
        verdict = scene.verdict
        is_judged = verdict is not None and scene.phase is Phase.VERDICT
        left = len(game.pile) - (scene.phase is not Phase.STUDY and not is_judged)
        if left or scene.endless:
            BACK.draw(canvas, PILE)
        if not scene.endless:
            label = centred((PILE.centerx, PILE.bottom + 30), *PILE_LABEL.size)
            canvas.text(f"{left} to come" if left else "", label, theme.TEXT, theme.MUTED)
        if verdict and is_judged:
            _draw_answer(canvas, verdict, scene)
        elif scene.card_is_up:
            flash_card(game.deck.item(game.card)).draw(canvas, CARD)
        else:
            dealt = scene.progress(0, TURNING) if scene.phase is Phase.BEAT else 1
            BACK.fly(canvas, CARD, between(PILE, CARD, dealt))

    def draw_choice(self, canvas: Canvas, deck: Deck, word: str, place: FRect) -> None:
        flash_card(Item(deck.written(word))).draw(canvas, place)

    def samples(self, deck: Deck) -> list[cards.Face]:
        return [flash_card(topic.items[-1], answer="?") for topic in deck.topics[:3]]


def flash_card(item: Item, answer: str = "") -> cards.Face:
    """The picture and the clue, or else the word. An `answer` is written under them."""

    def paint(canvas: Canvas, area: FRect) -> None:
        edge = min(area.size) * 0.035
        canvas.box(area, FRAME, 2.4 * edge, shadow=True)
        window = area.inflate(-2 * edge, -2 * edge)
        if answer:
            window, name = split_top(window, -area.height * 0.24, edge / 2)
            canvas.text(answer, name, name.height * 0.86, theme.CREAM, bold=True)
        canvas.box(window, theme.CREAM, 1.6 * edge)
        _draw_question(canvas, item, window.inflate(-3 * edge, -2 * edge))

    return cards.Face(("flash", item, answer, pictures.version(item.picture)), paint)


def _paint_back(canvas: Canvas, area: FRect) -> None:
    edge = min(area.size) * 0.035
    canvas.box(area, FRAME, 2.4 * edge, shadow=True)
    canvas.box(area.inflate(-3 * edge, -3 * edge), theme.CREAM, 1.4 * edge, border=edge / 3)
    canvas.text("?", area, area.height * 0.62, theme.CREAM, bold=True)


BACK = cards.Face("back of a flash card", _paint_back)


def _draw_question(canvas: Canvas, item: Item, area: FRect) -> None:
    if pictures.version(item.picture) is None:  # a photo that is still being decoded
        canvas.image(partial(pictures.icon, "hourglass"), area.center, min(area.size) / 2)
        return
    left, right = columns(area, 2)
    place = left if item.clue else area
    drawn = canvas.image(partial(pictures.picture, item.picture), place.center, min(place.size))
    if item.clue or not drawn:
        text = cards.breakable(item.clue or item.written)
        canvas.paragraph(text, right if drawn else area, _size(text, area), theme.INK, bold=True)


def _size(text: str, area: FRect) -> float:
    """As large as the longest word allows. The paragraph shrinks further if it needs more lines."""
    longest = max(map(len, text.split()), default=1)
    return min(area.height * 0.34, 1.75 * area.width / longest)


def _draw_answer(canvas: Canvas, verdict: Verdict, scene: Scene) -> None:
    """The card shows its word, and then flies to whoever has won it."""
    game = cast(NameIt, verdict.before)
    item = game.deck.item(game.card)
    face = flash_card(item, item.written * item.secret)
    winners = verdict.decision.winners
    flown = scene.progress(verdict_shown(scene.pace) - FLIGHT, FLIGHT) if winners else 0
    if flown == 0:
        face.draw(canvas, CARD)
    elif flown < 1:
        goal = centred(scene.seats.get(winners[0], PILE).center, 68, 39)
        face.fly(canvas, CARD, between(CARD, goal, flown))
