"""The cards of Check Out! on the table."""

from functools import partial
from typing import cast

from pygame import FRect

from voicegame.match.match import Match
from voicegame.match.pacing import SHOW_VERDICT, Phase
from voicegame.match.verdict import Outcome
from voicegame.rules.checkout import AISLES, Aisle, Checkout, clashes
from voicegame.rules.deck import COLOURS, GROCERIES, Deck, Grocery
from voicegame.ui.boards.board import Board, draw_count
from voicegame.ui.boards.scene import BOARD, FLIGHT, OPEN_CARD, PILE_LABEL, Scene
from voicegame.ui.drawing import cards, palette, pictures, theme
from voicegame.ui.drawing.canvas import Canvas
from voicegame.ui.drawing.layout import centred, columns, rows, split_top
from voicegame.ui.drawing.motion import between
from voicegame.ui.drawing.theme import Colour
from voicegame.ui.widgets import Ui

SIGN_HEIGHT = 54
TALLEST_CARD = 110
IN_SINGLE_FILE = 4
LAID_AFTER = 0.5  # the card stays put for this long, so that the verdict can be checked
COIN_FALL = 0.8
COLUMNS = [split_top(column, SIGN_HEIGHT, 6) for column in columns(BOARD, len(AISLES), 14)]


class CheckoutBoard(Board):
    shows_keys = has_purse = True
    large_face = (520, 280)
    cloth = (  # the tiles of a shop's floor
        '<path fill="#1b3568" d="M-1-1h242v242h-242z"/>'
        '<path fill="#23427e" d="M0 0h60v240h-60zM120 0h60v240h-60zM0 60h240v60h-240z'
        'M0 180h240v60h-240z" fill-rule="evenodd"/>'
    )

    def draw_cards(self, canvas: Canvas, game: Checkout, scene: Scene) -> None:
        verdict = scene.verdict if scene.phase is Phase.VERDICT else None
        stays = scene.pace * SHOW_VERDICT - FLIGHT if scene.endless else LAID_AFTER * scene.pace
        flown = scene.progress(stays, FLIGHT) if verdict else 0
        judged = verdict.before if verdict and isinstance(verdict.before, Checkout) else game
        aisles = judged.aisles if flown < 1 else game.aisles
        chosen = verdict.decision.word if verdict and verdict.placed else None
        lit = (chosen,) if chosen else judged.answers if verdict else ()
        notes = verdict.notes if verdict else scene.notes
        missed = {n.call.word for n in notes if n.outcome in (Outcome.WRONG, Outcome.REPEATED)}
        cards.back(icon="cart").draw(canvas, OPEN_CARD)
        if not scene.endless:
            canvas.text(_source(judged), PILE_LABEL, theme.TEXT, theme.MUTED)
        for n, (word, aisle) in enumerate(zip(AISLES, aisles, strict=True)):
            sign, shelf = COLUMNS[n]
            backdrop = sign.union(shelf).inflate(10, 12)
            canvas.box(backdrop, theme.GOOD if word in lit else theme.PANEL, 16)
            cards.aisle_sign(word).draw(canvas, sign)
            _draw_aisle(canvas, aisle, n, scene)
            if word in missed:
                for card in clashes(judged.aisles[n], judged.card):
                    _mark_clash(canvas, _shelves(shelf, len(aisle))[aisle.index(card)])
        face = cards.grocery_card(judged.card)
        if scene.card_is_up or (verdict and flown == 0):
            face.draw(canvas, OPEN_CARD)
        elif verdict and flown < 1:
            goal = centred(OPEN_CARD.midbottom, 25, 34)
            if chosen:
                n = AISLES.index(chosen)
                goal = centred(_shelves(COLUMNS[n][1], len(aisles[n]) + 1)[-1].center, 66, 90)
            face.fly(canvas, OPEN_CARD, between(OPEN_CARD, goal, flown))

    def face(self, deck: Deck, word: str) -> cards.Face:
        return cards.aisle_sign(word)

    def gallery(self, deck: Deck) -> dict[str, dict[str, cards.Face]]:
        return {c: {g: cards.grocery_card(Grocery(c, g)) for g in GROCERIES} for c in COLOURS}

    def samples(self, deck: Deck) -> list[cards.Face]:
        colours = ("purple", "green", "orange")
        return [*map(cards.grocery_card, map(Grocery, colours, GROCERIES))]

    def draw_choice(self, canvas: Canvas, deck: Deck, word: str, place: FRect) -> None:
        canvas.box(place.inflate(4, 4), theme.PANEL, 22)
        cards.aisle_sign(word).draw(canvas, place.inflate(-4, -4))

    def draw_score(self, ui: Ui, match: Match, player: str, area: FRect, ink: Colour) -> None:
        shopper = cast(Checkout, match.game).shopper(player)
        if shopper.is_out:
            ui.canvas.text("Out", area, theme.TITLE, ink, bold=True)
        else:
            draw_count(ui, shopper.left, area, ink)

    def draw_purse(self, ui: Ui, match: Match, player: str, area: FRect, ink: Colour) -> None:
        shopper = cast(Checkout, match.game).shopper(player)
        places = columns(area, shopper.purse, 0, widest=area.height + 4)
        size = min(area.height, places[0].width * 1.6)
        if shopper.resting:
            ui.canvas.text("Back soon", area, theme.TEXT - 2, ink)
        else:
            for place in places[shopper.coins :]:
                ui.canvas.disc(place.center, size * 0.3, theme.SHADOW)
        for place in places[: shopper.coins]:
            ui.icon("coin", place.center, size)
        for note in match.referee.notes if match.referee else ():
            fallen = ui.motion.progress(note.at, COIN_FALL)
            if note.outcome is Outcome.WRONG and note.call.player == shopper.name and fallen < 1:
                x, y = places[min(shopper.coins, len(places) - 1)].center
                ui.icon("coin", (x + 20 * fallen, y + 640 * fallen * (fallen - 0.8)), 64)


