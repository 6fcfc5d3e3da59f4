"""Joins a match to the ears, the speakers and the disk."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random
from typing import assert_never

from voicegame.games.catalogue import GAMES
from voicegame.hearing.vocabulary import Vocabulary
from voicegame.match import news
from voicegame.match.match import Match
from voicegame.match.news import News
from voicegame.match.summary import Tally
from voicegame.match.verdict import Lesson
from voicegame.match.words import in_round, table_vocabulary
from voicegame.rules.deck import Deck
from voicegame.rules.game import Game, leaders
from voicegame.session.cues import Cues
from voicegame.session.evening import Evening
from voicegame.session.keeping import Keeper
from voicegame.session.party import Party, party_of
from voicegame.session.snapshot import Snapshot
from voicegame.storage.profiles import list_profiles


@dataclass(frozen=True)
class Hooks:
    """What the command line adds to every game: a fixed seed, and a reader of the events."""

    seed: int | None = None
    on_news: Callable[[News], None] | None = None

    def new_seed(self) -> int:
        return Random().getrandbits(32) if self.seed is None else self.seed


class Session:
    """A match that is not `kept`, such as a tutorial, leaves no trace.

    `deck` is the whole deck, from which a rematch is dealt.
    """

    def __init__(
        self,
        evening: Evening,
        game: Game,
        party: Party,
        hooks: Hooks,
        *,
        deck: Deck | None = None,
        earlier: Tally | None = None,
        kept: bool = True,
    ) -> None:
        self.evening, self.party, self.hooks = evening, party, hooks
        self.kind, self._deck = GAMES[game.key], deck or game.deck
        seed = hooks.new_seed()
        bots = {
            seat.name: self.kind.bot(seat.bot, seed + n)
            for n, seat in enumerate(party.seats)
            if seat.bot and kept
        }
        options, now = evening.options(game.key), evening.now()
        self.match = Match(game, party.seats, options, now, seed=seed, bots=bots, earlier=earlier)
        signs = (seat.sign for seat in party.seats if seat.shouts)
        self._words = table_vocabulary(self.kind.vocabulary(game.deck), signs)
        self.cues = Cues(self.match, evening.sounds, evening.ears)
        self._taught: list[Lesson] | None = None
        self._keeper = Keeper(self.match, party) if kept and evening.keeps_records else None
        self._finished = False

    @property
    def vocabulary(self) -> Vocabulary:
        """Calls that straggle in after a verdict are still those of its round."""
        match = self.match
        is_asking = match.referee and match.referee.question
        signs = [seat.sign for seat in match.seats] if is_asking else []
        return in_round(self._words, match.verdict.before if match.verdict else match.game, signs)

    def refresh(self) -> None:
        """Take up settings and voices that may have changed while another screen was on top."""
        self.match.options = self.evening.options(self.match.game.key)
        self._taught = None
        self._teach()

    def step(self) -> None:
        """With no window: play on through all that the ears have heard."""
        self.evening.listen_for(self.vocabulary, self.party.channel_players)
        self._teach()
        for heard in self.evening.ears.poll():
            self.match.hear(heard)
            self.update()
            self.presented(self.match.now)
            self.evening.listen_for(self.vocabulary, self.party.channel_players)

    def update(self) -> None:
        match = self.match
        match.advance(self.evening.now())
        if self.evening.ears.lockstep:
            match.shown(match.now)
        else:
            match.mind_microphone(self.evening.ears.interrupted)
        if self.evening.audible:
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
            self.evening.wins.update(leaders(self.match.game))
        self._pass_on_news()
        if self._keeper:
            self._keeper.finish()

    def rematch(self) -> "Session":
        party, game = self.party, self.match.game
        staying = [seat for seat in party.seats if seat.name in game.standings]
        self.finish()  # first, so that the new game knows what this one has learned
        if len(staying) > 1 and any(not seat.bot for seat in staying):
            party.seats = staying
        return deal(self.evening, game.key, party, self._deck, replace(self.hooks, seed=None))

    def _teach(self) -> None:
        lessons = self.match.lessons
        if lessons != self._taught:
            self._taught = lessons
            self.evening.ears.teach(
                {
                    name: (*voice, *(each.voice for each in lessons if each.player == name))
                    for name, voice in self.party.voices.items()
                }
            )

    def _pass_on_news(self) -> None:
        for told in self.match.take_news():
            self._follow(told.event)
            if self.hooks.on_news:
                self.hooks.on_news(told)

    def _follow(self, event: news.Event) -> None:
        if isinstance(event, news.Ruling):
            if self._keeper:
                self._keeper.update()
        elif isinstance(event, news.Asked):
            if event.disputed and self.evening.audible:
                self.cues.play_back()
        elif not isinstance(event, news.Passing):
            assert_never(event)


def deal(evening: Evening, key: str, party: Party, deck: Deck, hooks: Hooks) -> Session:
    """A new game by the current settings."""
    kind = GAMES[key]
    for old, new in party.swap_clashing_signs(kind.vocabulary(deck)) if kind.uses_deck else ():
        evening.tell(f"“{old.title()}” sounds like a card of this deck, so that sign is now {new}.")
    game = kind.deal(party.seats, evening.settings, deck, hooks.new_seed())
    return Session(evening, game, party, hooks, deck=deck)


def resume(evening: Evening, saved: Snapshot, hooks: Hooks) -> Session:
    party = party_of(saved.seats, list_profiles())
    return Session(evening, saved.game, party, hooks, earlier=saved.tally)
