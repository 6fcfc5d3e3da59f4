"""When shouts were heard and none could be ruled on, the table is asked to shout again."""

LATEST = 0.45  # seconds after a shout's end; until then, one that is still sounding may settle it
MOST = 3  # in a round, or a noisy room would keep it open for ever


class Again:
    """`asked` counts this round's requests."""

    SECONDS = 3.0  # that the round has left after one, at least

    def __init__(self) -> None:
        self.asked = 0
        self._ended: float | None = None
        self._asked_at = float("-inf")

    @property
    def is_due(self) -> bool:
        return self._ended is not None

    def note(self, ended: float) -> None:
        """A shout that ended then could not be ruled on. One request covers a whole race."""
        if self.asked < MOST and not self.is_due and ended > self._asked_at + LATEST:
            self._ended = ended

    def ask(self, now: float, settled: float) -> bool:
        """Whether to ask now."""
        if self._ended is None or (settled < self._ended and now < self._ended + LATEST):
            return False
        self.asked, self._ended, self._asked_at = self.asked + 1, None, now
        return True
