"""Maps a page's clock onto the sample clock, from the times of its requests."""

from collections import deque

RECENT = 100  # exchanges: 10 s of a game, in which a clock drifts by 3 ms at most
CONTRADICTION = 0.02


class PressClock:
    """No message comes before it was sent, so the quickest each way bound the clocks' offset."""

    def __init__(self) -> None:
        self._at_most: deque[float] = deque(maxlen=RECENT)
        self._at_least: deque[float] = deque(maxlen=RECENT)
        self.offset = 0.0

    def note(self, sent: float, arrived: float, echo: tuple[float, float] | None) -> None:
        """`echo` is when an earlier reply left the laptop, and when it reached the page."""
        self._at_most.append(arrived - sent)
        if echo:
            self._at_least.append(echo[0] - echo[1])
        most = min(self._at_most)
        least = max(self._at_least, default=most)
        self.offset = (most + least) / 2
        if least > most + CONTRADICTION:  # one of the clocks stood still, as in a locked phone
            self._at_most.clear()
            self._at_least.clear()
            self.offset = arrived - sent
