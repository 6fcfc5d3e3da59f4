"""Keeps the listener's work to what a slow computer can do in time."""

PASSES_A_SECOND = 22  # what a third of a core manages beside the detector
LONGEST_LAG_SECONDS = 0.25
LONGEST_URGENT_LAG_SECONDS = 0.4
ENCODING = 0.3  # passes


class Budget:
    """Work is counted in passes: one of Vosk over a second of sound.

    `lag` is how far such a computer would be behind the sound. It goes by work and not by the
    clock, so that the same sound gives the same calls.
    """

    def __init__(self) -> None:
        self.lag = 0.0

    def allows(self, is_urgent: bool = False) -> bool:
        """Whether there is time for work that could be left out. A round's first call is urgent."""
        return self.lag <= (LONGEST_URGENT_LAG_SECONDS if is_urgent else LONGEST_LAG_SECONDS)

    def spend(self, passes: float) -> None:
        self.lag += passes / PASSES_A_SECOND

    def earn(self, seconds: float, behind: float = 0) -> None:
        """Let sound go by. A live source can say how far `behind` this computer really is."""
        self.lag = max(self.lag - seconds, behind)
