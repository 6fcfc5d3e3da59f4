"""Gives each phone's microphone a column of the listener's blocks, and a chirp to align it by."""

from voicegame.audio.calibration.echo import chirp
from voicegame.phones.feed import Feed
from voicegame.phones.limits import MOST_PHONES
from voicegame.phones.mixer import Column
from voicegame.session.evening import Evening
from voicegame.session.phones.seating import Seating

CHIRPS, BETWEEN_CHIRPS = 2, 2.5


class Channels:
    def __init__(self, evening: Evening) -> None:
        self._evening = evening
        self._feeds: list[Feed] = []
        self._chirps: dict[Feed, int] = {}  # that each unaligned phone has had
        self._chirp_from = 0.0

    def arrange(self, seating: Seating | None) -> None:
        """Not while a card is open: the listener starts afresh when its columns change."""
        phones, mixer = self._evening.phones, self._evening.ears.mixer
        if not phones.url:
            self._feeds = []
        if seating is None or not phones.url:
            mixer.columns = ()
        elif not (seating.match and seating.match.referee):
            seats = {p.feed: seating.seat_of(p.profile) for p in phones.directory.phones if p.feed}
            for feed in [feed for feed in seats if feed not in self._feeds]:
                if len(self._feeds) < MOST_PHONES:
                    self._feeds.append(feed)
                else:
                    self._feeds[[each in seats for each in self._feeds].index(False)] = feed
            owners = {feed: seat.name for feed, seat in seats.items() if seat and seat.shouts}
            mixer.columns = tuple(Column(feed, owners.get(feed)) for feed in self._feeds)

    def chirp_for_newcomers(self, seating: Seating) -> None:
        evening, match = self._evening, seating.match
        now = evening.phones.clock()
        unaligned = (feed for feed in self._feeds if feed.is_flowing(now) and not feed.is_aligned)
        self._chirps = {feed: self._chirps.get(feed, 0) for feed in unaligned}
        is_due = now >= self._chirp_from and min(self._chirps.values(), default=CHIRPS) < CHIRPS
        if is_due and evening.audible and not (match and match.urgent):
            self._chirps = {feed: had + 1 for feed, had in self._chirps.items()}
            self._chirp_from = now + BETWEEN_CHIRPS
            seconds = evening.sounds.play_samples(chirp())
            if match:
                match.own_sound(seconds)
