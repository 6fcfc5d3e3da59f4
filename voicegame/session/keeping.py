"""What outlives a match: the saved game, the players' records, and what was learned of voices.

All three are written whenever they change, so that a crash loses nothing.
"""

from dataclasses import replace
from functools import partial
from uuid import uuid4

from voicegame.games.modes import Mode
from voicegame.hearing.speakers.advice import still_fits
from voicegame.hearing.voiceprint import Voiceprint
from voicegame.match.match import Match
from voicegame.match.verdict import Lesson
from voicegame.session.party import Party
from voicegame.session.recording import Recorder
from voicegame.session.snapshot import Snapshot
from voicegame.session.unfinished import Unfinished, save
from voicegame.storage import background
from voicegame.storage.saved_game import Slot

CALLS_TO_JUDGE_A_ROOM = 3


class Keeper:
    """A game is saved from its first verdict on. One that is `resumed` keeps its file."""

    def __init__(
        self, match: Match, party: Party, mode: Mode, resumed: Unfinished | None = None
    ) -> None:
        self._match = match
        self._party = party
        self._mode = mode
        self._slot = Slot(resumed.path if resumed else None)
        self._sitting = (resumed.snapshot.sitting if resumed else "") or uuid4().hex
        self._has_begun = resumed is not None
        self._kept: tuple[Snapshot, list[Lesson]] | None = None
        self.recorder = Recorder(match, party, self._sitting)

    def update(self) -> None:
        """Bring the disk into line with the match. Cheap enough for every frame."""
        match = self._match
        snapshot = Snapshot(
            match.game, match.roster.everyone, match.tally, self._mode, self._sitting
        )
        if self._kept == (snapshot, match.lessons):
            return
        self._kept = snapshot, match.lessons
        self._has_begun = self._has_begun or snapshot.tally.rounds > 0
        self._party.save(self._lessons())
        if self._has_begun:
            background.until_done(self._slot, partial(save, self._slot, snapshot))
        self.recorder.update()
        background.retry()

    def finish(self) -> None:
        """Make the lessons part of the voices for the next game.

        If they sound unlike the stored voice, the room has changed. The profile then forgets its
        microphone, so that the next game asks for a few fresh calls.
        """
        self.update()
        self.recorder.update()
        for player_id, fresh in self._lessons().items():
            if fresh:
                profile = self._party.profile(self._party.roster.seat(player_id))
                judged = profile.voice and len(fresh) >= CALLS_TO_JUDGE_A_ROOM
                device = "" if judged and not still_fits(profile.voice, fresh) else profile.device
                self._party.store(replace(profile, voice=profile.voice + fresh, device=device))
        background.retry()

    def _lessons(self) -> dict[str, tuple[Voiceprint, ...]]:
        lessons = self._match.lessons
        return {
            seat.id: tuple(lesson.voice for lesson in lessons if lesson.player == seat.name)
            for seat in self._match.roster.everyone
        }
