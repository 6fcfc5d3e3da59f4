"""Who is practising, and what their records say. All the practice screens share one of these."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial

from voicegame.games.catalogue import GAMES
from voicegame.match.seats import LONGEST_NAME
from voicegame.match.words import SIGNS
from voicegame.session.evening import Evening
from voicegame.storage import background, profiles
from voicegame.storage.profiles import Profile
from voicegame.storage.progress import Progress, load_progress


class Practiser:
    """A newcomer has a profile at once, which is stored only when there is something to keep."""

    def __init__(self, evening: Evening) -> None:
        self.evening = evening
        self.stored = profiles.list_profiles()
        self._newcomer = self._someone_new()
        last = evening.settings.practice_player
        self.profile = next((p for p in self.stored if p.id == last), self._newcomer)
        self.progress: dict[str, Progress] | None = None  # by game; None while it is being read
        self._reading = 0

    @property
    def is_new(self) -> bool:
        return self.profile.id == self._newcomer.id

    @property
    def options(self) -> list[tuple[Profile, str]]:
        return [*((each, each.label) for each in self.stored), (self._newcomer, "New player")]

    def choose(self, profile: Profile) -> None:
        self.profile = profile
        if not self.is_new:
            self.evening.change_settings(practice_player=profile.id)
        self.refresh()

    def choose_by_name(self, name: str) -> None:
        """Pick the player of that name, or make one."""
        name = name.strip()[:LONGEST_NAME]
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

    def refresh(self) -> None:
        """Read the records again, after every write that is still waiting."""
        self.progress, player = None, self.profile.id
        self._reading = reading = self._reading + 1

        def read() -> dict[str, Progress]:
            background.flush()
            return {game: load_progress(player, game) for game in GAMES}

        def take(done: Future[dict[str, Progress]]) -> None:
            if reading == self._reading:
                self.progress = done.result()

        self.evening.in_background(read, take)

    def forget(self, then: Callable[[], object]) -> None:
        evening, player = self.evening, self.profile

        def remove() -> bool:
            background.flush()
            return profiles.forget_player(player.id)

        def finish(removed: Future[bool]) -> None:
            if removed.result():
                self.stored = [each for each in self.stored if each.id != player.id]
                others = tuple(each for each in evening.settings.last_table if each != player.id)
                evening.change_settings(practice_player="", last_table=others)
                evening.wins.pop(player.label, None)
                self.choose(self._newcomer)
                evening.tell(f"{player.label} has been forgotten.")
            else:
                evening.tell(f"{player.label} could not be forgotten completely. Please try again.")
            then()

        evening.in_background(remove, finish)

    def _store(self) -> None:
        profile, was_new = self.profile, self.is_new
        self.stored = [profile if each.id == profile.id else each for each in self.stored]
        if was_new:
            self.stored.append(profile)
            self._newcomer = self._someone_new()
        background.later(partial(profiles.save_profile, profile))
        self.evening.change_settings(practice_player=profile.id)

    def _someone_new(self) -> Profile:
        taken = [profile.sign for profile in self.stored]
        return profiles.new_profile("", min(SIGNS, key=taken.count))
