"""The players of a paused game: warm a voice up again, change a handicap, or let someone go."""

from dataclasses import replace
from functools import partial
from typing import Any

from voicegame.match.seats import Plays, Seat
from voicegame.session.game_session import Session
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import rows, split_left
from voicegame.ui.screen import Screen
from voicegame.ui.screens.dialog import Dialog
from voicegame.ui.screens.lobby.player import WAITS, ways_to_play
from voicegame.ui.screens.lobby.warm_up import WarmUpScreen
from voicegame.ui.widgets import Ui


class TablePlayersScreen(Screen):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.evening, self._match, self._party = session.evening, session.match, session.party

    def update(self) -> None:
        self._match.advance(self.evening.now())
        if self._match.game.over:
            self.stack.close()

    def draw(self, ui: Ui) -> None:
        ui.header("Players", self.back)
        seats = [seat for seat in self._match.seats if seat.name in self._match.game.standings]
        area = theme.BODY.union(theme.FOOTER)
        for seat, row in zip(seats, rows(area, len(seats), 16, tallest=64), strict=True):
            picture, row = split_left(row, 56)
            name, row = split_left(row, 170)
            row, remove = split_left(row, -130)
            row, warm_up = split_left(row, -150)
            plays, wait = split_left(row, 350)
            ui.sign(seat.sign, picture.center, 56)
            ui.canvas.text(seat.name, name, theme.TEXT, align="left", bold=True)
            if not seat.bot:
                change = partial(self._change, seat, "plays")
                ui.choice(plays, "Plays", ways_to_play(seat), seat.plays, change, seat.name)
            ui.choice(
                wait, "Waits", WAITS, seat.wait, partial(self._change, seat, "wait"), seat.name
            )
            if not seat.bot and seat.plays is Plays.VOICE and self.evening.ears.can_hear:
                ui.button(
                    warm_up, "Warm up", partial(self._warm_up, seat), name=f"warm {seat.name}"
                )
            ui.button(remove, "Remove", partial(self._remove, seat), name=f"remove {seat.name}")

    def _change(self, seat: Seat, field: str, value: Any) -> None:
        self._party.change(self._party.seats.index(seat), replace(seat, **{field: value}))
        self._match.seats = tuple(self._party.seats)

    def _warm_up(self, seat: Seat) -> None:
        game = self._match.game
        self.stack.push(WarmUpScreen(self.evening, self._party, [seat], game.key, game.deck, None))

    def _remove(self, seat: Seat) -> None:
        answers = (("Keep playing", None), ("Remove", partial(self._match.remove, seat.name)))
        message = "They leave this game for good, and the others play on."
        self.stack.push(
            Dialog(self.evening.ears, f"Remove {seat.name}?", message, answers, "people")
        )
