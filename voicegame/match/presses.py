"""Keys and buttons in a round: buzzers that claim a shout, and calls made without a voice."""

from bisect import insort
from collections.abc import Sequence
from dataclasses import dataclass, replace

from voicegame.hearing.calls import Call

PRESS_BEFORE_SHOUT = 1.0
PRESS_AFTER_SHOUT = 0.3
CHOOSE_SECONDS = 3.0


def by_hand(player: str, word: str, at: float) -> Call:
    """A call by a key, a phone or a bot."""
    return Call(0, word, at, at, at, player=player)


@dataclass(frozen=True)
class Press:
    player: str
    at: float

    def reaches(self, call: Call) -> bool:
        return -PRESS_AFTER_SHOUT <= call.start - self.at <= PRESS_BEFORE_SHOUT

    def distance(self, call: Call) -> float:
        return abs(call.start - self.at) if self.reaches(call) else float("inf")


class Buzzers:
    """A buzzer has no word: it claims the shout that begins nearest to it."""

    def __init__(self) -> None:
        self.presses: list[Press] = []

    def attribute(self, call: Call, later: Sequence[Call]) -> Call:
        """Return `call` with its caller, if a press claims it. `later` are the calls after it."""
        claims = [
            press
            for press in self.presses
            if press.reaches(call) and all(press.distance(call) <= press.distance(c) for c in later)
        ]
        if not claims:
            return call
        first = claims[0].player
        # Somebody who pressed second, and has a later shout within reach, made that one.
        claims = [p for p in claims if p.player == first or not any(map(p.reaches, later))]
        self.presses = [press for press in self.presses if press not in claims]
        rivals = {press.player for press in claims} - {first}
        if not rivals:
            return call.by(first)
        chances = {first: 0.6} | dict.fromkeys(rivals, 0.4 / len(rivals))
        return replace(call, player=None, chances=chances)


class Choosers:
    """Those who pressed their key and have yet to choose an answer. They choose in turn."""

    def __init__(self) -> None:
        self.queue: list[Press] = []
        self.deadline = 0.0

    @property
    def current(self) -> Press | None:
        return self.queue[0] if self.queue else None

    def add(self, press: Press) -> None:
        if not self.queue:
            self.restart(press.at)
        if all(waiting.player != press.player for waiting in self.queue):
            insort(self.queue, press, key=lambda each: each.at)  # a phone's may come late

    def restart(self, now: float) -> None:
        self.deadline = now + CHOOSE_SECONDS

    def take(self, now: float) -> Press:
        self.restart(now)
        return self.queue.pop(0)

    def take_own(self, player: str, now: float) -> Press | None:
        """Return a player's press, out of turn: a phone has answers of its own to choose from."""
        press = next((each for each in self.queue if each.player == player), None)
        if press is self.current:
            self.restart(now)
        self.queue = [each for each in self.queue if each is not press]
        return press
