"""A few rounds by the real rules, with no timer and a coach."""

from dataclasses import replace

from voicegame.games.catalogue import GAMES
from voicegame.games.wording import Caption
from voicegame.match.pacing import Phase
from voicegame.match.seats import Seat
from voicegame.match.words import Command
from voicegame.rules.deck import Deck
from voicegame.session.evening import Evening
from voicegame.session.game_session import Hooks, Session
from voicegame.session.party import Party
from voicegame.ui import status
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import split_left
from voicegame.ui.screens.dialog import Dialog
from voicegame.ui.screens.table.screen import TITLE, TableScreen
from voicegame.ui.widgets import Ui

ROUNDS = 3
YOU, COACH = "You", "Coach"
HINT_AFTER = 9.0


def tutorial(evening: Evening, key: str, deck: Deck) -> "TutorialScreen":
    party = Party([Seat(YOU, "rocket", button="q"), Seat(COACH, "wizard", bot="coach")])
    game = GAMES[key].lesson(party.seats, deck)
    evening.change_settings(tutorials_seen=tuple(sorted({*evening.settings.tutorials_seen, key})))
    return TutorialScreen(Session(evening, game, party, Hooks(), deck=deck, kept=False))


class TutorialScreen(TableScreen):
    def enter(self) -> None:
        super().enter()
        self.table = None  # phones stay in the lobby
        self.match.options = replace(self.match.options, round_seconds=0, auto_handicap=False)

    def leave(self) -> None:
        """A lesson is no game: it does not count for the evening."""
        self.session.cues.hush()

    def back(self) -> None:
        self.stack.close()

    def update(self) -> None:
        super().update()
        match, kind = self.match, self.session.kind
        if match.referee and (YOU not in match.referee.open_to or kind.in_danger(match.game, YOU)):
            match.pardon(YOU)
        if match.phase is Phase.PAUSED:
            match.ready()
        if match.phase is Phase.OVER or match.round > ROUNDS:
            summary = kind.summary
            self.stack.replace(
                Dialog(self.evening.ears, "That's all there is to it", summary, icon="star")
            )

    def caption(self) -> Caption:
        usual, referee, game = super().caption(), self.match.referee, self.match.game
        if not referee:
            return usual
        last = referee.notes[-1].at if referee.notes else referee.revealed_at
        if self.match.now - last > HINT_AFTER:
            return Caption(f"Try “{game.answers[0]}”", self.session.kind.coaching(game), "book")
        if referee.notes:
            return replace(usual, detail=self.session.kind.retry or usual.detail)
        return replace(usual, detail=usual.detail or self.session.kind.coaching(game))

    def _grant(self, request: Command) -> None:
        """A lesson has no other players, and no rematch."""

    def _draw_header(self, ui: Ui) -> None:
        title = f"Lesson {min(self.match.round, ROUNDS)} of {ROUNDS}"
        ui.canvas.text(title, TITLE, theme.LARGE, align="left", bold=True)
        skip = split_left(theme.HEADER.inflate(-400, -12), -260)[1]
        ui.button(skip, "Skip lessons", self.back, key="escape", focusable=False)
        status.draw_meter(ui, self.evening.ears)
