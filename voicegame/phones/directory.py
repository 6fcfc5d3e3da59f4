"""The phones at the table: where the server's thread and the game's meet."""

from collections import deque

from msgspec.structs import replace

from voicegame.phones.door import Door
from voicegame.phones.feed import Feed
from voicegame.phones.limits import MOST_PHONES, REQUESTS_A_SECOND, TokenBucket
from voicegame.phones.messages import Action, IAm, Join, Refuse, Reply, Status, Sync, View
from voicegame.phones.press_clock import PressClock

GONE_SECONDS = 2.0


class Phone:
    """The server adds `actions`, dated on the sample clock. The game takes them and shows a view.

    Everything that was touched before `told_until` has arrived. `profile` names its seat, which
    `is_claimed` if that player was known before the phone came.
    """

    def __init__(self, view: View) -> None:
        self.view = view
        self.profile: str | None = None
        self.is_claimed = False
        self.actions: deque[Action] = deque(maxlen=32)
        self.told_until = self.seen_at = 0.0
        self.feed: Feed | None = None
        self.requests = TokenBucket(REQUESTS_A_SECOND)
        self._is_behind = False
        self._visit = ""
        self._number = 0
        self._clock = PressClock()

    def is_present(self, now: float) -> bool:
        return now - self.seen_at < GONE_SECONDS

    def is_heard(self, now: float) -> bool:
        return self.feed is not None and self.feed.is_flowing(now)

    def show(self, view: View) -> None:
        self.view = view
        self._is_behind = bool(self.actions)

    def refuse(self) -> None:
        """The table says that this phone is not the player whom it claimed."""
        self.actions.append(Refuse(1, 0))

    def sync(self, sync: Sync, now: float) -> Reply:
        if sync.visit != self._visit:
            self._visit = sync.visit
            self._number = 0
            self._clock = PressClock()
        self._clock.note(sync.sent, now, sync.echo)
        for action in sync.actions:
            if action.number > self._number:
                self._number = action.number
                self.actions.append(replace(action, at=min(now, action.at + self._clock.offset)))
                self._is_behind = True
        self.told_until = min(now, sync.sent + self._clock.offset)
        self.seen_at = now
        reply = Reply(now, self.view, is_behind=self._is_behind)
        if self.feed and self.is_heard(now):
            reply.hearing = "on" if self.feed.is_usable else "aligning"
        return reply


class Directory:
    """`view` is for a page that has not joined.

    `votes` has the call signs that voted for each game, and `elected` the game that has a majority.
    """

    def __init__(self) -> None:
        self.door = Door()
        self.view = View(Status("One moment…"))
        self.votes: dict[str, list[str]] = {}
        self.elected: str | None = None
        self.has_had_a_phone = False
        self._phones: dict[str, Phone] = {}

    @property
    def phones(self) -> list[Phone]:
        return list(self._phones.values())

    def find(self, secret: str) -> Phone | None:
        return self._phones.get(secret)

    def sync(self, secret: str, sync: Sync, now: float) -> Reply:
        """A page becomes a phone when it asks for a seat."""
        phone = self.find(secret)
        if phone is None and any(isinstance(action, Join | IAm) for action in sync.actions):
            phone = self._admit(secret)
        return phone.sync(sync, now) if phone else Reply(now, self.view)

    def remove(self, phone: Phone) -> None:
        if secret := self._drop(phone):
            self.door.shut_out(secret)

    def _admit(self, secret: str) -> Phone | None:
        if len(self._phones) >= MOST_PHONES:
            seatless = [each for each in self.phones if each.view.step not in ("seat", "promised")]
            if not seatless:
                return None
            self._drop(min(seatless, key=lambda phone: phone.seen_at))
        self._phones[secret] = phone = Phone(self.view)
        self.has_had_a_phone = True
        return phone

    def _drop(self, phone: Phone) -> str | None:
        """Forget a phone, and return its secret."""
        secret = next((key for key, each in list(self._phones.items()) if each is phone), None)
        self._phones.pop(secret or "", None)
        return secret
