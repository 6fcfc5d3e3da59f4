"""The phones at the table: where the server's thread and the game's meet."""

import secrets
from collections import deque

from msgspec.structs import replace

from voicegame.phones.feed import Feed
from voicegame.phones.limits import MOST_PHONES, REQUESTS_A_SECOND, TokenBucket
from voicegame.phones.messages import Action, Join, Reply, Sync, View
from voicegame.phones.press_clock import PressClock

SECRET_BYTES = 16
GONE_SECONDS = 2.0


class Phone:
    """The server adds `actions`, dated on the sample clock. The game takes them and sets `view`.

    Everything that was touched before `told_until` has arrived. `profile` names its seat.
    """

    def __init__(self, code: str, view: View) -> None:
        self.code, self.view = code, view
        self.profile: str | None = None
        self.actions: deque[Action] = deque(maxlen=32)
        self.told_until = self.seen_at = 0.0
        self.feed: Feed | None = None
        self.requests = TokenBucket(REQUESTS_A_SECOND)
        self._visit, self._number, self._clock = "", 0, PressClock()

    def is_present(self, now: float) -> bool:
        return now - self.seen_at < GONE_SECONDS

    def is_heard(self, now: float) -> bool:
        return self.feed is not None and self.feed.is_flowing(now)

    def sync(self, sync: Sync, now: float) -> Reply:
        if sync.visit != self._visit:
            self._visit, self._number, self._clock = sync.visit, 0, PressClock()
        self._clock.note(sync.sent, now, sync.echo)
        for action in sync.actions:
            if action.number > self._number:
                self._number = action.number
                self.actions.append(replace(action, at=min(now, action.at + self._clock.offset)))
        self.told_until, self.seen_at = min(now, sync.sent + self._clock.offset), now
        if not (self.feed and self.is_heard(now)):
            return Reply(now, self.view)
        return Reply(now, self.view, "on" if self.feed.is_usable else "aligning")


class Roster:
    """`view` is for a page that has not joined. A phone is known by the secret in its cookie."""

    def __init__(self) -> None:
        self.code = secrets.token_urlsafe(SECRET_BYTES)
        self.view = View("One moment…")
        self.has_had_a_phone = False
        self._phones: dict[str, Phone] = {}

    @property
    def phones(self) -> list[Phone]:
        return list(self._phones.values())

    def find(self, secret: str) -> Phone | None:
        return self._phones.get(secret)

    def lets_in(self, code: str, phone: Phone | None) -> bool:
        codes = (self.code, phone.code) if phone else (self.code,)
        return code.isascii() and any(secrets.compare_digest(code, each) for each in codes)

    def sync(self, secret: str, sync: Sync, now: float) -> Reply:
        """Nothing is kept of a page until it asks for a seat."""
        phone = self.find(secret)
        if phone is None and any(isinstance(action, Join) for action in sync.actions):
            phone = self._admit(secret)
        return phone.sync(sync, now) if phone else Reply(now, self.view)

    def remove(self, phone: Phone) -> None:
        """The code changes, or it could come straight back. The other phones keep theirs."""
        self.code = secrets.token_urlsafe(SECRET_BYTES)
        self._drop(phone)

    def _admit(self, secret: str) -> Phone | None:
        if len(self._phones) >= MOST_PHONES:
            seatless = [phone for phone in self.phones if not phone.view.sign]
            if not seatless:
                return None
            self._drop(min(seatless, key=lambda phone: phone.seen_at))
        self._phones[secret] = phone = Phone(self.code, self.view)
        self.has_had_a_phone = True
        return phone

    def _drop(self, phone: Phone) -> None:
        for secret, each in list(self._phones.items()):
            if each is phone:
                self._phones.pop(secret, None)
