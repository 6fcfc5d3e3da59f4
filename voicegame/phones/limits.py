"""How much the network may ask of the game. docs/phones.md states the same figures."""

import time

MOST_PHONES = 8
MOST_VISITORS = 64  # browsers that are remembered for having opened the page
LONGEST_WAIT = 0.3  # seconds by which a stalled phone holds up a verdict
LONGEST_FAREWELL = 1.0  # seconds for which closing waits until every open page has been told
MOST_CONNECTIONS = 96
MOST_CONNECTIONS_EACH = 32  # from one address
IDLE_SECONDS = 10.0  # for a connection on which no request has been accepted
LONGEST_SYNC = 2048  # bytes
LONGEST_SOUND = 16_000  # bytes: half a second
REQUESTS_A_SECOND = 80  # a page with its microphone on makes 35
CONNECTIONS_A_SECOND = 20
BURST_SECONDS = 3


class TokenBucket:
    def __init__(self, rate: float) -> None:
        self._rate = rate
        self._tokens = rate * BURST_SECONDS
        self._filled_at = time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        earned = (now - self._filled_at) * self._rate
        self._filled_at = now
        self._tokens = min(self._tokens + earned, self._rate * BURST_SECONDS)
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True
