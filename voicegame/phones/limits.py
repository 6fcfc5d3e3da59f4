"""How much the network may ask of the game. docs/phones.md states the same figures."""

import time

MOST_PHONES = 8
LONGEST_WAIT = 0.3  # seconds by which a stalled phone holds up a verdict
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
        self._rate, self._tokens, self._filled_at = rate, rate * BURST_SECONDS, time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        earned, self._filled_at = (now - self._filled_at) * self._rate, now
        self._tokens = min(self._tokens + earned, self._rate * BURST_SECONDS)
        has_one = self._tokens >= 1
        self._tokens -= has_one
        return has_one
