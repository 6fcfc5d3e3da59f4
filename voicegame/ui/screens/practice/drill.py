"""The screen of a run against the clock."""

from functools import partial

from voicegame.hearing.calls import Heard
from voicegame.match.pacing import Phase
from voicegame.match.words import Command
from voicegame.rules.deck import Deck
from voicegame.session.drill_session import DrillSession, ReviewSession
from voicegame.ui.boards.board import board_of
from voicegame.ui.input.controls import Move, Press
from voicegame.ui.screen import Screen
from voicegame.ui.screens.practice import drill_result, drill_strip, drill_table, review
from voicegame.ui.screens.table.banner import draw_banner
from voicegame.ui.screens.table.prompts import CHOICE_KEYS
from voicegame.ui.widgets import Ui


class DrillScreen(Screen):
    def __init__(self, session: DrillSession) -> None:
        super().__init__()
        self.evening, self.session, self.drill = session.evening, session, session.drill
        self.vocabulary = session.vocabulary
        self._drawn: Phase | None = None
        self._by_keys = self._again = False

    @property
    def urgent(self) -> bool:
        return self.drill.urgent

    @property
    def phase(self) -> object:
        return self.drill.phase

    def enter(self) -> None:
        self.evening.ears.teach({})  # whoever shouts is the player

    def leave(self) -> None:
        self.session.follow_cues()
        self.evening.sounds.stop()

    def hear(self, heard: Heard) -> None:
        if self.drill.phase is Phase.OVER:
            sure = {call.word for call in heard.calls if call.is_clear}
            if sure & {Command.READY.value, Command.AGAIN.value}:
                self._go_again()
        self.drill.hear(heard)
        self.session.follow_cues()

    def update(self) -> None:
        session, answered = self.session, len(self.drill.attempts)
        session.update()
        self.vocabulary = session.vocabulary
        if any(attempt.right for attempt in self.drill.attempts[answered:]):
            self._by_keys = False  # they have answered by voice again
        if self._again and session.practiser.history:
            self.stack.replace(DrillScreen(session.again()))

    def presented(self, at: float) -> None:
        if self._drawn is Phase.SHOWING:
            self.drill.shown(at)

    def press(self, press: Press) -> bool:
        drill = self.drill
        if press.repeat or drill.phase in (Phase.PAUSED, Phase.OVER):
            return False
        word = dict(zip(CHOICE_KEYS, drill.game.choices, strict=False)).get(press.button)
        if press.move is Move.SELECT and drill.phase is Phase.STUDY:
            drill.ready()
        elif press.move is Move.SELECT and not self._choices_shown:
            self._show_choices()
        elif word and (self._choices_shown or board_of(drill.game.key).shows_keys):
            drill.choose(word, press.at)
        else:
            return False
        self.session.follow_cues()
        return True

    def back(self) -> None:
        drill = self.drill
        if drill.phase is Phase.OVER or (drill.phase is Phase.STUDY and drill.last is None):
            self.stack.close()
        elif drill.phase is Phase.PAUSED:
            drill.ready()
        else:
            drill.pause()

    def draw(self, ui: Ui) -> None:
        session, drill, ears = self.session, self.drill, self.evening.ears
        if drill.phase is not self._drawn:
            self._drawn, self.focus.name = drill.phase, None
        if drill.phase is Phase.PAUSED:
            drill_result.draw_pause(ui, drill, ears, self._strike, self.stack.close)
        elif drill.phase is Phase.OVER:
            weak = review.ReviewScreen(self.evening, drill.game.deck, drill.attempts, self._review)
            show = partial(self.stack.push, weak) if weak.words else None
            drill_result.draw_result(
                ui, session, self._go_again, self._strike, show, self.stack.close
            )
        else:
            self._draw_play(ui)

    def _draw_play(self, ui: Ui) -> None:
        session, drill = self.session, self.drill
        card_is_up = drill.phase in (Phase.SHOWING, Phase.OPEN)
        drill_table.draw_header(ui, session, self._strike, self.back)
        drill_table.draw_board(ui, session)
        if self._choices_shown and card_is_up:
            drill_table.draw_choices(ui, session, self._choose)
        else:
            ready = drill.ready if drill.phase is Phase.STUDY else None
            draw_banner(ui, drill_table.caption(session), self.evening.ears, ready)
            drill_strip.draw_strip(ui, session, None if self._choices_shown else self._show_choices)
        if session.fuse and card_is_up:
            drill_table.draw_fuse(ui, drill)

    @property
    def _choices_shown(self) -> bool:
        return self._by_keys or not self.evening.ears.can_hear

    def _show_choices(self) -> None:
        self._by_keys = True

    def _choose(self, word: str) -> None:
        self.drill.choose(word, self.evening.now())
        self.session.follow_cues()

    def _strike(self) -> None:
        self.drill.undo()
        self.session.follow_cues()

    def _review(self, deck: Deck) -> None:
        session = ReviewSession(self.session.practiser, self.session.kind, deck)
        self.stack.replace(DrillScreen(session))

    def _go_again(self) -> None:
        self._again = True
