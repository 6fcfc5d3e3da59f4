"""The screen of a game, from the deal to the result."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pygame import FRect

from voicegame.games.wording import Caption
from voicegame.hearing.calls import Heard
from voicegame.match import presses
from voicegame.match.pacing import Phase, verdict_shown
from voicegame.match.seats import Seat
from voicegame.match.verdict import Verdict
from voicegame.match.words import Command
from voicegame.session import captions
from voicegame.session.game_session import Session
from voicegame.session.recording import Recorder
from voicegame.session.report import fresh_report
from voicegame.storage.sittings import Sitting
from voicegame.ui import status
from voicegame.ui.boards.board import board_of
from voicegame.ui.boards.scene import Scene
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.canvas import Canvas
from voicegame.ui.drawing.layout import centred
from voicegame.ui.input.controls import Move, Press
from voicegame.ui.screen import Screen
from voicegame.ui.screens.report.screen import ReportScreen
from voicegame.ui.screens.table import banner, guess, prompts, spotlight
from voicegame.ui.screens.table.overrule import OverruleScreen
from voicegame.ui.screens.table.pause import draw_pause
from voicegame.ui.screens.table.players import TablePlayersScreen
from voicegame.ui.screens.table.result import draw_result
from voicegame.ui.screens.table.seat_strip import draw_seats
from voicegame.ui.widgets import Ui

TITLE = FRect(theme.MARGIN, 14, 250, 48)
TIMER = FRect(300, 33, 240, 14)
BUTTONS = FRect(556, 18, 516, 42)
REPORT = FRect(theme.MARGIN, 18, 180, 56)
LOOK_AT_RESULT = 1.0  # keys that were meant for the last round must not leave it
DOUBLE_TAP = 0.35
PHOTO_FINISH = 2.5


class TableScreen(Screen):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.evening, self.session, self.match = session.evening, session, session.match
        self.table = session
        self._drawn: Phase | None = None
        self._beat_follows_verdict = False

    @property
    def urgent(self) -> bool:
        return self.match.urgent

    @property
    def phase(self) -> object:
        return self.match.phase

    def enter(self) -> None:
        self.vocabulary = self.session.vocabulary
        self.channel_players = self.session.party.channel_players
        self.evening.ears.keep_apart(len(self.channel_players))
        self.session.refresh()

    def leave(self) -> None:
        self.session.finish()

    def hear(self, heard: Heard) -> None:
        self.match.hear(heard)

    def update(self) -> None:
        self.session.update()
        self.vocabulary = self.session.vocabulary
        if self.match.phase is Phase.OVER and self.match.options.unattended:
            self.stack.quit()
        elif self.match.requests:
            self._grant(self.match.requests.pop())
        elif self.match.phase is Phase.OVER and (elected := self.evening.phones.directory.elected):
            self.rematch(None if elected == self.match.game.key else elected)

    def presented(self, at: float) -> None:
        if self._drawn is Phase.SHOWING:
            self.session.presented(at)

    def press(self, press: Press) -> bool:
        match = self.match
        if match.phase is Phase.OVER:
            return match.now < match.phase_began + LOOK_AT_RESULT
        if press.repeat or match.phase is Phase.PAUSED:
            return False
        if match.phase is not Phase.STUDY and (owner := self._owner(press)):
            self._press_own(press, owner)
        elif press.move is Move.SELECT and match.phase is Phase.STUDY:
            match.ready()
        elif press.button == "space" and not (match.question or self._chooser):
            match.pause()
        elif press.button == "r":
            self.session.cues.play_back()
        elif not press.is_stray(seat.button for seat in match.seats):
            return self._owner(press) is not None  # a late buzzer must not go back or pause
        return True

    def back(self) -> None:
        if self.match.phase is Phase.OVER:
            self.stack.close()
        elif self.match.options.unattended:
            self.stack.quit()
        elif self.match.phase is Phase.PAUSED:
            self.match.ready()
        else:
            self.match.pause()

    def rematch(self, key: str | None = None) -> None:
        self.stack.replace(TableScreen(self.session.rematch(key)))

    def overrule(self) -> None:
        self.stack.push(OverruleScreen(self.session))

    def caption(self) -> Caption:
        return captions.of_match(self.match, self.evening.ears.can_hear)

    def draw(self, ui: Ui) -> None:
        match = self.match
        if match.phase is not self._drawn:
            self._beat_follows_verdict = self._drawn is not Phase.STUDY
            self._drawn, self.focus.name = match.phase, None
        if match.phase is Phase.PAUSED:
            draw_pause(ui, self.stack, self.session, self.overrule)
        elif match.phase is Phase.OVER:
            draw_result(ui, self.stack, self.session, self.rematch, self.overrule)
            if (recorder := self.session.recorder) and match.tally.rounds:
                ui.button(REPORT, "Report", partial(self._report, recorder), icon="chart", key="r")
        else:
            self._draw_header(ui)
            self._draw_play(ui)

    def _report(self, recorder: Recorder) -> None:
        def play(_: Sitting, words: Sequence[str]) -> None:
            self.stack.replace(TableScreen(self.session.rematch(only=words)))

        self.session.cues.hush()
        recorder.update()
        load = partial(fresh_report, recorder.sitting, recorder.rounds)
        self.stack.push(ReportScreen(self.evening, load, play))

    def _grant(self, request: Command) -> None:
        if self.match.phase is Phase.OVER:
            if request is not Command.PLAYERS:
                self.rematch(self.session.other_game if request is Command.OTHER else None)
        elif request is Command.PLAYERS and not self.match.options.unattended:
            self.match.pause()
            self.stack.push(TablePlayersScreen(self.session))

    def _owner(self, press: Press) -> str | None:
        people = self.match.people
        if len(people) == 1 and press.on_pad and press.move is Move.SELECT:
            return people[0]
        return next((seat.name for seat in self.match.seats if seat.button == press.button), None)

    @property
    def _chooser(self) -> presses.Press | None:
        """The press of the player who is choosing an answer."""
        referee = self.match.referee
        return referee.choosers.current if referee and not referee.question else None

    def _press_own(self, press: Press, owner: str) -> None:
        """A pad's one button also takes whatever its cross has moved to."""
        choosing = self._chooser
        own_choice = choosing and choosing.player == owner and press.at > choosing.at + DOUBLE_TAP
        moved = self.match.question and self.focus.name == self.focus.current
        pick = self.focus.press(replace(press, move=Move.SELECT))
        if pick and press.on_pad and (own_choice or moved):
            pick()
        else:
            self.match.press(owner, press.at, can_shout=self.evening.ears.can_hear)

    def _draw_header(self, ui: Ui) -> None:
        match, referee = self.match, self.match.referee
        ui.canvas.text(f"Round {match.round}", TITLE, theme.LARGE, align="left", bold=True)
        if referee and match.options.round_seconds:
            ui.canvas.live(partial(self._draw_timer, referee.deadline))
        elif referee and not referee.question:
            area = centred(TIMER.center, 140, BUTTONS.height)
            ui.button(area, "Pass", match.pass_round, key="n", focusable=False, size=theme.SMALL)
        judged = match.history.last is not None
        buttons = (
            ("Undo", match.undo, "u", judged),
            ("Overrule", self.overrule, "o", judged or match.history.unfinished is not None),
            ("Stop" if match.options.unattended else "Pause", self.back, "escape", True),
        )
        banner.draw_shortcuts(ui, BUTTONS, buttons)
        status.draw_meter(ui, self.evening.ears)

    def _draw_timer(self, deadline: float, canvas: Canvas) -> None:
        left = (deadline - self.match.now) / self.match.options.round_seconds
        canvas.bar(TIMER, left, theme.GOLD if left > 0.25 else theme.BAD, theme.PANEL)

    def _draw_play(self, ui: Ui) -> None:
        match, game, referee = self.match, self.match.game, self.match.referee
        play_back = self.session.cues.play_back
        last = match.history.last if match.verdict or self._beat_follows_verdict else None
        if match.question:
            prompts.draw_question(ui, match, match.question, play_back)
        elif referee and self._chooser:
            prompts.draw_chooser(ui, match, referee.choosers, self._chooser.player)
        elif match.appeal and match.is_guessing:
            guess.draw(ui, match, match.appeal, captions.under_a_guess(match))
        elif last and self._is_spotlit(last):
            spotlight.draw(ui, match, last, play_back)
        else:
            self._draw_foot(ui)
        scene = Scene(
            match.phase,
            match.phase_began,
            ui.motion,
            last,
            list(filter(match.was_said_aloud, referee.notes)) if referee else (),
            dict.fromkeys(game.standings, spotlight.PICTURES),
            match.naming,
            match.options.pace,
            hints=self.session.shows_hints,
        )
        board_of(game.key).draw(ui.canvas, game, scene)

    @property
    def _vouched_for(self) -> Seat | None:
        """A lone little one or a whole class is easily misheard: one key gives them the round."""
        referee = self.match.referee
        seats = [seat for seat in self.match.seats if seat.little or seat.is_crowd]
        return (
            seats[0] if referee and len(seats) == 1 and seats[0].name in referee.open_to else None
        )

    def _draw_foot(self, ui: Ui) -> None:
        ready = self.match.ready if self.match.phase is Phase.STUDY else None
        if seat := self._vouched_for:
            banner.draw_vouching(ui, self.caption(), seat, partial(self.match.award, (seat.name,)))
        else:
            banner.draw_banner(ui, self.caption(), self.evening.ears, ready)
        draw_seats(ui, self.match, self.evening)

    def _is_spotlit(self, verdict: Verdict) -> bool:
        """A photo finish stays longer, so that there is time to read it."""
        match = self.match
        if verdict.is_close and match.phase is Phase.BEAT:
            return match.now < verdict.decided_at + PHOTO_FINISH
        shown = match.now < match.phase_began + verdict_shown(match.options.pace)
        return match.phase is Phase.VERDICT and (shown or verdict.is_close or verdict.after.over)
