"""One player's turn in the warm-up: a few calls in an indoor voice, then shouts for more stars."""

from dataclasses import dataclass, field
from statistics import median

from voicegame.hearing.calls import Shout

CALLS = 6
REFRESHER_CALLS = min(4, CALLS)
INDOOR_SHARE = 1 / 3
LOUDER_DB = 6.0  # than their own indoor voice, for each further star
LOUD_ANYWAY_DB = (-12.0, -9.0)  # the microphone has little more to give
SETTLE_SECONDS = 0.15  # the next picture must have been seen before a call can be for it


@dataclass
class WarmUp:
    """Any word will do, however soft, so that nobody is held up. `stars` has those of each call."""

    prompted_at: float
    calls: int = CALLS
    samples: list[bytes] = field(default_factory=list)
    stars: list[int] = field(default_factory=list)
    _indoor: list[float] = field(default_factory=list)

    @property
    def done(self) -> int:
        return len(self.samples)

    @property
    def finished(self) -> bool:
        return self.done >= self.calls

    @property
    def indoor_calls(self) -> int:
        return max(1, round(self.calls * INDOOR_SHARE))

    @property
    def wants_a_shout(self) -> bool:
        return self.done >= self.indoor_calls

    @property
    def goals_db(self) -> list[float]:
        """How loud a shout must be for each further star. A small voice can win too."""
        if not self.wants_a_shout:
            return []
        steps = enumerate(LOUD_ANYWAY_DB, 1)
        return [min(most, median(self._indoor) + n * LOUDER_DB) for n, most in steps]

    def hear(self, shout: Shout) -> bool:
        """Say whether the shout was taken."""
        if self.finished or shout.voice is None or shout.start < self.prompted_at:
            return False
        self.stars.append(1 + sum(shout.loudness >= goal for goal in self.goals_db))
        if not self.wants_a_shout:
            self._indoor.append(shout.loudness)
        self.samples.append(shout.voice)
        self.prompted_at = shout.end + SETTLE_SECONDS
        return True
