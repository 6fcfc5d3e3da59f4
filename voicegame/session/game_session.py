"""Joins a match to the ears, the speakers and the disk."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import assert_never

from voicegame.decks.sound_alike import sound_alike
from voicegame.games.catalogue import GAMES
from voicegame.games.modes import Mode, is_for_children
from voicegame.hearing.speakers.table import Guesses
from voicegame.hearing.vocabulary import Vocabulary
from voicegame.match import news
from voicegame.match.match import Match
from voicegame.match.news import News
from voicegame.match.pacing import Phase
from voicegame.match.seats import Plays
from voicegame.match.summary import Tally
from voicegame.match.verdict import Lesson
from voicegame.match.words import TAILS, in_round, match_vocabulary, without_clashes
from voicegame.rules.deck import Deck
from voicegame.rules.game import Game, leaders
from voicegame.session.cues import Cues
from voicegame.session.evening import Evening
from voicegame.session.keeping import Keeper
from voicegame.session.party import Party, party_of
from voicegame.session.recording import Recorder
from voicegame.session.snapshot import Snapshot
from voicegame.storage.profiles import Profile, list_profiles


@dataclass(frozen=True)
class Hooks:
    """What the command line adds to every game: a fixed seed, and a reader of the events."""

    seed: int | None = None
    on_news: Callable[[News], None] | None = None

    def new_seed(self) -> int:
        return Random().getrandbits(32) if self.seed is None else self.seed


class Session:
    """A match that is not `kept`, such as a tutorial, leaves no trace.

    `deck` is the whole deck, from which a rematch is dealt: of `only` these words, if any.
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
        mode: Mode = Mode.CLASSIC,
        only: Sequence[str] = (),
    ) -> None:
        self.evening, self.party, self.hooks, self.mode = evening, party, hooks, mode
        self.kind, self._deck = GAMES[game.key], deck or game.deck
        self._only = only
        seed = hooks.new_seed()
        bots = {
            seat.name: self.kind.bot(seat.bot, seed + n)
            for n, seat in enumerate(party.seats)
            if seat.bot and kept
        }
        options = evening.options(game.key, for_children=is_for_children(mode, party.seats))
        now = evening.now()
        self.match = Match(game, party.seats, options, now, seed=seed, bots=bots, earlier=earlier)
        self._words = self._table_words()
        self.cues = Cues(self.match, evening)
        self._taught: tuple[list[Lesson], Guesses] | None = None
        self._keeper = Keeper(self.match, party, mode) if kept and evening.keeps_records else None
        self._finished = False

    @property
    def vocabulary(self) -> Vocabulary:
        """Calls that straggle in after a verdict are still those of its round."""
        match = self.match
        is_addressed = match.wake_word.is_waiting(match.now)
        signs = [*match.awaited_signs, *(TAILS if is_addressed else ())]
        game = match.verdict.before if match.verdict else match.game
        return in_round(self._words, game, signs, racing=match.phase is Phase.OPEN)

    @property
    def shows_hints(self) -> bool:
        for_children = is_for_children(self.mode, self.match.seats)
        return {"auto": for_children, "always": True, "never": False}[self.evening.settings.hints]

    @property
    def other_game(self) -> str:
        """The key of the other game that phones vote for, or that suits the deck, or is next."""
        keys, votes = list(GAMES), self.evening.phones.roster.votes
        own = keys.index(self.match.game.key)
        others = keys[own + 1 :] + keys[:own]
        return max(others, key=lambda key: (len(votes.get(key, ())), GAMES[key].suits(self._deck)))

    @property
    def free_signs(self) -> list[str]:
        """What a newcomer can be: no sign that sounds like a card, and none at a full table."""
        free = [] if self.party.full else self.party.free_signs
        clear = without_clashes(free, self.kind.vocabulary(self.match.game.deck), sound_alike)
        return [sign for sign in free if sign in clear]

    @property
    def recorder(self) -> Recorder | None:
        return self._keeper.recorder if self._keeper else None

    def join(self, profile: Profile) -> None:
        """Seat a newcomer in a paused game."""
        party, evening = self.party, self.evening
        party.join(profile, Plays.BUZZER if evening.settings.who == "buzzer" else Plays.VOICE)
        self.match.join(party.seats[-1])
        party.seats = list(self.match.seats)
        if self._keeper:
            party.store(profile)
            evening.change_settings(last_table=tuple(party.stored_ids))
        self._words = self._table_words()

    def refresh(self) -> None:
        """Take up settings and voices that may have changed while another screen was on top."""
        match, for_children = self.match, is_for_children(self.mode, self.match.seats)
        match.options = self.evening.options(match.game.key, for_children=for_children)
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
        self.cues.hush()
        if self.match.game.over:
            self.match.end()  # its last verdict may still be on show
            self.evening.wins.update(leaders(self.match.game))
        self._pass_on_news()
        if self._keeper:
            self._keeper.finish()

    def rematch(self, key: str | None = None, only: Sequence[str] = ()) -> "Session":
        """Deal again, `only` some words or another game, for the same table and way to play."""
        party, game = self.party, self.match.game
        staying = [seat for seat in party.seats if seat.name in game.standings]
        self.finish()  # first, so that the new game knows what this one has learned
        if len(staying) > 1 and any(not seat.bot for seat in staying):
            party.seats = staying
        deck = self.evening.deck() if key else self._deck
        hooks = replace(self.hooks, seed=None)
        only = () if key else only or self._only
        return deal(self.evening, key or game.key, party, deck, hooks, self.mode, only)

    def _table_words(self) -> Vocabulary:
        signs = [seat.sign for seat in self.match.seats]
        return match_vocabulary(self.kind.vocabulary(self.match.game.deck), signs)

    def _teach(self) -> None:
        lessons, guesses = self.match.lessons, self.match.history.guesses
        if (lessons, guesses) != self._taught:
            self._taught = lessons, guesses
            samples = {
                name: (*voice, *(each.voice for each in lessons if each.player == name))
                for name, voice in self.party.voices.items()
            }
            self.evening.ears.teach(samples, guesses)

    def _pass_on_news(self) -> None:
        for told in self.match.take_news():
            self._follow(told.event)
            if self.hooks.on_news:
                self.hooks.on_news(told)

    def _follow(self, event: news.Event) -> None:
        is_a_fine = isinstance(event, news.Called) and self.match.verdict
        if isinstance(event, news.Ruling) or is_a_fine:
            if self._keeper:
                self._keeper.update()
        elif isinstance(event, news.Asked):
            if self.evening.audible:
                (self.cues.play_back if event.disputed else self.cues.ask_who)()
        elif isinstance(event, news.Again):
            if self.evening.audible:
                self.cues.ask_again()
        elif isinstance(event, news.Invited):
            if self.evening.audible:
                self.cues.invite_back(event.player)
        elif not isinstance(event, news.Passing):
            assert_never(event)


def deal(
    evening: Evening,
    key: str,
    party: Party,
    deck: Deck,
    hooks: Hooks,
    mode: Mode = Mode.CLASSIC,
    only: Sequence[str] = (),
) -> Session:
    """A new game by the current settings. If `only` has words, no others are asked."""
    kind = GAMES[key]
    for old, new in party.swap_clashing_signs(kind.vocabulary(deck)) if kind.uses_deck else ():
        evening.tell(f"“{old.title()}” sounds like a card of this deck, so that sign is now {new}.")
    if only:
        game = kind.deal_only(party.seats, evening.settings, deck, only, hooks.new_seed())
    else:
        game = kind.deal(party.seats, evening.settings, deck, hooks.new_seed())
    return Session(evening, kind.in_mode(game, mode), party, hooks, deck=deck, mode=mode, only=only)


def resume(evening: Evening, saved: Snapshot, hooks: Hooks) -> Session:
    party = party_of(saved.seats, list_profiles())
    return Session(evening, saved.game, party, hooks, earlier=saved.tally, mode=saved.mode)
