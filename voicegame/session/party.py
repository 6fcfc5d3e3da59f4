"""The people at the laptop: their roster, and the profiles that know their voices."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from voicegame.decks.sound_alike import sound_alike
from voicegame.hearing.vocabulary import Vocabulary
from voicegame.hearing.voiceprint import Voiceprint
from voicegame.match.roster import TOGETHER, Roster
from voicegame.match.seats import EVERYBODY, Plays, Seat
from voicegame.match.words import without_clashes
from voicegame.storage import background
from voicegame.storage.known_players import is_forgotten
from voicegame.storage.profiles import Habits, Profile, list_profiles, new_profile, save_profile

SEAT_KEYS = "qpzmalfj"  # far apart, and none of them one of the table's own keys
WAYS = {"voice": Plays.VOICE, "buzzer": Plays.BUZZER, "channels": Plays.CHANNEL}


class Party:
    """A newcomer plays in the `usual_way`. The profiles of guests are never stored."""

    def __init__(self, usual_way: Plays = Plays.VOICE) -> None:
        self.roster = Roster()
        self.usual_way = usual_way
        self._profiles: dict[str, Profile] = {}
        self._guests: set[str] = set()
        self._on_disk: dict[str, Profile] = {}
        self._resumed: dict[str, Habits] = {}  # older than the profile's, so not to be stored

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.roster.seats

    @property
    def stored_ids(self) -> list[str]:
        """The seated players whose profiles are stored."""
        return [seat.id for seat in self.seats if self._is_stored(seat.id)]

    @property
    def absent(self) -> list[Profile]:
        """Those who have played before and are not at the table."""
        known = (each for each in self._profiles.values() if each.voice or each.id in self._on_disk)
        stored = (each for each in known if self._is_stored(each.id))
        return [each for each in stored if not self.roster.is_seated(each.id)]

    @property
    def voices(self) -> dict[str, tuple[Voiceprint, ...]]:
        """The samples of everyone who may shout."""
        return {seat.name: self.profile(seat).voice for seat in self.seats if seat.shouts}

    @property
    def channel_players(self) -> tuple[str | None, ...]:
        seats = (seat for seat in self.seats if seat.plays is Plays.CHANNEL)
        owners = {seat.channel: seat.name for seat in seats if seat.channel is not None}
        return tuple(owners.get(channel) for channel in range(max(owners, default=-1) + 1))

    def profile(self, seat: Seat) -> Profile:
        return self._profiles.get(seat.id) or Profile("", seat.name, seat.sign)

    def join(self, profile: Profile, pad_button: str = "") -> None:
        """Seat a player, unless the table is full or they sit at it already."""
        if seat := self.seat_for(profile, pad_button):
            self.roster.join(seat)

    def seat_for(self, profile: Profile, pad_button: str = "") -> Seat | None:
        """Get to know a newcomer, and return the seat that they can have."""
        roster, habits = self.roster, profile.habits
        if roster.is_full or roster.is_seated(profile.id):
            return None
        self._profiles[profile.id] = profile
        self._resumed.pop(profile.id, None)
        is_taken = any(seat.sign == profile.sign for seat in self.seats)
        sign = roster.free_signs[0] if is_taken else profile.sign
        buttons = filter(None, (pad_button, habits.button, *SEAT_KEYS))
        button = next(each for each in buttons if all(seat.button != each for seat in self.seats))
        has_own_way = habits.plays in (Plays.KEYS, Plays.BUZZER)
        plays = Plays(habits.plays) if has_own_way else self.usual_way
        seat = Seat(profile.name or sign.title(), sign, plays, profile.id, button=button)
        return replace(seat, wait=habits.wait, little=habits.little)

    def join_as_guest(
        self, name: str, voice: Iterable[Voiceprint] = (), others: Iterable[str] = ()
    ) -> None:
        """Someone named after a call sign gets it, so the signs of such `others` are kept free."""
        spoken_for = {other.lower() for other in others}
        signs = sorted(self.roster.free_signs, key=lambda s: (s != name.lower(), s in spoken_for))
        profile = replace(new_profile(name, signs[0]), voice=tuple(voice))
        self._guests.add(profile.id)
        self.join(profile)

    def add_bot(self, level: str) -> None:
        if not self.roster.is_full:
            sign = self.roster.free_signs[-1]
            self.roster.join(Seat(self.roster.unused(f"{sign.title()} bot"), sign, bot=level))

    def rename(self, player_id: str, name: str) -> None:
        """With no name, a player goes by their call sign."""
        self._profiles[player_id] = replace(self._profiles[player_id], name=name)
        self._follow_names()

    def choose_sign(self, player_id: str, sign: str) -> None:
        self._profiles[player_id] = replace(self._profiles[player_id], sign=sign)
        self.roster.change(player_id, sign=sign)
        self._follow_names()

    def play_by(self, way: Plays) -> None:
        """Change the usual way, for everyone who shouts."""
        if way is not self.usual_way:
            self.usual_way = way
            for seat in (each for each in self.seats if each.shouts):
                self.roster.change(seat.id, plays=way, channel=None)

    def swap_clashing_signs(self, vocabulary: Vocabulary) -> list[tuple[str, str]]:
        """Return each sign that sounded like a word of the game, with its replacement."""
        before = [seat.sign for seat in self.seats]
        after = without_clashes(before, vocabulary, sound_alike)
        for seat, sign in zip(self.seats, after, strict=True):
            name = sign.title() if seat.name == seat.sign.title() else seat.name
            if seat.id in self._guests:
                self.store(replace(self.profile(seat), name=name))
            self.roster.change(seat.id, sign=sign, name=name)
        return [(old, new) for old, new in zip(before, after, strict=True) if old != new]

    def reseat(self, seats: Sequence[Seat], retired: Collection[str]) -> None:
        """Take up a saved game's table, under the names that its players have now."""
        self.refresh()
        self.roster.reseat(seats, retired)
        self._resumed = {seat.id: self._habits(seat) for seat in seats}
        for seat in seats:
            if seat.profile and seat.id not in self._profiles:
                self._profiles[seat.id] = Profile(seat.id, seat.name, seat.sign)
                self._guests.add(seat.id)
        self._follow_names()

    def begin_game(self) -> None:
        self.roster.drop_empty_teams()
        self._follow_names()

    def end_game(self, winners: Iterable[str]) -> None:
        self.roster.end_game(winners)
        self._follow_names()

    def refresh(self) -> None:
        """Between games: read the profiles again, but for those with changes still to store."""
        changed = {key for key, each in self._profiles.items() if each != self._on_disk.get(key)}
        for profile in self.read_profiles():
            if profile.id not in changed:
                self._profiles[profile.id] = self._on_disk[profile.id] = profile
        for player_id in list(filter(is_forgotten, self._profiles)):
            del self._profiles[player_id]
            if self.roster.is_seated(player_id):
                self.roster.leave(player_id)
        self._follow_names()

    def read_profiles(self) -> list[Profile]:
        """Get to know those who are `absent`, and return every stored profile."""
        stored = list_profiles()
        for profile in stored:
            if profile.id not in self._profiles:
                self._profiles[profile.id] = self._on_disk[profile.id] = profile
        return stored

    def store(self, profile: Profile) -> None:
        if profile.id:
            self._profiles[profile.id] = profile
            self._write(profile)

    def save(self, lessons: Mapping[str, tuple[Voiceprint, ...]] | None = None) -> None:
        """Store each player with their seat's habits.

        `lessons` are samples of the game under way, by id. An undo may yet take them back.
        """
        for seat in (each for each in self.roster.everyone if self._is_stored(each.id)):
            profile, habits = self._profiles[seat.id], self._habits(seat)
            if habits != self._resumed.get(seat.id):
                self._resumed.pop(seat.id, None)
                profile = self._profiles[seat.id] = replace(profile, habits=habits)
            self._write(replace(profile, voice=profile.voice + (lessons or {}).get(seat.id, ())))

    def _is_stored(self, player_id: str) -> bool:
        return player_id in self._profiles and player_id not in self._guests

    def _habits(self, seat: Seat) -> Habits:
        plays = "" if seat.plays is self.usual_way else seat.plays.value
        return Habits(plays, seat.button, seat.wait, seat.little)

    def _follow_names(self) -> None:
        """A change can free the name that somebody else wants, so go on until none is left."""
        before = None
        while before != self.roster.everyone:
            before = self.roster.everyone
            for seat in before:
                if profile := self._profiles.get(seat.id):
                    self.roster.change(seat.id, name=profile.name or seat.sign.title())

    def _write(self, profile: Profile) -> None:
        def write() -> bool:
            if self._on_disk.get(profile.id) != profile and not save_profile(profile):
                return False
            self._on_disk[profile.id] = profile
            return True

        if self._is_stored(profile.id):
            background.until_done(profile.id, write)


def crowd() -> Party:
    """A room that plays together with nobody seated, such as a class."""
    party = Party()
    party.roster.make_teams(TOGETHER)
    party.roster.join(Seat(EVERYBODY, "octopus", button=SEAT_KEYS[0]))
    return party
