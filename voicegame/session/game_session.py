"""Joins a match to the ears, the speakers and the disk."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from voicegame.hearing.calls import Heard
from voicegame.match.bots import make_bot
from voicegame.match.match import Match
from voicegame.match.news import News
from voicegame.match.summary import Tally
from voicegame.match.verdict import Lesson
from voicegame.match.words import table_vocabulary
from voicegame.rules.game import Game, leaders
from voicegame.session.cues import Cues
from voicegame.session.dealing import options_for
from voicegame.session.keeping import Keeper
from voicegame.session.microphone_watch import MicrophoneWatch
from voicegame.session.party import Party
from voicegame.ui.app import App

SAVED_AFTER = {"verdict", "correction", "pardon", "removed", "game_over"}


@dataclass(frozen=True)
class Hooks:
    """What the command line adds to every game: a fixed seed, and a reader of the events."""

    seed: int | None = None
    on_news: Callable[[News], None] | None = None

    def new_seed(self) -> int:
        return Random().getrandbits(32) if self.seed is None else self.seed


class Session:
    """A match that is not `kept`, such as a tutorial, leaves no trace."""

    def __init__(
        self,
        app: App,
        game: Game,
        party: Party,
        hooks: Hooks,
        *,
        earlier: Tally | None = None,
        kept: bool = True,
    ) -> None:
        self.app, self.party, self.hooks = app, party, hooks
        seed = hooks.new_seed()
        bots = {
            seat.name: make_bot(seat.bot, seed + n)
            for n, seat in enumerate(party.seats)
            if seat.bot and kept
        }
        options = options_for(game.key, app.settings, app.ears.lockstep)
        self.match = Match(
            game, party.seats, options, app.now(), seed=seed, bots=bots, earlier=earlier
        )
        self.vocabulary = table_vocabulary(game, (s.sign for s in party.seats if s.shouts))
        self.cues = Cues(self.match, app.sounds, app.ears)
        self._taught: list[Lesson] | None = None
        self._watch = MicrophoneWatch()
        self._keeper = Keeper(self.match, party) if kept and app.keeps_records else None
        self._finished = False

    def refresh(self) -> None:
        """Take up settings and voices that may have changed while another screen was on top."""
        match = self.match
        match.options = options_for(match.game.key, self.app.settings, match.options.unattended)
        self._taught = None
        self._teach()

    def hear(self, heard: Heard) -> None:
        self.match.hear(heard)

    def update(self) -> None:
        match = self.match
        match.advance(self.app.now())
        if self.app.ears.lockstep:
            match.shown(match.now)
        else:
            self._watch.update(match, self.app.ears.interrupted)
        if self.app.audible:
            self.cues.update()
        self._teach()
        self._pass_on_news()

    def presented(self, at: float) -> None:
        self.match.shown(at)
        self._pass_on_news()

    def finish(self) -> None:
        if self._finished:
            return
        self._finished = True
        if self.match.game.over:
            self.match.end()  # its last verdict may still be on show
            for name in leaders(self.match.game):
                self.app.evening[name] = self.app.evening.get(name, 0) + 1
        self._pass_on_news()
        if self._keeper:
            self._keeper.finish()

    def _teach(self) -> None:
        lessons = self.match.lessons
        if lessons != self._taught:
            self._taught = lessons
            self.app.ears.teach(
                {
                    name: (*voice, *(each.voice for each in lessons if each.player == name))
                    for name, voice in self.party.voices.items()
                }
            )

    def _pass_on_news(self) -> None:
        for news in self.match.take_news():
            if self._keeper and news.event in SAVED_AFTER:
                self._keeper.update()
            if news.event == "question" and news.fields["disputed"] and self.app.audible:
                self.cues.play_back()
            if self.hooks.on_news:
                self.hooks.on_news(news)
