"""The people at the laptop: their seats, and the profiles that know their voices."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from voicegame.decks.sound_alike import sound_alike
from voicegame.hearing.vocabulary import Vocabulary
from voicegame.match.seats import Plays, Seat
from voicegame.match.words import SIGNS, without_clashes
from voicegame.rules.actions import MOST_PLAYERS
from voicegame.storage import background
from voicegame.storage.profiles import Habits, Profile, new_profile, save_profile

SEAT_KEYS = "qpzmalfj"  # far apart, and none of them one of the table's own keys
WAYS = {"voice": Plays.VOICE, "buzzer": Plays.BUZZER, "channels": Plays.CHANNEL}
HANDICAPS = ("wait", "extra_coins", "fewer_cards", "little")  # of a seat, kept with its profile


@dataclass
class Party:
    """Seats have distinct names, signs and buttons. Profiles of `guests` are never stored."""

    seats: list[Seat] = field(default_factory=list)
    profiles: dict[str, Profile] = field(default_factory=dict)
    guests: set[str] = field(default_factory=set)

    @property
    def full(self) -> bool:
        return len(self.seats) >= MOST_PLAYERS

    @property
    def free_signs(self) -> list[str]:
        return [sign for sign in SIGNS if all(seat.sign != sign for seat in self.seats)]

    @property
    def stored_ids(self) -> list[str]:
        """The seated players whose profiles are stored."""
        seated = (seat.profile for seat in self.seats if seat.profile)
        return [each for each in seated if each in self.profiles and each not in self.guests]

    @property
    def voices(self) -> dict[str, tuple[bytes, ...]]:
        """The samples of everyone who may shout."""
        return {seat.name: self.profile(seat).voice for seat in self.seats if seat.shouts}

    @property
    def channel_players(self) -> tuple[str | None, ...]:
        seats = (seat for seat in self.seats if seat.plays is Plays.CHANNEL)
        owners = {seat.channel: seat.name for seat in seats if seat.channel is not None}
        return tuple(owners.get(channel) for channel in range(max(owners, default=-1) + 1))

    def profile(self, seat: Seat) -> Profile:
        return self.profiles.get(seat.profile or "") or Profile("", seat.name, seat.sign)

    def join(self, profile: Profile, plays: Plays = Plays.VOICE, pad_button: str = "") -> None:
        """Seat a player, unless the table is full or they sit at it already."""
        if self.full or any(seat.profile == profile.id for seat in self.seats):
            return
        taken = any(seat.sign == profile.sign for seat in self.seats)
        sign = self.free_signs[0] if taken else profile.sign
        habits = profile.habits
        buttons = filter(None, (pad_button, habits.button, *SEAT_KEYS))
        button = next(each for each in buttons if all(seat.button != each for seat in self.seats))
        if habits.plays in (Plays.KEYS, Plays.BUZZER):
            plays = Plays(habits.plays)
        self.profiles[profile.id] = profile
        seat = Seat(
            self._unused(profile.name or sign.title()), sign, plays, profile.id, button=button
        )
        self.seats.append(replace(seat, **{name: getattr(habits, name) for name in HANDICAPS}))

    def join_as_guest(
        self, name: str, voice: Iterable[bytes] = (), others: Iterable[str] = ()
    ) -> None:
        """Someone named after a call sign gets it, so the signs of such `others` are kept free."""
        spoken_for = {other.lower() for other in others}
        signs = sorted(self.free_signs, key=lambda s: (s != name.lower(), s in spoken_for))
        profile = replace(new_profile(name, signs[0]), voice=tuple(voice))
        self.guests.add(profile.id)
        self.join(profile)

    def remember_seats(self, usual_way: Plays) -> None:
        for seat in self.seats:
            plays = "" if seat.plays is usual_way else seat.plays.value
            habits = Habits(plays, seat.button, **{name: getattr(seat, name) for name in HANDICAPS})
            self.store(replace(self.profile(seat), habits=habits))

    def add_bot(self, level: str) -> None:
        if not self.full:
            sign = self.free_signs[-1]
            self.seats.append(Seat(self._unused(f"{sign.title()} bot"), sign, bot=level))

    def change(self, index: int, seat: Seat) -> None:
        """Replace a seat. Whoever had its button gets the old one."""
        old = self.seats.pop(index)
        for n, other in enumerate(self.seats):
            if seat.button and other.button == seat.button:
                self.seats[n] = replace(other, button=old.button)
        self.seats.insert(index, replace(seat, name=self._unused(seat.name)))

    def swap_clashing_signs(self, vocabulary: Vocabulary) -> list[tuple[str, str]]:
        """Return each sign that sounded like a word of the game, with its replacement."""
        before = [seat.sign for seat in self.seats]
        after = without_clashes(before, vocabulary, sound_alike)
        for n, (seat, sign) in enumerate(zip(list(self.seats), after, strict=True)):
            name = sign.title() if seat.name == seat.sign.title() else seat.name
            self.change(n, replace(seat, sign=sign, name=name))
        return [(old, new) for old, new in zip(before, after, strict=True) if old != new]

    def store(self, profile: Profile) -> None:
        if profile.id:
            self.profiles[profile.id] = profile
            if profile.id not in self.guests:
                background.later(partial(save_profile, profile))

    def _unused(self, name: str) -> str:
        taken = {seat.name.casefold() for seat in self.seats}
        numbered = (f"{name} {n}" for n in range(2, MOST_PLAYERS + 2))
        return next(each for each in (name, *numbered) if each.casefold() not in taken)


def party_of(seats: Sequence[Seat], stored: Iterable[Profile]) -> Party:
    """The party of a saved game. Whoever has no stored profile is a guest."""
    party = Party(list(seats), {profile.id: profile for profile in stored})
    for seat in seats:
        if seat.profile and seat.profile not in party.profiles:
            party.profiles[seat.profile] = Profile(seat.profile, seat.name, seat.sign)
            party.guests.add(seat.profile)
    return party
