"""A few rounds by the real rules, with no timer and a coach."""

from dataclasses import replace
from functools import partial

from voicegame.games.catalogue import GAMES
from voicegame.games.wording import Caption
from voicegame.hearing.calls import Heard
from voicegame.match.pacing import Phase
from voicegame.match.seats import Seat
from voicegame.match.words import Command, seating_vocabulary
from voicegame.rules.deck import Deck
from voicegame.session.coach import Advice, Coach
from voicegame.session.evening import Evening
from voicegame.session.game_session import Hooks, Session
from voicegame.session.party import Party
from voicegame.ui import status
from voicegame.ui.boards.board import board_of
from voicegame.ui.boards.scene import PROMPT
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import split_left, split_top
from voicegame.ui.input.focus import Spot
from voicegame.ui.screens.dialog import Dialog
from voicegame.ui.screens.table.screen import TITLE, TableScreen
from voicegame.ui.widgets import Ui

ROUNDS = 3
TIME_TO_READ = 15.0
LEARNER = Seat("Rocket", "rocket", button="q")
COACH = Seat("Coach", "wizard", bot="coach")


def tutorial(evening: Evening, key: str, deck: Deck) -> "TutorialScreen":
    party = Party()
    party.roster.reseat([LEARNER, COACH])
    game = GAMES[key].lesson(party.seats, deck)
    evening.change_settings(tutorials_seen=tuple(sorted({*evening.settings.tutorials_seen, key})))
    return TutorialScreen(Session(evening, game, party, Hooks(), deck=deck, kept=False))


class TutorialScreen(TableScreen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table = None  # phones stay in the lobby
        self.coach = Coach(session, LEARNER.name)
        self.evening.host.said.pop(f"rule_{self.match.game.key}", None)  # it is said again

    def enter(self) -> None:
        super().enter()
        self.match.options = replace(self.match.options, round_seconds=0)

    def leave(self) -> None:
        """A lesson is no game: it does not count for the evening."""
        self.session.cues.hush()

    def back(self) -> None:
        self.stack.close()

    def update(self) -> None:
        super().update()
        self.coach.update()
        match = self.match
        if match.phase is Phase.PAUSED:
            match.ready()
        if match.phase is Phase.OVER or match.round > ROUNDS:
            self.stack.replace(LessonOver(self.evening, self.session.kind.summary))

    def caption(self) -> Caption:
        usual, game = super().caption(), self.match.game
        if self.match.referee and not usual.detail:
            return replace(usual, detail=self.session.kind.coaching(game))
        return usual

    def _draw_foot(self, ui: Ui) -> None:
        if advice := self.coach.advice:
            self._draw_advice(ui, advice)
        else:
            super()._draw_foot(ui)

    def _draw_advice(self, ui: Ui, advice: Advice) -> None:
        game, caption = self.match.game, advice.caption
        ui.canvas.box(PROMPT, theme.GOOD if advice.is_hint else theme.BAD, 24, shadow=True)
        icon, rest = split_left(PROMPT.inflate(-40, -24), 150)
        card, words = split_left(rest, 170, 28)
        title, detail = split_top(words, 110, 0)
        ui.canvas.disc(icon.center, 75, theme.CREAM)
        ui.icon(caption.icon, icon.center, 110)
        board_of(game.key).face(game.deck, advice.word).draw(ui.canvas, card)
        ui.canvas.text(caption.headline, title, 80, theme.INK, "left", bold=True)
        ui.canvas.paragraph(caption.detail, detail, theme.LARGE, theme.INK, "left")
        press = partial(self.match.press, LEARNER.name, self.match.now, can_shout=False)
        ui.spot(Spot(f"seat {LEARNER.name}", PROMPT, press, focusable=False))

    def _grant(self, request: Command) -> None:
        """A lesson has no other players, and no rematch."""

    def _draw_header(self, ui: Ui) -> None:
        title = f"Lesson {min(self.match.round, ROUNDS)} of {ROUNDS}"
        ui.canvas.text(title, TITLE, theme.LARGE, align="left", bold=True)
        skip = split_left(theme.HEADER.inflate(-400, -12), -260)[1]
        ui.button(skip, "Skip lessons", self.back, key="escape", focusable=False)
        status.draw_meter(ui, self.evening.ears)


class LessonOver(Dialog):
    """It can be left by voice, and goes by itself once it has been heard and read."""

    vocabulary = seating_vocabulary()

    def __init__(self, evening: Evening, summary: str) -> None:
        super().__init__(evening.ears, "That's all there is to it", summary, icon="star")
        self._evening = evening
        self._until = evening.now() + TIME_TO_READ

    def enter(self) -> None:
        self._evening.host.say("lesson_over")

    def hear(self, heard: Heard) -> None:
        if Command.READY.value in self._evening.host.words_of_the_table(heard):
            self._until = 0.0

    def update(self) -> None:
        if self._evening.now() >= self._until:
            self.stack.close()
