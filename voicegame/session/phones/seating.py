"""The table's seats as phones need them, the same in the lobby and in a game."""

from voicegame.match.pacing import Phase
from voicegame.match.seats import Plays, Seat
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
        self.match = self._session.match if self._session else None
        self._free: tuple[tuple[Seat, ...], list[str]] | None = None

    @property
    def can_change(self) -> bool:
        match = self.match
        return match is None or (match.phase in BETWEEN_ROUNDS and not match.game.over)

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.party.seats

    @property
    def room(self) -> int:
        """How many more can be seated."""
        return MOST_PLAYERS - len(self.party.seats)

    @property
    def free_signs(self) -> list[str]:
        seats = self.party.seats
        if self._free is None or self._free[0] != seats:  # comparing sounds is too slow for a frame
            self._free = seats, (self._session or self.party.roster).free_signs
        return self._free[1]

    def seat_of(self, profile: str | None) -> Seat | None:
        return next((seat for seat in self.seats if profile and seat.profile == profile), None)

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
            self.party.roster.leave(seat.id)

    def play_by(self, seat: Seat, way: Plays) -> None:
        self.party.roster.change(seat.id, plays=way)