def _source(game: Checkout) -> str:
    return f"From {game.revealer}" if game.revealer else "From the neutral pile"


def _shelves(shelf: FRect, count: int) -> list[FRect]:
    """A full aisle stands two abreast, so that its cards stay large."""
    across = 1 if count <= IN_SINGLE_FILE else 2
    lines = rows(shelf, -(-count // across), 3, tallest=TALLEST_CARD)
    return [cell for line in lines for cell in columns(line, across, 3)][:count]


def _shelved(card: Grocery, place: FRect) -> cards.Face:
    def paint(canvas: Canvas, area: FRect) -> None:
        canvas.box(area, palette.CARD_COLOURS[card.colour], 10, shadow=True)
        band, window = split_top(area.inflate(-6, -6), max(14, area.height - area.width - 2), 2)
        cards.symbol(canvas, card.colour, band.center, min(24, band.height))
        canvas.box(window, theme.CREAM, 8)
        canvas.image(partial(pictures.grocery, card), window.center, min(window.size) * 0.94)

    is_upright = place.height > place.width
    return cards.Face(("upright", card), paint) if is_upright else cards.shelved_card(card)


def _draw_aisle(canvas: Canvas, aisle: Aisle, n: int, scene: Scene) -> None:
    places = _shelves(COLUMNS[n][1], len(aisle))
    for card, place in zip(aisle, places, strict=True):
        dealing = scene.phase is Phase.STUDY and card is not aisle[0]
        dealt = scene.progress(0.1 * n, 0.4) if dealing else 1
        if dealt:
            pile = centred(OPEN_CARD.center, place.width, place.height)
            _shelved(card, place).draw(canvas, between(pile, place, dealt))


def _mark_clash(canvas: Canvas, place: FRect) -> None:
    canvas.box(place.inflate(12, 12), theme.CREAM, 14, border=3)
    canvas.box(place.inflate(6, 6), theme.ALARM, 12, border=5)
    corner = place.right - 6, place.top + 8
    canvas.disc(corner, 17, theme.CREAM)
    canvas.image(lambda px: pictures.icon("cross", px), corner, 22)
