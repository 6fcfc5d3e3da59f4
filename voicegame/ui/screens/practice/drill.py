"""A run against the clock: joins a drill to the ears, the speakers and the records."""

import time
from functools import partial
from random import Random

from voicegame.hearing.calls import SURE_WORD, Heard
from voicegame.hearing.vocabulary import Vocabulary
from voicegame.match import pacing
from voicegame.match.pacing import Phase
from voicegame.match.practice import scores
from voicegame.match.practice.dealer import CheckoutDealer, TomateDealer, Weakness, levels_of
from voicegame.match.practice.drill import Cue, Drill
from voicegame.match.words import Command, table_vocabulary
from voicegame.rules.deck import Deck
from voicegame.rules.tomate import Tomate
from voicegame.session.dealing import options_for
from voicegame.session.microphone_watch import MicrophoneWatch
from voicegame.session.practiser import Practiser
from voicegame.storage import background, records
from voicegame.storage.progress import Progress
from voicegame.ui.app import App
from voicegame.ui.input.controls import Move, Press
from voicegame.ui.screen import Screen
from voicegame.ui.screens.practice import drill_result, drill_table
from voicegame.ui.screens.table.prompts import CHOICE_KEYS
from voicegame.ui.widgets import Ui


class DrillScreen(Screen):
    """`earlier` is the player's progress in this game before the run."""

    def __init__(
        self,
        app: App,
        practiser: Practiser,
        game: str,
        deck: Deck,
        level: int,
        earlier: Progress,
        seed: int | None = None,
    ) -> None:
        super().__init__(app)
        self._practiser, self._deck, self._best = practiser, deck, earlier.best_at(level)
        seed = Random().getrandbits(32) if seed is None else seed
        weakness = Weakness(earlier.recent)
        dealer = (
            TomateDealer(deck, level, weakness, seed)
            if game == Tomate.key
            else CheckoutDealer(level, weakness, seed)
        )
        self.drill = Drill(dealer, options_for(game, app.settings, False), app.now(), seed)
        self._vocabulary = table_vocabulary(dealer.game, ())
        self._began = time.time()
        self._recorded: records.Round | None = None
        self._names: list[tuple[float, str]] = []  # still to be said, and when
        self._drawn: Phase | None = None
        self._by_keys = self._again = False
        self._watch = MicrophoneWatch()

    @property
    def urgent(self) -> bool:
        return self.drill.phase in (Phase.BEAT, Phase.SHOWING, Phase.OPEN)

    @property
    def vocabulary(self) -> Vocabulary:
        return self._vocabulary

    @property
    def next_level(self) -> int:
        levels = levels_of(self.drill.game.key, self._deck)
        return scores.next_level(levels, self.drill.dealer.level, self.drill.attempts)

    def enter(self) -> None:
        self.app.ears.teach({})  # whoever shouts is the player

    def leave(self) -> None:
        self._follow_cues()
        self.app.sounds.stop()

    def hear(self, heard: Heard) -> None:
        if self.drill.phase is Phase.OVER:
            sure = {call.word for call in heard.calls if call.word_confidence >= SURE_WORD}
            if sure & {Command.READY.value, Command.AGAIN.value}:
                self._go_again()
        self.drill.hear(heard)
        self._follow_cues()

    def update(self) -> None:
        self._watch.update(self.drill, self.app.ears.interrupted)
        was_open = self.drill.phase is Phase.OPEN
        self.drill.advance(self.app.now())
        if was_open and self.drill.phase is Phase.VERDICT and self.drill.attempts[-1].right:
            self._by_keys = False  # they have answered by voice again
        self._follow_cues()
        if self.drill.phase is not Phase.STUDY:
            self._names.clear()
        while self._names and self._names[0][0] <= self.drill.now:
            self._sound(self._names.pop(0)[1], spoken=True)
        if self._again and self._practiser.progress is not None:
            game = self.drill.game.key
            earlier = self._practiser.progress[game]
            self.app.replace(
                DrillScreen(self.app, self._practiser, game, self._deck, self.next_level, earlier)
            )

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
        elif word and (self._choices_shown or not isinstance(drill.game, Tomate)):
            drill.choose(word, press.at)
        else:
            return False
        self._follow_cues()
        return True

    def back(self) -> None:
        drill = self.drill
        if drill.phase is Phase.OVER or (drill.phase is Phase.STUDY and drill.last is None):
            self.app.pop()
        elif drill.phase is Phase.PAUSED:
            drill.ready()
        else:
            drill.pause()

    def draw(self, ui: Ui) -> None:
        app, drill = self.app, self.drill
        if drill.phase is not self._drawn:
            self._drawn, self.focus.name = drill.phase, None
        if drill.phase is Phase.PAUSED:
            drill_result.draw_pause(ui, app, drill, self._strike)
        elif drill.phase is Phase.OVER:
            drill_result.draw_result(
                ui, app, drill, self._best, self.next_level, self._go_again, self._strike
            )
        else:
            drill_table.draw_header(ui, app, drill, self._strike, self.back)
            drill_table.draw_board(ui, app, drill)
            if self._choices_shown and drill.phase in (Phase.SHOWING, Phase.OPEN):
                drill_table.draw_choices(ui, drill, self._choose)
            else:
                drill_table.draw_banner(ui, app, drill, self._best)
                by_keys = None if self._choices_shown else self._show_choices
                drill_table.draw_figures(ui, drill, self._practiser.profile, self._best, by_keys)

    @property
    def _choices_shown(self) -> bool:
        return self._by_keys or not self.app.ears.can_hear

    def _show_choices(self) -> None:
        self._by_keys = True

    def _choose(self, word: str) -> None:
        self.drill.choose(word, self.app.now())
        self._follow_cues()

    def _strike(self) -> None:
        self.drill.strike()
        self._follow_cues()

    def _go_again(self) -> None:
        self._again = True
        self._practiser.refresh()

    def _follow_cues(self) -> None:
        drill, game = self.drill, self.drill.game
        for cue in drill.take_cues():
            if cue is Cue.STUDY and isinstance(game, Tomate) and drill.last is None:
                times = (
                    drill.phase_began + n * pacing.NAME_A_CARD for n in range(len(game.hidden))
                )
                self._names = list(zip(times, game.hidden, strict=True))
            elif cue is Cue.SCORED and drill.last:
                self._record_round(drill.last)
                self._sound("win" if drill.last.right else "wrong" if drill.last.said else "nobody")
            elif cue is Cue.STRUCK and self._recorded:
                background.later(partial(records.strike_round, self._recorded))
            elif cue is Cue.REPLACED and isinstance(game, Tomate):
                self._sound(game.card, spoken=True)
            elif cue is Cue.OVER:
                self._sound("fanfare")
            if drill.phase is Phase.OVER and self._recorded:
                self._record_run()

    def _record_round(self, attempt: scores.Attempt) -> None:
        drill = self.drill
        self._practiser.keep()
        self._recorded = records.Round(
            self._practiser.profile.id,
            drill.game.key,
            records.DRILL,
            drill.dealer.level,
            attempt.card,
            attempt.right,
            attempt.reaction,
            time.time(),
            scores.streak(drill.attempts),
        )
        background.later(partial(records.record_round, self._recorded))

    def _record_run(self) -> None:
        drill, player = self.drill, self._practiser.profile.id
        score = scores.score(drill.attempts)
        run = records.Run(
            player, drill.game.key, self._began, drill.dealer.level, score, self.next_level
        )
        background.later(partial(records.record_run, run))

    def _sound(self, name: str, spoken: bool = False) -> None:
        if self.app.audible:
            sounds = self.app.sounds
            self.drill.own_sound(sounds.say(name) if spoken else sounds.play(name))
