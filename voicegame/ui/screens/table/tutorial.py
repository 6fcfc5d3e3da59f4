"""A few rounds by the real rules, with no timer and a coach."""

from dataclasses import replace
from itertools import count

from voicegame.match.pacing import Phase
from voicegame.match.seats import Seat
from voicegame.rules.checkout import CHECK_OUT, Checkout
from voicegame.rules.deck import COLOURS, Deck
from voicegame.rules.game import Game
from voicegame.rules.tomate import Tomate
from voicegame.session.captions import Caption
from voicegame.session.game_session import Hooks, Session
from voicegame.session.party import Party
from voicegame.ui import status
from voicegame.ui.app import App
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import split_left
from voicegame.ui.screens.dialog import Dialog
from voicegame.ui.screens.table.screen import TITLE, TableScreen
from voicegame.ui.widgets import Ui

ROUNDS = 3
YOU, COACH = "You", "Coach"
HINT_AFTER = 9.0
SUMMARIES = {
    Tomate.key: "The first to shout the hidden card takes it. A wrong word puts you out of that "
    "round. Whoever has the most cards at the end wins.",
    Checkout.key: "Each round that you win uses up a card of your stack, and the first empty stack "
    "wins. A wrong call costs a coin, and with no coins you are out.",
}


def start_tutorial(app: App, key: str, deck: Deck) -> None:
    party = Party([Seat(YOU, "rocket", button="q"), Seat(COACH, "wizard", bot="coach")])
    game = Tomate.deal(deck, (YOU, COACH), 1, topics=3) if key == Tomate.key else _shopping_lesson()
    app.change_settings(tutorials_seen=tuple(sorted({*app.settings.tutorials_seen, key})))
    app.push(TutorialScreen(Session(app, game, party, Hooks(), kept=False), deck))


def _shopping_lesson() -> Checkout:
    """Two cards that fit several aisles, and then one that fits none."""
    for seed in count():
        game = Checkout.deal((YOU, COACH), seed)
        you, coach = game.shoppers
        fits = {card: replace(game, card=card).answers for card in you.stack}
        easy = [card for card in you.stack if len(fits[card]) > 2]
        stuck = [card for card in you.stack if fits[card] == (CHECK_OUT,)]
        if easy and stuck and len(game.answers) > 1:
            rest = [card for card in you.stack if card not in (easy[0], stuck[0])]
            break
    return replace(game, shoppers=(replace(you, stack=(easy[0], stuck[0], *rest)), coach))


class TutorialScreen(TableScreen):
    def enter(self) -> None:
        super().enter()
        self.match.options = replace(self.match.options, round_seconds=0, auto_handicap=False)

    def leave(self) -> None:
        """A lesson is no game: it does not count for the evening."""

    def back(self) -> None:
        self.app.pop()

    def update(self) -> None:
        super().update()
        match = self.match
        if match.referee and (YOU not in match.referee.open_to or _is_last_coin(match.game)):
            match.pardon(YOU)
        if match.phase is Phase.PAUSED:
            match.ready()
        if match.phase is Phase.OVER or match.round > ROUNDS:
            summary = SUMMARIES[match.game.key]
            self.app.replace(Dialog(self.app, "That's all there is to it", summary, icon="star"))

    def caption(self) -> Caption:
        usual, referee, game = super().caption(), self.match.referee, self.match.game
        if not referee:
            return usual
        last = referee.notes[-1].at if referee.notes else referee.revealed_at
        if self.match.now - last > HINT_AFTER:
            return Caption(f"Try “{game.answers[0]}”", _coaching(game), "book")
        if referee.notes:
            return replace(usual, detail=usual.detail if game.key == Checkout.key else "Try again!")
        return replace(usual, detail=usual.detail or _coaching(game))

    def _draw_header(self, ui: Ui) -> None:
        title = f"Lesson {min(self.match.round, ROUNDS)} of {ROUNDS}"
        ui.canvas.text(title, TITLE, theme.LARGE, align="left", bold=True)
        skip = split_left(theme.HEADER.inflate(-400, -12), -260)[1]
        ui.button(skip, "Skip lessons", self.back, key="escape", focusable=False)
        status.draw_meter(ui, self.app.ears)


def _is_last_coin(game: Game) -> bool:
    return isinstance(game, Checkout) and game.shopper(YOU).coins < 2


def _coaching(game: Game) -> str:
    if isinstance(game, Tomate):
        return f"Not the card you see! Shout the {COLOURS[game.topic]} one that lies face down."
    wanted = f"nothing {game.card.colour} and no {game.card.thing}"
    return f"Shout the number of an aisle with {wanted}. If there is none, shout “Check Out!”"
