"""Who is practising, and what their records say. All the practice screens share one of these."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import Any

from voicegame.games.catalogue import GAMES
from voicegame.games.kind import Kind
from voicegame.match.names import clean_name
from voicegame.match.practice.levels import Level, ladder, nearest
from voicegame.match.practice.memory import this_day
from voicegame.match.words import SIGNS
from voicegame.session.evening import Evening
from voicegame.session.unfinished import forget_player
from voicegame.storage import background, profiles
from voicegame.storage.history import History, load_history
from voicegame.storage.profiles import Profile
from voicegame.storage.progress import Progress, load_progress
from voicegame.storage.records import Run


class Practiser:
    """A newcomer has a profile at once, which is stored only when there is something to keep."""

    def __init__(self, evening: Evening) -> None:
        self.evening = evening
        self.stored = profiles.list_profiles()
        self._newcomer = self._someone_new()
        last = evening.settings.practice_player
        self.profile = next((p for p in self.stored if p.id == last), self._newcomer)
        self.take_deck()
        # Both are None while they are being read. The history takes longer, and comes second.
        self.progress: dict[str, Progress] | None = None  # by game
        self.history: History | None = None
        self._reading = 0

    @property
    def is_new(self) -> bool:
        return self.profile.id == self._newcomer.id

    @property
    def options(self) -> list[tuple[Profile, str]]:
        return [*((each, each.label) for each in self.stored), (self._newcomer, "New player")]

    @property
    def words(self) -> list[str]:
        return list(self.cards)

    @property
    def deck_title(self) -> str:
        return self.evening.shelf.name(self.evening.settings.deck)

    def take_deck(self) -> None:
        """Drills deal the `deck` in use. Today asks the `cards` of its other parts too."""
        self.deck = self.evening.deck()
        self.cards = {item.word: item for item in (*self.deck.items, *self.evening.shelf.cards)}

    def deck_name(self, kind: Kind) -> str:
        """The deck that a game's records are kept under."""
        return self.deck.name if kind.uses_deck else ""

    def levels(self, kind: Kind) -> list[Level]:
        return ladder(kind.levels(self.deck))

    def earned_level(self, kind: Kind) -> Level:
        earned = self.progress[kind.rules.key].level if self.progress else None
        return nearest(self.levels(kind), earned)

    def best_run(self, kind: Kind, level: Level | None = None) -> Run | None:
        """This player's best with this deck, at one level or at any."""
        runs = self.history.best_runs[kind.rules.key] if self.history else ()
        own = (run for run in runs if run.profile_id == self.profile.id)
        return next((run for run in own if level is None or run.level == level.number), None)

    def choose(self, profile: Profile) -> None:
        self.profile = profile
        if not self.is_new:
            self.evening.change_settings(practice_player=profile.id)
        self.refresh()

    def choose_by_name(self, name: str) -> None:
        """Pick the player of that name, or make one."""
        name = clean_name(name)
        known = (p for p in self.stored if p.label.casefold() == name.casefold())
        self.choose(next(known, self._newcomer))
        if self.is_new:
            self.change(name, self.profile.sign)

    def change(self, name: str, sign: str) -> None:
        self.profile = replace(self.profile, name=name, sign=sign)
        self._store()

    def keep(self) -> None:
        if self.is_new:
            self._store()

    def mind_the_date(self) -> None:
        """A window that was left open overnight has a new day's words."""
        if self.history and self.history.memory.today != this_day():
            self.refresh()

    def refresh(self) -> None:
        """Read the records again, after every write that is still waiting."""
        self.progress = self.history = None
        self._reading = reading = self._reading + 1
        player = self.profile.id
        decks = {key: self.deck_name(kind) for key, kind in GAMES.items()}

        def read_progress() -> dict[str, Progress]:
            background.flush()
            return {game: load_progress(player, game) for game in GAMES}

        def take(name: str, done: Future[Any]) -> None:
            if reading == self._reading:
                setattr(self, name, done.result())

        read_history = partial(load_history, player, self.deck.name, decks)
        self.evening.in_background(read_progress, partial(take, "progress"))
        self.evening.in_background(read_history, partial(take, "history"))

    def forget(self, then: Callable[[], object]) -> None:
        evening, player = self.evening, self.profile

        def finish(removed: Future[bool]) -> None:
            if removed.result():
                self.stored = [each for each in self.stored if each.id != player.id]
                others = tuple(each for each in evening.settings.last_table if each != player.id)
                evening.change_settings(practice_player="", last_table=others)
                evening.party.refresh()
                self.choose(self._newcomer)
                evening.tell(f"{player.label} has been forgotten.")
            else:
                evening.tell(f"{player.label} could not be forgotten completely. Please try again.")
            then()

        evening.in_background(partial(forget_player, player.id), finish)

    def _store(self) -> None:
        profile, was_new = self.profile, self.is_new
        self.stored = [profile if each.id == profile.id else each for each in self.stored]
        if was_new:
            self.stored.append(profile)
            self._newcomer = self._someone_new()
        background.until_done(profile.id, partial(profiles.save_profile, profile))
        self.evening.change_settings(practice_player=profile.id)

    def _someone_new(self) -> Profile:
        taken = [profile.sign for profile in self.stored]
        return profiles.new_profile("", min(SIGNS, key=taken.count))
