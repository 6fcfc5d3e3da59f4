"""Gives a phone its seat, in the lobby or in a game."""

from dataclasses import replace

from voicegame.match.pacing import Phase
from voicegame.match.seats import LONGEST_NAME, Plays, Seat
from voicegame.phones.messages import Join, Option
from voicegame.phones.roster import Phone
from voicegame.session.evening import Evening
from voicegame.session.game_session import Session
from voicegame.session.party import Party
from voicegame.storage.profiles import Profile, list_profiles, new_profile

BETWEEN_ROUNDS = (Phase.STUDY, Phase.VERDICT, Phase.PAUSED)


class Seating:
    """The seats of a lobby's party, or of a game under way."""

    def __init__(self, evening: Evening, table: Party | Session) -> None:
        self.evening, self.table = evening, table
        self.session = table if isinstance(table, Session) else None
        self.party = table.party if isinstance(table, Session) else table
        self.match = self.session.match if self.session else None
        self._free: tuple[tuple[Seat, ...], list[str]] | None = None

    @property
    def can_change(self) -> bool:
        return self.match is None or self.match.phase in BETWEEN_ROUNDS

    @property
    def offers(self) -> tuple[Option, ...]:
        """The people who have no phone yet, and then the free pictures."""
        people = [seat for seat in self.party.seats if seat.profile and not seat.bot]
        own = (
            Option(s.sign, s.name) for s in people if not self.evening.phones.phone_of(s.profile)
        )
        return (*own, *map(Option, self._free_signs))

    def seat_of(self, phone: Phone) -> Seat | None:
        seats = self.party.seats if phone.profile else ()
        return next((seat for seat in seats if seat.profile == phone.profile), None)

    def join(self, phone: Phone, wish: Join) -> bool:
        """Say whether the wish has been dealt with. A new seat must wait for a round to end."""
        offer = next((each for each in self.offers if each.word == wish.sign), None)
        if offer is None or self.seat_of(phone):
            return True
        if offer.label:
            phone.profile = next(s.profile for s in self.party.seats if s.sign == wish.sign)
        elif not self.can_change:
            return False
        else:
            profile = self._profile(wish)
            if self.session:
                self.session.join(profile)
            else:
                by_buzzer = self.evening.settings.who == "buzzer"
                self.party.join(profile, Plays.BUZZER if by_buzzer else Plays.VOICE)
                self.evening.sounds.play("join")
            phone.profile = profile.id
        return True

    def play_by(self, seat: Seat, way: Plays) -> None:
        self.party.change(self.party.seats.index(seat), replace(seat, plays=way))
        if self.match:
            self.match.seats = tuple(self.party.seats)

    @property
    def _free_signs(self) -> list[str]:
        seats = tuple(self.party.seats)
        if self._free is None or self._free[0] != seats:  # comparing sounds is too slow for a frame
            in_lobby = [] if self.party.full else self.party.free_signs
            self._free = seats, self.session.free_signs if self.session else in_lobby
        return self._free[1]

    def _profile(self, wish: Join) -> Profile:
        """Somebody who has played under that name gets their voice and their records back."""
        name = " ".join("".join(filter(str.isprintable, wish.name)).split())
        name = name[:LONGEST_NAME].rstrip()
        for known in list_profiles() if name and self.evening.keeps_records else ():
            is_free = known.id not in self.party.stored_ids
            if is_free and known.name.casefold() == name.casefold():
                return replace(known, sign=wish.sign)
        return new_profile(name, wish.sign)
