"""What outlives a match: the saved game, the players' records, and what was learned of voices.

All three are written as the match goes, so that a crash loses only the open round.
"""

from dataclasses import replace
from functools import partial
from uuid import uuid4

from voicegame.errors import UserError
from voicegame.games.modes import Mode
from voicegame.hearing.speakers.advice import still_fits
from voicegame.match.match import Match
from voicegame.match.verdict import Lesson
from voicegame.session.party import Party
from voicegame.session.recording import Recorder
from voicegame.session.snapshot import VERSION, Snapshot, from_json, to_json
from voicegame.storage import background, saved_game
from voicegame.storage.profiles import Profile, save_profile

CALLS_TO_JUDGE_A_ROOM = 3


class Keeper:
    def __init__(self, match: Match, party: Party, mode: Mode) -> None:
        self._match, self._party, self._mode = match, party, mode
        self.recorder = Recorder(match, uuid4().hex)
        self._lessons: list[Lesson] = []
        self._has_saved = False

    def update(self) -> None:
        """Bring the disk into line with the match, whose past the table may have changed."""
        self._save_game()
        self.recorder.update()
        lessons = self._match.lessons
        changed = {lesson.player for lesson in set(lessons) ^ set(self._lessons)}
        self._lessons = lessons
        for name in changed:
            profile, fresh = self._with_lessons(name)
            if profile.id in self._party.stored_ids:
                background.later(
                    partial(save_profile, replace(profile, voice=profile.voice + fresh))
                )

    def finish(self) -> None:
        """Make the lessons part of the voices for the next game.

        If they sound unlike the stored voice, the room has changed. The profile then forgets its
        microphone, so that the next game asks for a few fresh calls.
        """
        self.recorder.update()
        for profile, fresh in map(self._with_lessons, self._match.people):
            if fresh:
                judged = profile.voice and len(fresh) >= CALLS_TO_JUDGE_A_ROOM
                device = "" if judged and not still_fits(profile.voice, fresh) else profile.device
                self._party.store(replace(profile, voice=profile.voice + fresh, device=device))

    def _with_lessons(self, name: str) -> tuple[Profile, tuple[bytes, ...]]:
        fresh = tuple(lesson.voice for lesson in self._match.lessons if lesson.player == name)
        return self._party.profile(self._match.seat(name)), fresh

    def _save_game(self) -> None:
        """A game that has not begun replaces no saved one, and practice replaces no party's."""
        match, players = self._match, self._party.stored_ids
        snapshot = Snapshot(match.game, match.seats, match.tally, self._mode)
        alone = len(match.people) == 1
        self._has_saved = self._has_saved or snapshot.tally.rounds > 0

        def write() -> None:
            if alone and _a_party_is_saved():
                return
            if snapshot.game.over:
                saved_game.clear_game()
            else:
                saved_game.save_game(to_json(snapshot), players)

        if self._has_saved:
            background.later(write)


def load_saved() -> Snapshot | None:
    """Raises `UserError` for a game that cannot be resumed. A damaged one is set aside."""
    background.flush()
    stored = saved_game.load_game()
    try:
        return from_json(stored) if stored else None
    except UserError:
        version = stored.get("version") if stored else None
        if not (isinstance(version, int) and version > VERSION):
            saved_game.set_game_aside()
        raise


def _a_party_is_saved() -> bool:
    saved = saved_game.load_game()
    seats = saved.get("seats") if saved else None
    return isinstance(seats, list) and sum(not seat.get("bot") for seat in seats) > 1
