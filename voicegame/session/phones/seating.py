"""The roster as phones reach it: directly in the lobby, and through the match in a game."""

from voicegame.match.pacing import Phase
from voicegame.match.seats import Seat
from voicegame.rules.actions import MOST_PLAYERS
from voicegame.session.evening import Evening
from voicegame.session.game_session import Session
from voicegame.session.party import Party
from voicegame.storage.profiles import Profile

BETWEEN_ROUNDS = (Phase.STUDY, Phase.VERDICT, Phase.PAUSED)


class Seating:
    def __init__(self, evening: Evening, table: Party | Session) -> None:
        self._evening = evening
        self.table = table
        self._session = table if isinstance(table, Session) else None
        self.party = table.party if isinstance(table, Session) else table
        self.roster = self.party.roster
        self.match = self._session.match if self._session else None
        self._free: tuple[tuple[Seat, ...], list[str]] | None = None

    @property
    def can_change(self) -> bool:
        match = self.match
        return match is None or (match.phase in BETWEEN_ROUNDS and not match.game.over)

    @property
    def room(self) -> int:
        """How many more can be seated."""
        return MOST_PLAYERS - len(self.roster.seats)

    @property
    def free_signs(self) -> list[str]:
        seats = self.roster.seats
        if self._free is None or self._free[0] != seats:  # comparing sounds is too slow for a frame
            self._free = seats, (self._session or self.roster).free_signs
        return self._free[1]

    def seat_of(self, profile: str | None) -> Seat | None:
        return next((seat for seat in self.roster.seats if seat.id == profile), None)

    def stored(self) -> list[Profile]:
        """Those who have played before and are not at the table."""
        if not self._evening.keeps_records:
            return []
        self.party.read_profiles()
        return self.party.absent

    def add(self, profile: Profile) -> None:
        if self._session:
            self._session.join(profile)
        else:
            self.party.join(profile)
            self._evening.sounds.play("join")

    def remove(self, seat: Seat) -> None:
        if self.match:
            self.match.remove(seat.name)
        else:
            self.roster.leave(seat.id)
