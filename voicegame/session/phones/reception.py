"""Gives phones their seats, keeps them from one table to the next, and says why when it cannot."""

from dataclasses import replace

from voicegame.match.names import clean_name
from voicegame.match.seats import Plays, Seat
from voicegame.phones.messages import (
    AboutSeat,
    Confirm,
    IAm,
    Join,
    Leave,
    NotMe,
    PlayBy,
    Refuse,
    Status,
)
from voicegame.session.evening import Evening
from voicegame.session.phones.guest import Guest
from voicegame.session.phones.seating import Seating
from voicegame.storage.known_players import is_forgotten
from voicegame.storage.profiles import Profile, new_profile

NOTICE_SECONDS = 5.0
AGAIN = "Pick a picture to join."
TAKEN_AWAY = Status("The table took your seat away", AGAIN, "barred")
FULL = Status("The table is full", "It seats eight. Wait for somebody to leave.", "barred")


class Reception:
    """`guests` are kept up to date by the link."""

    def __init__(self, evening: Evening) -> None:
        self._evening = evening
        self.guests: list[Guest] = []
        self._leaving: set[str] = set()  # profiles whose seats go when the round is over

    def free_signs(self, seating: Seating) -> list[str]:
        """Without those that are promised."""
        promised = [
            guest.profile.sign for guest in self.guests if guest.is_promised and guest.profile
        ]
        if len(promised) >= seating.room:
            return []
        return [sign for sign in seating.free_signs if sign not in promised]

    def unclaimed(self, seating: Seating) -> list[Seat]:
        """The people who have no phone."""
        taken = {guest.profile.id for guest in self.guests if guest.profile} | self._leaving
        people = (seat for seat in seating.roster.seats if seat.profile and not seat.bot)
        return [seat for seat in people if seat.profile not in taken]

    def take(self, guest: Guest, action: AboutSeat | Refuse, seating: Seating | None) -> None:
        guest.notice = guest.left_out = None
        match action:
            case Join() if seating and not guest.profile:
                self._ask_for_seat(
                    guest, new_profile(clean_name(action.name), action.sign), seating
                )
            case IAm() if seating and not guest.profile:
                self._take_up(guest, action.sign, seating)
            case Confirm() if seating:
                self._confirm(guest, action.is_me, seating)
            case PlayBy() if guest.profile:
                guest.way = Plays(action.way)
            case Leave() if guest.profile:
                self._release(guest, gives_up_seat=True)
                guest.tell(Status("You have left the table", AGAIN))
            case NotMe() if guest.profile:
                self._release(guest, gives_up_seat=guest.has_made_seat)
            case Refuse() if guest.profile:
                name = guest.profile.label
                guest.refused.add(guest.profile.id)
                self._release(guest, gives_up_seat=guest.has_made_seat)
                guest.tell(Status(f"The table says that you are not “{name}”", AGAIN, "barred"))

    def move_in(self, seating: Seating) -> None:
        """There is a new table. A lobby seats everybody again, and a game has its own players."""
        for guest in self.guests:
            if guest.left_out and not (guest.profile or self._has_phone(guest.left_out)):
                guest.profile = guest.left_out
                guest.notice = None
            guest.left_out = None
            profile = guest.profile
            if not profile or guest.is_promised or seating.seat_of(profile.id):
                continue
            if is_forgotten(profile.id):
                guest.unseat()
                guest.tell(TAKEN_AWAY)
            elif seating.match:
                guest.unseat()
                guest.left_out = profile
                guest.tell(Status("This game began without you", AGAIN))
            else:
                guest.is_promised = True

    def settle(self, seating: Seating) -> None:
        """Grant what has waited for the round to end, and notice seats that have gone."""
        if seating.can_change:
            for seat in filter(None, map(seating.seat_of, self._leaving)):
                seating.remove(seat)
            self._leaving.clear()
        for guest in self.guests:
            if guest.profile and guest.is_promised and seating.can_change:
                self._seat(guest, guest.profile, seating)
            if guest.profile and not guest.is_promised:
                self._follow_seat(guest, guest.profile, seating)
            if guest.notice is FULL and self.free_signs(seating):
                guest.notice = None

    def _has_phone(self, profile: Profile) -> bool:
        return any(guest.profile and guest.profile.id == profile.id for guest in self.guests)

    def _ask_for_seat(self, guest: Guest, newcomer: Profile, seating: Seating) -> None:
        namesake = self._namesake(newcomer, seating)
        if namesake is None or namesake.id in guest.refused:
            self._promise(guest, newcomer, seating)
        elif self._has_phone(namesake):
            cure = "Add a letter to your name. If it was you, press Remove on the laptop."
            guest.tell(Status(f"“{namesake.label}” has a phone already", cure, "barred"))
        else:
            guest.namesake = namesake
            guest.newcomer = newcomer

    def _namesake(self, newcomer: Profile, seating: Seating) -> Profile | None:
        """Whoever has that name at the table, or else has played under it before."""
        if not newcomer.name:
            return None
        people = (seat for seat in seating.roster.seats if not seat.bot)
        known = [_profile_of(seat, seating) for seat in people]
        known += [guest.profile for guest in self.guests if guest.profile]
        known += seating.stored()
        return next(
            (each for each in known if each.name.casefold() == newcomer.name.casefold()), None
        )

    def _confirm(self, guest: Guest, is_me: bool, seating: Seating) -> None:
        namesake, newcomer = guest.namesake, guest.newcomer
        guest.namesake = guest.newcomer = None
        if not (namesake and newcomer) or guest.profile:
            return
        if not is_me:
            self._promise(guest, newcomer, seating)
        elif seat := seating.seat_of(namesake.id):
            self._take_up(guest, seat.sign, seating)
        elif self._promise(guest, replace(namesake, sign=newcomer.sign), seating):
            self._announce_claim(guest, namesake.label)

    def _take_up(self, guest: Guest, sign: str, seating: Seating) -> None:
        seat = next((each for each in self.unclaimed(seating) if each.sign == sign), None)
        if seat is None:
            guest.tell(Status("That seat is not free any more", AGAIN, "late"))
        elif seat.profile in guest.refused:
            guest.tell(Status(f"The table says that you are not “{seat.name}”", AGAIN, "barred"))
        else:
            guest.profile = _profile_of(seat, seating)
            self._announce_claim(guest, seat.name)

    def _announce_claim(self, guest: Guest, name: str) -> None:
        guest.phone.is_claimed = True
        self._evening.tell(f"A phone has joined as “{name}”. If it is not them, see “Use phones”.")

    def _promise(self, guest: Guest, profile: Profile, seating: Seating) -> bool:
        """Keep a picture and a place for a guest, and say whether that was possible."""
        free = self.free_signs(seating)
        if not free:
            guest.tell(FULL)
        elif profile.sign not in free or self._has_phone(profile):
            guest.tell(
                Status("Somebody was quicker", "That picture is taken. Pick another.", "late")
            )
        else:
            guest.profile = profile
            guest.is_promised = guest.has_made_seat = True
        return guest.is_promised

    def _seat(self, guest: Guest, profile: Profile, seating: Seating) -> None:
        """The table may have filled up since the promise, or the picture may have gone."""
        guest.is_promised = False
        if seating.room > 0 and seating.free_signs and not seating.seat_of(profile.id):
            spare = self.free_signs(seating) or seating.free_signs
            sign = profile.sign if profile.sign in seating.free_signs else spare[0]
            stored = next((each for each in seating.stored() if each.id == profile.id), profile)
            seating.add(replace(stored, sign=sign, habits=profile.habits))
        seat = seating.seat_of(profile.id)
        if seat is None:
            guest.unseat()
            guest.tell(FULL)
        elif seat.sign != profile.sign:
            why = f"The {profile.sign} is not free at this table."
            notice = Status(f"You are the {seat.sign} now", why, "taken", seat.sign)
            guest.tell(notice, self._evening.now() + NOTICE_SECONDS)

    def _follow_seat(self, guest: Guest, profile: Profile, seating: Seating) -> None:
        seat = seating.seat_of(profile.id)
        if seat is None:
            guest.unseat()
            guest.tell(TAKEN_AWAY)
            return
        guest.phone.profile = profile.id
        if guest.way and not (seating.match and seating.match.referee):
            seating.roster.change(seat.id, plays=guest.way)
            guest.way = None
        else:
            guest.profile = _profile_of(seat, seating)

    def _release(self, guest: Guest, gives_up_seat: bool) -> None:
        if gives_up_seat and guest.profile:
            self._leaving.add(guest.profile.id)
        guest.unseat()


def _profile_of(seat: Seat, seating: Seating) -> Profile:
    """A profile that would give another lobby this very seat. Its voice stays with the party."""
    profile = seating.party.profile(seat)
    habits = replace(profile.habits, plays=seat.plays.value)
    name = "" if seat.name == seat.sign.title() and not profile.name else seat.name
    return replace(profile, name=name, sign=seat.sign, habits=habits, voice=())
