"""The cards of Alles Tomate! on the table."""

from pygame import FRect

from voicegame.match import pacing
from voicegame.match.pacing import Phase
from voicegame.match.verdict import Verdict
from voicegame.rules.deck import COLOURS
from voicegame.rules.tomate import Tomate
from voicegame.ui.boards.deck_board import DeckBoard
from voicegame.ui.boards.scene import BOARD, FLIGHT, FLIP, OPEN_CARD, PILE_LABEL, Scene
from voicegame.ui.drawing import cards, theme
from voicegame.ui.drawing.canvas import Canvas
from voicegame.ui.drawing.layout import centred, columns, split_top
from voicegame.ui.drawing.motion import between

NAME_HEIGHT, HINTS_HEIGHT = 32, 116
WIDEST, TALLEST = 210, 2.0  # of a hidden card; its height is in widths
PILE = cards.back(icon="question")  # any thing on it might be an answer


class TomateBoard(DeckBoard):
    cloth = (  # the planks of a farmhouse table
        '<path fill="#4d301c" d="M-1-1h242v242h-242z"/>'
        '<path fill="#573722" d="M-1 80h242v80h-242z"/>'
        '<path stroke="#2f1c0f" stroke-width="3" d="M0 2h240M0 80h240M0 160h240M60 80v80"/>'
        '<path stroke="#432916" stroke-width="2" fill="none" d="M0 30q60-9 120 0t120 0M0 56q60 7'
        ' 120 0t120 0M0 116q60 8 120 0t120 0M0 190q60-6 120 0t120 0M0 218q60-10 120 0t120 0"/>'
    )

    def draw_cards(self, canvas: Canvas, game: Tomate, scene: Scene) -> None:
        verdict = scene.verdict if scene.phase is Phase.VERDICT else None
        if verdict and isinstance(verdict.before, Tomate):
            game = verdict.before
        row, hints = split_top(BOARD, -HINTS_HEIGHT, 16) if scene.hints else (BOARD, BOARD)
        places = [
            split_top(centred(c.center, c.width, min(c.height, TALLEST * c.width)), NAME_HEIGHT, 4)
            for c in columns(row, len(game.hidden), 12, widest=WIDEST)
        ]
        slots = [slot for _, slot in places]
        asked = game.topic if verdict or scene.card_is_up else None
        for n, (name, slot) in enumerate(places):
            if n == asked:
                canvas.box(name.union(slot).inflate(14, 14).move(0, 2), theme.CREAM, 18)
            ink = theme.INK if n == asked else theme.MUTED
            canvas.text(game.deck.topics[n].name, name, theme.TEXT - 2, ink, bold=True)
        if scene.hints:
            _draw_hints(canvas, game, hints, scene)
        left = len(game.pile) - (asked is not None)
        if left or scene.endless:
            PILE.draw(canvas, OPEN_CARD)
        if not scene.endless:
            canvas.text(f"{left} in the pile", PILE_LABEL, theme.TEXT, theme.MUTED)
        for n, slot in enumerate(slots):
            if not (verdict and n == asked):
                _draw_hidden(canvas, game, n, slot, scene)
        if verdict:
            _draw_exchange(canvas, game, verdict, slots[game.topic], scene)
        elif scene.card_is_up:
            cards.yard_card(game.deck, game.card).draw(canvas, OPEN_CARD)


def _draw_hints(canvas: Canvas, game: Tomate, area: FRect, scene: Scene) -> None:
    """What the hidden card may be, while it is asked for."""
    canvas.box(area, theme.PANEL)
    words = game.choices if scene.card_is_up else ()
    places = columns(area.inflate(-16, -14), len(words), 10, widest=104)
    for word, place in zip(words, places, strict=True):
        cards.yard_card(game.deck, word).draw(canvas, place)


def _draw_hidden(canvas: Canvas, game: Tomate, n: int, slot: FRect, scene: Scene) -> None:
    face, back = cards.yard_card(game.deck, game.hidden[n]), cards.back(COLOURS[n])
    if scene.phase is Phase.STUDY and scene.naming:
        # Each card is shown large while its name is said, and then goes to its place.
        begins = n * pacing.NAME_A_CARD
        if scene.motion.now >= scene.began + begins:
            share = scene.progress(begins + pacing.NAME_A_CARD - 0.3, 0.3)
            _move(canvas, face, OPEN_CARD, slot, share)
    elif scene.phase is Phase.STUDY:
        cards.turn(canvas, slot, back, face, scene.progress(0, FLIP))
    elif scene.phase is Phase.BEAT and _was_face_up(game, n, scene):
        cards.turn(canvas, slot, face, back, scene.progress(0, FLIP))
    else:
        back.draw(canvas, slot)


def _was_face_up(game: Tomate, n: int, scene: Scene) -> bool:
    return scene.verdict is None or scene.verdict.before.replacement == game.hidden[n]


def _draw_exchange(
    canvas: Canvas, game: Tomate, verdict: Verdict, slot: FRect, scene: Scene
) -> None:
    """The hidden card turns over and flies to the winner; the revealed one takes its place."""
    shown = pacing.verdict_shown(scene.pace)
    hidden = cards.yard_card(game.deck, game.answers[0], answer=True)
    revealed = cards.yard_card(game.deck, game.card)
    _move(canvas, revealed, OPEN_CARD, slot, scene.progress(shown - FLIGHT, FLIGHT))
    flown = scene.progress(shown - 1.5 * FLIGHT, FLIGHT)
    if flown == 0:
        cards.turn(canvas, slot, cards.back(COLOURS[game.topic]), hidden, scene.progress(0, FLIP))
    elif flown < 1:
        for moved in verdict.moves:
            goal = centred(scene.seats.get(moved.player or "", OPEN_CARD).center, 60, 90)
            if moved.card == game.answers[0]:
                hidden.fly(canvas, slot, between(slot, goal, flown))
            else:
                PILE.fly(canvas, OPEN_CARD, between(OPEN_CARD, goal, flown))


def _move(canvas: Canvas, face: cards.Face, start: FRect, end: FRect, share: float) -> None:
    face.fly(canvas, start if share < 1 else end, between(start, end, share))
