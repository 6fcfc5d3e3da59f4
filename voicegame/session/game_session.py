"""Joins a match to the ears, the speakers and the disk."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random

from voicegame.decks.sound_alike import sound_alike
from voicegame.games.catalogue import GAMES
from voicegame.games.modes import Mode, is_for_children
from voicegame.hearing.speakers.table import Guesses
from voicegame.hearing.vocabulary import Vocabulary
from voicegame.match import news
from voicegame.match.match import Match
from voicegame.match.news import News
from voicegame.match.pacing import Phase
from voicegame.match.seats import Plays, Seat
from voicegame.match.verdict import Lesson
from voicegame.match.words import TAILS, in_round, match_vocabulary, without_clashes
from voicegame.rules.deck import Deck
from voicegame.rules.game import Game, leaders
from voicegame.session.cues import Cues
from voicegame.session.evening import Evening
from voicegame.session.keeping import Keeper
from voicegame.session.party import WAYS, Party
from voicegame.session.recording import Recorder
from voicegame.session.unfinished import Unfinished
from voicegame.storage.profiles import Profile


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
        resumed: Unfinished | None = None,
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
        earlier = resumed.snapshot.tally if resumed else None
        self.match = Match(game, party.roster, options, now, seed=seed, bots=bots, earlier=earlier)
        self._in_round: tuple[object, Vocabulary] | None = None
        self._words = self._table_words()
        self.cues = Cues(self.match, evening)
        self._taught: tuple[list[Lesson], Guesses, tuple[Seat, ...]] | None = None
        is_kept = kept and evening.keeps_records
        self._keeper = Keeper(self.match, party, mode, resumed) if is_kept else None
        self._finished = False

    @property
    def vocabulary(self) -> Vocabulary:
        """Calls that straggle in after a verdict are still those of its round."""
        match = self.match
        is_addressed = match.wake_word.is_waiting(match.now)
        signs = [*match.awaited_signs, *(TAILS if is_addressed else ())]
        game = match.verdict.before if match.verdict else match.game
        task = self._words, game, signs, match.phase is Phase.OPEN
        if self._in_round is None or self._in_round[0] != task:  # it is asked for in every frame
            self._in_round = task, in_round(*task)
        return self._in_round[1]

    @property
    def shows_hints(self) -> bool:
        return is_for_children(self.mode, self.match.seats)

    @property
    def other_game(self) -> str:
        """The key of the other game that phones vote for, or that suits the deck, or is next."""
        keys, votes = list(GAMES), self.evening.phones.directory.votes
        own = keys.index(self.match.game.key)
        others = keys[own + 1 :] + keys[:own]
        return max(others, key=lambda key: (len(votes.get(key, ())), GAMES[key].suits(self._deck)))

    @property
    def free_signs(self) -> list[str]:
        """What a newcomer can be: no sign that sounds like a card, and none at a full table."""
        free = [] if self.party.roster.is_full else self.party.roster.free_signs
        clear = without_clashes(free, self.kind.vocabulary(self.match.game.deck), sound_alike)
        return [sign for sign in free if sign in clear]

    @property
    def recorder(self) -> Recorder | None:
        return self._keeper.recorder if self._keeper else None

    def join(self, profile: Profile) -> None:
        """Seat a newcomer in a paused game."""
        if seat := self.party.seat_for(profile):
            has_no_microphone = seat.plays is Plays.CHANNEL  # those are claimed before the deal
            self.match.join(replace(seat, plays=Plays.VOICE) if has_no_microphone else seat)
        if self._keeper:
            self.evening.change_settings(last_table=tuple(self.party.stored_ids))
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
        self.keep()

    def keep(self) -> None:
        """Save whatever has changed."""
        if self._keeper and not self._finished:
            self._keeper.update()

    def presented(self, at: float) -> None:
        self.match.shown(at)
        self._pass_on_news()

    def finish(self) -> None:
        if self._finished:
            return
        self._finished = True
        self.cues.hush()
        match, game = self.match, self.match.game
        if game.over:
            match.end()  # its last verdict may still be on show
        self._pass_on_news()
        if self._keeper:
            self._keeper.finish()
        winners = leaders(game) if game.over and not game.together else ()
        self.party.end_game([match.seat(name).id for name in winners])

    def rematch(self, key: str | None = None, only: Sequence[str] = ()) -> "Session":
        """Deal again, `only` some words or another game, for the same table and way to play."""
        self.finish()  # first, so that the new game knows what this one has learned
        deck = self.evening.deck() if key else self._deck
        hooks = replace(self.hooks, seed=None)
        only = () if key else only or self._only
        key = key or self.match.game.key
        return deal(self.evening, key, self.party, deck, hooks, self.mode, only)

    def _table_words(self) -> Vocabulary:
        signs = [seat.sign for seat in self.match.seats]
        return match_vocabulary(self.kind.vocabulary(self.match.game.deck), signs)

    def _teach(self) -> None:
        lessons, guesses = self.match.lessons, self.match.history.guesses
        if (lessons, guesses, self.match.seats) != self._taught:
            self._taught = lessons, guesses, self.match.seats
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
        if not self.evening.audible:
            return
        if isinstance(event, news.Asked):
            (self.cues.play_back if event.disputed else self.cues.ask_who)()
        elif isinstance(event, news.Again):
            self.cues.ask_again()
        elif isinstance(event, news.Invited):
            self.cues.invite_back(event.player)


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
    party.begin_game()
    for old, new in party.swap_clashing_signs(kind.vocabulary(deck)) if kind.uses_deck else ():
        evening.tell(f"“{old.title()}” sounds like a card of this deck, so that sign is now {new}.")
    if only:
        game = kind.deal_only(party.seats, evening.settings, deck, only, hooks.new_seed())
    else:
        game = kind.deal(party.seats, evening.settings, deck, hooks.new_seed())
    return Session(evening, kind.in_mode(game, mode), party, hooks, deck=deck, mode=mode, only=only)


def resume(evening: Evening, saved: Unfinished, hooks: Hooks) -> Session:
    """Its players become the evening's party, unless it is one person's practice, or a crowd."""
    snapshot = saved.snapshot
    is_practice = sum(not seat.bot for seat in snapshot.seats) == 1
    is_apart = is_practice or any(seat.is_crowd for seat in snapshot.seats)
    party = Party(WAYS[evening.settings.who]) if is_apart else evening.party
    party.reseat(snapshot.seats, snapshot.retired)
    snapshot = snapshot.with_seats(party.roster.everyone)
    resumed = saved._replace(snapshot=snapshot)
    return Session(evening, snapshot.game, party, hooks, resumed=resumed, mode=snapshot.mode)
