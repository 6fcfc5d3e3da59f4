"""One player's warm-up: a few calls in an indoor voice, then real shouts."""

from dataclasses import dataclass, field
from statistics import median

from voicegame.hearing.calls import Shout

CALLS, REFRESHER_CALLS = 12, 4
INDOOR_SHARE = 1 / 3
LOUDER_DB = 6.0  # than their own indoor voice
LOUD_ANYWAY_DB = -9.0  # the microphone has little more to give
MOST_RETRIES = 2  # a shy child, or a microphone that levels itself, must still get through
SETTLE_SECONDS = 0.15  # the next picture must have been seen before a call can be for it


@dataclass
class WarmUp:
    """Any word will do, so a mispronounced one counts. A shout that was too soft is kept too."""

    prompted_at: float
    calls: int = CALLS
    done: int = 0
    too_soft: bool = False
    samples: list[bytes] = field(default_factory=list)
    _indoor: list[float] = field(default_factory=list)
    _retries: int = 0

    @property
    def finished(self) -> bool:
        return self.done >= self.calls

    @property
    def indoor_calls(self) -> int:
        return round(self.calls * INDOOR_SHARE)

    @property
    def wants_a_shout(self) -> bool:
        return self.done >= self.indoor_calls

    @property
    def goal_db(self) -> float | None:
        """How loud a shout must be."""
        if not self.wants_a_shout:
            return None
        return min(LOUD_ANYWAY_DB, median(self._indoor) + LOUDER_DB)

    def hear(self, shout: Shout) -> bool:
        """Say whether the shout was taken."""
        if self.finished or shout.voice is None or shout.start < self.prompted_at:
            return False
        self.samples.append(shout.voice)
        self.prompted_at = shout.end + SETTLE_SECONDS
        goal = self.goal_db
        if goal is None:
            self._indoor.append(shout.loudness)
        soft = goal is not None and shout.loudness < goal
        self.too_soft = soft and self._retries < MOST_RETRIES
        self._retries += self.too_soft
        self.done += not self.too_soft
        return True
